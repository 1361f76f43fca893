"""A folder of images as records: one subfolder per artist, or WikiArt's Style/artist-name_title-year.jpg."""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from artlineage.ingest.catalog import read_styles
from artlineage.ingest.credits import read_credits
from artlineage.ingest.dates import read_date
from artlineage.ingest.makers import read_maker
from artlineage.ingest.names import name_key, tidy
from artlineage.ingest.notes import Notes
from artlineage.ingest.paths import IMAGE_SUFFIXES, portable
from artlineage.ingest.records import Reading, Record
from artlineage.model.errors import ArtlineageError
from artlineage.model.periods import LONGEST_LIFE, span

LAYOUTS = ("artists", "wikiart")
_UNREADABLE_PICTURES = frozenset({".bmp", ".heic", ".jp2", ".psd", ".cr2", ".nef", ".dng", ".pdf"})
_SYSTEM_FOLDERS = ("__MACOSX", "@eaDir", "$RECYCLE.BIN", "System Volume Information")
_WIKIART_NAME = re.compile(r"([^_ ]+)_(.*[^\W\d].*)")
_STYLE = re.compile(r"ism\b|\bart\b|painting|renaissance|baroque|rococo|ukiyo|gothic|abstract|nouveau", re.I)
_DATED = re.compile(r"(.*[^\W\d].*?)[-_ ,(]+((?:c\.? ?)?(?:1[0-9]|20)\d\d)\)?(?:-\d\d?)?(?: ?\(\d+\))?")
_NUMBERED = re.compile(r"(?:^|[\W_])(?:img|dsc\w?|scan|image|photo|pic|inv|no|nr|cat|work|obj|id|p)$", re.I)


def list_images(folder: Path, notes: Notes) -> tuple[list[str], bool]:
    """The images' paths within the folder, and whether all of it could be read."""
    images, failures, visited = [], [], set()
    for top, folders, files in os.walk(folder, onerror=lambda error: failures.append(error.filename), followlinks=True):
        here = Path(top)
        if here.resolve() in visited:
            folders.clear()
            continue
        visited.add(here.resolve())
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in _SYSTEM_FOLDERS)
        within = here.relative_to(folder).as_posix()
        for name in sorted(name for name in files if not name.startswith(".")):
            image, suffix = name if within == "." else f"{within}/{name}", os.path.splitext(name)[1].lower()  # noqa: PTH122
            if re.search(r"[\ud800-\udfff]", image):
                notes.skip(ascii(image), "its name is not valid text; rename it")
            elif suffix in IMAGE_SUFFIXES:
                images.append(image)
            elif suffix in _UNREADABLE_PICTURES:
                notes.skip(image, "this format cannot be read; save it as JPEG, PNG, TIFF or WebP")
            elif not (here / name).exists():
                failures.append(here / name)
    for failure in failures:
        notes.skip(str(failure), "cannot be opened")
    return images, not failures


def read_names(root: Path, images: Sequence[str], notes: Notes, layout: str | None) -> Reading:
    """Records from what the images' paths say."""
    paths = [PurePosixPath(portable(image)) for image in images]
    layout = layout or _layout_of(paths)
    if layout not in LAYOUTS:
        raise ArtlineageError(f"'{layout}' is not a layout. Choose from: {', '.join(LAYOUTS)}.")
    reading = Reading([], {"layout": layout})
    for image, path in zip(images, paths, strict=True):
        credit, title, style = path.parts[0] if len(path.parts) > 1 else None, path.stem, ""
        if layout == "wikiart":
            credit, _, title = path.stem.partition("_") if "_" in path.stem else (None, "", path.stem)
            style = path.parent.name
        if credit is None:
            notes.warn(image, "its path names no artist, so it does not count towards influence")
        dated = _DATED.fullmatch(title)
        date = dated[2] if dated and not _NUMBERED.search(dated[1]) and read_date(dated[2]) else None
        record = Record(
            image=image,
            file=str(root / image),
            title=_title(dated[1] if dated and date else title),
            date=date,
            years=read_date(date) if date else None,
            credit=credit,
            makers=[(read_maker(each, {}, image, notes), each.attribution) for each in read_credits(credit or "")],
            styles=read_styles(style),
        )
        reading.rows.append((image, record))
    if layout == "artists":
        _drop_serial_numbers([record for _, record in reading.rows])
    return reading


def _title(stem: str) -> str:
    title = tidy(stem if " " in stem else re.sub(r"[-_]+", " ", stem))
    return title[:1].upper() + title[1:]


def _layout_of(paths: Sequence[PurePosixPath]) -> str:
    named = [(path, match[1]) for path in paths if (match := _WIKIART_NAME.fullmatch(path.stem))]
    # In Monet/monet_poppies.jpg the prefix only repeats the folder.
    named = [(path, prefix) for path, prefix in named if name_key(prefix) not in name_key(path.parent.name)]
    if len(named) <= 0.8 * len(paths):
        return "artists"
    folders = {path.parent.name.replace("_", " ") for path, _ in named}
    if 2 * sum(bool(_STYLE.search(folder)) for folder in folders) >= len(folders):
        return "wikiart"
    if 2 * sum("-" in prefix and prefix.islower() for _, prefix in named) < len(named):
        return "artists"
    if folders == {""}:
        return "wikiart"
    raise ArtlineageError(
        f"In '{named[0][0]}' the artist could be the folder or the start of the file name. "
        "Say which with --layout artists or --layout wikiart."
    )


def _drop_serial_numbers(records: Sequence[Record]) -> None:
    """Numbers at the end of one artist's file names are not years if they span more than a life."""
    by_artist = defaultdict(list)
    for record in records:
        by_artist[record.credit].append(record)
    for own in by_artist.values():
        years = span(record.years for record in own if record.years)
        if years and years.last - years.first > LONGEST_LIFE:
            for record in own:
                record.title, record.date, record.years = _title(PurePosixPath(record.image).stem), None, None
