"""The whole collection as rows, with whatever users have added, and without any path of this machine."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from artlineage.graph import edges
from artlineage.graph.database import Runner, fetch, gather
from artlineage.graph.schema import KEY, OURS
from artlineage.graph.sync import BOOKKEEPING, EdgeType
from artlineage.graph.verdicts import read_verdicts
from artlineage.model.collection import OWN_HAND
from artlineage.model.holdings import INFLUENCE

Row = dict[str, Any]

_LOCAL_PATH = re.compile(r"file:|[A-Za-z]:[\\/]|~?/[^\s/][^/]*/|~/|\\\\|\.\.[\\/]", re.IGNORECASE)
_PASSWORD = re.compile(r"(?<=://)[^/@\s]+@")
_PRIVATE = (*BOOKKEEPING, "file")


@dataclass
class Snapshot:
    name: str
    """Tells this collection from others, and stays the same from one export to the next."""
    run: Row
    artists: list[Row]
    paintings: list[Row]
    styles: list[Row]
    painted: list[Row]
    in_style: list[Row]
    documented: list[Row]
    suggestions: list[Row]
    """Each with its `run`, the user's `verdict`, and whether it is `documented` as well."""
    evidence: list[Row]
    verdicts: list[Row]
    nearest: list[Row]


def read_snapshot(runner: Runner, top: int | None = None) -> Snapshot:
    artists = _nodes(runner, "Artist", "id", "[(n)-[:ACTIVE_DURING]->(t:Period) | t]")
    pair, run = ("artist", "influenced_by"), _run(runner)
    ids = {row["id"] for row in artists}
    verdicts = [
        {"artist": row["artist_id"], "influenced_by": row["influenced_by_id"]}
        | {name: row[name] for name in ("verdict", "note", "at")}
        for row in read_verdicts(runner)
        if row["verdict"] and {row["artist_id"], row["influenced_by_id"]} <= ids
    ]
    judged = {(row["artist"], row["influenced_by"]): row["verdict"] for row in reversed(verdicts)}
    documented = _documented(_edges(runner, edges.KNOWN_INFLUENCED_BY, pair, ours=False))
    suggestions = [row for row in _edges(runner, edges.INFLUENCED_BY, pair) if top is None or row["rank"] <= top]
    suggestions.sort(key=lambda row: (row["artist"], row["rank"]))
    for row in suggestions:
        row |= {"run": run.get("id"), "documented": (row["artist"], row["influenced_by"]) in documented}
    for row in (*suggestions, *documented.values()):
        row["verdict"] = judged.get((row["artist"], row["influenced_by"]))
    painted = _edges(runner, edges.PAINTED, ("artist", "painting"))
    (database,) = fetch(runner, "CALL db.info() YIELD id RETURN id")[0]
    return Snapshot(
        name=database[:12].lower(),
        run=run,
        artists=artists,
        paintings=_nodes(runner, "Painting", "id", "[]"),
        styles=_nodes(runner, "Style", "name", "[(n)-[:FLOURISHED_DURING]->(t:Period) | t]"),
        painted=painted,
        in_style=_edges(runner, edges.IN_STYLE, ("painting", "style"), ours=False),
        documented=list(documented.values()),
        suggestions=suggestions,
        evidence=_evidence(suggestions, painted, _edges(runner, edges.ECHOES, ("work", "source"))),
        verdicts=verdicts,
        nearest=_edges(runner, edges.NEAREST_TO, ("artist", "nearest")),
    )


def public(value: Any) -> Any:
    """A path keeps only its file's name, an address loses its password, and Neo4j's own types become text."""
    if isinstance(value, str):
        if _LOCAL_PATH.match(value):
            return re.split(r"[\\/]", value)[-1]
        return _PASSWORD.sub("", value) if "@" in value else value
    if isinstance(value, list):
        return [public(each) for each in value]
    if isinstance(value, dict):
        return {name: public(each) for name, each in value.items()}
    return value if value is None or isinstance(value, int | float) else str(value)


def _nodes(runner: Runner, label: str, key: str, periods: str) -> list[Row]:
    match = f"MATCH (n:{label}) WHERE n.{KEY} IS NOT NULL AND n.retired IS NULL"
    columns = f"n.{KEY}, [k IN keys(n) WHERE NOT k IN $private | [k, n[k]]], [t IN {periods} | [t.start, t.end]]"
    return [
        {name: public(value) for name, value in properties}
        | {key: id}
        | (dict(zip(("periodStart", "periodEnd"), public(spans[0]), strict=True)) if spans else {})
        for id, properties, spans in sorted(gather(runner, match, columns, private=_PRIVATE), key=lambda row: row[0])
    ]


def _edges(runner: Runner, kind: EdgeType, ends: tuple[str, str], ours: bool = True) -> list[Row]:
    present = " AND ".join(f"{end}.{KEY} IS NOT NULL AND {end}.retired IS NULL" for end in "ab")
    match = f"MATCH (a:{kind.start})-[r:{kind.name}]->(b:{kind.end}) WHERE {present}" + f" AND r.{OURS}" * ours
    rows = gather(runner, match, ", ".join([f"a.{KEY}", f"b.{KEY}", *(f"r.{name}" for name in kind.properties)]))
    rows.sort(key=lambda row: row[:2])
    return [dict(zip((*ends, *kind.properties), [*row[:2], *public(row[2:])], strict=True)) for row in rows]


def _documented(rows: list[Row]) -> dict[tuple[str, str], Row]:
    """The user's own edge may double ours, and may have one source as plain text, or none."""
    pairs: dict[tuple[str, str], Row] = {}
    for row in rows:
        merged = pairs.setdefault((row["artist"], row["influenced_by"]), row | {"sources": [], "kinds": []})
        for name, stated in (("sources", row["sources"] or []), ("kinds", row["kinds"] or [INFLUENCE])):
            merged[name] = sorted({*merged[name], *map(str, stated if isinstance(stated, list) else [stated])})
    return pairs


def _evidence(suggestions: list[Row], painted: list[Row], echoes: list[Row]) -> list[Row]:
    makers = defaultdict(list)
    for row in painted:
        if row["attribution"] in OWN_HAND:
            makers[row["painting"]].append(row["artist"])
    suggested = {(row["artist"], row["influenced_by"]) for row in suggestions}
    return [
        {"artist": artist, "influenced_by": other, **echo}
        for echo in echoes
        for artist in makers[echo["work"]]
        for other in makers[echo["source"]]
        if (artist, other) in suggested
    ]


def _run(runner: Runner) -> Row:
    cypher = (
        f"MATCH (r:Run {{{KEY}: 'run'}}) RETURN r.fingerprint, r.model, r.method, r.settings, toString(r.finishedAt)"
    )
    if not (rows := fetch(runner, cypher)):
        return {}
    id, model, method, settings, finished = rows[0]
    name, colon, weights = public(model).partition(":")
    described = json.dumps(public(json.loads(settings)), ensure_ascii=False)
    return {
        "id": id,
        "model": name + colon + public(weights),
        "method": method,
        "settings": described,
        "finishedAt": finished,
    }
