"""Rows as pandas frames."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

_NULLABLE = {int: "Int64", bool: "boolean"}


def frame(rows: Iterable[Mapping[str, Any]], columns: Sequence[str] | None = None) -> pd.DataFrame:
    """Unlike pandas' own guess, whole numbers stay whole when some are missing."""
    listed = list(rows)
    names = list(listed[0]) if columns is None else columns
    return pd.DataFrame({name: _column([row.get(name) for row in listed]) for name in names})


def _column(values: list[Any]) -> "pd.Series[Any]":
    kinds = {type(value) for value in values}
    present = kinds - {type(None)}
    if len(present) != 1:
        return pd.Series(values, dtype=object)
    return pd.Series(values, dtype=_NULLABLE.get(present.pop()) if len(kinds) == 2 else None)
