"""Tables that are slow to work out, kept in the workspace until their inputs change."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import pandas as pd
from filelock import FileLock


def digest(inputs: object) -> str:
    return hashlib.sha256(repr([version("artlineage"), inputs]).encode()).hexdigest()[:24]


def remembered(folder: Path, name: str, inputs: object, compute: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    """The folder holds one table of each name: the one for the latest inputs."""
    folder.mkdir(parents=True, exist_ok=True)
    file = folder / f"{name}.{digest(inputs)}.parquet"
    with FileLock(folder / f"{name}.lock"):
        with suppress(FileNotFoundError, ValueError):  # A file that was cut short is worked out again.
            return pd.read_parquet(file)
        table = compute()
        for stale in folder.glob(f"{name}.*.parquet"):
            stale.unlink()
        table.to_parquet(file)
        return table
