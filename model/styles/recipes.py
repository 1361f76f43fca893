"""Which classifier to train, and what it asks of the pictures."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

from numpy.typing import NDArray

from artlineage.model.arrays import Floats, Ints, Pixels
from artlineage.model.errors import ArtlineageError

Arrays = dict[str, NDArray[Any]]
"""All that a classifier has learned."""

NETWORK = "timm:"
CLASSIFIERS = (
    *("default", "quick", "zero-shot", "layer512"),
    *("semantic-svm", "csift-svm", "osift-svm", "csift-lda", "osift-lda"),
)
# Spelled out, so that saved classifiers do not follow a change of the product's default model.
_DEFAULT_MODELS = ("layers:ViT-B-16-SigLIP2:webli", "ViT-B-32-quickgelu:openai")
DEFAULT_CUTS = (768, 2304)
"""Between SigLIP 2's output, its two middle layers, and CLIP's output."""


class Pictures(Protocol):
    def __len__(self) -> int: ...

    def take(self, rows: Ints) -> "Pictures": ...

    def vectors(self, model: str) -> Floats: ...

    def descriptors(self, kind: str) -> Iterator[Pixels]:
        """For each picture, a row per interest point."""

    def batches(self, side: int, size: int) -> Iterator[Pixels]:
        """In order, each squeezed to a square."""

    def texts(self, texts: list[str], model: str) -> Floats:
        """The vectors of words, in the same space as the pictures'."""


@dataclass(frozen=True)
class Recipe:
    name: str
    on: str | None = None
    """The model whose vectors are classified."""
    size: int = 224
    epochs: int = 10
    scratch: bool = False

    def __post_init__(self) -> None:
        if self.name not in CLASSIFIERS and not self.network:
            raise ArtlineageError(
                f"'{self.name}' is not a classifier. Choose from: {', '.join(CLASSIFIERS)}, {NETWORK}NAME."
            )
        if not 32 <= self.size <= 1024 or self.epochs < 1:
            raise ArtlineageError("size must be from 32 to 1,024 pixels, and epochs at least 1.")

    @property
    def network(self) -> str | None:
        """The timm model that is trained end to end."""
        return self.name.removeprefix(NETWORK) if self.name.startswith(NETWORK) else None

    @property
    def has_layers(self) -> bool:
        return bool(self.network) or self.name == "layer512"

    @property
    def options(self) -> tuple[str, ...]:
        """The fields that this classifier reads."""
        if self.network:
            return ("size", "epochs", "scratch")
        if self.name == "default" or self.descriptor:
            return ()
        return ("on", "epochs") if self.name == "layer512" else ("on",)

    @property
    def descriptor(self) -> str | None:
        return self.name.partition("-")[0] if self.name.startswith(("csift", "osift")) else None

    @property
    def models(self) -> tuple[str, ...]:
        if self.name == "default":
            return _DEFAULT_MODELS
        return (self.on,) if self.on and "on" in self.options else ()
