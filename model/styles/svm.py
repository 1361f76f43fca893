"""Saleh et al.'s support vector machine: scaled features, an RBF kernel and a grid search."""

from functools import partial
from itertools import combinations, product

import numpy as np
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from artlineage.model.arrays import Floats, Ints, row_blocks
from artlineage.model.styles.folds import Labels, calibrate, held_out
from artlineage.model.styles.recipes import Arrays

_WIDTHS = (1 / 16, 1 / 4, 1, 4)
_COSTS = (1, 4, 16)
# The search holds a kernel matrix, which grows with the square of the paintings.
_MOST_SEARCHED = 2000
_UNSEEN = -3.0


def fit(vectors: Floats, labels: Labels) -> Arrays:
    """Each feature is scaled by its range, as LIBSVM's tools do."""
    centre, ranges = vectors.mean(axis=0), np.ptp(vectors, axis=0) + 1e-6
    deviation = ranges * (np.sqrt((vectors / ranges).var(axis=0).sum()) + 1e-6)
    scaled = (vectors - centre) / deviation
    sample = np.random.default_rng(0).permutation(len(scaled))[:_MOST_SEARCHED]
    gamma, cost, factor = _search(scaled[sample], labels.take(sample))
    machine = SVC(C=cost, gamma=gamma).fit(scaled, labels.codes)
    return _duels(machine, len(labels.styles)) | {
        "centre": centre,
        "deviation": deviation,
        "support": scaled[machine.support_],
        "gamma": np.array([gamma]),
        "factor": np.array([factor]),
    }


def logits(arrays: Arrays, vectors: Floats) -> Floats:
    scaled, support = (vectors - arrays["centre"]) / arrays["deviation"], arrays["support"]
    blocks = row_blocks(np.arange(len(scaled)), len(support))
    kernels = (rbf_kernel(scaled[rows], support, gamma=float(arrays["gamma"][0])) for rows in blocks)
    return np.asarray(arrays["factor"] * np.concatenate([_worst_margins(arrays, kernel) for kernel in kernels]))


def _search(scaled: Floats, labels: Labels) -> tuple[float, float, float]:
    def scores(kernel: Floats, cost: float, train: Ints, test: Ints) -> Floats:
        machine = SVC(C=cost, kernel="precomputed").fit(kernel[np.ix_(train, train)], labels.codes[train])
        return _worst_margins(_duels(machine, len(labels.styles)), kernel[np.ix_(test, train[machine.support_])])

    folds, trials = labels.inner_folds(3), []
    for gamma, cost in product(_WIDTHS, _COSTS):
        found, codes = held_out(folds, labels, partial(scores, rbf_kernel(scaled, gamma=gamma), cost))
        trials.append(((found.argmax(axis=1) == codes).mean(), gamma, cost, calibrate(found, codes)[0]))
    return max(trials, key=lambda trial: trial[0])[1:]


def _duels(machine: SVC, styles: int) -> Arrays:
    """LIBSVM's machine for each two styles, as plain arrays: a positive margin is a win for the first."""
    ends = np.cumsum(machine.n_support_)
    own = [slice(end - count, end) for end, count in zip(ends, machine.n_support_, strict=True)]
    pairs = list(combinations(range(len(own)), 2))
    weight = np.zeros((ends[-1], len(pairs)), np.float32)
    for column, (first, second) in enumerate(pairs):
        weight[own[first], column] = machine.dual_coef_[second - 1, own[first]]
        weight[own[second], column] = machine.dual_coef_[first, own[second]]
    sign = -1 if len(own) == 2 else 1  # scikit-learn turns a lone machine round.
    sides = np.zeros((styles, len(pairs)), np.float32)
    sides[machine.classes_[np.array(pairs).T], np.arange(len(pairs))] = [[1], [-1]]
    return {"weight": sign * weight, "bias": sign * machine.intercept_, "sides": sides}


def _worst_margins(arrays: Arrays, kernel: Floats) -> Floats:
    """Each style's worst duel. The style that wins them all is LIBSVM's choice too."""
    margins = kernel @ arrays["weight"] + arrays["bias"]
    return np.column_stack(
        [
            (margins[:, side != 0] * side[side != 0]).min(axis=1) if side.any() else np.full(len(margins), _UNSEEN)
            for side in arrays["sides"]
        ]
    )
