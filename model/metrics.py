"""Recall and mean reciprocal rank of documented pairs, with intervals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import digamma

from artlineage.model.arrays import Floats, Ints, row_blocks
from artlineage.model.collection import Pair
from artlineage.model.scorers import Scorer

RESAMPLINGS = 2000


@dataclass(frozen=True)
class Placings:
    """Where each true pair fell. A tie counts as its expected value over every order of the tied."""

    artists: Ints
    ahead: Floats
    """How many candidates scored higher; infinite for a pair that cannot be suggested."""
    tied: Floats
    """How many scored the same, the true one included."""

    def hits(self, k: int) -> Floats:
        return np.clip((k - self.ahead) / self.tied, 0, 1)

    def reciprocal_ranks(self) -> Floats:
        found = np.isfinite(self.ahead)
        ahead = np.where(found, self.ahead, 0)
        return np.asarray(found * (digamma(ahead + self.tied + 1) - digamma(ahead + 1)) / self.tied)

    def estimate(self, values: Floats) -> tuple[float, float, float]:
        """The mean over pairs and its 95% interval. Artists are resampled, since one artist's pairs go together."""
        sums, counts = np.bincount(self.artists, values), np.bincount(self.artists)
        rng = np.random.default_rng(0)
        draws = (rng.integers(len(sums), size=len(sums)) for _ in range(RESAMPLINGS))
        low, high = np.percentile([sums[draw].sum() / counts[draw].sum() for draw in draws], [2.5, 97.5])
        return float(values.mean()), float(low), float(high)


def place(scorer: Scorer, truth: Iterable[Pair]) -> Placings:
    position = scorer.oeuvres.position
    pairs = sorted(truth)
    ahead, tied = np.full(len(pairs), np.inf), np.ones(len(pairs))
    rankable = np.array([index for index, (a, b) in enumerate(pairs) if a in position and b in position], dtype=int)
    for block in row_blocks(rankable, len(position)):
        artists, sources = np.array([[position[each] for each in pairs[index]] for index in block]).T
        order = scorer.order(artists)
        true = order[np.arange(len(block)), sources, None]
        ahead[block] = np.where(np.isfinite(true[:, 0]), (order > true).sum(axis=1), np.inf)
        tied[block] = (order == true).sum(axis=1)
    return Placings(np.unique([artist for artist, _ in pairs], return_inverse=True)[1], ahead, tied)


def recall_rows(placings: Placings, ks: Sequence[int]) -> list[dict[str, float]]:
    """A row for each k, with recall in percent."""
    mrr = dict(zip(("mrr", "mrr_low", "mrr_high"), placings.estimate(placings.reciprocal_ranks()), strict=True))
    return [
        {"k": k, **dict(zip(("recall", "low", "high"), placings.estimate(100 * placings.hits(k)), strict=True)), **mrr}
        for k in ks
    ]
