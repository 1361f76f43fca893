"""GIST and HOG, the two low-level descriptors that Saleh et al. compare with semantic features."""

from collections.abc import Callable
from functools import cache

import numpy as np
from scipy import fft, ndimage
from skimage.feature import hog as oriented_gradients

from artlineage.model.arrays import Floats, Pixels

SIDE = 128
_SCALES, _ORIENTATIONS, _GRID = 4, 8, 4


def gist(pixels: Pixels) -> Floats:
    """Oliva and Torralba's descriptor: the energy of 32 Gabor filters on a 4 × 4 grid."""
    light = np.log1p(pixels.mean(axis=2, dtype=np.float32))
    detail = light - ndimage.gaussian_filter(light, 8)
    detail /= 0.2 + np.sqrt(ndimage.gaussian_filter(detail**2, 8))
    energy = np.abs(fft.ifft2(fft.fft2(detail) * _gabor_bank()))
    return np.asarray(energy.reshape(-1, _GRID, SIDE // _GRID, _GRID, SIDE // _GRID).mean(axis=(2, 4)).ravel())


def hog(pixels: Pixels) -> Floats:
    """Dalal and Triggs's descriptor: nine orientations in cells of 16 pixels, normalised in blocks of four."""
    return np.asarray(oriented_gradients(pixels, pixels_per_cell=(16, 16), cells_per_block=(2, 2), channel_axis=2))


DESCRIPTORS: dict[str, Callable[[Pixels], Floats]] = {"gist": gist, "hog": hog}


@cache
def _gabor_bank() -> Floats:
    across, down = np.meshgrid(fft.fftfreq(SIDE), fft.fftfreq(SIDE))
    radius, angle = np.hypot(across, down), np.arctan2(down, across)
    filters = []
    for scale in range(_SCALES):
        for orientation in range(_ORIENTATIONS):
            turn = (angle - np.pi * orientation / _ORIENTATIONS + np.pi) % (2 * np.pi) - np.pi
            filters.append(np.exp(-3.5 * (radius * 1.85**scale / 0.3 - 1) ** 2 - np.pi * turn**2))
    return np.array(filters, dtype=np.float32)
