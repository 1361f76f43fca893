"""What has been computed from images, by their content. Deleting this file loses only time."""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from artlineage.model.arrays import Pixels
from artlineage.model.rescans import OUTLINE_SIDE

_SCHEMA = """
PRAGMA page_size = 32768;  -- The usual page has room for one vector and not for two.
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS files (path BLOB PRIMARY KEY, stamp TEXT, content TEXT);
CREATE TABLE IF NOT EXISTS vectors (model TEXT, key TEXT, vector BLOB, PRIMARY KEY (model, key));
CREATE TABLE IF NOT EXISTS outlines (key TEXT PRIMARY KEY, outline BLOB);
"""


def stamp(status: os.stat_result) -> str:
    """Changes whenever the file does, even if a tool puts its modification time back."""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


class Cache:
    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self.db = sqlite3.connect(path, timeout=600)
        with FileLock(path.with_suffix(".lock")):  # The switch to WAL does not wait for another process.
            self.db.executescript(_SCHEMA)

    def close(self) -> None:
        self.db.close()

    def content(self, file: str, stamp: str) -> str | None:
        row = self.db.execute(
            "SELECT content FROM files WHERE path = ? AND stamp = ?", (os.fsencode(file), stamp)
        ).fetchone()
        return row[0] if row else None

    def put_contents(self, rows: Iterable[tuple[str, str, str]]) -> None:
        with self.db:
            self.db.executemany("REPLACE INTO files VALUES (?, ?, ?)", ((os.fsencode(f), s, c) for f, s, c in rows))

    def among(self, model: str, keys: Iterable[str]) -> set[str]:
        """Those of the keys that are cached."""
        return {key for (key,) in self._select("key", model, keys)}

    def vectors(self, model: str, keys: Iterable[str], dtype: str = "<f4") -> dict[str, NDArray[Any]]:
        return {key: np.frombuffer(data, dtype) for key, data in self._select("key, vector", model, keys)}

    def _select(self, columns: str, model: str, keys: Iterable[str]) -> Iterator[Any]:
        waiting = iter(keys)
        while batch := list(islice(waiting, 500)):
            query = f"SELECT {columns} FROM vectors WHERE model = ? AND key IN ({','.join('?' * len(batch))})"
            yield from self.db.execute(query, (model, *batch))

    def outline(self, key: str) -> Pixels | None:
        row = self.db.execute("SELECT outline FROM outlines WHERE key = ?", (key,)).fetchone()
        return np.frombuffer(row[0], np.uint8).reshape(OUTLINE_SIDE, OUTLINE_SIDE) if row else None

    def put(
        self,
        model: str,
        vectors: Mapping[str, NDArray[Any]],
        outlines: Mapping[str, Pixels] | None = None,
        dtype: str = "<f4",
    ) -> None:
        """What is already there stays, so that a vector never changes under a graph that holds it."""
        with self.db:
            rows = ((model, key, vector.astype(dtype).tobytes()) for key, vector in vectors.items())
            self.db.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?, ?)", rows)
            pictures = ((key, outline.tobytes()) for key, outline in (outlines or {}).items())
            self.db.executemany("INSERT OR IGNORE INTO outlines VALUES (?, ?)", pictures)
