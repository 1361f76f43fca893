"""Flagging the images that Zhu et al. removed by hand."""

import numpy as np

from artlineage.model.arrays import Floats, Pixels, softmax

SIDE = 224
_SUBJECTS = (
    *("a portrait", "a landscape", "a nude", "a still life", "a building", "an interior"),
    *("a saint", "an abstract composition", "a baroque scene", "an aristocrat", "a geometric shape"),
)
_PAINTING = ""
_WORDINGS = {
    _PAINTING: ("an oil painting of {}", "a colourful painting of {}", "a colour print of {}", "{}, oil on canvas"),
    "sculpture or architecture": ("a photograph of a sculpture of {}", "a bronze or marble statue of {}"),
    "frame or wall": (
        "a framed picture of {} hanging on a wall",
        "a wide carved frame around {}",
        "an installation in a gallery room, {}",
    ),
    "sketch": ("a pencil sketch of {}", "a drawing of {} on paper", "a study of {} in chalk or ink"),
}
PROMPTS = {kind: [each.format(subject) for each in own for subject in _SUBJECTS] for kind, own in _WORDINGS.items()}
PROMPTS["sculpture or architecture"] += ["a photograph of a building", "a photograph of a ceramic vessel"]
_SURE = {"sculpture or architecture": 0.65, "frame or wall": 0.78, "sketch": 0.85}
_LEAST_SIDE = 128
_LEAST_COLOUR = 9
_LEAST_CRISPNESS = 0.14
_LEAST_CONTRAST = 40


def flags_from_vectors(vectors: Floats, prompts: Floats) -> list[list[str]]:
    """`prompts` are the vectors of PROMPTS, in order."""
    kinds = np.array([kind for kind, texts in PROMPTS.items() for _ in texts])
    shares = softmax(100 * vectors @ prompts.T)
    sure = {kind: shares[:, kinds == kind].sum(axis=1) >= least for kind, least in _SURE.items()}
    return [[kind for kind in sure if sure[kind][row]] for row in range(len(vectors))]


def measure(pixels: Pixels, shortest_side: int) -> Floats:
    """Of a picture squeezed to SIDE: its colour, contrast and crispness, and the size that it had."""
    red, green, blue = np.moveaxis(pixels.astype(np.float32), 2, 0)
    grey = (red + green + blue) / 3
    colour = np.percentile(np.hypot(red - green, (red + green) / 2 - blue), 95)
    contrast = np.ptp(np.percentile(grey, [1, 99]))
    steepest = np.percentile(np.hypot(np.diff(grey, axis=0)[:, 1:], np.diff(grey, axis=1)[1:]), 99.9)
    return np.array([colour, contrast, steepest / max(contrast, 1), shortest_side])


def flags_from_measures(measures: Floats) -> list[str]:
    """A picture with little contrast, such as a field of one colour, has no edges to judge."""
    colour, contrast, crispness, shortest_side = measures
    blurred = contrast >= _LEAST_CONTRAST and crispness < _LEAST_CRISPNESS
    found = {"black and white": colour < _LEAST_COLOUR, "poor image": blurred or shortest_side < _LEAST_SIDE}
    return [flag for flag, holds in found.items() if holds]
