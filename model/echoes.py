"""The painting pairs that are the evidence for a suggestion."""

from typing import NamedTuple

import numpy as np

from artlineage.model.arrays import Floats, Ints, chord
from artlineage.model.oeuvres import Oeuvres
from artlineage.model.sets import Sets

MOST_ECHOES = 3
_MOST_CELLS = 8_000_000


class Echo(NamedTuple):
    work: str
    source: str
    distance: float


class PaintingPairs:
    def __init__(self, oeuvres: Oeuvres) -> None:
        self.oeuvres = oeuvres
        self.sharing = oeuvres.sharing_pictures()
        years = np.array([work.years or (np.nan, np.nan) for work in oeuvres.works], dtype=float)
        self.earliest, self.latest = years.T.copy()
        # An undated work still falls within its artist's life.
        for row in np.flatnonzero(np.isnan(self.earliest)):
            maker = oeuvres.artists[oeuvres.position[oeuvres.works[row].artists[0]]]
            self.earliest[row], self.latest[row] = maker.born or -np.inf, maker.died or np.inf

    def closest(self, artist: int, sources: Ints) -> list[tuple[float, list[Echo]]]:
        """For each source: the paper's default distance, and the closest pairs that could be in that order."""
        oeuvres, own, found = self.oeuvres, self.oeuvres.sets[artist], {}
        for source in sources.tolist():
            if (artist, source) in self.sharing:
                (found[source],) = self._compare(
                    oeuvres.apart(artist, source), Sets.of([oeuvres.apart(source, artist)])
                )
        others = np.array([source for source in sources.tolist() if source not in found], dtype=int)
        theirs = oeuvres.sets.take(others)
        for block in theirs.blocks(_MOST_CELLS // len(own) + 1) if len(others) else ():
            found.update(zip(others[block].tolist(), self._compare(own, theirs.take(block)), strict=True))
        return [found[source] for source in sources.tolist()]

    def _compare(self, own: Ints, theirs: Sets) -> list[tuple[float, list[Echo]]]:
        vectors, works, owners = self.oeuvres.vectors, self.oeuvres.works, theirs.owners
        starts, everyone = theirs.bounds[:-1], np.arange(len(theirs.members))
        cosines = vectors[own] @ vectors[theirs.members].T
        matches = np.sort(chord(np.maximum.reduceat(cosines, starts, axis=1)), axis=0)
        distances: Floats = (matches[(len(own) - 1) // 2] + matches[len(own) // 2]) / 2
        np.putmask(cosines, self.latest[own, None] < self.earliest[theirs.members], -np.inf)
        echoes: list[list[Echo]] = [[] for _ in starts]
        for _ in range(min(MOST_ECHOES, len(own))):
            peaks = cosines.max(axis=0)
            best = np.maximum.reduceat(peaks, starts)
            columns = np.minimum.reduceat(np.where(peaks == best[owners], everyone, len(everyone)), starts)
            rows = cosines[:, columns].argmax(axis=0)
            pairs = zip(echoes, own[rows].tolist(), theirs.members[columns].tolist(), chord(best).tolist(), strict=True)
            for found, work, earlier, distance in pairs:
                if distance < np.inf:
                    found.append(Echo(works[work].id, works[earlier].id, distance))
            cosines[rows[owners], everyone] = cosines[:, columns] = -np.inf  # Each painting serves a pair once.
        return list(zip(distances.tolist(), echoes, strict=True))
