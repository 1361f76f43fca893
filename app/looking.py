"""The methods of `Workspace` that see and judge suggestions."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, cast

import pandas as pd

from artlineage.files import File, resolved
from artlineage.frames import frame
from artlineage.graph.read import read_people, read_settings
from artlineage.graph.schema import read_summary
from artlineage.graph.verdicts import VERDICT_COLUMNS, read_verdicts, write_verdict
from artlineage.ingest.directory import Directory
from artlineage.model.errors import ArtlineageError
from artlineage.store import Store

if TYPE_CHECKING:
    from artlineage.exploring import Backstage
    from artlineage.web.serving import Explorer
    from artlineage.workspace import Workspace

log = logging.getLogger(__name__)

_SPELLINGS = {"confirm": "confirmed", "reject": "rejected"}


class Looking:
    _store: Store

    def explore(self, port: int | None = None) -> "Explorer":
        """Serve the explorer on loopback, in the background. The result has its `url`, and `close()` stops it."""
        from artlineage.web.serving import Explorer

        return Explorer(self._backstage(), port)

    def report(self, out: File, top: int = 20) -> Path:
        """Write one HTML file with the figures, the evaluation, the `top` suggestions and the settings."""
        from artlineage.web.report import render_report

        file = resolved(out)
        if not file.parent.is_dir() or file.is_dir() or file.suffix.lower() not in (".html", ".htm"):
            raise ArtlineageError(f"Cannot write the report to {file}. Name an .html file in a folder that exists.")
        if not 1 <= top <= 500:
            raise ArtlineageError("top must be from 1 to 500.")
        page, partial = render_report(self._backstage(), top), file.with_name(f".{file.name}.partial")
        try:
            partial.write_text(page, "utf-8")
            return partial.replace(file)
        finally:
            partial.unlink(missing_ok=True)

    def review(self, artist: str, influenced_by: str, verdict: str | None, note: str | None = None) -> pd.DataFrame:
        """Record that a pair is 'confirmed' or 'rejected', or withdraw the verdict with None. Returns the pair's row.

        Suggestions by the method `informed` learn from verdicts, and are ranked again.
        """
        with self._store.reading() as (session, _):
            directory, learns = Directory(read_people(session)), read_settings(session).method == "informed"
        pair = directory.find(artist).id, directory.find(influenced_by).id
        with self._store.session(write=True) as session:
            write_verdict(session, *pair, verdict and _SPELLINGS.get(verdict, verdict), note)
            own = [row for row in read_verdicts(session) if (row["artist_id"], row["influenced_by_id"]) == pair]
        if learns:
            from artlineage.ranking import Ranker

            with self._store.cache() as cache, self._store.writing() as sync:
                Ranker(sync.tx, cache, read_summary(sync.tx).model or "").refresh(sync)
        return frame(own, VERDICT_COLUMNS)

    def verdicts(self) -> pd.DataFrame:
        """Every verdict, the latest first."""
        with self._store.reading() as (session, _):
            return frame(read_verdicts(session), VERDICT_COLUMNS)

    def positions(self, of: str = "artists") -> pd.DataFrame:
        """`id`, `x` and `y` of the 'artists' on the Map of Artists, or of the 'paintings' in their t-SNE."""
        from artlineage.projecting import Projections

        if of not in ("artists", "paintings"):
            raise ArtlineageError(f"There are positions of 'artists' and of 'paintings', not of '{of}'.")
        with self._store.reading() as (session, _):
            projections = Projections(self._store, session)
        return projections.artists() if of == "artists" else projections.paintings(2)

    def _backstage(self) -> "Backstage":
        from artlineage.exploring import Backstage

        return Backstage(cast("Workspace", self), self._store)
