"""Who a catalog's artist cell names, and whether the work is by their own hand."""

import re
from collections.abc import Collection, Container
from typing import NamedTuple

from artlineage.ingest.names import FIRM, could_be_whole, name_key, natural, spaced

LONGEST_NAME = 300

# In order of precedence: "attributed to the workshop of" is the workshop.
_ATTRIBUTIONS = {
    "formerly": r"formerly(?: attributed)?(?: to)?|previously attributed(?: to)?",
    "after": r"(?:copy|copied) (?:after|of|from)|after|copy|d['’]après|nach|naar",
    "workshop": r"(?:workshop|studio|shop|atelier|werkstatt|bottega)(?: of| de| van)?",
    "follower": r"(?:follower|pupil|imitator|assistant)s?(?: of)?|nachfolger",
    "circle": r"(?:circle|school|entourage)(?: of)?|umkreis",
    "manner": r"(?:in the )?(?:manner|style)(?: of)?",
    "possibly": r"(?:possibly|perhaps)(?: by)?",
    "attributed": r"(?:attributed|ascribed)(?: to)?|attr(?:ib)?\.(?: to)?|probably(?: by)?|zugeschrieben",
}
_ANY = "|".join(_ATTRIBUTIONS.values())
# "Studio" and "School" begin the names of real makers, so before a name they need their "of".
_LEADING = re.compile(
    rf"^(?:or )?(?!(?:studio|school|shop|atelier|style|copy) (?!of|de|van|after|from))(?:(?:{_ANY}):? (?:the )?)+", re.I
)
_TRAILING = re.compile(rf"(?:, ?| ?[(\[]| - )(?:(?:{_ANY}) ?)+[)\]]?$| (?:workshop|follower|circle)$| ?\(?\?\)?$", re.I)
_WITH_HELP = re.compile(r",? \(?(?:and|&|with) (?:his |her )?(?:workshop|studio|assistants?|pupils?)\)?$", re.I)
_DATES = re.compile(r" ?\(([^()]*\d{3,4}[^()]*)\)|,? ((?:c\. ?)?\d{4} ?[-–] ?(?:c\. ?)?\d{4})$")
_NOBODY = re.compile(
    r"""^(?:\W*|n/?\.?a\.?|nan|none|null|n\.\ ?n\.|various(?:\ artists)?|not\ (?:known|recorded)|no\ artist)$
      | \b(?:unknown|unidentified|unattributed|anonym\w*|anon|anoniem|anonimo|anónimo|unbekannt\w*|inconnu|onbekend
           |desconocido|ignoto|неизвестн\w+)\b | 佚名 | 不詳
      | \bschool\b | \b\d\d?(?:st|nd|rd|th)[\ -]century\b
      | ^\w+\ (?:painter|artist|miniaturist),\ \w+$
      | ^(?:american|british|chinese|dutch|english|flemish|french|german|italian|japanese|netherlandish|russian|spanish)
         (?:\ (?:painter|artist|master))?$""",
    re.I | re.VERBOSE,
)
_NO_HAND = re.compile(
    r"publisher|printer|retailer|manufacturer|sitter|subject|owner|patron|dealer|author|foundry", re.I
)


class Credit(NamedTuple):
    name: str
    attribution: str
    dates: str | None


def attribution_in(text: str) -> str | None:
    """The attribution that a qualifier such as "Workshop of" or a role such as "Publisher" states."""
    if _WITH_HELP.fullmatch(f" {text}"):
        return None
    for attribution, words in _ATTRIBUTIONS.items():
        if re.search(rf"\b(?:{words})(?!\w)", text, re.I):
            return attribution
    if "?" in text:
        return "attributed"
    return "other" if _NO_HAND.search(text) and not re.search(r"artist|painter", text, re.I) else None


def weakest(*attributions: str | None) -> str:
    order = ["other", *_ATTRIBUTIONS, "artist"]
    return min((each or "artist" for each in attributions), key=order.index)


class Habits(NamedTuple):
    """How the rest of a file writes names, which settles whether a comma parts two people or one name."""

    known: Container[str] = ()
    surname_first: bool = True

    @classmethod
    def of(cls, cells: Collection[str]) -> "Habits":
        known = {name_key(credit.name) for cell in cells for credit in read_credits(cell)}
        return cls(known, 2 * sum("," in cell for cell in cells) > len(cells))


def listed_names(cell: str, doubtful: str) -> list[str]:
    """Split at | and ;, and at the `doubtful` pattern only where that leaves whole names."""
    names: list[str] = []
    for part in filter(None, map(str.strip, re.split(r"[|;](?![^()]*\))", cell))):
        sides = re.split(doubtful, part)
        names += sides if all(map(could_be_whole, sides)) else [part]
    return names


def read_credits(cell: str, habits: Habits | None = None) -> list[Credit]:
    credits = (
        _credit(maker)
        for part in listed_names(cell, r"\s*\n\s*")
        for maker in _makers(spaced(part), habits or Habits())
    )
    return [credit for credit in credits if credit]


def _makers(text: str, habits: Habits) -> list[str]:
    known = habits.known
    text = _WITH_HELP.sub("", text)
    if FIRM.search(text) and not _LEADING.match(text):
        return [text]
    if len(sides := re.split(r" or (?![^()]*\))", text)) > 1 and all(_is_name(side, known) for side in sides):
        return [f"possibly {side}" for side in sides]
    if not _LEADING.match(text) and (copy := re.fullmatch(r"([^(]+?),? \(?(after [^)]+)\)?", text)):
        return [copy[1], copy[2]]
    sides = re.split(r",? (?:and|&|with|und|et|\+|/) (?![^()]*\))", text)
    if len(sides) > 1 and all(_is_name(side, known) for side in sides):
        return [maker for side in sides for maker in _makers(side, habits)]
    sides = re.split(r", ?|/", text)
    if not habits.surname_first and all(name_key(side) in known or could_be_whole(side) for side in sides):
        return sides
    return [text]


def _is_name(text: str, known: Container[str]) -> bool:
    return len(natural(text).split()) > 1 or name_key(text) in known


def _credit(text: str) -> Credit | None:
    dates = _DATES.search(text)
    name = _DATES.sub("", text)
    qualifiers = " ".join(match[0] for pattern in (_LEADING, _TRAILING) if (match := pattern.search(name)))
    name = _TRAILING.sub("", _LEADING.sub("", name)).strip(" ,")
    if _NOBODY.search(re.sub(r"[-_]", " ", name)) or not name_key(name):
        return None
    return Credit(name, attribution_in(qualifiers) or "artist", (dates[1] or dates[2]) if dates else None)
