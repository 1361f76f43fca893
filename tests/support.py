"""What many tests share: small collections, pictures, and ways to look at the graph."""

import csv
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

from artlineage.model.arrays import unit
from artlineage.model.collection import Artist, Collection, Work
from artlineage.model.oeuvres import Oeuvres
from artlineage.model.periods import Life, active_period

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "artlineage"]


def unavailable(reason):
    """Only a developer's machine may lack something."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def cli(*arguments, ok=True, env=None, **options):
    environment = os.environ | {name: str(value) for name, value in (env or {}).items()}
    done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, env=environment, **options)
    assert "Traceback" not in done.stderr, done.stderr
    assert (done.returncode == 0) == ok, done.stderr
    return done


def write_csv(path, header, rows=()):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(","), *rows])
    return path


def picture(seed, size=(320, 240)):
    """Blots of colour with fine grain, different for every seed."""
    rng = np.random.default_rng(seed)
    blots, grain = (Image.fromarray(rng.integers(0, 256, (n, n, 3), dtype=np.uint8)) for n in (6, 48))
    return Image.blend(blots.resize(size), grain.resize(size), 0.3).filter(ImageFilter.SMOOTH)


def save_picture(path, seed):
    path.parent.mkdir(parents=True, exist_ok=True)
    picture(seed).save(path)
    return path


def collection_of(sets, born=None, pairs=()):
    """From {artist: vectors}. Returns the collection and the function that gives its vectors."""
    born = dict.fromkeys(sets, 1800) if born is None else born
    lives = {name: Life(born[name], born[name] + 70) if name in born else Life() for name in sets}
    artists = {
        name: Artist(name, name, life.born, life.died, active_period(life, None)) for name, life in lives.items()
    }
    works, vectors = [], {}
    for name, own in sets.items():
        for number, vector in enumerate(unit(np.asarray(own, dtype=np.float32))):
            vectors[vector.tobytes().hex()] = vector
            works.append(Work(f"{name}/{number}", vector.tobytes().hex(), (name,), f"{name}/{number}"))
    return Collection(artists, works, frozenset(pairs)), lambda works: np.array([vectors[w.vector_key] for w in works])


def oeuvres_of(sets, born=None):
    return Oeuvres(*collection_of(sets, born))


def schools(seed, sizes, dimensions=24):
    """Artists a0, a1, … with these numbers of works, in four schools, born over two centuries."""
    rng = np.random.default_rng(seed)
    centres = rng.normal(size=(4, dimensions))
    sets = {
        f"a{n}": centres[n % 4] + 0.6 * rng.normal(size=dimensions) + rng.normal(size=(size, dimensions))
        for n, size in enumerate(sizes)
    }
    return sets, {name: int(rng.integers(1700, 1900)) for name in sets}


class Museum:
    """A small catalog with given vectors, to edit and ingest. Each pupil paints like the master before."""

    def __init__(self, folder):
        self.folder = folder
        self.lives = {"Anna Ahl": (1800, 1860), "Bruno Böhm": (1830, 1890), "Clara Cruz": (1870, 1940)}
        self.lives |= {"Dirk van Dam": (1805, 1870), "Eva Ek": (1840, 1910)}
        self.pairs = [("Bruno Böhm", "Anna Ahl"), ("Clara Cruz", "Bruno Böhm"), ("Eva Ek", "Dirk van Dam")]
        manners = [(1, 0, 0, 0, 0), (1, 0.8, 0, 0, 0), (0.3, 1, 0.5, 0, 0), (0, 0, 0, 1, 0), (0, 0, 0, 1, 0.6)]
        rng = np.random.default_rng(0)
        self.rows, self.vectors = [], {}
        for (artist, (born, _)), manner in zip(self.lives.items(), manners, strict=True):
            for number in range(4):
                name = f"{artist[0].lower()}{number}"
                style = {"A": "Romanticism", "B": "Realism", "C": "Realism", "D": "Academic", "E": "Symbolism"}[
                    artist[0]
                ]
                medium = "Oil on canvas" if number < 3 else "Pastel"
                self.add(name, artist, np.r_[manner, np.zeros(11)] + 0.08 * rng.normal(size=16))
                self.rows[-1] |= {"date": born + 25 + 5 * number, "style": style, "medium": medium}

    def add(self, name, artist, vector):
        self.rows.append({"id": name, "image": f"{name}.jpg", "artist": artist, "title": f"Work {name}"})
        self.vectors[f"{name}.jpg"] = vector

    def rename(self, old, new):
        self.rows = [row | {"artist": new} if row["artist"] == old else row for row in self.rows]
        self.lives = {new if name == old else name: life for name, life in self.lives.items()}
        self.pairs = [tuple(new if name == old else name for name in pair) for pair in self.pairs]

    def drop(self, *ids):
        self.rows = [row for row in self.rows if row["id"] not in ids]

    def files(self):
        header = list(dict.fromkeys(name for row in self.rows for name in row))
        catalog = write_csv(self.folder / "catalog.csv", ",".join(header), [map(row.get, header) for row in self.rows])
        lives = [(name, *life) for name, life in self.lives.items()]
        np.savez(self.folder / "v.npz", image=list(self.vectors), vector=list(self.vectors.values()))
        return {
            "source": catalog,
            "artists": write_csv(self.folder / "artists.csv", "artist,born,died,aliases", lives),
            "influences": write_csv(self.folder / "pairs.csv", "artist,influenced_by", self.pairs),
            "vectors": self.folder / "v.npz",
        }

    def arguments(self):
        files = self.files()
        return ["ingest", files.pop("source"), *(part for name, path in files.items() for part in (f"--{name}", path))]

    def into(self, workspace, **options):
        return workspace.ingest(**self.files(), **options).iloc[0]


def rows(workspace, cypher, **parameters):
    found = workspace.query(cypher, parameters)
    return [tuple(row) for row in found.astype(object).where(found.notna(), None).to_numpy().tolist()]


def value(workspace, cypher, **parameters):
    ((only,),) = rows(workspace, cypher, **parameters)
    return only


def snapshot(workspace):
    """Every node and edge with its identity and all its properties."""
    return (
        rows(workspace, "MATCH (n) RETURN elementId(n) AS id, labels(n), properties(n) ORDER BY id"),
        rows(workspace, "MATCH ()-[r]->() RETURN elementId(r) AS id, type(r), properties(r) ORDER BY id"),
    )
