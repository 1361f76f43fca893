"""What turns pictures into vectors, by name. Heavy libraries load only when there is something to encode."""

import hashlib
import logging
import threading
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import numpy as np
from PIL import Image

from artlineage.ingest.images import squeezed
from artlineage.model.arrays import Floats, Pixels
from artlineage.model.errors import ArtlineageError
from artlineage.model.settings import FEATURES
from artlineage.model.styles.recipes import NETWORK

if TYPE_CHECKING:
    from artlineage.ingest.clip import Clip
    from artlineage.ingest.towers import Tower

log = logging.getLogger(__name__)

DEFAULT_MODEL = "ViT-B-32-quickgelu:openai"
GIVEN = "given:"
"""Begins the model name of vectors that came from a file and from no model that we can load."""
TRAINED = "styles:"
"""Begins the name of a saved classifier whose last hidden layer gives the vectors."""
_LAYERS = "layers:"
_loading = threading.RLock()


class Encoder(Protocol):
    """Called from many threads at once."""

    side: int

    def prepare(self, image: Image.Image) -> Pixels: ...

    def encode(self, batch: Sequence[Pixels]) -> Floats: ...


class Descriptor:
    def __init__(self, name: str) -> None:
        from artlineage.model.descriptors import DESCRIPTORS, SIDE

        self.describe, self.side = DESCRIPTORS[name], SIDE

    def prepare(self, image: Image.Image) -> Pixels:
        return squeezed(image, self.side)

    def encode(self, batch: Sequence[Pixels]) -> Floats:
        return np.array([self.describe(pixels) for pixels in batch])


def model_name(spelling: str) -> str:
    """The one name under which a model's vectors are kept: for open_clip, ARCHITECTURE:WEIGHTS."""
    if spelling.startswith(("hf-hub:", "local-dir:", GIVEN, NETWORK, _LAYERS)) or spelling in FEATURES[1:]:
        return spelling
    architecture, _, weights = spelling.partition(":") if ":" in spelling else spelling.partition("/")
    if weights and (path := Path(weights).expanduser()).is_file():
        with path.open("rb") as file:  # Retrained weights under the old file name are another model.
            return f"{architecture}:{path.resolve()}#{hashlib.file_digest(file, 'sha256').hexdigest()[:12]}"
    if weights:
        return f"{architecture}:{weights}"
    if DEFAULT_MODEL.startswith(f"{architecture}:"):
        return DEFAULT_MODEL
    from artlineage.ingest.clip import default_weights

    return f"{architecture}:{default_weights(architecture)}"


def reads_text(model: str) -> bool:
    return not model.startswith((GIVEN, NETWORK, TRAINED, _LAYERS)) and model not in FEATURES


def load_encoder(model: str) -> Encoder:
    return Descriptor(model) if model in FEATURES else load_tower(model)


def load_tower(model: str) -> "Tower":
    if model.startswith(GIVEN):
        raise ArtlineageError(
            "This collection's vectors came from a file, and their model is not known, so nothing new can be embedded "
            "to match them. Give --vectors, with --model if open_clip made them."
        )
    if model in FEATURES:
        raise ArtlineageError(f"{model.upper()} is not a network.")
    with _loading:
        return _tower(model)


def load_clip(model: str) -> "Clip":
    with _loading:
        return _clip(model)


@lru_cache(maxsize=2)
def _tower(model: str) -> "Tower":
    from artlineage.ingest.vit import REPOSITORIES, Vit
    from artlineage.model.hardware import choose_hardware

    device, dtype = choose_hardware()
    log.info("Loading %s on %s in %s", model, device, str(dtype).removeprefix("torch."))
    if model in REPOSITORIES:
        return Vit(model)
    if model.startswith(_LAYERS):
        from artlineage.ingest.clip import LayeredClip

        return LayeredClip(model.removeprefix(_LAYERS))
    if not model.startswith((NETWORK, TRAINED)):
        return _clip(model)
    from artlineage.ingest.frozen import Network, tower_of
    from artlineage.model.styles.classifier import Classifier

    if model.startswith(NETWORK):
        return Network.from_imagenet(model.removeprefix(NETWORK))
    file = model.removeprefix(TRAINED).rpartition("#")[0] or model.removeprefix(TRAINED)
    classifier = Classifier.load(Path(file))
    if model_name(TRAINED + file) != model:
        raise ArtlineageError(f"{file} has changed since it was used. Put it back, or name it again with --model.")
    return tower_of(classifier, [load_tower(base) for base in classifier.recipe.models])


@lru_cache(maxsize=1)
def _clip(model: str) -> "Clip":
    from artlineage.ingest.clip import Clip

    return Clip(model)
