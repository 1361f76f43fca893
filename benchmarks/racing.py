"""What the benchmarks share: timing a fresh process, and synthetic collections."""

import os
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

import numpy as np

ARTLINEAGE = [sys.executable, "-m", "artlineage"]
# A child's peak memory starts from its parent's, so a small parent stands between.
_GO_BETWEEN = """import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(status, time.perf_counter() - start, usage.ru_maxrss)"""


class Taken(NamedTuple):
    seconds: float
    gigabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.gigabytes:.1f} GB"


def timed(*command: object) -> Taken:
    """From the start of a fresh process, with the peak memory of the largest process under it."""
    own_server = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    with tempfile.TemporaryFile("w+") as errors:
        between = [sys.executable, "-c", _GO_BETWEEN, *map(str, command)]
        status, seconds, memory = subprocess.check_output(between, stderr=errors, env=own_server).split()
        if int(status):
            errors.seek(0)
            sys.exit(f"Failed: {command}\n{errors.read()[-2000:]}")
    return Taken(float(seconds), int(memory) / (1e9 if sys.platform == "darwin" else 1e6))


def seconds_of(work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def synthetic(paintings: int, artists: int) -> tuple[np.ndarray, np.ndarray]:
    """Unit vectors, and how many belong to each artist: a few have very many.

    Like CLIP's they share a direction and vary mostly along a few, so that near ties are as common as in real ones.
    """
    rng = np.random.default_rng(0)
    shares = rng.lognormal(0, 1.3, artists)
    sizes = np.sort(1 + rng.multinomial(paintings - artists, shares / shares.sum()))
    vectors = rng.standard_normal((paintings, 512), np.float32)
    vectors += np.repeat(0.8 * rng.standard_normal((artists, 512), np.float32), sizes, axis=0)
    vectors /= np.sqrt(np.arange(4, 516, dtype=np.float32))
    vectors[:, -1] += 3.5
    vectors = vectors @ np.linalg.qr(rng.standard_normal((512, 512)))[0].astype(np.float32)
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None]
    return vectors, sizes
