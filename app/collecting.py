"""Building a collection from outside services."""

import logging
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from artlineage.authorities import wikimedia_client
from artlineage.ingest.http import Client
from artlineage.ingest.links import WIKIDATA_SOURCE
from artlineage.ingest.names import name_key
from artlineage.ingest.notes import Notes
from artlineage.ingest.paths import is_url
from artlineage.ingest.truth import read_truth, saleh_artists
from artlineage.link.commons import paintings_by
from artlineage.link.entries import Entry
from artlineage.link.harvest import Harvest, bookkeeping
from artlineage.link.iiif import Presentation
from artlineage.link.painters import distinct_names, find_movement, find_painters, typed
from artlineage.link.services import MUSEUM_PER_SECOND, Outage
from artlineage.link.table import read_people
from artlineage.link.wikidata import Wikidata
from artlineage.model.errors import ArtlineageError

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Order:
    artists: Sequence[str]
    artists_file: Path | None
    movement: str | None
    saleh: bool
    iiif: Sequence[str]
    works: int
    most_artists: int
    limit: int | None
    every_canvas: bool
    any_licence: bool


def collect(folder: Path, order: Order, notes: Notes, contact: str | None, refresh: bool) -> dict[str, Any]:
    wanted = _wanted(order, notes)
    cache = bookkeeping(folder)
    try:
        with FileLock(cache / "collect.lock", timeout=0):
            harvest = Harvest(folder, notes, order.any_licence, order.limit)
            try:
                if wanted or order.movement:
                    with wikimedia_client(cache, contact, refresh) as client:
                        _from_wikidata(harvest, client, wanted, order)
                with closing(Client(cache, MUSEUM_PER_SECOND, contact, refresh)) as client:
                    _from_iiif(harvest, client, order)
                if harvest.unreached:
                    raise Outage(f"{harvest.unreached:,} images or manifests were not available.")
            finally:
                harvest.save()
                notes.tell()
    except Timeout as error:
        raise ArtlineageError(f"Another `collect` is writing to {folder}.") from error
    except Outage as outage:
        raise Outage(f"{outage} What has arrived is in {folder}. Run the same command again to resume.") from outage
    return _outcome(harvest)


def _wanted(order: Order, notes: Notes) -> list[Entry]:
    if min(order.works, order.most_artists, 1 if order.limit is None else order.limit) < 1:
        raise ArtlineageError("works, most_artists and limit must be at least 1.")
    if odd := [address for address in order.iiif if not is_url(address)]:
        raise ArtlineageError(f"'{odd[0]}' is not the http(s) address of a IIIF manifest or collection.")
    wanted = [typed(name) for name in (*order.artists, *(saleh_artists() if order.saleh else ()))]
    wanted += read_people(order.artists_file, notes) if order.artists_file else []
    if not (wanted or order.movement or order.iiif):
        raise ArtlineageError("Say what to collect: --artist, --artists, --movement, --saleh or --iiif.")
    return wanted


def _from_wikidata(harvest: Harvest, client: Client, wanted: Sequence[Entry], order: Order) -> None:
    found = find_painters(client, wanted, harvest.notes)
    members = find_movement(client, order.movement, order.most_artists) if order.movement else []
    # The names asked for become aliases, so that the user's own lists of pairs find these artists.
    aliases = {
        found[each.id].id: each.names[0] for each in wanted if each.id in found and "wikidata" not in each.identifiers
    }
    for painter in {each.id: each for each in (*found.values(), *members)}.values():
        if harvest.full:
            break
        name = (harvest.artists.find(painter.id) or {}).get("artist") or painter.names[0]
        maker = {"artist": name, "artist_wikidata": painter.id}
        offers = (replace(each, cells=each.cells | maker) for each in paintings_by(client, painter.id, harvest.notes))
        alias = aliases.get(painter.id, name)
        years = {event: _year(getattr(painter.life, event)) for event in ("born", "died")}
        about = {"artist": name, "aliases": alias if name_key(alias) != name_key(name) else None}
        harvest.artists.add(about | years | painter.identifiers)
        count = harvest.take(offers, client, order.works)
        log.info("%s (%s, %s): %d paintings", name, painter.id, painter.description or "no description", count)
        harvest.save()
        harvest.notes.tell()
    _add_pairs(harvest, client, {asked: record.id for asked, record in found.items()} if order.saleh else {})


def _add_pairs(harvest: Harvest, client: Client, saleh_items: dict[str, str]) -> None:
    """Between all the folder's artists who have a painting, from whichever run."""
    shown = {row.get("artist_wikidata") for row in harvest.catalog.rows}
    names = distinct_names(row for row in harvest.artists.rows if row["wikidata"] in shown)
    pairs = [
        (item, other, WIKIDATA_SOURCE, kind)
        for item, record in Wikidata.artists(client).fetch(names).items()
        for kind, other in record.influences
    ]
    for each in read_truth("saleh", Notes()) if saleh_items else ():
        pairs.append(
            (saleh_items.get(each.artist, ""), saleh_items.get(each.influenced_by, ""), each.source, each.kind)
        )
    for artist, other, source, kind in pairs:
        if artist != other and artist in names and other in names:
            harvest.influences.add(
                {"artist": names[artist], "influenced_by": names[other], "source": source, "kind": kind}
            )


def _from_iiif(harvest: Harvest, client: Client, order: Order) -> None:
    presentation = Presentation(client, harvest.notes, order.every_canvas)
    for address in order.iiif:
        log.info("Reading %s", address)
        log.info("%d pictures", harvest.take(presentation.offers(address), client))
    harvest.unreached += presentation.unreached


def _outcome(harvest: Harvest) -> dict[str, Any]:
    left_out = ""
    if harvest.unfree:
        licences = "; ".join(f"{name}: {count:,}" for name, count in harvest.unfree.most_common(5))
        left_out = f"Left out for their licence ({licences}). If you may use them, give --any-licence."
    if not harvest.taken:
        cause = left_out or harvest.notes.first_causes() or "No painting with an image was found."
        raise ArtlineageError(f"Nothing was collected. {cause}")
    if left_out:
        log.warning("%s", left_out)
    rows = harvest.catalog.rows
    if nameless := sum(not row.get("artist") for row in rows):
        log.warning("%s pictures name no artist. Fill that column of the catalog to have them ranked.", f"{nameless:,}")
    sheets = {"catalog": harvest.catalog, "artists_file": harvest.artists, "influences_file": harvest.influences}
    return {
        "paintings": len(rows),
        "artists": len({(row.get("artist"), row.get("artist_wikidata") or None) for row in rows if row.get("artist")}),
        "documented": len({(row["artist"], row["influenced_by"]) for row in harvest.influences.rows}),
        "downloaded": harvest.downloaded,
        "not_free": harvest.unfree.total(),
        "skipped": len(harvest.notes.skipped),
        **{name: str(sheet.path) if sheet.rows else None for name, sheet in sheets.items()},
    }


def _year(year: int | None) -> str | None:
    return None if year is None else f"{-year} BC" if year < 0 else str(year)
