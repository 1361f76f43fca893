"""Libraries that only some users install."""

from collections.abc import Iterator
from contextlib import contextmanager

from artlineage.model.errors import ArtlineageError


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise ArtlineageError(f"This needs an extra ({error}). Install artlineage[{extra}] with pip.") from error
