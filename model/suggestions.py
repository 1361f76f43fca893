"""An artist's best candidates, each with the evidence for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from artlineage.model.arrays import Floats, Ints, best_columns, chord, row_blocks
from artlineage.model.measures import CentroidDistance, all_pairs, median_match
from artlineage.model.oeuvres import Oeuvres
from artlineage.model.scorers import ByDistance, ImageScorer

PARTS = ("likeness", "standing", "dates", "documented", "names")
MOST_ECHOES = 3
THIN_BELOW = 3
STABLE_WITHIN = 5
# Each of so many resamplings of the artist meets each of so many of the candidates.
RESAMPLINGS = 10
_FEWEST_RIVALS = 25


class Echo(NamedTuple):
    work: str
    source: str
    distance: float


@dataclass(frozen=True, slots=True)
class Suggestion:
    artist: str
    source: str
    rank: int
    score: float
    parts: dict[str, float]
    distance: float
    support: int
    stability: float
    time_checked: bool
    echoes: list[Echo]

    @property
    def thin(self) -> bool:
        return self.support < THIN_BELOW


def suggest(scorer: ImageScorer, top: int, artists: Ints | None = None) -> Iterator[list[Suggestion]]:
    """Yield each artist's suggestions, best first."""
    oeuvres = scorer.oeuvres
    pairs = _PaintingPairs(oeuvres)
    for rows in row_blocks(oeuvres.everyone if artists is None else artists, len(oeuvres)):
        parts = scorer.parts(rows)
        order = scorer.order(rows, parts)
        checked = oeuvres.time_checked(rows)
        for line, rivals in enumerate(best_columns(order, max(top, _FEWEST_RIVALS))):
            artist, rivals = int(rows[line]), rivals[np.isfinite(order[line, rivals])]
            stabilities = _stabilities(scorer, artist, rivals, order[line, rivals]) if len(rivals) else np.zeros(0)
            suggestions = []
            for place, source in enumerate(rivals[:top].tolist()):
                shares = {part: float(parts[part][line, source]) if part in parts else 0.0 for part in PARTS}
                distance, echoes = pairs.closest(artist, source)
                suggestions.append(
                    Suggestion(
                        artist=oeuvres.artists[artist].id,
                        source=oeuvres.artists[source].id,
                        rank=place + 1,
                        score=sum(shares.values()),
                        parts=shares,
                        distance=float(scorer.table[artist, source]) if isinstance(scorer, ByDistance) else distance,
                        support=int(min(oeuvres.sets.sizes[artist], oeuvres.sets.sizes[source])),
                        stability=float(stabilities[place]),
                        time_checked=bool(checked[line, source]),
                        echoes=echoes,
                    )
                )
            yield suggestions


def nearest_artists(oeuvres: Oeuvres, distance: str = "cosine") -> Iterator[tuple[str, str, float]]:
    """Zhu et al.'s network: each artist, the one whose mean vector is nearest, and their similarity."""
    table = all_pairs(CentroidDistance(oeuvres.vectors, distance), oeuvres)
    for artist, distances in zip(oeuvres.artists, table, strict=True):
        if not np.isnan(distances).all():
            other = int(np.nanargmin(distances))
            gap = float(distances[other])
            yield artist.id, oeuvres.artists[other].id, 1 - gap if distance == "cosine" else 1 / (1 + gap)


def _stabilities(scorer: ImageScorer, artist: int, rivals: Ints, order: Floats) -> Floats:
    """How often each rival is among the artist's first few when everyone's paintings are drawn again."""
    sets, rng = scorer.oeuvres.sets, np.random.default_rng(artist)
    own, theirs = sets.take(np.array([artist])), sets.take(rivals)
    actual = scorer.worth(artist, scorer.resampling_measure.between(own, theirs))
    drawn = own.resampled(RESAMPLINGS, sets.members, rng), theirs.resampled(RESAMPLINGS, sets.members, rng)
    worth = scorer.worth(artist, scorer.resampling_measure.between(*drawn))
    trials = worth.reshape(RESAMPLINGS, len(rivals), RESAMPLINGS).transpose(0, 2, 1).reshape(-1, len(rivals))
    leaders = best_columns(order + trials - actual, STABLE_WITHIN)
    return np.bincount(leaders.ravel(), minlength=len(rivals)) / len(trials)


class _PaintingPairs:
    def __init__(self, oeuvres: Oeuvres) -> None:
        self.oeuvres = oeuvres
        self.sharing = oeuvres.sharing_pictures()
        years = np.array([work.years or (np.nan, np.nan) for work in oeuvres.works], dtype=float)
        self.earliest, self.latest = years.T.copy()
        # An undated work still falls within its artist's life.
        for row in np.flatnonzero(np.isnan(self.earliest)):
            maker = oeuvres.artists[oeuvres.position[oeuvres.works[row].artists[0]]]
            self.earliest[row], self.latest[row] = maker.born or -np.inf, maker.died or np.inf

    def closest(self, artist: int, source: int) -> tuple[float, list[Echo]]:
        """The pair's distance, and its closest paintings that could be in that order, each used once."""
        oeuvres = self.oeuvres
        own, theirs = oeuvres.sets[artist], oeuvres.sets[source]
        if (artist, source) in self.sharing:
            own, theirs = oeuvres.apart(artist, source), oeuvres.apart(source, artist)
        cosines = oeuvres.vectors[own] @ oeuvres.vectors[theirs].T
        distance = median_match(cosines)
        cosines[self.latest[own, None] < self.earliest[theirs]] = -np.inf
        echoes = []
        for _ in range(MOST_ECHOES):
            row, column = divmod(int(cosines.argmax()), len(theirs))
            if cosines[row, column] == -np.inf:
                break
            work, earlier = oeuvres.works[own[row]], oeuvres.works[theirs[column]]
            echoes.append(Echo(work.id, earlier.id, float(chord(cosines[row, column]))))
            cosines[row] = cosines[:, column] = -np.inf
        return distance, echoes
