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


@dataclass(frozen=True)
class Hints:
    """What the user says about a source that does not speak for itself."""

    columns: Mapping[str, str] = field(default_factory=dict)
    images: Path | None = None
    layout: str | None = None
    encoding: str | None = None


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
