"""The network of artists, for Gephi."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import networkx as nx

from artlineage.graph.snapshot import Row, Snapshot
from artlineage.ingest.inert import harmless

_OF_ARTISTS = ("born", "died", "wikidata", "ulan", "works", "style", "meanYear", "periodStart", "periodEnd")
_OF_SUGGESTIONS = ("rank", "score", "method", "run", "support", "stability", "timeChecked")
_CANVAS = 1000


def write_graphml(snapshot: Snapshot, positions: Mapping[str, tuple[float, float]], path: Path) -> None:
    """One edge for a pair, since Gephi merges parallel edges and would blur what is documented and what is not."""
    pairs: dict[tuple[str, str], Row] = defaultdict(dict)
    for row in snapshot.verdicts[::-1]:
        pairs[row["artist"], row["influenced_by"]] |= {
            "status": "reviewed",
            "verdict": row["verdict"],
            "note": row["note"],
        }
    for row in snapshot.suggestions:
        about = {name: row[name] for name in _OF_SUGGESTIONS}
        pairs[row["artist"], row["influenced_by"]] |= about | {"status": "suggested", "weight": 1 / row["rank"]}
    for row in snapshot.documented:
        about = {"sources": row["sources"], "kinds": row["kinds"]}
        pairs[row["artist"], row["influenced_by"]] |= about | {"status": "documented", "weight": 1.0}

    network: nx.DiGraph[str] = nx.DiGraph()
    network.graph.update(_attributes({f"run_{name}": value for name, value in snapshot.run.items()}))
    # Gephi takes x and y as pixels.
    scale = _CANVAS / (max((abs(axis) for point in positions.values() for axis in point), default=0) or 1)
    for row in snapshot.artists:
        place = {axis: value * scale for axis, value in zip("xy", positions.get(row["id"], ()), strict=False)}
        about = {name: row.get(name) for name in _OF_ARTISTS}
        network.add_node(row["id"], **_attributes({"label": row.get("name"), **about, **place}))
    for (artist, other), about in pairs.items():
        network.add_edge(artist, other, **_attributes({"label": about["status"], "weight": 1.0} | about))
    nx.write_graphml(network, path, named_key_ids=False, infer_numeric_types=True)


def _attributes(row: Row) -> Row:
    texts = {name: "; ".join(map(str, value)) if isinstance(value, list) else value for name, value in row.items()}
    return {
        name: harmless(value) if isinstance(value, str) else value for name, value in texts.items() if value is not None
    }
