"""Writing artists, paintings, styles, periods and documented pairs."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

from artlineage.graph import edges
from artlineage.graph.database import fetch
from artlineage.graph.schema import FORMAT_VERSION, KEY
from artlineage.graph.sync import BOOKKEEPING, Properties, Sync
from artlineage.model.arrays import Floats
from artlineage.model.collection import OWN_HAND
from artlineage.model.holdings import Holdings, Painting, Person
from artlineage.model.periods import Period, active_period, heyday, span


def write_holdings(sync: Sync, holdings: Holdings) -> int:
    """Returns how many paintings were removed."""
    own_works: dict[str, list[Painting]] = defaultdict(list)
    in_style: dict[str, list[Painting]] = defaultdict(list)
    for painting in holdings.paintings:
        for artist, attribution in painting.attributions.items():
            if attribution in OWN_HAND and painting.is_picture:
                own_works[artist].append(painting)
        for style in _styles(painting):
            in_style[style].append(painting)
    careers = {
        person.id: period
        for person in holdings.people
        if (period := active_period(person.life, span(each.years for each in own_works[person.id] if each.years)))
    }
    heydays = {
        style: period
        for style, paintings in in_style.items()
        if (
            period := heyday(
                [each.years for each in paintings if each.years],
                [careers[artist] for each in paintings for artist in each.attributions if artist in careers],
            )
        )
    }

    styled = {(each.id, style): how for each in holdings.paintings for style, how in _styles(each).items()}

    _revive(sync, {painting.id for painting in holdings.paintings})
    stale = {
        "Artist": sync.nodes("Artist", {each.id: _artist(each, own_works[each.id]) for each in holdings.people}),
        "Painting": sync.nodes("Painting", {each.id: _painting(each) for each in holdings.paintings}),
        "Style": sync.nodes("Style", {name: {"name": name, **holdings.style_identifiers[name]} for name in in_style}),
        "Period": sync.nodes("Period", {_key(each): vars(each) for each in (*careers.values(), *heydays.values())}),
    }
    for old, new in holdings.merged.items():
        sync.merge("Artist", old, new)
    for label, keys in stale.items():
        kept = sync.retire(label, [key for key in keys if key in sync.elements(label)])
        if label == "Painting":
            sync.write("MATCH (p) WHERE elementId(p) = row REMOVE p:Painting SET p:RetiredPainting", kept)

    painted = {
        (artist, painting.id): {"attribution": attribution}
        for painting in holdings.paintings
        for artist, attribution in painting.attributions.items()
    }
    sync.edges(edges.PAINTED, painted)
    sync.edges(edges.IN_STYLE, styled)
    sync.edges(edges.ACTIVE_DURING, {(artist, _key(period)): {} for artist, period in careers.items()})
    sync.edges(edges.FLOURISHED_DURING, {(style, _key(period)): {} for style, period in heydays.items()})
    known = {pair: {"sources": sources, "kinds": holdings.kinds[pair]} for pair, sources in holdings.documented.items()}
    sync.edges(edges.KNOWN_INFLUENCED_BY, known)
    return len(stale["Painting"])


def write_vectors(sync: Sync, paintings: Sequence[Painting], vectors: Mapping[str, Floats]) -> None:
    elements = sync.elements("Painting")
    sync.write(
        "MATCH (p) WHERE elementId(p) = row[0] CALL db.create.setNodeVectorProperty(p, 'embedding', row[1])",
        ([elements[painting.id], vectors[painting.vector_key].tolist()] for painting in paintings),
        batch_size=1000,
    )


def write_ledger(sync: Sync, records: bytes, model: str, dimensions: int, holdings: Holdings) -> None:
    properties = {
        "formatVersion": FORMAT_VERSION,
        "model": model,
        "dimensions": dimensions,
        "unmatchedPairs": json.dumps(holdings.unmatched, ensure_ascii=False),
        "records": records,
    }
    sync.nodes("Ledger", {"ledger": properties})


def _revive(sync: Sync, ids: set[str]) -> None:
    retired = fetch(sync.tx, f"MATCH (p:RetiredPainting) RETURN p.{KEY}, elementId(p)")
    returning = (element for key, element in retired if key in ids)
    sync.write("MATCH (p) WHERE elementId(p) = row REMOVE p:RetiredPainting SET p:Painting", returning)


def _key(period: Period) -> str:
    return f"{period.start} {period.end} {period.source}"


def _styles(painting: Painting) -> dict[str, Properties]:
    if painting.predicted:
        return {painting.predicted[0]: {"source": "predicted", "confidence": painting.predicted[1]}}
    return {style: {"source": "catalog", "confidence": 1.0} for style in painting.styles}


def _artist(person: Person, works: Sequence[Painting]) -> Properties:
    years = [fmean(work.years) for work in works if work.years]
    styles = Counter(sorted(style for work in works for style in _styles(work)))
    return {
        "id": person.id,
        "name": person.name,
        "born": person.life.born,
        "died": person.life.died,
        "bornSource": person.life_sources.get("born"),
        "diedSource": person.life_sources.get("died"),
        "dates": person.dates,
        "aliases": person.aliases or None,
        "wikidata": person.wikidata,
        "ulan": person.ulan,
        "authorityIds": person.authority_ids or None,
        "works": len(works),
        "style": styles.most_common(1)[0][0] if styles else None,
        "meanYear": round(fmean(years), 1) if years else None,
    }


def _painting(painting: Painting) -> Properties:
    own = {
        "id": painting.id,
        "image": painting.image,
        "file": painting.file,
        "catalogId": painting.catalog_id,
        "title": painting.title,
        "date": painting.date,
        "yearFrom": painting.years.first if painting.years else None,
        "yearTo": painting.years.last if painting.years else None,
        "credit": painting.credit,
        "isPicture": painting.is_picture,
        "duplicateOf": painting.duplicate_of,
        "flags": painting.flags,
        "vectorKey": painting.vector_key,
    }
    return own | {
        f"catalog_{name}" if name in own or name in BOOKKEEPING else name: value
        for name, value in painting.extra.items()
    }
