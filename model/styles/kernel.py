"""Our classifier: kernel ridge regression on frozen features, then a logistic regression on its held-out scores.

The second step gives calibrated probabilities, and stops common styles from masking rare ones.
"""

from collections.abc import Sequence

import numpy as np
from scipy import linalg
from sklearn.linear_model import LogisticRegression

from artlineage.model.arrays import Floats, Ints, row_blocks, unit
from artlineage.model.styles.folds import Labels, calibrate, held_out
from artlineage.model.styles.recipes import Arrays

# Paintings are compared with this many others at most (Nyström), so that cost grows in step with their number.
_MOST_LANDMARKS = 3000
_PENALTIES = (0.06, 0.2, 0.6)
_JITTER = 0.01
_UNSEEN = -30.0


def fit(vectors: Floats, labels: Labels, cuts: Sequence[int] = ()) -> Arrays:
    """`cuts` divide a vector into parts from different networks, which get equal weight."""
    scale = np.concatenate([_even_scale(part) for part in np.split(vectors, cuts, axis=1)])
    arrays: Arrays = {"centre": vectors.mean(axis=0), "scale": scale}
    chosen = np.random.default_rng(0).permutation(len(vectors))[:_MOST_LANDMARKS]
    arrays["landmarks"] = _scaled(arrays, vectors[chosen]).astype(np.float16)
    among = _kernel(arrays, vectors[chosen])
    root = linalg.cholesky(among + _JITTER * np.eye(len(chosen), dtype=np.float32), lower=True)
    features = linalg.solve_triangular(root, _kernel(arrays, vectors).T, lower=True, overwrite_b=True).T
    targets = labels.one_hot
    gram, moments = features.T @ features, features.T @ targets

    def scores_by_penalty(train: Ints, test: Ints) -> Floats:
        out = np.setdiff1d(np.arange(len(labels)), train)
        left_out = features[out]
        own = gram - left_out.T @ left_out, moments - left_out.T @ targets[out]
        return np.asarray(features[test] @ np.array([_ridge(*own, penalty) for penalty in _PENALTIES]))

    trials, codes = held_out(labels.inner_folds(5), labels, scores_by_penalty)
    best = int(np.argmin([calibrate(each, codes)[1] for each in trials]))
    weight = linalg.solve_triangular(root, _ridge(gram, moments, _PENALTIES[best]), lower=True, trans="T")
    mixing, bias = _logistic(trials[best], codes)
    return arrays | {"weight": weight @ mixing, "bias": bias}


def logits(arrays: Arrays, vectors: Floats) -> Floats:
    return np.asarray(_kernel(arrays, vectors) @ arrays["weight"] + arrays["bias"])


def _even_scale(part: Floats) -> Floats:
    """Damps the few dimensions that vary the most, and gives the part a variance of one in all."""
    variances = part.var(axis=0) + 1e-12
    scale = 1 / np.sqrt(variances + variances.mean())
    return np.asarray(scale / np.sqrt(variances @ scale**2))


def _scaled(arrays: Arrays, vectors: Floats) -> Floats:
    return unit((vectors - arrays["centre"]) * arrays["scale"])


def _kernel(arrays: Arrays, vectors: Floats) -> Floats:
    """A Gaussian kernel, plus a constant for the intercept."""
    landmarks = arrays["landmarks"].astype(np.float32)
    table = np.empty((len(vectors), len(landmarks)), np.float32)
    for rows in row_blocks(np.arange(len(vectors)), len(landmarks)):
        table[rows] = np.exp(_scaled(arrays, vectors[rows]) @ landmarks.T - 1) + 1
    return table


def _ridge(gram: Floats, moments: Floats, penalty: float) -> Floats:
    penalised = gram.copy()
    penalised[np.diag_indices(len(gram))] += penalty
    return np.asarray(linalg.cho_solve(linalg.cho_factor(penalised.T, overwrite_a=True), moments))


def _logistic(scores: Floats, codes: Ints) -> tuple[Floats, Floats]:
    model = LogisticRegression(C=5, max_iter=300).fit(scores, codes)
    mixing, bias = np.zeros((scores.shape[1],) * 2, np.float32), np.full(scores.shape[1], _UNSEEN, np.float32)
    bias[model.classes_] = 0
    modelled = model.classes_[-len(model.coef_) :]  # Of two styles, scikit-learn models the second alone.
    mixing[:, modelled], bias[modelled] = model.coef_.T, model.intercept_
    return mixing, bias
