"""The commands in a player's private message."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice

from engine.ballot import Pass
from engine.commands import Act, Ask, Hedge, Topic, Unclear, Withdraw
from engine.roles import Slot
from parsing.message import Run, plain_text
from parsing.names import Names
from parsing.words import own_lines

Request = Act | Hedge | Withdraw | Ask

MOST_REQUESTS = 10
LONGEST_LINE = 1000
TOPICS = {
    Topic.ROLE: re.compile(r"(what'?s |what is |resend |send )?(my )?role( pm| card)?"),
    Topic.STATUS: re.compile(r"(my )?(status|results?)"),
    Topic.HELP: re.compile(r"help|commands"),
}
IDLE = re.compile(
    r"no ?(night )?action|(do )?nothing|none|pass|skip|idle|holster|not act"
    r"|(cancel|withdraw)( (my|the|that))?( action)?"
)
SPEAKER = {"i", "i'll", "ill", "i'm", "im", "i'd", "me", "we", "we'll", "we're", "let's", "lets"}
FILLER = SPEAKER | set(
    re.findall(
        r"\S+",
        """will shall am are is going gonna to want wanna would like choose think guess just please
        pls tonight ok okay so and then now actually instead have send make let my our the team
        action night also hi hello mod""",
    )
)
NIGHT_LABEL = re.compile(r"n?\d{1,2}")
HEDGE = re.compile(r"\?|n't\b|\b(if|unless|or|maybe|perhaps|not|never|dont|wont|otherwise)\b", re.I)
SENTENCE_END = re.compile(r"(?<=[.!?;])\s+")
CLAUSE_END = re.compile(r",\s*|\s+(?:and|but|[-–—])\s+", re.I)
REASON = re.compile(r"\s(?:because|since|as|so|instead|rather|for)\b|\s?[(\[]", re.I)
COURTESY = re.compile(r"(\W+(tonight|please|pls|plz|thanks|thank you|again|now|then))+\W*$", re.I)
CARRIER = re.compile(r"\s(?:with|using|via|by|carried(?: out)? by)\s", re.I)
MYSELF = {"me", "myself", "self"}


class PrivateReader:
    def __init__(self, names: Names, verbs: Iterable[str]) -> None:
        """`verbs` holds every role's words, so that a message is read the same whoever sent it."""
        self._names = names
        self._verbs = {form: verb for verb in verbs for form in _forms(verb)}
        self._verb = re.compile(rf"\b({'|'.join(map(re.escape, self._verbs))})\b", re.I | re.A)

    def read(self, runs: Sequence[Run], slot: Slot, time: datetime) -> list[Request]:
        requests: list[Request] = []
        for line in own_lines(runs):
            text = " ".join(plain_text(line).replace("’", "'").split())[:LONGEST_LINE]
            requests += self._read_line(text, slot, time)
        # The last of two alike keeps its place, since the last order stands.
        return list(dict.fromkeys(reversed(requests)))[:MOST_REQUESTS][::-1]

    def _read_line(self, line: str, slot: Slot, time: datetime) -> Iterator[Request]:
        # Names hold full stops, commas and words such as "not", so try the line whole first.
        whole = self._read_clause(line, slot, time, in_full=True)
        if isinstance(whole, Act) and not isinstance(whole.target, Unclear) and "?" not in line:
            yield whole
            return
        for sentence in _sentences(line):
            clauses = CLAUSE_END.split(sentence)
            found = [one for part in clauses if (one := self._read_clause(part, slot, time))]
            # "kill Bob and Ann" and "kill Bob, no, Ann" name more than one target.
            doubtful = HEDGE.search(REASON.split(sentence)[0]) or self._any_is_name(clauses[1:])
            if doubtful and any(isinstance(one, Act) for one in found):
                yield Hedge(slot, time, sentence[:200])
            else:
                yield from found

    def _any_is_name(self, texts: list[str]) -> bool:
        return any(
            not isinstance(self._names.find(COURTESY.sub("", text), in_full=True), Unclear)
            for text in texts
        )

    def _read_clause(
        self, clause: str, slot: Slot, time: datetime, in_full: bool = False
    ) -> Request | None:
        words = re.findall(r"[\w']+", COURTESY.sub("", clause).lower())
        for start in range(len(words)):
            if request := self._read_keyword(" ".join(words[start:]), slot, time):
                return request
            if not _is_filler(words[start]):
                break
        # A name may hold a verb ("Doc Holliday kills Bob"), so each is tried until one makes sense.
        doubt: Request | None = None
        for verb in islice(self._verb.finditer(clause), MOST_REQUESTS):
            word, tail = self._verbs[verb[0].lower()], clause[verb.end() :]
            carrier = self._read_subject(clause[: verb.start()])
            target, named = self._read_object(tail, slot, in_full)
            if isinstance(carrier, Unclear):
                if not isinstance(target, Unclear) or self._any_is_name(tail.split()[:1]):
                    doubt = doubt or Hedge(slot, time, clause[:200])
            elif isinstance(target, Pass):
                return Withdraw(slot, time, word)
            elif isinstance(target, Unclear):
                doubt = doubt or Act(slot, time, word, target, carrier)
            else:
                return Act(slot, time, word, target, carrier if named is None else named)
        return doubt

    def _read_keyword(self, words: str, slot: Slot, time: datetime) -> Request | None:
        first, *rest = words.split()
        if IDLE.fullmatch(words):
            return Withdraw(slot, time)
        if first in {"no", "cancel", "withdraw"} and rest and rest[-1] in self._verbs:
            if all(map(_is_filler, rest[:-1])):
                return Withdraw(slot, time, self._verbs[rest[-1]])
            return None
        topics = [topic for topic, pattern in TOPICS.items() if pattern.fullmatch(words)]
        return Ask(slot, topics[0]) if topics else None

    def _read_subject(self, head: str) -> Slot | Unclear | None:
        """Who is to act: None for the sender, a slot for "Gus kills" or "send Gus to kill"."""
        words = [word.lower() for word in head.split() if re.search(r"\w", word)]
        plain = [_is_filler(word.strip('.,:;!"“”()/#')) for word in words]
        if all(plain) and SPEAKER.intersection(words):
            return None
        if all(plain):
            # A player may be called Will.
            spans, in_full = words[:1], True
        else:
            first, last = plain.index(False), len(plain) - plain[::-1].index(False)
            spans, in_full = [" ".join(words[first:last])], False
        for span in spans:
            if not isinstance(found := self._names.find(span, in_full), Unclear | Pass):
                return found
        return None if in_full else Unclear(head)

    def _read_object(
        self, tail: str, slot: Slot, in_full: bool
    ) -> tuple[Slot | Pass | Unclear, Slot | None]:
        """The target, and the carrier of "kill Bob with Gus"."""
        tail = re.sub(r"^\s*[:=>-]*\s*(on |out )?", "", tail)
        whole = self._names.find(tail, in_full=True)
        if in_full or not isinstance(whole, Unclear):
            return whole, None
        name, *carriers = CARRIER.split(COURTESY.sub("", REASON.split(tail)[0]), maxsplit=1)
        carrier = self._names.find(carriers[0]) if carriers else None
        if isinstance(carrier, Unclear | Pass):
            return Unclear(tail), None
        name = COURTESY.sub("", name)
        return slot if name.lower().strip(" .!") in MYSELF else self._names.find(name), carrier


def _sentences(line: str) -> list[str]:
    """The full stop of "Dr. Plum" ends no sentence."""
    return SENTENCE_END.split(re.sub(r"\b(Mr|Mrs|Ms|Dr|St)\.", r"\1", line, flags=re.I))


def _is_filler(word: str) -> bool:
    return word in FILLER or bool(NIGHT_LABEL.fullmatch(word))


def _forms(verb: str) -> list[str]:
    return [verb, f"{verb}s", f"{verb}es", f"{verb.removesuffix('e')}ing"]
