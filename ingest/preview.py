"""How a source was understood, as a table to read before anything is embedded or written."""

from collections import Counter
from pathlib import Path

from artlineage.ingest.assemble import assemble
from artlineage.ingest.directory import label
from artlineage.ingest.identity import Census
from artlineage.ingest.images import BadImage, check_size, open_header
from artlineage.ingest.ledger import Ledger
from artlineage.ingest.notes import Notes
from artlineage.ingest.paths import is_url, portable
from artlineage.ingest.records import Reading, Record, Source
from artlineage.ingest.vector_files import VectorFile
from artlineage.ingest.vectorise import Vectorised, missing_image
from artlineage.model.periods import Years

COLUMNS = ("kind", "found", "understood", "rows")
Line = tuple[str, str, str, int | None]


def preview(reading: Reading, source: Source, given: VectorFile | None, notes: Notes) -> list[Line]:
    records = source.records = [record for _, record in reading.rows]
    for number, record in enumerate(records):
        record.id = record.vector_key = str(number)
    lines: list[Line] = [("column", name, role, None) for role, name in reading.columns.items()]
    lines += [
        ("column", name, "kept as a property", None) for name in dict.fromkeys(k for r in records for k in r.extra)
    ]

    census = Census([source], Notes())
    credits = Counter((record.credit or "", _makers(record, census)) for record in records)
    lines += [("artist", credit, makers, count) for (credit, makers), count in sorted(credits.items())]
    dates = Counter((record.date, _spelled(record.years)) for record in records if record.date)
    lines += [("date", date, years, count) for (date, years), count in sorted(dates.items())]
    styles = Counter(style for record in records for style in record.styles)
    lines += [("style", style, style, count) for style, count in sorted(styles.items())]

    if "image" in reading.columns or "layout" in reading.columns:
        checked = Vectorised(notes)
        for row in reading.rows:
            if cause := _fault(row[1], given):
                checked.reject(row, cause)
    else:
        notes.warn(Path(source.path).name, "no column names the images; give one with --column image=NAME")
    for artist, other in assemble(Ledger([source]), notes).unmatched:
        notes.warn(f"{artist} ← {other}", "this documented pair does not name two artists of this source")
    return lines + [(note.kind, note.where, note.message, None) for note in notes.entries]


def _makers(record: Record, census: Census) -> str:
    described = []
    for maker, attribution in record.makers:
        person = census.who(0, maker, record.years).person("")
        life = person.life
        active = (
            f", active {life.active_from or ''}–{life.active_to or ''}" if life.active_from or life.active_to else ""
        )
        described.append(label(person) + active + ("" if attribution == "artist" else f" [{attribution}]"))
    return "; ".join(described) or "no known artist"


def _spelled(years: Years | None) -> str:
    if years is None:
        return "no date"
    return str(years.first) if years.first == years.last else f"{years.first} to {years.last}"


def _fault(record: Record, given: VectorFile | None) -> str | None:
    if given:
        return None if portable(record.image) in given.rows else "the file of vectors lacks it"
    if not record.file:
        return None if is_url(record.image) else missing_image(record)
    try:
        check_size(Path(record.file).stat())
        open_header(record.file)
    except (OSError, BadImage) as error:
        return str(error)
    return None
