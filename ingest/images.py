"""Image files as upright 8-bit RGB, in memory that does not grow with the scan."""

import logging
import os
from typing import Any

import numpy as np
import pyvips
from PIL import Image

from artlineage.model.arrays import Pixels
from artlineage.model.errors import ArtlineageError

ImageFile = str | bytes
"""A path, or the file's contents."""

MOST_PIXELS = 1_000_000_000
MOST_BYTES = 4 * 1024**3
_FORMATS = ("jpeg", "png", "tiff", "webp", "gif", "heif", "uhdr")

pyvips.cache_set_max(0)
pyvips.block_untrusted_set(True)
logging.getLogger("pyvips").setLevel(logging.ERROR)


class BadImage(ArtlineageError):
    """The message gives the cause alone; the caller knows which file it was."""


def check_size(status: os.stat_result) -> None:
    if status.st_size == 0:
        raise BadImage("the file is empty")
    if status.st_size > MOST_BYTES:
        raise BadImage("the file is larger than the limit of 4 GB")


def open_header(file: ImageFile) -> Any:
    try:
        image = pyvips.Image.new_from_source(_source(file), "", access="sequential", fail_on="error")
    except pyvips.Error as error:
        raise BadImage("it is not a readable JPEG, PNG, TIFF or WebP image") from error
    if not image.get("vips-loader").startswith(_FORMATS):
        raise BadImage("it is not a JPEG, PNG, TIFF or WebP image")
    if image.width * image.height > MOST_PIXELS:
        raise BadImage(f"{image.width:,} × {image.height:,} pixels are more than the limit of 1,000 megapixels")
    return image


def load_image(file: ImageFile, side: int) -> Image.Image:
    """A large scan is shrunk as it is read, but well short of `side`: models notice which filter took the last step."""
    image = open_header(file)
    shortest, longest = sorted((image.width, image.height))
    longest = min(longest if shortest <= 6 * side else round(longest * 3 * side / shortest), 10**7)
    try:
        if image.interpretation == "cmyk" and not image.get_typeof("icc-profile-data"):
            image = _uncalibrated_rgb(image).thumbnail_image(longest, size="down")
        else:
            image = pyvips.Image.thumbnail_source(_source(file), longest, size="down", option_string="fail_on=error")
        if image.interpretation != "srgb":
            image = image.colourspace("srgb")
        if image.hasalpha():
            image = image.flatten(background=255)
        if image.bands != 3 or image.format != "uchar":
            image = image[:3].cast("uchar")
        return Image.frombytes("RGB", (image.width, image.height), image.write_to_memory())
    except pyvips.Error as error:
        raise BadImage("the image is truncated or damaged") from error


def squeezed(image: Image.Image, side: int) -> Pixels:
    return np.asarray(image.resize((side, side), Image.Resampling.BICUBIC))


def fitted_box(original: tuple[int, int], size: tuple[int, int], mode: str) -> tuple[int, int, int, int]:
    """The width and height to scale to, and the left and top of the part that is then taken.

    The modes are open_clip's: 'squash', 'shortest' (crop) and 'longest' (pad).
    """
    if mode == "squash":
        return *size, 0, 0
    scale = (max if mode == "shortest" else min)(size[0] / original[0], size[1] / original[1])
    width, height = (max(1, int(edge * scale + 1e-6)) for edge in original)
    return width, height, round((width - size[0]) / 2), round((height - size[1]) / 2)


def _source(file: ImageFile) -> Any:
    return pyvips.Source.new_from_file(file) if isinstance(file, str) else pyvips.Source.new_from_memory(file)


def _uncalibrated_rgb(image: Any) -> Any:
    """Without a profile, inks are taken as the plain complements of light, as browsers take them."""
    full = 65535 if image.format == "ushort" else 255
    return ((full - image[:3]) * (full - image[3]) * (255 / full**2)).cast("uchar").copy(interpretation="srgb")
