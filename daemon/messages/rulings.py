"""Carry out a host's command, journal it, and answer it."""

from datetime import datetime

from daemon.logs import note
from daemon.messages.undoing import undo, undoable
from daemon.play import previews
from daemon.play.doorman import Doorman
from daemon.play.game import Game
from daemon.play.readers import ANYONE, Readers
from daemon.play.starting import start_now
from daemon.play.status import status_lines, status_of
from daemon.storage.inbox import CONSOLE
from daemon.storage.outbox import Envelope, Kind
from daemon.storage.people import People
from engine import commands as cmd
from engine.ballot import Post
from engine.commands import Objection
from engine.events import Hold, Stage
from engine.night.model import Action
from engine.primitives import Effect
from engine.recounts import posts_numbered
from engine.timing import whole_minute
from parsing.hosts import (
    CountAs,
    Garbled,
    Inquiry,
    Rule,
    Ruling,
    Said,
    SetAction,
    Start,
    Substitute,
    Undo,
)

SPOILING = (Rule, SetAction, cmd.Suspend)  # even "done" would tell a host who plays too much
SECRET = (*SPOILING, cmd.SetFlavour, cmd.Tell, Garbled, Undo)  # from the ordinary log


class Bench:
    def __init__(self, game: Game, doorman: Doorman) -> None:
        self.game, self._doorman = game, doorman

    def is_ready_for(self, said: list[Said]) -> bool:
        names = [one.ruling.name for one in said if isinstance(one.ruling, Substitute)]
        return all(map(self._doorman.knows, names))

    def obey(self, readers: Readers, said: Said, reply: Envelope, time: datetime) -> None:
        """A command in the thread that the bot's own post answers gets no other answer."""
        game, ruling, posts = self.game, said.ruling, self.game.outbox.newest
        plays = reply.account != CONSOLE and reply.recipient in game.slots
        if isinstance(ruling, Inquiry):
            self._inform(ruling.topic, reply, plays)
            return
        game.run([cmd.Hear(reply.recipient, said.words)])
        secret, hold = isinstance(ruling, SECRET), game.table.phase.hold
        detail: object
        try:
            if plays and _would_spoil(ruling, game.table.phase.has_rooms):
                raise Objection("you play")
            if isinstance(ruling, Undo):
                detail, secret = undo(game, reply.recipient if plays else "")
                self._doorman.update_contacts()
            else:
                with undoable(game, reply.recipient, said.words, secret):
                    detail = self._carry_out(readers, ruling, time)
                    _give_back_the_wait(game, hold, time)
            outcome = "done"
        except Objection as objection:
            outcome, detail = objection.why, objection.detail
        game.run([cmd.Conclude(outcome)])
        who = game.file.members[reply.recipient].name if reply.account != CONSOLE else "a host"
        result = outcome if outcome == "done" else f"refused ({outcome})"
        note(game.id, f"{who} ruled {said.words!r}: {result}", spoiler=secret)
        if reply.answers or outcome != "done" or not game.outbox.has_post_after(posts):
            facts = {"outcome": outcome, "detail": detail, "words": said.words}
            game.tell(Kind.HOSTS, "ruling", reply, ruling=type(ruling).__name__, **facts)

    def _inform(self, topic: str, reply: Envelope, plays: bool) -> None:
        game = self.game
        if topic == "help":
            game.tell(Kind.HOSTS, "host_help", reply, plays=plays)
        elif topic == "status":
            lines = status_lines(game.file, status_of(game, spoilers=False))
            game.tell(Kind.HOSTS, "host_status", reply, lines=lines)
        elif not plays and game.table.phase.awaits_approval:
            seen, text = previews.awaiting_approval(game)
            game.notes.set("previewed", seen)
            game.tell(Kind.HOSTS, "trouble", reply, trouble="approval", text=text)
        elif not plays and (night := previews.tonight(game)):
            game.tell(Kind.HOSTS, "preview", reply, night=night)
        else:
            facts = {"outcome": "you play" if plays else "no night", "detail": None}
            game.tell(Kind.HOSTS, "ruling", reply, ruling="Inquiry", words=topic, **facts)

    def _carry_out(self, readers: Readers, ruling: Ruling, time: datetime) -> object:
        """Returns whatever the answer should show."""
        game = self.game
        match ruling:
            case Garbled(why, name):
                raise Objection(why, name)
            case _ if game.stage is Stage.OVER:
                raise Objection("over")
            case Start():
                start_now(game)
            case cmd.Announce() | cmd.SetFlavour():
                game.run([ruling])
            case _ if game.stage is Stage.WAITING:
                raise Objection("not dealt")
            case Substitute(slot, name):
                self._doorman.replace(slot, name, time)
                return slot
            case SetAction(slot):
                game.run([cmd.Impose(_order(game, readers, ruling, time))])
                return game.state.standing(slot)
            case Rule():
                game.run([cmd.Adjudicate(_ruled_action(game, readers, ruling))])
            case CountAs():
                game.run([_recount(game, ruling)])
            case cmd.Approve() if game.table.phase.awaits_approval:
                topic, _ = previews.awaiting_approval(game)
                if not game.outbox.was_sent(topic) and game.notes.get("previewed") != topic:
                    raise Objection("unseen")
                game.run([ruling])
            case Inquiry() | Undo():
                raise AssertionError(ruling)
            case _:
                if not game.run([ruling]):
                    raise Objection("not now")
                return getattr(ruling, "slot", None)
        return None


def _would_spoil(ruling: Ruling, rooms: bool) -> bool:
    """A refusal to call the game for a rarer side would say that it is not in play."""
    if rooms and isinstance(ruling, cmd.IgnorePost | CountAs | cmd.Approve | cmd.Revive):
        return True
    side = ruling.side if isinstance(ruling, cmd.CallGame) else None
    return isinstance(ruling, SPOILING) or (isinstance(side, str) and side not in ("town", "mafia"))


def _give_back_the_wait(game: Game, hold: Hold | None, time: datetime) -> None:
    """A ruling has undone the hammer of a day that the thread was told had ended."""
    phase = game.table.phase
    same_day = hold and phase.ballots and phase.opened and phase.opened <= hold.time
    if hold and hold.approval and hold.by_hammer and same_day and not phase.hold:
        lost = whole_minute(time) - whole_minute(hold.time)
        game.run([cmd.NoteGap(hold.time, time), cmd.Extend(lost)])


def _recount(game: Game, ruling: CountAs) -> cmd.CountPost:
    if game.table.phase.has_rooms:
        return _recount_in_a_room(game, ruling)
    message = game.thread.numbered(ruling.number)
    author = message and People(game.store, game.file.forum.account).sender(game.id, message)
    if not message or not author or author.member not in game.slots:
        raise Objection("no post")
    post = Post(message.time, message.number, message.link)
    options = {it.letter: it for one in game.table.phase.ballots.values() for it in one.options}
    if isinstance(choice := ruling.choice, str) and not (choice := options.get(choice)):
        raise Objection("no choice")
    return cmd.CountPost(game.slots[author.member], post, choice)


def _recount_in_a_room(game: Game, ruling: CountAs) -> cmd.CountPost:
    found = {
        (entry.voter, entry.post)
        for ballot in game.table.phase.ballots.values()
        for post in posts_numbered(ballot, ruling.number)
        for entry in ballot.entries
        if entry.post == post
    }
    if len(found) != 1 or isinstance(ruling.choice, str):
        raise Objection("two posts" if len(found) > 1 else "no choice" if found else "no vote")
    return cmd.CountPost(*found.pop(), ruling.choice)


def _order(
    game: Game, readers: Readers, ruling: SetAction, time: datetime
) -> cmd.Act | cmd.Withdraw:
    reader = readers.private(game.state.roles[ruling.slot])
    match reader.read([ruling.words], ruling.slot, time):
        case [cmd.Act() | cmd.Withdraw() as order]:
            return order
    raise Objection("no action")


def _ruled_action(game: Game, readers: Readers, rule: Rule) -> Action:
    orders = [
        one for one in game.state.orders if one.actor == rule.slot and one.does(Effect.MANUAL)
    ]
    first, _, rest = rule.words.partition(" ")
    if not orders:
        raise Objection("no manual action")
    if first.lower() in ("say", "nothing", "none"):
        return Action(rule.slot, orders[0].ability, text=rest.strip() * (first.lower() == "say"))
    for act in readers.private(ANYONE).read([rule.words], rule.slot, game.now()):
        if isinstance(act, cmd.Act) and (ability := ANYONE.ability_called(act.word)):
            slots = tuple(
                one for one in act.targets if one in game.table.living and isinstance(one, int)
            )
            if len(slots) + bool(act.text) == len(ANYONE.takes(ability)):
                return Action(rule.slot, ability, slots, act.text)
    raise Objection("no action")
