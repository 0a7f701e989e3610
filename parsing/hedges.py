"""Whether the rest of a private message casts doubt on the order in it."""

import re
from typing import NamedTuple

from engine.commands import Act, Withdraw
from engine.readings import Unclear
from parsing.clauses import Carrier, Request, is_filler, words_in
from parsing.names import Names

CONDITION = re.compile(r"\b(if|unless|otherwise|as long as|provided|in case)\b", re.I)
UNSURE = re.compile(
    rf"\?|\b(or|maybe|perhaps)\b|^\W*(can|could|may|do|shall) (i|we)\b|{CONDITION.pattern}", re.I
)
NOT_NOW = re.compile(r"n't\b|\b(not|never|dont|wont|tomorrow|(next|last) night)\b", re.I)
# What is denied in "shoot Dee, I don't trust her" is not the order.
REMARK = re.compile(r"(?:[,(–—]|\s-) ?(?:i|he|she|they)\b[^,()]*", re.I)
AFTERTHOUGHT = re.compile(
    r"\bunless\b|(?:[,(–—]|\s-) ?(?:but )?(?:only )?"
    r"(?:no(?=[ ,]+wait|,)|wait|actually|oops|sorry|i meant?|or|if|otherwise|never ?mind|nvm)\b",
    re.I,
)
CHANGE_OF_MIND = re.compile(
    r"\b(kidding|joking|jk|nah|forget (it|that)|disregard|take (it|that) back|changed my mind"
    r"|go with|(change|switch) ((it|that|this|my \w+) )?to)\b",
    re.I,
)
SECOND_THOUGHT = re.compile(r"\W*(actually|(no,? )?wait|on second thoughts?)\b", re.I)
CORRECTION = {"no", "wait", "sorry", "mean", "meant", "rather", "or", "that", "it", "oops", "um"}
RETRACTION = {"no", "nope", "not", "don't", "dont", "nvm"}
# An order with one of these does for the night, when it can still be changed.
NOT_YET = {
    *("can", "think", "guess", "would", "i'd", "want", "wanna", "going", "gonna"),
    *("tonight", "night", "then"),
}


class Clause(NamedTuple):
    text: str
    sentence: str  # up to its reason
    reason: str  # "because ...", which orders nothing
    request: Request | Carrier | None

    @property
    def is_empty(self) -> bool:
        return all(is_filler(word) or word in ("cheers", "you") for word in words_in(self.text))


def is_order(request: object) -> bool:
    return isinstance(request, Withdraw) or (
        isinstance(request, Act) and not any(isinstance(one, Unclear) for one in request.targets)
    )


def is_alone(clauses: list[Clause]) -> bool:
    """One order for now and nothing else, courtesies aside."""
    said = [one for one in clauses if not (one.is_empty or isinstance(one.request, Carrier))]
    words = {word for one in clauses for word in words_in(one.text)}
    return len(said) == 1 and not said[0].reason and not words & NOT_YET


def doubt(clauses: list[Clause], names: Names) -> str:
    """The sentence that makes an order conditional, a joke, or one for another target or time."""
    orders = [at for at, one in enumerate(clauses) if is_order(one.request)]
    acts = {at: act for at in orders if isinstance(act := clauses[at].request, Act)}
    if not orders:
        return ""
    if len({act.night for act in acts.values()} - {None}) > 1:
        return clauses[min(acts)].sentence
    last, last_act = orders[-1], max(acts, default=0)
    for place, clause in enumerate(clauses):
        if place in acts:
            doubtful = _is_hedged(clause)
        elif place in orders:
            doubtful = CONDITION.search(clause.sentence) is not None
        elif clause.request is not None or clause.is_empty:
            doubtful = False
        elif not acts and _is_vague(clauses[last]):
            doubtful = True
        else:
            text = clause.text.lower()
            conditional = acts and CONDITION.match(text.removeprefix("only "))
            doubtful = bool(conditional and (place < last_act or "only" in text)) or (
                place > last and _takes_back(clause, clauses[last], names)
            )
        if doubtful:
            return clause.sentence + clause.reason
    return ""


def _is_hedged(act: Clause) -> bool:
    before, own, after = act.sentence.partition(act.text)
    denied = NOT_NOW.search(before + own + REMARK.sub("", after))
    return bool(denied or UNSURE.search(act.sentence) or AFTERTHOUGHT.search(act.reason))


def _is_vague(withdrawal: Clause) -> bool:
    """Beside other words, "never mind" and "ignore that" may be about anything."""
    request = withdrawal.request
    cancels = isinstance(request, Withdraw) and request.for_others
    return cancels and "action" not in words_in(withdrawal.text)


def _takes_back(clause: Clause, order: Clause, names: Names) -> bool:
    """Such as the end of "kill Bob, sorry I mean Ann", or of "kill Bob. Actually, don't"."""
    words = [word for word in words_in(clause.text) if not is_filler(word)]
    rest = [word for word in words if word not in CORRECTION]
    named = names.find(" ".join(rest))
    if not isinstance(order.request, Act):
        return isinstance(named, int) or bool({"kidding", "joking", "jk"} & {*words})
    retracts = RETRACTION.intersection(words) and RETRACTION.issuperset(rest)
    renames = isinstance(named, int) and named not in order.request.targets
    rethinks = clause.sentence != order.sentence and SECOND_THOUGHT.match(clause.sentence)
    return bool(retracts or renames or rethinks or CHANGE_OF_MIND.search(clause.text))
