"""Every work's best match in every other artist's set, summarised for each two artists.

This is nearly all the work of ranking a large collection. Each product of two groups of works serves both directions,
and runs on the GPU, or in bfloat16 where that is quicker.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from artlineage.model.arrays import Floats, Ints, chord
from artlineage.model.sets import Sets
from artlineage.model.workers import spread

HANDFUL = 30
"""A large oeuvre is matched this many works at a time."""
# Below this, importing PyTorch takes longer than it saves.
LARGE_FROM = 20_000
_GROUP = 3000
_SLAB = 3000
# For smaller sets, so many matches would need a second look that bfloat16 saves nothing.
_ROUGH_FROM_SIZE = 16


@dataclass(frozen=True)
class Percentile:
    """Of the distances to a set's nearest work. It comes out exact, even from rough products."""

    q: float

    def around(self, table: Floats, artists: Sets) -> tuple[Floats, Floats]:
        """From a row per work, each artist's two values between which the percentile lies."""

        def neighbours(values: Floats) -> Floats:
            place = self.q / 100 * (values.shape[1] - 1)
            ordered = np.sort(values, axis=1) if values.shape[1] > 1 else values
            return ordered[:, [int(np.floor(place)), int(np.ceil(place))]]

        both = artists.reduce(table, neighbours)
        return both[:, 0], both[:, 1]

    def over(self, distances: Floats, artists: Sets) -> Floats:
        below, above = self.around(distances, artists)
        return np.asarray(
            below + (self.q / 100 * (artists.sizes - 1) % 1).astype(np.float32)[:, None] * (above - below)
        )


def mean_over(table: Floats, artists: Sets) -> Floats:
    return artists.reduce(table, lambda values: values.mean(axis=1))


def may_be_rough(sets: Sets) -> bool:
    return len(sets.members) >= max(LARGE_FROM, _ROUGH_FROM_SIZE * len(sets))


def summarised_matches(vectors: Floats, sets: Sets, percentile: Percentile | None) -> Floats:
    """A row per artist and a column per candidate; the diagonal means nothing.

    Without a percentile: the mean cosine to the nearest work of a handful, off by up to 0.002 if `may_be_rough`.
    """
    if len(sets.members) >= LARGE_FROM:
        import torch  # noqa: F401  # Before the threads start, so that each is held to one core.
    job = _Job(vectors, sets, percentile, list(sets.blocks(_GROUP)), vectors.mean(axis=0))
    pairs = list(combinations_with_replacement(range(len(job.groups)), 2))
    table = np.zeros((len(sets), len(sets)), np.float32)
    for (one, other), (forward, backward) in zip(pairs, spread(_both_ways, job, pairs), strict=True):
        rows, columns = (slice(job.groups[each][0], job.groups[each][-1] + 1) for each in (one, other))
        table[rows, columns], table[columns, rows] = forward, backward
    return table


@dataclass(frozen=True)
class _Job:
    vectors: Floats
    sets: Sets
    percentile: Percentile | None
    groups: list[Ints]
    centre: Floats


class _Slab:
    """Some handfuls, laid out as the first work of each, then the second of each that has one, and so on.

    The maximum over every handful is then a few passes over whole blocks, along rows or columns alike.
    """

    def __init__(self, handfuls: Sets, chosen: Ints) -> None:
        self.handfuls = chosen[np.argsort(-handfuls.sizes[chosen], kind="stable")]
        sizes, starts = handfuls.sizes[self.handfuls], handfuls.bounds[self.handfuls]
        self.counts = [int((sizes > place).sum()) for place in range(sizes[0])]
        self.places = np.concatenate([starts[:count] + place for place, count in enumerate(self.counts)])
        self.works = handfuls.members[self.places]


class _Group:
    def __init__(self, sets: Sets) -> None:
        self.sets = sets
        self.handfuls, self.of_each = sets.split(HANDFUL)
        self.slabs = [_Slab(self.handfuls, chosen) for chosen in self.handfuls.blocks(_SLAB)]


class _Products:
    """Cosines between works, by whichever means is the quickest here."""

    def __init__(self, job: _Job, rough_will_do: bool) -> None:
        self.job, self.rough = job, False
        self.library: Any = np
        if len(job.sets.members) >= LARGE_FROM:
            import torch

            from artlineage.model.hardware import choose_hardware

            self.device, dtype = choose_hardware()
            self.rough = rough_will_do and self.device.type == "cpu" and dtype == torch.bfloat16
            self.library = torch if self.rough or self.device.type == "cuda" else np
        self.offset = float(job.centre @ job.centre) if self.rough else 0.0

    def operand(self, slab: _Slab, second: bool = False) -> Any:
        vectors = self.job.vectors[slab.works]
        if self.library is np:
            return vectors
        if not self.rough:
            return self.library.from_numpy(vectors).to(self.device)
        # bfloat16 keeps three digits, so the part that all cosines share is left out of the product.
        vectors -= self.job.centre
        padded = self.library.ones(len(vectors), vectors.shape[1] + 2, dtype=self.library.bfloat16)
        padded[:, :-2] = self.library.from_numpy(vectors)
        padded[:, -1 - second] = self.library.from_numpy(vectors @ self.job.centre)
        return padded

    def maxima(self, table: Any, slab: _Slab) -> Floats:
        """From a row per work of the slab to a row per handful."""
        best, start = table[: slab.counts[0]] + 0, slab.counts[0]
        for count in slab.counts[1:]:
            self.library.maximum(best[:count], table[start : start + count], out=best[:count])
            start += count
        return np.asarray(best if self.library is np else best.float().cpu().numpy() + self.offset)

    @cached_property
    def noise(self) -> float:
        """Beyond six deviations of what rounding the vectors does to a cosine."""
        sample = self.job.vectors[:: len(self.job.vectors) // 200 + 1] - self.job.centre
        squares = np.column_stack([sample, sample @ self.job.centre]) ** 2
        return float(0.012 * np.sqrt((squares**2).sum(axis=1)).max() + 0.004 * np.sqrt(squares[:, -1].max()))


def _both_ways(job: _Job, pair: tuple[int, int]) -> tuple[Floats, Floats]:
    one, other = (_Group(job.sets.take(job.groups[each])) for each in pair)
    if pair[0] == pair[1] and len(one.sets) == 1:
        return np.zeros((1, 1)), np.zeros((1, 1))
    large_sets = all(each.sets.sizes.mean() >= _ROUGH_FROM_SIZE for each in (one, other))
    products = _Products(job, may_be_rough(job.sets) and large_sets)
    forward = np.empty((len(other.handfuls), len(one.sets.members)), np.float32)
    backward = np.empty((len(one.handfuls), len(other.sets.members)), np.float32)
    for own, theirs, table in _tables(products, one, other):
        forward[np.ix_(theirs.handfuls, own.places)] = products.maxima(table.T, theirs)
        backward[np.ix_(own.handfuls, theirs.places)] = products.maxima(table, own)
    return _summary(products, forward, one, other), _summary(products, backward, other, one)


def _tables(products: _Products, one: _Group, other: _Group) -> Iterator[tuple[_Slab, _Slab, Any]]:
    seconds = [products.operand(slab, second=True) for slab in other.slabs]
    for own in one.slabs:
        first = products.operand(own)
        yield from ((own, theirs, first @ second.T) for theirs, second in zip(other.slabs, seconds, strict=True))


def _summary(products: _Products, matches: Floats, artists: _Group, candidates: _Group) -> Floats:
    """`matches` has a row per handful of the candidates, and a column per work of the artists."""
    job, own = products.job, artists.sets
    if job.percentile is None:
        return mean_over(candidates.of_each.means(matches).T, own)
    nearest = candidates.of_each.reduce(matches, lambda cosines: cosines.max(axis=1))
    if products.rough:
        # Only a match that is within the rounding of the percentile can change it.
        below, above = Percentile(100 - job.percentile.q).around(nearest.T, own)
        slack = 2 * (products.noise + np.maximum(abs(below - products.offset), abs(above - products.offset)) / 250)
        least, most = (np.repeat(each.T, own.sizes, axis=1) for each in (below - slack, above + slack))
        for candidate, doubtful in enumerate((nearest >= least) & (nearest <= most)):
            theirs, works = job.vectors[candidates.sets[candidate]], job.vectors[own.members[doubtful]]
            nearest[candidate, doubtful] = (theirs @ works.T).max(axis=0)
    return job.percentile.over(chord(nearest).T, own)
