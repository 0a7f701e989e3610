"""What one message means to a game: who sent it, and which commands it makes."""

import re
from dataclasses import replace

from daemon import alerts, limits
from daemon.ballot_box import votes_in_post, votes_in_private
from daemon.doorman import Doorman
from daemon.game import Game
from daemon.gamefile import ROOM
from daemon.inbox import CHAT, CONSOLE, Arrival
from daemon.mailing import relay
from daemon.outbox import Envelope, Kind
from daemon.pastes import without_pastes
from daemon.people import People
from daemon.readers import Readers
from daemon.rulings import Bench
from daemon.slips import runs_on
from daemon.starting import unconfirmed
from engine import commands as cmd
from engine.ballot import Post
from engine.chats import chats_meant, members, room_of
from engine.events import Stage
from engine.roles import Slot
from parsing.asides import read_asides, read_wish
from parsing.hosts import Said
from parsing.message import Mark, Message, Run
from parsing.private import LONGEST_MESSAGE
from parsing.words import own_lines

# Two programs could otherwise answer each other's "I do not understand" for ever.
PUZZLES_AN_HOUR = 5


class Desk:
    def __init__(self, game: Game, doorman: Doorman) -> None:
        self.game, self._doorman, self._bench = game, doorman, Bench(game, doorman)
        self._readers = Readers(game.file, game.table)

    @property
    def readers(self) -> Readers:
        game = self.game
        if self._readers.file is not game.file or self._readers.aliases != game.table.aliases:
            self._readers = Readers(game.file, game.table)
        return self._readers

    def handle(self, arrival: Arrival) -> bool:
        """False if it must wait until the site has been asked about a name."""
        game, message = self.game, arrival.message
        if arrival.account == CONSOLE:
            said, _ = self.readers.host.read(own_lines(message.runs), message.time)
            return self._rule(said, Envelope(CONSOLE, CONSOLE, message.id), message)
        in_chat = arrival.account.startswith(CHAT)
        on_forum = in_chat or not arrival.account
        people = People(game.store, game.file.forum.account if on_forum else arrival.account)
        contact = None if message.own else people.sender(game.id, message)
        if not arrival.account:
            return self._post(message, contact.member if contact else "")
        if (chat := arrival.account.removeprefix(CHAT)).startswith(ROOM):
            return not contact or self._post(message, contact.member, chat.removeprefix(ROOM))
        if not contact or game.stage is Stage.OVER:
            pass
        elif in_chat:
            self._chat_post(message, contact.member, chat)
        elif message.bounce:
            alerts.of_bounce(game, message, contact)
        elif len(games := people.games_meant(message)) > 1:
            ids = [one.game for one in games]
            self._puzzle(contact.member, arrival, "which_game", ids=ids, mail=bool(contact.secret))
        elif not contact.proven_by(message):
            self._puzzle(contact.member, arrival, "unproven")
        else:
            return self._private(contact.member, arrival)
        return True

    def _rule(self, said: list[Said], reply: Envelope, message: Message) -> bool:
        if not self._bench.is_ready_for(said):
            return False
        for one in said:
            self._bench.obey(self.readers, one, reply, message.time)
        self._doorman.forget_strangers()
        return True

    def _own_words(self, message: Message, reply: Envelope, in_public: bool) -> Message:
        """Without the bot's. A message that is past the limits has none, and its sender is told."""
        game, member = self.game, reply.recipient
        if not limits.is_unreadable(message):
            watched = in_public and member in game.slots
            return without_pastes(game, member, message, watched) if member else message
        if member and message.time >= game.added and not (in_public and game.file.forum.is_mail):
            limits.tell(game, "size", reply, message, PUZZLES_AN_HOUR)
        return replace(message, runs=(), subject="")

    def _post(self, whole: Message, member: str, room: str = "") -> bool:
        message = self._own_words(whole, Envelope(member), in_public=True)
        game, post = self.game, Post(message.time, message.number, message.link)
        slot = game.slots.get(member) if game.table.names else None
        host = game.file.is_host(member) and message.time >= game.added
        lines = (
            own_lines(message.runs)
            if member or (game.file.settings.signups and not message.own)
            else []
        )
        said = self.readers.rulings_in_thread(lines, message.time) if host else []
        if not self._bench.is_ready_for(said):
            return False
        by_mail = game.file.forum.is_mail
        if by_mail and not (
            member and not game.state.over and relay(game, self.readers, member, whole)
        ):
            return True
        commands: list[cmd.Command] = [cmd.Speak(post, slot)]
        if slot is not None:
            alerts.of_post(game, slot, post, room)
            commands += votes_in_post(game, self.readers, message, lines, slot, room)
            commands += read_asides(lines, slot, post, game.rules.zone)
        if (slot is not None or host) and self.readers.votes.asks_for_tally(message.runs):
            commands.append(cmd.RequestTally(slot, message.time))
        letters = game.outbox.newest
        limits.spare_answer(game, member, message, game.run(commands), letters)
        wish = read_wish(lines)
        if wish and game.file.settings.signups:
            self._doorman.sign(message.author, member, wish, post)
        if member in game.slots and message.time >= game.added:
            self._pass_on(
                member,
                lines,
                None if room else post,
                message,
                leaving=wish is cmd.Wish.OUT or (wish is cmd.Wish.REPLACE and slot is not None),
            )
        return self._rule(said, Envelope(member), message)

    def _pass_on(
        self, member: str, lines: list[str], post: Post | None, message: Message, leaving: bool
    ) -> bool:
        """A question for the hosts, unless it is one that the bot answers itself."""
        game, call = self.game, self.readers.call
        for place, line in enumerate(lines):
            if leaving or (found := call.search(line)):
                rest = line if leaving or not found else line[found.end() :].lstrip(" ,:")
                answered = read_asides([rest], 0, Post(message.time), game.rules.zone)
                if ("?" in rest or not answered) and not self.readers.votes.words.request.fullmatch(
                    rest
                ):
                    name, text = game.file.members[member].name, " ".join(lines[place:])
                    alerts.of_question(game, name, post, message, text)
                    return True
        return False

    def _chat_post(self, message: Message, member: str, chat: str) -> None:
        """Only an action in bold counts there; the rest is talk."""
        game, slot = self.game, self.game.slots.get(member)
        if slot is not None and slot in members(game.state, game.rules, chat):
            message = self._own_words(message, Envelope(member), in_public=False)
            runs = [run if Mark.BOLD in run.marks else Run("\n") for run in message.runs]
            reader = self.readers.private(game.state.roles[slot])
            requests = reader.read(own_lines(runs), slot, message.time)
            orders = [one for one in requests if not isinstance(one, cmd.Ask | cmd.Say)]
            if orders and limits.admits(game, "chat", Envelope(member), message):
                game.run(orders)

    def _private(self, member: str, arrival: Arrival) -> bool:
        game, reply = self.game, Envelope(member, arrival.account, arrival.message.id)
        whole = _without_game_id(arrival.message, game.id)
        if not (game.file.is_host(member) or limits.admits(game, "private", reply, whole)):
            return True
        message = self._own_words(whole, reply, in_public=False)
        if whole.runs and not message.runs:
            return True
        slot = game.slots.get(member) if game.table.names else None
        role = None if slot is None else game.state.roles[slot]
        lines = self.readers.keep_texts_whole(own_lines(message.runs), own_lines(whole.runs), role)
        said: list[Said] = []
        if game.file.is_host(member):
            said, lines = self.readers.split_off_rulings(lines, message.time, role)
        if not self._rule(said, reply, message):
            return False
        if slot is not None and game.slots.get(member) == slot:
            understood = self._requests(slot, lines, message, reply) or said
            if not understood and slot in unconfirmed(game):
                game.run([cmd.Ask(slot, cmd.Topic.RECEIPT)], reply)
            elif not understood and (topic := self._puzzle_topic(member, arrival)):
                game.run([cmd.Ask(slot, cmd.Topic.PUZZLE)], replace(reply, topic=topic))
        elif not said and game.file.is_host(member):
            self._puzzle(member, arrival, "host_help", plays=member in game.slots, puzzled=True)
        elif not said:
            self._puzzle(member, arrival, "not_started")
        return True

    def _requests(self, slot: Slot, lines: list[str], message: Message, reply: Envelope) -> bool:
        """False if the message held none."""
        game, reader = self.game, self.readers.private(self.game.state.roles[slot])
        own, _ = reader.split(lines)
        asides = read_asides(own, slot, Post(message.time), game.rules.zone)
        # What follows "@mod" is for a person, and may well describe an action without ordering it.
        cut = next((at for at, line in enumerate(own) if self.readers.call.match(line)), None)
        letters = game.outbox.newest
        asked = cut is not None and self._pass_on(
            reply.recipient, lines[cut:], None, message, False
        )
        passed = game.outbox.newest != letters
        requests: list[cmd.Command] = [
            *reader.read(lines[:cut] if asked else lines, slot, message.time, message.subject),
            *(one for one in asides if isinstance(one, cmd.GoAway | cmd.ComeBack)),
        ]
        for say in (one for one in requests if isinstance(one, cmd.Say)):
            to_a_room = chats_meant(game.state, game.rules, say) == [room_of(game.state, slot)]
            if runs_on(self.readers, say, to_a_room, message.time):
                game.tell(Kind.PRIVATE, "run_on", reply)
                return True
        requests += votes_in_private(game, self.readers, message, slot, requests)
        game.run(requests, reply)
        reachable = any(host not in game.slots for host in game.file.hosts)
        if len("\n".join(lines[:cut] if asked else lines)) > LONGEST_MESSAGE:
            limits.tell(game, "cut", reply, message, limits.AT_ONCE)
        if asked and reachable and not passed:
            limits.tell(game, "questions", reply, message, limits.AT_ONCE)
        elif asked:
            game.tell(Kind.PRIVATE, "passed_on", reply, reachable=reachable)
        return bool(requests or asked)

    def _puzzle(self, member: str, arrival: Arrival, template: str, **facts: object) -> None:
        if topic := self._puzzle_topic(member, arrival, template):
            kind = Kind.UNTIED if template == "which_game" else Kind.PRIVATE
            reply = Envelope(member, arrival.account, arrival.message.id, topic)
            self.game.tell(kind, template, reply, **facts)

    def _puzzle_topic(self, member: str, arrival: Arrival, template: str = "puzzle") -> str:
        """Empty once this member has had enough such answers. A forger uses up no other kind."""
        topic = f"{template} {member} {arrival.message.time.timestamp() // 3600:.0f}"
        return topic if self.game.outbox.count(topic) < PUZZLES_AN_HOUR else ""


def _without_game_id(message: Message, game: str) -> Message:
    label = re.compile(rf"^\s*{re.escape(game)} ?:", re.I)
    runs = [replace(run, text=label.sub("", run.text)) for run in message.runs]
    return replace(message, runs=tuple(runs))
