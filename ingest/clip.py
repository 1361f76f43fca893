"""open_clip's image and text towers, on the best hardware at hand."""

import logging
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import open_clip
import torch
from PIL import Image

from artlineage.ingest.images import fit
from artlineage.ingest.shortcuts import take_shortcuts
from artlineage.model.arrays import Floats, Pixels
from artlineage.model.errors import ArtlineageError

log = logging.getLogger(__name__)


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


def choose_hardware() -> tuple[torch.device, torch.dtype]:
    """bfloat16 only where the hardware has it: emulated, it is slower than float32."""
    found = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    device = torch.device(os.environ.get("ARTLINEAGE_DEVICE") or found)
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        capabilities = torch.cpu.get_capabilities()
        native = device.type == "cpu" and bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))
    full = os.environ.get("ARTLINEAGE_PRECISION") == "float32"
    return device, torch.bfloat16 if native and not full else torch.float32


@lru_cache(maxsize=1)
def load_clip(model: str) -> "Clip":
    return Clip(model)


class Clip:
    def __init__(self, model: str) -> None:
        whole = model.startswith(("hf-hub:", "local-dir:"))
        self.architecture, _, weights = (model, "", "") if whole else model.partition(":")
        with _loading(model):
            self.device, self.dtype = choose_hardware()
            log.info("Loading %s on %s in %s", model, self.device, str(self.dtype).removeprefix("torch."))
            pretrained = re.sub(r"#[0-9a-f]{12}$", "", weights) or None
            self.network = open_clip.create_model(self.architecture, pretrained, require_pretrained=True)
            take_shortcuts(self.network.eval().requires_grad_(False).visual)
            self.network.to(self.device).visual.to(self.dtype)
        self.config = open_clip.get_model_preprocess_cfg(self.network)
        height, width = np.broadcast_to(self.config["size"], 2).tolist()
        self.size, self.side = (width, height), max(width, height)
        self.batch_size = 32 if self.device.type == "cpu" else 256
        self.mean, self.deviation = (255 * torch.tensor(self.config[k], device=self.device) for k in ("mean", "std"))

    def prepare(self, image: Image.Image) -> Pixels:
        resample = Image.Resampling.BILINEAR if self.config["interpolation"] == "bilinear" else Image.Resampling.BICUBIC
        return fit(image, self.size, self.config["resize_mode"], resample)

    @torch.inference_mode()
    def encode(self, batch: Sequence[Pixels]) -> Floats:
        vectors: list[Floats] = []
        while len(vectors) < len(batch):
            pixels = torch.from_numpy(np.stack(batch[len(vectors) : len(vectors) + self.batch_size]))
            try:
                inputs = ((pixels.to(self.device) - self.mean) / self.deviation).to(self.dtype).permute(0, 3, 1, 2)
                vectors.extend(self.network.encode_image(inputs).float().cpu().numpy())
            except torch.OutOfMemoryError as error:
                if len(pixels) == 1:
                    raise ArtlineageError("The model does not fit on the GPU. Set ARTLINEAGE_DEVICE=cpu.") from error
                self.batch_size = len(pixels) // 2
        return np.array(vectors)

    @torch.inference_mode()
    def encode_texts(self, texts: Sequence[str]) -> Floats:
        return np.asarray(self.network.encode_text(self._tokenizer(list(texts)).to(self.device)).float().cpu().numpy())

    @cached_property
    def _tokenizer(self) -> Any:
        with _loading(f"the tokenizer of {self.architecture}"):
            return open_clip.get_tokenizer(self.architecture)


@contextmanager
def _loading(what: str) -> Iterator[None]:
    """open_clip and the model hub fail with many kinds of exception."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        cause = " ".join(str(error).split())[:300]
        raise ArtlineageError(f"Cannot load {what} (weights are downloaded on first use): {cause}") from error
