"""Distances from paintings to the nearest painting of a set: in a straight line, or along the manifold."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from artlineage.model.arrays import Floats, Ints, chord
from artlineage.model.neighbours import nearest_others
from artlineage.model.sets import Sets

Nearest = Callable[[Sets], Floats]
"""Gives a row per set and a column per painting asked about."""

_TILE = 4096


def nearest_cosines(vectors: Floats, works: Ints) -> Nearest:
    probes = vectors[works]

    def nearest(sets: Sets) -> Floats:
        # Resampled sets repeat their members, which need multiplying only once.
        distinct, copies = np.unique(sets.members, return_inverse=True)
        repeats = len(distinct) < len(copies)
        targets = vectors[distinct if repeats else sets.members]
        tiles = (targets @ probes[start : start + _TILE].T for start in range(0, len(probes), _TILE))
        return np.hstack([sets.reduce(tile[copies] if repeats else tile, lambda t: t.max(axis=1)) for tile in tiles])

    return nearest


class Euclidean:
    def __init__(self, vectors: Floats) -> None:
        self.vectors = vectors

    def distances_from(self, works: Ints) -> Nearest:
        cosines = nearest_cosines(self.vectors, works)
        return lambda sets: chord(cosines(sets))


class Manifold:
    """Shortest paths on the k-nearest-neighbour graph, as in Isomap."""

    def __init__(self, vectors: Floats, neighbours: int) -> None:
        self.vectors = vectors
        everything = np.arange(len(vectors))
        found, _ = nearest_others(vectors, everything, min(neighbours, len(vectors) - 1) or 1)
        self.graph = self._joined(self._edges(np.repeat(everything, found.shape[1]), found.ravel()))

    def distances_from(self, works: Ints) -> Nearest:
        return lambda sets: np.array(
            [csgraph.dijkstra(self.graph, indices=sets[each], min_only=True)[works] for each in range(len(sets))],
            dtype=np.float32,
        )

    def _edges(self, starts: Ints, ends: Ints) -> Any:
        pieces = np.array_split(np.arange(len(starts)), len(starts) // _TILE + 1)
        lengths = np.concatenate(
            [np.linalg.norm(self.vectors[starts[p]] - self.vectors[ends[p]], axis=1) for p in pieces]
        )
        # A sparse graph has no edge of length zero, which identical paintings need.
        graph = sparse.csr_array(
            (np.maximum(lengths.astype(float), 1e-12), (starts, ends)), shape=(len(self.vectors),) * 2
        )
        return graph.maximum(graph.T)

    def _joined(self, graph: Any) -> Any:
        """Bridge each island to its nearest painting elsewhere until every distance is finite."""
        while True:
            count, islands = csgraph.connected_components(graph, directed=False)
            if count == 1:
                return graph
            stranded = np.flatnonzero(islands != np.bincount(islands).argmax())
            found, cosines = nearest_others(self.vectors, stranded, 1, islands)
            closest_first = np.argsort(-cosines[:, 0], kind="stable")
            bridges = closest_first[np.unique(islands[stranded[closest_first]], return_index=True)[1]]
            graph = graph.maximum(self._edges(stranded[bridges], found[bridges, 0]))
