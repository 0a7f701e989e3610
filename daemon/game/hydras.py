"""Seats that several accounts share.

Each head is a member in its own right, with its own contact, limits and references, and
`Game.slots` leads from each to the one slot. So little else needs to know of hydras.
"""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from daemon.config.occupants import slots_by_name
from daemon.errors import InputError
from daemon.game.game import Game
from daemon.game.telling import tell
from daemon.storage.letters import Envelope, LetterKind
from engine.roles.role import Slot
from parsing.names.spelling import fold

HEADS = "heads"  # a note: the slot of everyone who has been a head since the deal


def members_of(game: Game, slot: Slot) -> list[str]:
    """Return the members who play a slot: one, unless it is a hydra's."""
    return [member for member, theirs in game.slots.items() if theirs == slot]


def heads(game: Game) -> dict[str, Slot]:
    """Return the slot of each member who is a hydra's head."""
    players = game.settings.players
    return {member: slot for member, slot in game.slots.items() if players[slot].accounts}


def hydra_of(game: Game, member: str) -> str:
    """Return the name of the seat that a member shares, or "" if they are no head."""
    slot = heads(game).get(member)
    return "" if slot is None else game.player_names[slot]


def tell_seat(game: Game, kind: LetterKind, message: str, to: Envelope, **facts: Any) -> None:
    """Write to a member, and to anyone who shares their seat."""
    tell(game, kind, message, to, **facts)
    for member, slot in game.slots.items():
        if slot == game.slots.get(to.recipient) and member != to.recipient:
            copy = replace(to, recipient=member, account="", answers="")
            text = Markup(game.wording.say(message, game.public, **facts))
            who = game.name_of(to.recipient)
            tell(game, kind, "player.hydras.copy", copy, who=who, text=text)


def note_heads(game: Game) -> None:
    """Remember today's heads, since one who is dropped from the file still knows the role."""
    earlier = game.notes.get(HEADS) if game.public.names else None
    game.notes.set(HEADS, (earlier or {}) | heads(game) or None)


def slots_known(game: Game) -> dict[str, Slot]:
    """Return the slot whose role each folded name knows, whether or not they still play it."""
    public = game.public
    if not public.names:
        return {}
    known: dict[str, Slot] = game.notes.get(HEADS) or {}
    return known | slots_by_name(public.names, public.former)


def check_heads(game: Game) -> None:
    """Refuse a file that gives a hydra somebody who has, or has had, another seat."""
    seats = {fold(name): slot for slot, name in enumerate(game.player_names)} | slots_known(game)
    for slot, player in enumerate(game.settings.players):
        for head in player.accounts:
            if seats.get(fold(head.name), slot) != slot:
                raise InputError(
                    f'{game.file.path}: players: "{head.name}" has or had another seat in this '
                    f"game, so cannot be an account of {player.name}; remove them"
                )
