"""Reading our part of the graph back, with whatever users have added to it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from artlineage.graph.database import Runner, fetch, gather
from artlineage.graph.schema import KEY, OURS
from artlineage.model.arrays import Floats
from artlineage.model.collection import OWN_HAND, Artist, Collection, Pair, Work
from artlineage.model.holdings import Person
from artlineage.model.periods import Life, Period, Years
from artlineage.model.settings import Settings

_OUR_ARTISTS = f"MATCH (a:Artist) WHERE a.{KEY} IS NOT NULL AND a.retired IS NULL"
_OUR_PAINTINGS = f"MATCH (p:Painting) WHERE p.{KEY} IS NOT NULL"
_LIFE = f"a.{KEY}, a.name, toIntegerOrNull(a.born), toIntegerOrNull(a.died)"
_PAIRS = f"{_OUR_ARTISTS} MATCH (a)-[r:{{}}]->(b:Artist) WHERE a <> b AND b.{KEY} IS NOT NULL AND b.retired IS NULL"


@dataclass(frozen=True)
class Run:
    settings: dict[str, Any] = field(default_factory=dict)
    fingerprint: str | None = None
    suggestions: int = 0


def read_run(runner: Runner) -> Run:
    rows = fetch(runner, f"MATCH (r:Run {{{KEY}: 'run'}}) RETURN r.settings, r.fingerprint, r.suggestions")
    return Run(json.loads(rows[0][0]), rows[0][1], rows[0][2]) if rows else Run()


def read_settings(runner: Runner) -> Settings:
    """The options of the present suggestions. A `where` held for that run alone."""
    return Settings(**{name: value for name, value in read_run(runner).settings.items() if name != "where"})


def count_suggestions(runner: Runner) -> int:
    return int(fetch(runner, f"MATCH (:Artist)-[r:INFLUENCED_BY]->() WHERE r.{OURS} RETURN count(r)")[0][0])


def read_ledger(runner: Runner) -> bytes | None:
    rows = fetch(runner, f"MATCH (l:Ledger {{{KEY}: 'ledger'}}) RETURN l.records")
    return rows[0][0] if rows else None


def read_people(runner: Runner) -> list[Person]:
    rows = gather(runner, _OUR_ARTISTS, f"{_LIFE}, a.aliases")
    return [Person(id, name or id, Life(born, died), aliases=aliases or []) for id, name, born, died, aliases in rows]


def read_collection(runner: Runner) -> Collection:
    artists = gather(
        runner,
        _OUR_ARTISTS,
        f"{_LIFE}, head([(a)-[r:ACTIVE_DURING]->(t:Period) WHERE r.{OURS} | [t.start, t.end, t.source]])",
    )
    works = gather(
        runner,
        _OUR_PAINTINGS,
        f"""p.{KEY}, p.vectorKey, p.duplicateOf, toBooleanOrNull(p.notDuplicate),
        toIntegerOrNull(p.yearFrom), toIntegerOrNull(p.yearTo), p.file, [] + p.flags,
        [(a:Artist)-[r:PAINTED]->(p) WHERE r.{OURS} AND r.attribution IN $own AND p.isPicture | a.{KEY}]""",
        own=OWN_HAND,
    )
    verdicts = _PAIRS.format("REVIEWED") + " AND toLower(toStringOrNull(r.verdict)) STARTS WITH $verdict"
    return Collection(
        {
            id: Artist(id, name or id, born, died, Period(*period) if period else None)
            for id, name, born, died, period in artists
        },
        [
            Work(
                id=id,
                vector_key=key,
                artists=tuple(sorted(makers)),
                picture=f"only {id}" if overruled else original or id,
                years=None if first is None or last is None else Years(first, last),
                file=file,
                flags=flags,
            )
            for id, key, original, overruled, first, last, file, flags, makers in works
        ],
        documented=_pairs(runner, _PAIRS.format("KNOWN_INFLUENCED_BY")),
        confirmed=_pairs(runner, verdicts, verdict="confirm"),
        rejected=_pairs(runner, verdicts, verdict="reject"),
    )


def read_embedded(runner: Runner) -> dict[str, str]:
    """The vector key of each painting that has a vector."""
    return dict(gather(runner, f"{_OUR_PAINTINGS} AND p.embedding IS NOT NULL", f"p.{KEY}, p.vectorKey"))


def read_vectors(runner: Runner, ids: Iterable[str]) -> dict[str, Floats]:
    """By vector key."""
    cypher = f"""UNWIND $ids AS id MATCH (p:Painting {{{KEY}: id}}) WHERE p.embedding IS NOT NULL
        RETURN p.vectorKey, p.embedding"""
    return {key: np.array(vector, dtype=np.float32) for key, vector in runner.run(cypher, ids=list(ids))}


def read_property_names(runner: Runner) -> list[str]:
    return [
        row[0] for row in fetch(runner, f"{_OUR_PAINTINGS} UNWIND keys(p) AS name RETURN DISTINCT name ORDER BY name")
    ]


def read_values(runner: Runner, name: str) -> dict[str, list[Any]]:
    """Each painting's values of one property, or its styles' or artists' names."""
    values = {
        "style": "[(p)-[:IN_STYLE]->(s:Style) | s.name]",
        "artist": "[(a:Artist)-[:PAINTED]->(p) | a.name]",
    }.get(name, "coalesce([] + p[$name], [])")
    return dict(gather(runner, _OUR_PAINTINGS, f"p.{KEY}, {values}", name=name))


def _pairs(runner: Runner, match: str, **parameters: Any) -> frozenset[Pair]:
    return frozenset((a, b) for a, b in gather(runner, match, f"a.{KEY}, b.{KEY}", **parameters))
