"""Constraints, indexes and the format's version.

Every constraint is on a property that only our nodes have, so other data with the same labels is left alone.
"""

import json
import logging
from dataclasses import dataclass, field

from neo4j import Session

from artlineage.graph.database import Runner, fetch
from artlineage.model.errors import ArtlineageError

log = logging.getLogger(__name__)

FORMAT_VERSION = 1
KEY = "artlineageKey"
WROTE = "artlineageWrote"
OURS = "artlineage"
VECTOR_INDEX = "artlineage_embedding"

_LABELS = ("Artist", "Painting", "Style", "Period", "Run", "Ledger")
_LOOKUPS = (("Artist", "id"), ("Artist", "name"), ("Painting", "id"))
_INDEXES = {
    f"artlineage_{label.lower()}_key": f"CREATE CONSTRAINT {{}} IF NOT EXISTS FOR (n:{label}) REQUIRE n.{KEY} IS UNIQUE"
    for label in _LABELS
} | {
    f"artlineage_{label.lower()}_{name}": f"CREATE INDEX {{}} IF NOT EXISTS FOR (n:{label}) ON n.{name}"
    for label, name in _LOOKUPS
}


@dataclass(frozen=True)
class Summary:
    """What the graph says about itself. An empty graph has no model."""

    model: str | None = None
    dimensions: int = 0
    unmatched: list[tuple[str, str]] = field(default_factory=list)


def read_summary(runner: Runner) -> Summary:
    rows = fetch(
        runner, f"MATCH (l:Ledger {{{KEY}: 'ledger'}}) RETURN l.formatVersion, l.model, l.dimensions, l.unmatchedPairs"
    )
    version, model, dimensions, unmatched = rows[0] if rows else (None, None, None, None)
    if version and version > FORMAT_VERSION:
        raise ArtlineageError(
            f"This graph has format {version}, and this artlineage reads up to {FORMAT_VERSION}. Upgrade artlineage."
        )
    return Summary(model, dimensions or 0, [(a, b) for a, b in json.loads(unmatched or "[]")])


def ensure_schema(session: Session) -> None:
    present = {row["name"] for row in fetch(session, "SHOW INDEXES YIELD name")}
    if missing := [statement.format(name) for name, statement in _INDEXES.items() if name not in present]:
        with session.begin_transaction() as tx:
            for statement in missing:
                tx.run(statement)
        fetch(session, "CALL db.awaitIndexes(600)")


def indexed_dimensions(runner: Runner) -> int | None:
    rows = fetch(runner, "SHOW VECTOR INDEXES YIELD name, options WHERE name = $name RETURN options", name=VECTOR_INDEX)
    return rows[0]["options"]["indexConfig"]["vector.dimensions"] if rows else None


def ensure_vector_index(session: Session, dimensions: int) -> None:
    """Called after a load, when building is far quicker than keeping the index up to date would have been."""
    if indexed_dimensions(session) == dimensions:
        return
    fetch(session, f"DROP INDEX {VECTOR_INDEX} IF EXISTS")
    fetch(
        session,
        f"CREATE VECTOR INDEX {VECTOR_INDEX} IF NOT EXISTS FOR (p:Painting) ON p.embedding OPTIONS {{indexConfig: "
        f"{{`vector.dimensions`: {dimensions:d}, `vector.similarity_function`: 'cosine', "
        "`vector.quantization.enabled`: false}}",
    )
    if indexed_dimensions(session) is None:
        log.warning("Another vector index covers Painting.embedding here, so `similar` will compare every painting.")
