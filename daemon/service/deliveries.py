"""What it means for a game that a letter has gone out, or has failed to."""

import logging
from datetime import datetime, timedelta
from textwrap import shorten

from adapters.channel import ChannelError, Held, Receipt, Refused, Unavailable
from adapters.markup.reading import shown_text
from daemon.game import handover
from daemon.game.game import Game
from daemon.game.lost_store import THREAD_LEFT, reference_of
from daemon.game.post_reading import deadline_in
from daemon.game.references import PostKind, kind_in
from daemon.game.telling import copy_to_all, describe_letter, tell_hosts
from daemon.logs import note
from daemon.outbound.text import DEADLINE, literal, time_tag
from daemon.service.connection import RATE_LIMITED
from daemon.service.scheduler import GameScheduler
from daemon.storage.letters import LetterKind, Progress, QueuedLetter
from daemon.storage.outbox import PRIVATE_TROUBLE
from engine import commands as cmd
from engine.events import Stage
from engine.timing import deadlines

PATIENCE = timedelta(minutes=15)  # before the hosts hear that a failing site holds a letter up
SAME_ATTEMPT = timedelta(seconds=30)  # no letter is tried again sooner
ROUNDING = timedelta(minutes=3)  # a deadline is worked out a little before its post is stored
NEGLIGIBLE = 1 / 200  # of a phase's length


def account_for(game: Game, letter: QueuedLetter) -> str:
    """Return the account that sends a letter. An answer goes back the way it came, if it can."""
    to = letter.draft.to
    if not to.recipient or to.account == game.forum.account:
        return game.forum.account
    return game.file.private_route(to.recipient).account


def deadline_for(game: Game, letter: QueuedLetter) -> datetime | None:
    """Return the deadline that this letter gives, if it opens a phase and goes out now."""
    if DEADLINE not in letter.draft.text or game.state.over:
        return None
    fresh = deadlines.deadline(game.public.phase, game.rules, game.now())
    # A long post goes out in parts, and a rate limit can fall between them. They must agree.
    partly_out = letter.progress is Progress.WAITING and letter.error in ("", RATE_LIMITED)
    negligible = deadlines.length(game.public.phase, game.rules) * NEGLIGIBLE
    if partly_out and letter.deadline and fresh - letter.deadline < negligible:
        return letter.deadline
    return fresh


def deadline_found(game: Game, letter: QueuedLetter, receipt: Receipt) -> datetime | None:
    """Return the deadline that a letter gives, now that it has been found on the site.

    A restored store may know only of an earlier attempt, which gave an earlier deadline.
    """
    if not letter.deadline or not letter.tried or letter.progress is Progress.HELD:
        return letter.deadline
    if receipt.time < letter.tried + SAME_ATTEMPT:
        return letter.deadline
    copies = (post for post in game.thread.messages() if reference_of(post) == letter.reference)
    stated = [time for post in copies if (time := deadline_in(game, post))]
    if letter.deadline.replace(second=0) in stated:
        return letter.deadline
    fresh = deadlines.deadline(game.public.phase, game.rules, receipt.time)
    near = [time for time in (*stated, letter.deadline) if abs(time - fresh) < ROUNDING]
    return near[0] if near else fresh


def note_sent(scheduler: GameScheduler, letter: QueuedLetter, receipt: Receipt) -> None:
    """Record that the site shows a letter. A phase runs from when its opening post does."""
    game = scheduler.game
    with game.transaction():
        game.outbox.mark(letter, Progress.SENT)
        if not game.forum.has_threads and not letter.draft.to.recipient:
            _copy_post_to_all(game, letter)
        if letter.draft.opens and receipt.thread:
            game.move_to(receipt.thread, receipt.link)
            scheduler.marks.note_new_thread(receipt.time)
        if _points_to_new_thread(letter):
            game.notes.set(THREAD_LEFT, letter.draft.to.thread)
        if letter.deadline:
            game.run([cmd.OpenPhase(receipt.time, letter.deadline)])
            if letter.progress is Progress.HELD:
                game.run([cmd.GiveBackModerationWait(receipt.time, game.now())])
        if receipt.paste:
            handover.hand_over(game, letter, receipt.paste)
        if receipt.warning:
            tell_hosts(
                game,
                f"warning {letter.seq}",
                "host.delivery.sent_with_warning",
                spoiler=letter.is_spoiler,
                letter=describe_letter(game, letter),
                why=receipt.warning,
            )
        verb = "handed over" if receipt.paste else "sent"
        line = f"{verb} {describe_letter(game, letter)}{_first_words(letter)}"
    note(game.id, line, link=receipt.link, spoiler=letter.is_spoiler)


def note_failure(game: Game, letter: QueuedLetter, error: ChannelError) -> None:
    """Record why a letter is not out. Give it up or tell the hosts, where that is called for."""
    to, why = letter.draft.to, str(error)
    refused = isinstance(error, Refused)
    with game.transaction():
        _note_error(game, letter, why)
        if refused and to.thread:
            game.outbox.mark(letter, Progress.DROPPED)
            tell_hosts(
                game,
                f"dropped {to.thread}",
                "host.delivery.post_dropped",
                thread=to.thread,
                why=why,
            )
        elif refused and to.recipient and game.stage is Stage.OVER:
            game.outbox.mark(letter, Progress.DROPPED)
        elif refused and letter.draft.opens:
            game.outbox.stay_in_thread(letter, game.forum.section.lock)
            tell_hosts(game, f"no thread {letter.seq}", "host.delivery.no_new_thread", why=why)
        elif letter.draft.kind is not LetterKind.HOSTS:
            _alert_hosts(game, letter, error)


def note_long_wait(game: Game, letter: QueuedLetter, until: datetime) -> None:
    """Record that a rate limit holds a letter, and tell the hosts if that will have lasted."""
    # A limit on private letters may hold them all, and once a day is enough to say so.
    which = f"{game.now().date()} {letter.is_spoiler}" if letter.draft.to.recipient else letter.seq
    with game.transaction():
        _note_error(game, letter, RATE_LIMITED)
        if letter.draft.kind is not LetterKind.HOSTS and until >= letter.queued + PATIENCE:
            tell_hosts(
                game,
                f"rate limit {which}",
                "host.delivery.rate_limited",
                spoiler=letter.is_spoiler,
                letter=describe_letter(game, letter),
                until=until,
            )


def _points_to_new_thread(letter: QueuedLetter) -> bool:
    is_news_elsewhere = letter.draft.kind is LetterKind.NEWS and bool(letter.draft.to.thread)
    return is_news_elsewhere and kind_in(letter.reference) == PostKind.NEW_THREAD


def _copy_post_to_all(game: Game, post: QueuedLetter) -> None:
    deadline = literal(game.wording.deadline_text(post.deadline))
    text = post.draft.text.replace(time_tag(None), time_tag(post.deadline))
    copy_to_all(game, text.replace(DEADLINE, deadline))


def _first_words(letter: QueuedLetter) -> str:
    """Only a post in the main thread is quoted in the log."""
    if letter.draft.to.recipient or letter.draft.to.thread:
        return ""
    words = shown_text(letter.draft.text).split()[:60]  # `shorten` would wrap all of a long post
    return f": {shorten(' '.join(words), 60, placeholder='…')}"


def _note_error(game: Game, letter: QueuedLetter, why: str) -> None:
    if why == letter.error:
        return
    game.outbox.note_error(letter, why)
    line = f"{describe_letter(game, letter)} has not been sent yet: {why}"
    note(game.id, line, level=logging.WARNING, spoiler=letter.is_spoiler)
    if letter.is_spoiler:
        note(game.id, PRIVATE_TROUBLE, level=logging.WARNING)


def _alert_hosts(game: Game, letter: QueuedLetter, error: ChannelError) -> None:
    if isinstance(error, Held):
        trouble = "held"
        template = "host.delivery.held_by_site"
    else:
        trouble = "refused"
        template = "host.delivery.not_sent"
    topic = f"{trouble} {letter.seq}"
    if isinstance(error, Unavailable):
        if game.now() < letter.queued + PATIENCE:
            return
        # A failing site fails every letter, and once a day is enough to say so.
        topic = f"{trouble} {game.now().date()}"
    # If the mailbox cannot send at all, a mail about that would not reach the hosts either.
    by_mail = account_for(game, letter) != game.forum.account
    tell_hosts(
        game,
        topic,
        template,
        spoiler=letter.is_spoiler,
        account=game.forum.account if by_mail and not isinstance(error, Refused) else "",
        letter=describe_letter(game, letter),
        why=str(error),
    )
