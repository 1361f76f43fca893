"""Running one function over many tasks: on this machine's threads, or on a Ray cluster."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from artlineage.model.cluster import Cluster

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Ticket = TypeVar("Ticket")
Result = TypeVar("Result")

_cluster: ContextVar["Cluster | None"] = ContextVar("cluster", default=None)


@contextmanager
def on_ray(address: str | None) -> Iterator[None]:
    """Within this, `spread` uses the cluster at the address, if one is given."""
    if not address:
        yield
        return
    from artlineage.model.cluster import connected

    with connected(address) as cluster:
        token = _cluster.set(cluster)
        try:
            yield
        finally:
            _cluster.reset(token)


def current_cluster() -> "Cluster | None":
    return _cluster.get()


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(usable, 32)


def spread(work: Callable[[Shared, Task], Result], shared: Shared, tasks: Iterable[Task]) -> Iterator[Result]:
    """Results in order, from the cluster if there is one."""
    cluster = _cluster.get()
    return cluster.map(work, shared, tasks) if cluster else on_every_core(lambda task: work(shared, task), tasks)


def on_every_core(work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
    """Each task gets one core, which wastes less than splitting every matrix product among all."""
    waiting = iter(tasks)
    first = list(islice(waiting, 2))
    if len(first) < 2:
        yield from map(work, first)
        return
    with _one_core_each():
        yield from threaded(work, chain(first, waiting))


def threaded(work: Callable[[Task], Result], tasks: Iterable[Task], lead: int = 0) -> Iterator[Result]:
    pool = ThreadPoolExecutor(cores())
    try:
        yield from in_order(lambda task: pool.submit(work, task), lambda job: job.result(), tasks, lead or 2 * cores())
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(
    submit: Callable[[Task], Ticket], collect: Callable[[Ticket], Result], tasks: Iterable[Task], lead: int
) -> Iterator[Result]:
    """Never more than `lead` tasks ahead of the reader, so that memory does not grow with their number."""
    running: deque[Ticket] = deque()
    for task in tasks:
        running.append(submit(task))
        if len(running) > lead:
            yield collect(running.popleft())
    while running:
        yield collect(running.popleft())


@contextmanager
def _one_core_each() -> Iterator[None]:
    from threadpoolctl import threadpool_limits

    torch = sys.modules.get("torch")
    usual = torch.get_num_threads() if torch else 0
    try:
        if torch:
            torch.set_num_threads(1)
        with threadpool_limits(1, "blas"):
            yield
    finally:
        if torch:
            torch.set_num_threads(usual)
