"""Where PyTorch runs, and in which precision."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import torch

from artlineage.model.errors import ArtlineageError


def choose_hardware() -> tuple[torch.device, torch.dtype]:
    """bfloat16 only where the hardware has it: emulated, it is slower than float32."""
    found = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    try:
        device = torch.empty(0, device=os.environ.get("ARTLINEAGE_DEVICE") or found).device
    except (RuntimeError, AssertionError) as error:
        raise ArtlineageError(f"Cannot use the device that ARTLINEAGE_DEVICE names: {error}") from error
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        capabilities = torch.cpu.get_capabilities()
        native = device.type == "cpu" and bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))
    full = os.environ.get("ARTLINEAGE_PRECISION") == "float32"
    return device, torch.bfloat16 if native and not full else torch.float32


@contextmanager
def loading(what: str) -> Iterator[None]:
    """open_clip, timm and the model hub fail with many kinds of exception."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except ArtlineageError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:300]
        raise ArtlineageError(f"Cannot load {what} (weights are downloaded on first use): {cause}") from error
