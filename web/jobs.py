"""Slow work, done in the background so that a page can answer at once and ask again."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Generic, TypeVar

from artlineage.model.errors import ArtlineageError

Result = TypeVar("Result")
_PATIENCE = 0.1


@dataclass(frozen=True)
class Outcome(Generic[Result]):
    value: Result | None = None
    problem: str | None = None
    pending: bool = False


class Jobs(Generic[Result]):
    def __init__(self, kept: int) -> None:
        self._kept = kept
        self._futures: dict[Hashable, Future[Result]] = {}
        self._lock = threading.Lock()

    def outcome(self, key: Hashable, work: Callable[[], Result]) -> Outcome[Result]:
        """Start the work unless it has been started. A failure is told once, and tried again at the next asking."""
        with self._lock:
            future = self._futures.pop(key) if key in self._futures else _started(work)
            self._futures[key] = future
            for old in [each for each, job in self._futures.items() if job.done()][: -self._kept]:
                del self._futures[old]
        if not wait([future], _PATIENCE).done:
            return Outcome(pending=True)
        if future.exception():
            with self._lock:
                self._futures.pop(key, None)
        try:
            return Outcome(future.result())
        except ArtlineageError as error:
            return Outcome(problem=str(error))


def _started(work: Callable[[], Result]) -> Future[Result]:
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    # An executor's thread would keep the program from ending until a long layout had.
    threading.Thread(target=run, daemon=True).start()
    return future
