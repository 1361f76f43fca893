"""Tables on stdout: for people, as JSON or as CSV. Users' text stays text in each."""

import csv
import json
import math
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from artlineage.ingest.inert import harmless as harmless
from artlineage.ingest.inert import inert

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]
# Drawing a table is slow, and nobody reads one this long.
_MOST_DRAWN = 2000


def show(table: "pd.DataFrame", as_json: bool, as_csv: bool, draw: Callable[[list[Row]], None] | None = None) -> None:
    rows = [_finite(row) for row in table.astype(object).where(table.notna(), None).to_dict("records")]
    columns = [str(name) for name in table.columns]
    if as_json:
        print(json.dumps(rows, indent=1, default=str))
    elif as_csv:
        lines = [columns, *(row.values() for row in rows)]
        csv.writer(sys.stdout, lineterminator="\n").writerows([inert(cell) for cell in line] for line in lines)
    elif draw:
        draw(rows)
    elif columns:
        draw_table(columns, [list(row.values()) for row in rows])


def draw_fields(rows: list[Row]) -> None:
    for row in rows:
        width = max(map(len, row))
        for name, value in row.items():
            if value is not None:
                print(f"{name:{width}}  {readable(value)}")


def draw_table(columns: Sequence[str], rows: Sequence[Iterable[Any]]) -> None:
    if len(rows) > _MOST_DRAWN:
        for row in (columns, *rows):
            print("\t".join(" ".join(readable(cell).split()) for cell in row))
        return
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, cells in zip(columns, zip(*rows, strict=True) if rows else [()] * len(columns), strict=True):
        numeric = any(type(cell) in (int, float) for cell in cells)
        table.add_column(Text(harmless(name)), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(readable(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 10_000).print(table)


def readable(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return str(round(value, 3 if abs(value) < 10 else 1))
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return harmless("; ".join(value))
    return harmless(
        json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, list | dict) else str(value)
    )


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _finite(each) for name, each in value.items()}
    if isinstance(value, list):
        return [_finite(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
