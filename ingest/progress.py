"""Progress of long steps, on stderr."""

import sys
from typing import Any

from tqdm import tqdm


def progress(step: str, total: int, unit: str) -> "tqdm[Any]":
    """Shown only once a step proves slow, and seldom when stderr is a log file."""
    terminal = sys.stderr.isatty()
    return tqdm(
        desc=step,
        total=total,
        unit=f" {unit}",
        delay=1 if terminal else 10,
        mininterval=0.2 if terminal else 30,
        maxinterval=30,
        leave=False,
    )
