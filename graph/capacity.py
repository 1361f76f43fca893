"""A write is one transaction, which the server must hold in memory. One that cannot fit is refused at once."""

import re

from artlineage.graph.database import Runner, fetch
from artlineage.model.errors import ArtlineageError

# Lower bounds in bytes, from SHOW TRANSACTIONS during commits with 512-number vectors.
_PER_PAINTING = 10_000
_PER_NUMBER = 13
_PER_SUGGESTION = 7_000


def transaction_limit(runner: Runner) -> float:
    """In bytes. Hosted servers may forbid the question, so ask only our own."""
    setting = fetch(runner, "SHOW SETTINGS 'dbms.memory.transaction.total.max' YIELD value")[0][0]
    size = re.fullmatch(r"([\d.]+)([KMG])iB", setting)
    return float(size[1]) * 1024.0 ** ("KMG".index(size[2]) + 1) if size else float("inf")


def require_room(limit: float, paintings: int, dimensions: int, suggestions: int) -> None:
    needed = paintings * (_PER_PAINTING + _PER_NUMBER * dimensions) + max(suggestions, 0) * _PER_SUGGESTION
    if needed > limit:
        raise ArtlineageError(
            f"Writing {paintings:,} paintings and about {suggestions:,} suggestions needs more memory than Neo4j has. "
            f"Lower --top, ingest in parts, or run `db stop` and set ARTLINEAGE_HEAP={2 * needed // 1024**3 + 1}g."
        )
