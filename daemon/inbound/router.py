"""Find who sent a message and where, and hand it to the code that deals with it."""

import re
from dataclasses import replace
from datetime import datetime

from daemon.config.side_threads import SideThread, ThreadKind
from daemon.game import alerts, handover, limits, takeover
from daemon.game.game import Game
from daemon.game.readers import Readers
from daemon.game.replacements import AccountLookup, Replacements
from daemon.inbound import (
    auto_replies,
    confirmations,
    following,
    lookups,
    not_understood,
    orders,
    passing_on,
    posts,
)
from daemon.inbound.host_commands import HostCommands
from daemon.inbound.host_doubts import with_doubts
from daemon.inbound.host_messages import (
    Rulings,
    keep_texts_whole,
    rulings_in_private,
    rulings_in_thread,
)
from daemon.inbound.host_questions import ask_host
from daemon.inbound.host_texts import with_form
from daemon.inbound.mail_thread import relay
from daemon.inbound.pastes import without_pastes
from daemon.storage.inbox import ReceivedMessage
from daemon.storage.letters import Envelope
from daemon.storage.people import Contact, People
from daemon.storage.sources import CHAT, CONSOLE
from engine.disclosure.chats import members
from engine.roles.role import Role, Slot
from parsing.message import Message, Run
from parsing.own_words import own_lines


class MessageRouter:
    """Handles each message that reaches one game."""

    def __init__(self, game: Game, replacements: Replacements) -> None:
        self.game = game
        self._replacements = replacements
        self._host_commands = HostCommands(game, replacements)
        self._readers = Readers(game.file, game.public)

    @property
    def readers(self) -> Readers:
        """The game's readers, which are built again when its file or its aliases change."""
        game = self.game
        if self._readers.file is not game.file or self._readers.aliases != game.public.aliases:
            self._readers = Readers(game.file, game.public)
        return self._readers

    def handle(self, received: ReceivedMessage) -> AccountLookup | None:
        """Handle a message, or leave it untouched and return the look-up that it needs first."""
        message = received.message
        if received.is_from_console:
            commands, _ = self.readers.host.read(own_lines(message.runs), message.time)
            return self._obey(
                Rulings(commands, []), Envelope(CONSOLE, CONSOLE, message.id), message
            )
        if takeover.predates(self.game, message):
            return None
        contact = self.sender(received)
        if contact and auto_replies.is_looping(self.game, self.readers, contact, received):
            return None
        if received.is_post:
            return self._handle_post(message, contact.member if contact else "")
        if not contact:
            return None
        if side_thread := _side_thread_of(received):
            kind, name = side_thread
            if kind is ThreadKind.ROOM:
                return self._handle_post(message, contact.member, room=name)
            self._handle_chat_post(message, contact.member, chat=name)
            return None
        return self._handle_inbox_message(message, contact, received.account)

    def sender(self, received: ReceivedMessage) -> Contact | None:
        """Return the host or player who sent a message, or None for a stranger or the bot."""
        game = self.game
        if received.message.own:
            return None
        if received.is_post or _side_thread_of(received):
            return game.forum_people.sender(game.id, received.message)
        return People(game.store, received.account).sender(game.id, received.message)

    def _handle_post(self, whole: Message, member: str, room: str = "") -> AccountLookup | None:
        """Handle a post. `member` is empty for anyone who is no player or host."""
        game = self.game
        readers = self.readers
        message = self._readable_part(whole, Envelope(member), in_public=True)
        lines = []
        if member or (game.settings.signups and not message.own):
            lines = own_lines(message.runs)
        rulings = Rulings([], [])
        if posts.is_from_host(game, member, message):
            rulings = rulings_in_thread(readers, lines, message.time, plays=member in game.slots)
            rulings = with_doubts(game, rulings, member, message, posted=True)
            rulings = following.with_narration(
                game, readers, rulings, member, lines, message.time, message
            )
        if lookup := self._host_commands.lookup_needed(rulings.all):
            return lookup
        if not game.forum.has_threads and not relay(game, readers, member, whole):
            return None
        if game.forum.only_reads and posts.is_from_host(game, member, message):
            handover.note_hosts_post(game, whole)
            following.note_commanded_dawn(game, rulings, message)
        posts.take_post(game, readers, message, lines, member, room)
        return self._obey(rulings, Envelope(member), message)

    def _handle_chat_post(self, whole: Message, member: str, chat: str) -> None:
        game = self.game
        slot = posts.dealt_slot(game, member)
        if (
            not game.state.over
            and slot is not None
            and slot in members(game.state, game.rules, chat)
        ):
            message = self._readable_part(whole, Envelope(member), in_public=False)
            orders.take_from_chat(game, self.readers, message, member, slot)

    def _handle_inbox_message(
        self, message: Message, contact: Contact, account: str
    ) -> AccountLookup | None:
        """Handle a private message, once it is known to be for this game and from its sender."""
        game = self.game
        if game.state.over:
            return None
        if message.bounce:
            alerts.of_bounce(game, message, contact)
            return None
        reply = Envelope(contact.member, account, message.id)
        candidates = People(game.store, account).games_meant(message)
        if len(candidates) > 1:
            ids = [candidate.game for candidate in candidates]
            mail = bool(contact.secret)
            not_understood.answer(game, reply, message, "which_game", ids=ids, mail=mail)
            return None
        if not contact.proven_by(message):
            not_understood.answer(game, reply, message, "unproven")
            return None
        return self._handle_private(_without_game_id(message, game.id), reply)

    def _handle_private(self, whole: Message, reply: Envelope) -> AccountLookup | None:
        game = self.game
        member = reply.recipient
        is_host = game.file.is_host(member)
        if not is_host and not limits.admits(game, "private", reply, whole):
            return None
        message = self._readable_part(whole, reply, in_public=False)
        if whole.runs and not message.runs:
            return None
        slot = posts.dealt_slot(game, member)
        role = None if slot is None else game.state.roles[slot]
        lines = keep_texts_whole(self.readers, own_lines(message.runs), own_lines(whole.runs), role)
        answer = game.file.language.words.for_answers.lines(lines)
        if question := confirmations.agreed_to(game, reply, answer, message.time):
            return self._carry_out_confirmed(question, reply, message)
        if confirmations.take_other_answer(game, reply, answer, message.time):
            return None
        rulings = Rulings([], [])
        if is_host:
            rulings, lines = self._rulings_in_private(member, lines, message.time, role)
            # The bare words may show a signature, and the whole text a secret in a spoiler.
            rulings = with_doubts(game, rulings, member, message, posted=False)
            rulings = with_form(self.readers, rulings, whole)
            rulings = with_doubts(game, rulings, member, message, posted=False)
        if lookup := self._obey(rulings, reply, message):
            return lookup
        understood = bool(rulings.all)
        # A ruling in this very message may have replaced them.
        is_player = slot is not None and posts.dealt_slot(game, member) == slot
        rest = lookups.answer(game, self.readers, lines, reply, message.time)
        if rest is not None:
            lines = rest
            understood |= not rest
        if is_player and game.rules.assists:
            if lines or not understood:
                passing_on.take_private(game, self.readers, message, lines, reply)
            return None
        if is_player:
            if rest is not None:
                message = replace(message, runs=(Run("\n".join(rest)),))
            with confirmations.watching_for_vote_questions(game, member):
                understood |= orders.take_private(
                    game, self.readers, message, lines, reply, is_whole=rest is None
                )
        if not understood and not confirmations.answer_stray_yes(game, reply, answer, message.time):
            self._answer_not_understood(slot, reply, message)
        return None

    def _rulings_in_private(
        self, host: str, lines: list[str], time: datetime, role: Role | None
    ) -> tuple[Rulings, list[str]]:
        """Return a host's commands, and the lines that may be a player's."""
        game = self.game
        if game.rules.assists and set(game.file.hosts) <= game.slots.keys():
            role = None  # there is nobody else to say "kill", and nobody to pass it on to
        rulings, other_lines = rulings_in_private(self.readers, lines, time, role)
        if not role:
            rulings = following.with_narration(game, self.readers, rulings, host, lines, time)
        return rulings, other_lines

    def _answer_not_understood(self, slot: Slot | None, reply: Envelope, message: Message) -> None:
        game = self.game
        if slot is not None:
            not_understood.answer_player(game, slot, reply, message)
        elif game.file.is_host(reply.recipient):
            plays = reply.recipient in game.slots
            not_understood.answer(game, reply, message, "host_help", plays=plays, puzzled=True)
        else:
            not_understood.answer(game, reply, message, "not_started")

    def _carry_out_confirmed(
        self, question: confirmations.Question, reply: Envelope, message: Message
    ) -> AccountLookup | None:
        """Do what a member has said "yes" to, or return the look-up that it needs first."""
        if not question.as_host:
            orders.take_confirmed(self.game, self.readers, question.lines, message.time, reply)
        elif self.game.file.is_host(reply.recipient):
            commands, _ = self.readers.host.read(question.lines, message.time)
            if lookup := self._obey(Rulings(commands, []), reply, message):
                return lookup
        confirmations.drop(self.game, reply.recipient)
        return None

    def _obey(self, rulings: Rulings, reply: Envelope, message: Message) -> AccountLookup | None:
        """Handle a host's commands, or return the look-up that one of them needs first."""
        if lookup := self._host_commands.lookup_needed(rulings.all):
            return lookup
        for command in rulings.at_once:
            self._host_commands.handle(self.readers, command, reply, message.time)
        if rulings.to_ask:
            ask_host(
                self.game, self.readers, self._replacements, rulings.to_ask, reply, message.time
            )
        self._replacements.forget_missing_accounts()
        return None

    def _readable_part(self, message: Message, reply: Envelope, *, in_public: bool) -> Message:
        """Return a message with its pastes quoted. One that is too large comes back empty."""
        game = self.game
        member = reply.recipient
        if limits.is_unreadable(message):
            # The sender of a relayed post is answered by mail_thread.py.
            is_relayed = in_public and not game.forum.has_threads
            if member and message.time >= game.first_read and not is_relayed:
                limits.send_notice(game, "size", reply, message)
                handover.note_unread_post(game, member, message)
            return replace(message, runs=(), subject="")
        if not member:
            return message
        return without_pastes(
            game, member, message, players_post=in_public and member in game.slots
        )


def _side_thread_of(received: ReceivedMessage) -> tuple[ThreadKind, str] | None:
    """Return the kind and name of the side thread in which a message was posted, if it was."""
    if not received.account.startswith(CHAT):
        return None
    return SideThread.parse_key(received.account.removeprefix(CHAT))


def _without_game_id(message: Message, game_id: str) -> Message:
    label = re.compile(rf"^\s*{re.escape(game_id)} ?:", re.I)
    runs = [replace(run, text=label.sub("", run.text)) for run in message.runs]
    return replace(message, runs=tuple(runs))
