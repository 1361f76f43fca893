"""Joining the stored collection, its vectors and a method."""

import hashlib
import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from itertools import chain

import numpy as np

from artlineage.filters import Where, narrowed
from artlineage.flagging import Flags, find_flags
from artlineage.graph.answers import Evidence
from artlineage.graph.capacity import require_room
from artlineage.graph.database import Runner
from artlineage.graph.read import count_suggestions, read_collection, read_run, read_settings
from artlineage.graph.sync import Sync
from artlineage.graph.write_suggestions import suggestion_properties, write_suggestions
from artlineage.ingest.cache import Cache
from artlineage.ingest.embedding import embed_paths, embed_texts
from artlineage.ingest.encoders import reads_text
from artlineage.ingest.pictures import FilePictures
from artlineage.ingest.progress import progress
from artlineage.model.arrays import Floats
from artlineage.model.collection import Collection, Pair, Work
from artlineage.model.errors import ArtlineageError
from artlineage.model.methods import scorer_for
from artlineage.model.oeuvres import Oeuvres
from artlineage.model.scorers import ImageScorer
from artlineage.model.settings import Settings
from artlineage.model.suggestions import Suggestion, nearest_artists, suggest
from artlineage.stored_vectors import stored_vectors

log = logging.getLogger(__name__)


@dataclass
class Ranker:
    runner: Runner
    cache: Cache
    model: str

    def oeuvres(self, collection: Collection, settings: Settings) -> Oeuvres:
        def vectors_of(works: Sequence[Work]) -> Floats:
            return self._stored(works) if settings.features == "clip" else self._described(works, settings.features)

        if settings.skip_flagged:
            flags = self.flags(collection.works)
            collection = collection.with_works(
                work for work, own in zip(collection.works, flags, strict=True) if not own
            )
        return Oeuvres(collection, vectors_of, settings.keep_duplicates)

    def flags(self, works: Sequence[Work]) -> list[Flags]:
        """Works that `styles clean` has not seen are examined now."""
        known = [work.flags for work in works]
        if None not in known:
            return known
        pictures = FilePictures.of(self.cache, [work.file for work in works], self.model, self._stored(works))
        return find_flags(pictures, known)

    def scorer(self, oeuvres: Oeuvres, settings: Settings, pairs: Iterable[Pair]) -> ImageScorer:
        require_two_artists(oeuvres)
        names = None
        if settings.method == "informed" and reads_text(self.model):
            names = embed_texts([f"a painting by {artist.name}" for artist in oeuvres.artists], self.model, self.cache)
        return scorer_for(settings, oeuvres, pairs, names)

    def suggest_for(self, artist: str, collection: Collection, settings: Settings) -> list[Evidence]:
        """Suggestions for a part of the collection, which the graph does not hold."""
        oeuvres = self.oeuvres(collection, settings)
        if artist not in oeuvres.position:
            raise ArtlineageError(f"None of the works of {collection.artists[artist].name} is in that selection.")
        scorer = self.scorer(oeuvres, settings, collection.accepted)
        found = next(suggest(scorer, settings.top, np.array([oeuvres.position[artist]])))
        return [(each.source, suggestion_properties(each, settings.method), each.echoes) for each in found]

    def rank(self, sync: Sync, settings: Settings, where: Where | None = None, always: bool = False) -> int:
        """Write the suggestions, unless they would be the same. Returns how many the graph then holds."""
        collection = narrowed(self.runner, read_collection(self.runner), where)
        described = settings.in_effect() | ({"where": dict(where)} if where else {})
        fingerprint, run = self._fingerprint(collection, settings), read_run(self.runner)
        if not always and (run.fingerprint, run.suggestions) == (fingerprint, count_suggestions(self.runner)):
            return run.suggestions
        oeuvres = self.oeuvres(collection, settings)
        require_room(sync.memory_limit, 0, 0, settings.most_suggestions(len(oeuvres)) - run.suggestions)
        suggestions: Iterable[Suggestion] = ()
        nearest: Iterable[tuple[str, str, float]] = ()
        if len(oeuvres) < 2:
            log.warning("Fewer than two artists have works to compare, so there are no suggestions.")
        else:
            log.info("Ranking %s artists by the method '%s'", f"{len(oeuvres):,}", settings.method)
            scorer = self.scorer(oeuvres, settings, collection.accepted)
            suggestions = chain.from_iterable(_with_progress(suggest(scorer, settings.top), len(oeuvres)))
            nearest = list(nearest_artists(oeuvres, settings.distance if settings.method == "centroid" else "cosine"))
        write_suggestions(sync, suggestions, nearest, self.model, described, fingerprint)
        return count_suggestions(self.runner)

    def refresh(self, sync: Sync) -> int:
        """Repeat the present run, its selection included, if what it ranked has changed."""
        return self.rank(sync, read_settings(self.runner), read_run(self.runner).settings.get("where"))

    def _fingerprint(self, collection: Collection, settings: Settings) -> str:
        inputs = [
            version("artlineage"),
            self.model,
            settings.in_effect(),
            sorted(collection.artists.items()),
            sorted((work.id, work.vector_key, work.artists, work.picture, work.years) for work in collection.works),
            sorted((work.id, work.flags) for work in collection.works) if settings.skip_flagged else None,
            sorted(collection.accepted) if settings.method == "informed" else None,
        ]
        return hashlib.sha256(repr(inputs).encode()).hexdigest()[:32]

    def _stored(self, works: Sequence[Work]) -> Floats:
        return stored_vectors(self.runner, self.cache, self.model, works)

    def _described(self, works: Sequence[Work], descriptor: str) -> Floats:
        _, contents = embed_paths({work.file for work in works if work.file}, descriptor, self.cache)
        keys = [str(contents.get(work.file or "")) for work in works]
        vectors = self.cache.vectors(descriptor, keys)
        if lacking := [work for work, key in zip(works, keys, strict=True) if key not in vectors]:
            raise ArtlineageError(
                f"{descriptor.upper()} is computed from the images, and {len(lacking):,} cannot be read, "
                f"such as {lacking[0].file or lacking[0].id}."
            )
        return np.array([vectors[key] for key in keys])


def require_two_artists(oeuvres: Oeuvres) -> None:
    if len(oeuvres) < 2:
        raise ArtlineageError("Fewer than two artists have works to compare.")


def _with_progress(per_artist: Iterable[list[Suggestion]], total: int) -> Iterable[list[Suggestion]]:
    with progress("Gathering evidence", total, "artists") as bar:
        for suggestions in per_artist:
            yield suggestions
            bar.update()
