"""Work the deal out again from the seed, by the steps that the page gives its reader."""

from bisect import bisect
from dataclasses import dataclass
from itertools import accumulate

from daemon.config.game_file import GameFile
from daemon.config.occupants import slots_by_name
from daemon.tools.report.story import Story
from engine.chance import digest
from engine.roles.role import Role, Slot
from engine.setups import seatings
from parsing.names.spelling import fold


@dataclass(frozen=True)
class Card:
    """One role of the pack, and where its hash puts it."""

    number: int
    hash: str
    role: Role
    slot: Slot


@dataclass(frozen=True)
class Deal:
    """What the seed leads to."""

    sets: int  # of roles, of which one is drawn
    tickets: int
    ticket: int
    drawn: int  # the set's number in the opening post
    cards: list[Card]  # in the order in which they are dealt
    pinned: list[Slot]
    matches: bool  # these are the roles that the players got


def check_deal(file: GameFile, story: Story) -> Deal | None:
    """Return the deal once the seed is public, unless chance had no part in it."""
    setup = file.lineup.setup
    if not (story.ending and story.ending.seed and setup) or file.settings.takeover:
        return None
    seed, pins = story.ending.seed, _pins_by_slot(file, story)
    free = [slot for slot, pin in enumerate(pins) if pin is None]
    if not free:
        return None
    pinned = [slot for slot, pin in enumerate(pins) if pin]
    sets = list(seatings(setup, pins))
    if not sets:
        return Deal(0, 0, 0, 0, [], pinned, matches=False)
    totals = list(accumulate(one.weight for one in sets))
    ticket = int(digest(f"{seed}:draw"), 16) % totals[-1]
    drawn = sets[bisect(totals, ticket)]
    pack = drawn.left
    order = sorted((digest(f"{seed}:deal:{number}"), number) for number in range(len(pack)))
    cards = [
        Card(number, card_hash, pack[number], slot)
        for (card_hash, number), slot in zip(order, free, strict=True)
    ]
    matches = all(card.role.words == story.dealt[card.slot].words for card in cards)
    return Deal(len(sets), totals[-1], ticket, drawn.draw + 1, cards, pinned, matches)


def _pins_by_slot(file: GameFile, story: Story) -> list[Role | None]:
    """Return the pins as they were dealt, though the file may since have had its players moved."""
    public = story.public
    assert public.roster
    slots = slots_by_name(public.names, public.former)
    listed = zip(file.settings.players, file.lineup.pins, strict=False)
    pins = {slots.get(fold(player.name)): pin for player, pin in listed}
    return [pins.get(slot) for slot in range(len(public.roster.names))]
