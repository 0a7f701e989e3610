"""The ways in which typed words can fit a name, in tiers from the surest down."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA, LCSseq

from parsing import english
from parsing.names.spelling import Spelling, initials

INITIALS = "the initials"
SHORTEST_WORD = 3  # of those that are run together in a name
VOWELS = frozenset("aeiouy")
# Each of these is easily read, or typed, for another of its group.
LOOK_ALIKES = str.maketrans("0q1i5829", "oollsbzg")
ARTICLE = re.compile(r"the|an?[\W_]", re.I)  # the "A" of "AJay" is an initial
FAMILIAR_ENDING = re.compile(r"(y|ie|s)$")


@dataclass(frozen=True, eq=False)
class Matcher:
    """A matcher tests one way of fitting a name, and gives the reason to show if it does."""

    reason: str
    fits: Callable[[Spelling, Spelling], bool]  # takes what was typed, and then the name


Tier = tuple[Matcher, ...]


def _is_without_article(typed: Spelling, name: Spelling) -> bool:
    """Match "Owl" to TheOwl, or to TheOwl77."""
    if len(typed.letters) < 3 or not name.words or name.words[0] not in english.ARTICLES:
        return False
    return name.without_digits == name.words[0] + typed.letters and bool(ARTICLE.match(name.text))


def _is_start(typed: Spelling, name: Spelling) -> bool:
    """Match "Cher" to Cherry Dog."""
    return len(typed.letters) >= 2 and name.letters.startswith(typed.letters)


def _is_later_part(typed: Spelling, name: Spelling) -> bool:
    """Match "dancer" to CloudDancer, and "owl" to theowl."""
    letters = typed.letters
    if len(letters) < 3 or letters not in name.letters:
        return False
    return name.letters == f"the{letters}" or any(
        suffix.startswith(letters) for suffix in name.suffixes
    )


def _is_initials(typed: Spelling, name: Spelling) -> bool:
    """Match "CtK" to Cid the Kid."""
    return len(typed.letters) <= 8 and typed.letters in initials(name.text)


def _is_run_on_initials(typed: Spelling, name: Spelling) -> bool:
    """Match "QG" to quartzgoblin: letters that make no word, from a name that has no spaces."""
    letters = typed.letters
    if len(letters) > 5:
        return False
    capitals = [letter for letter in typed.text if letter.isupper()]
    may_be_a_word = len(capitals) < 2 and not VOWELS.isdisjoint(letters[1:])
    if may_be_a_word:
        return False
    for word in name.words:
        needs_an_initial = word.isalpha() and word not in english.SKIPPED_IN_INITIALS
        if needs_an_initial and word[0] not in letters:
            return False
    return _is_picked_letters(typed, name)


def is_two_capitals_of(typed: Spelling, name: Spelling) -> bool:
    """Match "SA" to silverarrow, but not to Susan: the second letter could begin a word."""
    if len(typed.letters) != 2 or not typed.text.isupper():
        return False
    inner_letters = name.without_digits[SHORTEST_WORD : 1 - SHORTEST_WORD]
    return typed.letters[1] in inner_letters and _is_run_on_initials(typed, name)


def is_some_capitals(typed: Spelling, name: Spelling) -> bool:
    """Match "SF" to SiLvErFoX, whose capitals do not show where its words begin."""
    letters = typed.letters
    if len(letters) < 2 or not typed.text.isupper():
        return False
    capitals = "".join(filter(str.isupper, name.text)).casefold()
    is_oddly_cased = len(name.without_digits) < SHORTEST_WORD * len(name.words)
    if len(capitals) < 4 or not is_oddly_cased or letters[0] != capitals[0]:
        return False
    return LCSseq.similarity(letters, capitals) == len(letters)


def _is_familiar_form(typed: Spelling, name: Spelling) -> bool:
    """Match "plumie" to Mr. Plum."""
    stem = FAMILIAR_ENDING.sub("", typed.letters)
    return len(stem) >= 4 and stem in name.words


def _is_small_typo_in_part(typed: Spelling, name: Spelling) -> bool:
    """Match "qaurtz" or "quarts" to quartzgoblin."""
    size = len(typed.letters)
    if size >= 5 and _is_swap_in_part(typed, name):
        return True
    starts = (name.letters[:length] for length in (size - 1, size, size + 1))
    return size >= 6 and any(OSA.distance(typed.letters, start) <= 1 for start in starts)


def is_small_typo(typed: Spelling, name: Spelling) -> bool:
    """Match "Cheery Dog" to Cherry Dog."""
    if abs(len(typed.without_digits) - len(name.without_digits)) > 3:
        return False
    pairs = {(typed.letters, name.letters), (typed.without_digits, name.without_digits)}
    for typed_letters, name_letters in pairs:
        if OSA.distance(typed_letters, name_letters) <= _typos_allowed(typed_letters, name_letters):
            return True
    return False


def _typos_allowed(typed: str, name: str) -> int:
    """Return the number of wrong letters that still make a small typo."""
    shorter = min(len(typed), len(name))
    if shorter >= 14:
        return 3
    if shorter >= 8:
        return 2
    if shorter >= 5:
        return 1
    # In a short name, one wrong letter makes another name: Dan is not Don, nor Mary Mark.
    # So a letter may only be swapped, doubled or undoubled.
    if shorter >= 3 and set(typed) == set(name):
        return 1
    return 0


def _is_inner_part(typed: Spelling, name: Spelling) -> bool:
    """Match "goblin" to quartzgoblin."""
    return len(typed.letters) >= 3 and typed.letters in name.letters


def _is_picked_letters(typed: Spelling, name: Spelling) -> bool:
    """Match "Wdog" to Whiskerdog, or to The Whiskerdog."""
    letters = typed.letters
    if len(letters) < 2:
        return False
    forms = [name.letters]
    if name.suffixes and name.words[0] == "the":
        forms.append(name.suffixes[0])
    return any(
        form.startswith(letters[0]) and LCSseq.similarity(letters, form) == len(letters)
        for form in forms
    )


def _is_same_start(typed: Spelling, name: Spelling) -> bool:
    """Match "Cloudypants" to CloudDancer: the first five letters are the same."""
    return len(typed.letters) >= 5 and typed.letters[:5] == name.letters[:5]


def _is_slip_in_part(typed: Spelling, name: Spelling) -> bool:
    """Match "Danser" to CloudDancer: one slip, after the first letter, in five or more."""
    letters = typed.letters
    size = len(letters)
    return size >= 5 and any(
        part[0] == letters[0] and OSA.distance(letters, part[:length]) <= 1
        for part in (name.letters, *name.suffixes)
        if len(part) >= 5
        for length in (size - 1, size, size + 1)
    )


def _is_whole_word(typed: Spelling, name: Spelling) -> bool:
    """Match "Dancer" to CloudDancer, and "Bob" to Bob."""
    letters = typed.letters
    if letters in english.NEVER_FILLER:
        return False
    if len(letters) >= 3 and letters in (name.letters, name.without_digits):
        return True
    return len(letters) >= 4 and letters in name.words


def _is_misspelt_words(typed: Spelling, name: Spelling) -> bool:
    """Match "Cheery Dog" to Cherry Dog, but not "Cherry Dog is"."""
    return len(typed.text.split()) <= max(len(name.words), 2) and is_small_typo(typed, name)


def _is_look_alike(typed: Spelling, name: Spelling) -> bool:
    """Match "R0_5" to RQ_5."""
    return typed.letters.translate(LOOK_ALIKES) == name.letters.translate(LOOK_ALIKES)


def _is_swap_in_part(typed: Spelling, name: Spelling) -> bool:
    """Match "Dnac" to CloudDancer: the start of a word, in which two letters changed places."""
    letters = typed.letters
    if len(letters) < 3 or letters[0] not in name.letters or letters[-1] not in name.letters:
        return False
    starts = [part[: len(letters)] for part in (name.letters, *name.suffixes)]
    return any(
        OSA.distance(start, letters) == 1 and sorted(start) == sorted(letters) for start in starts
    )


def _is_typo(typed: Spelling, name: Spelling) -> bool:
    """Match "Chewy Dag" to Cherry Dog: two thirds of the letters are right."""
    letters = typed.without_digits
    if len(letters) < 3:
        return False
    if len(letters) < 5 and not name.without_digits.startswith(letters[0]):
        return False
    return OSA.normalized_similarity(letters, name.without_digits) >= 0.66


def _is_typo_of_part(typed: Spelling, name: Spelling) -> bool:
    """Match "Danser" to CloudDancer. The first letter must be right."""
    letters = typed.without_digits
    if len(letters) < 3:
        return False
    if len(letters) == 3:
        return any(
            word[0] == letters[0] and OSA.distance(letters, word) == 1 for word in name.words
        )
    allowed = 1 if len(letters) < 7 else 2
    lengths = range(max(4, len(letters) - 1), len(letters) + 2)
    for part in (name.letters, *name.suffixes):
        if not part.startswith(letters[0]):
            continue
        if any(OSA.distance(letters, part[:length]) <= allowed for length in lengths):
            return True
    return False


def _is_first_letter(typed: Spelling, name: Spelling) -> bool:
    """Match "Z" to Zoe."""
    return typed.letters == name.letters[:1]


def _is_backwards(typed: Spelling, name: Spelling) -> bool:
    """Match "ranger" to Xregnarx."""
    return len(typed.letters) >= 4 and typed.letters[::-1] in name.letters


def _is_pet_name(typed: Spelling, name: Spelling) -> bool:
    """Match "Cloudypants" to CloudDancer: it begins as the name does, or holds one of its words."""
    if len(typed.words) > 4:
        return False
    letters = typed.without_digits
    name_letters = name.without_digits
    return (
        (len(letters) >= 4 and letters[:4] == name_letters[:4])
        or (len(name_letters) >= 3 and letters.startswith(name_letters))
        or any(len(word) >= 4 and word in letters for word in name.words)
    )


def _is_resemblance(typed: Spelling, name: Spelling) -> bool:
    """Match words that have most of the letters, in order, of the name or of a part of it."""
    letters = typed.without_digits
    name_letters = name.without_digits
    if len(typed.words) > 3 or min(len(letters), len(name_letters)) < 4:
        return False
    if letters[:3] == name_letters[:3] or letters[:4] in name_letters:
        return True
    if letters[0] == name_letters[0] and fuzz.ratio(letters, name_letters) >= 58:
        return True
    may_be_a_part = 5 <= len(letters) <= len(name_letters)
    return may_be_a_part and fuzz.partial_ratio(letters, name_letters) >= 80


# This is as good as the whole name, so it goes before every tier.
WITHOUT_ARTICLE: Tier = (Matcher("the name without its article", _is_without_article),)
SHORT_FORMS: Tier = (
    Matcher(INITIALS, _is_initials),
    Matcher("the start of the name", _is_start),
    Matcher("a later part of the name", _is_later_part),
)
# The first tier in which any name fits decides. Within a tier, the first matcher gives the reason.
SURE: tuple[Tier, ...] = (
    SHORT_FORMS,
    (
        Matcher("a part of the name", _is_inner_part),
        Matcher("a small typo", is_small_typo),
        Matcher(INITIALS, _is_run_on_initials),
        Matcher(INITIALS, is_some_capitals),
    ),
    (
        Matcher("a small typo in part of the name", _is_small_typo_in_part),
        Matcher("a familiar form of the name", _is_familiar_form),
    ),
)
# These two make a vote sure if nobody else fits. They are not enough for an order.
SURE_WITHOUT_RIVAL: Tier = (
    Matcher("a slip in part of the name", _is_slip_in_part),
    Matcher("the same first five letters", _is_same_start),
)
BESIDE_FILLER: Tier = (Matcher("a word of the name, and filler", _is_whole_word),)
# This finds a name of several words in the midst of a remark.
MISSPELT_WORDS: Tier = (Matcher("a small typo", _is_misspelt_words),)
# A fit in these tiers makes a vote only likely, and is not enough for an order.
LIKELY: tuple[Tier, ...] = (
    (Matcher("a look-alike character", _is_look_alike),),
    (Matcher("a typo of part of the name", _is_swap_in_part),),
    (Matcher("letters picked from the name", _is_picked_letters),),
    (Matcher("a typo", _is_typo),),
    (Matcher("a typo of part of the name", _is_typo_of_part),),
)
PET_NAMES: Tier = (Matcher("a pet name", _is_pet_name),)
# These are the last guesses at a vote, when nothing else fits.
LOOSE: tuple[Tier, ...] = (
    (Matcher("the first letter", _is_first_letter),),
    (Matcher("the name backwards", _is_backwards),),
    PET_NAMES,
    (Matcher("a resemblance to the name", _is_resemblance),),
)
