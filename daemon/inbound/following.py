"""Offer to follow a host who tells an assistant's players of a death or a new phase.

All that a message tells of goes into one question, as the plain commands that would do it.
"""

from datetime import datetime

from daemon.game.assisting import note_dawn_post
from daemon.game.game import Game
from daemon.game.landmarks import note_hosts_flips
from daemon.game.readers import Readers
from daemon.game.telling import tell_hosts
from daemon.inbound import confirmations
from daemon.inbound.host_messages import Rulings
from engine import commands as cmd
from engine.ballots.outcomes import Grounds, outcome_of
from engine.events import Stage
from engine.posts import PostRef
from engine.roles.role import Slot
from parsing.host_commands.forms import TextForm
from parsing.host_commands.narration import Narration, read_narration
from parsing.host_commands.reader import TypedCommand
from parsing.host_commands.row import Stakes
from parsing.host_commands.rulings import Garbled
from parsing.message import Message


def with_narration(
    game: Game,
    readers: Readers,
    rulings: Rulings,
    host: str,
    lines: list[str],
    time: datetime,
    post: Message | None = None,
) -> Rulings:
    """Return a host's rulings, with the commands that would follow their story among the asked.

    `post` is the message, if it stands in the thread.
    """
    is_plain = any(command.row.stakes is Stakes.LASTING for command in rulings.at_once)
    has_text = any(isinstance(command.row.form, TextForm) for command in rulings.all)
    if not game.rules.assists or not game.public.names or is_plain or has_text:
        return rulings
    narration = read_narration(lines, _names(game))
    for command in rulings.to_ask:
        if isinstance(command.ruling, cmd.Kill):
            narration.deaths.update(dict.fromkeys(command.ruling.victims, command.ruling.flip))
    if post:
        _note_post(game, post, narration)
    if host not in game.slots:  # one who plays must not learn whom another host has doomed
        for slot in game.state.kills:
            narration.deaths.pop(slot, None)
    at_once = [command for command in rulings.at_once if not isinstance(command.ruling, Garbled)]
    if post and (day := _day_out_of_reach(game, narration, at_once)):
        where = PostRef(post.time, post.number, post.link)
        tell_hosts(game, f"left behind {day}", "host.assistant.left_behind", post=where, day=day)
        # None of the story is offered, since the night's deaths would be taken for today's.
        return Rulings(at_once, [one for one in rulings.to_ask if not _is_story(one)])
    _infer_result(game, narration)
    others = [command for command in rulings.to_ask if not _is_retold(game, command, narration)]
    plain_lines = _plain_lines(game, narration)
    if not plain_lines:
        return Rulings(rulings.at_once, others)
    told, _ = readers.host.read(plain_lines, time)
    # The deaths and the dawn may come in two posts, and a newer question replaces the older.
    earlier, _ = readers.host.read(confirmations.still_asked(game, host, time), time)
    earlier = [command for command in earlier if _is_still_wanted(command, told)]
    commands = sorted([*earlier, *others, *told], key=_ends_the_phase)
    return Rulings(at_once, commands)


def note_commanded_dawn(game: Game, rulings: Rulings, post: Message) -> None:
    """Count from a posted "start day". A guest has no lock to make the players wait for it."""
    starts_day = any(isinstance(command.ruling, cmd.StartDay) for command in rulings.at_once)
    if starts_day and game.stage is Stage.NIGHT:
        note_dawn_post(game, post)


def _names(game: Game) -> dict[str, Slot]:
    names = dict(game.public.aliases)
    for slot, player in enumerate(game.settings.players):
        heads = [head.name for head in player.accounts]
        names.update(dict.fromkeys([player.name, *player.aliases, *heads], slot))
    return names


def _news(game: Game, narration: Narration) -> dict[Slot, str]:
    """Return the deaths that the game does not know of yet."""
    return {slot: flip for slot, flip in narration.deaths.items() if game.public.in_play(slot)}


def _is_new_day(game: Game, narration: Narration) -> bool:
    next_day = game.public.phase.number + 1
    return game.stage is Stage.NIGHT and not narration.dawns.isdisjoint({None, next_day})


def _infer_result(game: Game, narration: Narration) -> None:
    """Give a story the day's result, if it ends the day without saying who was voted out."""
    phase = game.public.phase
    if phase.stage is not Stage.DAY or _tells_of_dusk(game, narration):
        return
    dead, leading = set(_news(game, narration)), _would_be_eliminated(game)
    if phase.number in narration.dusks or (phase.hold and dead and dead == leading):
        narration.voted_out = dead or leading
        narration.nobody_voted_out = not narration.voted_out
        narration.deaths = dict.fromkeys(narration.voted_out, "") | narration.deaths


def _would_be_eliminated(game: Game) -> set[Slot]:
    """Return whom the vote would eliminate if the day ended now, as far as anyone can know."""
    outcomes = [outcome_of(ballot, "", "") for ballot in game.public.phase.binding.values()]
    if game.today.private or any(outcome.grounds is Grounds.TIE for outcome in outcomes):
        return set()
    return {slot for outcome in outcomes for slot in outcome.eliminated}


def _day_out_of_reach(game: Game, narration: Narration, at_once: list[TypedCommand]) -> int | None:
    """Return a later day that is said to begin, if "start day" would not get there."""
    phase = game.public.phase
    runs = not phase.paused or any(isinstance(one.ruling, cmd.Resume) for one in at_once)
    if game.state.over or (_is_new_day(game, narration) and runs):
        return None
    return max((day for day in narration.dawns if day and day > phase.number), default=None)


def _note_post(game: Game, post: Message, narration: Narration) -> None:
    """Keep the place of a host's own dawn or flip, for votes to count from and links to lead to."""
    if _is_new_day(game, narration):
        note_dawn_post(game, post)
    flips = game.public.flips
    unshown = [slot for slot in narration.deaths if slot not in flips or not flips[slot].words]
    note_hosts_flips(game.landmarks, game.thread_id, game.public.phase, unshown, post)


def _plain_lines(game: Game, narration: Narration) -> list[str]:
    deaths = _news(game, narration)
    ending = ["start day"] if _is_new_day(game, narration) else []
    names = game.public.names
    if _tells_of_dusk(game, narration):
        # Never "end day", which would go by the votes as they stand at the "yes".
        voted_out = sorted(narration.voted_out & deaths.keys())
        deaths = {slot: flip for slot, flip in deaths.items() if slot not in voted_out}
        victims = ", ".join(names[slot] for slot in voted_out) or "nobody"
        ending = [f"eliminate {victims}"]
    kills = [f"kill {names[slot]}: {flip}".removesuffix(": ") for slot, flip in deaths.items()]
    return kills + ending


def _tells_of_dusk(game: Game, narration: Narration) -> bool:
    """Tell whether the story gives the result of the day that is still open."""
    if game.stage is not Stage.DAY:
        return False
    has_victim = not narration.voted_out.isdisjoint(_news(game, narration))
    return has_victim or narration.nobody_voted_out


def _is_retold(game: Game, command: TypedCommand, narration: Narration) -> bool:
    """Tell whether the narration says the same as a command that was heard beside it, or more."""
    match command.ruling:
        case cmd.Kill(victims):
            return set(victims) <= _news(game, narration).keys()
        case cmd.Eliminate(victims):
            if not victims:
                return _tells_of_dusk(game, narration)
            return set(victims) <= _news(game, narration).keys()
        case cmd.Modkill(victims):
            return any(slot in narration.deaths for slot, _ in victims)
        case cmd.EndPhase() | cmd.StartDay():
            # To end the day after its victim has been killed would eliminate the runner-up too.
            return _is_new_day(game, narration) or _tells_of_dusk(game, narration)
    return False


def _is_still_wanted(earlier: TypedCommand, told: list[TypedCommand]) -> bool:
    if isinstance(earlier.ruling, cmd.StartDay | cmd.Eliminate):
        return not any(map(_ends_the_phase, told))
    victims = [command.ruling.victims for command in told if isinstance(command.ruling, cmd.Kill)]
    return isinstance(earlier.ruling, cmd.Kill) and earlier.ruling.victims not in victims


def _is_story(command: TypedCommand) -> bool:
    return isinstance(command.ruling, cmd.Kill) or _ends_the_phase(command)


def _ends_the_phase(command: TypedCommand) -> bool:
    return isinstance(command.ruling, cmd.EndPhase | cmd.Eliminate | cmd.StartDay | cmd.CallGame)
