"""What one message means to a game: who sent it, and which commands it makes."""

import re
from collections.abc import Callable
from dataclasses import replace

from daemon.game import Game
from daemon.inbox import Arrival
from daemon.logs import log, spoilers
from daemon.outbox import Envelope, Kind
from daemon.people import Contact, People
from daemon.readers import Readers
from engine.ballot import Post
from engine.commands import Ask, CastVote, Command, Confirm, RequestTally, Speak, Topic
from engine.events import Stage
from engine.holds import open_doubt
from engine.readings import possible_choices
from engine.roles import Slot
from parsing.hosts import Garbled, Ruling, Start, read_rulings
from parsing.message import Message, plain_text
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
        people = People(game.store, arrival.account or game.file.forum.account)
        contact = None if message.own else people.sender(game.id, message)
        if not arrival.account:
            self._post(message, contact.member if contact else "")
        elif not contact or game.stage is Stage.OVER:
            return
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
                if not self._rule(ruling, member):
                    game.tell(Kind.HOSTS, "ruling", Envelope(member), done=False, ruling=ruling)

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
        host = game.file.is_host(member)
        rulings = list(read_rulings(message.runs, message.time, self._file_names)) if host else []
        for ruling in rulings:
            reply = Envelope(member, arrival.account, message.id)
            game.tell(Kind.HOSTS, "ruling", reply, done=self._rule(ruling, member), ruling=ruling)
        if slot is None or game.stage is Stage.WAITING:
            if not rulings:
                self._puzzle(member, arrival, "host_help" if slot is None else "not_started")
            return
        requests = self._readers.private.read(message.runs, slot, message.time, message.subject)
        topic = ""
        if not requests and not rulings and (topic := self._puzzle_topic(member, arrival)):
            requests = [Ask(slot, Topic.PUZZLE)]
        game.run(requests, Envelope(member, arrival.account, message.id, topic))

    def _rule(self, ruling: Ruling, host: str) -> bool:
        game = self.game
        if isinstance(ruling, Garbled):
            done = False
        elif not isinstance(ruling, Start):
            done = bool(game.run([ruling]))
        elif done := game.stage is Stage.WAITING:
            self._deal()
        outcome = "done" if done else "it does not apply now"
        log.info("%s: %s ruled %s: %s", game.id, host, type(ruling).__name__, outcome)
        return done

    def _bounce(self, message: Message, contact: Contact) -> None:
        if message.secrets and not contact.proven_by(message):
            return
        game, reason = self.game, plain_text(message.runs)[:300]
        # Everyone is sent a role; who is written to after the first dusk says more.
        spoiler = bool(game.table.dusk or game.table.phase.number > 1)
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
