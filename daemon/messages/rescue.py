"""After a fault in mafiad, a game waits where it is, and a host can get it past that place.

To go on by itself could flip on a count that lacks a vote.
"""

from daemon.logs import log, note
from daemon.messages.desk import Desk
from daemon.play.alerts import FAULT
from daemon.play.game import Game
from daemon.storage import inbox
from daemon.storage.inbox import CONSOLE, Arrival
from daemon.storage.outbox import Envelope, Kind
from engine.ballot import Post
from engine.commands import Conclude, Hear, Resume
from parsing.words import own_lines


def raise_alarm(game: Game, unread: Arrival | None) -> None:
    """`unread` is the message on which it failed, if it was one."""
    public = unread.message if unread and not unread.account else None
    post = public and Post(public.time, public.number, public.link)
    with game.transaction():
        game.tell_hosts(FAULT, "fault", at_message=bool(unread), post=post)


def hear_console(game: Game, desk: Desk, unread: Arrival | None) -> None:
    """Out of turn, since its commands would otherwise wait behind the fault."""
    for call in inbox.unhandled(game.store, game.id):
        if call.account != CONSOLE or call == unread:
            continue
        try:
            with game.transaction():
                if unread and _says_resume(desk, call):
                    _pass_over(game, desk, unread, call)
                    return
                if desk.handle(call):
                    inbox.mark_handled(game.store, call)
        except Exception:
            log.exception("%s: a host's command met a fault in mafiad too", game.id)


def _says_resume(desk: Desk, call: Arrival) -> bool:
    said, _ = desk.readers.host.read(own_lines(call.message.runs), call.message.time)
    return [type(one.ruling) for one in said] == [Resume]


def _pass_over(game: Game, desk: Desk, unread: Arrival, call: Arrival) -> None:
    game.run([Hear(CONSOLE, "resume"), Conclude("done")])
    note(game.id, "a host ruled 'resume': the message that met a fault is passed over")
    if contact := desk.sender(unread):
        game.tell(Kind.PRIVATE, "passed_over", Envelope(contact.member), time=unread.message.time)
    answer = Envelope(CONSOLE, CONSOLE, call.message.id)
    game.tell(Kind.HOSTS, "ruling", answer, ruling="", words="resume", outcome="done", detail=None)
    game.forget_telling(FAULT)
    for one in (unread, call):
        inbox.mark_handled(game.store, one)
