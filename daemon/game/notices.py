"""How urgent each notice to the hosts is, which hosts get it, and how long it may wait."""

from collections.abc import Collection
from datetime import datetime, timedelta
from enum import Enum, auto

from daemon.config.people import Notify
from daemon.config.settings import Settings
from daemon.storage.letters import QueuedLetter
from parsing.names.spelling import fold

LONGEST_WAIT = timedelta(minutes=10)
WAITS_IN_A_PHASE = 4  # at least, so that in a fast game no notice waits until it is useless


class Urgency(Enum):
    """What a notice asks of the hosts."""

    URGENT = auto()  # the game is stopped or held, or needs a ruling soon
    OWED = auto()  # it can wait, but someone must read it, or a player's words are lost
    ROUTINE = auto()


# By the name of its message. One that is not here is urgent, so that it cannot go unread.
URGENCY = {
    "host.alerts.call_overtaken": Urgency.ROUTINE,
    "host.alerts.cannot_be_called": Urgency.ROUTINE,
    "host.alerts.chat_changed": Urgency.URGENT,
    "host.alerts.hold_disputed": Urgency.URGENT,
    "host.alerts.manual_action": Urgency.URGENT,
    "host.alerts.result_held": Urgency.URGENT,
    "host.alerts.room_opened": Urgency.URGENT,
    "host.alerts.rooms_closed": Urgency.ROUTINE,
    "host.alerts.stalemate": Urgency.URGENT,
    "host.alerts.unstoppable": Urgency.ROUTINE,
    "host.assistant.brief_the_newcomer": Urgency.URGENT,
    "host.assistant.day_goes_on": Urgency.URGENT,
    "host.assistant.deadline_passed": Urgency.URGENT,
    "host.assistant.left_behind": Urgency.URGENT,
    "host.assistant.message_received": Urgency.OWED,
    "host.assistant.night_began": Urgency.URGENT,
    "host.assistant.night_listed": Urgency.URGENT,
    "host.assistant.old_hammer": Urgency.URGENT,
    "host.assistant.send_the_role": Urgency.URGENT,
    "host.auto_replies.noticed": Urgency.OWED,
    "host.delivery.bounced": Urgency.OWED,
    "host.delivery.channel_down": Urgency.URGENT,
    "host.delivery.held_by_site": Urgency.URGENT,
    "host.delivery.login_refused": Urgency.URGENT,
    "host.delivery.message_skipped": Urgency.URGENT,
    "host.delivery.no_new_thread": Urgency.ROUTINE,
    "host.delivery.not_sent": Urgency.URGENT,
    "host.delivery.other_address": Urgency.OWED,
    "host.delivery.outage_extension": Urgency.ROUTINE,
    "host.delivery.phase_cannot_end": Urgency.URGENT,
    "host.delivery.post_dropped": Urgency.OWED,
    "host.delivery.rate_limited": Urgency.URGENT,
    "host.delivery.sent_with_warning": Urgency.OWED,
    "host.delivery.stuck": Urgency.URGENT,
    "host.files.not_used": Urgency.URGENT,  # whoever saved the file is waiting to hear
    "host.files.page_failed": Urgency.URGENT,  # players are reading an old count
    "host.first_post.locked": Urgency.ROUTINE,
    "host.first_post.refused": Urgency.ROUTINE,
    "host.guest.introduction": Urgency.URGENT,  # every host needs a mail to reply to
    "host.guest.paste": Urgency.OWED,
    "host.guest.paste_now": Urgency.URGENT,
    "host.guest.prod": Urgency.OWED,
    "host.guest.stranger_voted": Urgency.OWED,
    "host.guest.unread": Urgency.OWED,
    "host.guest.votes_of_unknown_time": Urgency.URGENT,
    "host.phones.not_taken": Urgency.OWED,
    "host.phones.unusable": Urgency.OWED,
    "host.players.last_host_not_signed_up": Urgency.OWED,
    "host.players.leaving": Urgency.OWED,
    "host.players.missed_minimum": Urgency.ROUTINE,
    "host.players.passed_cap": Urgency.ROUTINE,
    "host.players.post_changed": Urgency.ROUTINE,
    "host.players.posted_out_of_turn": Urgency.ROUTINE,
    "host.players.question": Urgency.OWED,
    "host.players.turned_away": Urgency.OWED,
    "host.players.unconfirmed": Urgency.URGENT,
    "host.players.vote_after_replacement": Urgency.ROUTINE,
    "host.players.struck_out": Urgency.OWED,
    "host.players.went_inactive": Urgency.OWED,
    "host.previews.worded": Urgency.URGENT,
    "host.restore.backup_failed": Urgency.OWED,
    "host.restore.orders_lost": Urgency.URGENT,
    "host.restore.stopped": Urgency.URGENT,
    "host.restore.stopped_by_mail": Urgency.URGENT,
    "host.staff.locked": Urgency.URGENT,
    "host.staff.locked_without_pause": Urgency.URGENT,
    "host.staff.moved": Urgency.ROUTINE,
    "host.staff.new_thread_refused": Urgency.URGENT,
    "host.staff.not_moved": Urgency.URGENT,
    "host.staff.still_paused": Urgency.URGENT,
    "host.staff.unlocked": Urgency.URGENT,
}
# "approve" is refused until this very letter is out, so it joins no other.
SENT_ALONE = {"host.previews.worded"}
# A count that has waited is out of date, though it is not for a host who wants only what is urgent.
NEVER_WAIT = {"host.guest.paste"}
# The answers to a message's commands go out together too, and never wait.
ANSWERS = ("host.answers.", "host.refusals.")
# Even to a command in the thread, these can tell what a host did in private.
SECRET_ANSWERS = ("host.previews.", "host.answers.undo_done")
# What a guest's page shows, which anyone may read. Other notices can hold a path or an address,
# and those about players go on to quote a post that staff may have deleted.
ON_THE_PAGE = ("host.guest.", "host.alerts.", "host.assistant.", *ANSWERS)
HEADLINE_ON_THE_PAGE = ("host.players.", "host.delivery.channel_down")


def urgency_of(message: str) -> Urgency:
    """Return how urgent the notice of this name is."""
    return URGENCY.get(message, Urgency.URGENT)


def for_the_page(message: str, text: str) -> str:
    """Return as much of a notice that is no spoiler as a guest's page may show."""
    if message.startswith(ON_THE_PAGE):
        return text
    if message.startswith(HEADLINE_ON_THE_PAGE):
        return text.partition("\n")[0]
    return ""


def hosts_to_tell(settings: Settings, message: str, barred: Collection[str] = ()) -> list[str]:
    """Return who gets a notice, of the hosts who are not barred from it.

    If none of them wants one that must be read, it goes to the least quiet.
    """
    wishes = {fold(host.name): host.notify for host in settings.hosts}
    wishes = {host: wish for host, wish in wishes.items() if host not in barred}
    urgency = urgency_of(message)
    wanted = [Notify.ALL, Notify.URGENT] if urgency is Urgency.URGENT else [Notify.ALL]
    fallbacks = [] if urgency is Urgency.ROUTINE else [[Notify.URGENT], [Notify.NONE]]
    for levels in [wanted, *fallbacks]:
        if hosts := [host for host, wish in wishes.items() if wish in levels]:
            return hosts
    return []


class Gathering:
    """The notices in a game's outbox that may go out together, and which of them may wait.

    A host gets a notice at once if they have had none lately. Those that follow soon, and are not
    urgent, wait for each other. None of this is stored: after a restart, each goes out by itself.
    """

    def __init__(self, settings: Settings) -> None:
        self.waits = False  # only where the daemon will still be running when the wait is over
        shortest_phase = min(
            settings.night.length, *(day.length for day in settings.every_day.values())
        )
        self._wait = min(LONGEST_WAIT, shortest_phase / WAITS_IN_A_PHASE)
        self._urgencies: dict[str, Urgency] = {}  # by the letter's reference
        self._last_sent: dict[str, datetime] = {}  # by host

    def add(self, reference: str, message: str) -> None:
        """Note that the letter with this reference is a notice."""
        if message in NEVER_WAIT:
            self._urgencies[reference] = Urgency.URGENT
        elif message not in SENT_ALONE:
            self._urgencies[reference] = urgency_of(message)

    def has(self, letter: QueuedLetter) -> bool:
        """Return whether a letter is a notice that may join others."""
        return letter.reference in self._urgencies

    def held_until(self, letter: QueuedLetter, now: datetime) -> datetime | None:
        """Return until when a letter waits, if it does."""
        last = self._last_sent.get(letter.draft.to.recipient)
        if not self.waits or not last or letter.tried:
            return None
        if self._urgencies.get(letter.reference, Urgency.URGENT) is Urgency.URGENT:
            return None
        return last + self._wait if last <= now < last + self._wait else None

    def take(self, letters: Collection[QueuedLetter], now: datetime) -> None:
        """Note that these notices are going out now."""
        for letter in letters:
            del self._urgencies[letter.reference]
            if not letter.draft.to.answers:
                self._last_sent[letter.draft.to.recipient] = now
