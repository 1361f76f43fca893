"""Paths as callers give them."""

from pathlib import Path

File = str | Path


def resolved(file: File) -> Path:
    return Path(file).expanduser().resolve()
