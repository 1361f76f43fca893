"""Time each command through the CLI and the Python API, on a synthetic collection with given vectors.

python benchmarks/commands.py PAINTINGS ARTISTS
"""

import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
from speed import ARTLINEAGE, synthetic, timed

from artlineage import Workspace


def write_collection(folder: Path, paintings: int, artists: int) -> None:
    vectors, sizes = synthetic(paintings, artists)
    rng, owners = np.random.default_rng(0), np.repeat(np.arange(artists), sizes)
    names, born = np.array([f"Painter No{each}" for each in range(artists)]), rng.integers(1400, 1950, artists)
    images = [f"{number}.jpg" for number in range(paintings)]
    catalog = {"id": range(paintings), "image": images, "artist": names[owners], "date": born[owners] + 40}
    pd.DataFrame(catalog | {"born": born[owners], "style": owners % 30}).to_csv(folder / "catalog.csv", index=False)
    pairs = pd.DataFrame(rng.choice(names, (artists // 2, 2)), columns=["artist", "influenced_by"])
    pairs.to_csv(folder / "pairs.csv", index=False)
    np.savez(folder / "vectors.npz", image=images, vector=vectors)


def main(paintings: int, artists: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        with ProcessPoolExecutor(1) as apart:  # A child's peak memory starts from its parent's.
            apart.submit(write_collection, folder, paintings, artists).result()
        workspace = Workspace(folder / "workspace", local=True)

        def race(name: str, *arguments: object, api: object = None) -> None:
            seconds, memory = timed("env", "NEO4J_URI=", *ARTLINEAGE, "-w", workspace.path, *arguments)
            line = f"{name}: CLI {seconds:.2f} s, {memory:.1f} GB"
            if callable(api):
                start = time.perf_counter()
                api()
                line += f"; API {time.perf_counter() - start:.2f} s"
            print(line, flush=True)

        files = ["--influences", folder / "pairs.csv", "--vectors", folder / "vectors.npz"]
        try:
            race("--help", "--help")
            race("db start", "db", "start")
            race("ingest", "ingest", folder / "catalog.csv", *files)
            race("first similar, which waits for the index", "similar", 7)
            race("ingest again", "ingest", folder / "catalog.csv", *files)
            race("similar", "similar", 8, api=lambda: workspace.similar("9"))
            race("influences", "influences", "no8", api=lambda: workspace.influences("no9"))
            race("query discoveries", "query", "discoveries", api=lambda: workspace.query("discoveries"))
            race("evaluate", "evaluate")
            race("rank", "rank", "--method", "paper")
        finally:
            workspace.db.stop()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
