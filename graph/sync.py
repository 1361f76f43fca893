"""Bringing our part of the graph to a wanted state, writing only what differs and sparing what users added.

Our nodes carry a key, and a checksum of each value that we wrote: any other value is the user's.
Our edges carry a mark, and a fixed set of properties: any other property is the user's.
"""

import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from neo4j import Record, Transaction

from artlineage.graph.database import fetch, gather
from artlineage.graph.schema import KEY, OURS, WROTE

Properties = dict[str, Any]
Ends = tuple[str, str]

BOOKKEEPING = (KEY, WROTE, "embedding", "retired")
_BATCH = 5000


@dataclass(frozen=True)
class EdgeType:
    name: str
    start: str
    end: str
    properties: tuple[str, ...] = ()


class _Rows(list[Any]):
    def __repr__(self) -> str:
        """The driver spells out every parameter for its debug log, even when that is off: most of a write's time."""
        return f"<{len(self)} rows>"


class Sync:
    def __init__(self, tx: Transaction, edge_types: Iterable[EdgeType], memory_limit: float) -> None:
        self.tx = tx
        self.memory_limit = memory_limit
        self.edge_types = list(edge_types)
        self.changes = 0
        self._elements: dict[str, dict[str, str]] = {}

    def write(self, cypher: str, rows: Iterable[Any], batch_size: int = _BATCH) -> list[Record]:
        """Run `cypher` once for each `row`."""
        results, waiting = [], iter(rows)
        while batch := _Rows(islice(waiting, batch_size)):
            results += fetch(self.tx, f"UNWIND $rows AS row {cypher}", rows=batch)
            self.changes += len(batch)
            batch.clear()  # The driver keeps every query's parameters until the transaction ends.
        return results

    def elements(self, label: str) -> dict[str, str]:
        """The element id of each of our nodes, by key."""
        if label not in self._elements:
            self._elements[label] = {key: element for key, (element, _, _) in self._stored(label).items()}
        return self._elements[label]

    def nodes(self, label: str, wanted: Mapping[str, Properties]) -> list[str]:
        """Create and update. Returns the keys of our other nodes with this label, for `retire`."""
        stored = self._stored(label)
        elements = self._elements[label] = {key: row[0] for key, row in stored.items()}
        fresh, changed = [], {}
        for key, properties in wanted.items():
            values = {name: value for name, value in properties.items() if value is not None}
            values[WROTE] = json.dumps(
                {name: _checksum(value) for name, value in values.items()}, separators=(",", ":")
            )
            if key not in stored:
                fresh.append(values | {KEY: key})
            elif stored[key][1:] != (values[WROTE], None):
                changed[elements[key]] = values
        for (created,) in self.write(f"CREATE (n:{label}) SET n = row RETURN collect([n.{KEY}, elementId(n)])", fresh):
            elements.update(created)
        updates = ([element, _update(current, changed[element])] for element, current in self._properties(changed))
        self.write("MATCH (n) WHERE elementId(n) = row[0] SET n += row[1]", updates)
        return [key for key, row in stored.items() if key not in wanted and not row[2]]

    def edges(self, kind: EdgeType, wanted: Mapping[Ends, Properties]) -> None:
        seen, stale, changed = set(), [], []
        for start, end, element, current in self._stored_edges(kind):
            if (properties := wanted.get((start, end))) is None or (start, end) in seen:
                stale.append((element, current))
            elif any(current.get(name) != properties.get(name) for name in kind.properties):
                changed.append([element, {name: properties.get(name) for name in kind.properties}])
            seen.add((start, end))
        self._drop_edges(kind, stale)
        self.write(f"MATCH ()-[r:{kind.name}]->() WHERE elementId(r) = row[0] SET r += row[1]", changed)

        former = {
            (start, end): (element, current)
            for start, end, element, current in self._stored_edges(kind, former=True)
            if (start, end) in wanted and (start, end) not in seen
        }
        self.write("MATCH ()-[r]->() WHERE elementId(r) = row DELETE r", (element for element, _ in former.values()))
        starts, ends = self.elements(kind.start), self.elements(kind.end)
        self.write(
            "MATCH (a) WHERE elementId(a) = row[0] MATCH (b) WHERE elementId(b) = row[1] "
            f"CREATE (a)-[r:{kind.name}]->(b) SET r = row[2], r.{OURS} = true",
            (
                [starts[pair[0]], ends[pair[1]], former[pair][1] | properties if pair in former else properties]
                for pair, properties in wanted.items()
                if pair not in seen
            ),
        )

    def retire(self, label: str, keys: Iterable[str]) -> list[str]:
        """Delete these nodes. One that a user has added to is only marked; returns the element ids of those."""
        elements = [self.elements(label).pop(key) for key in keys]
        self._detach(label, elements)
        cypher = (
            "UNWIND $all AS e MATCH (n) WHERE elementId(n) = e AND (size(labels(n)) > 1 OR EXISTS { (n)--() }) RETURN e"
        )
        kept = {row[0] for row in fetch(self.tx, cypher, all=elements)} if elements else set()
        kept |= {element for element, current in self._properties(elements) if _users_part(current)}
        self.write("MATCH (n) WHERE elementId(n) = row DELETE n", (each for each in elements if each not in kept))
        self.write("MATCH (n) WHERE elementId(n) = row SET n.retired = true REMOVE n.embedding", kept)
        return list(kept)

    def merge(self, label: str, old_key: str, new_key: str) -> None:
        """Move all that users attached to one node onto another, and delete it."""
        if old_key not in self.elements(label):
            return
        old, new = self.elements(label).pop(old_key), self.elements(label)[new_key]
        self._detach(label, [old])
        current = dict(self._properties([old, new]))
        moved = {
            name if current[new].get(name) in (None, value) else f"{name} ({old_key})": value
            for name, value in _users_part(current[old]).items()
        }
        self.write(
            """MATCH (old) WHERE elementId(old) = row[0] MATCH (new) WHERE elementId(new) = row[1]
            CALL (old, new) {
                MATCH (old)-[r]-()
                WITH DISTINCT r, CASE startNode(r) WHEN old THEN new ELSE startNode(r) END AS a,
                                 CASE endNode(r) WHEN old THEN new ELSE endNode(r) END AS b
                CREATE (a)-[copy:$(type(r))]->(b) SET copy = properties(r) DELETE r
            }
            SET new += row[2], new:$(labels(old)) DELETE old""",
            [[old, new, moved]],
        )

    def _stored(self, label: str) -> dict[str, tuple[str, str | None, bool | None]]:
        match, columns = f"MATCH (n:{label}) WHERE n.{KEY} IS NOT NULL", f"n.{KEY}, elementId(n), n.{WROTE}, n.retired"
        return {key: (element, wrote, retired) for key, element, wrote, retired in gather(self.tx, match, columns)}

    def _stored_edges(self, kind: EdgeType, former: bool = False) -> Iterator[list[Any]]:
        """Each as its two ends' keys, its element id and its properties."""
        pattern = f"(a)-[r:{'FORMER_' * former}{kind.name}]->(b:{kind.end}) WHERE r.{OURS} = $current"
        match = f"UNWIND $starts AS start MATCH (a) WHERE elementId(a) = start MATCH {pattern}"
        if not fetch(self.tx, f"MATCH {pattern} RETURN 1 LIMIT 1", current=not former):
            return
        starts = iter(self.elements(kind.start).values())
        while batch := list(islice(starts, _BATCH)):
            columns = f"a.{KEY}, b.{KEY}, elementId(r), properties(r)"
            yield from gather(self.tx, match, columns, starts=batch, current=not former)

    def _properties(self, elements: Iterable[str]) -> list[tuple[str, Properties]]:
        cypher = """UNWIND $all AS e MATCH (n) WHERE elementId(n) = e
            RETURN e, [k IN keys(n) WHERE k <> 'embedding' | [k, n[k]]]"""
        listed = list(elements)
        return [(element, dict(pairs)) for element, pairs in fetch(self.tx, cypher, all=listed)] if listed else []

    def _detach(self, label: str, elements: list[str]) -> None:
        for kind in self.edge_types if elements else ():
            if label in (kind.start, kind.end):
                cypher = (
                    f"UNWIND $all AS e MATCH (n) WHERE elementId(n) = e MATCH (n)-[r:{kind.name}]-() WHERE r.{OURS} "
                    "WITH DISTINCT r RETURN elementId(r), properties(r)"
                )
                self._drop_edges(kind, [(row[0], row[1]) for row in fetch(self.tx, cypher, all=elements)])

    def _drop_edges(self, kind: EdgeType, edges: list[tuple[str, Properties]]) -> None:
        """What a user wrote on an edge waits on a FORMER_ edge until that edge returns."""
        ours = {*kind.properties, OURS}
        notes = ([element, {name: current[name] for name in current.keys() - ours}] for element, current in edges)
        self.write(
            f"MATCH (a)-[r:{kind.name}]->(b) WHERE elementId(r) = row[0] "
            f"CREATE (a)-[kept:FORMER_{kind.name}]->(b) SET kept = row[1], kept.{OURS} = false",
            (row for row in notes if row[1]),
        )
        self.write(f"MATCH ()-[r:{kind.name}]->() WHERE elementId(r) = row DELETE r", (element for element, _ in edges))


def _checksum(value: Any) -> int:
    return zlib.crc32(value if isinstance(value, bytes) else str(value).encode())


def _users_part(current: Properties) -> Properties:
    wrote = json.loads(current.get(WROTE, "{}"))
    return {
        name: value
        for name, value in current.items()
        if name not in BOOKKEEPING and wrote.get(name) != _checksum(value)
    }


def _update(current: Properties, values: Properties) -> Properties:
    theirs = _users_part(current)
    names = {*values, *json.loads(current.get(WROTE, "{}")), "retired"}
    return {name: values.get(name) for name in names if name not in theirs}
