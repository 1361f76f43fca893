"""What the matcher compares: one artist or style, as the user or an authority describes it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from artlineage.ingest.links import Candidate
from artlineage.link.spellings import Spelling, spellings
from artlineage.model.periods import Life, Years

IDENTIFIER = {"wikidata": r"Q[1-9]\d{0,11}", "ulan": r"500\d{6}", "aat": r"300\d{6}"}
NAMESPACE = {
    "wikidata": "http://www.wikidata.org/entity/",
    "ulan": "http://vocab.getty.edu/ulan/",
    "aat": "http://vocab.getty.edu/aat/",
}
_PAGE = {
    "wikidata": "https://www.wikidata.org/wiki/",
    "ulan": "https://vocab.getty.edu/page/ulan/",
    "aat": "https://vocab.getty.edu/page/aat/",
}
_ART_WORK = re.compile(
    r"painter|artist|sculpt|printmaker|engraver|etcher|lithograph|draughts|drafts|illustrat|illuminat|miniaturist"
    r"|watercolou?rist|photographer|architect|designer|calligraph|cartoonist|caricaturist|ceramic|maler|peintre|pittore",
    re.IGNORECASE,
)


@dataclass
class Entry:
    id: str
    names: list[str]
    """The preferred one first."""
    life: Life = field(default_factory=Life)
    description: str | None = None
    identifiers: dict[str, str] = field(default_factory=dict)
    in_the_arts: bool | None = None
    """Whether it is an artist, or a style of visual art. None if nothing says."""
    works: Years | None = None
    """When most of the artist's dated works were made."""
    renown: int = 0
    """How many Wikimedia sites have a page on it."""
    influences: list[tuple[str, str]] = field(default_factory=list)

    @cached_property
    def spellings(self) -> list[Spelling]:
        return list(dict.fromkeys(each for name in self.names for each in spellings(name)))

    def candidate(self, score: float | None = None, reason: str = "") -> Candidate:
        return Candidate(
            self.id, self.names[0], self.description, self.life, self.identifiers, self.influences, score, reason
        )


class Authority(Protocol):
    name: str

    def identified(self, subjects: Sequence[Entry]) -> Mapping[str, Entry]:
        """By subject, the record that has one of its identifiers."""

    def search(self, subjects: Sequence[Entry]) -> Mapping[str, Sequence[Entry]]:
        """By subject, the records that might describe it."""


def names_an_art(occupation: str) -> bool:
    return bool(_ART_WORK.search(occupation))


def identifier_in(text: str, scheme: str) -> str | None:
    """From a bare identifier or its address."""
    found = re.fullmatch(rf"(?:\S*[/:])?({IDENTIFIER[scheme]})/?", text.strip(), re.IGNORECASE | re.ASCII)
    return found[1].upper() if found else None


def page_of(identifiers: Mapping[str, str]) -> str | None:
    return next((page + identifiers[scheme] for scheme, page in _PAGE.items() if scheme in identifiers), None)
