"""Every painting's vector and years side by side, for questions that compare one painting with all the others."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from artlineage.model.arrays import Bools, Floats, Ints, best_columns, row_blocks
from artlineage.model.collection import Collection
from artlineage.model.suggestions import THIN_BELOW


class Match(NamedTuple):
    painting: str
    similarity: float


class Resemblance(NamedTuple):
    work: str
    source: str
    similarity: float


class Gallery:
    def __init__(self, collection: Collection, vectors: Floats) -> None:
        """`vectors` has a row for each of the collection's works."""
        self.collection, self.works, self.vectors = collection, collection.works, vectors
        self.row = {work.id: row for row, work in enumerate(self.works)}
        self.rows_of: dict[str, list[int]] = defaultdict(list)
        spans = np.full((len(self.works), 2), np.nan)
        for row, work in enumerate(self.works):
            for artist in work.artists:
                self.rows_of[artist].append(row)
            if work.years:
                spans[row] = work.years
            elif work.artists and (period := collection.artists[work.artists[0]].period):
                spans[row] = period.start, period.end
        self.rows_of = dict(self.rows_of)
        # An undated work falls somewhere in its artist's period.
        self.earliest, self.latest = spans.T.copy()
        self._makers = _numbered(work.artists[0] if work.artists else f"nobody {work.id}" for work in self.works)
        self._pictures = _numbered(work.picture for work in self.works)

    def nearest(self, vector: Floats, count: int) -> list[Match]:
        return self._best(self.vectors @ vector, np.ones(len(self.works), dtype=bool), count)

    def around(self, painting: str, count: int) -> dict[str, list[Match]]:
        """A painting's nearest works: others' that are certainly earlier, certainly later or neither, and its own."""
        row = self.row[painting]
        cosines = self.vectors @ self.vectors[row]
        own = np.zeros(len(self.works), dtype=bool)
        for artist in self.works[row].artists:
            own[self.rows_of[artist]] = True
        others = ~own & (self._pictures != self._pictures[row])
        own[row] = False
        earlier, later = self.latest < self.earliest[row], self.earliest > self.latest[row]
        groups = {
            "earlier": others & earlier,
            "later": others & later,
            "contemporary": others & ~earlier & ~later,
            "own": own,
        }
        return {name: self._best(cosines, among, count) for name, among in groups.items()}

    def by_typicality(self, rows: list[int]) -> list[str]:
        """The ids of these works, from the nearest to their mean to the farthest."""
        vectors = self.vectors[rows]
        return [self.works[rows[index]].id for index in np.argsort(-(vectors @ vectors.sum(axis=0)))]

    def closest_between(self, artist: str, other: str, count: int) -> list[Resemblance]:
        """Two artists' most alike works, in whichever order of time. Each work is used once."""
        own, theirs = (np.array(self.rows_of.get(each, []), dtype=int) for each in (artist, other))
        cosines = self.vectors[own] @ self.vectors[theirs].T
        cosines[self._pictures[own, None] == self._pictures[theirs]] = -np.inf
        found: list[Resemblance] = []
        while len(found) < count and cosines.size:
            row, column = divmod(int(cosines.argmax()), len(theirs))
            if cosines[row, column] == -np.inf:
                break
            found.append(
                Resemblance(self.works[own[row]].id, self.works[theirs[column]].id, float(cosines[row, column]))
            )
            cosines[row] = cosines[:, column] = -np.inf
        return found

    def closest_across(self, years: int, count: int) -> list[Resemblance]:
        """The most alike works by two artists of which the source is at least so many years older.

        Each picture and each pair of artists comes once. Artists with too few works to judge by stay out.
        """
        found: list[Resemblance] = []
        used: set[object] = set()
        for similarity, row, source in sorted(self._nearest_older(years), reverse=True):
            makers = self.works[row].artists, self.works[source].artists
            marks = (self._pictures[row], self._pictures[source], (makers[0][0], makers[1][0]))
            if set(makers[0]).isdisjoint(makers[1]) and used.isdisjoint(marks):
                used.update(marks)
                found.append(Resemblance(self.works[row].id, self.works[source].id, similarity))
                if len(found) == count:
                    break
        return found

    def _nearest_older(self, years: int) -> Iterator[tuple[float, int, int]]:
        supported = [bool(work.artists) and len(self.rows_of[work.artists[0]]) >= THIN_BELOW for work in self.works]
        eligible = np.flatnonzero(np.array(supported, dtype=bool) & ~np.isnan(self.latest))
        # In order of time, a block of works need only meet the sources up to its last.
        sources = eligible[np.argsort(self.latest[eligible], kind="stable")]
        vectors, ends = self.vectors[sources], self.latest[sources]
        for rows in row_blocks(eligible[np.argsort(self.earliest[eligible], kind="stable")], len(sources) // 4):
            reach = np.searchsorted(ends, self.earliest[rows] - years, side="right")
            older = sources[: reach[-1]]
            if not len(older):
                continue
            cosines = self.vectors[rows] @ vectors[: len(older)].T
            barred = np.arange(len(older)) >= reach[:, None]
            barred |= self._makers[rows, None] == self._makers[older]
            barred |= self._pictures[rows, None] == self._pictures[older]
            cosines[barred] = -np.inf
            best = cosines.argmax(axis=1)
            for row, source, cosine in zip(rows, older[best], cosines[np.arange(len(rows)), best], strict=True):
                if np.isfinite(cosine):
                    yield float(cosine), int(row), int(source)

    def _best(self, cosines: Floats, among: Bools, count: int) -> list[Match]:
        rows = np.flatnonzero(among)
        best = rows[best_columns(cosines[None, rows], count)[0]] if len(rows) else rows
        return [Match(self.works[row].id, float(cosines[row])) for row in best]


def _numbered(names: Iterable[str]) -> Ints:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], dtype=np.int32)
