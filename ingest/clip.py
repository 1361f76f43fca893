"""open_clip's image and text towers."""

import re
import threading
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import Any

import numpy as np
import open_clip
import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm, normalize

from artlineage.ingest.towers import Tower
from artlineage.model.arrays import Floats
from artlineage.model.errors import ArtlineageError
from artlineage.model.hardware import loading


def default_weights(architecture: str) -> str:
    tags: list[str] = open_clip.list_pretrained_tags_by_model(architecture)
    if not tags:
        close = get_close_matches(architecture, sorted({name for name, _ in open_clip.list_pretrained()}))
        hint = f" Did you mean {' or '.join(close)}?" if close else ""
        raise ArtlineageError(f"open_clip has no pretrained model called '{architecture}'.{hint}")
    # OpenAI's weights belong with the -quickgelu architectures only.
    return (
        "openai"
        if "openai" in tags and "quickgelu" in architecture
        else next((t for t in tags if t != "openai"), tags[0])
    )


class Clip(Tower):
    def __init__(self, model: str) -> None:
        whole = model.startswith(("hf-hub:", "local-dir:"))
        self.architecture, _, weights = (model, "", "") if whole else model.partition(":")
        with loading(model):
            pretrained = re.sub(r"#[0-9a-f]{12}$", "", weights) or None
            self.network = open_clip.create_model(self.architecture, pretrained, require_pretrained=True)
            super().__init__(open_clip.get_model_preprocess_cfg(self.network))
            self.network.eval().requires_grad_(False).to(self.device).visual.to(self.dtype)

    def features(self, pixels: Tensor) -> Tensor:
        vectors: Tensor = self.network.encode_image(self.normalised(pixels))
        return vectors

    def heat_layer(self) -> nn.Module:
        visual = self.network.visual
        if hasattr(visual, "trunk"):
            from artlineage.model.styles.networks import last_spatial_layer

            return last_spatial_layer(visual.trunk)
        layer: nn.Module = visual.layer4 if hasattr(visual, "layer4") else visual.transformer.resblocks[-1].ln_1
        return layer

    @torch.inference_mode()
    def encode_texts(self, texts: Sequence[str]) -> Floats:
        return np.asarray(self.network.encode_text(self._tokenizer(list(texts)).to(self.device)).float().cpu().numpy())

    @cached_property
    def _tokenizer(self) -> Any:
        with loading(f"the tokenizer of {self.architecture}"):
            return open_clip.get_tokenizer(self.architecture)


class LayeredClip(Clip):
    """A SigLIP model's vector, then the mean token of two middle blocks, which still know of brushwork and colour."""

    BLOCKS = (3, 7)

    def __init__(self, model: str) -> None:
        super().__init__(model)
        self._own = threading.local()
        with loading(f"the middle layers of {model}"):
            self.network.text = None
            for block in self.BLOCKS:
                self.network.visual.trunk.blocks[block].register_forward_hook(self._keep_mean)

    def features(self, pixels: Tensor) -> Tensor:
        self._own.means = []
        return torch.cat([normalize(part.float()) for part in (super().features(pixels), *self._own.means)], dim=1)

    def _keep_mean(self, _: nn.Module, __: Any, tokens: Tensor) -> None:
        self._own.means.append(layer_norm(tokens.float(), tokens.shape[-1:]).mean(dim=1))
