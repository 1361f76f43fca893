"""The collection's own vectors. The cache is the quicker; the graph has them all."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from artlineage.graph.database import Runner
from artlineage.graph.read import read_vectors
from artlineage.ingest.cache import Cache
from artlineage.model.arrays import Floats
from artlineage.model.errors import ArtlineageError


class Keyed(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def vector_key(self) -> str: ...


def stored_vectors(runner: Runner, cache: Cache, model: str, paintings: Sequence[Keyed]) -> Floats:
    vectors = cache.vectors(model, sorted({each.vector_key for each in paintings}))
    if uncached := [each.id for each in paintings if each.vector_key not in vectors]:
        vectors |= read_vectors(runner, uncached)
    if lacking := [each.id for each in paintings if each.vector_key not in vectors]:
        raise ArtlineageError(f"The painting '{lacking[0]}' has lost its vector. Ingest its source again.")
    return np.array([vectors[each.vector_key] for each in paintings])
