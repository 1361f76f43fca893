"""How alike two names are, across the ways in which authorities spell, shorten and order them."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz import fuzz

from artlineage.ingest.names import name_words, natural

_GENERATIONS = {"sr": 1, "elder": 1, "i": 1, "jr": 2, "younger": 2, "ii": 2, "iii": 3, "iv": 4}
_TITLE = re.compile(r"^(?:(?:mr|miss|ms|dr|prof|lord|lady|baron|count)\.? )+(?=\S+ \S)", re.IGNORECASE)
_FILLERS = frozenset("the of y d da dal de degli dei del della den der des di do du la le ten ter van von zu".split())  # noqa: SIM905
_FAMILIAR = {"bill": "william", "billy": "william", "bob": "robert", "dick": "richard", "ted": "edward"}
_FAMILIAR |= {"jack": "john", "jim": "james", "joe": "joseph", "chuck": "charles", "harry": "henry", "hank": "henry"}
_FAMILIAR |= {"tony": "anthony", "larry": "lawrence", "mike": "michael", "tom": "thomas", "andy": "andrew"}
_FAMILIAR |= {"betty": "elizabeth", "liz": "elizabeth", "peggy": "margaret", "hans": "johannes", "nick": "nicholas"}
# Transliterations differ in these; "Wassily" and "Vasilii" come out the same.
_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        (r"t?sch|tch|sh|cz|sz|ch|kh", "h"),
        (r"ph", "f"),
        (r"th", "t"),
        (r"x", "ks"),
        (r"ck|c|q", "k"),
        (r"w|ff$", "v"),
        (r"z", "s"),
        (r"[jy]", "i"),
        (r"ou", "u"),
        (r"(?<=[aou])e", ""),
        (r"(.)\1+", r"\1"),
    ]
]


class Likeness(Enum):
    SAME = "same name"
    RESPELLED = "same name, spelled or ordered otherwise"
    FULLER = "a fuller or shorter form of the name"
    ONE_WORD = "same name, of one word"
    SAME_INITIALS = "same surname and initials"
    SIMILAR = "similar name"
    INITIALS = "same surname, and initials that fit"
    PART = "part of the name"
    FIRST_LETTER = "same surname and first letter"
    SURNAME = "same surname"


class Spelling(NamedTuple):
    words: tuple[str, ...]
    sounds: tuple[str, ...]
    generation: int
    """1 for the Elder, 2 for the Younger; 0 if the name does not say."""


@lru_cache(maxsize=262144)
def _sound(word: str) -> str:
    for pattern, sound in _SOUNDS if len(word) > 1 else ():
        word = pattern.sub(sound, word)
    return word


def plain_forms(name: str) -> list[str]:
    """ "Le Corbusier (Charles Jeanneret)" is two names, and "C. (Carl) Moll" is also "Carl Moll"."""
    if not (aside := re.search(r"[(\[\"“]([^()\[\]\"“”]*)[)\]\"”]", name)):
        sides = re.split(r",? (?:called|known as|detto|dit|alias) ", name)
        return [natural(side) for side in sides]
    before, after = name[: aside.start()], name[aside.end() :]
    inner = re.sub(r"^(?:n[ée]e?|born|called|known as|pseudonym of) ", "", aside[1], flags=re.IGNORECASE)
    if set(name_words(inner)) <= {"the", *_GENERATIONS}:
        return [natural(name)]
    forms = [natural(f"{before} {after}")]
    if not re.search(r"[\d;]| and ", inner):
        forms.append(natural(f"{inner} {after}"))
        if "," in before and not after.strip():
            forms.append(natural(f"{before.partition(',')[0]}, {inner}"))
    return [form for form in forms if form]


def spellings(name: str) -> list[Spelling]:
    found = []
    for form in plain_forms(name.replace(" & ", " and ")):
        words, generation = name_words(_TITLE.sub("", form if form.isascii() else _romanised(form))), 0
        if len(words) > 1 and words[-1] in _GENERATIONS:
            generation = _GENERATIONS[words.pop()]
        if kept := tuple(word for word in words if word not in _FILLERS or (len(word) == 1 and "." in form)):
            found.append(Spelling(kept, tuple(map(_sound, kept)), generation))
    return found


def compare(one: Spelling, other: Spelling) -> Likeness | None:
    if one.generation and other.generation and one.generation != other.generation:
        return None
    # Neither "Mrs. John Smith" nor "John and Ann Smith" is John Smith.
    if any((word in one.words) != (word in other.words) for word in ("mrs", "and")):
        return None
    short, long = sorted((one, other), key=lambda each: len(each.words))
    whole = sum(len(word) > 1 for word in short.words) > 1
    if "".join(one.words) == "".join(other.words):
        return Likeness.SAME if whole else Likeness.SAME_INITIALS if len(short.words) > 1 else Likeness.ONE_WORD
    if sorted(one.sounds) == sorted(other.sounds) or "".join(one.sounds) == "".join(other.sounds):
        return Likeness.RESPELLED if whole else Likeness.INITIALS if len(short.words) > 1 else Likeness.SIMILAR
    shared = _shared_words(short, long)
    if shared is not None and shared > 1:
        return Likeness.SIMILAR if len(short.words) == len(long.words) else Likeness.FULLER
    if shared == 1 and len(short.words) == 1:
        return Likeness.PART
    if fuzz.ratio("".join(one.sounds), "".join(other.sounds)) >= 93:
        return Likeness.SIMILAR
    if len(short.words) > 1 and any(_close(short.sounds[-1], word) for word in long.sounds[1:]):
        first, second = short.words[0], long.words[0]
        if _close(short.sounds[0], long.sounds[0]) or _is_short_for(first, second) or _is_short_for(second, first):
            return Likeness.SIMILAR
        if shared or (first[0] == second[0] and min(len(first), len(second)) == 1):
            return Likeness.INITIALS
        if short.sounds[0][0] == long.sounds[0][0] and _close(short.sounds[-1], long.sounds[-1]):
            return Likeness.FIRST_LETTER
        return Likeness.SURNAME
    return None


def _romanised(name: str) -> str:
    """Chinese and Japanese names stay as they are: too many of them sound alike."""
    return name if re.search(r"[\u2e80-\ud7ff]", name) else anyascii(name).replace("'", "")


def _close(one: str, other: str) -> bool:
    if one == other or min(len(one), len(other)) < 4:
        return one == other and len(one) > 1
    return fuzz.ratio(one, other) >= (80 if one[0] == other[0] else 90)


def _is_short_for(familiar: str, forename: str) -> bool:
    return (len(familiar) > 1 and forename.startswith(familiar)) or _FAMILIAR.get(familiar) == forename


def _shared_words(short: Spelling, long: Spelling) -> int | None:
    """How many whole words the names share, if each word of the shorter is in the longer, whole or as an initial."""
    free, unplaced = list(zip(long.words, long.sounds, strict=True)), []
    for word, sound in zip(short.words, short.sounds, strict=True):
        if twin := next((each for each in free if _close(sound, each[1])), None):
            free.remove(twin)
        else:
            unplaced.append(word)
    for word in unplaced:
        if not (twin := next((each for each in free if word == each[0][0] or word[0] == each[0]), None)):
            return None
        free.remove(twin)
    # Two forenames in common are no sign of one person.
    if len(short.words) > 1 and short.words[-1] in unplaced:
        return None
    return len(short.words) - len(unplaced)
