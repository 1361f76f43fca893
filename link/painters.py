"""Whose paintings to collect: from names and movements to Wikidata's artists."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from artlineage.ingest.credits import read_credits
from artlineage.ingest.http import Client
from artlineage.ingest.lives import read_life
from artlineage.ingest.notes import Notes
from artlineage.link.commons import painters_of
from artlineage.link.entries import Entry, identifier_in
from artlineage.link.evidence import Weigh, weigh_artists, weigh_styles
from artlineage.link.matcher import MARGIN, ranked
from artlineage.link.wikidata import Wikidata
from artlineage.model.errors import ArtlineageError

# Whoever types "Raphael" means the famous one: the one with so many times the Wikipedia pages of any other.
_FAR_BETTER_KNOWN = 3
_LEAST_SCORE = 6


def typed(text: str) -> Entry:
    """A Wikidata id, or a name with any dates in brackets."""
    if item := identifier_in(text, "wikidata"):
        return Entry(text, [text], identifiers={"wikidata": item})
    credits = read_credits(text)
    if len(credits) != 1:
        raise ArtlineageError(f"'{text}' is not the name of one artist. Give --artist once for each.")
    return Entry(text, [credits[0].name], read_life(credits[0].dates or ""))


def find_painters(client: Client, wanted: Sequence[Entry], notes: Notes) -> dict[str, Entry]:
    """By the id of what was wanted. A name that fits nobody, or several, is skipped and reported."""
    return _find(Wikidata.artists(client), wanted, weigh_artists, notes)


def find_movement(client: Client, name: str, most: int) -> list[Entry]:
    notes, item = Notes(), identifier_in(name, "wikidata")
    wanted = Entry(name, [name], identifiers={"wikidata": item} if item else {})
    if not (found := _find(Wikidata.styles(client), [wanted], weigh_styles, notes)):
        raise ArtlineageError(f"The movement {notes.first_causes()}.")
    members = painters_of(client, found[name].id, most)
    records = Wikidata.artists(client).fetch(members)
    return [records[member] for member in members if member in records]


def distinct_names(rows: Iterable[Mapping[str, str]]) -> dict[str, str]:
    """By Wikidata id, a name by which `ingest` finds that one artist: with dates, for namesakes."""
    listed = list(rows)
    counts = Counter(row.get("artist") for row in listed)
    return {
        row["wikidata"]: row["artist"]
        + (f" ({row.get('born', '')}–{row.get('died', '')})" if counts[row["artist"]] > 1 else "")
        for row in listed
        if row.get("artist")
    }


def _find(wikidata: Wikidata, wanted: Sequence[Entry], weigh: Weigh, notes: Notes) -> dict[str, Entry]:
    found = wikidata.identified(wanted)
    sought = [each for each in wanted if each.id not in found]
    results = wikidata.search([each for each in sought if "wikidata" not in each.identifiers])
    for subject in sought:
        records = {record.id: record for record in results.get(subject.id, ())}
        candidates = ranked(subject, list(records.values()), weigh)
        best = (candidates[0].score or 0) if candidates else 0
        close = [records[each.id] for each in candidates if best - (each.score or 0) < MARGIN]
        close.sort(key=lambda record: -record.renown)
        if best >= _LEAST_SCORE and all(close[0].renown > _FAR_BETTER_KNOWN * other.renown for other in close[1:]):
            found[subject.id] = close[0]
        elif close:
            listed = " or ".join(
                f"{each.id} {each.names[0]} ({each.description or 'no description'})" for each in close[:6]
            )
            notes.skip(f"'{subject.names[0]}'", f"could be {listed}. Give the id in place of the name")
        else:
            notes.skip(f"'{subject.names[0]}'", "was not found in Wikidata")
    return {each.id: found[each.id] for each in wanted if each.id in found}
