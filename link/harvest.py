"""The folder that `collect` fills: images, a catalog, artists and documented pairs."""

import csv
import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from artlineage.ingest.http import Client, FetchError, Refused
from artlineage.ingest.images import BadImage, open_header
from artlineage.ingest.inert import inert
from artlineage.ingest.notes import Notes
from artlineage.ingest.sources import COLLECTED
from artlineage.ingest.tables import read_table
from artlineage.link.licences import Licence
from artlineage.link.services import Outage
from artlineage.model.errors import ArtlineageError

LONGEST_SIDE = 960  # One of the few widths that Commons serves, and far more than a model looks at.
_LARGEST_IMAGE = 100 * 1024**2
_FAILURES_IN_A_ROW = 5
_SUFFIXES = {"jpeg": "jpg", "uhdr": "jpg", "tiff": "tif", "heif": "avif"}


@dataclass
class Offer:
    """A picture that a service has."""

    id: str
    urls: Sequence[str]
    """The later ones are for a server that refuses the first."""
    licence: Licence
    source: str
    cells: dict[str, str | None] = field(default_factory=dict)


class Sheet:
    """A CSV file that only grows. Rows that are there stay as they are, since the user may have corrected them."""

    def __init__(self, path: Path, columns: Sequence[str], key: Sequence[str]) -> None:
        self.path, self.columns, self._key = path, list(columns), key
        self.rows: list[dict[str, str]] = []
        if path.exists():
            notes = Notes()
            table = read_table(path, lambda cells: len(set(columns) & set(cells)), notes)
            if notes.skipped or not set(key) <= set(table.header):
                cause = notes.first_causes() or f"it needs the columns {', '.join(key)}"
                raise ArtlineageError(f"Cannot add to {path}: {cause}.")
            self.columns = list(dict.fromkeys([*table.header, *columns]))
            self.rows = [dict(zip(table.header, cells, strict=True)) for _, cells in table.rows]
        self._by_key = {tuple(row[name] for name in key): row for row in self.rows}
        self._saved = len(self.rows) if path.exists() else None

    def find(self, *key: str) -> dict[str, str] | None:
        return self._by_key.get(tuple(map(inert, key)))

    def add(self, cells: Mapping[str, str | None]) -> dict[str, str]:
        row = {name: inert(text or "") for name, text in cells.items()}
        if self._by_key.setdefault(key := tuple(row[name] for name in self._key), row) is row:
            self.rows.append(row)
        return self._by_key[key]

    def save(self) -> None:
        if self._saved == len(self.rows):
            return
        partial = self.path.with_name(f".{self.path.name}.partial")
        with partial.open("w", encoding="utf-8-sig", newline="") as file:  # The mark tells Excel the encoding.
            writer = csv.DictWriter(file, self.columns)
            writer.writeheader()
            writer.writerows(self.rows)
        partial.replace(self.path)
        self._saved = len(self.rows)


def bookkeeping(folder: Path) -> Path:
    """Holds the cached replies, and marks the folder as one that `collect` may write to."""
    ours = folder / COLLECTED
    if folder.is_file() or (folder.is_dir() and not ours.is_dir() and any(folder.glob("[!.]*"))):
        raise ArtlineageError(f"{folder} holds other things. Name a new folder, or one that `collect` made.")
    ours.mkdir(parents=True, exist_ok=True)
    return ours


class Harvest:
    def __init__(self, folder: Path, notes: Notes, any_licence: bool, limit: int | None) -> None:
        self.folder, self.notes, self._any_licence, self._limit = folder, notes, any_licence, limit
        about = ("id", "image", "artist", "artist_dates", "artist_wikidata", "title", "date", "style", "medium")
        rights = (
            "object_type",
            "object_wikidata",
            "licence",
            "licence_url",
            "image_credit",
            "source",
            "downloaded_from",
        )
        self.catalog = Sheet(folder / "catalog.csv", (*about, *rights), ("id",))
        self.artists = Sheet(
            folder / "artists.csv", ("artist", "born", "died", "aliases", "wikidata", "ulan"), ("wikidata",)
        )
        pair = ("artist", "influenced_by", "source", "kind")
        self.influences = Sheet(folder / "influences.csv", pair, pair)
        self.taken = self.downloaded = self.unreached = 0
        self.unfree = Counter[str]()
        self._failures = 0

    @property
    def full(self) -> bool:
        return self._limit is not None and self.taken + self.unreached >= self._limit

    def take(self, offers: Iterable[Offer], client: Client, most: int | None = None) -> int:
        """Returns how many the folder holds. An image that is out of reach today keeps its place for the next run."""
        before, places = self.taken, self.taken + self.unreached
        for offer in () if self.full else offers:
            if offer.licence.free or self._any_licence:
                self._take(offer, client)
            else:
                self.unfree[offer.licence.name] += 1
            if self.full or self.taken + self.unreached - places == most:
                break
        return self.taken - before

    def save(self) -> None:
        for sheet in (self.catalog, self.artists, self.influences):
            if sheet.rows:
                sheet.save()

    def _take(self, offer: Offer, client: Client) -> None:
        # Named by a hash, never by anything that a server says.
        stem = self.folder / "images" / hashlib.sha256(offer.id.encode()).hexdigest()[:20]
        files = (stem.with_suffix(f".{suffix}") for suffix in ("jpg", "png", "tif", "webp", "gif", "avif"))
        image, url = next(filter(Path.exists, files), None), offer.urls[0]
        try:
            if image is None:
                image, url = self._download(offer.urls, stem, client)
                self.downloaded += 1
        except (Refused, BadImage) as error:
            return self.notes.skip(offer.source, str(error))
        except FetchError as error:
            self.notes.skip(offer.source, f"{error}; the next run tries again")
            self.unreached, self._failures = self.unreached + 1, self._failures + 1
            if self._failures == _FAILURES_IN_A_ROW:
                raise Outage(f"The images' server is not available: {error}.") from error
            return None
        self.taken, self._failures = self.taken + 1, 0
        rights = {"licence": offer.licence.name, "licence_url": offer.licence.url, "source": offer.source}
        self.catalog.add(
            {"id": offer.id, "image": f"images/{image.name}", **offer.cells, **rights, "downloaded_from": url}
        )
        return None

    def _download(self, urls: Sequence[str], stem: Path, client: Client) -> tuple[Path, str]:
        try:
            file = client.download(urls[0], _LARGEST_IMAGE)
        except Refused:
            if len(urls) == 1:
                raise
            return self._download(urls[1:], stem, client)
        try:
            kind = open_header(str(file)).get("vips-loader").partition("load")[0]
            stem.parent.mkdir(exist_ok=True)
            return file.replace(stem.with_suffix(f".{_SUFFIXES.get(kind, kind)}")), urls[0]
        finally:
            file.unlink(missing_ok=True)
