"""The main job: files to vectors, then one transaction that brings the whole graph up to date."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from artlineage import one_model
from artlineage.flagging import find_flags
from artlineage.graph.capacity import require_room
from artlineage.graph.read import read_embedded, read_ledger, read_run, read_settings, read_vectors
from artlineage.graph.schema import read_summary
from artlineage.graph.sync import Sync
from artlineage.graph.write_holdings import write_holdings, write_ledger, write_vectors
from artlineage.ingest.assemble import assemble
from artlineage.ingest.cache import Cache
from artlineage.ingest.encoders import GIVEN
from artlineage.ingest.ledger import Ledger, update_artists, update_influences
from artlineage.ingest.makers import read_artists, read_influences
from artlineage.ingest.notes import Notes
from artlineage.ingest.painting_ids import without_repeats
from artlineage.ingest.pictures import FilePictures
from artlineage.ingest.preview import Line, preview
from artlineage.ingest.records import Record, Source
from artlineage.ingest.sources import Hints, read_source
from artlineage.ingest.vector_files import read_vectors as read_vector_file
from artlineage.ingest.vector_files import write_vectors as write_vector_file
from artlineage.ingest.vectorise import Vectorised, from_file, from_images
from artlineage.model.arrays import Floats
from artlineage.model.errors import ArtlineageError
from artlineage.model.holdings import Holdings
from artlineage.model.rescans import find_rescans
from artlineage.model.settings import Settings
from artlineage.ranking import Ranker
from artlineage.store import Store

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    source: Path
    hints: Hints
    artists: Path | None = None
    influences: Path | None = None
    vectors: Path | None = None
    model: str | None = None
    prune: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)


class Ingest:
    """Reads every file first, so that a mistake in one costs no waiting."""

    def __init__(self, request: Request, notes: Notes, dry_run: bool = False) -> None:
        self.request, self.notes = request, notes
        Settings().changed(**request.options)
        hints = request.hints
        self.reading = read_source(request.source, hints, notes, ("artist",) if dry_run else ("image", "artist"))
        self.artists = read_artists(request.artists, notes, hints.encoding) if request.artists else None
        self.influences = read_influences(request.influences, notes, hints.encoding) if request.influences else None
        self.given = read_vector_file(request.vectors) if request.vectors else None

    def preview(self) -> list[Line]:
        source = Source(str(self.request.source), [], self.artists or [], self.influences or [])
        return preview(self.reading, source, self.given, self.notes)

    def run(self, store: Store) -> dict[str, Any]:
        model = one_model.choose_model(self.request.model, self.given, store.summary().model)
        with store.cache() as cache:
            if self.given:
                rows = from_file(self.reading.rows, self.given, model, cache, self.notes)
            else:
                rows = from_images(self.reading.rows, model, cache, store.downloads, self.notes)
            _require_usable(rows, self.request.source)
            records = without_repeats(rows.usable, self.notes)
            self.notes.tell()
            with store.writing() as sync:
                outcome = self._write(sync, cache, model, records, rows)
        self.notes.tell()
        return outcome

    def _write(self, sync: Sync, cache: Cache, model: str, records: list[Record], rows: Vectorised) -> dict[str, Any]:
        stored, ledger = read_summary(sync.tx), Ledger.unpack(read_ledger(sync.tx))
        settings = read_settings(sync.tx).changed(**self.request.options)
        before = {record.id: record.vector_key for record in ledger.records()}
        self._enter(ledger, records, rows.unusable)
        switched = stored.model not in (None, model)
        others = one_model.follow(ledger, records)
        if switched and others:
            rows.embedded += one_model.convert(others, stored.model or "", model, cache)

        embedded = {} if switched else read_embedded(sync.tx)
        fresh = {record.vector_key for record in ledger.records() if embedded.get(record.id) != record.vector_key}
        dimensions = len(cache.vectors(model, [records[0].vector_key])[records[0].vector_key])
        artists = {maker.name for record in records for maker, _ in record.makers}
        new_suggestions = settings.most_suggestions(len(artists)) - read_run(sync.tx).suggestions
        require_room(sync.memory_limit, len(fresh), dimensions, new_suggestions)
        vectors: dict[str, Floats] = {}
        if fresh:
            vectors = cache.vectors(model, {*before.values(), *(record.vector_key for record in ledger.records())})
            vectors |= read_vectors(sync.tx, (id for id, key in embedded.items() if key not in vectors))
            if lost := [record for record in others if record.vector_key not in vectors]:
                raise ArtlineageError(f"{lost[0].image} has lost its vector. Ingest its source again first.")
            if others and self.given:
                one_model.check_one_space(records, others, before if model.startswith(GIVEN) else {}, vectors)
            _note_rescans(ledger, vectors, fresh, cache)

        if ledger.flags:  # A collection that has been cleaned stays so.
            ledger.flags |= _new_flags(ledger, records, model, cache)

        holdings = assemble(ledger, self.notes)
        self._report(holdings, {record.id for record in records})
        removed = write_holdings(sync, holdings)
        write_vectors(sync, [each for each in holdings.paintings if each.vector_key in fresh], vectors)
        vectors.clear()
        write_ledger(sync, ledger.pack(), model, dimensions, holdings)
        suggestions = Ranker(sync.tx, cache, model).rank(sync, settings)
        return {
            "artists": len(holdings.people),
            "paintings": len(holdings.paintings),
            "documented": len(holdings.documented),
            "suggestions": suggestions,
            "embedded": rows.embedded,
            "skipped": len(self.notes.skipped),
            "removed": removed,
            "changes": sync.changes,
            "method": settings.method,
            "model": model,
        }

    def _enter(self, ledger: Ledger, records: list[Record], unusable: list[Record]) -> None:
        prune = self.request.prune and self.reading.complete
        if self.request.prune and not prune:
            self.notes.warn(self.request.source.name, "nothing was pruned, because part of it could not be read")
        source = ledger.source_at(self.request.source, records)
        ledger.update(source, records, unusable, prune)
        if self.artists is not None:
            update_artists(source, self.artists, prune)
        if self.influences is not None:
            update_influences(source, self.influences, prune)

    def _report(self, holdings: Holdings, arriving: set[str]) -> None:
        paintings = {painting.id: painting for painting in holdings.paintings}
        for painting in holdings.paintings:
            other = paintings.get(painting.duplicate_of or "")
            if (
                other
                and arriving & {painting.id, other.id}
                and painting.attributions.keys() != other.attributions.keys()
            ):
                self.notes.warn(
                    f"{painting.image} ({painting.credit})",
                    f"a duplicate of {other.image} ({other.credit}), and so no evidence of influence between the two",
                )
        given = {(each.artist, each.influenced_by) for each in self.influences or ()}
        for artist, source in holdings.unmatched:
            if (artist, source) in given:
                self.notes.warn(f"{artist} ← {source}", "this pair waits until it names two artists of the collection")


def embed(store: Store, source: Path, out: Path, hints: Hints, named_model: str | None, notes: Notes) -> dict[str, Any]:
    if not out.parent.is_dir() or (out.exists() and out.suffix != ".npz"):
        raise ArtlineageError(f"Cannot write the vectors to {out}. Name an .npz file in a folder that exists.")
    reading = read_source(source, hints, notes, required=("image",))
    notes.entries = notes.skipped  # Doubts about names and dates do not touch the vectors.
    model = one_model.choose_model(named_model, None, None)
    with store.cache() as cache:
        rows = from_images(reading.rows, model, cache, store.downloads, notes)
        _require_usable(rows, source)
        records = list({record.image: record for _, record in rows.usable}.values())
        write_vector_file(out, records, model, cache)
    notes.tell()
    return {
        "images": len(records),
        "embedded": rows.embedded,
        "skipped": len(notes.skipped),
        "model": model,
        "file": str(out),
    }


def _require_usable(rows: Vectorised, source: Path) -> None:
    if not rows.usable:
        causes = f" {rows.notes.first_causes()}." if rows.notes.skipped else ""
        raise ArtlineageError(f"{source} has no usable painting, so nothing was changed.{causes}")


def _new_flags(ledger: Ledger, records: list[Record], model: str, cache: Cache) -> dict[str, list[str]]:
    files = {each.vector_key: each.file for each in records if each.is_picture and each.vector_key not in ledger.flags}
    vectors = cache.vectors(model, files)
    pictures = FilePictures.of(cache, list(files.values()), model, np.array([vectors[key] for key in files]))
    found = zip(files, find_flags(pictures, [None] * len(files)), strict=True)
    return {key: flags for key, flags in found if flags is not None}


def _note_rescans(ledger: Ledger, vectors: Mapping[str, Floats], fresh: set[str], cache: Cache) -> None:
    present = {record.vector_key for record in ledger.records()}
    keys = sorted(present)
    new = np.array([row for row, key in enumerate(keys) if key in fresh and cache.outline(key) is not None], dtype=int)
    found = find_rescans(np.array([vectors[key] for key in keys]), new, lambda row: cache.outline(keys[row]))
    kept = (pair for pair in ledger.rescans if present.issuperset(pair))
    ledger.rescans = sorted({*kept, *((keys[one], keys[other]) for one, other in found)})
