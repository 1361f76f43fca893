"""What every neural encoder shares: preparing pictures, and running on the best hardware at hand."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from importlib.util import find_spec
from typing import Any

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn
from torch.nn.functional import interpolate, pad

from artlineage.ingest.images import fitted_box
from artlineage.model.arrays import Floats, Pixels
from artlineage.model.errors import ArtlineageError
from artlineage.model.hardware import choose_hardware

_LONGEST_SHAPE = 16


class Tower(ABC):
    def __init__(self, config: Mapping[str, Any]) -> None:
        """`config` is open_clip's: size, resize_mode, interpolation, mean and std."""
        self.config = config
        self.device, self.dtype = choose_hardware()
        height, width = np.broadcast_to(config["size"], 2).tolist()
        self.size, self.side = (width, height), max(width, height)
        self.batch_size = 256
        # A GPU takes one batch at a time: its memory is short, and Apple's is not safe for threads.
        self._turn = nullcontext() if self.device.type == "cpu" else threading.Lock()
        self.decodes_jpeg = self.device.type == "cuda" and find_spec("torchcodec") is not None
        self.mean, self.deviation = (255 * torch.tensor(config[name], device=self.device) for name in ("mean", "std"))

    @abstractmethod
    def features(self, pixels: Tensor) -> Tensor:
        """From pictures on the device, channels last, with values from 0 to 255."""

    @abstractmethod
    def heat_layer(self) -> nn.Module:
        """The last layer that still tells places apart, for Grad-CAM."""

    def normalised(self, pixels: Tensor) -> Tensor:
        return ((pixels - self.mean) / self.deviation).to(self.dtype).permute(0, 3, 1, 2)

    def prepare(self, image: Image.Image) -> Pixels:
        return np.asarray(self.fitted(torch.from_numpy(np.array(image)).permute(2, 0, 1)).numpy())

    def fitted(self, image: Tensor) -> Tensor:
        """From channels first to the model's size, channels last. PyTorch resizes as Pillow does, but faster."""
        if self.config["resize_mode"] == "shortest":  # Or a long scroll would be scaled whole, for its middle alone.
            spare = [max(edge - _LONGEST_SHAPE * min(image.shape[1:]), 0) // 2 for edge in image.shape[1:]]
            image = image[:, spare[0] : image.shape[1] - spare[0], spare[1] : image.shape[2] - spare[1]]
        width, height, left, top = fitted_box((image.shape[2], image.shape[1]), self.size, self.config["resize_mode"])
        mode = "bilinear" if self.config["interpolation"] == "bilinear" else "bicubic"
        whole = interpolate(image[None], (height, width), mode=mode, antialias=True)[0]
        return pad(whole, (-left, self.size[0] + left - width, -top, self.size[1] + top - height)).permute(1, 2, 0)

    def encode(self, batch: Sequence[Pixels]) -> Floats:
        return self.encode_pixels(torch.from_numpy(np.stack(batch)))

    @torch.inference_mode()
    def encode_pixels(self, pixels: Tensor) -> Floats:
        vectors: list[Floats] = []
        while len(part := pixels[len(vectors) : len(vectors) + self.batch_size]):
            try:
                with self._turn:
                    vectors.extend(self.features(part.to(self.device)).float().cpu().numpy())
            except torch.OutOfMemoryError as error:
                if len(part) == 1:
                    raise ArtlineageError("The model does not fit on the GPU. Set ARTLINEAGE_DEVICE=cpu.") from error
                self.batch_size = len(part) // 2
        return np.array(vectors)
