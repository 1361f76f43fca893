"""What turns pictures into vectors, by name. Heavy libraries load only when there is something to encode."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from PIL import Image

from artlineage.model.arrays import Floats, Pixels
from artlineage.model.errors import ArtlineageError
from artlineage.model.settings import FEATURES

DEFAULT_MODEL = "ViT-B-32-quickgelu:openai"
GIVEN = "given:"
"""Begins the model name of vectors that came from a file and from no model that we can load."""


class Encoder(Protocol):
    side: int
    batch_size: int

    def prepare(self, image: Image.Image) -> Pixels:
        """Called from many threads at once."""

    def encode(self, batch: Sequence[Pixels]) -> Floats: ...


class Descriptor:
    batch_size = 64

    def __init__(self, name: str) -> None:
        from artlineage.model.descriptors import DESCRIPTORS, SIDE

        self.describe, self.side = DESCRIPTORS[name], SIDE

    def prepare(self, image: Image.Image) -> Pixels:
        return np.asarray(image.resize((self.side, self.side), Image.Resampling.BICUBIC))

    def encode(self, batch: Sequence[Pixels]) -> Floats:
        return np.array([self.describe(pixels) for pixels in batch])


def model_name(spelling: str) -> str:
    """The one name under which a model's vectors are kept: ARCHITECTURE:WEIGHTS."""
    if spelling.startswith(("hf-hub:", "local-dir:", GIVEN)) or spelling in FEATURES[1:]:
        return spelling
    architecture, _, weights = spelling.partition(":") if ":" in spelling else spelling.partition("/")
    if weights and Path(weights).is_file():
        with Path(weights).open("rb") as file:  # Retrained weights under the old file name are another model.
            return f"{architecture}:{Path(weights).resolve()}#{hashlib.file_digest(file, 'sha256').hexdigest()[:12]}"
    if weights:
        return f"{architecture}:{weights}"
    if DEFAULT_MODEL.startswith(f"{architecture}:"):
        return DEFAULT_MODEL
    from artlineage.ingest.clip import default_weights

    return f"{architecture}:{default_weights(architecture)}"


def reads_text(model: str) -> bool:
    return not model.startswith(GIVEN) and model not in FEATURES


def load_encoder(model: str) -> Encoder:
    if model.startswith(GIVEN):
        raise ArtlineageError(
            "This collection's vectors came from a file, and their model is not known, so nothing new can be embedded "
            "to match them. Give --vectors, with --model if open_clip made them."
        )
    if model in FEATURES:
        return Descriptor(model)
    from artlineage.ingest.clip import load_clip

    return load_clip(model)
