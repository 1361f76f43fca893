"""Zhu et al.'s classifiers: any timm network trained end to end, and a 512-unit layer on a frozen one."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import numpy as np
import timm
import torch
from torch import Tensor, nn

from artlineage.model.arrays import Floats, Ints
from artlineage.model.errors import ArtlineageError
from artlineage.model.hardware import loading
from artlineage.model.styles.folds import Labels
from artlineage.model.styles.recipes import Arrays, Pictures, Recipe
from artlineage.model.styles.training import Training, restored, run_network

UNITS = 512


def create(name: str, pretrained: bool, classes: int, size: int | None = None) -> Any:
    """Only timm's own architectures, because a name may come from a saved file."""
    if not timm.is_model(name):
        close = get_close_matches(name, timm.list_models())
        raise ArtlineageError(f"timm has no model called '{name}'." + (f" Did you mean {close[0]}?" if close else ""))
    with loading(f"the network {name}"):
        fixed = size and timm.get_pretrained_cfg_value(name, "fixed_input_size")
        return timm.create_model(name, pretrained, num_classes=classes, **({"img_size": size} if fixed else {}))


class OnPixels(nn.Module):
    """A timm network that takes 8-bit pictures. In training it sees half of them mirrored."""

    def __init__(self, body: Any) -> None:
        super().__init__()
        self.body = body.to(memory_format=torch.channels_last)
        for name in ("mean", "std"):
            self.register_buffer(name, 255 * torch.tensor(body.pretrained_cfg[name]))

    def forward(self, pixels: Tensor, classify: bool = True) -> Tensor:
        if self.training:
            pixels = torch.where(torch.rand(len(pixels), 1, 1, 1, device=pixels.device) < 0.5, pixels, pixels.flip(2))
        inputs = ((pixels - self.get_buffer("mean")) / self.get_buffer("std")).permute(0, 3, 1, 2)
        result: Tensor = self.body.forward_head(self.body.forward_features(inputs), pre_logits=not classify)
        return result


class Layer512(nn.Module):
    def __init__(self, width: int, classes: int) -> None:
        super().__init__()
        self.hidden = nn.Sequential(
            nn.BatchNorm1d(width, eps=1e-8), nn.Dropout(0.2), nn.Linear(width, UNITS), nn.ReLU()
        )
        self.head = nn.Sequential(nn.Dropout(0.5), nn.Linear(UNITS, classes))

    def forward(self, vectors: Tensor, classify: bool = True) -> Tensor:
        result: Tensor = self.head(self.hidden(vectors)) if classify else self.hidden(vectors)
        return result


def fit(recipe: Recipe, pictures: Pictures, labels: Labels, checkpoint: Path | None) -> Arrays:
    torch.manual_seed(0)
    network: nn.Module
    if recipe.network:
        network = OnPixels(create(recipe.network, not recipe.scratch, len(labels.styles), recipe.size))
        _require_fitting_size(network, recipe)
        head = list(network.body.get_classifier().parameters())
        body = [each for each in network.parameters() if not any(each is own for own in head)]
        rates = [(body, 1e-3 if recipe.scratch else 5e-4), (head, 1e-3 if recipe.scratch else 5e-3)]
    else:
        network = Layer512(pictures.take(np.arange(1)).vectors(recipe.models[0]).shape[1], len(labels.styles))
        rates = [(list(network.parameters()), 1e-3)]

    def batches(rows: Ints, size: int) -> Iterator[Tensor]:
        return _inputs(recipe, pictures.take(rows), size)

    return Training(network, batches, labels, recipe.epochs, rates, checkpoint).run()


def trained(recipe: Recipe, arrays: Arrays, classes: int) -> Any:
    if recipe.network:
        return restored(OnPixels(create(recipe.network, False, classes, recipe.size)), arrays)
    return restored(Layer512(len(arrays["network.hidden.0.weight"]), classes), arrays)


def logits(recipe: Recipe, arrays: Arrays, pictures: Pictures, classes: int) -> Floats:
    return np.asarray(arrays["factor"] * run_network(trained(recipe, arrays, classes), _inputs(recipe, pictures, 16)))


def _inputs(recipe: Recipe, pictures: Pictures, size: int) -> Iterator[Tensor]:
    if recipe.network:
        return map(torch.from_numpy, pictures.batches(recipe.size, size))
    return iter(torch.split(torch.tensor(pictures.vectors(recipe.models[0])), size))


def _require_fitting_size(network: nn.Module, recipe: Recipe) -> None:
    try:
        with torch.no_grad():
            network.eval()(torch.zeros(1, recipe.size, recipe.size, 3))
    except (RuntimeError, AssertionError) as error:
        raise ArtlineageError(
            f"{recipe.network} cannot take pictures of {recipe.size} pixels. Change --size."
        ) from error


def last_spatial_layer(body: Any) -> nn.Module:
    """For a transformer that reads its class token alone, that is the input of the last attention."""
    if isinstance(body, timm.models.VisionTransformer | timm.models.Beit | timm.models.Eva):
        name = f"blocks.{len(body.blocks) - 1}.norm1" if body.global_pool == "token" else "norm"
    else:
        name = body.feature_info[-1]["module"]
    layer: nn.Module = body.get_submodule(name)
    return layer
