"""Ask a host whether they mean some commands, and say what each would do."""

from copy import deepcopy
from datetime import datetime

from markupsafe import Markup

from daemon.game.game import Game
from daemon.game.readers import Readers
from daemon.game.replacements import Replacements
from daemon.game.telling import tell
from daemon.game.trial import trial_of
from daemon.inbound import confirmations
from daemon.inbound.host_commands import host_plays, refuse, would_spoil
from daemon.inbound.rulings import carry_out
from daemon.inbound.undo import latest_ruling
from daemon.storage.letters import Envelope, LetterKind
from engine.commands import CommandRefused, Reason, SetDeadline
from parsing.host_commands.reader import TypedCommand
from parsing.host_commands.rulings import Undo


def ask_host(
    game: Game,
    readers: Readers,
    replacements: Replacements,
    commands: list[TypedCommand],
    reply: Envelope,
    time: datetime,
) -> None:
    """Ask one question about those commands that would work.

    The others are refused if they came in private. In the thread, they were probably talk.
    """
    can_answer = game.file.can_write_to(reply.recipient)
    if not can_answer:  # the question is then shown openly, and must not name a secret ruling
        commands = [command for command in commands if not isinstance(command.ruling, Undo)]
    lines: list[str] = []
    effects: list[Markup] = []
    refusals = []
    with trial_of(game) as trial:
        for command in commands:
            try:
                effects.append(_try(trial, readers, replacements, command, reply, time))
                lines += _lasting_form(command)
            except CommandRefused as refusal:
                refusals.append((command, refusal))
    in_private = bool(reply.answers)
    if in_private:
        for command, reason in refusals:
            refuse(game, command.words, reply, reason)
    if lines and not can_answer:
        tell(game, LetterKind.HOSTS, "host.guest.plain_form", reply, effects=effects, form=lines)
    elif lines:
        to = confirmations.ask(game, reply, lines, time, as_host=True)
        tell(
            game,
            LetterKind.HOSTS,
            "host.questions.question",
            to,
            effects=effects,
            in_private=in_private,
            within=confirmations.LAPSES_AFTER,
        )


def _lasting_form(command: TypedCommand) -> tuple[str, ...]:
    """Return lines that will mean the same at the "yes", as "tomorrow" may not."""
    match command.ruling:
        case SetDeadline(day, None):
            return (f"deadline {day}",)
        case SetDeadline(day, clock):
            return (f"deadline {day} {clock:%H:%M}",)
    return command.lines


def _try(
    trial: Game,
    readers: Readers,
    replacements: Replacements,
    command: TypedCommand,
    reply: Envelope,
    time: datetime,
) -> Markup:
    """Carry out a command in a trial and say what it did, or raise `CommandRefused`."""
    plays = host_plays(trial, reply)
    if would_spoil(trial, command, reply):
        raise CommandRefused(Reason.HOST_PLAYS)
    if isinstance(command.ruling, Undo):
        undone = latest_ruling(trial, reply.recipient, plays=plays).words
        return Markup(trial.wording.say("host.questions.undo", trial.public, command=undone))
    before = deepcopy(trial.public)
    carry_out(trial, readers, replacements.for_copy(trial), command, time)
    effect = trial.wording.say(
        "host.questions.effect",
        before,
        ruling=command.ruling,
        words=command.words,
        after=trial.public,
        # Whether a death ends the day or the game depends on secrets.
        with_sequel=not plays,
    )
    return Markup(effect)
