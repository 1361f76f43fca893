"""What the explorer's pages and the report read from the graph."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from artlineage.graph import edges
from artlineage.graph.database import Runner, fetch, gather
from artlineage.graph.schema import KEY, OURS, WROTE
from artlineage.graph.sync import BOOKKEEPING
from artlineage.graph.verdicts import SPELLED
from artlineage.model.collection import OWN_HAND, Pair

Row = dict[str, Any]
_PRESENT = f"{{0}}.{KEY} IS NOT NULL AND {{0}}.retired IS NULL".format
_SHOWN_APART = (
    *("id", "image", "file", "title", "date", "yearFrom", "yearTo", "credit", "isPicture", "vectorKey"),
    *("duplicateOf", "notDuplicate", "flags", *BOOKKEEPING),
)


class State(NamedTuple):
    """Changes with every ingest and every ranking."""

    holdings: str
    ranked_at: datetime | None
    run: str

    @property
    def settings(self) -> Row:
        settings: Row = json.loads(self.run)
        return settings


class Painter(NamedTuple):
    id: str
    name: str
    born: int | None
    died: int | None
    works: int
    style: str | None
    mean_year: float | None
    aliases: list[str]
    followers: int
    """For how many this artist is documented, plus for how many they are among the first five suggestions."""


class Label(NamedTuple):
    """What a museum would put on the wall beside a painting."""

    title: str
    date: str | None
    credit: str | None
    styles: list[str]
    predicted: bool

    @property
    def style(self) -> str | None:
        return self.styles[0] if self.styles else None


@dataclass(frozen=True)
class Relation:
    """All that is known of whether `artist` was influenced by `source`."""

    artist: str
    source: str
    suggestion: Row | None
    documented: Row | None
    verdict: str | None
    note: str | None
    echoes: list[tuple[str, str, float]]

    @property
    def parts(self) -> dict[str, float]:
        edge = self.suggestion or {}
        return {part: edge[name] for part, name in edges.SCORE_PARTS.items() if edge.get(name)}


def read_state(runner: Runner) -> State:
    cypher = f"""MATCH (l:Ledger {{{KEY}: 'ledger'}}) OPTIONAL MATCH (r:Run {{{KEY}: 'run'}})
        RETURN l.{WROTE} + COUNT {{ (:Painting) }} + ' ' + COUNT {{ (:Artist) }}, r.finishedAt, r.settings"""
    holdings, finished, settings = fetch(runner, cypher)[0]
    return State(holdings, finished and finished.to_native(), settings or "{}")


def read_painters(runner: Runner) -> dict[str, Painter]:
    columns = f"""a.{KEY}, coalesce(toStringOrNull(a.name), a.{KEY}), toIntegerOrNull(a.born), toIntegerOrNull(a.died),
        coalesce(a.works, 0), a.style, a.meanYear, coalesce(a.aliases, []),
        COUNT {{ (a)<-[:KNOWN_INFLUENCED_BY]-() }} + COUNT {{ (a)<-[r:INFLUENCED_BY]-() WHERE r.rank <= 5 }}"""
    return {row[0]: Painter(*row) for row in gather(runner, f"MATCH (a:Artist) WHERE {_PRESENT('a')}", columns)}


def read_labels(runner: Runner) -> dict[str, Label]:
    match = f"""MATCH (p:Painting) WHERE p.{KEY} IS NOT NULL
        WITH p, [(p)-[r:IN_STYLE]->(s:Style) WHERE s.name IS :: STRING NOT NULL | [s.name, r.source]] AS styles"""
    columns = f"""p.{KEY}, coalesce(toStringOrNull(p.title), 'No title'), toStringOrNull(p.date), p.credit,
        [style IN styles | style[0]], 'predicted' IN [style IN styles | coalesce(style[1], '')]"""
    return {row[0]: Label(*row[1:]) for row in gather(runner, match, columns)}


def read_artist(runner: Runner, artist: str) -> Row:
    cypher = f"""MATCH (a:Artist {{{KEY}: $artist}})
        RETURN a.wikidata AS wikidata, a.ulan AS ulan, COUNT {{ (a)-[:PAINTED]->(:Painting) }} AS paintings,
            head([(a)-[:ACTIVE_DURING]->(t:Period) | t {{.start, .end, .source}}]) AS period,
            COLLECT {{
                MATCH (a)-[made:PAINTED]->(:Painting)-[r:IN_STYLE]->(s:Style) WHERE made.attribution IN $own
                WITH s.name AS name, count(*) AS works, count(nullIf(r.source <> 'predicted', true)) AS predicted
                RETURN {{name: name, works: works, predicted: predicted}} ORDER BY works DESC, name
            }} AS styles"""
    return fetch(runner, cypher, artist=artist, own=OWN_HAND)[0].data()


def read_works(runner: Runner, artist: str) -> list[list[str]]:
    """Each painting's id and attribution, in order of time."""
    match = f"""MATCH (:Artist {{{KEY}: $artist}})-[r:PAINTED]->(p:Painting) WHERE p.{KEY} IS NOT NULL
        WITH r, p ORDER BY p.yearFrom, p.title, p.id"""
    return gather(runner, match, f"p.{KEY}, r.attribution", artist=artist)


def read_painting(runner: Runner, painting: str) -> Row:
    cypher = f"""MATCH (p:Painting {{{KEY}: $painting}})
        RETURN p.flags AS flags, CASE WHEN p.notDuplicate THEN null ELSE p.duplicateOf END AS original,
            [(a:Artist)-[r:PAINTED]->(p) WHERE {_PRESENT("a")} | [a.{KEY}, r.attribution]] AS makers,
            [(p)-[r:IN_STYLE]->(s:Style) | {{name: s.name, source: r.source, confidence: r.confidence}}] AS styles,
            [name IN keys(p) WHERE NOT name IN $apart | [name, p[name]]] AS columns"""
    return fetch(runner, cypher, painting=painting, apart=_SHOWN_APART)[0].data()


def read_style(runner: Runner, name: str) -> Row | None:
    cypher = """MATCH (s:Style {name: $name}) RETURN s.wikidata AS wikidata, s.aat AS aat,
        head([(s)-[:FLOURISHED_DURING]->(t:Period) | t {.start, .end}]) AS period"""
    return next((row.data() for row in fetch(runner, cypher, name=name)), None)


def read_related(runner: Runner, artist: str, followers: bool) -> tuple[list[Pair], list[Pair]]:
    """The suggested pairs, best first; and those that are documented or judged, whether suggested or not."""
    own, other = ("b", "a") if followers else ("a", "b")
    match = f"MATCH (a:Artist)-[r:{{}}]->(b:Artist) WHERE {own}.{KEY} = $artist AND {_PRESENT(other)} AND a <> b"
    order = "r.timeChecked DESC, r.thin, r.score DESC" if followers else "r.rank"
    suggested, known = (
        [(a, b) for a, b in gather(runner, cypher, f"a.{KEY}, b.{KEY}", artist=artist)]
        for cypher in (
            f"{match.format('INFLUENCED_BY')} AND r.{OURS} WITH a, b, r ORDER BY {order}",
            f"{match.format('KNOWN_INFLUENCED_BY|REVIEWED')} WITH DISTINCT a, b ORDER BY {other}.born, {other}.name",
        )
    )
    return suggested, known


def read_strongest(runner: Runner, count: int) -> list[Pair]:
    """The best supported suggestions of all, documented or not."""
    match = f"""MATCH (a:Artist)-[r:INFLUENCED_BY]->(b:Artist) WHERE r.{OURS} AND r.timeChecked
        AND NOT EXISTS {{ (a)-[v:REVIEWED]->(b) WHERE {SPELLED} = 'rejected' }}
        WITH a, b, r ORDER BY r.thin, r.score DESC, a.name LIMIT $count"""
    return [(a, b) for a, b in gather(runner, match, f"a.{KEY}, b.{KEY}", count=count)]


def read_relations(runner: Runner, pairs: Sequence[Pair], echoes: bool = True) -> list[Relation]:
    cypher = f"""UNWIND $pairs AS pair MATCH (a:Artist {{{KEY}: pair[0]}}), (b:Artist {{{KEY}: pair[1]}})
        WITH pair, a, b, head([(a)-[r:INFLUENCED_BY]->(b) WHERE r.{OURS} | properties(r)]) AS suggestion,
             head([(a)-[v:REVIEWED]->(b) | v]) AS v
        RETURN pair[0], pair[1], suggestion, head([(a)-[r:KNOWN_INFLUENCED_BY]->(b) | r {{.sources, .kinds}}]),
            {SPELLED}, toStringOrNull(v.note),
            CASE WHEN $echoes AND suggestion IS NOT NULL THEN COLLECT {{
                MATCH (a)-[mine:PAINTED]->(p)-[e:ECHOES]->(q)<-[theirs:PAINTED]-(b)
                WHERE e.{OURS} AND mine.attribution IN $own AND theirs.attribution IN $own
                RETURN [p.{KEY}, q.{KEY}, e.distance] ORDER BY e.distance LIMIT 3
            }} ELSE [] END"""
    found = fetch(runner, cypher, pairs=[list(pair) for pair in pairs], echoes=echoes, own=OWN_HAND)
    relations = {(row[0], row[1]): Relation(*row) for row in found}
    return [relations[pair] for pair in pairs if pair in relations]


def read_pairs(runner: Runner, kind: str) -> list[Pair]:
    match = f"MATCH (a:Artist)-[:{kind}]->(b:Artist) WHERE {_PRESENT('a')} AND {_PRESENT('b')} AND a <> b"
    return sorted({(a, b) for a, b in gather(runner, match, f"a.{KEY}, b.{KEY}")})


def reviewed_since(runner: Runner, moment: datetime | None) -> bool:
    cypher = "RETURN EXISTS { (:Artist)-[v:REVIEWED]->() WHERE v.at > $moment }"
    return bool(fetch(runner, cypher, moment=moment)[0][0])
