"""From the ledger to the artists, paintings and documented pairs that it amounts to."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from scipy.cluster.hierarchy import DisjointSet

from artlineage.ingest.artist_ids import Known, assign_ids
from artlineage.ingest.credits import weakest
from artlineage.ingest.directory import Directory
from artlineage.ingest.identity import Census, Individual
from artlineage.ingest.ledger import Ledger
from artlineage.ingest.links import WIKIDATA_SOURCE, imported_pairs, linked, resolve, style_key
from artlineage.ingest.notes import Notes
from artlineage.ingest.records import Influence, Record
from artlineage.model.collection import Pair
from artlineage.model.holdings import Holdings, Painting
from artlineage.model.periods import Life


def assemble(ledger: Ledger, notes: Notes) -> Holdings:
    """Also notes in the ledger which id each artist got."""
    holdings = assemble_own(ledger, notes)
    holdings.people = [linked(person, ledger.artist_links.get(person.id, {})) for person in holdings.people]
    for pair, kind in imported_pairs(holdings.people, ledger.artist_links):
        _document(holdings, pair, WIKIDATA_SOURCE, kind)
    for style in holdings.style_identifiers:
        holdings.style_identifiers[style] = resolve({}, Life(), ledger.style_links.get(style_key(style), {}))[0]
    return holdings


def assemble_own(ledger: Ledger, notes: Notes) -> Holdings:
    """Without anything that an authority has said."""
    census = Census(ledger.sources, notes)
    records: dict[str, Record] = {}
    credits: dict[str, dict[Individual, str]] = {}
    for number, source in enumerate(ledger.sources):
        for record in source.records:
            records[record.id] = _overlaid(records[record.id], record) if record.id in records else record
            if record.makers or record.id not in credits:
                own = credits[record.id] = dict[Individual, str]()
                for maker, attribution in record.makers:
                    individual = census.who(number, maker, record.years)
                    own[individual] = weakest(own.get(individual), attribution)
    for id, own in credits.items():
        for individual in own:
            individual.paintings.add(id)

    individuals = [each for each in census.individuals if each.paintings]
    ids, merged = assign_ids(individuals, ledger.artists)
    former = {id: replace(known, paintings=[]) for id, known in ledger.artists.items() if id not in merged}
    present = {
        ids[each]: Known(each.name, sorted(each.keys), each.life, sorted(each.paintings)) for each in individuals
    }
    ledger.artists = dict(sorted((former | present).items()))
    for old, new in merged.items():
        _merge_links(ledger, old, new)

    originals, styles = _originals(records, ledger.rescans), _style_spellings(records.values(), ledger.predicted)
    predicted = {key: (styles[style], confidence) for key, (style, confidence) in ledger.predicted.items()}
    paintings = [
        Painting(
            id=id,
            vector_key=record.vector_key,
            image=record.image,
            file=record.file,
            catalog_id=record.catalog_id,
            title=record.title,
            date=record.date,
            years=record.years,
            credit=record.credit,
            attributions={ids[individual]: attribution for individual, attribution in credits[id].items()},
            styles=sorted({styles[style] for style in record.styles}),
            is_picture=record.is_picture,
            duplicate_of=originals.get(id),
            extra=record.extra,
            predicted=None if record.styles else predicted.get(record.vector_key),
            flags=ledger.flags.get(record.vector_key),
        )
        for id, record in records.items()
    ]
    holdings = Holdings([each.person(ids[each]) for each in individuals], paintings, {}, [], merged)
    shown = {style for each in paintings for style in (each.predicted[:1] if each.predicted else each.styles)}
    holdings.style_identifiers = {style: {} for style in sorted(shown)}
    directory = Directory(holdings.people)
    for number, source in enumerate(ledger.sources):
        own_artists = {ids[each] for each in individuals if number in each.artist_ids}
        matched, unmatched = match_pairs(source.influences, directory, own_artists)
        for pair, statements in matched.items():
            for statement in statements:
                _document(holdings, pair, statement.source, statement.kind)
        holdings.unmatched = sorted({*holdings.unmatched, *unmatched})
    return holdings


def match_pairs(
    influences: Iterable[Influence], directory: Directory, preferred: set[str] | None = None
) -> tuple[dict[Pair, set[Influence]], list[tuple[str, str]]]:
    """The pairs that name two different artists beyond doubt, with what states them; and the other pairs, by name."""
    matched: dict[Pair, set[Influence]] = defaultdict(set)
    unmatched = set()
    for each in influences:
        artist, source = (directory.named(name, preferred or ()) for name in (each.artist, each.influenced_by))
        if len(artist) == len(source) == 1 and artist != source:
            matched[artist[0].id, source[0].id].add(each)
        else:
            unmatched.add((each.artist, each.influenced_by))
    return matched, sorted(unmatched)


def _document(holdings: Holdings, pair: Pair, source: str, kind: str) -> None:
    holdings.documented[pair] = sorted({*holdings.documented.get(pair, []), source})
    holdings.kinds[pair] = sorted({*holdings.kinds.get(pair, []), kind})


def _merge_links(ledger: Ledger, old: str, new: str) -> None:
    for authority, link in ledger.artist_links.pop(old, {}).items():
        kept = ledger.artist_links.setdefault(new, {}).setdefault(authority, link)
        if link.status == "settled" and link.chosen and not (kept.status == "settled" and kept.chosen):
            ledger.artist_links[new][authority] = link


def _overlaid(earlier: Record, later: Record) -> Record:
    """One painting in two sources: the source that was added later wins wherever it says something."""
    said: dict[str, Any] = {name: value for name, value in vars(later).items() if value}
    said |= {"extra": earlier.extra | later.extra, "is_picture": earlier.is_picture and later.is_picture}
    return replace(earlier, **said)


def _originals(records: dict[str, Record], rescans: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For each painting that repeats a picture, the painting that stands for that picture."""
    pictures = DisjointSet(record.vector_key for record in records.values())
    for one, other in rescans:
        if one in pictures and other in pictures:
            pictures.merge(one, other)
    firsts: dict[str, str] = {}
    stands_for = {id: firsts.setdefault(pictures[records[id].vector_key], id) for id in sorted(records)}
    return {id: first for id, first in stands_for.items() if first != id}


def _style_spellings(records: Iterable[Record], predicted: Mapping[str, tuple[str, float]]) -> dict[str, str]:
    """ "Post_Impressionism" and "Post-Impressionism" are one style, under the spelling with the most punctuation."""
    spellings = sorted(
        {style for record in records for style in record.styles}, key=lambda s: (s.count(" "), s.isupper(), s)
    )
    spellings += sorted({style for style, _ in predicted.values()})  # The catalog's spelling comes first.
    chosen: dict[str, str] = {}
    return {style: chosen.setdefault(style_key(style), style) for style in spellings}
