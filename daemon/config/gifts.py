"""Read the ability that a host gives a player, such as "1-shot protect"."""

from dataclasses import replace

from daemon.config.catalogue import STANDARD_ABILITIES, Catalogue, build_ability
from daemon.config.role_names.words import SHOTS
from daemon.errors import suggestion
from engine.roles.abilities import Ability
from engine.roles.primitives import HIDDEN, OF_THE_HOLDER, PASSIVES, Trait

# The others are true of a player, and not of one thing that they do.
OF_AN_ABILITY = frozenset(Trait) - PASSIVES - HIDDEN - OF_THE_HOLDER - {Trait.ACTIVATED}


def read_gift(catalogue: Catalogue, text: str) -> tuple[Ability, ...]:
    """Return the abilities in the words, or raise ValueError with the reason.

    Shots and modifiers come first. The last word is a verb, or a role whose abilities are meant.
    """
    *modifiers, name = catalogue.words_of(text) or [""]
    abilities = _abilities_called(catalogue, name)
    for word in modifiers:
        if shots := SHOTS.fullmatch(word):
            abilities = [replace(one, shots=int(shots[1])) for one in abilities]
        elif word in OF_AN_ABILITY:
            abilities = [replace(one, traits=(*one.traits, Trait(word))) for one in abilities]
        else:
            raise ValueError(f'"{word}" is neither a number of shots nor an ability\'s modifier')
    return tuple(abilities)


def _abilities_called(catalogue: Catalogue, name: str) -> list[Ability]:
    known = [*STANDARD_ABILITIES]
    for section in catalogue.roles.values():
        known += map(build_ability, section.abilities)
    by_word = {ability.word: ability for ability in reversed(known)}
    if name in by_word:
        return [by_word[name]]
    if name in catalogue.roles:
        if abilities := catalogue.sample(name).inheritable_abilities:
            return list(abilities)
        raise ValueError(f'"{name}" has no action to give')
    for ability in known:
        if name in ability.words and name != "target":
            return [ability]
    raise ValueError(f'"{name}" is not an ability; {suggestion(name, by_word)}')
