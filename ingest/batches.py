"""One batch of image files to vectors. A thread here and a worker on a cluster run the same function."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from PIL import Image

from artlineage.ingest.encoders import load_encoder
from artlineage.ingest.images import BadImage, ImageFile, load_image
from artlineage.model.arrays import Floats, Pixels, unit
from artlineage.model.errors import ArtlineageError
from artlineage.model.rescans import OUTLINE_SIDE

File = TypeVar("File")
Result = TypeVar("Result")


class Embedded(NamedTuple):
    vector: Floats
    outline: Pixels


def embed_batch(model: str, files: Sequence[ImageFile]) -> list[Embedded | BadImage]:
    encoder = load_encoder(model)

    def decode(file: ImageFile) -> tuple[Pixels, Pixels]:
        image = load_image(file, max(encoder.side, 224))
        return encoder.prepare(image), outline_of(image)

    done: dict[int, tuple[Floats, Pixels]] = {}
    if getattr(encoder, "decodes_jpeg", False):
        from artlineage.ingest.device_jpeg import embed_jpegs

        done = embed_jpegs(model, files)
    decoded = {at: attempt(decode, file) for at, file in enumerate(files) if at not in done}
    faults = {at: result for at, result in decoded.items() if isinstance(result, BadImage)}
    if good := {at: result for at, result in decoded.items() if not isinstance(result, BadImage)}:
        vectors = encoder.encode([pixels for pixels, _ in good.values()])
        done |= {at: (vector, good[at][1]) for at, vector in zip(good, vectors, strict=True)}
    if not all(np.isfinite(vector).all() for vector, _ in done.values()):
        raise ArtlineageError(f"{model} gave vectors that are not numbers. Try ARTLINEAGE_PRECISION=float32.")
    return [faults.get(at) or Embedded(unit(done[at][0]), done[at][1]) for at in range(len(files))]


def outline_of(image: Image.Image) -> Pixels:
    return np.asarray(image.convert("L").resize((OUTLINE_SIDE,) * 2, Image.Resampling.HAMMING, reducing_gap=4))


def attempt(work: Callable[[File], Result], file: File) -> Result | BadImage:
    try:
        return work(file)
    except BadImage as error:
        return error
    except OSError as error:
        return BadImage(f"it cannot be read ({error.strerror})")
