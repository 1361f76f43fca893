"""Measuring methods against documented pairs, always beside their baselines."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from artlineage.graph.database import Runner
from artlineage.graph.read import read_people
from artlineage.graph.schema import Summary
from artlineage.ingest.assemble import match_pairs
from artlineage.ingest.directory import Directory
from artlineage.ingest.notes import Notes
from artlineage.ingest.truth import read_truth
from artlineage.model.collection import Collection, Pair
from artlineage.model.errors import ArtlineageError
from artlineage.model.measures import PercentileDistance
from artlineage.model.methods import baselines_for
from artlineage.model.metrics import place, recall_rows
from artlineage.model.scorers import ByDistance, Scorer
from artlineage.model.settings import FEATURES, Settings
from artlineage.model.spaces import Euclidean, Manifold
from artlineage.ranking import Ranker, require_two_artists

log = logging.getLogger(__name__)

PAPER_QS = (1, 10, 50, 90, 99)
PAPER_KS = (5, 10, 15, 20, 25)


@dataclass(frozen=True)
class Truth:
    pairs: frozenset[Pair]
    unknown: list[tuple[str, str]]


def load_truth(runner: Runner, summary: Summary, collection: Collection, file: str | Path | None) -> Truth:
    """The user's verdicts are never truth."""
    truth = Truth(collection.documented, summary.unmatched)
    if file is not None:
        notes = Notes()
        matched, unmatched = match_pairs(read_truth(file, notes), Directory(read_people(runner)))
        notes.tell()
        truth = Truth(frozenset(matched), unmatched)
    if truth.unknown:
        log.warning("%d pairs are left out, as they do not name two artists of this collection:", len(truth.unknown))
        for artist, source in truth.unknown:
            log.warning("  %s ← %s", artist, source)
    if not truth.pairs:
        raise ArtlineageError(
            "There is no documented pair between two of this collection's artists. "
            "Give some with `ingest --influences FILE` or `evaluate --truth FILE`."
        )
    return truth


def evaluate(
    ranker: Ranker, collection: Collection, truth: Truth, settings: Settings, ks: Sequence[int]
) -> list[dict[str, Any]]:
    oeuvres = ranker.oeuvres(collection, settings)
    learned = collection.accepted | (truth.pairs - collection.rejected)
    scorers: dict[str, Scorer] = {settings.method: ranker.scorer(oeuvres, settings, learned)}
    scorers |= baselines_for(settings.method, oeuvres, learned)
    return [
        {"method": name, **row, "pairs": len(truth.pairs), "unknown": len(truth.unknown)}
        for name, scorer in scorers.items()
        for row in recall_rows(place(scorer, truth.pairs), ks)
    ]


def paper_tables(
    ranker: Ranker, collection: Collection, truth: Truth, settings: Settings, only_features: str | None
) -> list[dict[str, Any]]:
    """Saleh et al.'s tables: recall for each feature, painting distance and q."""

    def recalls(scorer: Scorer) -> dict[str, float]:
        placings = place(scorer, truth.pairs)
        return {f"recall@{k}": float(100 * placings.hits(k).mean()) for k in PAPER_KS}

    rows: list[dict[str, Any]] = []
    for feature in [only_features] if only_features else FEATURES:
        oeuvres = ranker.oeuvres(collection, settings.changed(features=feature))
        require_two_artists(oeuvres)
        spaces: dict[str, Euclidean | Manifold] = {
            "euclidean": Euclidean(oeuvres.vectors),
            "manifold": Manifold(oeuvres.vectors, settings.neighbours),
        }
        for distance, q in product(spaces, PAPER_QS):
            scorer = ByDistance(oeuvres, PercentileDistance(spaces[distance], q, settings.symmetric))
            rows.append({"method": "paper", "features": feature, "distance": distance, "q": q, **recalls(scorer)})
    return rows + [{"method": name, **recalls(scorer)} for name, scorer in baselines_for("paper", oeuvres).items()]
