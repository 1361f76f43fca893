"""A collection as the influence methods see it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from artlineage.model.periods import Period, Years

Pair = tuple[str, str]
"""An artist's id, then the id of one who influenced them."""

OWN_HAND = ("artist", "attributed")
"""The attributions under which a work counts as the artist's."""


@dataclass(frozen=True)
class Artist:
    id: str
    name: str
    born: int | None = None
    died: int | None = None
    period: Period | None = None


@dataclass(frozen=True)
class Work:
    id: str
    vector_key: str
    artists: tuple[str, ...]
    picture: str
    """The same for every reproduction of one picture."""
    years: Years | None = None
    file: str | None = None
    flags: list[str] | None = None


@dataclass(frozen=True)
class Collection:
    artists: dict[str, Artist]
    works: list[Work]
    documented: frozenset[Pair] = field(default_factory=frozenset)
    confirmed: frozenset[Pair] = field(default_factory=frozenset)
    rejected: frozenset[Pair] = field(default_factory=frozenset)

    @property
    def accepted(self) -> frozenset[Pair]:
        """The pairs to learn from: the user's verdicts overrule the documents."""
        return (self.documented | self.confirmed) - self.rejected

    def with_works(self, works: Iterable[Work]) -> "Collection":
        return replace(self, works=list(works))

    def thinned(self, most_works: int, seed: int) -> "Collection":
        """At most so many works per artist, drawn at random."""
        taken: dict[str, int] = defaultdict(int)
        ordered = sorted(self.works, key=lambda work: (work.vector_key, work.id))
        kept = []
        for index in np.random.default_rng(seed).permutation(len(ordered)):
            work = ordered[index]
            if artists := tuple(artist for artist in work.artists if taken[artist] < most_works):
                kept.append(replace(work, artists=artists))
                for artist in artists:
                    taken[artist] += 1
        return self.with_works(kept)

    def during(self, artist_id: str, years: Years) -> "Collection":
        """The artist as they were in those years, among the works that could have existed by then."""

        def belongs(work: Work) -> bool:
            if work.years is None:
                return artist_id not in work.artists
            return work.years.first <= years.last and (artist_id not in work.artists or work.years.last >= years.first)

        artist = self.artists[artist_id]
        start = artist.period.start if artist.period else years.first
        end = min(years.last, artist.period.end) if artist.period else years.last
        then = replace(artist, period=Period(min(start, end), end, "given"))
        return replace(self, artists={**self.artists, artist_id: then}, works=list(filter(belongs, self.works)))
