"""Fit the weights of our methods, and measure them by cross-validation over artists.

    python benchmarks/fit_weights.py DATA [--write]

DATA holds saleh-*.csv and wikiart-*.csv. An artist falls in the same fold in both sets, so the pairs that the sets
share are never on both sides of a split. Each figure is the mean over several random divisions into folds.
"""

import argparse
import json
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from artlineage import Workspace
from artlineage.graph.read import read_collection
from artlineage.model.collection import Collection
from artlineage.model.informed import InformedWithoutImages
from artlineage.model.methods import baselines_for
from artlineage.model.metrics import place
from artlineage.model.oeuvres import Oeuvres
from artlineage.model.scorers import Scorer
from artlineage.model.settings import Settings
from artlineage.model.visual import Weighted, Weights
from artlineage.ranking import Ranker

SETS = ("saleh", "wikiart")
RANKERS = ("visual", "informed", "informed without images")
FOLDS, DIVISIONS, RIDGE = 5, 10, 0.5
KS = (5, 10, 25)


@dataclass
class Problem:
    collection: Collection
    oeuvres: Oeuvres
    scorers: dict[str, Scorer]

    def weighted(self, name: str) -> Weighted:
        scorer = self.scorers[name]
        assert isinstance(scorer, Weighted)
        return scorer


def problems(workspace: Workspace, works: list[int | None]) -> Iterator[Problem]:
    with workspace._store.reading() as (session, summary), workspace._store.cache() as cache:
        whole, ranker = read_collection(session), Ranker(session, cache, summary.model or "")
        for seed, most in enumerate(works):
            collection = whole.thinned(most, seed) if most else whole
            oeuvres, pairs = ranker.oeuvres(collection, Settings()), collection.documented
            scorers = baselines_for("paper", oeuvres)
            for method in ("paper", "centroid", "visual", "informed"):
                scorers[method] = ranker.scorer(oeuvres, Settings().changed(method=method), pairs)
            scorers["informed without images"] = InformedWithoutImages(oeuvres, pairs)
            yield Problem(collection, oeuvres, scorers)


def fit(training: list[Problem], name: str, uses: Callable[[str], bool]) -> Weights:
    """A softmax over each artist's candidates, by maximum likelihood of the documented ones."""
    batches = []
    for problem in training:
        oeuvres = problem.oeuvres
        artists, sources = oeuvres.positions(pair for pair in problem.collection.documented if uses(pair[0])).T
        terms = problem.weighted(name).terms(artists)
        values = np.stack(list(terms.values()), axis=-1)
        allowed = oeuvres.allowed(artists) & ~np.isnan(values).any(axis=-1)
        possible = allowed[np.arange(len(artists)), sources]
        batches.append((np.nan_to_num(values[possible]), allowed[possible], sources[possible]))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = RIDGE * weights @ weights / 2, RIDGE * weights
        for values, allowed, sources in batches:
            shares, lines = log_softmax(np.where(allowed, values @ weights, -1e9), axis=1), np.arange(len(sources))
            total -= shares[lines, sources].sum()
            slope = slope + np.einsum("ij,ijk->k", np.exp(shares), values) - values[lines, sources].sum(axis=0)
        return total, slope

    fitted = minimize(loss, np.zeros(len(terms)), jac=True).x.round(3).tolist()
    # A term that is zero throughout these sets cannot be fitted, and keeps the weight that it has in `visual`.
    return {term: weight for term, weight in zip(terms, fitted, strict=True) if terms[term].any()}


def sums(scorer: Scorer, pairs: list[tuple[str, str]]) -> np.ndarray:
    placings = place(scorer, pairs)
    return np.array([*(100 * placings.hits(k).sum() for k in KS), placings.reciprocal_ranks().sum()])


def cross_validate(training: list[Problem], tested: list[Problem], name: str) -> list[np.ndarray]:
    artists = sorted({artist for problem in training for artist, _ in problem.collection.documented})
    totals = [np.zeros(len(KS) + 1) for _ in tested]
    for division in range(DIVISIONS):
        for fold in np.array_split(np.random.default_rng(division).permutation(artists), FOLDS):
            held_out = set(fold)
            weights = fit(training, name, lambda artist, held_out=held_out: artist not in held_out)
            for total, problem in zip(totals, tested, strict=True):
                problem.weighted(name).weights |= weights
                total += sums(problem.scorers[name], [p for p in problem.collection.documented if p[0] in held_out])
    return [total / DIVISIONS for total in totals]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--workspaces", type=Path, help="a folder to keep the two workspaces in, to embed only once")
    parser.add_argument("--model", help="an open_clip model other than the default")
    parser.add_argument("--write", action="store_true", help="save the weights fitted on all artists")
    arguments = parser.parse_args()
    works = [None, *[3] * 5, *[1] * 5]
    labels, tested = [], []
    with tempfile.TemporaryDirectory() as scratch:
        for name in SETS:
            workspace = Workspace((arguments.workspaces or Path(scratch)) / name, local=True)
            try:
                files = (arguments.data / f"{name}-{part}.csv" for part in ("paintings", "artists", "influences"))
                workspace.ingest(*files, model=arguments.model)
                tested += problems(workspace, works)
            finally:
                workspace.db.stop()
            labels += [(name, most or "all") for most in works]
    training = [problem for problem, (_, most) in zip(tested, labels, strict=True) if most == "all"]

    print("set, works per artist, method: recall at 5 / 10 / 25, mean reciprocal rank")
    for name in tested[0].scorers:
        if name in RANKERS:
            totals = cross_validate(training, tested, name)
        else:
            totals = [sums(problem.scorers[name], list(problem.collection.documented)) for problem in tested]
        means = np.array(
            [total / len(problem.collection.documented) for total, problem in zip(totals, tested, strict=True)]
        )
        for label in dict.fromkeys(labels):
            *recalls, mrr = means[[each == label for each in labels]].mean(axis=0)
            print(f"{label[0]}, {label[1]}, {name}: {' / '.join(f'{recall:.1f}' for recall in recalls)}, {mrr:.3f}")
    weights = json.dumps({name: fit(training, name, lambda artist: True) for name in RANKERS}, indent=2)
    print(weights)
    if arguments.write:
        (Path(__file__).parents[1] / "model" / "weights.json").write_text(weights + "\n", "utf-8")


if __name__ == "__main__":
    main()
