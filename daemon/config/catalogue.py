"""Build roles from their sections: the bundled ones, and a host's own."""

import difflib
import tomllib
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from daemon.config.definitions import (
    AbilitySection,
    Definitions,
    FactionSection,
    GiftSection,
    RoleSection,
)
from daemon.config.role_names import idle_words, parts
from daemon.config.role_names.modifiers import is_limit, with_modifiers
from daemon.config.role_names.parts import Part
from daemon.config.role_names.seats import COMBINED, seat_of
from daemon.config.role_names.words import ARTICLES, CLOSE, COMMA, OPEN, lexicon_of, side_phrases
from daemon.errors import suggestion
from engine.roles.abilities import Ability, Gift
from engine.roles.factions import Aim, Alignment, Faction, Goal
from engine.roles.primitives import DEADLY, TAKES, Effect, Trait
from engine.roles.role import Role, plain_name

DATA = Path(__file__).parent / "data"

_BUNDLED_KEYS = tomllib.loads((DATA / "roles.toml").read_text(encoding="utf-8"))
SYNONYMS: dict[str, str] = _BUNDLED_KEYS.pop("synonyms")
OTHER_NAMES: dict[str, str] = _BUNDLED_KEYS.pop("other_names")
IMPLIED_SIDES = {
    word: side for side, words in _BUNDLED_KEYS.pop("implied_sides").items() for word in words
}
RIVAL_TEAMS: list[str] = _BUNDLED_KEYS.pop("rivals")["teams"]
ABILITIES = {
    word: AbilitySection(word=word, **keys) for word, keys in _BUNDLED_KEYS.pop("abilities").items()
}
BUNDLED = Definitions.model_validate(_BUNDLED_KEYS)

MODIFIERS = [*Trait, COMBINED]
PLAIN_ROLES = ("vanilla", "goon")
MOST_UNKNOWN = 3  # words that one error names
USUAL_AIMS = {Alignment.TOWN: Aim.TOWN, Alignment.SOLO: Aim.SURVIVE}  # other sides need parity


class Catalogue:
    """The roles and factions that a game knows. It reads a role from its description."""

    def __init__(self, *own: Definitions) -> None:
        """Start from the bundled definitions. Each of `own` overrides those before it."""
        self.roles: dict[str, RoleSection] = {}
        faction_sections: dict[str, FactionSection] = {}
        for definitions in (BUNDLED, *own):
            self.roles.update(definitions.roles)
            faction_sections.update(definitions.factions)
        self.factions = {
            name: _build_faction(name, section) for name, section in faction_sections.items()
        }
        if both := self.roles.keys() & self.factions.keys():
            raise ValueError(f'"{min(both)}" is both a faction and a role; rename one')
        names = {*self.roles, *self.factions, *MODIFIERS}
        self._rivals = {
            name: _build_faction(name, FactionSection())
            for name in RIVAL_TEAMS
            if name not in names and not names.issuperset(name.split("-"))  # a host's "red mafia"
        }
        self._assurances = idle_words.ASSURANCES.keys() - names
        sides = {name: side for name, side in OTHER_NAMES.items() if self._is_side(side)}
        sides = {name: side for name, side in sides.items() if name not in names}
        sides |= {side: side for side in (*self.factions, *self._rivals)}
        other_names = side_phrases(sides, names) | OTHER_NAMES | SYNONYMS
        self._lexicon = lexicon_of([*names, *self._rivals, *self._assurances], other_names)
        self._strict_lexicon = lexicon_of(names, SYNONYMS)

    def words_of(self, text: str) -> list[str]:
        """Split a role's description into the catalogue's words: "One shot" becomes "1-shot"."""
        return self._lexicon.words_of(text)

    def words_of_guess(self, text: str) -> list[str]:
        """Split a player's guess at a role. "Seer" stays so, since a host may have defined one."""
        return self._strict_lexicon.words_of(text)

    # A rolled setup names the same few roles many times. The cache is not the instance's own,
    # since a simulation pickles the catalogue.
    @lru_cache(maxsize=256)  # noqa: B019
    def read(self, text: str) -> Role:
        """Build a role from its description, such as "Town 1-Shot Vigilante"."""
        words, listed = parts.cut_out_list(self._words_of_seat(text))
        assurances = [word for word in words if word in self._assurances]
        words = [word for word in words if word not in assurances]
        listed = [self._role_with_verb(word) for word in listed]
        self._check_known([*words, *listed], text)
        faction = self._faction_among(words, text)

        def build(name: str) -> Role:
            return self._build(faction, name or plain_name(faction), seen=set())

        is_combined = COMBINED in words and COMBINED not in self.roles
        try:
            role = seat_of(self._parts(words, listed, text), build, is_combined)
        except ValueError as error:
            raise ValueError(f'"{text}": {error}') from None
        role = _with_killers_goal(role)
        for assurance in assurances:
            if not idle_words.ASSURANCES[assurance](role.with_inheritance):
                raise ValueError(
                    f'"{assurance}" is not true of the rest of "{text}"; change either'
                )
        for word in idle_words.idle_words(role):
            if word in idle_words.REFUSED:
                raise ValueError(f'"{word}" in "{text}" has no action to work on; remove it')
        return role

    def sample(self, name: str) -> Role:
        """Build a town role of this name, to check or to describe its definition."""
        self._build(self.factions["town"], name, set())  # so that an error quotes no made-up seat
        if name == "enabler":
            return self.read("town cop enabler")  # it must have a role to enable
        return self.read(f"town {name}")

    def _words_of_seat(self, text: str) -> list[str]:
        """Take the words out of a sentence's end, such as "a Vanilla Townie."."""
        words = self.words_of(text.strip().rstrip(".!"))
        has_article = bool(words) and words[0] in ARTICLES
        if has_article and words[0] not in self.roles and not self._is_side(words[0]):
            del words[0]
        # "Odd-Day Dayvig" says it twice.
        return [word for last, word in pairwise(["", *words]) if not word == last == Trait.DAY]

    def _is_side(self, word: str) -> bool:
        return word in self.factions or word in self._rivals

    def _is_modifier(self, word: str) -> bool:
        return word in MODIFIERS or is_limit(word)

    def _check_known(self, words: list[str], text: str) -> None:
        unknown = [
            word
            for word in dict.fromkeys(words)
            if not (word in self.roles or self._is_side(word) or self._is_modifier(word))
            if word not in (COMMA, OPEN, CLOSE)
        ]
        problems = [
            f'"{word}" in "{text}" is not a known role or modifier; {self._hint(word)}'
            for word in unknown[:MOST_UNKNOWN]
        ]
        if problems:
            raise ValueError(" Also, ".join(problems))

    def _hint(self, word: str) -> str:
        known = [*self.roles, *self.factions, *MODIFIERS, *SYNONYMS, *OTHER_NAMES, "1-shot"]
        if nearest := difflib.get_close_matches(word, dict.fromkeys(known), n=3, cutoff=0.65):
            return "did you mean " + " or ".join(f'"{one}"' for one in nearest) + "?"
        return (
            "`mafiad roles` lists them, and a [roles.NAME] or [factions.NAME] table adds your own."
        )

    def _faction_among(self, words: list[str], text: str) -> Faction:
        sides = list(dict.fromkeys(filter(self._is_side, words))) or self._implied_sides(words)
        # "red mafia goon" names one faction, by its name and by its alignment.
        own_sides = [side for side in sides if side not in BUNDLED.factions]
        candidates = own_sides or sides
        if len(candidates) != 1:
            raise ValueError(f'"{text}" needs one alignment, such as town or mafia: "town cop"')
        faction = (self._rivals | self.factions)[candidates[0]]
        if wrong := set(sides) - {faction.name, faction.alignment}:
            raise ValueError(
                f'"{text}" says {min(wrong)}, but [factions.{faction.name}] has the `alignment` '
                f"{faction.alignment}; change one"
            )
        return faction

    def _implied_sides(self, words: list[str]) -> list[str]:
        """Return the sides that the roles imply, or else town. A host's new role implies none."""
        names = [word for word in words if word in self.roles]
        if parts.ENABLER in names:
            return ["town"]
        kinds = [self._build(self.factions["town"], name, set()).kinds[0] for name in names]
        if sides := {IMPLIED_SIDES[word] for word in kinds or words if word in IMPLIED_SIDES}:
            return list(sides)
        is_described = any(word in self.roles or self._is_modifier(word) for word in words)
        return ["town"] if is_described and BUNDLED.roles.keys() >= set(kinds) else []

    def _role_with_verb(self, word: str) -> str:
        """Let a jack's list say "track" for a tracker."""
        if word in self.roles or self._is_modifier(word):
            return word
        return ROLES_BY_VERB.get(word, word)

    def _parts(self, words: list[str], listed: list[str], text: str) -> list[Part]:
        left_out = PLAIN_ROLES if COMBINED in self.roles else (*PLAIN_ROLES, COMBINED)
        own = [word for word in words if not self._is_side(word) and word not in left_out]
        if any(map(self._is_side, listed)):
            raise ValueError("its side goes before the brackets")
        found = []
        for part in parts.parts_of(own, self.roles):
            if part.name == parts.JACK:
                part.listed = parts.items_of(listed, self.roles)
            if part.name == "serial-killer" and not any(map(self._is_side, text.lower().split())):
                # It then names a side, whose kill is no more limited than a goon's would be.
                found += parts.with_limited_modifiers_apart(part)
            else:
                found.append(part)
        names = [part.name for part in found if part.name]
        if len(set(names)) < len(names):
            raise ValueError("it has one role twice; keep one")
        # The seat is named after its last part, so modifiers that stand alone go first.
        return sorted(found, key=lambda part: bool(part.name)) or [Part()]

    def _build(self, faction: Faction, name: str, seen: set[str]) -> Role:
        """Build a role on top of the one that it is `like`. `seen` has those that led here."""
        section = self._section(name, seen)
        if section.like:
            base = self._build(faction, section.like, seen | {name})
        else:
            base = Role(faction, name)
        self._check_references(name, section)
        goal = _own_goal(name, section, inherited=base.own_goal)
        cover = base.cover
        if section.cover:
            cover = self.factions[section.cover]
        role = replace(
            base,
            name=name,
            counts_as=base.kinds if _only_renames(section) and base.kinds != (name,) else (),
            own_abilities=(*base.own_abilities, *map(build_ability, section.abilities)),
            own_goal=goal,
            chats=tuple(section.chats) or base.chats,
            cover=cover,
            heir=section.heir or base.heir,
            flavour=section.flavour or base.flavour,
        )
        modifiers = []
        for modifier in section.modifiers:
            modifiers += self.words_of(modifier)
        for word in modifiers:
            if not self._is_modifier(word) or word == COMBINED:
                raise ValueError(f'"{word}" is not a modifier; {suggestion(word, Trait)}')
        return with_modifiers(role, modifiers)

    def _section(self, name: str, seen: set[str]) -> RoleSection:
        if name in seen and name in BUNDLED.roles and self.roles[name] is not BUNDLED.roles[name]:
            return BUNDLED.roles[name]  # a host's "cop" that is `like` the bundled one
        if name in seen or name not in self.roles:
            raise ValueError(f'`like` cannot be "{name}"; name a bundled role, such as "cop"')
        return self.roles[name]

    def _check_references(self, name: str, section: RoleSection) -> None:
        """Check the other roles and factions that a role's section names."""
        if section.goal in ("act", "outlive") and not section.marks:
            raise ValueError(f'the goal of "{name}" needs `marks`: the roles that it is about')
        references = [(mark, [*self.factions, *self.roles]) for mark in section.marks]
        references += [(side or "", [*self.factions]) for side in (section.cover, section.heir)]
        for ability in map(build_ability, section.abilities):
            for one in ability.with_gifts:
                seeks_a_role = Effect.IS_ROLE in one.effects
                references.append((one.finds, [*(self.roles if seeks_a_role else self.factions)]))
        for word, known in references:
            if word and word not in known:
                hint = suggestion(word, known)
                raise ValueError(f'"{word}" in the role "{name}" is unknown; {hint}')


def catalogue_of(*own: Definitions) -> Catalogue:
    """Return the catalogue with these definitions. Games that define nothing share one."""
    if any(definitions.roles or definitions.factions for definitions in own):
        return Catalogue(*own)
    return STANDARD


def build_ability(section: AbilitySection) -> Ability:
    """Build an ability, on top of the bundled one that it is `like`."""
    base = section
    if section.like:
        if section.like not in ABILITIES:
            hint = suggestion(section.like, ABILITIES)
            raise ValueError(f'"{section.like}" is not an ability; {hint}')
        base = ABILITIES[section.like]
    effects = tuple(section.effects or base.effects)
    if not effects:
        raise ValueError(f'the ability "{section.word}" does nothing; give it `effects` or `like`')
    if len({TAKES.get(effect, "") for effect in effects}) > 1:
        raise ValueError(
            f'the effects of "{section.word}" take different targets; make them separate abilities'
        )
    words = [section.word, *section.also, base.word, *base.also]
    takes_one_player = not any(effect in TAKES for effect in effects)
    if takes_one_player:
        words.append("target")
    distinct_words = tuple(dict.fromkeys(words))
    traits = tuple(dict.fromkeys([*base.modifiers, *section.modifiers]))
    verb = section.verb or base.verb or base.word
    gifts = tuple(map(_build_gift, section.gifts or base.gifts))
    if (Effect.GIVE in effects) != bool(gifts):
        raise ValueError(f'"{section.word}" needs both `gifts` and the effect "give", or neither')
    if Effect.IS_ROLE in effects and (not section.finds or Effect.ALIGNMENT in effects):
        raise ValueError(
            f'"is-role" in "{section.word}" needs a role in `finds`, and no "alignment"'
        )
    if section.finds and {Effect.ALIGNMENT, Effect.IS_ROLE}.isdisjoint(effects):
        raise ValueError(
            f'`finds` is for the effect "alignment" or "is-role", which "{section.word}" lacks'
        )
    return Ability(
        verb,
        distinct_words,
        effects,
        traits,
        section.shots,
        about=section.about,
        finds=section.finds or "",
        gifts=gifts,
    )


def _build_gift(section: GiftSection) -> Gift:
    gift = build_ability(AbilitySection(**section.model_dump()))
    if {Effect.GIVE, Effect.MANUAL}.intersection(gift.effects):
        raise ValueError(f'"{gift.word}" cannot be a gift; take it out of `gifts`')
    return Gift(gift.verb, gift.words, gift.effects, gift.traits, gift.about, gift.finds)


def _build_faction(name: str, section: FactionSection) -> Faction:
    alignment = section.alignment
    if not alignment and name in BUNDLED.factions:
        alignment = BUNDLED.factions[name].alignment
    alignment = alignment or Alignment.MAFIA

    goal = Goal(section.goal or USUAL_AIMS.get(alignment, Aim.PARITY))
    # The white flag is the only goal that a town can be given, and only a town can have it.
    if section.goal and (goal.aim is Aim.WHITE_FLAG) != (alignment is Alignment.TOWN):
        raise ValueError(f'the goal "{section.goal}" cannot be used for the faction "{name}"')

    has_kill = section.kill
    if has_kill is None:
        has_kill = alignment is Alignment.MAFIA
    abilities: tuple[Ability, ...] = ()
    if has_kill:
        kill = build_ability(ABILITIES["kill"])
        abilities = (replace(kill, team=True, traits=tuple(section.kill_modifiers)),)
    return Faction(name, alignment, goal, abilities, section.secret)


def _only_renames(section: RoleSection) -> bool:
    return section.model_dump(exclude_defaults=True).keys() - {"flavour"} == {"like"}


def _own_goal(name: str, section: RoleSection, inherited: Goal | None) -> Goal | None:
    goal = inherited
    if section.goal:
        goal = Goal(Aim(section.goal), tuple(section.marks))
    if not section.ends_game:
        return goal
    if not goal:
        raise ValueError(f'`ends_game` needs a `goal` of its own for "{name}"; add one')
    return replace(goal, ends=True)


def _with_killers_goal(role: Role) -> Role:
    """Make a loner who can kill win by being the last alive, unless they have another goal."""
    kills = any(DEADLY.intersection(ability.effects) for ability in role.own_abilities)
    if role.alignment is Alignment.SOLO and kills and not role.own_goal:
        return replace(role, own_goal=Goal(Aim.LAST))
    return role


def _roles_by_verb() -> dict[str, str]:
    """Map each verb to the first bundled role that does only that."""
    roles = {"kill": "vigilante"}
    for name, section in BUNDLED.roles.items():
        if len(section.abilities) == 1:
            roles.setdefault(section.abilities[0].word, name)
    for name, section in BUNDLED.roles.items():
        if len(section.abilities) == 1:
            roles = dict.fromkeys(build_ability(section.abilities[0]).words, name) | roles
    del roles["target"]
    return roles


ROLES_BY_VERB = _roles_by_verb()
STANDARD = Catalogue()
# Every message is read with these, whatever the game, so that no answer betrays a custom role.
STANDARD_ABILITIES = [build_ability(section) for section in ABILITIES.values()]
