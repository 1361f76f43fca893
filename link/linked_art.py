"""The graph as Linked Art: a JSON list of records, each a whole JSON-LD document of a person or an object."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from artlineage.graph.dictionary import CLAIMS
from artlineage.graph.snapshot import Row, Snapshot
from artlineage.link.addresses import Addresses, equivalents, expanded, relation, web_address
from artlineage.link.entries import NAMESPACE
from artlineage.link.values import listed
from artlineage.model.collection import OWN_HAND

CONTEXT = "https://linked.art/ns/v1/linked-art.json"
Json = dict[str, Any]


def _aat(id: str, label: str) -> Json:
    return {"id": NAMESPACE["aat"] + id, "type": "Type", "_label": label}


_PRIMARY_NAME = _aat("300404670", "Primary Name")
_ARTWORK = _aat("300133025", "Artwork")
_STYLE = _aat("300015646", "Style")


def write_linked_art(snapshot: Snapshot, addresses: Addresses, path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write("[")
        for number, record in enumerate(_Writer(snapshot, addresses).records()):
            file.write(("," if number else "") + "\n" + json.dumps(record, ensure_ascii=False))
        file.write("\n]\n")


class _Writer:
    def __init__(self, snapshot: Snapshot, addresses: Addresses) -> None:
        self.snapshot, self.addresses = snapshot, addresses
        self.names = {row["id"]: str(row.get("name") or row["id"]) for row in snapshot.artists}
        self.styles = {row["name"]: row for row in snapshot.styles}
        self.evidence = _grouped(snapshot.evidence, "artist", "influenced_by")

    def records(self) -> Iterator[Json]:
        snapshot = self.snapshot
        documented, suggested, judged = (
            _grouped(rows, "artist") for rows in (snapshot.documented, snapshot.suggestions, snapshot.verdicts)
        )
        for row in snapshot.artists:
            claims = [claim for each in documented[row["id"],] for claim in self._documented(each)]
            claims += [*map(self._suggestion, suggested[row["id"],]), *map(self._verdict, judged[row["id"],])]
            yield self._person(row, claims)
        painted, in_style = _grouped(snapshot.painted, "painting"), _grouped(snapshot.in_style, "painting")
        for row in snapshot.paintings:
            yield self._object(row, painted[row["id"],], in_style[row["id"],])

    def _person(self, row: Row, claims: list[Json]) -> Json:
        names = [_name(self.names[row["id"]], True), *map(_name, listed(row.get("aliases")))]
        identifiers = map(_identifier, [row["id"], *listed(row.get("authorityIds"))])
        return _filled(
            {"@context": CONTEXT, **self._artist(row["id"])},
            identified_by=[*names, *identifiers],
            equivalent=[{"id": id, "type": "Person"} for id in equivalents(row, "wikidata", "ulan")],
            referred_to_by=_statements(row, "dates"),
            born=_event("Birth", row, "born"),
            died=_event("Death", row, "died"),
            attributed_by=claims,
        )

    def _object(self, row: Row, painted: list[Row], styles: list[Row]) -> Json:
        claims = [
            _claim("Attribution", self._artist(each["artist"]), each["attribution"], _statements(each, "attribution"))
            for each in painted
            if each["attribution"] != "artist"
        ] + [
            _claim("PredictedStyle", self._style(each["style"]), "predicted style", _statements(each, "confidence"))
            for each in styles
            if each["source"] == "predicted"
        ]
        stated = [
            self._style(each["style"]) | {"classified_as": [_STYLE]} for each in styles if each["source"] != "predicted"
        ]
        production = _filled(
            {"type": "Production"},
            carried_out_by=[self._artist(each["artist"]) for each in painted if each["attribution"] in OWN_HAND],
            timespan=_timespan(row.get("yearFrom"), row.get("yearTo"), row.get("date")),
        )
        image = web_address(row.get("image"))
        shown = {"type": "DigitalObject", "access_point": [{"id": image, "type": "DigitalObject"}]}
        return _filled(
            {"@context": CONTEXT, **self._work(row["id"]), "_label": str(row.get("title") or row["id"])},
            identified_by=[*(_name(title, True) for title in listed(row.get("title"))), _identifier(row["id"])],
            classified_as=[_ARTWORK, *stated],
            equivalent=[{"id": id, "type": "HumanMadeObject"} for id in equivalents(row, "object_wikidata")],
            produced_by=production,
            representation=[{"type": "VisualItem", "digitally_shown_by": [shown]}] if image else None,
            attributed_by=claims,
        )

    def _documented(self, row: Row) -> Iterator[Json]:
        notes = _statements({"source": row["sources"], "verdict": row["verdict"]}, "source", "verdict")
        for kind in row["kinds"]:
            yield self._pair("DocumentedInfluence", row, f"Documented: {kind}", relation(kind), notes)

    def _suggestion(self, row: Row) -> Json:
        run, label = self.snapshot.run, "A computed suggestion, not a documented fact: may be influenced by"
        notes = _statements(row, "score", "rank", "method", "run", "verdict")
        described = f"Run of the method {run.get('method')} on {run.get('model')}, {run.get('finishedAt')}"
        works = (each[end] for each in self.evidence[row["artist"], row["influenced_by"]] for end in ("work", "source"))
        return _filled(
            self._pair("Suggestion", row, label, "al:mayBeInfluencedBy", notes),
            caused_by=[{"id": self.addresses.of("run", str(row["run"])), "type": "Activity", "_label": described}],
            used_specific_object=[self._work(id) for id in dict.fromkeys(works)],
        )

    def _verdict(self, row: Row) -> Json:
        label, assigned = f"Reviewed and {row['verdict']}: influence of", f"al:{row['verdict']}Influence"
        return self._pair("Verdict", row, label, assigned, _statements(row, "verdict", "note", "at"))

    def _pair(self, kind: str, row: Row, label: str, assigned: str, notes: list[Json]) -> Json:
        other = self._artist(row["influenced_by"])
        return _claim(kind, other, f"{label} {other['_label']}", notes) | {"assigned_property": expanded(assigned)}

    def _artist(self, id: str) -> Json:
        return {"id": self.addresses.of("artist", id), "type": "Person", "_label": self.names[id]}

    def _work(self, id: str) -> Json:
        return {"id": self.addresses.of("painting", id), "type": "HumanMadeObject"}

    def _style(self, name: str) -> Json:
        same = [{"id": id, "type": "Type"} for id in equivalents(self.styles[name], "aat", "wikidata")]
        return _filled({"id": self.addresses.of("style", name), "type": "Type", "_label": name}, equivalent=same)


def _claim(kind: str, assigned: Json, label: str, notes: list[Json]) -> Json:
    classes = [{"id": expanded(f"al:{kind}"), "type": "Type", "_label": CLAIMS[kind]}]
    claim = {"type": "AttributeAssignment", "_label": label, "classified_as": classes, "assigned": [assigned]}
    return _filled(claim, referred_to_by=notes)


def _statements(row: Row, *names: str) -> list[Json]:
    return [
        {
            "type": "LinguisticObject",
            "classified_as": [{"id": expanded(f"al:{name}"), "type": "Type", "_label": name}],
            "content": str(value),
        }
        for name in names
        for value in listed(row.get(name))
    ]


def _event(kind: str, row: Row, name: str) -> Json | None:
    if not (timespan := _timespan(row.get(name), row.get(name), row.get(name))):
        return None
    return _filled({"type": kind, "timespan": timespan}, referred_to_by=_statements(row, f"{name}Source"))


def _timespan(first: Any, last: Any, text: Any) -> Json | None:
    """The schema's times cannot lie before Christ; such a span has only its name."""
    if text is None and first is None:
        return None
    span: Json = {"type": "TimeSpan", "identified_by": [_name(f"{first} to {last}" if text is None else text)]}
    if all(type(year) is int and 0 < year < 10_000 for year in (first, last)):
        span |= {"begin_of_the_begin": f"{first:04}-01-01T00:00:00Z", "end_of_the_end": f"{last:04}-12-31T23:59:59Z"}
    return span


def _name(text: Any, primary: bool = False) -> Json:
    return _filled({"type": "Name", "content": str(text)}, classified_as=[_PRIMARY_NAME] * primary)


def _identifier(text: Any) -> Json:
    return {"type": "Identifier", "content": str(text)}


def _filled(record: Json, **parts: Any) -> Json:
    return record | {name: part for name, part in parts.items() if part}


def _grouped(rows: Iterable[Row], *names: str) -> dict[tuple[str, ...], list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[name] for name in names)].append(row)
    return groups
