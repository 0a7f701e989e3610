"""Lay out a review for a terminal: the two point systems, the exact odds and the worst case."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from daemon.tools.balance.axelrod import WIDEST_GAP
from daemon.tools.balance.brandonb import BALANCED, UNPLAYABLE
from daemon.tools.balance.draws import label, mason_chat
from daemon.tools.balance.review import Rating, Review
from daemon.tools.balance.working import Term, figure, how_often
from engine.roles.factions import Aim
from engine.roles.role import Role

MOST_DRAWS_SHOWN = 12
LONGEST_FRACTION = 30


def heading(words: str) -> Text:
    """Return a bold heading, with an empty line above it."""
    return Text(f"\n{words}", "bold")


def table(headers: Sequence[str], rows: Iterable[Sequence[str]], lines: bool = False) -> Table:
    """Return a table whose text is never read as markup. `lines` puts space between its rows."""
    result = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, leading=lines)
    for header in headers:
        result.add_column(Text(header), overflow="fold")
    for row in rows:
        result.add_row(*map(Text, row))
    return result


def sheet(review: Review) -> Iterator[RenderableType]:
    """Yield the parts of a review, in the order in which they are printed."""
    ratings = review.ratings
    title = f"{review.name}: {review.players} players"
    if len(ratings) > 1:
        title += f", {len(ratings)} draws"
    yield Text(title, "bold")
    yield heading("Roles")
    yield table(["Role", "Axelrod's points", "BrandonB's weight"], _role_rows(ratings))
    yield heading("Sides")
    systems = ["Axelrod", "BrandonB"]
    if len(ratings) > MOST_DRAWS_SHOWN:
        yield table(systems, [[_points_ranges(ratings), _weight_ranges(ratings)]])
    elif len(ratings) > 1:
        named = zip(_draw_names(ratings), ratings, strict=True)
        rows = [[name, *_sums(rating)] for name, rating in named]
        yield table(["Draw", *systems], rows, lines=True)
    else:
        yield table(systems, [_sums(ratings[0])])
    yield Text("\n" + "\n".join(_notes(review)))
    yield heading("Exact odds")
    yield Text("\n".join(_odds(ratings)))
    yield heading("Worst case")
    yield Text("\n".join(_worst_case(ratings)))


def _draw_names(ratings: Sequence[Rating]) -> Iterator[str]:
    """Name each draw by its number, its chance, and the roles that not every draw has."""
    seats = [Counter(map(label, rating.draw.roles)) for rating in ratings]
    common = seats[0].copy()
    for roles in seats:
        common &= roles
    for index, roles in enumerate(seats):
        lines = [f"{index + 1} ({ratings[index].draw.chance:.0%})"]
        for role, count in (roles - common).items():
            lines.append(f"{count} {role}" if count > 1 else role)
        yield "\n".join(lines)


def _role_rows(ratings: Sequence[Rating]) -> list[tuple[str, str, str]]:
    """Return a row for each different role, with town's first."""
    rows = set()
    for rating in ratings:
        terms = zip(rating.draw.roles, rating.points.terms, rating.weights.terms, strict=True)
        for role, points, weight in terms:
            rows.add((role.faction.name != "town", label(role), points, weight))
    return [(name, _term(points), _term(weight)) for _, name, points, weight in sorted(rows)]


def _term(term: Term) -> str:
    text = figure(term.value)
    if not term.rated:
        text = f"unrated: {text} + ?"
    if term.working:
        text += f" ({term.working})"
    return text


def _sums(rating: Rating) -> list[str]:
    points, weights = rating.points, rating.weights
    return [
        "\n".join([*points.working, f"gap {points.gap:+g}: {points.verdict}"]),
        "\n".join([*weights.working, f"spread {weights.spread:.1f}: {weights.verdict}"]),
    ]


def _points_ranges(ratings: Sequence[Rating]) -> str:
    """Sum up Axelrod's points over more draws than can be listed."""
    draws = [rating.points for rating in ratings]
    lines = [
        f"town: {_span(points.town for points in draws)}",
        f"start bonus: {draws[0].start_bonus}",
        f"mafia: {_span(points.mafia for points in draws)}",
        f"gap: {_span(points.gap for points in draws)}",
        *_verdict_chances(ratings, [points.verdict for points in draws]),
    ]
    return "\n".join(lines)


def _weight_ranges(ratings: Sequence[Rating]) -> str:
    """Sum up BrandonB's weights over more draws than can be listed."""
    draws = [rating.weights for rating in ratings]
    by_side: dict[str, list[float]] = {}
    for weights in draws:
        for side, term in weights.sides.items():
            by_side.setdefault(side, []).append(term.value)
    lines = [f"{side}: {_span(values)}" for side, values in by_side.items()]
    lines.append(f"spread: {_span(round(weights.spread, 1) for weights in draws)}")
    lines += _verdict_chances(ratings, [weights.verdict for weights in draws])
    return "\n".join(lines)


def _verdict_chances(ratings: Sequence[Rating], verdicts: list[str]) -> Iterator[str]:
    chances: dict[str, list[float]] = {}
    for rating, verdict in zip(ratings, verdicts, strict=True):
        chances.setdefault(verdict, []).append(rating.draw.chance)
    for verdict in sorted(chances):
        yield f"{verdict} {how_often(sum(chances[verdict]))}"


def _span(values: Iterable[float]) -> str:
    ordered = sorted(values)
    low, high = figure(ordered[0]), figure(ordered[-1])
    if low == high:
        return low
    return f"{low} to {high}"


def _notes(review: Review) -> Iterator[str]:
    ratings = review.ratings
    roles: list[Role] = []
    unrated_by: dict[str, set[str]] = {"Axelrod": set(), "BrandonB": set()}
    for rating in ratings:
        roles += rating.draw.roles
        unrated_by["Axelrod"].update(rating.points.unrated)
        unrated_by["BrandonB"].update(rating.weights.unrated)
    yield (
        f"Axelrod accepts a gap of up to {WIDEST_GAP}. BrandonB calls a spread of up to {BALANCED} "
        f"balanced, and of {UNPLAYABLE} or more unplayable."
    )
    for system, unrated in unrated_by.items():
        if unrated:
            yield (
                f"Unrated by {system}: {', '.join(sorted(unrated))}. For a firm verdict, give "
                f"values under [balance.{system.lower()}] in a game file."
            )
    if 2 * sum(role.is_plain for role in roles) > len(roles):
        yield "BrandonB gives vanilla no weight, so the method does not suit this setup."
    if review.players < 20 and any(map(mason_chat, roles)):
        yield "Axelrod's points for masons assume 20 players or more."
    if not review.nightly or any(role.goal.aim is Aim.WHITE_FLAG for role in roles):
        yield "Both systems assume nights and the usual goals, so here they say little."


def _odds(ratings: Sequence[Rating]) -> Iterator[str]:
    if len(ratings) > MOST_DRAWS_SHOWN or all(rating.odds is None for rating in ratings):
        yield "These are known only for vanilla setups."
        return
    for number, rating in enumerate(ratings, 1):
        if rating.odds is None:
            continue
        draw = f"Draw {number}: " if len(ratings) > 1 else ""
        yield f"{draw}Town wins {_fraction(rating.odds)} if each day eliminates a player at random."
        if rating.odds_with_skips is not None and rating.odds_with_skips != rating.odds:
            yield f"If town may skip a day, it wins {_fraction(rating.odds_with_skips)}."


def _fraction(odds: Fraction) -> str:
    percentage = f"{float(odds):.2%}"
    if len(str(odds)) > LONGEST_FRACTION:
        return percentage
    return f"{odds} = {percentage}"


def _worst_case(ratings: Sequence[Rating]) -> Iterator[str]:
    afford = _span(rating.affordable for rating in ratings)
    eliminations = "elimination" if afford == "1" else "eliminations"
    yield (
        f"Town can afford {afford} wrong {eliminations} and still outnumber "
        "its enemies, if each of their kills lands on town."
    )
    if any(rating.affordable_with_misfires != rating.affordable for rating in ratings):
        misfires = _span(rating.affordable_with_misfires for rating in ratings)
        yield f"If its own kills all land on town too, it can afford {misfires}."
