"""Time each command through the CLI and the Python API, on a synthetic collection with given vectors.

python benchmarks/commands.py PAINTINGS ARTISTS [--only WORD ...] [--keep DIR]
"""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from racing import ARTLINEAGE, seconds_of, synthetic, timed

from artlineage import Workspace, queries

Step = tuple[str, Callable[[], object] | None]
"""A command line, and the same through the API."""

PARAMETERS = {"artist": "no8", "from": "no8", "to": "no9", "source": "no9", "painting": "8", "year": 1880}
PARAMETERS |= {"start": 1850, "end": 1900}


def write_collection(folder: Path, paintings: int, artists: int) -> None:
    """A fifth of the paintings has a style."""
    vectors, sizes = synthetic(paintings, artists)
    rng, owners = np.random.default_rng(0), np.repeat(np.arange(artists), sizes)
    names, born = np.array([f"Painter No{each}" for each in range(artists)]), rng.integers(1400, 1950, artists)
    images = [f"{number}.jpg" for number in range(paintings)]
    styles = np.where(np.arange(paintings) % 5, "", np.char.add("Style ", (owners % 20).astype(str)))
    catalog = {"id": range(paintings), "image": images, "artist": names[owners], "date": born[owners] + 40}
    pd.DataFrame(catalog | {"born": born[owners], "style": styles}).to_csv(folder / "catalog.csv", index=False)
    pairs = pd.DataFrame(rng.choice(names, (artists // 2, 2)), columns=["artist", "influenced_by"])
    pairs.to_csv(folder / "pairs.csv", index=False)
    pd.DataFrame({"artist": names, "born": born, "ulan": 500_000_000 + np.arange(artists)}).to_csv(folder / "names.csv")
    np.savez(folder / "vectors.npz", image=images, vector=vectors)


def steps(workspace: Workspace, folder: Path) -> Iterator[Step]:
    files = {"influences": folder / "pairs.csv", "vectors": folder / "vectors.npz"}
    ingest = f"ingest {folder}/catalog.csv " + " ".join(f"--{name} {file}" for name, file in files.items())
    yield "--help", None
    yield "db start", None
    yield ingest, None
    yield "similar 7", None  # The first waits for the vector index.
    yield ingest, lambda: workspace.ingest(folder / "catalog.csv", **files)
    yield "similar 8", lambda: workspace.similar("9")
    yield "influences no8", lambda: workspace.influences("no9")
    yield "query discoveries", lambda: workspace.query("discoveries")
    yield "review no8 no9 --confirm", lambda: workspace.review("no8", "no7", "confirmed")
    yield "evaluate", workspace.evaluate
    yield "styles train -c quick", lambda: workspace.styles.train("quick")
    yield "styles predict", workspace.styles.predict
    yield f"link --authority {folder}/names.csv", lambda: workspace.link(authority=folder / "names.csv")
    yield f"report {folder}/report.html", lambda: workspace.report(folder / "report.html")
    yield f"export {folder}/graph.ttl --force", lambda: workspace.export(folder / "graph.ttl", force=True)
    for method in ("paper", "centroid", "informed", "visual"):
        yield f"rank --method {method}", None


def named_queries(workspace: Workspace) -> None:
    for name in workspace.query()["name"]:
        text = queries.named_queries()[name].cypher
        given = {key: value for key, value in PARAMETERS.items() if f"${key}" in text}
        first, second = (seconds_of(lambda: workspace.query(name, given)) for _ in range(2))  # noqa: B023
        print(f"named query {name}: API {first:.2f} s at first, then {second:.2f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paintings", type=int)
    parser.add_argument("artists", type=int)
    parser.add_argument("--only", nargs="+", default=[], help="Such as: ingest rank named")
    parser.add_argument("--keep", type=Path, help="Leave the collection and its workspace here.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        write_collection(folder, arguments.paintings, arguments.artists)
        workspace = Workspace(folder / "workspace", local=True)
        try:
            for line, call in steps(workspace, folder):
                if not arguments.only or line.split()[0] in ("db", *arguments.only):
                    result = f"CLI {timed(*ARTLINEAGE, '-w', workspace.path, *line.split())}"
                    result += f"; API {seconds_of(call):.2f} s" if call else ""
                    print(f"{line.replace(f'{folder}/', '')}: {result}", flush=True)
            if not arguments.only or "named" in arguments.only:
                named_queries(workspace)
        finally:
            workspace.db.stop()


if __name__ == "__main__":
    main()
