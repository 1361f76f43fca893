"""Each painting's nearest paintings."""

import numpy as np

from artlineage.model.arrays import Floats, Ints, best_columns, row_blocks
from artlineage.model.workers import spread

_BUCKET = 16


def nearest_others(vectors: Floats, rows: Ints, count: int, groups: Ints | None = None) -> tuple[Ints, Floats]:
    """For each of `rows`, the nearest unit vectors outside its own group, and their cosines (-inf if too few)."""
    found = list(spread(_nearest, (vectors, count, groups), row_blocks(rows, len(vectors) // 6 + 4000)))
    return np.concatenate([columns for columns, _ in found]), np.concatenate([cosines for _, cosines in found])


def _nearest(job: tuple[Floats, int, Ints | None], rows: Ints) -> tuple[Ints, Floats]:
    vectors, count, groups = job
    width = -(-len(vectors) // _BUCKET)
    table = np.empty((len(rows), _BUCKET * width), vectors.dtype)
    table[:, len(vectors) :] = -np.inf
    np.matmul(vectors[rows], vectors.T, out=table[:, : len(vectors)])
    table[np.arange(len(rows)), rows] = -np.inf
    if groups is not None:
        table[:, : len(vectors)][groups[rows, None] == groups] = -np.inf
    # The best few lie in the few buckets with the best maxima, and maxima are far cheaper than a partition.
    buckets = best_columns(table.reshape(len(rows), _BUCKET, width).max(axis=1), count)
    columns = np.sort((buckets[:, None] + width * np.arange(_BUCKET)[:, None]).reshape(len(rows), -1), axis=1)
    cosines = np.take_along_axis(table, columns, axis=1)
    best = best_columns(cosines, min(count, len(vectors)))
    return np.minimum(np.take_along_axis(columns, best, axis=1), len(vectors) - 1), np.take_along_axis(cosines, best, 1)
