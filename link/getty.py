"""Getty's ULAN as an authority for artists, and its AAT for styles."""

import re
from collections.abc import Callable, Sequence
from itertools import islice

from artlineage.ingest.http import Client
from artlineage.ingest.lives import read_life
from artlineage.ingest.names import name_words
from artlineage.ingest.progress import progress
from artlineage.link.entries import NAMESPACE, Entry, identifier_in, names_an_art
from artlineage.link.evidence import style_forms
from artlineage.link.services import GETTY_SPARQL, batches, literal, select
from artlineage.link.spellings import plain_forms

_STYLES_AND_PERIODS = "300264088"
_MOST_NAMES = 3
_MOST_ROWS = 5000


class Getty:
    """The endpoint knows the prefixes. `luc:term` searches the words of all of a record's names."""

    def __init__(self, client: Client, name: str, within: str, about: str, forms: Callable[[str], list[str]]) -> None:
        self.client, self.name, self._within, self._about, self._forms = client, name, within, about, forms

    @classmethod
    def artists(cls, client: Client) -> "Getty":
        about = "foaf:focus/gvp:biographyPreferred/schema:description"
        return cls(client, "ulan", f"skos:inScheme <{NAMESPACE['ulan']}>", about, plain_forms)

    @classmethod
    def styles(cls, client: Client) -> "Getty":
        within = f"gvp:broaderExtended <{NAMESPACE['aat']}{_STYLES_AND_PERIODS}>"
        return cls(client, "aat", within, "gvp:parentStringAbbrev", style_forms)

    def identified(self, subjects: Sequence[Entry]) -> dict[str, Entry]:
        """A known record can add only dates, so it is fetched only where one is missing."""
        undated = [each for each in subjects if not (each.life.born and each.life.died)]
        wanted = {each.id: each.identifiers["ulan"] for each in undated if "ulan" in each.identifiers}
        records: dict[str, Entry] = {}
        for batch in batches(sorted(set(wanted.values())), 50):
            addresses = " ".join(f"<{NAMESPACE['ulan']}{id}>" for id in batch)
            records |= self._records(f"VALUES ?s {{ {addresses} }}")
        return {subject: records[id] for subject, id in wanted.items() if id in records}

    def search(self, subjects: Sequence[Entry]) -> dict[str, list[Entry]]:
        found = {}
        with progress(f"Searching {self.name.upper()}", len(subjects), "names") as bar:
            for subject in subjects:
                searches = dict.fromkeys(_search(form) for name in subject.names for form in self._forms(name))
                found[subject.id] = [
                    record
                    for words in list(filter(None, searches))[:_MOST_NAMES]
                    for record in self._records(f"?s luc:term {literal(words)}; {self._within} .").values()
                ]
                bar.update()
        return found

    def _records(self, pattern: str) -> dict[str, Entry]:
        query = f"""SELECT DISTINCT ?s ?name ?bio ?other {{ {pattern}
            ?s gvp:prefLabelGVP/xl:literalForm ?name .
            OPTIONAL {{ ?s {self._about} ?bio }} OPTIONAL {{ ?s skos:prefLabel|skos:altLabel ?other }}
        }} ORDER BY ?s ?other"""
        records: dict[str, Entry] = {}
        for row in islice(select(self.client, GETTY_SPARQL, query), _MOST_ROWS):
            if id := identifier_in(row.get("s", ""), self.name):
                if id not in records:
                    records[id] = self._entry(id, row.get("name", id), row.get("bio"))
                if "other" in row:
                    records[id].names.append(row["other"])
        return records

    def _entry(self, id: str, name: str, about: str | None) -> Entry:
        entry = Entry(id, [name], description=about, identifiers={self.name: id})
        if self.name == "aat":
            entry.in_the_arts = True
        elif about:
            # ULAN's own year fields are wide estimates for searching. The biography states what is known.
            entry.life, entry.in_the_arts = read_life(about), names_an_art(about)
        return entry


def _search(name: str) -> str:
    """Bare words in lower case, which the full-text index cannot take for operators."""
    words = [word for word in name_words(name) if len(word) > 1 and word not in ("the", "art", "painting", "and")]
    return " AND ".join(re.sub(r"(?<=\w{3})ism$", "is*", word) for word in words)
