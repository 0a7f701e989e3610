"""Pass on what players ask of the hosts, and not of the bot."""

from datetime import datetime

from daemon.game import hydras, limits
from daemon.game.alerts import excerpt
from daemon.game.game import Game
from daemon.game.readers import Readers
from daemon.game.telling import tell, tell_hosts
from daemon.storage.letters import Envelope, LetterKind
from engine.posts import PostRef
from parsing.message import Message
from parsing.own_words import own_lines
from parsing.requests.signups import asks_to_leave


def question_in(readers: Readers, lines: list[str], time: datetime) -> str:
    """Return a private message from its "@mod" onwards, unless the bot answers that itself."""
    now = time.astimezone(readers.file.rules.timezone)
    for place, line in enumerate(lines):
        call = readers.call.search(line)
        if not call:
            continue
        stands_alone = not line[call.end() :].strip(" ,:")
        speech = lines[place : place + 2] if stands_alone else [line]
        if readers.requests.needs_a_host(readers.requests.in_english(speech), now):
            return " ".join(lines[place:])
    return ""


def pass_on(
    game: Game, member: str, message: Message, text: str, public_post: PostRef | None
) -> bool:
    """Send a question to the hosts, or return False if its sender is past the limit.

    One that came in no public post may give a role away, so it is a spoiler.
    """
    whose = f"{member} posted" if public_post else f"{member} private"
    if not limits.allows(game, "questions", whose, message.time):
        return False
    english = game.file.language.words.for_requests.lines([text, *own_lines(message.runs)])
    is_leaving = not public_post and asks_to_leave(english)
    topic = f"questions {whose} {message.time} {message.id}"
    if is_leaving:
        _report_leaving(game, topic, member, text, public_post)
        return True
    tell_hosts(
        game,
        topic,
        "host.players.question",
        spoiler=not public_post,
        who=game.name_of(member),
        post=public_post,
        text=excerpt(text),
    )
    return True


def pass_on_leaving(game: Game, member: str, text: str, public_post: PostRef | None) -> bool:
    """Tell the hosts that a post asks for a replacement, or return False if they know this phase.

    Only a host replaces anybody, so the player is told that they are still in the game.
    """
    phase = game.public.phase
    topic = f"leaving {member} {phase.stage} {phase.number}"
    if game.told.has(topic):
        return False
    _report_leaving(game, topic, member, text, public_post)
    if public_post:
        tell(game, LetterKind.PRIVATE, "player.hosts.leaving_passed_on", Envelope(member))
    return True


def _report_leaving(
    game: Game, topic: str, member: str, text: str, public_post: PostRef | None
) -> None:
    tell_hosts(
        game,
        topic,
        "host.players.leaving",
        spoiler=not public_post,
        who=game.name_of(member),
        post=public_post,
        text=excerpt(text),
        hydra=hydras.hydra_of(game, member),
    )
