"""Private chats. Who is in one follows from the roles, so it tracks deaths and recruits."""

from collections.abc import Iterator
from dataclasses import replace

from engine import events as ev
from engine.commands import Say
from engine.events import ChatFault, Event, Stage
from engine.primitives import Effect, Trait
from engine.roles import Slot
from engine.rules import DEAD_CHAT, Hours, Rules
from engine.state import State


def chats_of(state: State, rules: Rules, slot: Slot) -> list[str]:
    role = state.roles[slot]
    names = [*([role.team.name] if role.team else []), *role.chats]
    if slot in state.table.flips:
        # Whoever may come back to life must not hear what the dead know.
        abilities = [ability for other in state.roles for ability in other.own]
        names = [] if any(Effect.RESURRECT in one.effects for one in abilities) else [DEAD_CHAT]
    return [name for name in dict.fromkeys(names) if rules.chat(name).hours is not Hours.NEVER]


def members(state: State, rules: Rules, chat: str) -> tuple[Slot, ...]:
    return tuple(slot for slot in range(len(state.roles)) if chat in chats_of(state, rules, slot))


def room_of(state: State, slot: Slot) -> str:
    phase = state.table.phase
    return phase.ballot_of(slot) if phase.has_rooms else ""


def chats_meant(state: State, rules: Rules, command: Say) -> list[str]:
    own = [*chats_of(state, rules, command.slot), *filter(None, [room_of(state, command.slot)])]
    return [name for name in own if command.chat in ("", name, name.partition("-")[0])]


def room_lines(state: State, room: str) -> list[ev.ChatLine]:
    told = state.told[state.told_before :]
    return [one for one in told if isinstance(one, ev.ChatLine) and one.chat == room]


def transcripts(state: State) -> Iterator[Event]:
    for room in state.table.phase.ballots if state.table.phase.has_rooms else ():
        yield ev.Transcript(room, tuple((one.by, one.text) for one in room_lines(state, room)))


def say(state: State, rules: Rules, command: Say) -> Iterator[Event]:
    slot, meant = command.slot, chats_meant(state, rules, command)
    if len(meant) != 1:
        own = chats_meant(state, rules, replace(command, chat=""))
        yield ev.ChatRefusal((slot,), ChatFault.WHICH if own else ChatFault.NONE, tuple(own))
        return
    [chat], phase = meant, state.table.phase
    room = phase.ballots[chat] if chat == room_of(state, slot) else None
    to = tuple(room.voters) if room else members(state, rules, chat)
    by_day = phase.stage is Stage.DAY
    open_by_day = rules.chat(chat).hours is Hours.ALWAYS or any(
        state.in_force(member).has(Trait.ENCRYPTING) for member in to
    )
    if thread := room.terms.thread if room else rules.chat(chat).thread:
        yield ev.ChatRefusal((slot,), ChatFault.THREAD, (thread,))
    elif room and room.hammer is not None and not (phase.hold and phase.hold.ballot == chat):
        yield ev.ChatRefusal((slot,), ChatFault.DECIDED, (chat,))
    elif by_day and not open_by_day:
        yield ev.ChatRefusal((slot,), ChatFault.CLOSED, (chat,))
    else:
        yield ev.ChatLine(to, chat, slot, command.text)
