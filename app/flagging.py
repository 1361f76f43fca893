"""Examining pictures for what makes them poor evidence."""

from collections.abc import Sequence

import numpy as np

from artlineage.ingest.encoders import DEFAULT_MODEL
from artlineage.ingest.pictures import FilePictures
from artlineage.model import cleaning
from artlineage.model.styles.recipes import Recipe

Flags = list[str] | None
"""None for a picture that could not be examined, or has not been."""


def find_flags(pictures: FilePictures, known: Sequence[Flags]) -> list[Flags]:
    """Those that are known stand: a user may have corrected them."""
    found = list(known)
    rows = np.flatnonzero([each is None for each in known])
    faults = pictures.take(rows).faults(Recipe("zero-shot", DEFAULT_MODEL))
    rows = np.delete(rows, list(faults))
    if len(waiting := pictures.take(rows)):
        prompts = waiting.texts([text for texts in cleaning.PROMPTS.values() for text in texts], DEFAULT_MODEL)
        seen = cleaning.flags_from_vectors(waiting.vectors(DEFAULT_MODEL), prompts)
        for row, flags, measures in zip(rows, seen, waiting.measures(), strict=True):
            found[row] = flags + ([] if measures is None else cleaning.flags_from_measures(measures))
    return found
