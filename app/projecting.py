"""The slow tables behind the figures, each worked out once for a state of the collection."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import pandas as pd

from artlineage.graph.database import Runner
from artlineage.graph.read import read_collection, read_settings
from artlineage.graph.schema import read_summary
from artlineage.model.arrays import Floats
from artlineage.model.gallery import Gallery, Resemblance
from artlineage.model.methods import scorer_for
from artlineage.model.oeuvres import Oeuvres
from artlineage.model.projections import map_of_artists, tsne
from artlineage.model.settings import Settings
from artlineage.ranking import Ranker
from artlineage.shelf import digest, remembered
from artlineage.store import Store
from artlineage.stored_vectors import stored_vectors

_MOST_RESEMBLANCES = 2000


class Projections:
    """Holds the graph only while reading it, so that a long layout keeps no writer waiting."""

    def __init__(self, store: Store, runner: Runner) -> None:
        self._store, self.model = store, read_summary(runner).model or ""
        collection = read_collection(runner)
        collection = collection.with_works(sorted(collection.works, key=lambda work: work.id))
        with store.cache() as cache:
            self.gallery = Gallery(collection, stored_vectors(runner, cache, self.model, collection.works))

    def kept(self, name: str, inputs: object, compute: Callable[[], pd.DataFrame]) -> pd.DataFrame:
        """A table that depends on the paintings' vectors and on `inputs`."""
        return remembered(self._store.path / "views", name, [self._vectors_digest, inputs], compute)

    def artists(self) -> pd.DataFrame:
        """By the ranking's own distance where it has one, else by the default of Saleh et al."""
        with self._store.reading() as (session, _):
            settings = read_settings(session)
        if settings.method not in ("paper", "centroid"):
            settings = settings.changed(method="paper")

        def compute() -> pd.DataFrame:
            oeuvres = self._oeuvres(settings)
            places = (
                map_of_artists(scorer_for(settings, oeuvres).measure, oeuvres.sets)
                if len(oeuvres) > 1
                else np.zeros((len(oeuvres), 2))
            )
            return _placed([artist.id for artist in oeuvres.artists], places)

        return self.kept("artists", [self.catalog_digest, settings.changed(top=1)], compute)

    def paintings(self, dimensions: int) -> pd.DataFrame:
        ids, vectors = list(self.gallery.row), self.gallery.vectors
        return self.kept(f"paintings-{dimensions}d", None, lambda: _placed(ids, tsne(vectors, dimensions)))

    def styles(self, dimensions: int, labels: object, probabilities: Callable[[], pd.DataFrame]) -> pd.DataFrame:
        def compute() -> pd.DataFrame:
            table = self.kept("probabilities", labels, probabilities).sort_index()
            return _placed(list(table.index), tsne(table.to_numpy(np.float32), dimensions))

        return self.kept(f"styles-{dimensions}d", labels, compute)

    def resemblances(self, years: int) -> list[Resemblance]:
        def compute() -> pd.DataFrame:
            return pd.DataFrame(self.gallery.closest_across(years, _MOST_RESEMBLANCES), columns=Resemblance._fields)

        table = self.kept(f"resemblances-{years}", self.catalog_digest, compute)
        return [Resemblance(*row) for row in table.itertuples(index=False)]

    @cached_property
    def catalog_digest(self) -> str:
        """Changes when a work's makers, years or flags do, or an artist."""
        works = [(work.artists, work.picture, work.years, work.flags) for work in self.gallery.works]
        return digest([works, sorted(self.gallery.collection.artists.items())])

    @cached_property
    def _vectors_digest(self) -> str:
        return digest([self.model, [(work.id, work.vector_key) for work in self.gallery.works]])

    def _oeuvres(self, settings: Settings) -> Oeuvres:
        with self._store.reading() as (session, _), self._store.cache() as cache:
            return Ranker(session, cache, self.model).oeuvres(self.gallery.collection, settings)


def _placed(ids: list[str], places: Floats) -> pd.DataFrame:
    return pd.DataFrame({"id": ids, **dict(zip("xyz", places.astype(float).round(5).T, strict=False))})
