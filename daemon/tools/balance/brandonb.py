"""Rate a draw by BrandonB's weights: each side's share of the whole is its estimated chance."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from daemon.config.ratings import own_value
from daemon.config.settings import Settings
from daemon.tools.balance.draws import Roles, is_town, label, open_chats
from daemon.tools.balance.weights import weigh
from daemon.tools.balance.working import HOSTS_VALUE, Term, bracketed, figure, hedged, written_sum
from engine.roles.factions import Aim
from engine.roles.primitives import Effect, Trait
from engine.roles.role import Role, Slot
from engine.wins.goals import side

LAST_STANDING = (Aim.TOWN, Aim.PARITY, Aim.LAST)
GROUP_KILL = 4
SECRET_GOAL = 3
IDENTITY = 0.5  # for each player whose side is known
MOLE = 2 + 1
# These two are spreads, in percentage points.
BALANCED = 5
UNPLAYABLE = 10


@dataclass(frozen=True)
class Weights:
    """One draw's weights under BrandonB's system."""

    terms: list[Term]  # one for each role
    sides: dict[str, Term]
    unrated: list[str]

    @property
    def shares(self) -> dict[str, float]:
        """Each side's share of the whole weight."""
        total = sum(term.value for term in self.sides.values())
        if not total:
            return dict.fromkeys(self.sides, 0)
        return {name: term.value / total for name, term in self.sides.items()}

    @property
    def spread(self) -> float:
        """The gap between the largest share and the smallest, in percentage points."""
        shares = self.shares.values()
        return round(100 * (max(shares) - min(shares)), 6)

    @property
    def verdict(self) -> str:
        """What the spread says of the draw, in a few words."""
        if not any(self.shares.values()):
            return "no verdict"
        if self.spread <= BALANCED:
            verdict = "balanced"
        elif self.spread < UNPLAYABLE:
            verdict = "needs fixing"
        else:
            verdict = "unplayable"
        return hedged(verdict, self.unrated)

    @property
    def working(self) -> Iterator[str]:
        """Each side's sum, written out on a line."""
        for name, share in self.shares.items():
            term = self.sides[name]
            yield f"{name}: {term.working} = {figure(term.value)}, or {share:.1%}"


def count_weights(roles: Roles, settings: Settings) -> Weights:
    """Weigh each role of a draw, and then each side."""
    terms = _role_weights(roles, settings)
    groups = _slots_by_side(roles)
    rivals = sum(roles[slots[0]].goal.aim in LAST_STANDING for slots in groups.values())
    unrated = {label(role) for role, term in zip(roles, terms, strict=True) if not term.rated}
    sides = {}
    seen = Counter[str]()
    for key, slots in groups.items():
        first = roles[slots[0]]
        name = key if isinstance(key, str) else first.name
        if not isinstance(key, str) and terms[key].working == HOSTS_VALUE:
            # A host's value for a loner is the whole of it, goal and all.
            weight = terms[key]
        else:
            members = [(roles[slot], terms[slot]) for slot in slots]
            weight = _faction_weight(members, roles, settings)
            weight = _with_goal(weight, first, len(roles), rivals)
        if not weight.rated:
            unrated.add(f"the goal of {name}")
        seen[name] += 1
        if seen[name] > 1:
            name = f"{name} {seen[name]}"
        sides[name] = weight
    return Weights(terms, sides, sorted(unrated))


def _slots_by_side(roles: Roles) -> dict[str | Slot, list[Slot]]:
    """Group the slots by side, town first. A faction's key is its name, and a loner's its slot."""
    groups: dict[str | Slot, list[Slot]] = {}
    for slot in sorted(range(len(roles)), key=lambda slot: not is_town(roles[slot])):
        groups.setdefault(side(roles, slot), []).append(slot)
    return groups


def _role_weights(roles: Roles, settings: Settings) -> list[Term]:
    """Weigh every role. One that copies others is weighed again, once their sum is known."""

    def weight(role: Role, copyable: float) -> Term:
        own = own_value(settings.balance.brandonb, role)
        if own is not None:
            return Term(max(own, 0), HOSTS_VALUE)
        return weigh(role, settings.reveal.policy, len(roles), copyable)

    terms = [weight(role, copyable=0) for role in roles]
    total = sum(term.value for term in terms)
    for slot, role in enumerate(roles):
        if any(Effect.COPY in ability.effects for ability in role.own_abilities):
            terms[slot] = weight(role, copyable=total - terms[slot].value)
    return terms


def _faction_weight(members: list[tuple[Role, Term]], roles: Roles, settings: Settings) -> Term:
    """Add up a side. Whoever shares a chat with an ally counts double, and never twice over."""
    chats = Counter[str]()
    for role, _ in members:
        chats.update(open_chats(role, settings))
    single: list[Term] = []
    doubled: list[Term] = []
    for role, term in members:
        if any(chats[chat] > 1 for chat in open_chats(role, settings)):
            doubled.append(term)
        else:
            single.append(term)

    parts = []
    if single:
        parts.append(Term(sum(term.value for term in single), written_sum(single)))
    if doubled:
        twice = 2 * sum(term.value for term in doubled)
        parts.append(Term(twice, f"{bracketed(written_sum(doubled))}×2 (chat)"))
    for name, value in _extras([role for role, _ in members], roles, chats):
        if value:
            parts.append(Term(value, f"{figure(value)} ({name})"))
    return Term(sum(part.value for part in parts), " + ".join(part.working for part in parts))


def _extras(members: Roles, roles: Roles, chats: Counter[str]) -> Iterator[tuple[str, float]]:
    """Yield the name and weight of each advantage that belongs to a side, not to a role."""
    faction = members[0].faction
    team = [role for role in members if role.team == faction]
    if team and faction.abilities:
        yield "group kill", GROUP_KILL
    if len(team) > 1 and faction.name not in chats:
        yield "knowing each other", IDENTITY * len(team)
    for role in members:
        if role.cover:
            yield "mole", MOLE + IDENTITY * sum(other.faction == role.cover for other in roles)
        elif role.has(Trait.ESTRANGED):
            yield "knowing the team", IDENTITY * len(team)


def _with_goal(weight: Term, role: Role, players: int, rivals: int) -> Term:
    """Adjust a side's weight for how hard its goal is, and for whether that is a secret."""
    value, working, _ = weight
    goal = role.goal
    if goal.aim is Aim.ACT:
        marks = len(goal.marks)
        value = value * players / marks**2
        working = f"{bracketed(working)}×{players} ÷ {marks}²"
    elif goal.aim is Aim.OUTLIVE and rivals > 1:
        value *= players * (rivals - 1) / rivals
        working = f"{bracketed(working)}×{players}×{rivals - 1} ÷ {rivals}"
    elif goal.aim not in LAST_STANDING:
        return Term(value, f"{working}, goal ?", rated=False)
    if role.faction.secret or (role.own_goal and role.has(Trait.SECRET)):
        value += SECRET_GOAL
        working += f" + {SECRET_GOAL} (secret goal)"
    return Term(value, working)
