"""Changing the ledger without reading any source again."""

from collections.abc import Iterator
from contextlib import contextmanager

from artlineage.graph.read import read_ledger
from artlineage.graph.schema import read_summary
from artlineage.graph.write_holdings import write_holdings, write_ledger
from artlineage.ingest.assemble import assemble
from artlineage.ingest.ledger import Ledger
from artlineage.ingest.notes import Notes
from artlineage.ranking import Ranker
from artlineage.store import Store


@contextmanager
def revising(store: Store) -> Iterator[Ledger]:
    """On leaving, the graph follows the ledger in one transaction; it is ranked again if the ranking would differ."""
    if store.summary().model is None:
        raise store.empty()
    with store.cache() as cache, store.writing() as sync:
        summary, ledger = read_summary(sync.tx), Ledger.unpack(read_ledger(sync.tx))
        yield ledger
        holdings = assemble(ledger, Notes())
        write_holdings(sync, holdings)
        write_ledger(sync, ledger.pack(), summary.model or "", summary.dimensions, holdings)
        Ranker(sync.tx, cache, summary.model or "").refresh(sync)
