"""Cross-validating several classifiers on the same folds, as tables."""

import logging
import time
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from artlineage.frames import frame
from artlineage.ingest.encoders import TRAINED
from artlineage.ingest.progress import progress
from artlineage.model.styles.evaluation import Outcome, cross_validate
from artlineage.model.styles.recipes import Recipe
from artlineage.styles.examples import Examples

log = logging.getLogger(__name__)

SPLITS = {"random": False, "by artist": True}
_COLUMNS = {
    "summary": ("accuracy", "balanced_accuracy", "calibration_error", "paintings", "seconds"),
    "styles": ("style", "paintings", "recall", "precision"),
    "confusion": ("style", "predicted", "paintings"),
    "mistakes": ("id", "title", "artist", "style", "predicted", "confidence"),
}
_MISTAKES = 10


def compare(
    recipes: Sequence[Recipe], examples: Examples, folds: int, seed: int, splits: Sequence[str] = tuple(SPLITS)
) -> dict[str, pd.DataFrame]:
    if any(model.startswith(TRAINED) for recipe in recipes for model in recipe.models):
        log.warning("These vectors come from a trained classifier. If it saw these paintings, the figures flatter.")
    examples, labels = examples.labelled(recipes)
    parts = {split: found for split in splits if (found := labels.folds(folds, SPLITS[split], seed))}
    if len(parts) < len(splits):
        log.warning("All labelled paintings are by one artist, so they cannot be split by artist.")
    tables: dict[str, list[dict[str, Any]]] = {name: [] for name in _COLUMNS}
    with progress("Cross-validating", len(recipes) * sum(map(len, parts.values())), "folds") as bar:
        for recipe in recipes:
            for split, own in parts.items():
                start = time.perf_counter()
                outcome = cross_validate(recipe, examples.pictures, labels, own, bar.update)
                for name, values in _rows(outcome, examples, labels.styles, time.perf_counter() - start):
                    row = dict(zip(_COLUMNS[name], values, strict=True))
                    tables[name].append({"classifier": recipe.name, "split": split, **row})
    return {name: frame(rows, ["classifier", "split", *_COLUMNS[name]]) for name, rows in tables.items()}


def _rows(outcome: Outcome, examples: Examples, styles: list[str], seconds: float) -> Iterator[tuple[str, list[Any]]]:
    shares = outcome.accuracy, outcome.recalls.mean(), outcome.calibration_error
    yield "summary", [*map(_percent, shares), len(outcome.codes), round(seconds, 1)]
    for code, style in enumerate(styles):
        shares_of_style = outcome.recalls[code], outcome.precisions[code]
        yield "styles", [style, int(outcome.confusion[code].sum()), *map(_percent, shares_of_style)]
    for (true, predicted), count in np.ndenumerate(outcome.confusion):
        yield "confusion", [styles[true], styles[predicted], int(count)]
    for row in outcome.mistakes()[:_MISTAKES]:
        each, verdict = examples.paintings[row], [styles[outcome.codes[row]], styles[outcome.predicted[row]]]
        yield "mistakes", [each.id, each.title, "; ".join(each.artists), *verdict, round(outcome.confidence[row], 3)]


def _percent(share: float) -> float:
    return round(100 * float(share), 2)
