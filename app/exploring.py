"""The operations that a workspace hands to the explorer and the report."""

import hashlib
import logging
import shutil
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

import pandas as pd

from artlineage.graph import pages
from artlineage.graph.answers import run_cypher
from artlineage.graph.database import Runner
from artlineage.graph.read import read_people, read_run, read_settings
from artlineage.graph.verdicts import read_verdicts, write_verdict
from artlineage.ingest.directory import Directory
from artlineage.ingest.embedding import embed_files, embed_texts
from artlineage.ingest.names import name_words
from artlineage.model.arrays import Floats
from artlineage.model.errors import ArtlineageError
from artlineage.model.gallery import Resemblance
from artlineage.projecting import Projections
from artlineage.queries import named_queries
from artlineage.ranking import Ranker
from artlineage.shelf import digest
from artlineage.store import Store
from artlineage.thumbnails import thumbnail
from artlineage.web.operations import Catalog

if TYPE_CHECKING:
    from artlineage.workspace import Workspace

log = logging.getLogger(__name__)

_LONGEST_LIST = 25


class WordIndex:
    """Finds texts that have a word beginning with each word asked for, whatever the case and accents."""

    def __init__(self, texts: Iterable[tuple[str, str]]) -> None:
        self._texts = [(id, f" {' '.join(name_words(text))} ") for id, text in texts]

    def search(self, text: str) -> list[str]:
        """Whole words first, and among those the shortest texts."""
        words = name_words(text)
        found = self._texts if words else []
        for word in words:
            # Some scripts put no spaces between words.
            needle = f" {word}" if word.isascii() else word
            found = [each for each in found if needle in each[1]]
        whole = f" {' '.join(words)} "
        return list(dict.fromkeys(id for id, _ in sorted(found, key=lambda each: (whole not in each[1], len(each[1])))))


class _Edition:
    """All that is read once for each ingest."""

    def __init__(self, store: Store, runner: Runner) -> None:
        self.projections = Projections(store, runner)
        painters, labels = pages.read_painters(runner), pages.read_labels(runner)
        self.catalog = Catalog(self.projections.model, self.projections.gallery, painters, labels)
        self.directory = Directory(read_people(runner))
        self.names = WordIndex((each.id, name) for each in painters.values() for name in (each.name, *each.aliases))
        self.titles = WordIndex((id, label.title) for id, label in labels.items())

    def styles_digest(self) -> str:
        styles = sorted((id, sorted(label.styles), label.predicted) for id, label in self.catalog.labels.items())
        return digest([self.projections.catalog_digest, styles])


class Backstage:
    def __init__(self, workspace: "Workspace", store: Store) -> None:
        self._workspace, self._store = workspace, store
        self._loading, self._embedding = threading.Lock(), threading.Lock()
        with self.reading() as runner:
            log.info("Reading the collection")
            self._state, self._edition = pages.read_state(runner), _Edition(store, runner)

    @contextmanager
    def reading(self) -> Iterator[Runner]:
        with self._store.reading() as (session, _):
            yield session

    def catalog(self, runner: Runner | None = None) -> tuple[Catalog, pages.State]:
        if runner is not None:
            state = pages.read_state(runner)
            with self._loading:
                if state.holdings != self._state.holdings:
                    self._edition = _Edition(self._store, runner)
                elif state != self._state:
                    self._edition.catalog.painters = pages.read_painters(runner)
                self._state = state
        return self._edition.catalog, self._state

    def ask(self, runner: Runner, query: str, values: Mapping[str, Any]) -> list[pages.Row]:
        return run_cypher(runner, named_queries()[query].cypher, values)[1]

    def thumbnail(self, painting: str, side: int) -> bytes | None:
        gallery = self._edition.catalog.gallery
        file = gallery.works[gallery.row[painting]].file
        return thumbnail(self._store.path / "thumbnails", file, side) if file else None

    def find_artist(self, name: str) -> str:
        return self._edition.directory.find(name).id

    def search_artists(self, text: str) -> list[str]:
        return self._edition.names.search(text)

    def search_titles(self, text: str) -> list[str]:
        return self._edition.titles.search(text)

    def embed_words(self, text: str) -> Floats:
        with self._embedding, self._store.cache() as cache:
            vector: Floats = embed_texts([text], self._edition.catalog.model, cache)[0]
            return vector

    def embed_upload(self, image: IO[bytes]) -> str:
        with tempfile.TemporaryDirectory() as folder, self._embedding, self._store.cache() as cache:
            with (Path(folder) / "upload").open("w+b") as file:
                shutil.copyfileobj(image, file)
                file.seek(0)
                key = hashlib.file_digest(file, "sha256").hexdigest()
            if fault := embed_files({key: file.name}, self._edition.catalog.model, cache)[1].get(key):
                raise ArtlineageError(f"Cannot use that file: {fault}.")
        return key

    def uploaded(self, key: str) -> Floats:
        with self._store.cache() as cache:
            if (vector := cache.vectors(self._edition.catalog.model, [key]).get(key)) is None:
                raise ArtlineageError("That picture is no longer known here. Choose it again.")
        return vector

    def judge(self, artist: str, source: str, verdict: str | None, note: str | None) -> None:
        with self._store.session(write=True) as session:
            write_verdict(session, artist, source, verdict, note)

    def rank_again(self) -> None:
        with self._store.cache() as cache, self._store.writing() as sync:
            ranker = Ranker(sync.tx, cache, self._edition.catalog.model)
            ranker.rank(sync, read_settings(sync.tx), read_run(sync.tx).settings.get("where"), always=True)

    def artist_places(self) -> pd.DataFrame:
        return self._edition.projections.artists()

    def painting_places(self, by_style: bool, dimensions: int) -> pd.DataFrame:
        edition = self._edition
        if by_style:
            return edition.projections.styles(dimensions, edition.styles_digest(), self._workspace.styles.probabilities)
        return edition.projections.paintings(dimensions)

    def resemblances(self, years: int) -> list[Resemblance]:
        return self._edition.projections.resemblances(years)

    def evaluation(self) -> pd.DataFrame:
        projections, settings = self._edition.projections, self._state.settings
        with self.reading() as runner:
            documented = pages.read_pairs(runner, "KNOWN_INFLUENCED_BY")
            verdicts = read_verdicts(runner) if settings.get("method") == "informed" else None
        return projections.kept(
            "evaluation",
            [projections.catalog_digest, self._state.holdings, settings, documented, verdicts],
            lambda: self._workspace.evaluate(k=range(1, _LONGEST_LIST + 1), where=settings.get("where")),
        )

    def confusion(self) -> pd.DataFrame:
        edition = self._edition
        return edition.projections.kept("confusion", edition.styles_digest(), self._workspace.styles.confusion)

    def link_doubts(self) -> pd.DataFrame:
        return self._workspace.link_doubts()

    def settle_link(self, id: str, candidate: str | None, kind: str) -> None:
        self._workspace.settle_link(id, candidate, kind=kind)
