"""Wikidata as an authority for artists and for styles."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from artlineage.ingest.http import Client
from artlineage.ingest.names import name_words
from artlineage.ingest.progress import progress
from artlineage.link.entries import Entry, identifier_in, names_an_art
from artlineage.link.evidence import Weigh, style_forms, weigh_artists, weigh_styles
from artlineage.link.services import (
    WIKIDATA_API,
    WIKIDATA_SPARQL,
    NoSuchItem,
    batches,
    call,
    last_part,
    literal,
    select,
)
from artlineage.link.spellings import plain_forms
from artlineage.model.holdings import INFLUENCE, TRAINING
from artlineage.model.periods import Life

PROPERTY_OF_KIND = {INFLUENCE: "P737", TRAINING: "P1066"}
_LANGUAGES = ("en", "mul", "de", "fr", "it", "es", "nl")
_MOST_IDS = 50
_MOST_PAGES = 4
_MOST_NAMES = 4
_HUMAN = "Q5"
# Painter, artist, visual artist, sculptor, printmaker, engraver, draughtsman, illustrator, photographer.
_ARTS = {"Q1028181", "Q483501", "Q3391743", "Q1281618", "Q11569986", "Q329439", "Q15296811", "Q644687", "Q33231"}
# Art movement, art style.
_STYLES = {"Q968159", "Q1792644"}
_STYLE = re.compile(
    r"\b(?:art|artistic|painting|cultural) (?:movement|style)"
    r"|\b(?:style|movement|genre) (?:of|in) (?:\w+ )?(?:art|painting)",
    re.IGNORECASE,
)
# A famous painter's name begins the titles of hundreds of these, which need not be fetched.
_NAMED_AFTER = re.compile(r"^(?:\d+ )?(?:painting|drawing|print|book|film) by|^(?:art )?exhibition|^sc\w+ article")
_OTHER_ART = re.compile(r"literary|literature|music|philosoph|architectur|theat|film|poetry", re.IGNORECASE)
_YEAR, _DECADE, _CENTURY = 9, 8, 7

Entity = Mapping[str, Any]


class Wikidata:
    name = "wikidata"

    def __init__(
        self, client: Client, read: Callable[[Entity], Entry | None], weigh: Weigh, forms: Callable[[str], list[str]]
    ) -> None:
        self.client, self._read, self._weigh, self._forms = client, read, weigh, forms

    @classmethod
    def artists(cls, client: Client) -> "Wikidata":
        return cls(client, read_person, weigh_artists, plain_forms)

    @classmethod
    def styles(cls, client: Client) -> "Wikidata":
        return cls(client, read_style, weigh_styles, style_forms)

    def identified(self, subjects: Sequence[Entry]) -> dict[str, Entry]:
        items = {each.id: each.identifiers["wikidata"] for each in subjects if "wikidata" in each.identifiers}
        by_ulan = {each.id: each.identifiers["ulan"] for each in subjects if each.identifiers.keys() == {"ulan"}}
        holders = self._holders(sorted(set(by_ulan.values())))
        items |= {id: holders[ulan][0] for id, ulan in by_ulan.items() if len(holders.get(ulan, ())) == 1}
        records = self.fetch(items.values())
        return {
            id: replace(
                record,
                identifiers=record.identifiers | {"wikidata": item} | ({"ulan": by_ulan[id]} if id in by_ulan else {}),
            )
            for id, item in items.items()
            if (record := records.get(item))
        }

    def search(self, subjects: Sequence[Entry]) -> dict[str, list[Entry]]:
        hits = {}
        with progress("Searching Wikidata", len(subjects), "names") as bar:
            for subject in subjects:
                hits[subject.id] = self._hits(subject)
                bar.update()
        records = self.fetch(item for found in hits.values() for item in found)
        # The name that was found may be in a language that is not fetched.
        return {
            id: [
                replace(records[item], names=records[item].names + names)
                for item, names in found.items()
                if item in records
            ]
            for id, found in hits.items()
        }

    def fetch(self, items: Iterable[str]) -> dict[str, Entry]:
        """By the id asked for, which a redirected record no longer has. A missing one is left out."""
        wanted, records = sorted(set(items)), dict[str, Entry]()
        with progress("Reading Wikidata", len(wanted), "items") as bar:
            for batch in batches(wanted, _MOST_IDS):
                try:
                    records |= self._entities(batch)
                except NoSuchItem:
                    for item in batch:
                        with suppress(NoSuchItem):
                            records |= self._entities([item])
                bar.update(len(batch))
        return records

    def _entities(self, items: Sequence[str]) -> dict[str, Entry]:
        def read(reply: Any) -> dict[str, Entry]:
            return {
                asked: entry
                for key, entity in reply["entities"].items()
                if "missing" not in entity and (entry := self._read(entity))
                for asked in (key, entity.get("redirects", {}).get("from", key))
            }

        props, languages = "labels|aliases|descriptions|claims|sitelinks", "|".join(_LANGUAGES)
        return call(
            self.client,
            WIKIDATA_API,
            read,
            action="wbgetentities",
            ids="|".join(items),
            props=props,
            languages=languages,
        )

    def _holders(self, ulans: Sequence[str]) -> dict[str, list[str]]:
        holders: dict[str, list[str]] = {}
        for batch in batches(ulans, _MOST_IDS):
            query = f"SELECT ?item ?ulan {{ VALUES ?ulan {{ {' '.join(map(literal, batch))} }} ?item wdt:P245 ?ulan }}"
            for row in select(self.client, WIKIDATA_SPARQL, f"{query} ORDER BY ?item ?ulan"):
                holders.setdefault(row["ulan"], []).append(last_part(row["item"]))
        return holders

    def _hits(self, subject: Entry) -> dict[str, list[str]]:
        """Items with a name like the subject's, and those names."""
        hits: dict[str, list[str]] = {}
        forms = list(dict.fromkeys(form for name in subject.names for form in self._forms(name)))[:_MOST_NAMES]
        for form in forms:
            start: str | None = "0"
            for _ in range(_MOST_PAGES):
                options = {"search": form, "language": "en", "type": "item", "limit": "50", "continue": start or "0"}
                page, start = call(self.client, WIKIDATA_API, _search_page, action="wbsearchentities", **options)
                alike = [(item, name) for item, name in page if self._weigh(subject, Entry(item, [name]))]
                for item, name in alike:
                    hits.setdefault(item, []).append(name)
                if start is None or (page and not alike):
                    break
        if forms and not hits and self._read is read_person:
            # That search reads names from their start. This one finds their words in any order, and between others.
            words = " ".join(name_words(forms[0])) + f" haswbstatement:P31={_HUMAN}"
            found = call(
                self.client, WIKIDATA_API, _titles, action="query", list="search", srsearch=words, srlimit="10"
            )
            hits = {item: [] for item in found}
        return hits


def read_person(entity: Entity) -> Entry | None:
    occupations = _items(entity, "P106")
    if _HUMAN not in _items(entity, "P31") and not occupations:
        return None
    entry = _entry(entity, "ulan", "P245")
    (born, birth), (died, death) = _year(entity, "P569"), _year(entity, "P570")
    if born and died and died < born:
        born = died = None
    # A decade or a century is no year of birth, but it tells namesakes apart.
    vague = [year for known, span in ((born, birth), (died, death)) if not known for year in span]
    approximate = len({*birth}) > 1 or len({*death}) > 1
    entry.life = Life(born, died, min(vague, default=None), max(vague, default=None), approximate)
    if _ARTS.intersection(occupations) or names_an_art(entry.description or ""):
        entry.in_the_arts = True
    elif occupations:
        entry.in_the_arts = False
    entry.influences = [(kind, item) for kind, name in PROPERTY_OF_KIND.items() for item in _items(entity, name)]
    return entry


def read_style(entity: Entity) -> Entry | None:
    entry, classes = _entry(entity, "aat", "P1014"), _items(entity, "P31")
    description = entry.description or ""
    elsewhere = _OTHER_ART.search(description) and not re.search(r"\b(?:arts?|artistic|painting)\b", description, re.I)
    entry.in_the_arts = bool(_STYLES.intersection(classes) or _STYLE.search(description)) and not elsewhere
    return entry


def _entry(entity: Entity, scheme: str, property: str) -> Entry:
    labels, aliases, descriptions = (entity.get(part) or {} for part in ("labels", "aliases", "descriptions"))
    names = [labels[language]["value"] for language in _LANGUAGES if language in labels]
    names += [alias["value"] for language in _LANGUAGES for alias in aliases.get(language, ())]
    item = identifier_in(entity["id"], "wikidata") or ""
    others = [id for value in _values(entity, property) if (id := identifier_in(value, scheme))]
    return Entry(
        id=item,
        names=list(dict.fromkeys(names)) or [item],
        description=descriptions.get("en", {}).get("value"),
        identifiers={"wikidata": item} | ({scheme: others[0]} if len(set(others)) == 1 else {}),
        renown=len(entity.get("sitelinks") or ()),
    )


def _values(entity: Entity, property: str, best_only: bool = True) -> list[Any]:
    """Never deprecated statements, nor "unknown value" and "no value"."""
    statements = [each for each in (entity.get("claims") or {}).get(property, ()) if each.get("rank") != "deprecated"]
    preferred = [each for each in statements if best_only and each.get("rank") == "preferred"]
    return [
        each["mainsnak"]["datavalue"]["value"] for each in preferred or statements if "datavalue" in each["mainsnak"]
    ]


def _items(entity: Entity, property: str) -> list[str]:
    return [value.get("id") or f"Q{value['numeric-id']}" for value in _values(entity, property, best_only=False)]


def _year(entity: Entity, property: str) -> tuple[int | None, list[int]]:
    """The year, if one is stated and undisputed within a few years; and the ends of all that is stated."""
    years, ends = [], []
    for value in _values(entity, property):
        year, precision = int(value["time"][0] + value["time"][1:].partition("-")[0]), value["precision"]
        if precision >= _YEAR:
            years.append(year)
        elif precision >= _CENTURY:
            first = year // 10 * 10 if precision == _DECADE else (year - 1) // 100 * 100
            ends += [first, first + (9 if precision == _DECADE else 100)]
    if years and max(years) - min(years) <= 5:
        return min(years) if property == "P569" else max(years), years
    return None, years + ends


def _search_page(reply: Any) -> tuple[list[tuple[str, str]], str | None]:
    hits = [
        (hit["id"], hit.get("match", {}).get("text") or hit.get("label", ""))
        for hit in reply["search"]
        if not _NAMED_AFTER.search(hit.get("description", ""))
    ]
    return hits, str(reply["search-continue"]) if "search-continue" in reply else None


def _titles(reply: Any) -> list[str]:
    return [item for hit in reply["query"]["search"] if (item := identifier_in(hit["title"], "wikidata"))]
