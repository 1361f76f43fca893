"""A connection to a Ray cluster whose nodes have artlineage installed."""

import logging
import os
import socket
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from importlib.metadata import version
from typing import Any, TypeVar
from urllib.parse import urlsplit

from artlineage.model.errors import ArtlineageError
from artlineage.model.extras import needing
from artlineage.model.workers import in_order

with needing("ray"):
    import ray

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")
_RETRIES = 10


class Cluster:
    def __init__(self) -> None:
        resources = ray.cluster_resources()
        self.has_gpu = resources.get("GPU", 0) >= 1
        self.slots = int(resources.get("GPU" if self.has_gpu else "CPU", 0))
        if not self.slots:
            raise ArtlineageError("The Ray cluster has no node with a processor to spare for tasks.")
        # Ray would start a new process for each GPU task, and each would load the model again.
        self._task = ray.remote(num_gpus=int(self.has_gpu), max_calls=0, max_retries=_RETRIES)(_run)

    def map(self, work: Callable[[Shared, Task], Result], shared: Shared, tasks: Iterable[Task]) -> Iterator[Result]:
        """A task whose worker dies is run again on another."""
        stored, ours = ray.put(shared), version("artlineage")
        precision = os.environ.get("ARTLINEAGE_PRECISION", "")
        try:
            yield from in_order(
                lambda task: self._task.remote(ours, precision, work, stored, task), ray.get, tasks, 4 * self.slots
            )
        except ray.exceptions.RayError as error:
            cause = str(getattr(error, "cause", error)).strip().splitlines()
            raise ArtlineageError(f"On the Ray cluster: {cause[-1] if cause else type(error).__name__}") from error


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    """A connection that the caller's own program has made is used, and left open."""
    if ray.is_initialized():
        yield Cluster()
        return
    try:
        if address != "auto":
            _knock(address)
        ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise ArtlineageError(f"No Ray cluster can be used at {address}: {error}") from error
    try:
        with redirect_stdout(sys.stderr):  # Ray prints news of lost nodes among our results.
            yield Cluster()
    finally:
        ray.shutdown()


def _knock(address: str) -> None:
    """Ray itself would go on trying a wrong address for minutes."""
    parts = urlsplit(address if "://" in address else f"//{address}")
    if not parts.hostname or not parts.port:
        raise ValueError("write HOST:PORT, or auto on one of its nodes")
    socket.create_connection((parts.hostname, parts.port), timeout=10).close()


def _run(wanted: str, precision: str, work: Callable[[Any, Any], Any], shared: Any, task: Any) -> Any:
    if version("artlineage") != wanted:
        raise ArtlineageError(f"a node has artlineage {version('artlineage')}, and this machine has {wanted}")
    os.environ["ARTLINEAGE_PRECISION"] = precision
    return work(shared, task)
