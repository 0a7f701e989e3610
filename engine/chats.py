"""Private chats. Who is in one follows from the roles, so it tracks deaths and recruits."""

from collections.abc import Iterator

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


def say(state: State, rules: Rules, command: Say) -> Iterator[Event]:
    slot, own = command.slot, chats_of(state, rules, command.slot)
    meant = [name for name in own if command.chat in ("", name, name.partition("-")[0])]
    if len(meant) != 1:
        yield ev.ChatRefusal((slot,), ChatFault.WHICH if own else ChatFault.NONE, tuple(own))
        return
    [chat], to = meant, members(state, rules, meant[0])
    by_day = state.table.phase.stage is Stage.DAY
    open_by_day = rules.chat(chat).hours is Hours.ALWAYS or any(
        state.in_force(member).has(Trait.ENCRYPTING) for member in to
    )
    if rules.chat(chat).thread:
        yield ev.ChatRefusal((slot,), ChatFault.THREAD, (rules.chat(chat).thread,))
    elif by_day and not open_by_day:
        yield ev.ChatRefusal((slot,), ChatFault.CLOSED, (chat,))
    else:
        yield ev.ChatLine(to, chat, slot, command.text)
