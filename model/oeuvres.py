"""A collection laid out in arrays: each artist's set of works and their dates."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np

from artlineage.model.arrays import Bools, Floats, Ints
from artlineage.model.collection import Collection, Pair, Work
from artlineage.model.errors import ArtlineageError
from artlineage.model.periods import AGE_AT_START
from artlineage.model.sets import Sets

MOST_ARTISTS = 30_000
# A picture under more artists than this is a placeholder, such as "no image available", and is nobody's work.
MOST_HOLDERS = 8

VectorsOf = Callable[[Sequence[Work]], Floats]


class Oeuvres:
    """Artists and works are ordered by content alone, so names cannot even break a tie."""

    def __init__(self, collection: Collection, vectors_of: VectorsOf, keep_duplicates: bool = False) -> None:
        works = [replace(work, picture=work.id) for work in collection.works] if keep_duplicates else collection.works
        holders: dict[str, set[str]] = defaultdict(set)
        for work in works:
            holders[work.picture].update(work.artists)
        self.works = sorted(
            (work for work in works if work.artists and len(holders[work.picture]) <= MOST_HOLDERS),
            key=lambda work: (work.vector_key, work.id),
        )
        self._shared = [owners for owners in holders.values() if 1 < len(owners) <= MOST_HOLDERS]
        rows_of: dict[str, list[int]] = defaultdict(list)
        for row, work in enumerate(self.works):
            for artist in work.artists:
                rows_of[artist].append(row)
        if len(rows_of) > MOST_ARTISTS:
            raise ArtlineageError(f"{len(rows_of):,} artists are more than the {MOST_ARTISTS:,} that can be ranked.")
        ids = sorted(rows_of, key=lambda artist: (len(rows_of[artist]), rows_of[artist]))
        self.artists = [collection.artists[artist] for artist in ids]
        self.position = {artist: index for index, artist in enumerate(ids)}
        self.everyone: Ints = np.arange(len(ids))
        self.sets = Sets.of([rows_of[artist] for artist in ids]) if ids else Sets(self.everyone, self.everyone)
        self.vectors = vectors_of(self.works)
        self.pictures: Ints = np.unique([work.picture for work in self.works], return_inverse=True)[1]

        self.start: Floats = np.array([each.period.start if each.period else np.nan for each in self.artists], float)
        self.end: Floats = np.array([each.period.end if each.period else np.nan for each in self.artists], float)
        born = np.array([each.born for each in self.artists], float)
        self.born: Floats = np.where(np.isnan(born), self.start - AGE_AT_START, born)

    def __len__(self) -> int:
        return len(self.artists)

    def seniority(self, rows: Ints) -> Floats:
        """How many years earlier each candidate was born; NaN when either artist is undated."""
        return self.born[rows, None] - self.born

    def time_checked(self, rows: Ints) -> Bools:
        return ~np.isnan(self.end[rows, None] + self.start)

    def allowed(self, rows: Ints) -> Bools:
        """Equation 2 of Saleh et al.: a candidate must have started before the artist stopped."""
        return np.asarray(~(self.end[rows, None] < self.start) & (rows[:, None] != self.everyone))

    def positions(self, pairs: Iterable[Pair]) -> Ints:
        """A row of two positions for each pair whose artists both have works here."""
        known = sorted(
            (self.position[a], self.position[b]) for a, b in pairs if a in self.position and b in self.position
        )
        return np.array([pair for pair in known if pair[0] != pair[1]], dtype=int).reshape(-1, 2)

    def sharing_pictures(self) -> set[tuple[int, int]]:
        """Ordered pairs of artists who have a picture in common: a duplicate or a joint work."""
        return {(self.position[a], self.position[b]) for owners in self._shared for a, b in permutations(owners, 2)}

    def apart(self, artist: int, other: int) -> Ints:
        """The artist's works, less the pictures that the other has too."""
        works = self.sets[artist]
        return works[~np.isin(self.pictures[works], self.pictures[self.sets[other]])]
