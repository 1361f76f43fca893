"""Reading whatever the user names as a source."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from artlineage.ingest.catalog import read_catalog
from artlineage.ingest.folders import list_images, read_names
from artlineage.ingest.notes import Notes
from artlineage.ingest.paths import IMAGE_SUFFIXES, Locator
from artlineage.ingest.records import Reading
from artlineage.ingest.tables import read_text
from artlineage.model.errors import ArtlineageError

COLLECTED = ".collect"
"""Marks a folder that `collect` has filled."""


@dataclass(frozen=True)
class Hints:
    """What the user says about a source that does not speak for itself."""

    columns: Mapping[str, str] = field(default_factory=dict)
    images: Path | None = None
    layout: str | None = None
    encoding: str | None = None


def with_companions(
    source: Path, artists: Path | None, influences: Path | None
) -> tuple[Path, Path | None, Path | None]:
    """A collected folder stands for its catalog, artists and pairs."""
    if not (source / COLLECTED).is_dir():
        return source, artists, influences
    found = [file if (file := source / name).exists() else None for name in ("artists.csv", "influences.csv")]
    return source / "catalog.csv", artists or found[0], influences or found[1]


def read_source(path: Path, hints: Hints, notes: Notes, required: tuple[str, ...] = ("image", "artist")) -> Reading:
    if not path.exists():
        raise ArtlineageError(f"{path} does not exist.")
    if path.is_dir():
        images, complete = list_images(path, notes)
        reading = read_names(path, images, notes, hints.layout if "artist" in required else "artists")
        reading.complete = complete
        return reading
    if path.suffix.lower() in IMAGE_SUFFIXES:
        raise ArtlineageError(f"{path} is one image. Name a catalog, or the folder that holds the artists' folders.")
    root = hints.images or path.parent
    locator = Locator(root)
    if path.suffix.lower() == ".txt":
        lines = [line.strip() for line in read_text(path, Notes(), hints.encoding).split("\n") if line.strip()]
        if lines and Path(lines[0]).suffix.lower() in IMAGE_SUFFIXES:
            reading = read_names(root, lines, notes, hints.layout)
            for _, record in reading.rows:
                record.file = locator.find(record.image)
            return reading
    return read_catalog(path, locator, notes, hints.columns, hints.encoding, required)
