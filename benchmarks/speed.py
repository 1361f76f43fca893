"""Time artlineage beside its peers, in one run, on the same inputs and weights.

    python benchmarks/speed.py SHARED [RACE ...]

SHARED holds scans/ and paintings/. Each contestant is a fresh process, timed from its start.
faiss and clip-retrieval take part if they are installed.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
from racing import ARTLINEAGE, Taken, synthetic, timed

from artlineage import Workspace

PEERS = [sys.executable, Path(__file__).with_name("peers.py")]


def report(work: str, peers: dict[str, Taken], ours: Taken, agreement: str = "") -> None:
    ratio = min(peers.values()).seconds / ours.seconds
    others = "; ".join(f"{name} {taken}" for name, taken in peers.items())
    print(f"{work}: ratio {ratio:.1f}; ours {ours}; {others}; {agreement}".removesuffix("; "), flush=True)


def saved_collection(scratch: Path, paintings: int, artists: int) -> Path:
    vectors, sizes = synthetic(paintings, artists)
    np.savez(scratch / "collection.npz", vectors=vectors, sizes=sizes)
    return scratch / "collection.npz"


@contextmanager
def running(folder: Path) -> Iterator[Workspace]:
    workspace = Workspace(folder, local=True)
    try:
        workspace.db.start()
        yield workspace
    finally:
        workspace.db.stop()


def embed(shared: Path, scratch: Path) -> None:
    for copies in (1, 12):
        folder = scratch / f"scans-{copies}"
        for path in (shared / "scans").glob("*/*.jpg"):
            (folder / path.parent.name).mkdir(parents=True, exist_ok=True)
            for copy in range(copies):  # Bytes after a JPEG's end change its hash, so that none comes from the cache.
                (folder / path.parent.name / f"{copy}-{path.name}").write_bytes(path.read_bytes() + bytes(copy))
        peers = {"open_clip": timed(*PEERS, "open_clip_loop", folder, scratch / "peer.npz")}
        if program := shutil.which("clip-retrieval"):
            options = ["--clip_model=open_clip:ViT-B-32-quickgelu/openai", "--enable_text=False", "--batch_size=64"]
            peers["clip-retrieval"] = timed(program, "inference", folder, scratch / f"retrieved-{copies}", *options)
        ours = timed(*ARTLINEAGE, "embed", folder, scratch / "ours.npz", "--workspace", scratch / f"workspace-{copies}")
        files = np.load(scratch / "peer.npz"), np.load(scratch / "ours.npz")
        theirs, mine = (dict(zip(file["image"], file["vector"], strict=True)) for file in files)
        cosines = np.array([theirs[name] @ mine[name] for name in theirs])
        report(f"embed {len(cosines):,}", peers, ours, f"cosine mean {cosines.mean():.4f}, least {cosines.min():.4f}")


def agreement(theirs: Path, mine: Path) -> str:
    tables = [np.load(file).astype(np.float32) for file in (theirs, mine)]
    for table in tables:
        np.fill_diagonal(table, 99)
    firsts = [np.sort(np.argsort(table, axis=1, kind="stable")[:, :25], axis=1) for table in tables]
    same = (firsts[0] == firsts[1]).all(axis=1).mean()
    return f"same top 25 for {same:.1%} of artists, largest difference {abs(tables[0] - tables[1]).max():.0e}"


def distances(_: Path, scratch: Path) -> None:
    for paintings, artists in ((10_000, 300), (100_000, 1000)):
        file = saved_collection(scratch, paintings, artists)
        names = [name for name in ("numpy", "faiss", "sklearn") if find_spec(name)]
        peers = {name: timed(*PEERS, f"{name}_distances", file, scratch / name) for name in names}
        ours = timed(*PEERS, "our_distances", file, scratch / "ours")
        same = agreement(scratch / "numpy.npy", scratch / "ours.npy")
        report(f"distances, {paintings:,} by {artists:,}", peers, ours, same)


def manifold(_: Path, scratch: Path) -> None:
    file = saved_collection(scratch, 10_000, 300)
    peers = {"Isomap": timed(*PEERS, "isomap_distances", file, scratch / "peer")}
    ours = timed(*PEERS, "our_distances", file, scratch / "ours", "manifold")
    report("manifold, 10,000 by 300", peers, ours, agreement(scratch / "peer.npy", scratch / "ours.npy"))
    file = saved_collection(scratch, 100_000, 1000)
    print("manifold, 100,000 by 1,000: ours", timed(*PEERS, "our_distances", file, scratch / "ours", "manifold"))


def write(_: Path, scratch: Path) -> None:
    for paintings in (10_000, 100_000):
        file, taken = saved_collection(scratch, paintings, paintings // 100), {}
        for job in ("plain_writes", "our_writes"):
            with running(scratch / f"{job}-{paintings}") as workspace:
                taken[job] = timed(*PEERS, job, file, workspace.path)
        report(f"write {paintings:,}", {"UNWIND": taken["plain_writes"]}, taken["our_writes"])


def again(shared: Path, scratch: Path) -> None:
    """On `wikiart`, whose small images make the first run, and so the ratio, as low as it can be."""
    paintings = shared / "paintings"
    catalog, file = pd.read_csv(paintings / "wikiart-paintings.csv").sample(5050, random_state=0), scratch / "c.csv"
    with running(scratch / "again") as workspace:
        options = ["--images", paintings, "--artists", paintings / "wikiart-artists.csv"]
        taken = []
        for count in (5000, 5000, 5050):
            catalog[:count].to_csv(file, index=False)
            taken.append(timed(*ARTLINEAGE, "-w", workspace.path, "ingest", file, *options))
    report("ingest 5,000 again", {"first": taken[0]}, taken[1])
    report("ingest with 1% new", {"first": taken[0]}, taken[2])


def main() -> None:
    races = {race.__name__: race for race in (embed, distances, manifold, write, again)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("race", nargs="*", help=f"{', '.join(races)}. Default: all.")
    arguments = parser.parse_args()
    for name in arguments.race or races:
        with tempfile.TemporaryDirectory() as scratch:
            races[name](arguments.shared.resolve(), Path(scratch))


if __name__ == "__main__":
    main()
