"""What the user's files say, as read. These records are stored, so a change to them is a change of format."""

from dataclasses import dataclass, field

from artlineage.model.holdings import INFLUENCE
from artlineage.model.periods import Life, Years


@dataclass(frozen=True)
class Maker:
    """An artist as one file describes them."""

    name: str
    life: Life = field(default_factory=Life)
    dates: str | None = None
    artist_id: str | None = None
    wikidata: str | None = None
    ulan: str | None = None
    aliases: tuple[str, ...] = ()


@dataclass
class Record:
    """One row of a catalog, or one file of a folder."""

    image: str
    file: str | None = None
    catalog_id: str | None = None
    title: str | None = None
    date: str | None = None
    years: Years | None = None
    credit: str | None = None
    makers: list[tuple[Maker, str]] = field(default_factory=list)
    """Each with the attribution."""
    styles: list[str] = field(default_factory=list)
    is_picture: bool = True
    extra: dict[str, str] = field(default_factory=dict)
    content: str | None = None
    """The SHA-256 of the image file."""
    vector_key: str = ""
    id: str = ""


@dataclass(frozen=True)
class Influence:
    artist: str
    influenced_by: str
    source: str
    kind: str = INFLUENCE


@dataclass
class Source:
    """A catalog or folder, with the artists and influences that were given beside it."""

    path: str
    records: list[Record] = field(default_factory=list)
    artists: list[Maker] = field(default_factory=list)
    influences: list[Influence] = field(default_factory=list)


@dataclass
class Reading:
    """The records of one source, fresh from its files."""

    rows: list[tuple[str, Record]]
    """Each with its place, for messages."""
    columns: dict[str, str] = field(default_factory=dict)
    complete: bool = True
    """False if some part could not be read at all, so that nobody can say what has left the source."""
