"""What every method has in common, and the methods that need no weights: the papers' and the baselines."""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from artlineage.model.arrays import Floats, Ints
from artlineage.model.measures import Measure, all_pairs
from artlineage.model.oeuvres import Oeuvres

# Larger than any score, so that undated pairs follow all that pass the time rule.
_UNCHECKED_PENALTY = 1e5


class Scorer(ABC):
    """Scores candidates for the artists in `rows`: a row per artist, a column per candidate."""

    def __init__(self, oeuvres: Oeuvres) -> None:
        self.oeuvres = oeuvres

    @abstractmethod
    def parts(self, rows: Ints) -> dict[str, Floats]:
        """What each kind of evidence adds to the score. NaN rules a candidate out."""

    def order(self, rows: Ints, parts: dict[str, Floats] | None = None) -> Floats:
        """Values to rank by, highest first; -inf for those who cannot be suggested."""
        total = np.sum(list((parts or self.parts(rows)).values()), axis=0, dtype=np.float64)
        total -= _UNCHECKED_PENALTY * ~self.oeuvres.time_checked(rows)
        return np.where(self.oeuvres.allowed(rows) & ~np.isnan(total), total, -np.inf)


class Chance(Scorer):
    def parts(self, rows: Ints) -> dict[str, Floats]:
        return {"dates": np.zeros((len(rows), len(self.oeuvres)))}


class Dates(Scorer):
    """Those born nearest to a generation earlier come first."""

    GENERATION = 25

    def parts(self, rows: Ints) -> dict[str, Floats]:
        return {"dates": -np.abs(np.nan_to_num(self.oeuvres.seniority(rows) - self.GENERATION))}


class ImageScorer(Scorer):
    """A method that can make suggestions, because it can say how they move when the paintings change."""

    def __init__(self, oeuvres: Oeuvres, measure: Measure) -> None:
        super().__init__(oeuvres)
        self.measure = measure
        self.resampling_measure = measure

    @cached_property
    def table(self) -> Floats:
        return all_pairs(self.measure, self.oeuvres)

    @abstractmethod
    def worth(self, artist: int, measured: Floats) -> Floats:
        """What these values of the measure add to the artist's scores, up to a constant."""


class ByDistance(ImageScorer):
    """Both papers rank by distance alone."""

    def __init__(self, oeuvres: Oeuvres, measure: Measure, resampling_measure: Measure | None = None) -> None:
        super().__init__(oeuvres, measure)
        self.resampling_measure = resampling_measure or measure

    def parts(self, rows: Ints) -> dict[str, Floats]:
        return {"likeness": self.worth(0, self.table[rows])}

    def worth(self, artist: int, measured: Floats) -> Floats:
        return 1 / (1 + measured.astype(np.float64))
