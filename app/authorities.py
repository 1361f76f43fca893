"""Linking a workspace, or a table of artists, to outside authorities."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from artlineage.graph.read import read_ledger
from artlineage.ingest.directory import Directory
from artlineage.ingest.http import Client
from artlineage.ingest.ledger import Ledger
from artlineage.ingest.links import SCHEMES, style_key
from artlineage.ingest.notes import Notes
from artlineage.link.entries import Authority, Entry
from artlineage.link.evidence import weigh_artists
from artlineage.link.getty import Getty
from artlineage.link.linker import Findings, Linker
from artlineage.link.services import WIKIMEDIA_PER_SECOND, Outage
from artlineage.link.subjects import linkers
from artlineage.link.table import TableAuthority, add_variants, read_people
from artlineage.link.wikidata import Wikidata
from artlineage.model.errors import ArtlineageError
from artlineage.model.holdings import Person
from artlineage.revising import revising
from artlineage.store import Store

log = logging.getLogger(__name__)

Questions = Sequence[Sequence[tuple[str, Authority]]]
"""For each service, its authorities, each with the kind of subject that it knows."""


def table_questions(table: Path, aliases: Path | None, columns: Mapping[str, str], encoding: str | None) -> Questions:
    notes = Notes()
    entries = read_people(table, notes, columns, encoding)
    if aliases:
        add_variants(entries, aliases, notes, encoding)
    notes.tell()
    name = f"{table.name} (file)" if table.name in SCHEMES else table.name
    return [[("artist", TableAuthority(name, entries))]]


@contextmanager
def wikimedia_client(folder: Path, contact: str | None, refresh: bool) -> Iterator[Client]:
    with closing(Client(folder, WIKIMEDIA_PER_SECOND, contact, refresh)) as client:
        if not client.contact:
            log.warning("Wikimedia asks who is calling, and may refuse. Give --contact with your e-mail address.")
        yield client


def service_questions(client: Client, getty: bool) -> Questions:
    first: list[tuple[str, Authority]] = [("artist", Wikidata.artists(client)), ("style", Wikidata.styles(client))]
    return [first, [("artist", Getty.artists(client)), ("style", Getty.styles(client))]] if getty else [first]


def link_table(artists: Path, questions: Questions, encoding: str | None) -> list[dict[str, Any]]:
    notes = Notes()
    linker = Linker("artist", read_people(artists, notes, encoding=encoding), {}, weigh_artists)
    notes.tell()
    _, outages = _ask({"artist": linker}, questions)
    if outages:
        raise Outage(f"{outages} The replies so far are kept. Run it again later, or leave Getty out with --no-getty.")
    return _summed_up(list(linker.states()))


def link_workspace(store: Store, questions: Questions) -> list[dict[str, Any]]:
    """No lock is held while the services answer."""
    kinds = stored_linkers(store)
    answers, outages = _ask(kinds, questions)
    if answers:
        with revising(store) as ledger:
            kinds["artist"].links, kinds["style"].links = ledger.artist_links, ledger.style_links
            for kind, authority, findings in answers:
                kinds[kind].keep(authority, findings)
    if outages:
        kept = "The other answers have been stored" if answers else "Nothing was changed"
        raise Outage(f"{outages} {kept}. Run it again later to finish.")
    asked = dict.fromkeys(kind for kind, _, _ in answers)
    rows = _summed_up([row for kind in asked for row in kinds[kind].states()])
    if doubted := {(row["kind"], row["id"]) for linker in kinds.values() for row in linker.doubts()}:
        log.info("Doubts are open on %s. See `artlineage link --doubts`, or the explorer.", f"{len(doubted):,}")
    return rows


def stored_linkers(store: Store) -> dict[str, Linker]:
    with store.reading() as (session, _):
        return linkers(session, Ledger.unpack(read_ledger(session)))


def decide(store: Store, kind: str, name: str, decision: Callable[[Linker, Entry], None]) -> list[dict[str, Any]]:
    if kind not in ("artist", "style"):
        raise ArtlineageError(f"kind is 'artist' or 'style', not '{kind}'.")
    linker = stored_linkers(store)[kind]
    if kind == "artist":
        people = (Person(each.id, each.names[0], each.life, aliases=each.names[1:]) for each in linker.subjects)
        id = Directory(people).find(name).id
    else:
        id = style_key(name)
    linker.subjects = [each for each in linker.subjects if each.id == id]
    if not linker.subjects:
        raise ArtlineageError(f"No style is called '{name}'.")
    with revising(store) as ledger:
        linker.links = ledger.artist_links if kind == "artist" else ledger.style_links
        decision(linker, linker.subjects[0])
    return list(linker.states())


def _ask(kinds: Mapping[str, Linker], questions: Questions) -> tuple[list[tuple[str, str, Findings]], str]:
    """Each authority builds on the answers before it. One service's outage does not stop another."""
    answers, outages = [], []
    for service in questions:
        try:
            for kind, authority in service:
                if kind in kinds and kinds[kind].subjects:
                    findings = kinds[kind].ask(authority)
                    kinds[kind].keep(authority.name, findings)
                    answers.append((kind, authority.name, findings))
        except Outage as outage:
            outages.append(str(outage))
    return answers, " ".join(outages)


def _summed_up(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    for kind in dict.fromkeys(row["kind"] for row in rows):
        counts = Counter(row["status"] for row in rows if row["kind"] == kind)
        log.info(
            "%ss: %s", kind.capitalize(), ", ".join(f"{count:,} {status}" for status, count in counts.most_common())
        )
    return rows
