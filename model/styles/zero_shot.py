"""Classifying by the styles' names alone."""

import numpy as np

from artlineage.model.arrays import Floats, unit
from artlineage.model.styles.recipes import Arrays, Pictures

PAPERS_STYLES = (
    *("Abstract", "Baroque", "Cubism", "Expressionism", "Impressionism"),
    *("Pop Art", "Realism", "Renaissance", "Ukiyo-e"),
)
# `benchmarks/styles.py zero-shot` fits this, on other paintings than those that the docs report on.
FACTOR = 91.0
_PROMPTS = ("a painting in the style of {}", "a {} painting", "{} art", "an artwork of the {} movement")


def from_names(pictures: Pictures, model: str, styles: list[str]) -> Arrays:
    prompts = pictures.texts([prompt.format(style) for style in styles for prompt in _PROMPTS], model)
    return {"weight": FACTOR * unit(prompts.reshape(len(styles), len(_PROMPTS), -1).mean(axis=1)).T}


def logits(arrays: Arrays, vectors: Floats) -> Floats:
    return np.asarray(vectors @ arrays["weight"])
