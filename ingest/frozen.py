"""Convolutional networks and trained style classifiers as encoders."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from artlineage.ingest.towers import Tower
from artlineage.model.errors import ArtlineageError
from artlineage.model.styles import networks
from artlineage.model.styles.classifier import Classifier


class Network(Tower):
    """The features that a timm network hands to its last layer."""

    def __init__(self, network: Any, size: int) -> None:
        config = {"size": size, "resize_mode": "squash", "interpolation": "bicubic"}
        super().__init__(config | {name: network.body.pretrained_cfg[name] for name in ("mean", "std")})
        self.network = network.eval().requires_grad_(False).to(self.device)

    @classmethod
    def from_imagenet(cls, name: str) -> "Network":
        body = networks.create(name, pretrained=True, classes=0)
        return cls(networks.OnPixels(body), body.pretrained_cfg["input_size"][-1])

    def features(self, pixels: Tensor, classify: bool = False) -> Tensor:
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.dtype == torch.bfloat16):
            result: Tensor = self.network(pixels, classify)
        return result

    def heat_layer(self) -> nn.Module:
        return networks.last_spatial_layer(self.network.body)


class HiddenLayer(Tower):
    """Zhu et al.'s 512 units, on the frozen network that they were trained on."""

    def __init__(self, layer: Any, base: Tower) -> None:
        super().__init__(base.config)
        self.layer, self.base = layer, base

    def features(self, pixels: Tensor, classify: bool = False) -> Tensor:
        result: Tensor = self.layer(normalize(self.base.features(pixels).float()), classify)
        return result

    def heat_layer(self) -> nn.Module:
        return self.base.heat_layer()


def tower_of(classifier: Classifier, bases: list[Tower]) -> Network | HiddenLayer:
    recipe = classifier.recipe
    if not recipe.has_layers:
        raise ArtlineageError(f"The classifier '{recipe.name}' has no layers of its own. Train layer512 or timm:NAME.")
    network = networks.trained(recipe, classifier.arrays, len(classifier.styles))
    return Network(network, recipe.size) if recipe.network else HiddenLayer(network, bases[0])
