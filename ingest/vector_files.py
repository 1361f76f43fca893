"""The .npz file that `embed` writes and `ingest --vectors` reads."""

import hashlib
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from artlineage.ingest.cache import Cache
from artlineage.ingest.paths import portable
from artlineage.ingest.records import Record
from artlineage.model.arrays import Floats, Pixels
from artlineage.model.errors import ArtlineageError
from artlineage.model.rescans import OUTLINE_SIDE

MOST_DIMENSIONS = 4096
"""The most that a Neo4j vector index takes."""


@dataclass
class VectorFile:
    rows: dict[str, int]
    vectors: Floats
    model: str | None
    contents: list[str] | None
    outlines: Pixels | None


def vector_key(vector: Floats) -> str:
    return "v" + hashlib.sha256(vector.tobytes()).hexdigest()[:32]


def write_vectors(path: Path, records: Sequence[Record], model: str, cache: Cache) -> None:
    keys = [record.vector_key for record in records]
    vectors = cache.vectors(model, keys)
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            np.savez(
                file,
                image=np.array([record.image for record in records]),
                vector=np.array([vectors[key] for key in keys]),
                model=np.array(model),
                sha256=np.array(keys, dtype="S64"),
                outline=np.array([cache.outline(key) for key in keys]),
            )
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def read_vectors(path: Path) -> VectorFile:
    try:
        with zipfile.ZipFile(path), np.load(path, allow_pickle=False) as arrays:
            if missing := [name for name in ("image", "vector") if name not in arrays]:
                raise ArtlineageError(f"{path} has no array '{missing[0]}'. It has: {', '.join(arrays)}.")
            images, vectors = arrays["image"], arrays["vector"].astype(np.float32)
            model, contents, outlines = (arrays.get(name) for name in ("model", "sha256", "outline"))
    except (OSError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        advice = " Save the names with np.array(names, dtype=str)." if "pickle" in str(error) else ""
        raise ArtlineageError(f"Cannot read {path} as a NumPy .npz file: {error}.{advice}") from error
    if vectors.ndim != 2 or images.shape != vectors.shape[:1] or not 2 <= vectors.shape[1] <= MOST_DIMENSIONS:
        raise ArtlineageError(
            f"{path} must hold one vector of 2 to {MOST_DIMENSIONS:,} numbers for each image, "
            f"but 'image' has the shape {images.shape} and 'vector' {vectors.shape}."
        )
    rows: dict[str, int] = {}
    for row, image in enumerate(images.tolist()):
        name = portable(image.decode(errors="replace") if isinstance(image, bytes) else str(image))
        if rows.setdefault(name, row) != row and not np.allclose(vectors[rows[name]], vectors[row], atol=1e-3):
            raise ArtlineageError(f"{path} has two different vectors for '{name}'.")
    # A user who filters `image` and `vector` may leave our other arrays behind at their old length.
    return VectorFile(
        rows,
        vectors,
        None if model is None else str(model),
        contents.astype(str).tolist() if contents is not None and contents.shape == images.shape else None,
        outlines if outlines is not None and outlines.shape == (len(images), OUTLINE_SIDE, OUTLINE_SIDE) else None,
    )
