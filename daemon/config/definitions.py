"""The tables that define abilities, roles, factions and setups, whether bundled or a host's own."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_serializer

from daemon.config.sections import Section
from daemon.config.theme_keys import CharacterSection
from daemon.config.values import AnyCase, Line, Prose, WholeNumber, Word
from engine.roles.factions import Aim, Alignment
from engine.roles.primitives import OF_THE_HOLDER, PASSIVES, Effect, Trait
from engine.rules import Cycle, FirstPhase

# These describe a player, and not one thing that they do.
NOT_OF_AN_ACTION = PASSIVES | OF_THE_HOLDER | {Trait.UNAWARE, Trait.ACTIVATED}


def _command_word(text: str) -> str:
    if not re.fullmatch(r"[^\W\d_][\w-]*", text):
        raise ValueError(f'"{text}" cannot be a command; use one word, such as "hex"')
    return text.lower()


def _bare_word_as_ability(entry: object) -> object:
    """Let a bundled ability be written as its bare word."""
    if isinstance(entry, str):
        return {"word": entry, "like": entry}
    return entry


def _suits_an_ability(trait: Trait) -> Trait:
    if trait in NOT_OF_AN_ACTION:
        raise ValueError(f'"{trait}" describes a player, not an ability; give it to the role')
    return trait


def _can_be_written(effect: Effect) -> Effect:
    if effect is Effect.ACTIVATE:
        raise ValueError('for this, give the role modifiers such as ["activated", "ascetic"]')
    return effect


CommandWord = Annotated[Line, AfterValidator(_command_word)]
OwnGoal = Literal["survive", "eliminated", "last", "act", "outlive", "condemn"]
AbilityTraits = list[Annotated[Trait, AnyCase, AfterValidator(_suits_an_ability)]]


class GiftSection(Section):
    """An entry of an ability's `gifts`: something that a player can order once."""

    word: CommandWord
    also: list[CommandWord] = Field(default=[])
    like: Word | None = None
    verb: CommandWord | None = None
    effects: list[Annotated[Effect, AnyCase, AfterValidator(_can_be_written)]] = Field(default=[])
    modifiers: AbilityTraits = Field(default=[])
    finds: Word | None = None
    about: Prose = ""


class AbilitySection(GiftSection):
    """An entry of a role's `abilities`: something that a player can order."""

    shots: WholeNumber | None = Field(default=None, ge=1)
    gifts: list[Annotated[GiftSection, BeforeValidator(_bare_word_as_ability)]] = Field(default=[])


class RoleSection(Section):
    """A `[roles.NAME]` table."""

    like: Word | None = None
    abilities: list[Annotated[AbilitySection, BeforeValidator(_bare_word_as_ability)]] = Field(
        default=[]
    )
    modifiers: list[Word] = Field(default=[])
    flavour: Prose = ""
    chats: list[Word] = Field(default=[])
    goal: Annotated[OwnGoal, AnyCase] | None = None
    marks: list[Word] = Field(default=[])
    ends_game: bool = False
    cover: Word | None = None
    heir: Word | None = None


class FactionSection(Section):
    """A `[factions.NAME]` table."""

    alignment: Annotated[Alignment, AnyCase] | None = None
    goal: Annotated[Literal[Aim.PARITY, Aim.LAST, Aim.WHITE_FLAG], AnyCase] | None = None
    kill: bool | None = None
    kill_modifiers: AbilityTraits = Field(default=[])
    secret: bool = False


class Definitions(Section):
    """The part of a file that defines roles and factions."""

    roles: dict[Word, RoleSection] = Field(default={})
    factions: dict[Word, FactionSection] = Field(default={})


class SeatSection(CharacterSection):
    """An entry in a setup's list of seats."""

    role: str

    @model_serializer
    def _as_its_role(self) -> str:
        """A setup is locked at the deal in this form, which leaves the wording free to change."""
        return self.role


def _bare_role_as_seat(entry: object) -> object:
    """Let a seat with no character be written as its bare role."""
    if isinstance(entry, dict):
        return entry
    return {"role": entry}


Seats = list[Annotated[SeatSection, BeforeValidator(_bare_role_as_seat)]]


class LetterSection(Section):
    """One letter of a setup that is rolled, such as C9++: its odds, and the seats that it adds."""

    weight: WholeNumber = Field(ge=1)
    seats: list[Seats]  # a row for each number of times that it is rolled, from 0


class SetupSection(Definitions):
    """A setup file, or the `[setup]` table of a game file."""

    name: Line
    about: Prose = ""
    seats: Seats = Field(default=[])
    one_of: list[Seats] = Field(default=[])
    rolls: WholeNumber = Field(default=0, ge=0, le=10)
    letters: dict[str, LetterSection] = Field(default={}, max_length=8)
    size: WholeNumber = Field(default=0, ge=0, le=200)  # filled up with vanilla town
    closed: bool = False
    nightless: bool = False
    first: Annotated[FirstPhase, AnyCase] = FirstPhase.DAY
    cycle: Annotated[Cycle, AnyCase] = Cycle.DAY_NIGHT
