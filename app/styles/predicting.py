"""Finding the classifier to use, and applying it."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from artlineage.ingest.pictures import FilePictures
from artlineage.model.arrays import Floats
from artlineage.model.errors import ArtlineageError
from artlineage.model.styles.classifier import Classifier
from artlineage.revising import revising
from artlineage.store import Store
from artlineage.styles import learning
from artlineage.styles.examples import collection_examples
from artlineage.styles.saved import Saved

log = logging.getLogger(__name__)

Row = dict[str, Any]


def trained_classifier(store: Store, using: Path | None) -> Classifier:
    if found := Classifier.load(using) if using else Saved(store.path).in_use():
        return found
    raise ArtlineageError("No classifier is in use. Run `styles train`, or give a file with --using.")


def any_classifier(store: Store, using: Path | None, styles: Sequence[str] = ()) -> Classifier:
    """The file, else the names, else the one in use, else a newly trained one, else the papers' names."""
    saved = Saved(store.path)
    if using and styles:
        raise ArtlineageError("A saved classifier has its own styles: give the file or the names, not both.")
    if not styles and (found := Classifier.load(using) if using else saved.in_use()):
        return found
    if store.summary().model is None:
        with store.cache() as cache:
            return learning.from_names(styles, FilePictures.of(cache, []))
    with collection_examples(store) as examples:
        if styles or not any(each.styles for each in examples.paintings):
            return learning.from_names(styles, examples.pictures, learning.text_model(examples))
        classifier, _ = learning.train(learning.Choices().recipes([], examples)[0], examples, saved)
    saved.keep(classifier, None)
    return classifier


def probabilities_of_files(store: Store, classifier: Classifier, files: Sequence[str]) -> Floats:
    with store.cache() as cache:
        pictures = FilePictures.of(cache, files)
        for at, fault in pictures.faults(classifier.recipe).items():
            raise ArtlineageError(f"Cannot use {files[at]}: {fault}.")
        return classifier.probabilities(pictures)


def label_files(store: Store, classifier: Classifier, files: Sequence[str]) -> list[Row]:
    best = _best(classifier, probabilities_of_files(store, classifier, files))
    return [{"image": file, **row} for file, row in zip(files, best, strict=True)]


def label_collection(
    store: Store, using: Path | None, styles: Sequence[str], min_confidence: float, skip_flagged: bool
) -> list[Row]:
    best: list[Row] = []
    with collection_examples(store, skip_flagged) as examples:
        waiting = examples.where([not each.styles for each in examples.paintings])
        if waiting.paintings:
            classifier = any_classifier(store, using, styles)
            learning.require_same_vectors(classifier, examples)
            waiting = waiting.readable([classifier.recipe])
            best = _best(classifier, classifier.probabilities(waiting.pictures))
    found = [pair for pair in zip(waiting.paintings, best, strict=True) if pair[1]["confidence"] >= min_confidence]
    with revising(store) as ledger:
        ledger.predicted = {each.vector_key: (row["style"], row["confidence"]) for each, row in found}
    log.info("Predicted a style for %s paintings that have none", f"{len(found):,}")
    return [{"id": each.id, "title": each.title, "artist": "; ".join(each.artists), **row} for each, row in found]


def _best(classifier: Classifier, probabilities: Floats) -> list[Row]:
    return [
        {"style": classifier.styles[row.argmax()], "confidence": round(float(row.max()), 4)} for row in probabilities
    ]
