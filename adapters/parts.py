"""Send a letter that is too long for its site in parts, each of them exactly once."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from adapters.channel import Held, Letter, Receipt, Refused
from parsing.message import Run

PIECE = re.compile(r"[^\n]{0,200}(?:\n|\Z)|[^\n]{1,200} |[^\n]{200}")  # a line, words, or letters


class PartHeld(Held):
    """Once this part has appeared, the rest can follow."""

    def __init__(self, held: Held, part: Letter) -> None:
        super().__init__(*held.args)
        self.part = part


@dataclass(frozen=True)
class InParts:
    fits: Callable[[tuple[Run, ...]], bool]  # once they are in the site's markup
    send_one: Callable[[Letter], Receipt]
    find_one: Callable[[Letter], Receipt | None]
    read_only: bool = False

    def send(self, letter: Letter) -> Receipt:
        """A rate limit can fall between two parts, so each is looked for first."""
        if self.read_only:
            raise Refused("this run only follows the site, and sends nothing")
        if self.fits(letter.runs):
            return self.send_one(letter)
        receipt = self._each(letter, self._send_part)
        assert receipt
        return receipt

    def find(self, letter: Letter) -> Receipt | None:
        if self.fits(letter.runs):
            return self.find_one(letter)
        return self._each(letter, self.find_one)

    def _send_part(self, part: Letter) -> Receipt:
        try:
            return self.find_one(part) or self.send_one(part)
        except Held as held:
            raise PartHeld(held, part) from held

    def _each(self, letter: Letter, do: Callable[[Letter], Receipt | None]) -> Receipt | None:
        opened, receipt = "", None
        for part in self._parts(letter):
            if not (receipt := do(replace(part, thread=opened or part.thread))):
                return None
            opened = opened or receipt.thread
        return receipt and replace(receipt, thread=opened)

    def _parts(self, letter: Letter) -> Iterator[Letter]:
        """The last keeps the letter's own reference, which ends its text."""
        *text, ending = letter.runs
        pieces = [replace(run, text=one) for run in text for one in PIECE.findall(run.text) if one]
        number = 1
        while pieces and not self.fits((*pieces, ending)):
            reference = f"{letter.reference}p{number}"
            mark = Run(f"\n\n(ref {reference}; continued)")
            size = self._longest_start(pieces, mark)
            yield replace(
                letter,
                reference=reference,
                runs=(*pieces[:size], mark),
                lock=None if letter.lock else letter.lock,
                opens=letter.opens and number == 1,
            )
            pieces, number = pieces[size:], number + 1
        yield replace(letter, runs=(*pieces, ending), opens=letter.opens and number == 1)

    def _longest_start(self, pieces: list[Run], mark: Run) -> int:
        sizes = range(1, len(pieces) + 1)
        most = bisect_left(sizes, True, key=lambda size: not self.fits((*pieces[:size], mark)))
        line_ends = [size for size in sizes[:most] if pieces[size - 1].text.endswith("\n")]
        return max(line_ends, default=max(most, 1))
