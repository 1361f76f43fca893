"""The rows behind `influences`, `similar` and `query`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from neo4j.graph import Node, Path, Relationship
from neo4j.spatial import Point

from artlineage.graph import edges
from artlineage.graph.database import Runner, fetch
from artlineage.graph.schema import KEY, OURS, VECTOR_INDEX, WROTE, indexed_dimensions
from artlineage.model.collection import OWN_HAND

Row = dict[str, Any]
Evidence = tuple[str, Row, Sequence[tuple[str, str, float]]]
"""A suggested artist's id, the suggestion's properties, and its painting pairs with their distances."""

INFLUENCE_COLUMNS = (
    *("rank", "artist", "influenced_by", "id", "score", "documented", "verdict", "note", "support", "thin"),
    *("stability", "time_checked", "distance", "method", *(f"from_{part}" for part in edges.SCORE_PARTS), "pairs"),
)
SIMILAR_COLUMNS = ("similarity", "artist", "title", "date", "image", "id")
_INTERNAL = (KEY, WROTE, OURS, "embedding", "records")
# The index is approximate, and finds the true nearest when asked for more than are wanted.
_FEWEST_PROBED = 200


def stored_suggestions(runner: Runner, artist: str) -> list[Evidence]:
    rows = fetch(
        runner,
        f"""MATCH (a:Artist {{{KEY}: $artist}})
        WITH a, COLLECT {{
            MATCH (a)-[mine:PAINTED]->(p)-[e:ECHOES]->(q)<-[theirs:PAINTED]-(b:Artist)
            WHERE e.{OURS} AND mine.attribution IN $own AND theirs.attribution IN $own
            RETURN [b.{KEY}, p.{KEY}, q.{KEY}, e.distance] ORDER BY e.distance
        }} AS echoes
        MATCH (a)-[r:INFLUENCED_BY]->(b) WHERE r.{OURS}
        RETURN b.{KEY}, properties(r), [e IN echoes WHERE e[0] = b.{KEY} | e[1..]][..3] ORDER BY r.rank""",
        artist=artist,
        own=OWN_HAND,
    )
    return [(row[0], row[1], row[2]) for row in rows]


def describe_suggestions(runner: Runner, artist: str, suggestions: Sequence[Evidence]) -> list[Row]:
    context = fetch(
        runner,
        f"""MATCH (a:Artist {{{KEY}: $artist}}) UNWIND $sources AS source MATCH (b:Artist {{{KEY}: source}})
        RETURN source, a.name AS artist, b.name AS influenced_by,
               EXISTS {{ (a)-[:KNOWN_INFLUENCED_BY]->(b) }} AS documented,
               head([(a)-[r:REVIEWED]->(b) | r.verdict]) AS verdict,
               head([(a)-[r:REVIEWED]->(b) | r.note]) AS note""",
        artist=artist,
        sources=[source for source, _, _ in suggestions],
    )
    about = {row["source"]: row.data() for row in context}
    paintings = _paintings(runner, (id for _, _, echoes in suggestions for echo in echoes for id in echo[:2]))
    return [
        {
            **edge,
            **about[source],
            **{f"from_{part}": edge.get(name) or 0.0 for part, name in edges.SCORE_PARTS.items()},
            "id": source,
            "time_checked": edge["timeChecked"],
            "pairs": [
                {"work": paintings[a], "source": paintings[b], "distance": round(gap, 6)} for a, b, gap in echoes
            ],
        }
        for source, edge, echoes in suggestions
    ]


def nearest_paintings(runner: Runner, vector: Sequence[float], count: int) -> list[Row]:
    candidates = "MATCH (p:Painting)"
    if indexed_dimensions(runner) == len(vector):
        fetch(runner, "CALL db.awaitIndex($name, 3600)", name=VECTOR_INDEX)
        candidates = "CALL db.index.vector.queryNodes($index, $probed, $vector) YIELD node AS p"
    rows = fetch(
        runner,
        f"""{candidates} WITH p WHERE p.{KEY} IS NOT NULL
        WITH p, 2 * vector.similarity.cosine(p.embedding, $vector) - 1 AS similarity
        ORDER BY similarity DESC, p.id LIMIT $count
        RETURN round(similarity, 4) AS similarity, p.title AS title, p.date AS date, p.image AS image, p.id AS id,
            COLLECT {{ MATCH (a:Artist)-[r:PAINTED]->(p) RETURN
                a.name + CASE r.attribution WHEN 'artist' THEN '' ELSE coalesce(' (' + r.attribution + ')', '') END
                ORDER BY a.name }} AS artist""",
        index=VECTOR_INDEX,
        probed=max(_FEWEST_PROBED, 4 * count),
        vector=list(vector),
        count=count,
    )
    return [row.data() | {"artist": "; ".join(row["artist"]) or None} for row in rows]


def run_cypher(
    runner: Runner, cypher: str, parameters: Mapping[str, Any]
) -> tuple[list[str], list[Row], dict[str, int]]:
    """The columns, the rows as plain values, and a count of each kind of change."""
    result = runner.run(cypher, dict(parameters))
    columns = list(result.keys())
    rows = [dict(zip(columns, map(_plain, record), strict=True)) for record in result]
    counters = vars(result.consume().counters)
    return columns, rows, {name: count for name, count in counters.items() if count and not name.startswith("_")}


def _paintings(runner: Runner, ids: Iterable[str]) -> dict[str, Row]:
    cypher = f"""UNWIND $ids AS id MATCH (p:Painting {{{KEY}: id}})
        RETURN id, p.title AS title, p.date AS date, p.image AS image"""
    return {row["id"]: row.data() for row in fetch(runner, cypher, ids=list(set(ids)))}


def _plain(value: Any) -> Any:
    """A whole node is shown without its vector and our bookkeeping, which can still be asked for by name."""
    if isinstance(value, Node | Relationship):
        return {name: _plain(each) for name, each in value.items() if name not in _INTERNAL}
    if isinstance(value, Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return [_plain(value.start_node), *(each for edge, node in steps for each in (edge.type, _plain(node)))]
    if isinstance(value, dict):
        return {name: _plain(each) for name, each in value.items()}
    if isinstance(value, list | Point):
        return [_plain(each) for each in value]
    if isinstance(value, bytes):
        return value.hex()
    return value.iso_format() if hasattr(value, "iso_format") else value
