"""After a fault in mafiad, a game waits where it is, and a host can get it past that place.

To go on by itself could flip on a count that lacks a vote.
"""

from daemon.game.alerts import FAULT
from daemon.game.game import Game
from daemon.game.telling import tell, tell_hosts
from daemon.inbound.router import MessageRouter
from daemon.logs import log, note
from daemon.storage import inbox
from daemon.storage.inbox import ReceivedMessage
from daemon.storage.letters import Envelope, LetterKind
from daemon.storage.sources import CONSOLE
from engine.commands import BeginHostCommand, EndHostCommand, Resume
from engine.posts import PostRef
from parsing.own_words import own_lines


def raise_alarm(game: Game, unread: ReceivedMessage | None) -> None:
    """Tell the hosts of a fault. `unread` is the message that met it, if a message did."""
    post = None
    if unread and unread.is_post:
        message = unread.message
        post = PostRef(message.time, message.number, message.link)
    with game.transaction():
        tell_hosts(game, FAULT, "host.delivery.stuck", at_message=bool(unread), post=post)


def hear_console(game: Game, router: MessageRouter, unread: ReceivedMessage | None) -> None:
    """Handle commands from `mafiad host` out of turn, or they would wait behind the fault."""
    for request in inbox.unhandled(game.store, game.id):
        if request.account != CONSOLE or request == unread:
            continue
        try:
            with game.transaction():
                if unread and _says_resume(router, request):
                    _pass_over(game, router, unread, request)
                    return
                if not router.handle(request):
                    inbox.mark_handled(game.store, request)
        except Exception:
            log.exception("%s: a host's command also caused an error in mafiad", game.id)


def _says_resume(router: MessageRouter, request: ReceivedMessage) -> bool:
    commands, _ = router.readers.host.read(own_lines(request.message.runs), request.message.time)
    return len(commands) == 1 and isinstance(commands[0].ruling, Resume)


def _pass_over(
    game: Game, router: MessageRouter, unread: ReceivedMessage, request: ReceivedMessage
) -> None:
    """Skip the message that met the fault, and tell its sender and the host."""
    game.run([BeginHostCommand(CONSOLE, "resume"), EndHostCommand("done")])
    note(game.id, "a host ruled 'resume': the message that caused the error is skipped")
    if contact := router.sender(unread):
        tell(
            game,
            LetterKind.PRIVATE,
            "player.unread.skipped",
            Envelope(contact.member),
            time=unread.message.time,
        )
    answer = Envelope(CONSOLE, CONSOLE, request.message.id)
    tell(game, LetterKind.HOSTS, "host.answers.carried_out", answer, words="resume")
    game.told.forget(FAULT)
    inbox.mark_handled(game.store, unread)
    inbox.mark_handled(game.store, request)
