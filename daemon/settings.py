"""The keys of a game file, other than its channels'."""

import re
from datetime import datetime, timedelta
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator

from daemon.catalogue import read_role
from daemon.mistakes import suggestion
from daemon.tables import AnyCase, Duration, Length, Table
from engine.roles import Role
from engine.rules import Elimination, Passing, Rules, Tie
from parsing.names import LONGEST_NAME
from parsing.votes import Markup

MOST_PLAYERS = 200


def _one_line(text: str) -> str:
    if re.search(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", text):
        raise ValueError("this holds a line break or a control character; remove it")
    return text


def _address(text: str) -> str:
    if not re.fullmatch(r"[\w.+'=-]+@[\w-]+(\.[\w-]+)*", text):
        raise ValueError(f'"{text}" is not a mail address; write it as "ann@example.org"')
    return text.lower()


def _named(entry: object) -> object:
    return entry if isinstance(entry, dict) else {"name": entry}


def read_zone(name: object) -> ZoneInfo:
    try:
        return ZoneInfo(str(name))
    except (LookupError, ValueError, OSError) as error:
        zones = {zone.lower(): zone for zone in available_timezones()}
        if zone := zones.get(str(name).strip().lower().replace(" ", "_")):
            return ZoneInfo(zone)
        hint = suggestion(str(name), zones.values())
        hint = hint if hint.endswith("?") else 'name a region and city, such as "Europe/London"'
        raise ValueError(f'"{name}" is not a time zone; {hint}') from error


def _start(value: object) -> datetime | str:
    if str(value).lower() == "manual":
        return "manual"
    try:
        return datetime.fromisoformat(str(value))
    except ValueError as error:
        raise ValueError('write a time such as 2027-01-04T20:00:00, or "manual"') from error


Line = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), AfterValidator(_one_line)]
Address = Annotated[str, AfterValidator(_address)]


class Member(Table):
    name: Line
    email: Address | None = None


class Player(Member):
    aliases: list[Line] = Field(default=[])
    role: Annotated[Role | None, PlainValidator(lambda text: read_role(str(text)))] = None


class Day(Table):
    length: Length = timedelta(hours=48)
    elimination: Annotated[Elimination, AnyCase] = Elimination.HYBRID
    tie: Annotated[Tie, AnyCase] = Tie.NOBODY
    no_elimination: Annotated[Passing, AnyCase] = Passing.MAJORITY
    votes: Annotated[Markup, AnyCase] = Markup.PLAIN
    twilight: Duration | None = None


class Night(Table):
    length: Length = timedelta(hours=24)
    system: Annotated[Literal["natural"], AnyCase] = "natural"


class Tally(Table):
    posts: int = Field(default=20, ge=1)
    after: Length = timedelta(hours=6)
    cooldown: Duration = timedelta(minutes=15)


class Prods(Table):
    after: Length = timedelta(hours=24)


class Settings(Table):
    name: Line
    id: Line | None = None
    hosts: list[Annotated[Member, BeforeValidator(_named)]] = Field(min_length=1)
    players: list[Annotated[Player, BeforeValidator(_named)]] = Field(max_length=MOST_PLAYERS)
    setup: Line | None = None
    timezone: Annotated[ZoneInfo, PlainValidator(read_zone)] = ZoneInfo("UTC")
    cycle: Annotated[Literal["day-night"], AnyCase] = "day-night"
    start: Annotated[datetime | str | None, PlainValidator(_start)] = None
    channels: dict[str, dict[str, Any]] = Field(default={})
    day: Day = Day()
    night: Night = Night()
    tally: Tally = Tally()
    prods: Prods | None = None

    @property
    def rules(self) -> Rules:
        return Rules(
            day=self.day.length,
            twilight=self.day.twilight,
            night=self.night.length,
            elimination=self.day.elimination,
            tie=self.day.tie,
            passing=self.day.no_elimination,
            tally_posts=self.tally.posts,
            tally_after=self.tally.after,
            tally_cooldown=self.tally.cooldown,
        )

    def zoned(self, time: datetime) -> datetime:
        """A time written without a zone is in the game's."""
        return time if time.tzinfo else time.replace(tzinfo=self.timezone)
