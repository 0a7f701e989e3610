"""Check that a host may give a command, journal it, and answer it. rulings.py carries it out."""

from datetime import datetime
from typing import Any

from daemon.game import previews
from daemon.game.contacts import update_contacts
from daemon.game.game import Game
from daemon.game.readers import Readers
from daemon.game.replacements import AccountLookup, Replacements
from daemon.game.status import status_of
from daemon.game.status_text import status_lines
from daemon.game.telling import tell
from daemon.inbound.rulings import carry_out
from daemon.inbound.undo import undo, undoable
from daemon.logs import note
from daemon.storage.letters import Envelope, LetterKind
from daemon.storage.sources import CONSOLE
from engine import commands as cmd
from engine.commands import CommandRefused, Reason
from parsing.host_commands.reader import TypedCommand
from parsing.host_commands.row import Spoiler
from parsing.host_commands.rulings import AddAccount, Inquiry, SetAction, Substitute, Undo

DONE = "done"  # the outcome of a command that was not refused


class HostCommands:
    """Handles the commands of one game's hosts."""

    def __init__(self, game: Game, replacements: Replacements) -> None:
        self.game = game
        self._replacements = replacements

    def lookup_needed(self, commands: list[TypedCommand]) -> AccountLookup | None:
        """Return what the site must be asked before any of these commands is carried out."""
        for command in commands:
            if isinstance(command.ruling, Substitute | AddAccount):
                lookup = self._replacements.lookup_needed(command.ruling.name)
                if lookup:
                    return lookup
        return None

    def handle(
        self, readers: Readers, command: TypedCommand, reply: Envelope, time: datetime
    ) -> None:
        """Carry out or refuse one command, then journal, log and answer it."""
        game = self.game
        ruling = command.ruling
        if isinstance(ruling, Inquiry):
            self._answer_inquiry(command, ruling.topic, reply)
            return
        newest_letter = game.outbox.newest
        game.run([cmd.BeginHostCommand(reply.recipient, command.words)])
        secret = command.row.secret
        detail: object = None
        refusal = None
        try:
            if would_spoil(game, command, reply):
                raise CommandRefused(Reason.HOST_PLAYS)
            if isinstance(ruling, Undo):
                detail, secret = undo(game, reply.recipient, plays=host_plays(game, reply))
                update_contacts(game)
            else:
                detail = self._carry_out_undoably(readers, command, reply.recipient, time)
        except CommandRefused as error:
            refusal = error
        outcome = refusal.reason if refusal else DONE
        game.run([cmd.EndHostCommand(outcome)])
        self._log(command, reply, outcome, secret=secret)
        if refusal:
            refuse(game, command.words, reply, refusal, show_deadline=_moves_deadline(command))
        # A command in the thread that the bot's own post answers gets no other answer.
        elif reply.answers or not game.outbox.has_post_after(newest_letter):
            self._confirm(command, reply, detail)

    def _confirm(self, command: TypedCommand, reply: Envelope, detail: object) -> None:
        """Say that a command is done. `detail` is what carrying it out returned."""
        facts: dict[str, Any] = {"words": command.words}
        match command.ruling:
            case Undo():
                template = "host.answers.undo_done"
                facts = {"undone": detail}
            case SetAction():
                template = "host.answers.action_set"
                facts.update(orders=detail)
            case cmd.Kill():
                template = "host.answers.kill_done"
                facts.update(kill=command.ruling)
            case cmd.SetFlavour():
                template = "host.answers.flavour_kept"
            case cmd.PlanFlavour():
                template = "host.answers.flavour_planned"
                facts.update(plan=command.ruling)
            case cmd.ResendCards(None):
                template = "host.answers.cards_resent"
            case Substitute():
                template = "host.answers.player_replaced"
                facts.update(slot=detail)
            case _:
                template = "host.answers.carried_out"
                facts.update(slot=detail, show_deadline=_moves_deadline(command))
        tell(self.game, LetterKind.HOSTS, template, reply, **facts)

    def _carry_out_undoably(
        self, readers: Readers, command: TypedCommand, host: str, time: datetime
    ) -> object:
        game = self.game
        held_since = game.public.phase.hammer_held_since
        with undoable(game, host, command.words, secret=command.row.secret):
            detail = carry_out(game, readers, self._replacements, command, time)
            game.run([cmd.GiveBackHeldTime(held_since, time)])
        return detail

    def _log(self, command: TypedCommand, reply: Envelope, outcome: str, *, secret: bool) -> None:
        who = "a host"
        if reply.account != CONSOLE:
            who = self.game.name_of(reply.recipient)
        result = DONE if outcome == DONE else f"refused ({outcome})"
        note(self.game.id, f"{who} ruled {command.words!r}: {result}", spoiler=secret)

    def _answer_inquiry(self, command: TypedCommand, topic: str, reply: Envelope) -> None:
        game = self.game
        if would_spoil(game, command, reply):
            refuse(game, topic, reply, CommandRefused(Reason.HOST_PLAYS))
        elif topic == "help":
            tell(game, LetterKind.HOSTS, "host.help.commands", reply, plays=host_plays(game, reply))
        elif topic == "status":
            lines = status_lines(game.file, status_of(game, spoilers=False))
            tell(game, LetterKind.HOSTS, "host.answers.status", reply, lines=lines)
        elif game.public.phase.awaits_approval:
            previewed, text = previews.awaiting_approval(game)
            game.notes.set("previewed", previewed)
            tell(game, LetterKind.HOSTS, "host.previews.worded", reply, text=text)
        elif game.rules.assists:
            refuse(game, topic, reply, CommandRefused(Reason.NO_ROLES))
        elif night := previews.tonight(game):
            tell(game, LetterKind.HOSTS, "host.previews.tonight", reply, night=night)
        else:
            refuse(game, topic, reply, CommandRefused(Reason.NOTHING_TO_PREVIEW))


def refuse(
    game: Game, words: str, reply: Envelope, refusal: CommandRefused, *, show_deadline: bool = False
) -> None:
    """Tell a host why their words were not carried out."""
    tell(
        game,
        LetterKind.HOSTS,
        "host.refusals.command_refused",
        reply,
        refused=True,
        words=words,
        reason=refusal.reason,
        detail=refusal.detail,
        show_deadline=show_deadline,
    )


def host_plays(game: Game, reply: Envelope) -> bool:
    """Tell whether an answer goes to a host who plays."""
    return reply.account != CONSOLE and reply.recipient in game.slots


def would_spoil(game: Game, command: TypedCommand, reply: Envelope) -> bool:
    """Tell whether the command is from a host who plays, and could tell them a secret."""
    if not host_plays(game, reply):
        return False
    match command.row.spoiler, command.ruling:
        case Spoiler.NEVER, _:
            return False
        case Spoiler.WITH_ROOMS, _:
            return game.public.phase.has_rooms
        case Spoiler.RARE_SIDE, cmd.CallGame(side=side):
            return isinstance(side, str) and side not in ("town", "mafia")
    return True


def _moves_deadline(command: TypedCommand) -> bool:
    """Tell whether the answer to a command should say when the phase ends."""
    return isinstance(
        command.ruling, cmd.ExtendDeadline | cmd.SetDeadline | cmd.Resume | cmd.ReopenDay
    )
