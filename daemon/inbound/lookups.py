"""Answer a private request for the vote count, or for a player's posts, to its sender alone.

No event is made, so nothing here counts as a tally that the players have seen.
"""

from datetime import datetime

from markupsafe import Markup

from daemon.game.game import Game
from daemon.game.readers import Readers
from daemon.game.telling import tell
from daemon.storage.letters import Envelope, LetterKind
from daemon.storage.public_posts import posts_by_phase
from engine import events as ev
from engine.ballots.spec import Venue
from engine.roles.role import Slot
from parsing.lookups import Iso, LookupReader


def answer(
    game: Game, readers: Readers, lines: list[str], reply: Envelope, time: datetime
) -> list[str] | None:
    """Answer what a member asks to see, and return the other lines, or None if they ask nothing."""
    if not game.public.names:
        return None
    slot = game.slots.get(reply.recipient)
    for_bot, for_chat = lines, list[str]()
    if slot is not None:
        for_bot, for_chat = readers.private(game.state.roles[slot]).split(lines)
    reader = LookupReader(readers.names, readers.requests.tallies, game.file.hosts)
    asked = reader.read(for_bot)
    answers = [_count(game, slot, time)] if asked.count else []
    answers += [_iso(game, iso, share=len(asked.isos)) for iso in asked.isos]
    if not answers:
        return None
    parts = [Markup(text) for text in answers]
    tell(game, LetterKind.PRIVATE, "player.lookups.answer", reply, parts=parts)
    return [*asked.rest, *for_chat]


def _count(game: Game, slot: Slot | None, time: datetime) -> str:
    """Return the tally that the thread, or this player's room, would get now."""
    public, say = game.public, game.wording.say
    phase = public.phase
    for key, ballot in phase.binding.items():
        if ballot.venue is Venue.ROOM and slot not in ballot.voters:
            continue
        if ballot.hammer is not None or phase.hold or not phase.opened:
            return say("player.lookups.standing_count", public, key=key)
        tally = game.wording.of_event(ev.TallyPosted(key, time), public)
        return say("player.lookups.open_count", public, tally=Markup(tally), key=key, me=slot)
    if phase.has_rooms:
        return say("player.lookups.in_no_room", public)
    return say("player.lookups.no_vote", public)


def _iso(game: Game, iso: Iso, share: int) -> str:
    if iso.slot is None:
        return game.wording.say("player.lookups.whose_posts", game.public)
    posts = posts_by_phase(game.store, game.id, iso.slot)
    return game.wording.say(
        "player.lookups.iso",
        game.public,
        slot=iso.slot,
        posts={phase: some for phase, some in posts.items() if iso.day in (None, phase[1])},
        day=iso.day,
        share=share,
        joined_late=bool(game.settings.takeover),
    )
