"""`mafiad resolve`: resolve a night that is written in a file, and explain the outcome."""

import json
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from daemon.config.catalogue import Catalogue
from daemon.config.definitions import Definitions
from daemon.config.links import count_lovers
from daemon.config.sections import validate
from daemon.config.settings import MOST_PLAYERS, ResolutionSection
from daemon.config.toml_file import read_toml
from daemon.config.values import Line
from daemon.errors import InputError, errors_at, read_text, suggestion
from daemon.outbound.plain_text import explain
from engine.links import with_lovers
from engine.night import resolve
from engine.night.model import Action, InvestigationResult, NightContext
from engine.roles.abilities import Ability
from engine.roles.primitives import CARRIED, DISGUISES, Effect, Takes, Trait
from engine.roles.role import Role
from parsing.names.spelling import fold


def _split_words(action: object) -> object:
    """Let an action be written as one string, in place of a list of words."""
    if isinstance(action, str):
        return action.split()
    return action


def _only_players(players: object) -> object:
    if isinstance(players, dict) and isinstance(players.get("actions"), list):
        raise ValueError("`actions` belongs at the top of the file, above every [heading]")
    return players


class NightFile(Definitions):
    """A night file: each player's role, and the actions in the order that they were sent."""

    resolution: ResolutionSection = ResolutionSection()
    players: Annotated[dict[Line, str], BeforeValidator(_only_players)] = Field(
        max_length=MOST_PLAYERS
    )
    actions: list[Annotated[list[str], BeforeValidator(_split_words)]] = Field(
        default=[], max_length=MOST_PLAYERS
    )
    # From earlier nights
    poisoned: list[Line] = Field(default=[], max_length=MOST_PLAYERS)
    doused: list[Line] = Field(default=[], max_length=MOST_PLAYERS)


def resolve_nights(paths: list[Path], as_json: bool) -> None:
    """Print the outcome of each night. Nothing is printed if any file has a problem."""
    outcomes = [_resolve_file(path) for path in paths]
    for path, outcome in zip(paths, outcomes, strict=True):
        if as_json:
            print(json.dumps(outcome))
        else:
            _print_outcome(path, outcome)


def _print_outcome(path: Path, outcome: dict[str, Any]) -> None:
    print(path)
    print(f"Deaths: {', '.join(outcome['deaths']) or 'none'}")
    for name, result in outcome["results"].items():
        if isinstance(result, list):
            result = ", ".join(result) or "nobody"
        print(f"Result for {name}: {result}")
    print("\n".join(f"  {line}" for line in outcome["why"]), end="\n\n")


def _read_toml_or_json(path: Path) -> object:
    text = read_text(path)
    if path.suffix.lower() != ".json" and not text.lstrip().startswith("{"):
        return read_toml(path)
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: this is not valid JSON: {error}") from error


def _resolve_file(path: Path) -> dict[str, Any]:
    """Resolve one night, and return its outcome in the form that `--json` prints."""
    file = validate(NightFile, _read_toml_or_json(path), path)
    orders = _read_orders(file, path)
    ordering = file.resolution.ordering
    verbs = {action.ability.verb for action in orders.actions if not action.does(Effect.COPY)}
    missing = ", ".join(sorted(verbs - set(ordering.verbs)))
    if ordering.tiers and missing:
        raise InputError(
            f"{path}: resolution.order: it leaves out {missing}; add them to the order"
        )

    names = orders.names
    roles_tonight = [role.in_force(1) for role in orders.roles]
    everyone = range(len(names))
    with errors_at(f"{path}: poisoned"):
        poisoned = [orders.slot(name) for name in file.poisoned]
    with errors_at(f"{path}: doused"):
        doused = [orders.slot(name) for name in file.doused]
    context = NightContext(
        roles_tonight,
        everyone,
        ordering,
        house_rules=file.resolution.house_rules,
        read_role=orders.catalogue.read,
        aims=orders.aims,
        poisoned=poisoned,
        doused=doused,
    )
    night = resolve(orders.actions, context)
    return {
        "deaths": sorted(names[slot] for slot in night.deaths),
        "results": {names[report.action.actor]: _result(report, names) for report in night.reports},
        "why": orders.refusals + explain(night, names),
    }


class _Orders:
    """The actions that stand, as a night file's are submitted one by one."""

    def __init__(self, names: list[str], roles: list[Role], catalogue: Catalogue) -> None:
        self.names = names
        self.roles = roles
        self.actions: list[Action] = []
        self.aims: dict[int, int] = {}  # each hunter's target
        self.refusals: list[str] = []
        self.catalogue = catalogue

    def submit(self, words: list[str]) -> None:
        """Add an action. It replaces any that it conflicts with, and goes last."""
        action = self._read_action(words)
        if self._is_forbidden_self_target(action):
            name = self.names[action.actor]
            self.refusals.append(f"{name} cannot target themselves, so that was refused.")
            return
        if action.does(Effect.AIM):
            self.aims[action.actor] = action.targets[0]
            return
        self.actions = [old for old in self.actions if not self._replaces(action, old)]
        self.actions.append(action)

    def _read_action(self, words: list[str]) -> Action:
        if len(words) < 2:
            raise ValueError('write who acts, the verb, and any targets: ["Ann", "kill", "Bob"]')
        name, verb, *arguments = words
        verb = verb.lower()
        using: tuple[Trait, ...] = ()
        if arguments[-2:-1] == ["with"]:
            using = (self._modifier(self.slot(name), arguments[-1]),)
            arguments = arguments[:-2]
        actor = self.slot(name)
        ability = self._ability(actor, verb)
        if self.roles[actor].has(Trait.PARTING, ability):
            raise ValueError(f"{name} can {verb} only after being eliminated, and not at night")
        takes = self.roles[actor].takes(ability)
        is_disguise = not DISGUISES.isdisjoint(ability.effects)
        if is_disguise and len(arguments) > 2:  # "tailor Bob as mafia goon", cut at each space
            arguments[1:] = [" ".join(arguments[1:]).removeprefix("as ")]
        if len(arguments) != len(takes) or Takes.DEAD in takes:
            wanted = ", ".join(takes) or "nothing"
            raise ValueError(f'"{verb}" takes: {wanted}; everyone in this file is alive')

        target_count = takes.count(Takes.PLAYER)
        targets = tuple(map(self.slot, arguments[:target_count]))
        text = "".join(arguments[target_count:])
        if Effect.TAILOR in ability.effects:
            text = " ".join(self.catalogue.read(text).words)
        elif ability.gifts:
            text = _gift_word(ability, text.lower())
        elif Takes.ROLE in takes:
            role_words = self.catalogue.words_of(text)
            text = role_words[-1] if role_words else ""
        return Action(actor, ability, targets, text, using)

    def _modifier(self, actor: int, word: str) -> Trait:
        for trait in CARRIED:
            if [trait] == self.catalogue.words_of(word) and self.roles[actor].switch_for(trait):
                return trait
        raise ValueError(f'{self.names[actor]} has no "{word}" to ask for')

    def slot(self, name: str) -> int:
        """Return a player's slot, or raise ValueError."""
        for slot, known in enumerate(self.names):
            if fold(known) == fold(name):
                return slot
        raise ValueError(f'"{name}" is not a player; {suggestion(name, self.names)}')

    def _ability(self, actor: int, verb: str) -> Ability:
        """Find the ability that a verb means.

        A mafia vigilante's kill is their own. A multitasking one's second kill is the team's.
        """
        role = self.roles[actor]
        matching = [ability for ability in role.abilities if ability.verb == verb]
        if role.has(Trait.MULTITASKING):
            used = [action.ability for action in self.actions if action.actor == actor]
            matching.sort(key=lambda ability: ability in used)
        matching.sort(key=lambda ability: role.has(Trait.PARTING, ability))
        if matching:
            return matching[0]
        if ability := role.ability_called(verb):
            return ability
        able = " or ".join(ability.word for ability in role.abilities) or "do nothing"
        raise ValueError(f'{self.names[actor]} cannot "{verb}"; a {role.name} can {able}')

    def _is_forbidden_self_target(self, action: Action) -> bool:
        if self.roles[action.actor].has(Trait.SELF_TARGETING, action.ability):
            return False
        # Only a swap acts on its second target. A redirector may be its own destination.
        if action.does(Effect.SWAP):
            return action.actor in action.targets[:2]
        return action.actor in action.targets[:1]

    def _replaces(self, new: Action, old: Action) -> bool:
        role = self.roles[new.actor]
        same_ability = old.ability == new.ability
        if same_ability and new.ability.team and self.roles[old.actor].team == role.team:
            return True
        if old.actor != new.actor:
            return False
        return same_ability or not role.has(Trait.MULTITASKING)


def _gift_word(ability: Ability, word: str) -> str:
    if gift := ability.gift_called(word):
        return gift.word
    gifts = ", ".join(one.ability.word for one in ability.gifts)
    raise ValueError(f'"{word}" cannot be given; the gifts are {gifts}')


def _read_orders(file: NightFile, path: Path) -> _Orders:
    with errors_at(f"{path}: factions"):
        catalogue = Catalogue(file)
    folded_names = [fold(name) for name in file.players]
    roles = []
    for name, description in file.players.items():
        with errors_at(f"{path}: players.{name}"):
            if folded_names.count(fold(name)) > 1:
                raise ValueError("two players have this name; remove or rename one")
            roles.append(catalogue.read(description))
    if count_lovers(roles) % 2:
        raise InputError(f"{path}: players: lovers come in pairs; add or remove one")
    orders = _Orders(list(file.players), with_lovers(roles, range(len(roles))), catalogue)
    for number, words in enumerate(file.actions, 1):
        with errors_at(f"{path}: actions[{number}]"):
            orders.submit(words)
    return orders


def _result(report: InvestigationResult, names: list[str]) -> str | list[str]:
    if report.slots is None:
        return report.word or "no result"
    return sorted(names[slot] for slot in report.slots)
