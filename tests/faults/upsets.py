"""What people do to a game: restore an old store, start a second daemon, or lock its thread."""

from dataclasses import dataclass
from datetime import datetime

from daemon.game.game import STAFF_LOCK
from daemon.storage.games import GameRegistry
from tests.faults.machine import Machine, blank_store, copy_of
from tests.faults.weather import MINUTE

RESTORE, TIDY_RESTORE = "restore", "restore with no message lost"
TWIN, STRANGER = "second daemon with a copied store", "second daemon with a new store"
# A game has at most one. The list's length is prime, so each comes up in every kind of game.
UPSETS = (None, RESTORE, None, TWIN, None, TIDY_RESTORE, None, STRANGER, TIDY_RESTORE, None, None)


class Upset:
    """It strikes after a random number of the bot's posts, or as the game ends."""

    def __init__(self, world, kind):
        self.world, self.chance, self.kind = world, world.chance, kind
        self.struck, self.time = False, None
        self._after_posts = self.chance.randint(kind in (TWIN, STRANGER), 16)
        self._newest = None
        self.unsent = ""  # the private letters that were lost with the newest store
        self.unsent_cards = ""  # the role messages among them, with their readers' own names
        if kind in (RESTORE, TIDY_RESTORE):
            self._backup, self._commits = blank_store(), 1
            self._odds = self.chance.choice([0, 0, 0.02, 0.1])  # any moment alike, or a recent one
            world.main.after_commit = self._perhaps_back_up

    def _perhaps_back_up(self):
        self._commits += 1
        if not self.struck and self.chance.random() < max(1 / self._commits, self._odds):
            self._backup = copy_of(self.world.main.store)

    def strike_if_due(self):
        world = self.world
        if not self.kind or self.struck:
            return
        is_due = len(world.record.posts) >= self._after_posts and self.chance.random() < 0.3
        if not is_due and not world.game.finished:
            return
        if self.kind in (RESTORE, TIDY_RESTORE) and _has_a_thread_without_pointer(world):
            world.weather.note("restore put off, as no post points to the new thread")
            return
        world.weather.note(self.kind)
        if self.kind in (RESTORE, TWIN):
            world.dismiss_referee()
        elif self.kind == TIDY_RESTORE and _lacks_secrets(self._backup, world.main.store):
            world.weather.note("restore from before the mail secrets were drawn")
            world.dismiss_referee()
        self.struck, self.time = True, world.weather.time
        if self.kind in (TWIN, STRANGER):
            store = world.main.store if self.kind == TWIN else blank_store()
            world.second = Machine(world, copy_of(store))
        else:
            self._newest = world.main.store
            self.unsent = world.record.by_seat("\n".join(world.letters_waiting("private", "role")))
            self.unsent_cards = "\n".join(world.letters_waiting("role"))
            world.put_store(copy_of(self._backup))

    def put_newest_store_back(self):
        if self._newest:
            self.world.weather.note("refused a store from before the thread")
            self.world.put_store(self._newest)
            self._newest = None


def _lacks_secrets(backup, newest):
    """The players' mails then prove nothing, and so are as good as lost."""
    sql = "SELECT count(*) FROM people WHERE secret != ''"
    return GameRegistry(backup).has_served and backup.value(sql) < newest.value(sql)


def _has_a_thread_without_pointer(world):
    """A restored daemon cannot find such a thread, and would open its day again: a known limit."""
    pointers = sum("is being played in a new thread" in one.text for one in world.record.posts)
    return pointers < len(world.forum.threads) - 1


@dataclass
class StaffLock:
    thread: str
    since: datetime
    # It came in a day with time left. A later one passes for a host's lock at the day's end.
    binding: bool
    until: datetime | None = None


def perhaps_lock(world):
    forum, weather = world.forum, world.weather
    is_open = world.record.turns and not forum.is_locked(forum.latest) and not forum.staff_lock
    if not is_open or world.tidy or not weather.strikes("staff lock", 0.008):
        return
    referee, soon = world.referee(), weather.time + 35 * MINUTE
    binding = referee and referee.is_open(soon) and not referee.phase.hold
    binding = binding and referee.phase.kind not in ("night", "rooms")
    binding = binding and not world.players.is_late_post_out()
    # Until the last lock is seen to be lifted, this may pass for one that a host plays under.
    binding = binding and not world.main.store.value(
        "SELECT 1 FROM told WHERE topic = ?", STAFF_LOCK
    )
    lock = StaffLock(forum.latest, world.stamp(), bool(binding))
    forum.staff_lock = lock
    forum.locks.append(lock)
    world.players.revisable = []
    world.later(weather.long_time(), lambda: forum.unlock(lock))
