"""The local features of Saleh et al.: SIFT on three colour channels, at Harris-Laplace points."""

import math

import numpy as np

from artlineage.model.arrays import Pixels
from artlineage.model.extras import needing

with needing("sift"):
    import cv2
    from cv2.xfeatures2d import HarrisLaplaceFeatureDetector

MOST_POINTS = 3000
LONGEST_SIDE = 512
LENGTH = 3 * 128


def describe(pixels: Pixels, kind: str) -> Pixels:
    """A row per point. The colour spaces are those of van de Sande et al. (2010)."""
    if min(pixels.shape[:2]) < 32:
        return np.zeros((0, LENGTH), np.uint8)
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    # OpenCV's own thresholds leave a soft painting with a few dozen points.
    found = HarrisLaplaceFeatureDetector.create(4, corn_thresh=1e-4, DOG_thresh=1e-3, maxCorners=MOST_POINTS).detect(
        grey
    )
    points = [_for_sift(point) for point in sorted(found, key=lambda point: -point.response)[:MOST_POINTS]]
    if not points:
        return np.zeros((0, LENGTH), np.uint8)
    red, green, blue = np.moveaxis(pixels.astype(np.float32), 2, 0)
    light = (red + green + blue) / 3
    opponents = [(red - green) / 2, (red + green - 2 * blue) / 4]
    if kind == "csift":  # Relative to the light, so that shading does not change a colour.
        opponents = [each * 85 / (light + 8) for each in opponents]
    channels = [np.clip(each, 0, 255).astype(np.uint8) for each in (*(128 + each for each in opponents), light)]
    sift = cv2.SIFT.create()
    return np.hstack([sift.compute(channel, points)[1] for channel in channels]).astype(np.uint8)


def _for_sift(point: cv2.KeyPoint) -> cv2.KeyPoint:
    """Upright, and with its level in SIFT's own pyramid, which OpenCV packs into `octave`."""
    size = point.size / 3  # The detector's size is the region's diameter, six deviations; SIFT's is two.
    octave, layer = divmod(max(round(3 * math.log2(size / 3.2)), 0), 3)
    return cv2.KeyPoint(point.pt[0], point.pt[1], size, 0, point.response, octave | layer << 8)
