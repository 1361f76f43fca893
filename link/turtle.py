"""The graph as RDF. Only what is documented becomes a direct statement; all else is a claim of a named class."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from artlineage.graph.dictionary import CLAIMS, EDGES, NODES, PREFIXES, SAME_AS, Element
from artlineage.graph.snapshot import Row, Snapshot
from artlineage.link.addresses import Addresses, equivalents, expanded, relation, web_address
from artlineage.link.entries import NAMESPACE
from artlineage.link.values import listed
from artlineage.model.collection import OWN_HAND

_YEARS = ("schema:birthDate", "schema:deathDate")
_TIMES = ("prov:endedAtTime", "prov:generatedAtTime")
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)?")


def write_turtle(snapshot: Snapshot, addresses: Addresses, path: Path) -> None:
    prefixes = PREFIXES | {"wd": NAMESPACE["wikidata"], "ulan": NAMESPACE["ulan"], "aat": NAMESPACE["aat"]}
    serialize(_Writer(snapshot, addresses).triples(), path, RdfFormat.TURTLE, prefixes=prefixes)


@cache
def _term(name: str) -> NamedNode:
    return NamedNode(expanded(name))


class _Writer:
    def __init__(self, snapshot: Snapshot, addresses: Addresses) -> None:
        self.snapshot, self.addresses = snapshot, addresses

    def triples(self) -> Iterator[Triple]:
        for name, meaning in CLAIMS.items():
            yield Triple(_term(f"al:{name}"), _term("rdf:type"), _term("owl:Class"))
            yield Triple(_term(f"al:{name}"), _term("rdfs:comment"), Literal(meaning, language="en"))
        if run := self.snapshot.run:
            yield from _described(self._node("run", run["id"]), "prov:Activity", NODES["Run"], run)
        for row in self.snapshot.artists:
            yield from _described(self._node("artist", row["id"]), "schema:Person", NODES["Artist"], row)
        for row in self.snapshot.styles:
            yield from _described(self._node("style", row["name"]), "skos:Concept", NODES["Style"], row)
        yield from self._paintings()
        yield from self._pairs()

    def _paintings(self) -> Iterator[Triple]:
        for row in self.snapshot.paintings:
            yield from _described(self._node("painting", row["id"]), "schema:VisualArtwork", NODES["Painting"], row)
        for row in self.snapshot.painted:
            work, artist = self._node("painting", row["painting"]), self._node("artist", row["artist"])
            if row["attribution"] in OWN_HAND:
                yield Triple(work, _term("schema:creator"), artist)
            if row["attribution"] != "artist":
                claim = self._node("attribution", row["painting"], row["artist"])
                yield from _described(claim, "al:Attribution", EDGES["PAINTED"], row, work=work, artist=artist)
        for row in self.snapshot.in_style:
            work, style = self._node("painting", row["painting"]), self._node("style", row["style"])
            if row["source"] == "predicted":
                claim = self._node("predicted-style", row["painting"])
                yield from _described(claim, "al:PredictedStyle", EDGES["IN_STYLE"], row, work=work, style=style)
            else:
                yield Triple(work, _term("wdt:P135"), style)

    def _pairs(self) -> Iterator[Triple]:
        for row in self.snapshot.documented:
            yield from self._claim("documented", "al:DocumentedInfluence", "KNOWN_INFLUENCED_BY", row)
            for name in dict.fromkeys(map(relation, row["kinds"])):
                yield Triple(
                    self._node("artist", row["artist"]), _term(name), self._node("artist", row["influenced_by"])
                )
        evidence = defaultdict(list)
        for row in self.snapshot.evidence:
            evidence[row["artist"], row["influenced_by"]].append(self._node("echo", row["work"], row["source"]))
        for row in self.snapshot.suggestions:
            # The run is part of the address: another run's score for the same pair is another claim.
            run = str(row["run"])
            yield from self._claim("suggestion", "al:Suggestion", "INFLUENCED_BY", row, run[:12])
            claim = self._node("suggestion", run[:12], row["artist"], row["influenced_by"])
            yield Triple(claim, _term("prov:wasGeneratedBy"), self._node("run", run))
            yield from (
                Triple(claim, _term("al:evidence"), echo) for echo in evidence[row["artist"], row["influenced_by"]]
            )
        for row in self.snapshot.evidence:
            works = {"work": self._node("painting", row["work"]), "sourceWork": self._node("painting", row["source"])}
            yield from _described(
                self._node("echo", row["work"], row["source"]), "al:Echo", EDGES["ECHOES"], row, **works
            )
        for row in self.snapshot.verdicts:
            yield from self._claim("verdict", "al:Verdict", "REVIEWED", row)

    def _claim(self, folder: str, kind: str, edge: str, row: Row, *scope: str) -> Iterator[Triple]:
        claim = self._node(folder, *scope, row["artist"], row["influenced_by"])
        ends = {"artist": self._node("artist", row["artist"]), "influencer": self._node("artist", row["influenced_by"])}
        yield from _described(claim, kind, EDGES[edge], row, **ends)
        if edge != "REVIEWED" and row["verdict"]:
            yield Triple(claim, _term("al:verdict"), Literal(row["verdict"]))

    def _node(self, kind: str, *ids: str) -> NamedNode:
        return NamedNode(self.addresses.of(kind, *ids))


def _described(node: NamedNode, kind: str, element: Element, row: Row, **parts: NamedNode) -> Iterator[Triple]:
    yield Triple(node, _term("rdf:type"), _term(kind))
    for name, part in parts.items():
        yield Triple(node, _term(f"al:{name}"), part)
    mapped = [(each.name, each.rdf) for each in element.properties if each.rdf]
    for name, predicate in (*mapped, ("periodStart", "al:periodStart"), ("periodEnd", "al:periodEnd")):
        if (value := row.get(name)) is None:
            continue
        if predicate in (SAME_AS, "schema:image"):
            addresses = equivalents(row, name) if predicate == SAME_AS else filter(None, [web_address(value)])
            yield from (Triple(node, _term(predicate), NamedNode(address)) for address in addresses)
        else:
            for each in listed(value):
                yield Triple(node, _term(predicate), _literal(predicate, each))


def _literal(predicate: str, value: Any) -> Literal:
    if predicate in _YEARS and type(value) is int:
        # XML Schema counts 1 BC as the year 0.
        return Literal(
            f"{value:04}" if value >= 0 else f"{'-' * (value < -1)}{-value - 1:04}", datatype=_term("xsd:gYear")
        )
    if predicate in _TIMES and _TIME.fullmatch(str(value)):
        return Literal(value, datatype=_term("xsd:dateTime"))
    return Literal(str(value) if isinstance(value, float) and not math.isfinite(value) else value)
