"""Cross-validating a classifier, and the figures that describe the outcome."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from artlineage.model.arrays import Floats, Ints
from artlineage.model.styles.classifier import Classifier
from artlineage.model.styles.folds import Fold, Labels
from artlineage.model.styles.recipes import Pictures, Recipe

_BINS = 10


@dataclass(frozen=True)
class Outcome:
    """Each painting's true style, and the probabilities given by a classifier that had not seen it."""

    codes: Ints
    probabilities: Floats

    @cached_property
    def predicted(self) -> Ints:
        return np.asarray(self.probabilities.argmax(axis=1))

    @cached_property
    def confidence(self) -> Floats:
        return np.asarray(self.probabilities.max(axis=1))

    @cached_property
    def confusion(self) -> Ints:
        """A row per true style, a column per predicted one."""
        counts = np.zeros((self.probabilities.shape[1],) * 2, dtype=int)
        np.add.at(counts, (self.codes, self.predicted), 1)
        return counts

    @property
    def accuracy(self) -> float:
        return float((self.predicted == self.codes).mean())

    @property
    def recalls(self) -> Floats:
        return np.asarray(self.confusion.diagonal() / self.confusion.sum(axis=1))

    @property
    def precisions(self) -> Floats:
        return np.asarray(self.confusion.diagonal() / np.maximum(self.confusion.sum(axis=0), 1))

    @property
    def calibration_error(self) -> float:
        """The mean gap between confidence and accuracy, over bins of confidence."""
        bins = np.minimum(self.confidence * _BINS, _BINS - 1).astype(int)
        return float(abs(np.bincount(bins, self.confidence - (self.predicted == self.codes))).sum() / len(bins))

    def mistakes(self) -> Ints:
        """Rows, the most confident first."""
        wrong = np.flatnonzero(self.predicted != self.codes)
        return wrong[np.argsort(-self.confidence[wrong], kind="stable")]


def cross_validate(
    recipe: Recipe, pictures: Pictures, labels: Labels, folds: list[Fold], fold_done: Callable[[], object]
) -> Outcome:
    probabilities = np.zeros((len(labels), len(labels.styles)))
    for train, test in folds:
        classifier = Classifier.train(recipe, pictures.take(train), labels.take(train))
        probabilities[test] = classifier.probabilities(pictures.take(test))
        fold_done()
    return Outcome(labels.codes, probabilities)
