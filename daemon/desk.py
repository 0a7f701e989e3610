"""What one message means to a game: who sent it, and which commands it makes."""

import re
from collections.abc import Callable
from dataclasses import replace

from daemon.game import Game
from daemon.inbox import CHAT, Arrival
from daemon.logs import log, spoilers
from daemon.outbox import Envelope, Kind
from daemon.people import Contact, People
from daemon.readers import Readers
from daemon.rulings import obey
from engine.ballot import Post
from engine.chats import members
from engine.commands import (
    Act,
    Ask,
    CastVote,
    Command,
    Confirm,
    Hedge,
    RequestTally,
    Say,
    Speak,
    Topic,
    Withdraw,
)
from engine.events import Stage
from engine.holds import open_doubt
from engine.readings import possible_choices
from engine.roles import Slot
from parsing.hosts import read_rulings
from parsing.message import Mark, Message, Run, plain_text
from parsing.votes import Yes

# Two programs could otherwise answer each other's "I do not understand" for ever.
PUZZLES_AN_HOUR = 5


class Desk:
    def __init__(self, game: Game, deal: Callable[[], None]) -> None:
        self.game, self._deal = game, deal
        self._readers = Readers(game, {})
        self._file_names = self._readers.names

    def handle(self, arrival: Arrival) -> None:
        game, message = self.game, arrival.message
        if self._readers.aliases != game.table.aliases:
            self._readers = Readers(game, game.table.aliases)
        in_chat = arrival.account.startswith(CHAT)
        on_forum = in_chat or not arrival.account
        people = People(game.store, game.file.forum.account if on_forum else arrival.account)
        contact = None if message.own else people.sender(game.id, message)
        if not arrival.account:
            self._post(message, contact.member if contact else "")
        elif not contact or game.stage is Stage.OVER:
            return
        elif in_chat:
            self._chat_post(message, contact.member, arrival.account.removeprefix(CHAT))
        elif message.bounce:
            self._bounce(message, contact)
        elif len(games := people.games_meant(message)) > 1:
            ids = [one.game for one in games]
            self._puzzle(contact.member, arrival, "which_game", ids=ids, mail=bool(contact.secret))
        elif not contact.proven_by(message):
            self._puzzle(contact.member, arrival, "unproven")
        else:
            self._private(contact.member, arrival)

    def _post(self, message: Message, member: str) -> None:
        game, slot = self.game, self.game.slots.get(member)
        post = Post(message.time, message.number, message.link)
        commands: list[Command] = [Speak(post, slot)]
        if slot is not None and game.table.phase.ballots:
            commands += self._vote(message, slot, post)
        host = game.file.is_host(member)
        if (slot is not None or host) and self._readers.votes.asks_for_tally(message.runs):
            commands.append(RequestTally(slot, message.time))
        game.run(commands)
        if host and message.time >= game.added:
            for ruling in read_rulings(message.runs, message.time, self._file_names):
                obey(game, self._readers, self._deal, ruling, Envelope(member))

    def _chat_post(self, message: Message, member: str, chat: str) -> None:
        """Only an action in bold counts there; the rest is talk."""
        game, slot = self.game, self.game.slots.get(member)
        if slot is not None and slot in members(game.state, game.rules, chat):
            runs = [run if Mark.BOLD in run.marks else Run("\n") for run in message.runs]
            requests = self._readers.private(game.state.roles[slot]).read(runs, slot, message.time)
            game.run([one for one in requests if isinstance(one, Act | Hedge | Withdraw)])

    def _vote(self, message: Message, slot: Slot, post: Post) -> list[Command]:
        table = self.game.table
        readings = tuple(
            one.reading for one in self._readers.votes.read(message.runs, table.nicknames)
        )
        if not readings and (asked := open_doubt(table.phase, self.game.rules, slot, post.time)):
            answer = self._readers.votes.read_answer(message.runs, possible_choices(asked.reading))
            if isinstance(answer, Yes):
                return [Confirm(slot, post, self.game.now())]
            readings = () if answer is None else (answer,)
        return [CastVote(slot, readings, post, self.game.now())] if readings else []

    def _private(self, member: str, arrival: Arrival) -> None:
        game, slot = self.game, self.game.slots.get(member)
        message = _without_game_id(arrival.message, game.id)
        playing = slot is not None and game.stage is not Stage.WAITING
        requests: list[Command] = []
        if slot is not None and playing:
            reader = self._readers.private(game.state.roles[slot])
            requests += reader.read(message.runs, slot, message.time, message.subject)
        # What a host who plays says in a chat is no command.
        ruling = game.file.is_host(member) and not any(isinstance(one, Say) for one in requests)
        rulings = list(read_rulings(message.runs, message.time, self._file_names)) if ruling else []
        reply = Envelope(member, arrival.account, message.id)
        for one in rulings:
            obey(game, self._readers, self._deal, one, reply)
        if requests:
            game.run(requests, reply)
        elif rulings:
            return
        elif slot is None or not playing:
            self._puzzle(member, arrival, "host_help" if slot is None else "not_started")
        elif topic := self._puzzle_topic(member, arrival):
            game.run(
                [Ask(slot, Topic.PUZZLE)], Envelope(member, arrival.account, message.id, topic)
            )

    def _bounce(self, message: Message, contact: Contact) -> None:
        if message.secrets and not contact.proven_by(message):
            return
        game, reason = self.game, plain_text(message.runs)[:300]
        # Everyone is sent a role; who is written to after the first dusk says more.
        spoiler = bool(game.table.night_since or game.table.phase.number > 1)
        name = game.file.members[contact.member].name
        (spoilers if spoiler else log).warning("%s: mail to %s bounced", game.id, name)
        topic = f"bounce {contact.person.id} {game.table.phase.number}"
        game.tell_hosts(topic, "bounce", spoiler, who=name, address=contact.person.id, why=reason)

    def _puzzle(self, member: str, arrival: Arrival, template: str, **facts: object) -> None:
        if topic := self._puzzle_topic(member, arrival):
            kind = Kind.UNTIED if template == "which_game" else Kind.PRIVATE
            reply = Envelope(member, arrival.account, arrival.message.id, topic)
            self.game.tell(kind, template, reply, **facts)

    def _puzzle_topic(self, member: str, arrival: Arrival) -> str:
        """Empty once this member has had enough such answers."""
        topic = f"puzzle {member} {arrival.message.time.timestamp() // 3600:.0f}"
        return topic if self.game.outbox.count(topic) < PUZZLES_AN_HOUR else ""


def _without_game_id(message: Message, game: str) -> Message:
    label = re.compile(rf"^\s*{re.escape(game)} ?:", re.I)
    runs = [replace(run, text=label.sub("", run.text)) for run in message.runs]
    return replace(message, runs=tuple(runs))
