"""Splitting labelled paintings, and learning from held-out ones how far to trust a score."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from artlineage.model.arrays import Floats, Ints
from artlineage.model.workers import on_every_core

Fold = tuple[Ints, Ints]
"""The rows to train on, and the rows to test on."""


@dataclass(frozen=True)
class Labels:
    styles: list[str]
    codes: Ints
    artists: Ints

    def __len__(self) -> int:
        return len(self.codes)

    def take(self, rows: Ints) -> "Labels":
        return Labels(self.styles, self.codes[rows], self.artists[rows])

    @property
    def one_hot(self) -> Floats:
        return np.eye(len(self.styles), dtype=np.float32)[self.codes]

    def folds(self, count: int, by_artist: bool, seed: int = 0) -> list[Fold]:
        """Fewer than `count`, or none, where there are too few paintings or artists."""
        count = min(count, int(np.bincount(self.codes).max()), len(set(self.artists)) if by_artist else count)
        if count < 2:
            return []
        splitter = (StratifiedGroupKFold if by_artist else StratifiedKFold)(count, shuffle=True, random_state=seed)
        with warnings.catch_warnings(action="ignore"):  # A rare style cannot be in every fold.
            found = splitter.split(self.codes, self.codes, self.artists if by_artist else None)
            return [(train, test) for train, test in found if len(train) and len(test)]

    def inner_folds(self, count: int) -> list[Fold]:
        """Both kinds, because the unlabelled paintings will be by painters both seen and unseen.

        A style that is one painter's alone cannot be tested on an unseen painter.
        """
        folds = self.folds(count, False) + self.folds(count, True)
        testable = [(train, test[np.isin(self.codes[test], self.codes[train])]) for train, test in folds]
        return [(train, test) for train, test in testable if len(test) and len(set(self.codes[train])) > 1]


def held_out(folds: list[Fold], labels: Labels, scores: Callable[[Ints, Ints], Floats]) -> tuple[Floats, Ints]:
    """Every fold's scores for its test rows, and the true styles of those rows."""
    found = list(on_every_core(lambda fold: scores(*fold), folds))
    return np.concatenate(found, axis=-2), labels.codes[np.concatenate([test for _, test in folds])]


def calibrate(scores: Floats, codes: Ints) -> tuple[float, float]:
    """The factor under which a softmax of held-out scores is the most likely, and the loss that remains."""
    # As in Platt's method, a few paintings without a mistake are no ground for certainty.
    doubt = 1 / (len(codes) + 2)
    spread = float(np.median(np.ptp(scores, axis=1))) or 1.0

    def loss(log_factor: float) -> float:
        logs = log_softmax(scores * (np.exp(log_factor) / spread), axis=1)
        runner_up = np.where(np.arange(logs.shape[1]) == codes[:, None], -np.inf, logs).max(axis=1)
        return -float(np.mean((1 - doubt) * logs[np.arange(len(codes)), codes] + doubt * runner_up))

    best = minimize_scalar(loss, bounds=(-4, 7), method="bounded")
    return float(np.exp(best.x)) / spread, float(best.fun)
