"""Keeping all of a collection's vectors to one model."""

import logging
from collections.abc import Mapping, Sequence

import numpy as np

from artlineage.ingest.cache import Cache
from artlineage.ingest.embedding import embed_paths
from artlineage.ingest.encoders import DEFAULT_MODEL, GIVEN, model_name
from artlineage.ingest.ledger import Ledger
from artlineage.ingest.records import Record
from artlineage.ingest.vector_files import VectorFile
from artlineage.model.arrays import Floats, unit
from artlineage.model.errors import ArtlineageError

log = logging.getLogger(__name__)

_ADVICE = "Vectors of two models cannot be compared: give vectors for all of them, or use another --workspace."


def choose_model(named: str | None, given: VectorFile | None, stored: str | None) -> str:
    if given is None:
        return model_name(named) if named else stored or DEFAULT_MODEL
    if named is None:
        return given.model or f"{GIVEN}{given.vectors.shape[1]}"
    try:
        model = model_name(named)
    except ArtlineageError:
        model = GIVEN + named
    if given.model not in (None, model):
        raise ArtlineageError(f"The file's vectors are from {given.model}, not {model}.")
    return model


def follow(ledger: Ledger, records: Sequence[Record]) -> list[Record]:
    """Another source that lists an arriving painting follows it to its new vector. Returns the remaining records."""
    arriving = {record.id: record.vector_key for record in records}
    for record in ledger.records():
        record.vector_key = arriving.get(record.id, record.vector_key)
    return [record for record in ledger.records() if record.id not in arriving]


def convert(others: Sequence[Record], stored: str, model: str, cache: Cache) -> int:
    """Embed again, with the new model, the paintings that this ingest does not cover. Returns how many."""
    refusal = f"The collection has {len(others):,} other paintings embedded with {stored}, and this ingest uses {model}"
    if model.startswith(GIVEN):
        raise ArtlineageError(f"{refusal}. {_ADVICE}")
    log.info("%s; embedding those too", refusal)
    embedded, contents = embed_paths({record.file for record in others if record.file}, model, cache)
    for record in others:
        content = contents.get(record.file or "")
        if not isinstance(content, str):
            raise ArtlineageError(f"{refusal}, but {record.image} cannot be read to embed it again. {_ADVICE}")
        record.content = record.vector_key = content
    return embedded


def check_one_space(
    arriving: Sequence[Record], others: Sequence[Record], before: Mapping[str, str], vectors: Mapping[str, Floats]
) -> None:
    """A file need not say which model made it, so look for signs that it was another one.

    `before` has the vector key that each painting had until now.
    """
    new, old = (np.array([vectors[each.vector_key] for each in records]) for records in (arriving, others))
    differs = new.shape[1] != old.shape[1]
    if not differs:
        again = [
            vectors[before[each.id]] @ vectors[each.vector_key] for each in arriving if before.get(each.id) in vectors
        ]
        differs = bool(np.median(again) < 0.5) if again else _centres_differ(arriving, others, new, old)
    if differs:
        raise ArtlineageError(
            f"These vectors are not from the same model as the other {len(others):,} paintings'. {_ADVICE}"
        )


def _centres_differ(arriving: Sequence[Record], others: Sequence[Record], new: Floats, old: Floats) -> bool:
    """An image model keeps all paintings within a cone of its own, which many artists together reveal."""
    centres = np.array([new.mean(axis=0), old.mean(axis=0)])
    varied = min(len({record.credit for record in records}) for records in (arriving, others)) >= 8
    return bool(varied and np.linalg.norm(centres, axis=1).min() > 0.5 and np.dot(*unit(centres)) < 0.3)
