"""Choosing a recipe, training by it, and making sure that a saved classifier suits a collection."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from artlineage.ingest.encoders import DEFAULT_MODEL, GIVEN, model_name, reads_text
from artlineage.ingest.pictures import FilePictures
from artlineage.model.errors import ArtlineageError
from artlineage.model.styles.classifier import Classifier
from artlineage.model.styles.recipes import Recipe
from artlineage.model.styles.zero_shot import PAPERS_STYLES
from artlineage.styles.examples import Examples
from artlineage.styles.saved import Saved

log = logging.getLogger(__name__)

_WITNESSES = 64


@dataclass(frozen=True)
class Choices:
    on: str | None = None
    size: int | None = None
    epochs: int | None = None
    scratch: bool = False

    def recipes(self, names: Sequence[str], examples: Examples) -> list[Recipe]:
        """With no name: the default classifier, or the quick one where there are only vectors."""
        if not names and not examples.have_images:
            log.info("Most images are not at hand, so the classifier is 'quick'")
            names = ["quick"]
        plain = [Recipe(name) for name in dict.fromkeys(names or ["default"])]
        if idle := [name for name, value in vars(self).items() if value and not any(name in r.options for r in plain)]:
            raise ArtlineageError(f"The classifier '{plain[0].name}' has no option '{idle[0]}'.")
        given = {name: value for name, value in vars(self).items() if value is not None}
        recipes = []
        for each in plain:
            given["on"] = model_name(self.on) if self.on else _usual_model(each.name, examples)
            recipes.append(Recipe(each.name, **{name: given[name] for name in each.options if name in given}))
        return recipes


def train(recipe: Recipe, examples: Examples, saved: Saved | None = None) -> tuple[Classifier, int]:
    """Also returns how many paintings it learned from."""
    examples, labels = examples.labelled([recipe])
    keys = [each.vector_key for each in examples.paintings]
    checkpoint: Path | None = None
    if saved:
        log.info("Training '%s' on %s paintings in %d styles", recipe.name, f"{len(labels):,}", len(labels.styles))
        checkpoint = saved.checkpoint([recipe, keys, labels.styles, labels.codes.tolist()])
    classifier = Classifier.train(recipe, examples.pictures, labels, checkpoint)
    if _unnamed(recipe):
        classifier.arrays["witnesses"] = np.frombuffer(" ".join(keys[:_WITNESSES]).encode(), np.uint8)
    if checkpoint:
        checkpoint.unlink(missing_ok=True)
    return classifier, len(labels)


def from_names(styles: Sequence[str], pictures: FilePictures, model: str = DEFAULT_MODEL) -> Classifier:
    names = list(dict.fromkeys(filter(None, map(str.strip, styles or PAPERS_STYLES))))
    if len(names) < 2:
        raise ArtlineageError("Name at least two styles to choose between.")
    log.info("Going by the styles' names alone: %s", "; ".join(names))
    return Classifier.from_names(Recipe("zero-shot", model), pictures, names)


def require_same_vectors(classifier: Classifier, examples: Examples) -> None:
    """Vectors from an unnamed model are known to be from the same one only by the paintings that they share."""
    if _unnamed(classifier.recipe):
        witnesses = classifier.arrays.get("witnesses", np.zeros(0)).tobytes().decode(errors="replace").split()
        if set(witnesses).isdisjoint(each.vector_key for each in examples.paintings):
            raise ArtlineageError(
                "This classifier was trained on other vectors of an unnamed model. Train again, "
                "or ingest both collections with --vectors and the same --model NAME."
            )


def text_model(examples: Examples) -> str:
    """Confidence from names alone is calibrated for the default model, so another is the last resort."""
    return examples.model if reads_text(examples.model) and not examples.have_images else DEFAULT_MODEL


def _usual_model(classifier: str, examples: Examples) -> str:
    return text_model(examples) if classifier == "zero-shot" else examples.model


def _unnamed(recipe: Recipe) -> bool:
    return any(re.fullmatch(GIVEN + r"\d+", model) for model in recipe.models)
