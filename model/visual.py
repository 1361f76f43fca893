"""The default method: likeness, seniority, and the standing that a candidate's pictures show."""

import json
from functools import cached_property
from importlib.resources import files

import numpy as np

from artlineage.model.arrays import Floats, Ints, best_columns, row_blocks, softmax
from artlineage.model.matches import may_be_rough
from artlineage.model.measures import Likeness
from artlineage.model.oeuvres import Oeuvres
from artlineage.model.scorers import ImageScorer, Scorer

Weights = dict[str, float]
Terms = dict[str, Floats]
"""Keyed 'part.term'. A score is the weighted sum of its terms, and is explained by part."""

SENIOR_BY = 15
_SPARE = 5


def shipped_weights(ranker: str) -> Weights:
    """benchmarks/fit_weights.py writes the file."""
    weights: dict[str, Weights] = json.loads(files(__package__).joinpath("weights.json").read_text("utf-8"))
    return weights[ranker]


def youth(oeuvres: Oeuvres, rows: Ints) -> Floats:
    """Zero for a candidate who is clearly the elder; one for the same age; more for the younger."""
    return np.nan_to_num(np.maximum(SENIOR_BY - oeuvres.seniority(rows), 0) / SENIOR_BY)


class Weighted(Scorer):
    weights: Weights

    def terms(self, rows: Ints) -> Terms:
        return {"dates.youth": youth(self.oeuvres, rows)}

    def parts(self, rows: Ints) -> dict[str, Floats]:
        parts: dict[str, Floats] = {}
        for name, values in self.terms(rows).items():
            part = name.partition(".")[0]
            parts[part] = parts.get(part, 0.0) + self.weights[name] * values
        return parts


class Visual(Weighted, ImageScorer):
    # Reach is counted under a fixed first pass, so that it does not depend on the weights being fitted.
    FIRST_PASS_YOUTH = -1.7
    REACH_PRIOR = 0.1

    def __init__(self, oeuvres: Oeuvres) -> None:
        measure = Likeness(oeuvres.vectors, oeuvres.sets)
        super().__init__(oeuvres, measure)
        self._variety = measure.variety(oeuvres.sets)
        self.weights = shipped_weights("visual")

    def terms(self, rows: Ints) -> Terms:
        likeness = self.likeness(rows)
        return super().terms(rows) | {
            "likeness.pair": likeness,
            "standing.reach": np.broadcast_to(self._reach, likeness.shape),
            "standing.variety": np.broadcast_to(self._variety, likeness.shape),
        }

    def sharpen(self, top: int) -> None:
        """Measure again, exactly, the candidates who may be among an artist's first."""
        oeuvres, sharing = self.oeuvres, self.oeuvres.sharing_pictures()
        if not may_be_rough(oeuvres.sets):
            return
        for rows in row_blocks(oeuvres.everyone, len(oeuvres)):
            for artist, best in zip(rows, best_columns(self.order(rows), top + _SPARE), strict=True):
                if rivals := sorted(each for each in best if each != artist and (artist, each) not in sharing):
                    own, theirs = oeuvres.sets.take(np.array([artist])), oeuvres.sets.take(np.array(rivals))
                    self.table[artist, rivals] = self.measure.between(own, theirs)[0]

    def worth(self, artist: int, measured: Floats) -> Floats:
        return self.weights["likeness.pair"] * measured / self._deviation

    def likeness(self, rows: Ints) -> Floats:
        """Above the artist's own average, in units shared by the collection so that scores compare."""
        return self._centred(rows) / self._deviation

    def _centred(self, rows: Ints) -> Floats:
        values = self.table[rows]
        known = np.maximum((~np.isnan(values)).sum(axis=1, keepdims=True), 1)
        return np.asarray(values - np.nansum(values, axis=1, keepdims=True, dtype=np.float64) / known)

    @cached_property
    def _deviation(self) -> float:
        count = len(self.oeuvres)
        squares = sum(np.nansum(self._centred(rows) ** 2) for rows in row_blocks(self.oeuvres.everyone, count))
        return max(float(np.sqrt(squares / max(count * (count - 1), 1))), 1e-3)

    @cached_property
    def _reach(self) -> Floats:
        """The log of how much more often a candidate ranks high for others than their dates alone explain."""
        seen = np.full(len(self.oeuvres), self.REACH_PRIOR)
        expected = seen.copy()
        for rows in row_blocks(self.oeuvres.everyone, len(self.oeuvres)):
            by_dates = np.where(self.oeuvres.allowed(rows), self.FIRST_PASS_YOUTH * youth(self.oeuvres, rows), -np.inf)
            expected += softmax(by_dates).sum(axis=0)
            seen += softmax(by_dates + np.nan_to_num(self.likeness(rows))).sum(axis=0)
        return np.asarray(np.log(seen / expected))
