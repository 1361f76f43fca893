"""Everything that is known of a collection's artists and paintings, ready to be stored."""

from dataclasses import dataclass, field

from artlineage.model.collection import Pair
from artlineage.model.periods import Life, Years

# The kinds of documented pair.
INFLUENCE = "influenced by"
TRAINING = "student of"


@dataclass
class Person:
    id: str
    name: str
    life: Life
    dates: str | None = None
    aliases: list[str] = field(default_factory=list)
    wikidata: str | None = None
    ulan: str | None = None
    life_sources: dict[str, str] = field(default_factory=dict)
    """The authority that gave `born` or `died`, where the user did not."""
    authority_ids: list[str] = field(default_factory=list)


@dataclass
class Painting:
    id: str
    vector_key: str
    image: str
    file: str | None
    catalog_id: str | None
    title: str | None
    date: str | None
    years: Years | None
    credit: str | None
    attributions: dict[str, str]
    """By artist id."""
    styles: list[str]
    is_picture: bool
    duplicate_of: str | None
    extra: dict[str, str]
    predicted: tuple[str, float] | None = None
    """A style and its confidence, for a painting to which the catalog gives none."""
    flags: list[str] | None = None


@dataclass
class Holdings:
    people: list[Person]
    paintings: list[Painting]
    documented: dict[Pair, list[str]]
    """Each pair with the sources that document it."""
    unmatched: list[tuple[str, str]]
    """Documented pairs, by name, with an artist whom the collection lacks."""
    merged: dict[str, str]
    """Artist ids that have ended, and the id that each became part of."""
    kinds: dict[Pair, list[str]] = field(default_factory=dict)
    """Of each documented pair."""
    style_identifiers: dict[str, dict[str, str]] = field(default_factory=dict)
    """For every style, by scheme."""
