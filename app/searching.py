"""Turning what the user hands to `similar` into a vector."""

from pathlib import Path

from artlineage.graph.database import Runner
from artlineage.graph.read import read_vectors
from artlineage.ingest.paths import IMAGE_SUFFIXES
from artlineage.model.arrays import Floats
from artlineage.model.errors import ArtlineageError
from artlineage.store import Store


def query_vector(store: Store, runner: Runner, model: str, query: str | Path) -> Floats:
    """An image file, else a painting's id, else words."""
    text = str(query).strip()
    if not text:
        raise ArtlineageError("Give an image file, a painting's id or some words.")
    is_file = _is_file(text)
    if not is_file and (stored := read_vectors(runner, [text])):
        return next(iter(stored.values()))
    if not is_file and (isinstance(query, Path) or Path(text).suffix.lower() in IMAGE_SUFFIXES):
        raise ArtlineageError(f"{text} does not exist.")

    from artlineage.ingest.embedding import embed_paths, embed_texts

    with store.cache() as cache:
        if not is_file:
            vector: Floats = embed_texts([text], model, cache)[0]
            return vector
        key = embed_paths([text], model, cache)[1][text]
        if not isinstance(key, str):
            raise ArtlineageError(f"Cannot use {text}: {key}.")
        return cache.vectors(model, [key])[key]


def _is_file(text: str) -> bool:
    try:
        return Path(text).is_file()
    except OSError:  # A sentence can be too long to be a file's name.
        return False
