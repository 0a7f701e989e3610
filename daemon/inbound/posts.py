"""Take the votes, requests, sign-ups and questions from a post in the thread or in a room."""

from daemon.game import alerts, hydras, limits, staff_lock
from daemon.game.game import Game
from daemon.game.readers import Readers
from daemon.game.signups import sign_up
from daemon.game.telling import tell, tell_hosts
from daemon.inbound.questions import pass_on, pass_on_leaving
from daemon.inbound.votes import votes_in_post
from daemon.storage.letters import Envelope, LetterKind
from engine import commands as cmd
from engine.ballots.spec import MAIN
from engine.posts import PostRef
from engine.roles.role import Slot
from parsing.message import Message
from parsing.names.spelling import fold
from parsing.requests.pleas import is_plain_plea, mentions_plea
from parsing.requests.reader import Requests, commands_for
from parsing.requests.signups import read_signup
from parsing.typed_tags import NOT_OWN_WORDS

LONGEST_HOSTS_REQUEST = 60  # characters, in a post of several lines


def take_post(
    game: Game, readers: Readers, message: Message, lines: list[str], member: str, room: str
) -> None:
    """Act on all that a post holds, except a host's commands."""
    post = PostRef(message.time, message.number, message.link)
    slot = dealt_slot(game, member)
    english = readers.requests.in_english(lines)
    requests = _requests_in(game, readers, message, english, member)
    latest = message.between[1] if message.between else None
    commands: list[cmd.Command] = [cmd.NotePost(post, slot, latest)]
    if slot is not None and not room and not game.file.is_host(member):
        staff_lock.note_players_post(game, post.time)
    if slot is not None:
        alerts.of_post(game, slot, post, room)
        commands += votes_in_post(game, readers, message, lines, slot, room)
        commands += commands_for(requests, english, slot, post)
        if _pleads(game, message, english):
            commands.append(cmd.PleadNoContest(slot, post))
        elif mentions_plea(english):
            _say_how_to_plead(game, member, slot, post)
    elif not room:
        _report_replaced_voter(game, readers, message, post)
        if game.forum.only_reads and not member:
            _report_unknown_voter(game, readers, message, post)
    may_ask_for_tally = slot is not None or is_from_host(game, member, message)
    if may_ask_for_tally and requests.tally is not None:
        commands.append(cmd.RequestTally(slot, message.time))
    newest_letter = game.outbox.newest
    events = game.run(commands)
    limits.drop_excess_answer(game, member, message, events, after=newest_letter)

    choice = read_signup(english)
    is_in_a_hosts_text = game.file.is_host(member) and not read_signup(english[:1])
    if choice and game.settings.signups and not is_in_a_hosts_text:
        sign_up(game, message.author, member, choice, post)
    if choice is cmd.SignupChoice.REPLACE and slot is None:
        requests = requests._replace(leave=None)  # they offer to be a reserve

    if member in game.slots and message.time >= game.first_read:
        _tell_hosts(game, member, message, lines, requests, public_post=None if room else post)


def dealt_slot(game: Game, member: str) -> Slot | None:
    """Return a member's slot. Nobody has one before the deal."""
    if not game.public.names:
        return None
    return game.slots.get(member)


def is_from_host(game: Game, member: str, message: Message) -> bool:
    """Tell whether a post is a host's, and new enough to be meant for this game."""
    return game.file.is_host(member) and message.time >= game.first_read


def _requests_in(
    game: Game, readers: Readers, message: Message, lines: list[str], member: str
) -> Requests:
    """Return what a member's post asks for, as the game stands."""
    if not member:
        return Requests()
    if member not in game.slots and len(lines) > 1 and len("".join(lines)) > LONGEST_HOSTS_REQUEST:
        return Requests()  # a host's rules only tell the players how to ask
    now = message.time.astimezone(game.rules.timezone)
    requests = readers.requests.read(lines, now, can_extend=bool(game.today.extension))
    if requests.back and not requests.back.says_vla and member in game.slots:
        absence = game.public.away.get(game.slots[member])
        if absence and message.time < absence.start:
            return requests._replace(back=None)  # "I am back" cancels nothing that is yet to come
    return requests


def _tell_hosts(
    game: Game,
    member: str,
    message: Message,
    lines: list[str],
    requests: Requests,
    public_post: PostRef | None,
) -> None:
    """Pass on a request to leave or a call, in one letter even if the post holds both."""
    places = [place for place in (requests.leave, requests.call) if place is not None]
    if not places:
        return
    text = " ".join(lines[min(places) :])
    if requests.leave is not None and pass_on_leaving(game, member, text, public_post):
        return
    if requests.call is not None:
        pass_on(game, member, message, text, public_post)


def _pleads(game: Game, message: Message, lines: list[str]) -> bool:
    """Tell whether a post is a plain plea. Beside a quote it may be an answer, except by mail."""
    has_more = any(run.marks & NOT_OWN_WORDS and run.text.strip() for run in message.runs)
    return is_plain_plea(lines) and not (has_more and game.forum.has_threads)


def _say_how_to_plead(game: Game, member: str, slot: Slot, post: PostRef) -> None:
    """Tell a player who could plead that their post has not, once a day."""
    phase = game.public.phase
    ballot = phase.ballots.get(MAIN)
    is_open = game.today.no_contest and phase.is_open_at(post.time)
    may_plead = is_open and ballot and ballot.may_plead(slot)
    if may_plead and game.told.first_time(f"how to plead {phase.number} {member}"):
        tell(game, LetterKind.PRIVATE, "player.activity.how_to_plead", Envelope(member), post=post)


def _report_replaced_voter(game: Game, readers: Readers, message: Message, post: PostRef) -> None:
    """Tell the hosts of a vote by somebody who has been replaced, once a phase for each."""
    public = game.public
    if message.own or not public.phase.is_open_at(post.time):
        return
    accounts = game.accounts.by_name()
    for key, slot in hydras.slots_known(game).items():
        account = accounts.get(key)
        if not account or account.id != message.author.id or key in game.file.members:
            continue
        if readers.votes.read(message.runs, {}):
            name = next((name for name in public.former if fold(name) == key), account.name)
            tell_hosts(
                game,
                f"replaced voter {public.phase.stage} {public.phase.number} {name}",
                "host.players.vote_after_replacement",
                who=name,
                player=public.names[slot],
                post=post,
            )


def _report_unknown_voter(game: Game, readers: Readers, message: Message, post: PostRef) -> None:
    """Tell the hosts of a stranger's vote. A guest cannot check how the file spells a name."""
    name = message.author.name
    topic = f"stranger voted {fold(name)}"
    if fold(name) in hydras.slots_known(game) and fold(name) not in game.file.members:
        return  # they were replaced
    if game.told.has(topic) or not game.public.phase.is_open_at(post.time):
        return
    if readers.votes.read(message.runs, {}) and limits.allows(game, "strangers", "", post.time):
        is_namesake = fold(name) in game.file.members
        tell_hosts(
            game, topic, "host.guest.stranger_voted", who=name, post=post, is_namesake=is_namesake
        )
