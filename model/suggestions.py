"""An artist's best candidates, each with the evidence for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from artlineage.model.arrays import Bools, Floats, Ints, best_columns, row_blocks
from artlineage.model.echoes import Echo, PaintingPairs
from artlineage.model.measures import CentroidDistance, all_pairs
from artlineage.model.oeuvres import Oeuvres
from artlineage.model.scorers import ByDistance, ImageScorer
from artlineage.model.workers import on_every_core

PARTS = ("likeness", "standing", "dates", "documented", "names")
THIN_BELOW = 3
STABLE_WITHIN = 5
# Each of so many resamplings of the artist meets each of so many of the candidates.
RESAMPLINGS = 10
_FEWEST_RIVALS = 25
_ARTISTS_AT_ONCE = 8
_THREADS_FROM_SIZE = 12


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
    """Each artist's suggestions, best first."""
    oeuvres = scorer.oeuvres
    pairs = PaintingPairs(oeuvres)

    def explain(lot: list[_Shortlist]) -> list[list[Suggestion]]:
        return [_explained(scorer, pairs, each, top) for each in lot]

    shortlists = _shortlists(scorer, oeuvres.everyone if artists is None else artists, max(top, _FEWEST_RIVALS))
    lots = iter(lambda: list(islice(shortlists, _ARTISTS_AT_ONCE)), [])
    # With few works to each artist the time goes to Python itself, which threads would only slow.
    if len(oeuvres.works) < _THREADS_FROM_SIZE * len(oeuvres):
        return chain.from_iterable(map(explain, lots))
    return chain.from_iterable(on_every_core(explain, lots))


class _Shortlist(NamedTuple):
    artist: int
    rivals: Ints
    order: Floats
    parts: Floats
    time_checked: Bools


def _shortlists(scorer: ImageScorer, artists: Ints, count: int) -> Iterator[_Shortlist]:
    for rows in row_blocks(artists, len(scorer.oeuvres)):
        parts = scorer.parts(rows)
        order, checked = scorer.order(rows, parts), scorer.oeuvres.time_checked(rows)
        for line, best in enumerate(best_columns(order, count)):
            rivals = best[np.isfinite(order[line, best])]
            shares = [parts[part][line, rivals] if part in parts else np.zeros(len(rivals)) for part in PARTS]
            yield _Shortlist(int(rows[line]), rivals, order[line, rivals], np.array(shares).T, checked[line, rivals])


def _explained(scorer: ImageScorer, pairs: PaintingPairs, shortlist: _Shortlist, top: int) -> list[Suggestion]:
    oeuvres, artist, sources = scorer.oeuvres, shortlist.artist, shortlist.rivals[:top]
    if not len(sources):
        return []
    stabilities = _stabilities(scorer, artist, shortlist.rivals, shortlist.order).tolist()
    supports = np.minimum(oeuvres.sets.sizes[artist], oeuvres.sets.sizes[sources]).tolist()
    shares, checked = shortlist.parts.tolist(), shortlist.time_checked.tolist()
    own_distances = scorer.table[artist, sources].tolist() if isinstance(scorer, ByDistance) else None
    return [
        Suggestion(
            artist=oeuvres.artists[artist].id,
            source=oeuvres.artists[sources[place]].id,
            rank=place + 1,
            score=sum(shares[place]),
            parts=dict(zip(PARTS, shares[place], strict=True)),
            distance=own_distances[place] if own_distances else distance,
            support=supports[place],
            stability=stabilities[place],
            time_checked=checked[place],
            echoes=echoes,
        )
        for place, (distance, echoes) in enumerate(pairs.closest(artist, sources))
    ]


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
