"""Ask before doing what cannot be undone, and keep the question until it is answered.

What is kept is the command in its plain form, as the question showed it. After "yes", those words
are read as if they had just been sent. So nothing happens but what was shown, and every check is
made again. A member has one question at most, and a newer one takes its place.

A "yes" that may answer something else only draws the question again.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta

from markupsafe import Markup

from daemon.game import hydras, limits
from daemon.game.game import Game
from daemon.game.starting import unconfirmed
from daemon.game.telling import tell
from daemon.storage import journal
from daemon.storage.letters import Envelope, LetterKind, Progress, QueuedLetter
from engine.chance import digest
from engine.events import VoteQuestioned
from engine.voting.holds import questioned_vote
from parsing.answers import begins_by_agreeing, begins_by_refusing, only_agrees, only_refuses
from parsing.host_commands.reader import verb_of
from parsing.names.spelling import fold

LAPSES_AFTER = timedelta(hours=12)
LETTERS_SEARCHED = 200  # of a member's latest, for the one that asked
LONGEST_ECHO = 120
# The topics of the letters that bring another person's words begin with these.
FROM_A_PERSON = ("questions ", "leaving ", "passed on ", "chat", "told")


@dataclass(frozen=True)
class Question:
    """What a member was asked about. Stores hold these fields' names as JSON keys."""

    lines: list[str]  # the plain form
    as_host: bool  # whether it is a host's command, and not a player's order
    topic: str  # of the letter that asks
    situation: str  # a digest of what the question took for granted
    asked: float  # as a timestamp
    crossed: bool = False  # the member has since been asked about a vote as well
    replaces: bool = False  # it took the place of an open question about something else


def ask(
    game: Game, reply: Envelope, lines: list[str], time: datetime, *, as_host: bool
) -> Envelope:
    """Keep a question about a plain form. Return the envelope for the letter that asks it."""
    older = _question_for(game, reply.recipient)
    replaces = False
    if older and not _has_lapsed(game, reply.recipient, older, time):
        # An assistant gathers the deaths and the dawn of several posts into one question.
        adds_to_it = game.rules.assists and set(older.lines) <= set(lines)
        replaces = older.replaces or not (older.lines == lines or adds_to_it)
    return _keep(game, reply, lines, time, as_host=as_host, replaces=replaces)


def agreed_to(game: Game, reply: Envelope, lines: list[str], time: datetime) -> Question | None:
    """Return the open question that a message says "yes" to, if it can mean nothing else."""
    member = reply.recipient
    question = _question_for(game, member)
    if not question or not only_agrees(lines, game.name_of(member)):
        return None
    if question.crossed or _is_asked_about_vote(game, member, time):
        return None
    letter = _letter_that_asked(game, member, question, time)
    if _has_lapsed(game, member, question, time) or not letter or question.replaces:
        return None
    return None if _was_addressed_since(game, letter, time) else question


def take_other_answer(game: Game, reply: Envelope, lines: list[str], time: datetime) -> bool:
    """Deal with a "no", or a "yes" that carries nothing out. Tell whether nothing more is due."""
    member = reply.recipient
    question = _question_for(game, member)
    if not question:
        return False
    agrees = only_agrees(lines, game.name_of(member))
    is_for_vote = _is_asked_about_vote(game, member, time)
    if _has_lapsed(game, member, question, time):
        if not agrees or is_for_vote:
            return False
        _close(game, reply, question, "player.confirmations.lapsed")
    elif begins_by_refusing(lines):
        _close(game, reply, question, "player.confirmations.dropped")
    elif not agrees:
        return False
    elif is_for_vote or question.crossed:
        _close(game, reply, question, "player.confirmations.vote_first")
    elif letter := _letter_that_asked(game, member, question, time):
        to = _keep(game, reply, question.lines, time, as_host=question.as_host, replaces=False)
        preface = game.wording.say("player.confirmations.again", game.public)
        text = Markup(letter.draft.text.removeprefix(preface).strip())
        hydras.tell_seat(
            game, letter.draft.kind, "player.confirmations.repeated", to, question=text
        )
    else:
        _say(game, reply, question, "player.confirmations.too_early")
    return not is_for_vote and (agrees or only_refuses(lines, game.name_of(member)))


def answer_stray_yes(game: Game, reply: Envelope, lines: list[str], time: datetime) -> bool:
    """Answer a message with no command that reads like an answer. Tell whether it was one."""
    member = reply.recipient
    if game.slots.get(member) in unconfirmed(game):
        return False
    name = game.name_of(member)
    is_answer = only_agrees(lines, name) or only_refuses(lines, name)
    if _is_asked_about_vote(game, member, time):
        if is_answer and limits.allows(game, "puzzle", member, time):
            tell(game, LetterKind.PRIVATE, "player.confirmations.about_vote", reply)
        return is_answer
    question = _question_for(game, member)
    if question and not _has_lapsed(game, member, question, time) and begins_by_agreeing(lines):
        if limits.allows(game, "puzzle", member, time):
            _say(game, reply, question, "player.confirmations.not_an_answer")
        return True
    if is_answer:
        if limits.allows(game, "puzzle", member, time):
            tell(game, LetterKind.PRIVATE, "player.confirmations.no_question", reply)
        return True
    return False


@contextmanager
def watching_for_vote_questions(game: Game, member: str) -> Iterator[None]:
    """Note if the member is asked about a vote within, since a "yes" could then answer either.

    The ballot cannot say so, because it does not keep an unclear vote that was sent in private.
    """
    newest_event = game.store.newest("journal")
    yield
    question = _question_for(game, member)
    if question and VoteQuestioned in journal.kinds_after(game.store, game.id, newest_event):
        game.notes.set(_key(game, member), asdict(replace(question, crossed=True)))


def still_asked(game: Game, host: str, time: datetime) -> list[str]:
    """Return the lines of a host's question, if they have one that has not lapsed."""
    question = _question_for(game, host)
    if not question or not question.as_host or _has_lapsed(game, host, question, time):
        return []
    return question.lines


def drop(game: Game, member: str) -> None:
    """Forget a member's question."""
    game.notes.set(_key(game, member), None)


def _question_for(game: Game, member: str) -> Question | None:
    stored = game.notes.get(_key(game, member))
    return Question(**stored) if stored else None


def _keep(
    game: Game, reply: Envelope, lines: list[str], time: datetime, *, as_host: bool, replaces: bool
) -> Envelope:
    topic = f"confirm {reply.recipient} {game.outbox.newest}"
    situation = _situation(game, reply.recipient, lines, as_host)
    question = Question(lines, as_host, topic, situation, time.timestamp(), replaces=replaces)
    game.notes.set(_key(game, reply.recipient), asdict(question))
    return Envelope(reply.recipient, reply.account, reply.answers, topic)


def _close(game: Game, reply: Envelope, question: Question, answer: str) -> None:
    drop(game, reply.recipient)
    hydras.tell_seat(game, LetterKind.PRIVATE, answer, reply, command=_echo(question))


def _say(game: Game, reply: Envelope, question: Question, answer: str) -> None:
    tell(game, LetterKind.PRIVATE, answer, reply, command=_echo(question))


def _echo(question: Question) -> str:
    command = "; ".join(question.lines)
    return f"{command[:LONGEST_ECHO]}…" if len(command) > LONGEST_ECHO else command


def _letter_that_asked(
    game: Game, member: str, question: Question, time: datetime
) -> QueuedLetter | None:
    """Return a question's letter, if the member could have read it when they wrote."""
    for letter in game.outbox.latest(member, LETTERS_SEARCHED):
        if letter.draft.to.topic == question.topic and letter.progress is Progress.SENT:
            return letter if _went_out_before(letter, time) else None
    return None


def _was_addressed_since(game: Game, asking: QueuedLetter, time: datetime) -> bool:
    """Tell whether a person's words have reached the member since a letter, and before a time."""
    return any(
        letter.draft.to.topic.startswith(FROM_A_PERSON)
        and _went_out_before(letter, time)
        # A notice that waited for others can be the older letter, and still arrive later.
        and (letter.tried, letter.seq) > (asking.tried, asking.seq)
        for letter in game.outbox.latest(asking.draft.to.recipient, LETTERS_SEARCHED)
    )


def _went_out_before(letter: QueuedLetter, time: datetime) -> bool:
    return letter.tried is not None and letter.tried <= time


def _is_asked_about_vote(game: Game, member: str, time: datetime) -> bool:
    slot = game.slots.get(member)
    if slot is None:
        return False
    return questioned_vote(game.public.phase, game.rules, slot, time) is not None


def _has_lapsed(game: Game, member: str, question: Question, time: datetime) -> bool:
    age = timedelta(seconds=time.timestamp() - question.asked)
    situation = _situation(game, member, question.lines, question.as_host)
    return question.situation != situation or age > LAPSES_AFTER


def _key(game: Game, member: str) -> str:
    slot = hydras.heads(game).get(member)
    return f"confirm {member if slot is None else fold(game.player_names[slot])}"


def _situation(game: Game, member: str, lines: list[str], as_host: bool) -> str:
    """Return a digest of the facts, known to the member, on which a "yes" depends."""
    public = game.public
    phase = public.phase
    facts: list[object] = [phase.name, phase.restarted, list(public.names), sorted(public.living)]
    if phase.round > 1:
        facts.append(phase.round)
    if as_host:
        facts += [phase.deadline and phase.deadline.timestamp(), bool(phase.hold)]
        facts += [game.player_names, game.reserve_names]
    if as_host and "end" in map(verb_of, lines):  # the question said whom that would eliminate
        secrets = member not in game.slots
        facts.append(
            game.wording.say("host.questions.as_votes_stand", public, with_secrets=secrets)
        )
    return digest(repr(facts))
