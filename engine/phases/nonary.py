"""The nine hours of 999 Mafia, the Nonary Game.

In one hour all the living vote on how to split between two doors. In the next, each room votes on
an elimination of its own. Then comes an hour for the kill, and the round begins again. With too few
players to split, one ordinary vote takes the place of the doors and the rooms.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from engine import events as ev
from engine.ballots.readings import Option
from engine.ballots.rooms import room_key
from engine.ballots.spec import MAIN, BallotSpec, Venue
from engine.chance import shuffled
from engine.events import Event, Stage
from engine.phases import doors
from engine.phases.day_ballots import ballots_for_coming_day
from engine.roles.role import Slot
from engine.rules import Elimination, Rules, Tie
from engine.state.game_state import GameState
from engine.state.public_state import PublicState

KILLS = (3, 6, 8)  # the hours that can be nights
LAST_DOORS = 7  # the last hour with a vote on doors
LAST_HOUR = 9


def deal_numbers(pins: tuple[int | None, ...], seed: str) -> tuple[int, ...]:
    """Return each slot's number: the one that the host pinned, or else one drawn by lot."""
    free = [number for number in range(1, doors.PLAYERS + 1) if number not in pins]
    pack = iter(shuffled(free, seed, "numbers"))
    numbers = [pin or next(pack) for pin in pins]
    while len(numbers) < doors.PLAYERS:
        numbers.append(next(pack))
    return tuple(numbers)


def is_out_of_time(public: PublicState) -> bool:
    """Return whether the hour that is ending is the game's last."""
    phase = public.phase
    if phase.number == LAST_DOORS:
        # A modkill has turned the last doors and their rooms into one vote.
        return phase.restarted and not phase.has_doors
    return phase.number == LAST_HOUR or (phase.number > LAST_DOORS and phase.has_rooms)


def eliminations_left(public: PublicState) -> list[tuple[Slot, ...]] | None:
    """List who can fall in each remaining ballot. While a split can still come, return None."""
    phase = public.phase
    if phase.number < LAST_DOORS or phase.has_doors:
        return None
    if phase.has_rooms:
        return [tuple(ballot.voters) for ballot in phase.ballots.values()]
    if phase.number == LAST_DOORS and not phase.restarted:
        return [public.living, public.living]  # this hour's vote, and the last hour's
    return [public.living]


def start_next_hour(state: GameState, rules: Rules, time: datetime) -> Iterator[Event]:
    """Start the rooms after the doors, a night after an elimination, or else a vote of all."""
    public = state.public
    hour = public.phase.number + 1
    chosen_split = public.dusk.outcome.option if public.dusk else None
    if chosen_split:
        rooms = _room_ballots(public, rules, chosen_split)
        yield ev.PhaseStarted(Stage.DAY, hour, time, rooms, unit="hour")
        for room in rooms:
            yield ev.RoomOpened(room.key)
    elif public.phase.stage is Stage.DAY:
        # An hour is skipped if one vote of all has taken the place of the doors and the rooms.
        kill_hour = min(kill for kill in KILLS if kill >= hour)
        yield ev.PhaseStarted(Stage.NIGHT, kill_hour, time, unit="hour", resolves_actions=True)
    else:
        ballots = _ballots_of_all(state, rules, hour)
        yield ev.PhaseStarted(Stage.DAY, hour, time, ballots, unit="hour")


def restart_door_vote(state: GameState, rules: Rules, time: datetime) -> Iterator[Event]:
    """Begin an hour of doors again after a death or a revival, which changes the splits."""
    phase = state.public.phase
    can_split_again = phase.restarted and len(state.public.living) >= doors.FEWEST_TO_SPLIT
    if phase.has_doors or can_split_again:
        ballots = _ballots_of_all(state, rules, phase.number)
        yield ev.PhaseStarted(Stage.DAY, phase.number, time, ballots, unit="hour", restarted=True)


def _ballots_of_all(state: GameState, rules: Rules, hour: int) -> tuple[BallotSpec, ...]:
    """Return the vote on doors, or an ordinary day's if it is too late or too few are left."""
    living = state.public.living
    if len(living) < doors.FEWEST_TO_SPLIT or hour > LAST_DOORS:
        return ballots_for_coming_day(state, rules, silenced=())
    # Exactly one split must be chosen, so no tie may stand and nobody may pass.
    tie = Tie.FIRST if rules.day.method.tie is Tie.FIRST else Tie.RANDOM
    method = replace(rules.day.method, elimination=Elimination.HYBRID, tie=tie, may_pass=False)
    splits = doors.options({slot: state.public.numbers[slot] for slot in living})
    return (BallotSpec(MAIN, living, splits, method),)


def _room_ballots(public: PublicState, rules: Rules, split: Option) -> tuple[BallotSpec, ...]:
    """Return each room's ballot. Each takes the next of the hosts' threads, while they last."""
    unused_threads = iter(rules.rooms[public.rooms_used :])
    ballots = []
    for door, group in zip(split.doors, split.groups, strict=True):
        thread = next(unused_threads, "")
        ballots.append(
            BallotSpec(room_key(door), group, group, rules.day.method, Venue.ROOM, thread=thread)
        )
    return tuple(ballots)
