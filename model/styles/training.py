"""Training a network by gradient descent, with a checkpoint and a point on the curves for each epoch."""

import logging
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from artlineage.model.arrays import Floats, Ints
from artlineage.model.errors import ArtlineageError
from artlineage.model.hardware import choose_hardware
from artlineage.model.styles.folds import Labels, calibrate
from artlineage.model.styles.recipes import Arrays

log = logging.getLogger(__name__)

Batches = Callable[[Ints, int], Iterator[Tensor]]
"""The network's inputs for these rows, so many at a time."""

CURVES = ("training_loss", "training_accuracy", "validation_loss", "validation_accuracy")
WEIGHTS = "network."
_WARM_UP = 0.1


@dataclass
class Training:
    network: nn.Module
    batches: Batches
    labels: Labels
    epochs: int
    rates: list[tuple[list[nn.Parameter], float]]
    checkpoint: Path | None = None
    batch_size: int = 32
    curves: list[list[float]] = field(default_factory=list)

    def run(self) -> Arrays:
        """A tenth of the paintings is held out, as Zhu et al. did, to draw the curves and calibrate on."""
        self.device, self.dtype = choose_hardware()
        self.network.to(self.device)
        self.optimiser = torch.optim.AdamW([{"params": own, "lr": rate} for own, rate in self.rates], weight_decay=0.05)
        train, validation = self.labels.folds(10, by_artist=False)[0]
        self._resume()
        while len(self.curves) < self.epochs:
            try:
                trained = self._epoch(train)
            except torch.OutOfMemoryError as error:
                if self.batch_size <= 2:
                    raise ArtlineageError("The network does not fit on the GPU. Lower --size.") from error
                self.batch_size //= 2
                continue
            self.curves.append([*trained, *_quality(self._logits(validation), self.labels.codes[validation])])
            self._save()
        factor = calibrate(self._logits(validation), self.labels.codes[validation])[0]
        weights = {WEIGHTS + name: value.cpu().numpy() for name, value in self.network.state_dict().items()}
        return weights | {"factor": np.array([factor]), "curves": np.array(self.curves)}

    def _epoch(self, rows: Ints) -> tuple[float, float]:
        epoch = len(self.curves)
        torch.manual_seed(epoch)
        rows = np.random.default_rng(epoch).permutation(rows)
        rows = rows[:-1] if len(rows) % self.batch_size == 1 else rows  # Batch normalisation needs two.
        codes, outputs = self.labels.codes[rows], []
        self.network.train()
        for step, inputs in enumerate(self.batches(rows, self.batch_size)):
            start = step * self.batch_size
            done = (epoch + (start + len(inputs) / 2) / len(rows)) / self.epochs
            for group, (_, rate) in zip(self.optimiser.param_groups, self.rates, strict=True):
                group["lr"] = rate * min(done / _WARM_UP, (1 + math.cos(math.pi * done)) / 2)
            with torch.autocast(self.device.type, torch.bfloat16, enabled=self.dtype == torch.bfloat16):
                logits = self.network(inputs.to(self.device)).float()
            wanted = torch.as_tensor(codes[start : start + len(inputs)], device=self.device)
            self.optimiser.zero_grad()
            cross_entropy(logits, wanted, label_smoothing=0.1).backward()  # type: ignore[no-untyped-call]
            self.optimiser.step()
            outputs.append(logits.detach().cpu().numpy())
        return _quality(np.concatenate(outputs), codes)

    def _logits(self, rows: Ints) -> Floats:
        return run_network(self.network, self.batches(rows, self.batch_size))

    def _save(self) -> None:
        if self.checkpoint:
            _, trained, _, validated = self.curves[-1]
            log.info("Epoch %d: %.1f%% right in training, %.1f%% held out", len(self.curves), trained, validated)
            state = {"network": self.network.state_dict(), "optimiser": self.optimiser.state_dict()}
            torch.save(state | {"curves": self.curves}, self.checkpoint.with_suffix(".partial"))
            self.checkpoint.with_suffix(".partial").replace(self.checkpoint)

    def _resume(self) -> None:
        if self.checkpoint and self.checkpoint.exists():
            state = torch.load(self.checkpoint, self.device, weights_only=True)
            self.network.load_state_dict(state["network"])
            self.optimiser.load_state_dict(state["optimiser"])
            self.curves = state["curves"]
            log.info("Going on from the checkpoint of epoch %d", len(self.curves))


@torch.inference_mode()
def run_network(network: nn.Module, batches: Iterator[Tensor]) -> Floats:
    device, dtype = choose_hardware()
    network.eval()
    with torch.autocast(device.type, torch.bfloat16, enabled=dtype == torch.bfloat16):
        return np.concatenate([network(inputs.to(device)).float().cpu().numpy() for inputs in batches])


def restored(network: nn.Module, arrays: Arrays) -> nn.Module:
    own = {name.removeprefix(WEIGHTS): torch.tensor(each) for name, each in arrays.items() if name.startswith(WEIGHTS)}
    network.load_state_dict(own)
    return network.eval().requires_grad_(False).to(choose_hardware()[0])


def _quality(logits: Floats, codes: Ints) -> tuple[float, float]:
    loss = float(cross_entropy(torch.tensor(logits), torch.as_tensor(codes)))
    if not math.isfinite(loss):
        raise ArtlineageError("Training diverged. Try ARTLINEAGE_PRECISION=float32.")
    return loss, 100 * float((logits.argmax(axis=1) == codes).mean())
