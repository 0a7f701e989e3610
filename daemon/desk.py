"""What one message means to a game: who sent it, and which commands it makes."""

import re
from collections.abc import Callable
from dataclasses import replace

from daemon.catalogue import VERBS
from daemon.game import Game
from daemon.inbox import Arrival
from daemon.logs import log, spoilers
from daemon.outbox import Envelope, Kind
from daemon.people import Contact, People
from engine.ballot import Post
from engine.commands import Ask, CastVote, Command, RequestTally, Speak, Topic
from engine.events import Stage
from parsing.hosts import Ruling, Start, read_rulings
from parsing.message import Message, Run, plain_text
from parsing.private import PrivateReader
from parsing.votes import asks_for_tally, read_votes

# Two programs could otherwise answer each other's "I do not understand" for ever.
PUZZLES_AN_HOUR = 5


class Desk:
    def __init__(self, game: Game, deal: Callable[[], None]) -> None:
        self.game, self._deal = game, deal
        self._reader = PrivateReader(game.names, VERBS)

    def handle(self, arrival: Arrival) -> None:
        game, message = self.game, arrival.message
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
        if slot is not None:
            votes = read_votes(message.runs, game.names, game.file.settings.day.votes)
            commands += [CastVote(slot, choice, post) for choice in votes]
        if (slot is not None or game.file.is_host(member)) and asks_for_tally(message.runs):
            commands.append(RequestTally(slot, message.time))
        game.run(commands)
        if game.file.is_host(member) and message.time >= game.added:
            for ruling in read_rulings(message.runs, message.time):
                self._rule(ruling, member)

    def _private(self, member: str, arrival: Arrival) -> None:
        game, slot = self.game, self.game.slots.get(member)
        message = _without_game_id(arrival.message, game.id)
        host = game.file.is_host(member)
        rulings = list(read_rulings(message.runs, message.time)) if host else []
        for ruling in rulings:
            done = self._rule(ruling, member)
            game.tell(
                Kind.HOSTS, "ruling", Envelope(member, arrival.account, message.id), done=done
            )
        if slot is None or game.stage is Stage.WAITING:
            if not rulings:
                self._puzzle(member, arrival, "host_help" if slot is None else "not_started")
            return
        requests = self._reader.read(message.runs, slot, message.time)
        # Some people put the whole message in its subject.
        requests = requests or self._reader.read([Run(_bare_subject(message))], slot, message.time)
        topic = ""
        if not requests and not rulings and (topic := self._puzzle_topic(member, arrival)):
            requests = [Ask(slot, Topic.PUZZLE)]
        game.run(requests, Envelope(member, arrival.account, message.id, topic))

    def _rule(self, ruling: Ruling, host: str) -> bool:
        game = self.game
        if not isinstance(ruling, Start):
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


def _bare_subject(message: Message) -> str:
    """A reply's subject was written for an earlier message, so it orders nothing."""
    return "" if re.match(r"\s*\w{2,4} ?:|.*\[", message.subject) else message.subject
