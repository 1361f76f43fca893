"""Giving each record a cached vector, from its image or from a file of vectors."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from artlineage.ingest.cache import Cache
from artlineage.ingest.embedding import embed_paths, hash_files
from artlineage.ingest.images import MOST_BYTES, BadImage
from artlineage.ingest.notes import Notes
from artlineage.ingest.paths import is_url, portable
from artlineage.ingest.progress import progress
from artlineage.ingest.records import Record
from artlineage.ingest.vector_files import VectorFile, vector_key
from artlineage.model.arrays import unit

Row = tuple[str, Record]


@dataclass
class Vectorised:
    notes: Notes
    usable: list[Row] = field(default_factory=list)
    unusable: list[Record] = field(default_factory=list)
    embedded: int = 0

    def reject(self, row: Row, cause: object) -> None:
        where, record = row
        self.notes.skip(where, str(cause) if record.image in ("", where) else f"{record.image}: {cause}")
        self.unusable.append(record)


def missing_image(record: Record) -> str:
    return "no such file" if record.image else "no image is named"


def from_images(rows: Sequence[Row], model: str, cache: Cache, downloads: Path, notes: Notes) -> Vectorised:
    result = Vectorised(notes)
    failures = _download([record for _, record in rows if is_url(record.image)], downloads)
    result.embedded, contents = embed_paths({record.file for _, record in rows if record.file}, model, cache)
    for row in rows:
        record = row[1]
        content = (
            contents[record.file] if record.file else BadImage(failures.get(record.image) or missing_image(record))
        )
        if isinstance(content, str):
            record.content = record.vector_key = content
            result.usable.append(row)
            continue
        result.reject(row, content)
        if record.file and is_url(record.image):  # An error page served as an image is asked for again next time.
            Path(record.file).unlink(missing_ok=True)
    return result


def from_file(rows: Sequence[Row], given: VectorFile, model: str, cache: Cache, notes: Notes) -> Vectorised:
    result = Vectorised(notes)
    hashed = {} if given.contents else hash_files({record.file for _, record in rows if record.file}, cache)
    sound = np.asarray(np.isfinite(given.vectors).all(axis=1) & given.vectors.any(axis=1))
    vectors, outlines = {}, {}
    for row in rows:
        record = row[1]
        at = given.rows.get(portable(record.image))
        if at is None or not sound[at]:
            result.reject(row, "the file of vectors lacks it" if at is None else "its vector is zero or not a number")
            continue
        content = given.contents[at] if given.contents else hashed.get(record.file or "")
        record.content = content if isinstance(content, str) else None
        record.vector_key = vector_key(given.vectors[at])
        vectors[record.vector_key] = unit(given.vectors[at].astype(np.float64)).astype(np.float32)
        if given.outlines is not None:
            outlines[record.vector_key] = given.outlines[at]
        result.usable.append(row)
    cache.put(model, vectors, outlines)
    return result


def _download(records: Sequence[Record], folder: Path) -> dict[str, str]:
    """One at a time, as museums' servers ask. Returns the cause of each failure."""
    if not records:
        return {}
    from artlineage.ingest.http import Client, FetchError

    client, failures = Client(folder), {}
    with progress("Downloading", len(records), "images") as bar:
        for record in records:
            try:
                record.file = str(client.download(record.image, MOST_BYTES))
            except FetchError as error:
                failures[record.image] = str(error)
            bar.update()
    return failures
