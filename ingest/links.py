"""What authorities say of artists and styles, as the ledger keeps it, and what that adds to the user's own files."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from artlineage.ingest.names import name_words
from artlineage.model.collection import Pair
from artlineage.model.holdings import Person
from artlineage.model.periods import LONGEST_LIFE, Life, lives_conflict

SCHEMES = ("wikidata", "ulan", "aat")
WIKIDATA_SOURCE = "Wikidata"

Status = Literal["settled", "matched", "given", "doubtful"]
"""Chosen by the user; found by the matcher; found by an identifier that came from elsewhere; or left to the user."""
_TRUSTED_FIRST: tuple[Status, ...] = ("settled", "matched", "given")


@dataclass
class Candidate:
    """One record of an authority."""

    id: str
    label: str
    description: str | None = None
    life: Life = field(default_factory=Life)
    identifiers: dict[str, str] = field(default_factory=dict)
    """By scheme."""
    influences: list[tuple[str, str]] = field(default_factory=list)
    """Each as its kind and a Wikidata id."""
    score: float | None = None
    reason: str = ""


@dataclass
class Link:
    """One artist or style at one authority. Finding nothing is not stored."""

    status: Status
    chosen: Candidate | None = None
    others: list[Candidate] = field(default_factory=list)
    """The open candidates, or those that the user passed over."""
    basis: Life = field(default_factory=Life)
    """The user's own dates at the time, with any that were typed into the graph."""


Links = dict[str, Link]
"""By authority: a scheme, or the name of a table's file."""


def style_key(name: str) -> str:
    return "".join(name_words(name))


def own_identifiers(person: Person) -> dict[str, str]:
    return {scheme: id for scheme, id in (("wikidata", person.wikidata), ("ulan", person.ulan)) if id}


def resolve(own: Mapping[str, str], life: Life, links: Links) -> tuple[dict[str, str], dict[str, Candidate]]:
    """All identifiers, and the records that still hold, by authority and most trusted first."""
    identifiers, held = dict(own), dict[str, Candidate]()
    refused = {(name, each.id) for name, link in links.items() if link.status == "settled" for each in link.others}
    for status in _TRUSTED_FIRST:
        for authority, link in sorted(links.items(), key=lambda each: (each[0] != "wikidata", each[0] not in SCHEMES)):
            if link.status != status or not (record := link.chosen):
                continue
            agreements = [identifiers[name] == id for name, id in record.identifiers.items() if name in identifiers]
            holds = identifiers.get(authority) in (None, record.identifiers.get(authority))
            if status != "settled":
                holds &= refused.isdisjoint(record.identifiers.items()) or any(agreements)
                holds &= any(agreements) or (status == "matched" and not agreements)
            if status == "matched" and life != link.basis:
                holds &= not lives_conflict(life, record.life)
            if holds:
                held[authority] = record
                identifiers = dict(record.identifiers.items() - refused) | identifiers
    return identifiers, held


def linked(person: Person, links: Links) -> Person:
    """The artist with the gaps filled. Nothing that the user's files say is changed."""
    identifiers, held = resolve(own_identifiers(person), person.life, links)
    life, sources = person.life, {}
    for authority, record in held.items():
        for event in ("born", "died"):
            year = None if getattr(links[authority].basis, event) else getattr(record.life, event)
            if year and not getattr(life, event) and _is_possible(filled := replace(life, **{event: year})):
                life, sources[event] = filled, authority
    return replace(
        person,
        life=life,
        wikidata=identifiers.get("wikidata"),
        ulan=identifiers.get("ulan"),
        life_sources=sources,
        authority_ids=sorted(f"{name}:{record.id}" for name, record in held.items() if name not in SCHEMES),
    )


def imported_pairs(people: Sequence[Person], links: Mapping[str, Links]) -> Iterator[tuple[Pair, str]]:
    """Wikidata's statements between these artists, once linked, each with its kind."""
    artists: dict[str, set[str]] = defaultdict(set)
    records: dict[str, Candidate] = {}
    for person in people:
        if person.wikidata:
            artists[person.wikidata].add(person.id)
            link = links.get(person.id, {}).get("wikidata")
            if link and link.chosen and link.chosen.identifiers.get("wikidata") == person.wikidata:
                records[person.id] = link.chosen
                artists[link.chosen.id].add(person.id)  # It differs if the user's id has been redirected.
    for artist, record in records.items():
        for kind, item in record.influences:
            yield from (((artist, source), kind) for source in artists.get(item, set()) - {artist})


def _is_possible(life: Life) -> bool:
    order = [year for year in (life.born, life.active_from, life.died) if year is not None]
    return order == sorted(order) and order[-1] - order[0] <= LONGEST_LIFE + 20
