"""The graph as tables, in CSV or Parquet."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
from pyarrow import csv as arrow_csv
from pyarrow import parquet

from artlineage.graph import edges
from artlineage.graph.dictionary import NODES
from artlineage.graph.snapshot import Row, Snapshot
from artlineage.ingest.inert import inert
from artlineage.model.arrays import Floats

TABLES = (
    *("artists", "paintings", "styles", "painted", "in_style", "documented", "suggestions", "evidence", "verdicts"),
    *("nearest", "run", "vectors"),
)
_LEFT_OUT = ("file", "embedding", "vectorKey")
_PAIR = ("artist", "influenced_by")
_NAMED_PAIR = (*_PAIR, "artist_name", "influenced_by_name")

Positions = Mapping[str, tuple[float, float]]


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Row]


def tables_of(snapshot: Snapshot, artist_positions: Positions, painting_positions: Positions) -> dict[str, Table]:
    """All but the vectors."""
    names = {row["id"]: row.get("name") for row in snapshot.artists}

    def named(rows: list[Row], **more: str) -> list[Row]:
        return [row | {f"{end}_name": names[row[end]] for end in _PAIR} | more for row in rows]

    scores = (*edges.INFLUENCED_BY.properties, "run", "documented", "verdict")
    return {
        "artists": _nodes("Artist", _placed(snapshot.artists, artist_positions), "periodStart", "periodEnd", "x", "y"),
        "paintings": _nodes("Painting", _placed(snapshot.paintings, painting_positions), "x", "y"),
        "styles": _nodes("Style", snapshot.styles, "periodStart", "periodEnd"),
        "painted": Table(("artist", "painting", "attribution"), snapshot.painted),
        "in_style": Table(("painting", "style", "source", "confidence"), snapshot.in_style),
        "documented": Table((*_NAMED_PAIR, "sources", "kinds", "verdict"), named(snapshot.documented)),
        "suggestions": Table((*_NAMED_PAIR, "claim", *scores), named(snapshot.suggestions, claim="suggestion")),
        "evidence": Table((*_PAIR, "work", "source", "distance"), snapshot.evidence),
        "verdicts": Table((*_NAMED_PAIR, "verdict", "note", "at"), named(snapshot.verdicts)),
        "nearest": Table(("artist", "nearest", "similarity"), snapshot.nearest),
        "run": Table(("id", "model", "method", "settings", "finishedAt"), [snapshot.run] if snapshot.run else []),
    }


def write_table(table: Table, format: str, path: Path) -> None:
    if format == "parquet":
        parquet.write_table(
            pa.table({name: _column([row.get(name) for row in table.rows]) for name in table.columns}), path
        )
        return
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # The mark tells Excel the encoding.
        lines = ([row.get(name) for name in table.columns] for row in table.rows)
        csv.writer(file).writerows([_cell(value) for value in line] for line in chain([table.columns], lines))


def write_vectors(batches: Iterable[tuple[Sequence[str], Floats]], dimensions: int, format: str, path: Path) -> None:
    """In Parquet one column of lists; in CSV a column for each number."""
    if format == "parquet":
        schema = pa.schema([("id", pa.string()), ("vector", pa.list_(pa.float32(), dimensions))])
        with parquet.ParquetWriter(path, schema, use_dictionary=False) as writer:
            for ids, vectors in batches:
                writer.write(
                    pa.table([ids, pa.FixedSizeListArray.from_arrays(vectors.ravel(), dimensions)], schema=schema)
                )
        return
    schema = pa.schema([("id", pa.string()), *((f"v{at}", pa.float32()) for at in range(dimensions))])
    with arrow_csv.CSVWriter(path, schema) as writer:
        for ids, vectors in batches:
            writer.write(pa.table([[inert(id) for id in ids], *vectors.T.copy()], schema=schema))


def _nodes(label: str, rows: list[Row], *more: str) -> Table:
    columns = dict.fromkeys([*(each.name for each in NODES[label].properties), *more])
    added = sorted({name for row in rows for name in row} - columns.keys())
    return Table([name for name in (*columns, *added) if name not in _LEFT_OUT], rows)


def _placed(rows: list[Row], positions: Positions) -> list[Row]:
    """A catalog may have an x or a y of its own."""
    return [
        {f"catalog_{name}" if name in ("x", "y") else name: value for name, value in row.items()}
        | dict(zip("xy", positions.get(row["id"], ()), strict=False))
        for row in rows
    ]


def _column(values: list[Any]) -> Any:
    if all(value is None for value in values):
        return pa.array(values, pa.string())
    try:
        return pa.array(values)
    except (pa.ArrowInvalid, pa.ArrowTypeError):  # A user's property may be a number here and text there.
        return pa.array([None if value is None else str(value) for value in values])


def _cell(value: Any) -> Any:
    return inert("; ".join(map(str, value)) if isinstance(value, list) else value)
