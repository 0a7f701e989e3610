"""What a bot that keeps no roles, or has sent none, does for the hosts and players by itself."""

from datetime import datetime

from daemon.game.game import Game
from daemon.game.hydras import members_of
from daemon.game.old_votes import read_votes_again
from daemon.game.telling import tell, tell_hosts
from daemon.storage.letters import Envelope, LetterKind
from engine import commands as cmd
from engine import events as ev
from engine.events import Stage
from parsing.message import Message
from parsing.names.spelling import fold

DAWN_POST = "dawn post"  # a note: a day's number, and the id of the host's post that began it


def of_event(game: Game, event: ev.Event) -> None:
    """Send what this event calls for, beyond what its own audience is told."""
    phase = game.public.phase
    if isinstance(event, ev.CountAdopted):
        _write_to_mail_players(game)
    if not game.rules.assists:
        return
    match event:
        case ev.RosterAnnounced() if not game.settings.takeover:
            _write_to_mail_players(game)
        case ev.PhaseStarted(Stage.NIGHT, number, time):
            tell_hosts(game, f"night {number} {time}", "host.assistant.night_began")
        case ev.PhaseStarted(time=time, is_further_vote=True) if _has_just_eliminated(game):
            tell_hosts(game, f"further vote {time}", "host.assistant.day_goes_on")
        case ev.PhaseOpened(time, deadline) if phase.stage is Stage.DAY:
            _date_day_back(game, time, deadline)
        case ev.MessagePassedOn():
            topic = f"passed on {game.store.newest('journal')}"
            tell_hosts(game, topic, "host.assistant.message_received", spoiler=True, event=event)
        case ev.NightLeftToHosts():
            _list_the_night(game, topic=f"night listed {phase.deadline}")
        case ev.DayReopened():
            game.notes.set(DAWN_POST, None)
        case ev.PlayerAdded(name=name, time=time):
            _welcome(game, name, time)
        case ev.PlayerReplaced(name=name, former=former, time=time) if name == former:
            _welcome(game, name, time)
        case ev.PlayerReplaced(name=name, former=former, time=time):
            to = Envelope(fold(name))
            tell(game, LetterKind.PRIVATE, "player.assistant.newcomer", to, former=former)
            tell_hosts(
                game,
                f"role for {name} {time}",
                "host.assistant.send_the_role",
                player=name,
                former=former,
            )


def _has_just_eliminated(game: Game) -> bool:
    ended = game.public.ended_day
    return bool(ended and ended.dusk.outcome.eliminated)


def note_dawn_post(game: Game, post: Message) -> None:
    """Remember the first post in which a host has told the players that the next day begins."""
    if not dawn_post(game, game.public.phase.number + 1):
        game.notes.set(DAWN_POST, [game.public.phase.number + 1, post.id])


def dawn_post(game: Game, day: int) -> Message | None:
    """Return the post in which a host began this day, if the bot has yet to follow it."""
    noted_day, post_id = game.notes.get(DAWN_POST) or (None, "")
    return game.thread.first_seen(post_id) if noted_day == day else None


def _date_day_back(game: Game, opened: datetime, deadline: datetime) -> None:
    """Count from a host's own post, since the players do not wait for the host's "yes"."""
    day = game.public.phase
    first = dawn_post(game, day.number)
    game.notes.set(DAWN_POST, None)
    if not first or first.time >= opened or not game.forum.has_threads:
        return
    game.run([cmd.OpenPhase(first.time, deadline)])
    later = (post for post in game.thread.messages() if (post.number or 0) > (first.number or 0))
    read_votes_again(game, later)
    if game.public.phase is day and any(ballot.votes for ballot in day.ballots.values()):
        game.run([cmd.RequestTally(None, opened)])


def _welcome(game: Game, name: str, time: datetime) -> None:
    """Greet a newcomer who has taken no other account's place."""
    for member in members_of(game, game.public.names.index(name)):
        tell(game, LetterKind.PRIVATE, "player.assistant.added", Envelope(member))
    tell_hosts(game, f"role for {name} {time}", "host.assistant.brief_the_newcomer", player=name)


def _list_the_night(game: Game, topic: str) -> None:
    nobody_can_write = not any(map(game.file.can_write_to, game.slots))
    if nobody_can_write or set(game.file.hosts) <= game.slots.keys():
        tell_hosts(game, topic, "host.assistant.deadline_passed")
        return
    messages, kills = game.state.passed_on, sorted(game.state.kills)
    tell_hosts(
        game, topic, "host.assistant.night_listed", spoiler=True, messages=messages, kills=kills
    )


def _write_to_mail_players(game: Game) -> None:
    """Give each player by e-mail the secret that a role message would have brought them."""
    for member in game.slots:
        if not game.file.private_route(member).has_accounts:
            tell(game, LetterKind.PRIVATE, "player.assistant.by_mail", Envelope(member))
