"""Array types and the small operations that every measure shares."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Bools = NDArray[np.bool_]
Pixels = NDArray[np.uint8]

BLOCK_CELLS = 4_000_000


def unit(vectors: Floats) -> Floats:
    """Scale each row to length one. A zero row stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12))


def chord(cosines: Floats) -> Floats:
    """The Euclidean distance between unit vectors that have these cosines."""
    return np.asarray(np.sqrt(np.maximum(2 - 2 * cosines, 0)))


def softmax(scores: Floats) -> Floats:
    """Shares along each row. A row that is all -inf gives zeros."""
    peak = np.max(scores, axis=1, keepdims=True)
    weights = np.exp(scores - np.where(np.isfinite(peak), peak, 0))
    return np.asarray(weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-30))


def row_blocks(rows: Ints, width: int) -> Iterator[Ints]:
    """Split rows so that a table of `width` columns stays small, whatever the collection's size."""
    step = max(64, BLOCK_CELLS // max(width, 1))
    for start in range(0, len(rows), step):
        yield rows[start : start + step]


def best_columns(scores: Floats, count: int) -> Ints:
    """The columns of each row's `count` highest scores, best first."""
    count = min(count, scores.shape[1])
    chosen = np.sort(np.argpartition(-scores, count - 1, axis=1)[:, :count], axis=1)
    order = np.argsort(-np.take_along_axis(scores, chosen, axis=1), axis=1, kind="stable")
    return np.take_along_axis(chosen, order, axis=1)
