"""What a network looks at: Grad-CAM heat maps, and the pictures that excite single filters."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from artlineage.model.arrays import Floats, Pixels


@contextmanager
def recording(layers: Sequence[nn.Module]) -> Iterator[list[Tensor]]:
    """Collects what these layers put out, in the order in which they run."""
    outputs: list[Tensor] = []

    def record(_: nn.Module, __: Any, output: Tensor) -> Tensor:
        outputs.append(output)
        return output.clone()  # The next layer may work in place.

    with ExitStack() as hooks:
        for layer in layers:
            hooks.enter_context(layer.register_forward_hook(record))
        yield outputs


def grad_cam(score: Tensor, activations: Sequence[Tensor]) -> list[Floats]:
    """Selvaraju et al. (2017). A signed grid for each layer, in units that can be added."""
    grids = []
    for activation, gradient in zip(activations, torch.autograd.grad(score, list(activations)), strict=True):
        maps, weights = _channels(activation.detach()), _channels(gradient).sum(dim=(1, 2), keepdim=True)
        # A transformer's channels have large offsets, which would drown the differences between places.
        grids.append(((maps - maps.mean(dim=(1, 2), keepdim=True)) * weights).sum(dim=0).cpu().numpy())
    return grids


def exciting_pictures(
    network: Callable[[Tensor], object], layer: nn.Module, filters: Sequence[int], side: int, steps: int
) -> Pixels:
    """For each filter, the picture that gradient ascent finds for it, starting from grey noise."""
    noise = torch.randn(len(filters), side, side, 3, generator=torch.Generator().manual_seed(0))
    pictures = (0.1 * noise).to(next(layer.parameters()).device).requires_grad_()
    optimiser = torch.optim.Adam([pictures], lr=0.1)
    for step in range(steps):
        with recording([layer]) as outputs:
            # A small shift at each step keeps out patterns that work at one position alone.
            network(255 * pictures.sigmoid().roll((step % 5 - 2, step % 3 - 1), (1, 2)))
        optimiser.zero_grad()
        excitement = torch.stack([outputs[0][row, each].mean() for row, each in enumerate(filters)])
        (-excitement.sum()).backward()  # type: ignore[no-untyped-call]
        optimiser.step()
    return np.asarray((255 * pictures.detach().sigmoid()).byte().cpu().numpy())


def _channels(output: Tensor) -> Tensor:
    """One picture's output as channels, rows and columns, from a convolution's or a transformer's layout."""
    one = output[0].float()
    if one.ndim == 2:
        side = math.isqrt(len(one))
        one = one[-(side**2) :].reshape(side, side, -1)  # Class tokens come first.
    return one if one.shape[1] == one.shape[2] else one.permute(2, 0, 1)
