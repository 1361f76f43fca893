"""The figures of docs/styles.md.

    python benchmarks/styles.py JOB PAINTINGS WORK

PAINTINGS is the folder of the research catalogs. WORK is a folder for workspaces, which a second run reuses. Jobs:
accuracy (every classifier on both sets and splits), time (training each from the images), cleaning (what it does to
recall), zero-shot (the factor in model/styles/zero_shot.py).
"""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
from racing import ARTLINEAGE, timed

from artlineage import Workspace
from artlineage.ingest.encoders import DEFAULT_MODEL
from artlineage.model.styles import zero_shot
from artlineage.model.styles.folds import calibrate
from artlineage.styles.examples import collection_examples

CLASSIFIERS = [
    *((name, {}) for name in ("default", "quick", "zero-shot", "semantic-svm", "layer512")),
    *((f"{points}-{model}", {}) for points in ("csift", "osift") for model in ("svm", "lda")),
    ("timm:resnet18", {"size": 128, "epochs": 5}),
]


@contextmanager
def ingested(paintings: Path, work: Path, name: str) -> Iterator[Workspace]:
    workspace = Workspace(work / name, local=True)
    files = [paintings / f"{name}-{part}.csv" for part in ("paintings", "artists", "influences")]
    try:
        workspace.ingest(*filter(Path.exists, files))
        yield workspace
    finally:
        workspace.db.stop()


def accuracy(paintings: Path, work: Path) -> None:
    for name in ("styles7", "styles9"):
        with ingested(paintings, work, name) as workspace:
            for classifier, options in CLASSIFIERS:
                table = workspace.styles.evaluate(classifier, **options)
                print(table.assign(set=name).to_csv(header=False, index=False), end="", flush=True)


def time(paintings: Path, work: Path) -> None:
    with ingested(paintings, work, "styles9") as workspace:
        for classifier, options in CLASSIFIERS:
            with closing(sqlite3.connect(workspace.path / "cache.sqlite")) as cache, cache:
                cache.execute("DELETE FROM vectors WHERE model <> ?", [DEFAULT_MODEL])
            flags = [f"--{name}={value}" for name, value in options.items()]
            taken = timed(*ARTLINEAGE, "-w", workspace.path, "styles", "train", "-c", classifier, *flags)
            print(classifier, taken, flush=True)


def cleaning(paintings: Path, work: Path) -> None:
    for name in ("saleh", "wikiart"):
        with ingested(paintings, work, name) as workspace:
            print(name, len(workspace.styles.clean()), "flagged")
            for method in ("visual", "informed", "paper"):
                for skip in (False, True):
                    recall = workspace.evaluate(method, skip_flagged=skip).query("method == @method")["recall"]
                    print(name, method, "without" if skip else "with", *recall.round(1), flush=True)


def zero_shot_factor(paintings: Path, work: Path) -> None:
    """On the works of `wikiart` that are in neither set of styles, and whose style has at least 60 of them."""
    reported = {image for size in "79" for image in pd.read_csv(paintings / f"styles{size}-paintings.csv")["image"]}
    with ingested(paintings, work, "wikiart") as workspace, collection_examples(workspace._store) as examples:
        examples = examples.where(["/".join(Path(each.file).parts[-3:]) not in reported for each in examples.paintings])
        examples, labels = examples.labelled([])
        common = np.flatnonzero(np.bincount(labels.codes) >= 60)
        rows = np.flatnonzero(np.isin(labels.codes, common))
        arrays = zero_shot.from_names(examples.pictures, DEFAULT_MODEL, [labels.styles[code] for code in common])
        logits = zero_shot.logits(arrays, examples.pictures.take(rows).vectors(DEFAULT_MODEL))
        print(zero_shot.FACTOR * calibrate(logits, np.searchsorted(common, labels.codes[rows]))[0])


if __name__ == "__main__":
    jobs = {"accuracy": accuracy, "time": time, "cleaning": cleaning, "zero-shot": zero_shot_factor}
    if len(sys.argv) != 4 or sys.argv[1] not in jobs:
        sys.exit(__doc__)
    jobs[sys.argv[1]](Path(sys.argv[2]).resolve(), Path(sys.argv[3]))
