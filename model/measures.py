"""Measures between artists as sets of paintings. Each gives a row per artist and a column per candidate."""

from collections.abc import Callable
from typing import Protocol

import numpy as np
from scipy.special import ndtri

from artlineage.model.arrays import BLOCK_CELLS, Floats, Ints, row_blocks, unit
from artlineage.model.matches import HANDFUL, Percentile, mean_over, summarised_matches
from artlineage.model.oeuvres import Oeuvres
from artlineage.model.sets import Sets
from artlineage.model.spaces import Euclidean, Manifold, Nearest, nearest_cosines
from artlineage.model.workers import spread

_SEARCHES_AT_ONCE = 50


class Measure(Protocol):
    def between(self, artists: Sets, candidates: Sets) -> Floats: ...

    def among(self, sets: Sets) -> Floats:
        """As `between(sets, sets)` but for the diagonal, and much quicker."""


def all_pairs(measure: Measure, oeuvres: Oeuvres) -> Floats:
    """A picture that two artists share says nothing about influence between them; NaN if nothing else is left."""
    table = measure.among(oeuvres.sets)
    for artist, other in oeuvres.sharing_pictures():
        own, theirs = oeuvres.apart(artist, other), oeuvres.apart(other, artist)
        comparable = len(own) and len(theirs)
        table[artist, other] = measure.between(Sets.of([own]), Sets.of([theirs]))[0, 0] if comparable else np.nan
    np.fill_diagonal(table, np.nan)
    return table


def _summarise(artists: Sets, candidates: Sets, nearest: Nearest, summary: Callable[[Floats, Sets], Floats]) -> Floats:
    """Summarise, over each artist's works, what `nearest` says of the distinct works in ascending order."""
    columns = np.unique(artists.members, return_inverse=True)[1]
    table = np.empty((len(artists), len(candidates)), dtype=np.float32)
    for block in candidates.blocks(max(512, BLOCK_CELLS // len(columns))):
        table[:, block[0] : block[-1] + 1] = summary(nearest(candidates.take(block)).T[columns], artists)
    return table


class PercentileDistance:
    """Equation 1 of Saleh et al.: the q-th percentile of each work's distance to the candidate's nearest work."""

    def __init__(self, space: Euclidean | Manifold, q: float, symmetric: bool = False) -> None:
        self.space, self.percentile, self.symmetric = space, Percentile(q), symmetric

    def between(self, artists: Sets, candidates: Sets) -> Floats:
        forward = self._directed(artists, candidates)
        if not self.symmetric:
            return forward
        return np.maximum(forward, self._directed(candidates, artists).T)

    def among(self, sets: Sets) -> Floats:
        if isinstance(self.space, Euclidean):
            table = summarised_matches(self.space.vectors, sets, self.percentile)
        else:
            table = np.empty((len(sets), len(sets)), np.float32)
            blocks = np.array_split(np.arange(len(sets)), len(sets) // _SEARCHES_AT_ONCE + 1)
            for block, found in zip(blocks, spread(_towards, (self, sets), blocks), strict=True):
                table[:, block] = found
        if self.symmetric:
            for rows in row_blocks(np.arange(len(sets)), len(sets)):
                table[rows] = np.maximum(table[rows], table[:, rows].T)
        return table

    def _directed(self, artists: Sets, candidates: Sets) -> Floats:
        nearest = self.space.distances_from(np.unique(artists.members))
        return _summarise(artists, candidates, nearest, self.percentile.over)


def _towards(job: tuple[PercentileDistance, Sets], candidates: Ints) -> Floats:
    measure, sets = job
    return measure._directed(sets, sets.take(candidates))


class CentroidDistance:
    """Zhu et al.: the cosine or Euclidean distance between the artists' mean vectors."""

    def __init__(self, vectors: Floats, distance: str) -> None:
        self.vectors, self.distance = vectors, distance

    def between(self, artists: Sets, candidates: Sets) -> Floats:
        own, theirs = artists.means(self.vectors), candidates.means(self.vectors)
        table: Floats
        if self.distance == "cosine":
            table = unit(own) @ unit(theirs).T
            return np.maximum(np.subtract(1, table, out=table), 0, out=table)
        table = -2 * own @ theirs.T
        table += (own**2).sum(axis=1)[:, None]
        table += (theirs**2).sum(axis=1)
        return np.sqrt(np.maximum(table, 0, out=table), out=table)

    def among(self, sets: Sets) -> Floats:
        return self.between(sets, sets)


class Likeness:
    """Our measure: how alike two artists' mean works are, and how closely single works find a match.

    Both are taken in a space that plays down whatever varies within one artist's work, such as the subject.
    Matches are averaged over handfuls of the candidate's works, so that size cannot win.
    """

    MATCH_WEIGHT = 4.0
    # With fewer works than this beyond each artist's first, the space stays close to the plain one.
    TRUSTED_FROM = 1000
    LEAST_VARIATION = 0.08

    def __init__(self, vectors: Floats, sets: Sets) -> None:
        centred = vectors - vectors.mean(axis=0)
        freedom = max(len(sets.members) - len(sets), 1)
        variances, axes = np.linalg.eigh(_within_covariance(centred, sets))
        floor = variances.mean() * (1 + self.TRUSTED_FROM / freedom) + 1e-9
        self.vectors = unit(centred @ (axes / np.sqrt(np.maximum(variances, 0) + floor)).astype(np.float32))
        variances = np.einsum("ij,ij->i", self.vectors @ _within_covariance(self.vectors, sets), self.vectors)
        self.spread: Floats = np.sqrt(np.maximum(variances, 0))

    def between(self, artists: Sets, candidates: Sets) -> Floats:
        nearest = nearest_cosines(self.vectors, np.unique(artists.members))

        def nearest_in_a_handful(sets: Sets) -> Floats:
            handfuls, of_each = sets.split(HANDFUL)
            return of_each.means(nearest(handfuls))

        return self._completed(_summarise(artists, candidates, nearest_in_a_handful, mean_over), artists, candidates)

    def among(self, sets: Sets) -> Floats:
        return self._completed(summarised_matches(self.vectors, sets, None), sets, sets)

    def _completed(self, table: Floats, artists: Sets, candidates: Sets) -> Floats:
        # Within a handful too the best of more works is closer by luck: take off the expected maximum (Blom).
        draws = candidates.sizes / np.ceil(candidates.sizes / HANDFUL)
        luck = ndtri((draws - 0.375) / (draws + 0.25)).astype(np.float32)
        spreads = artists.means(self.spread[:, None])
        own, theirs = unit(artists.means(self.vectors)), unit(candidates.means(self.vectors))
        for rows in row_blocks(np.arange(len(artists)), len(candidates)):
            table[rows] = own[rows] @ theirs.T + self.MATCH_WEIGHT * (table[rows] - spreads[rows] * luck)
        return table

    def variety(self, sets: Sets) -> Floats:
        """How unlike each other an artist's works are, in deviations from the usual. Few works say little."""
        if sets.sizes.max() == 1:
            return np.zeros(len(sets))
        others = sets.sizes - 1
        mean_cosine = ((sets.means(self.vectors) ** 2).sum(axis=1) * sets.sizes - 1) / np.maximum(others, 1)
        reliability = others / (others + 3)
        excess = np.average(mean_cosine, weights=reliability) - mean_cosine
        # In a small or uniform collection the differences are noise, and must not be blown up.
        deviation = max(float(np.sqrt(np.average(excess**2, weights=reliability))), self.LEAST_VARIATION)
        return np.asarray(reliability * excess / deviation)


def _within_covariance(vectors: Floats, sets: Sets) -> Floats:
    residuals = vectors[sets.members]
    residuals -= sets.means(vectors)[sets.owners]
    return residuals.T @ residuals / max(len(sets.members) - len(sets), 1)
