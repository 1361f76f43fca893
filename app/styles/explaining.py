"""Pictures of what a classifier looks at."""

from collections.abc import Sequence
from typing import cast

import numpy as np
import torch
from PIL import Image, ImageOps
from scipy.ndimage import gaussian_filter
from torch import Tensor, nn
from torch.nn.functional import normalize

from artlineage.ingest.encoders import load_tower
from artlineage.ingest.frozen import Network, tower_of
from artlineage.ingest.images import fitted_box
from artlineage.ingest.towers import Tower
from artlineage.model.arrays import Floats
from artlineage.model.errors import ArtlineageError
from artlineage.model.styles import heat
from artlineage.model.styles.classifier import Classifier

_STEP = 1e-3
_MOST_FILTERS = 16
_ASCENT_STEPS = 60
_GAP = 8


def heat_map(classifier: Classifier, image: Image.Image, style: int) -> Floats:
    """From 0 to 1 over the picture: where it speaks for this style against the others."""
    recipe = classifier.recipe
    if recipe.descriptor:
        raise ArtlineageError(f"Grad-CAM needs a network, and '{recipe.name}' counts visual words.")
    towers = [load_tower(model) for model in recipe.models]
    own = tower_of(classifier, towers) if recipe.has_layers else None
    towers = [own] if own else towers
    inputs = [torch.tensor(each.prepare(image), device=each.device)[None].float().requires_grad_() for each in towers]
    with heat.recording([tower.heat_layer() for tower in towers]) as activations:
        if own:
            logits = own.features(inputs[0], classify=True)[0].float()
            score = logits[style] - logits.mean()
        else:
            vector = torch.cat([normalize(t.features(x).float())[0] for t, x in zip(towers, inputs, strict=True)])
            score = vector @ _slope(classifier, vector.detach(), style)
    grids = heat.grad_cam(score, activations)
    total = np.maximum(sum(_over(image, tower, grid) for tower, grid in zip(towers, grids, strict=True)), 0)
    return np.asarray(total / max(total.max(), 1e-20))


def beside(image: Image.Image, warmth: Floats) -> Image.Image:
    """The painting, and the painting under its heat map."""
    colours = ImageOps.colorize(Image.fromarray((255 * warmth).astype(np.uint8)), "#10103a", "#fff36b", "#e0381e")
    return _in_a_row([image, Image.blend(ImageOps.grayscale(image).convert("RGB"), colours, 0.6)])


def convolutions(classifier: Classifier) -> dict[str, nn.Conv2d]:
    return _convolutions(_network(classifier))


def filter_pictures(classifier: Classifier, layer: str, filters: Sequence[int]) -> Image.Image:
    tower = _network(classifier)
    if (chosen := _convolutions(tower).get(layer)) is None:
        raise ArtlineageError(f"The network has no layer '{layer}'. `styles explain --layers` lists them.")
    if not 0 < len(filters) <= _MOST_FILTERS or not all(0 <= each < chosen.out_channels for each in filters):
        raise ArtlineageError(f"Choose up to {_MOST_FILTERS} filters, numbered from 0 to {chosen.out_channels - 1}.")
    pictures = heat.exciting_pictures(tower.features, chosen, filters, tower.side, _ASCENT_STEPS)
    return _in_a_row([Image.fromarray(each) for each in pictures])


def _network(classifier: Classifier) -> Network:
    if not classifier.recipe.network:
        raise ArtlineageError(f"'{classifier.recipe.name}' has no filters. Train one with --classifier timm:resnet18.")
    return cast(Network, tower_of(classifier, []))


def _convolutions(tower: Network) -> dict[str, nn.Conv2d]:
    return {name: layer for name, layer in tower.network.body.named_modules() if isinstance(layer, nn.Conv2d)}


def _slope(classifier: Classifier, vector: Tensor, style: int) -> Tensor:
    """By finite differences, which serve every classifier of vectors alike."""
    nudged = vector.cpu().numpy() + _STEP * np.eye(len(vector) + 1, len(vector), k=-1, dtype=np.float32)
    logits = classifier.logits_of_vectors(nudged)
    scores = logits[:, style] - logits.mean(axis=1)
    return torch.tensor((scores[1:] - scores[0]) / _STEP).to(vector)


def _over(image: Image.Image, tower: Tower, grid: Floats) -> Floats:
    """A tower may have seen only the middle of the picture."""
    width, height, left, top = fitted_box(image.size, tower.size, tower.config["resize_mode"])
    seen = Image.fromarray(gaussian_filter(grid, len(grid) / 20)).resize(tower.size, Image.Resampling.BICUBIC)
    return np.asarray(seen.crop((-left, -top, width - left, height - top)).resize(image.size))


def _in_a_row(images: Sequence[Image.Image]) -> Image.Image:
    step = images[0].width + _GAP
    row = Image.new("RGB", (step * len(images) - _GAP, images[0].height), "white")
    for place, image in enumerate(images):
        row.paste(image, (place * step, 0))
    return row
