"""Sign-ups: who may sign, and when the thread is due a list of who has."""

from datetime import datetime

from daemon.config.settings import MOST_PLAYERS
from daemon.game.contacts import update_contacts
from daemon.game.game import Game
from daemon.game.limits import allows
from daemon.game.telling import tell_hosts
from engine.commands import PostSignups, SignUp, SignupChoice
from engine.events import Stage
from engine.posts import PostRef
from parsing.message import Person, account_name
from parsing.names.lookup import LONGEST_NAME
from parsing.names.spelling import fold, look_alike_key

MOST_SIGNUPS = 2 * MOST_PLAYERS
JOINERS = "\u200c\u200d"  # not printable by themselves, but part of many scripts and emoji


def sign_up(game: Game, author: Person, member: str, choice: SignupChoice, post: PostRef) -> None:
    """Take someone's /in, /out, /replace or /spectate.

    `member` is empty for anyone who is no player or host.
    """
    key = member or _known_name(game, author)
    if not key:
        if not author.id or _turn_away(game, author, post):
            return
        key = fold(author.name)
    if not _may_sign(game, key, member, choice):
        return
    if choice is SignupChoice.IN and _is_needed_as_host(game, key):
        tell_hosts(game, f"onlooker {key}", "host.players.last_host_not_signed_up")
        return
    name = _name_to_list(game, key, member, author)
    if game.public.signup_choices.get(name) is not choice:
        game.accounts.remember({key: author})
        game.run([SignUp(name, choice, post)])
        update_contacts(game)


def list_due(game: Game) -> datetime | None:
    """Return when the thread is due a list of who has signed up, if it has changed."""
    if not game.settings.signups or game.stage is not Stage.WAITING:
        return None
    last = game.public.signups
    if not last:
        return game.first_read
    if (last.players, last.reserves) == (game.player_names, game.reserve_names):
        return None
    return last.time + game.rules.tally.cooldown


def post_list_if_due(game: Game, now: datetime) -> None:
    """Post the players and reserves so far."""
    due = list_due(game)
    if due and due <= now:
        game.run([PostSignups(now, game.seat_count, game.player_names, game.reserve_names)])


def _known_name(game: Game, author: Person) -> str:
    """Return the folded name under which this account is remembered, if it is."""
    for key, person in game.accounts.by_name().items():
        if person.id == author.id:
            return key
    return ""


def _may_sign(game: Game, key: str, member: str, choice: SignupChoice) -> bool:
    """The file's own players are in for good, and so is anyone who has been dealt a role."""
    dealt = bool(game.public.names)
    if game.file_as_written.is_player(key) or (dealt and member in game.slots):
        return False
    if game.file.is_host(key):
        return not dealt and choice is not SignupChoice.REPLACE
    return True


def _is_needed_as_host(game: Game, key: str) -> bool:
    hosts_not_playing = set(game.file.hosts) - game.slots.keys()
    return hosts_not_playing == {key} and game.file.needs_non_playing_host


def _name_to_list(game: Game, key: str, member: str, author: Person) -> str:
    for name in game.public.signup_choices:
        if fold(name) == key:
            return name
    return game.name_of(member) if member else author.name


def _turn_away(game: Game, author: Person, post: PostRef) -> bool:
    """Return whether a stranger is refused, and if so tell the hosts.

    A stranger must not pass for anyone, or draw the votes that are meant for them.
    """
    like = _taken_name_like(game, author.name)
    full = len(game.accounts.by_name()) >= MOST_SIGNUPS
    if not like and not full and _can_be_shown(author.name):
        return False
    topic = f"turned away {author.id}"
    if not game.told.has(topic) and allows(game, "strangers", "", post.time):
        tell_hosts(game, topic, "host.players.turned_away", post=post, like=like, full=full)
    return True


def _taken_name_like(game: Game, name: str) -> str:
    """Return a name or phrase that already has a meaning in the game, and looks like this name."""
    settings = game.file_as_written.settings
    # A reserve in the file may have registered since the site was asked, so they keep their name.
    listed = [
        entry
        for entry in [*settings.players, *settings.reserves]
        if account_name(entry.name) != account_name(name)
    ]
    taken = [
        *(member.name for member in game.file.members.values()),
        *game.player_names,
        *(entry.name for entry in listed),
        *(alias for entry in listed for alias in entry.aliases),
        *game.public.signup_choices,
        *game.public.aliases,
        *game.accounts.by_name(),
        *(words for words in game.file.vocabulary.no_elimination if " " in words),
        game.bot_name,
    ]
    shape = look_alike_key(name[:LONGEST_NAME])
    for other in taken:
        if fold(other) == fold(name) or look_alike_key(other) == shape:
            return other
    return ""


def _can_be_shown(name: str) -> bool:
    if not 0 < len(name) <= LONGEST_NAME or name != name.strip():
        return False
    return all(letter.isprintable() or letter in JOINERS for letter in name)
