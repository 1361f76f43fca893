"""The Python API. Each method imports what it alone needs, so that a quick question stays quick."""

import logging
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from artlineage import querying
from artlineage.files import File, resolved
from artlineage.frames import frame
from artlineage.graph import answers
from artlineage.graph.database import Address
from artlineage.graph.read import read_collection, read_people, read_settings
from artlineage.graph.schema import read_summary
from artlineage.ingest.directory import Directory, label
from artlineage.ingest.notes import Notes
from artlineage.linking import Linking
from artlineage.looking import Looking
from artlineage.model.errors import ArtlineageError
from artlineage.model.workers import on_ray
from artlineage.server_control import ServerControl
from artlineage.store import Store, default_workspace
from artlineage.styles.api import Styles

if TYPE_CHECKING:
    from artlineage.filters import Where

log = logging.getLogger(__name__)


class Workspace(Looking, Linking):
    """One collection with its database. Every failure that a user can mend is an `ArtlineageError`."""

    def __init__(self, path: File | None = None, *, local: bool = False) -> None:
        """`path` defaults to ARTLINEAGE_WORKSPACE, then to the user's data folder. `local` ignores NEO4J_URI."""
        self.path = resolved(path or default_workspace())
        if self.path.is_file():
            raise ArtlineageError(f"A workspace is a folder, and {self.path} is a file.")
        self._store = Store(self.path, None if local else Address.from_environment())
        self.db = ServerControl(self._store)
        self.styles = Styles(self._store)

    @classmethod
    def demo(cls, path: File | None = None) -> "Workspace":
        """Draw a sample of invented workshops, ingest it into a workspace of its own, and return that."""
        from artlineage.sample import prepare_demo

        workspace = cls(prepare_demo(resolved(path) if path else None), local=True)
        sample = workspace.path / "sample"
        workspace.ingest(sample / "paintings.csv", sample / "artists.csv", sample / "influences.csv", prune=True)
        return workspace

    def ingest(
        self,
        source: File,
        artists: File | None = None,
        influences: File | None = None,
        *,
        vectors: File | None = None,
        model: str | None = None,
        method: str | None = None,
        top: int | None = None,
        keep_duplicates: bool | None = None,
        skip_flagged: bool | None = None,
        ray: str | None = None,
        prune: bool = False,
        dry_run: bool = False,
        columns: Mapping[str, str] | None = None,
        images: File | None = None,
        layout: str | None = None,
        encoding: str | None = None,
    ) -> pd.DataFrame:
        """Read a catalog or folder, embed, rank and write. Returns one row of counts, with `attrs["notes"]`.

        With `dry_run`, changes nothing and returns how the columns, names and dates were understood.
        """
        from artlineage.ingest import preview
        from artlineage.ingest.sources import Hints, with_companions
        from artlineage.ingesting import Ingest, Request

        artists_file, influences_file, vectors_file, root = (
            resolved(f) if f else None for f in (artists, influences, vectors, images)
        )
        hints, notes = Hints(columns or {}, root, layout, encoding), Notes()
        options = {"method": method, "top": top, "keep_duplicates": keep_duplicates, "skip_flagged": skip_flagged}
        catalog, artists_file, influences_file = with_companions(resolved(source), artists_file, influences_file)
        request = Request(catalog, hints, artists_file, influences_file, vectors_file, model, prune, options)
        ingest = Ingest(request, notes, dry_run)
        if dry_run:
            return frame((dict(zip(preview.COLUMNS, line, strict=True)) for line in ingest.preview()), preview.COLUMNS)
        with on_ray(ray):
            return _with_notes(ingest.run(self._store), notes)

    def embed(
        self,
        source: File,
        out: File,
        *,
        model: str | None = None,
        columns: Mapping[str, str] | None = None,
        images: File | None = None,
        encoding: str | None = None,
        ray: str | None = None,
    ) -> pd.DataFrame:
        """Write a source's vectors to an .npz file, without a database. Returns one row of counts."""
        from artlineage.ingest.sources import Hints, with_companions
        from artlineage.ingesting import embed

        hints, notes = Hints(columns or {}, resolved(images) if images else None, None, encoding), Notes()
        catalog = with_companions(resolved(source), None, None)[0]
        with on_ray(ray):
            return _with_notes(embed(self._store, catalog, resolved(out), hints, model, notes), notes)

    def rank(
        self, method: str | None = None, *, where: "Where | None" = None, ray: str | None = None, **options: Any
    ) -> pd.DataFrame:
        """Score influence again and replace the suggestions. Options that are not given stay as they were.

        Options: top, keep_duplicates, skip_flagged, features, distance, q, link, symmetric, neighbours.
        """
        from artlineage.ranking import Ranker

        if (model := self._store.summary().model) is None:
            raise self._store.empty()
        with on_ray(ray), self._store.cache() as cache, self._store.writing() as sync:
            settings = read_settings(sync.tx).changed(method=method, **options)
            ranker = Ranker(sync.tx, cache, read_summary(sync.tx).model or model)
            count = ranker.rank(sync, settings, where, always=True)
        return frame([{"suggestions": count, **settings.in_effect()}])

    def influences(
        self,
        name: str,
        top: int | None = None,
        *,
        where: "Where | None" = None,
        years: str | int | tuple[int, int] | None = None,
    ) -> pd.DataFrame:
        """An artist's suggested influences, best first, each with its painting pairs.

        `where` and `years` score a part of the collection afresh, and change nothing.
        """
        if top is not None and top < 1:
            raise ArtlineageError("top must be at least 1.")
        with self._store.reading() as (session, summary):
            artist = Directory(read_people(session)).find(name)
            if where or years is not None:
                from artlineage.filters import narrowed, read_years
                from artlineage.ranking import Ranker

                collection = narrowed(session, read_collection(session), where)
                if years is not None:
                    collection = collection.during(artist.id, read_years(years))
                with self._store.cache() as cache:
                    ranker = Ranker(session, cache, summary.model or "")
                    found = ranker.suggest_for(artist.id, collection, read_settings(session).changed(top=top))
            else:
                found = answers.stored_suggestions(session, artist.id)[:top]
            if not found:
                log.warning("%s has no ranked works, or nobody here was at work early enough.", label(artist))
            return frame(answers.describe_suggestions(session, artist.id, found), answers.INFLUENCE_COLUMNS)

    def similar(self, image_or_text: File, top: int = 10) -> pd.DataFrame:
        """The paintings nearest to an image file, to a painting's id or to a description in words."""
        from artlineage.searching import query_vector

        if top < 1:
            raise ArtlineageError("top must be at least 1.")
        with self._store.reading() as (session, summary):
            vector = query_vector(self._store, session, summary.model or "", image_or_text)
            return frame(answers.nearest_paintings(session, vector.tolist(), top), answers.SIMILAR_COLUMNS)

    def evaluate(
        self,
        method: str | None = None,
        *,
        truth: File | None = None,
        k: int | Sequence[int] = (5, 10, 15, 20, 25),
        where: "Where | None" = None,
        works: int | None = None,
        seed: int = 0,
        tables: bool = False,
        ray: str | None = None,
        **options: Any,
    ) -> pd.DataFrame:
        """Recall of documented pairs in percent, beside the baselines. Changes nothing. Options are those of `rank`.

        `works` keeps so many random works of each artist. `tables` gives the tables of Saleh et al. instead.
        """
        from artlineage import evaluating
        from artlineage.filters import narrowed
        from artlineage.ranking import Ranker

        ks = sorted({k} if isinstance(k, int) else set(k))
        if not ks or ks[0] < 1 or (works is not None and works < 1):
            raise ArtlineageError("k and works must be at least 1.")
        if tables and method not in (None, "paper"):
            raise ArtlineageError("The tables are those of the method 'paper'.")
        with on_ray(ray), self._store.reading() as (session, summary), self._store.cache() as cache:
            settings = read_settings(session).changed(method="paper" if tables else method, **options)
            collection = narrowed(session, read_collection(session), where)
            pairs = evaluating.load_truth(session, summary, collection, truth)
            if works:
                collection = collection.thinned(works, seed)
            ranker = Ranker(session, cache, summary.model or "")
            if tables:
                return frame(evaluating.paper_tables(ranker, collection, pairs, settings, options.get("features")))
            result = frame(evaluating.evaluate(ranker, collection, pairs, settings, ks))
        result.attrs["unknown"] = pairs.unknown
        return result

    def query(
        self,
        name_or_cypher: str | None = None,
        params: Mapping[str, Any] | None = None,
        *,
        write: bool = False,
        **more: Any,
    ) -> pd.DataFrame:
        """Run a named query or any Cypher, read-only unless `write`. With no query, list the named ones."""
        if name_or_cypher is None:
            return frame(querying.list_queries())
        named, values = querying.named_query(name_or_cypher), {**(params or {}), **more}
        if named:
            name_or_cypher, values = named.cypher, querying.fill_parameters(named, values, self._artist_id)
        with self._store.session(write) as session:
            if read_summary(session).model is None and named:
                raise self._store.empty()
            columns, rows, changes = answers.run_cypher(session, name_or_cypher, values)
        if changes:
            log.info("%s", ", ".join(f"{name.replace('_', ' ')}: {count}" for name, count in changes.items()))
        return frame(rows, columns)

    def cypher(self, name: str, params: Mapping[str, Any] | None = None, **more: Any) -> str:
        """A named query's text with its parameters, ready to paste into Neo4j Browser."""
        if not (named := querying.named_query(name)):
            raise ArtlineageError("Only a named query can be shown.")
        return named.for_browser(querying.fill_parameters(named, {**(params or {}), **more}, self._artist_id))

    def _artist_id(self, name: str) -> str:
        with self._store.reading() as (session, _):
            return Directory(read_people(session)).find(name).id


def _with_notes(counts: Mapping[str, Any], notes: Notes) -> pd.DataFrame:
    result = frame([counts])
    result.attrs["notes"] = notes.entries
    return result
