"""The image towers of OpenAI's CLIP models, run straight from open_clip's weight files.

Importing open_clip and building its model take longer than embedding hundreds of pictures. A test holds the two
to the same vectors.
"""

from collections.abc import Mapping

import torch
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn.functional import layer_norm, linear, scaled_dot_product_attention, silu

from artlineage.ingest.towers import Tower
from artlineage.model.hardware import loading

REPOSITORIES = {
    "ViT-B-32-quickgelu:openai": "timm/vit_base_patch32_clip_224.openai",
    "ViT-L-14-quickgelu:openai": "timm/vit_large_patch14_clip_224.openai",
}
CONFIG = {
    "size": 224,
    "resize_mode": "shortest",
    "interpolation": "bicubic",
    "mean": (0.48145466, 0.4578275, 0.40821073),
    "std": (0.26862954, 0.26130258, 0.27577711),
}
_FILE = "open_clip_model.safetensors"
_HEAD_WIDTH = 64
_QUICK_GELU_SLOPE = 1.702


class Vit(Tower):
    def __init__(self, model: str) -> None:
        super().__init__(CONFIG)
        with loading(model):
            cached = try_to_load_from_cache(REPOSITORIES[model], _FILE)
            path = cached if isinstance(cached, str) else hf_hub_download(REPOSITORIES[model], _FILE)
            with safe_open(path, "pt") as file:
                names = [name for name in file.keys() if name.startswith("visual.")]  # noqa: SIM118
                self._weights = {
                    name.removeprefix("visual."): _folded(name, file.get_tensor(name)).to(self.device, self.dtype)
                    for name in names
                }
        self._depth = sum(name.endswith("ln_1.bias") for name in self._weights)
        self._last_tokens = nn.Identity()

    def heat_layer(self) -> nn.Module:
        return self._last_tokens

    def features(self, pixels: Tensor) -> Tensor:
        weights, kernel = self._weights, self._weights["conv1.weight"]
        patch = kernel.shape[-1]
        patches = self.normalised(pixels).unfold(2, patch, patch).unfold(3, patch, patch)
        tokens = linear(patches.permute(0, 2, 3, 1, 4, 5).flatten(3).flatten(1, 2), kernel.flatten(1))
        tokens = torch.cat([weights["class_embedding"].expand(len(tokens), 1, -1), tokens], dim=1)
        tokens = _norm(tokens + weights["positional_embedding"], weights, "ln_pre")
        for number in range(self._depth):
            tokens = self._block(tokens, f"transformer.resblocks.{number}", last=number == self._depth - 1)
        return _norm(tokens[:, 0], weights, "ln_post") @ weights["proj"]

    def _block(self, tokens: Tensor, name: str, last: bool) -> Tensor:
        """Of the last block's output, only the class token is read."""
        weights, normalised = self._weights, _norm(tokens, self._weights, f"{name}.ln_1")
        if last:
            tokens, normalised = tokens[:, :1], self._last_tokens(normalised)
        projected = linear(normalised, weights[f"{name}.attn.in_proj_weight"], weights[f"{name}.attn.in_proj_bias"])
        query, key, value = torch.unflatten(projected, 2, (3, -1, _HEAD_WIDTH)).permute(2, 0, 3, 1, 4)
        attended = scaled_dot_product_attention(query[:, :, : tokens.shape[1]], key, value).transpose(1, 2).flatten(2)
        tokens = _linear(attended, weights, f"{name}.attn.out_proj").add_(tokens)
        hidden = _linear(_norm(tokens, weights, f"{name}.ln_2"), weights, f"{name}.mlp.c_fc")
        return _linear(silu(hidden, inplace=True), weights, f"{name}.mlp.c_proj").add_(tokens)


def _folded(name: str, weight: Tensor) -> Tensor:
    """x·σ(ax) is SiLU(ax) / a, which is one pass over memory and not three."""
    if ".c_fc." in name:
        return weight * _QUICK_GELU_SLOPE
    return weight / _QUICK_GELU_SLOPE if name.endswith("c_proj.weight") else weight


def _norm(tokens: Tensor, weights: Mapping[str, Tensor], name: str) -> Tensor:
    return layer_norm(tokens, tokens.shape[-1:], weights[f"{name}.weight"], weights[f"{name}.bias"])


def _linear(tokens: Tensor, weights: Mapping[str, Tensor], name: str) -> Tensor:
    return linear(tokens, weights[f"{name}.weight"], weights[f"{name}.bias"])
