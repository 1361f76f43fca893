"""Decoding and resizing plain JPEG files on the GPU, where the processor's decoders would be the limit."""

import io
import threading
from collections.abc import Sequence
from pathlib import Path

import torch
from PIL import ExifTags, Image, JpegImagePlugin
from torch import Tensor
from torch.nn.functional import interpolate
from torchcodec.decoders import decode_jpeg

from artlineage.ingest.encoders import load_tower
from artlineage.ingest.images import ImageFile
from artlineage.ingest.towers import Tower
from artlineage.model.arrays import Floats, Pixels
from artlineage.model.rescans import OUTLINE_SIDE

_MOST_BYTES = 8 * 1024**2
_MOST_PIXELS = 16_000_000
_END_OF_IMAGE = b"\xff\xd9"
_LUMA = (0.299, 0.587, 0.114)
# Other threads go on reading files, but the device's memory holds one batch at a time.
_turn = threading.Lock()


def embed_jpegs(model: str, files: Sequence[ImageFile]) -> dict[int, tuple[Floats, Pixels]]:
    """Vectors and outlines by position. The files that are left out are for the processor."""
    plain = {at: data for at, file in enumerate(files) if (data := _plain_jpeg(file)) is not None}
    with _turn:
        return _embed(load_tower(model), plain) if plain else {}


def _plain_jpeg(file: ImageFile) -> Tensor | None:
    """The device's decoder would ignore a rotation, and fill a truncated picture with grey."""
    try:
        if isinstance(file, str):
            with Path(file).open("rb") as opened:
                file = opened.read(_MOST_BYTES + 1)
        header = JpegImagePlugin.JpegImageFile(io.BytesIO(file))
        upright = header.getexif().get(ExifTags.Base.Orientation, 1) == 1
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return None
    small = len(file) <= _MOST_BYTES and header.width * header.height <= _MOST_PIXELS
    whole = file.rfind(_END_OF_IMAGE) > file.rfind(b"\xff\xda")  # After the last scan, and so not a thumbnail's.
    if not (small and whole and upright and header.mode in ("RGB", "L")):
        return None
    return torch.frombuffer(bytearray(file), dtype=torch.uint8)


@torch.inference_mode()
def _embed(tower: Tower, files: dict[int, Tensor]) -> dict[int, tuple[Floats, Pixels]]:
    """If memory runs out or one file defeats the decoder, each half is tried alone."""
    try:
        images = decode_jpeg(list(files.values()), device=tower.device)
        pixels, colours = zip(*(_resized(tower, image.float()) for image in images), strict=True)
        del images
        outlines = (torch.stack(colours) @ torch.tensor(_LUMA, device=tower.device)).round().byte().cpu().numpy()
        batch = torch.stack(pixels).clamp(0, 255).round()
    except RuntimeError:
        halves = list(files.items())[::2], list(files.items())[1::2]
        return {} if len(files) == 1 else _embed(tower, dict(halves[0])) | _embed(tower, dict(halves[1]))
    return dict(zip(files, zip(tower.encode_pixels(batch), outlines, strict=True), strict=True))


def _resized(tower: Tower, image: Tensor) -> tuple[Tensor, Tensor]:
    """As the model takes it, and at an outline's size; channels last."""
    return tower.fitted(image), interpolate(image[None], (OUTLINE_SIDE,) * 2, mode="area")[0].permute(1, 2, 0)
