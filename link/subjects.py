"""A collection's artists and styles, as the matcher needs them."""

from collections import defaultdict
from dataclasses import replace

from artlineage.graph.database import Runner, gather
from artlineage.graph.schema import KEY
from artlineage.ingest.assemble import assemble_own
from artlineage.ingest.ledger import Ledger
from artlineage.ingest.links import Link, linked, own_identifiers, style_key
from artlineage.ingest.notes import Notes
from artlineage.link.entries import Entry, identifier_in
from artlineage.link.evidence import weigh_artists, weigh_styles
from artlineage.link.linker import Linker, typed_candidate
from artlineage.model.collection import OWN_HAND
from artlineage.model.periods import Years


def linkers(runner: Runner, ledger: Ledger) -> dict[str, Linker]:
    """By kind. They write to the ledger."""
    holdings = assemble_own(ledger, Notes())
    works: dict[str, list[Years]] = defaultdict(list)
    for painting in holdings.paintings:
        for artist, attribution in painting.attributions.items():
            if painting.years and attribution in OWN_HAND:
                works[artist].append(painting.years)
    columns = f"n.{KEY}, toIntegerOrNull(n.born), toIntegerOrNull(n.died), n.wikidata, n.ulan"
    stored = {id: rest for id, *rest in gather(runner, f"MATCH (n:Artist) WHERE n.{KEY} IS NOT NULL", columns)}
    artists = []
    for own in sorted(holdings.people, key=lambda person: person.id):
        # A value in the graph that we did not write is the user's own too.
        written = linked(own, ledger.artist_links.get(own.id, {}))
        born, died, wikidata, ulan = stored.get(own.id, [None] * 4)
        life = replace(
            own.life,
            born=born if born and born != written.life.born else own.life.born,
            died=died if died and died != written.life.died else own.life.died,
        )
        for scheme, typed in (("wikidata", wikidata), ("ulan", ulan)):
            if (id := identifier_in(str(typed), scheme)) and id != own_identifiers(written).get(scheme):
                ledger.artist_links.setdefault(own.id, {})[scheme] = Link("settled", typed_candidate(scheme, id))
        names = [own.name, *own.aliases]
        artists.append(Entry(own.id, names, life, own.dates, own_identifiers(own), works=_core(works[own.id])))
    styles = [Entry(style_key(name), [name]) for name in holdings.style_identifiers]
    return {
        "artist": Linker("artist", artists, ledger.artist_links, weigh_artists),
        "style": Linker("style", styles, ledger.style_links, weigh_styles),
    }


def _core(dates: list[Years]) -> Years | None:
    """Years in which the artist was certainly at work, leaving out the outer tenth for misdated works."""
    if not dates:
        return None
    strays = len(dates) // 10
    first, last = sorted(each.last for each in dates)[strays], sorted(each.first for each in dates)[-1 - strays]
    return Years(first, last) if first <= last else None
