"""Files of rows, in any usual format, as cells of text."""

import csv
import io
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time
from itertools import islice
from pathlib import Path
from typing import Any

from artlineage.ingest.notes import Notes
from artlineage.model.errors import ArtlineageError

MOST_BYTES = 2 * 1024**3
MOST_ROWS = 2_000_000
LONGEST_CELL = 1_000_000
_HEADER_WITHIN = 50
_SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
# Offered the Central European or DOS encodings too, the detector misreads one Western catalog in five.
_USUAL_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1253", "cp1254", "mac-roman", "cp932", "gb18030", "big5", "cp949"),
)
# A symbol, or a letter of another script, in the middle of a Latin word.
_GARBLED = re.compile(r"[A-Za-z]{2,20}[³¹¾¿£¥¯≥≤π∂\u0370-\u04ff\u4e00-\u9fff][a-z]{1,20}")

Numbered = tuple[int, list[str]]
HeaderScore = Callable[[Sequence[str]], int]
"""How many of a row's cells are column names that the reader wants."""


@dataclass
class Table:
    path: Path
    header: list[str]
    rows: list[Numbered]
    broken_rows: int = 0

    def where(self, number: int) -> str:
        return f"{self.path.name}, row {number}"


def read_table(path: Path, score: HeaderScore, notes: Notes, encoding: str | None = None) -> Table:
    suffix = path.suffix.lower()
    with _explained(path):
        if path.stat().st_size > MOST_BYTES:
            raise ArtlineageError(f"{path} is larger than the limit of 2 GB. Split it, and ingest each part.")
        if suffix in _SPREADSHEETS:
            rows = _best_sheet(path, score, notes)
        elif suffix == ".parquet":
            rows = _parquet_rows(path)
        elif suffix in (".json", ".jsonl", ".ndjson"):
            rows = _json_rows(path, read_text(path, notes, encoding))
        else:
            rows = _delimited_rows(path, read_text(path, notes, encoding), score)
        return _under_header(path, list(islice(rows, MOST_ROWS + _HEADER_WITHIN + 1)), score, notes)


def read_text(path: Path, notes: Notes, encoding: str | None = None) -> str:
    import chardet

    with _explained(path):
        data = path.read_bytes()
        found = (
            encoding or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_USUAL_ENCODINGS)["encoding"]
        )
        if found is None:
            raise ArtlineageError(f"{path} is not text. A catalog is CSV, TSV, xlsx, JSON, JSON Lines or Parquet.")
        text = data.decode(found).lstrip("\ufeff").rstrip("\x1a")
    if not encoding and not found.lower().startswith(("utf", "ascii")):
        if garbled := _GARBLED.search(text):
            raise ArtlineageError(
                f"{path.name} has '{garbled[0]}' if read as {found}. Name its encoding, as in --encoding cp1250."
            )
        example = re.search(r"\w{0,20}[^\x00-\x7f]\w{0,20}", text)
        notes.warn(path.name, f"read as {found}; if '{example and example[0]}' looks wrong, give --encoding")
    return text


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ArtlineageError(f"Cannot read {path}: {error.strerror or error}.") from error
    except (ValueError, LookupError, RecursionError) as error:
        raise ArtlineageError(f"Cannot read {path}: {error}.") from error


def _text(value: Any) -> str:
    """A typed cell, spelled as a CSV of the same table would have it."""
    if value is None or (isinstance(value, float) and math.isnan(value)):
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, list):
        return "|".join(map(_text, value))
    text = json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, dict) else str(value)
    # JSON can spell half of a surrogate pair, which no database will take.
    return text.encode("utf-8", "replace").decode().strip()


def _numbered(rows: Iterable[Iterable[Any]], first: int = 1) -> Iterator[Numbered]:
    return ((number, [_text(cell) for cell in row]) for number, row in enumerate(rows, first))


def _delimited_rows(path: Path, text: str, score: HeaderScore) -> Iterator[Numbered]:
    csv.field_size_limit(LONGEST_CELL)
    opening = text[:200_000].splitlines()[:_HEADER_WITHIN]

    def fit(separator: str) -> tuple[int, int]:
        rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in opening)
        return max(((score(row), len(row)) for row in rows), default=(0, 0))

    separator = max(",;\t|", key=fit)
    # Spaces after a closing quote are harmless, unlike the other faults that strict mode finds.
    text = re.sub(r'" +(?=\r|\n|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            yield line, [cell.strip() for cell in row]
            line = reader.line_num + 1
    except csv.Error as error:
        raise ArtlineageError(
            f"{path.name}, row {line}: {error}. Look there for a quotation mark that is not closed or not doubled."
        ) from error


def _best_sheet(path: Path, score: HeaderScore, notes: Notes) -> Iterator[Numbered]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_path(path) as book:
            sheets = {name: _sheet_rows(book, name, path.suffix.lower() != ".ods") for name in book.sheet_names}
    except CalamineError as error:
        raise ValueError(error) from error
    fits = {
        name: max((score(cells) for _, cells in _numbered(rows[:_HEADER_WITHIN])), default=0)
        for name, rows in sheets.items()
    }
    best = max(fits, key=fits.__getitem__)
    if others := [name for name in fits if name != best and fits[name] == fits[best] > 0]:
        notes.warn(path.name, f"only the sheet '{best}' was read, not {', '.join(map(repr, others))}")
    return _numbered(sheets[best])


def _sheet_rows(book: Any, name: str, knows_merges: bool) -> list[list[Any]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=knows_merges)
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    # An artist's cell merged down across their works belongs to each of those rows.
    for (top, column), (bottom, _) in sheet.merged_cell_ranges if knows_merges else ():
        for row in rows[top + 1 : bottom + 1]:
            row[column : column + 1] = rows[top][column : column + 1]
    return rows


def _parquet_rows(path: Path) -> Iterator[Numbered]:
    from pyarrow import parquet

    table = parquet.ParquetFile(path)
    _refuse_too_many(path, table.metadata.num_rows)
    columns = table.read().to_pydict()
    return _numbered([list(columns), *zip(*columns.values(), strict=True)], first=0)


def _json_rows(path: Path, text: str) -> Iterator[Numbered]:
    decoder, space = json.JSONDecoder(), re.compile(r"\s*")
    values, at = [], 0
    while (at := space.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        value, at = decoder.raw_decode(text, at)
        values.append(value)
    if len(values) == 1 and isinstance(values[0], dict):
        lists = [each for each in values[0].values() if isinstance(each, list) and each and isinstance(each[0], dict)]
        values = lists if len(lists) == 1 else values
    records = values[0] if len(values) == 1 and isinstance(values[0], list) else values
    for number, record in enumerate(records, 1):
        if not isinstance(record, dict):
            raise ArtlineageError(f"{path.name}, row {number}: expected an object of column names and values.")
    header = list(dict.fromkeys(name for record in records for name in record))
    return _numbered([header, *([record.get(name) for name in header] for record in records)], first=0)


def _refuse_too_many(path: Path, count: int) -> None:
    if count > MOST_ROWS:
        raise ArtlineageError(f"{path} has more than the limit of {MOST_ROWS:,} rows. Split it, and ingest each part.")


def _under_header(path: Path, rows: list[Numbered], score: HeaderScore, notes: Notes) -> Table:
    rows = [row for row in rows if any(row[1])]
    if not rows:
        raise ArtlineageError(f"{path} is empty.")
    at = max(range(min(len(rows), _HEADER_WITHIN)), key=lambda index: score(rows[index][1]))
    _refuse_too_many(path, len(rows) - at - 1)
    header = rows[at][1]
    table = Table(path, header, [])
    for number, cells in rows[at + 1 :]:
        if any(cells[len(header) :]):
            table.broken_rows += 1
            cause = (
                f"{len(cells)} cells under {len(header)} columns; a value with a separator in it needs quotation marks"
            )
            notes.skip(table.where(number), cause)
        elif cells[: len(header)] != header:  # Joined exports repeat their header.
            table.rows.append((number, (cells + [""] * len(header))[: len(header)]))
    return table
