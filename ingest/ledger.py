"""The ledger: all that files and commands have said. The graph's artists and paintings are derived from it."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter

from artlineage.ingest.artist_ids import Known
from artlineage.ingest.links import Links
from artlineage.ingest.names import name_key
from artlineage.ingest.painting_ids import name_new, recognise
from artlineage.ingest.paths import portable
from artlineage.ingest.records import Influence, Maker, Record, Source


@dataclass
class Ledger:
    sources: list[Source] = field(default_factory=list)
    artists: dict[str, Known] = field(default_factory=dict)
    pruned: dict[str, str] = field(default_factory=dict)
    rescans: list[tuple[str, str]] = field(default_factory=list)
    """Pairs of vector keys that show one picture."""
    predicted: dict[str, tuple[str, float]] = field(default_factory=dict)
    """By vector key: a predicted style and its confidence."""
    flags: dict[str, list[str]] = field(default_factory=dict)
    """By vector key: what cleaning found, for each picture that it has examined."""
    artist_links: dict[str, Links] = field(default_factory=dict)
    """By artist id."""
    style_links: dict[str, Links] = field(default_factory=dict)
    """By style key."""

    @classmethod
    def unpack(cls, data: bytes | None) -> "Ledger":
        return TypeAdapter(cls).validate_json(zlib.decompress(data)) if data else cls()

    def pack(self) -> bytes:
        return zlib.compress(TypeAdapter(Ledger).dump_json(self), 1)

    def records(self) -> Iterator[Record]:
        return (record for source in self.sources for record in source.records)

    def source_at(self, path: Path, records: Sequence[Record]) -> Source:
        """The source that was read from this path, or that has been moved to it, or else a new one."""
        if known := next((source for source in self.sources if source.path == str(path)), None):
            return known
        arriving = {record.vector_key for record in records}
        for source in self.sources:
            if not Path(source.path).exists() and 2 * sum(r.vector_key in arriving for r in source.records) > len(
                source.records
            ):
                self.pruned = {id: str(path) if was == source.path else was for id, was in self.pruned.items()}
                source.path = str(path)
                return source
        self.sources.append(Source(str(path)))
        return self.sources[-1]

    def update(self, source: Source, records: Sequence[Record], unusable: Sequence[Record], prune: bool) -> None:
        """A row that is still listed has not left the source, even if its image cannot be read today."""
        elsewhere = [record for other in self.sources if other is not source for record in other.records]
        recognise(records, source.records, elsewhere)
        name_new(records, source, {record.id for record in self.records()}, self.pruned)
        fresh = {record.id: record for record in records}
        listed = {sign for record in unusable for sign in (record.catalog_id, portable(record.image)) if sign}
        for old in source.records:
            if old.id in fresh:
                new = fresh[old.id]  # A file of vectors says nothing of the images.
                new.content, new.file = new.content or old.content, new.file or old.file
            elif not prune or old.catalog_id in listed or portable(old.image) in listed:
                fresh[old.id] = old
            else:
                self.pruned[old.id] = source.path
        source.records = sorted(fresh.values(), key=lambda record: record.id)
        self.pruned = {id: path for id, path in self.pruned.items() if id not in fresh}


def update_artists(source: Source, artists: Sequence[Maker], prune: bool) -> None:
    renewed = {name_key(name) for maker in artists for name in (maker.name, *maker.aliases)}
    renewed_ids = {maker.artist_id for maker in artists if maker.artist_id}
    kept = [old for old in source.artists if name_key(old.name) not in renewed and old.artist_id not in renewed_ids]
    source.artists = [*artists, *([] if prune else kept)]


def update_influences(source: Source, influences: Sequence[Influence], prune: bool) -> None:
    source.influences = list(dict.fromkeys([*([] if prune else source.influences), *influences]))
