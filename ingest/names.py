"""One artist's name: its natural spelling, and the key under which spellings meet."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from anyascii import anyascii

_PARTICLES = frozenset("d da dal de degli dei del della den der des di do du het of ter the tot und van von y".split())  # noqa: SIM905
_NUMERAL = re.compile(r"(?:II|III|IV|I)", re.IGNORECASE)
_GENERATIONS = [
    (re.compile(rf"[ ,(]+(?:{spellings})\)?(?=,|$| \()", re.IGNORECASE), generation)
    for generation, spellings in {
        "Sr.": r"senior|sr\.?|snr\.?",
        "Jr.": r"junior|jr\.?|jnr\.?",
        "the Elder": r"(?:the )?elder(?=\))|the elder|der ältere|d\. ?ä\.|de oude|l['’]ancien",
        "the Younger": r"(?:the )?younger(?=\))|the younger|der jüngere|d\. ?j\.|de jonge",
    }.items()
]
_TITLES = re.compile(r"(?:^|(?<=, ))(?:sir|dame) |, (?:Bt|OM|CH|RA|PRA|ARA|CBE|OBE|MBE)\b\.?", re.IGNORECASE)
_EPITHET = re.compile(r"(?:of|called|known as|\w+ (?:earl|baron|duke))\b", re.IGNORECASE)
FIRM = re.compile(
    r"\b(?:co|company|(?<=[&d] )sons?|brothers|bros|inc|ltd|studios?|works|factory|press|manufactory)\b", re.I
)


def tidy(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", _repaired(text))
        text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return " ".join(text.split())


def spaced(spelling: str) -> str:
    """A name out of a file's name gets its spaces back."""
    name = tidy(spelling.replace("_", " "))
    return name.replace("-", " ") if " " not in name and (name.islower() or name.count("-") > 1) else name


@lru_cache(maxsize=131072)
def natural(spelling: str) -> str:
    """Turn "GOGH, Vincent van" or "vincent-van-gogh" into "Vincent van Gogh"."""
    name = _TITLES.sub("", spaced(spelling))
    suffixes = []
    for pattern, generation in _GENERATIONS:
        name, count = pattern.subn("", name)
        suffixes += [generation] * count
    parts = [part.strip() for part in re.split(r",(?![^()]*\))", name) if part.strip()] or [name]
    if len(parts) > 1 and not FIRM.search(name) and not _EPITHET.match(parts[1]) and not _NUMERAL.fullmatch(parts[1]):
        parts[:2] = [f"{parts[1]} {parts[0]}"]
    words = (", " if FIRM.search(name) else " ").join(parts).split()
    numerals = [word for word in words[1:] if _NUMERAL.fullmatch(word) and (word != "i" or word is words[-1])]
    words = [words[0], *(word for word in words[1:] if word not in numerals)] if words else []
    recased = (_recased(word, index, name.islower()) for index, word in enumerate(words))
    return re.sub(r"\b(d['’]) ", r"\1", " ".join([*recased, *(numeral.upper() for numeral in numerals), *suffixes]))


def could_be_whole(name: str) -> bool:
    """False of either half of "Van Gogh, Vincent" or "GOYA Y LUCIENTES, Francisco de"."""
    words = name.split()
    ends = {word.lower() for word in words[:1] + words[-1:]}
    return len(words) > 1 and not name.isupper() and not ends & _PARTICLES and natural(name) == name


def name_words(name: str) -> list[str]:
    """Without case or punctuation. Latin and Greek lose their accents; in other scripts marks make other letters."""
    text = tidy(name).casefold()
    if not text.isascii():
        text = "".join(map(_folded, unicodedata.normalize("NFKC", text)))
    return "".join(letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in text.lower()).split()


@lru_cache(maxsize=131072)
def name_key(spelling: str) -> str:
    """Word order is kept: Lorenzo di Bicci and Bicci di Lorenzo are father and son."""
    return "".join(name_words(natural(spelling).replace(" Sr.", " the Elder").replace(" Jr.", " the Younger")))


def slug(name: str) -> str:
    return "-".join(name_words(anyascii(name))) or "artist"


def best_spelling(spellings: Iterable[str]) -> str:
    """Prefer accents, then a spelling that was not made from a file name or from capitals, then the first."""
    return natural(max(spellings, key=lambda each: (not each.isascii() and not each.islower(), natural(each) == each)))


def resemble(one: str, other: str) -> bool:
    """Whether one name could be a respelling, or a fuller form, of the other."""
    words, others = set(name_words(one)), set(name_words(other))
    return words <= others or others <= words or SequenceMatcher(None, name_key(one), name_key(other)).ratio() >= 0.8


def _repaired(text: str) -> str:
    """Undo UTF-8 that was read as Latin-1. WikiArt's file names were then put in lower case as well."""
    if not re.search(r"[ÃÂÅÄÐÑã][^\x00-\x7f]", text):
        return text
    import ftfy

    return ftfy.fix_encoding(re.sub(r"ã(?=[\x80-\xbf])", "Ã", text))


def _folded(letter: str) -> str:
    script = unicodedata.name(letter, "").partition(" ")[0]
    if script in ("LATIN", "MODIFIER", "COMBINING"):
        return anyascii(letter)
    return unicodedata.normalize("NFD", letter)[0] if script == "GREEK" else letter


def _recased(word: str, index: int, all_lower: bool) -> str:
    shouted = (
        word.isupper()
        and sum(map(str.isalpha, word)) > 1
        and not re.search(r"\b\w\.", word)
        and not word.startswith("(")
    )
    if not (all_lower or shouted):
        return word
    return word.lower() if index and word.lower() in _PARTICLES else word.title()
