"""Telling a second photograph of one picture from a painted copy of it.

A photograph repeats every small mark once the two are aligned. A hand cannot.
"""

from collections.abc import Callable, Iterator

import numpy as np
from scipy import ndimage

from artlineage.model.arrays import Floats, Ints, Pixels
from artlineage.model.neighbours import nearest_others

OUTLINE_SIDE = 64
"""An outline is a picture in grey, squeezed to a square of this side."""

_NEIGHBOURS = 3
_LEAST_COSINE = 0.75
_SAME_LAYOUT = 0.6
_SAME_MARKS = 0.9
_LEAST_DETAIL = 1.0
_AXIS = np.arange(OUTLINE_SIDE) - (OUTLINE_SIDE - 1) / 2
_DOWN, _ACROSS = np.meshgrid(_AXIS, _AXIS, indexing="ij")


def find_rescans(vectors: Floats, new: Ints, outline: Callable[[int], Pixels | None]) -> Iterator[tuple[int, int]]:
    """Pairs of rows, at least one of them new, that show one picture."""
    if not len(new):
        return
    found, cosines = nearest_others(vectors, new, _NEIGHBOURS)
    lines, places = np.nonzero(cosines >= _LEAST_COSINE)
    pairs = np.unique(np.sort(np.column_stack([new[lines], found[lines, places]]), axis=1), axis=0)
    for one, other in pairs.tolist():
        first, second = outline(one), outline(other)
        if first is not None and second is not None and same_picture(first, second):
            yield one, other


def same_picture(first: Pixels, second: Pixels) -> bool:
    one, other = first.astype(np.float32), second.astype(np.float32)
    if _correlation(_coarse(one), _coarse(other)) < _SAME_LAYOUT:
        return False
    warp: Floats = np.zeros(4)
    for blur in (2.5, 1.2, 0.7):
        fixed, moving = _marks(one, blur), _marks(other, blur)
        if min(fixed.std(), moving.std()) < _LEAST_DETAIL:
            return False
        warp, agreement = _aligned(fixed, moving, warp)
        if agreement < _SAME_LAYOUT:
            return False
    return agreement >= _SAME_MARKS


def _coarse(outline: Floats) -> Floats:
    return np.asarray(outline.reshape(16, 4, 16, 4).sum(axis=(1, 3)))


def _marks(outline: Floats, blur: float) -> Floats:
    return np.asarray(ndimage.gaussian_filter(outline, blur) - ndimage.gaussian_filter(outline, 2 * blur))


def _correlation(one: Floats, other: Floats) -> float:
    one, other = (one - one.mean()).ravel(), (other - other.mean()).ravel()
    return float(one @ other / max(float(np.sqrt((one @ one) * (other @ other))), 1e-9))


def _aligned(fixed: Floats, moving: Floats, warp: Floats) -> tuple[Floats, float]:
    """Refine a shift and a stretch along each axis (Lucas and Kanade), and say how well the two then agree."""
    down, across = np.gradient(fixed)
    effects = np.stack([down, down * _DOWN, across, across * _ACROSS], axis=-1)
    margin = _AXIS[-1] - 2
    for _ in range(4):
        rows, columns = _DOWN * (1 + warp[1]) + warp[0], _ACROSS * (1 + warp[3]) + warp[2]
        inside = np.maximum.reduce([abs(rows), abs(columns), abs(_DOWN), abs(_ACROSS)]) <= margin
        if inside.mean() < 0.5:
            return warp, 0.0
        seen = ndimage.map_coordinates(moving, [rows[inside] + _AXIS[-1], columns[inside] + _AXIS[-1]], order=1)
        error = fixed[inside] - seen * (fixed[inside].std() / max(seen.std(), 1e-6))
        warp = warp + np.linalg.lstsq(effects[inside].T @ effects[inside], effects[inside].T @ error)[0]
    return warp, _correlation(_tamed(fixed[inside]), _tamed(seen))


def _tamed(marks: Floats) -> Floats:
    """A few strong edges, which any two pictures of a square share, must not outweigh the many faint marks."""
    return np.asarray(np.tanh(marks / max(2 * float(np.median(abs(marks))), 0.5)))
