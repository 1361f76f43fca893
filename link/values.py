"""JSON and Neo4j both give one value, several or none under the same name."""

from typing import Any


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
