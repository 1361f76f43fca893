"""Who may have influenced a painter, and which pictures suggest it, as a Neo4j graph."""

from typing import TYPE_CHECKING, Any

from artlineage.model.errors import ArtlineageError

if TYPE_CHECKING:
    from artlineage.workspace import Workspace

__all__ = ["ArtlineageError", "Workspace"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `--help` does not wait for pandas and the driver.
    if name == "Workspace":
        from artlineage.workspace import Workspace

        return Workspace
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
