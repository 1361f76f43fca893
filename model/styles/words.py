"""Saleh et al.'s bags of visual words, and their topic model for each style."""

import numpy as np
from scipy.special import digamma
from sklearn.cluster import MiniBatchKMeans
from sklearn.decomposition import LatentDirichletAllocation

from artlineage.model.arrays import Floats
from artlineage.model.errors import ArtlineageError
from artlineage.model.styles.folds import Labels, calibrate, held_out
from artlineage.model.styles.recipes import Arrays, Pictures

WORDS = 600
TOPICS = 10
ALPHA = 0.1
_SAMPLED_POINTS = 60_000


def learn_codebook(pictures: Pictures, kind: str) -> Floats:
    rng, share = np.random.default_rng(0), -(-_SAMPLED_POINTS // len(pictures))
    sample = np.concatenate([rng.permutation(points)[:share] for points in pictures.descriptors(kind)])
    if len(sample) < WORDS:
        raise ArtlineageError(f"These pictures have {len(sample)} interest points, too few for {WORDS} visual words.")
    means = MiniBatchKMeans(WORDS, init="random", n_init=1, batch_size=4096, max_iter=10, random_state=0)
    return np.asarray(means.fit(sample.astype(np.float32)).cluster_centers_)


def count_words(pictures: Pictures, kind: str, codebook: Floats) -> Floats:
    halved_norms = (codebook**2).sum(axis=1) / 2
    nearest = (
        (points.astype(np.float32) @ codebook.T - halved_norms).argmax(1) for points in pictures.descriptors(kind)
    )
    return np.array([np.bincount(words, minlength=len(codebook)) for words in nearest], dtype=np.float32)


def frequencies(counts: Floats) -> Floats:
    return np.asarray(counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))


def fit_topics(counts: Floats, labels: Labels) -> Arrays:
    scores, codes = held_out(
        labels.inner_folds(3)[:1],
        labels,
        lambda train, test: _likelihoods(_topics(counts[train], labels.take(train)), counts[test]),
    )
    return {"topics": _topics(counts, labels), "factor": np.array([calibrate(scores, codes)[0]])}


def topic_logits(arrays: Arrays, counts: Floats) -> Floats:
    return np.asarray(arrays["factor"] * _likelihoods(arrays["topics"], counts))


def _model() -> LatentDirichletAllocation:
    return LatentDirichletAllocation(TOPICS, doc_topic_prior=ALPHA, mean_change_tol=0.01, random_state=0)


def _topics(counts: Floats, labels: Labels) -> Floats:
    """A style without examples gets topics in which every word is as likely as any other."""
    own = (counts[labels.codes == code].astype(float) for code in range(len(labels.styles)))
    return np.array([_model().fit(each).components_ if len(each) else np.ones((TOPICS, WORDS)) for each in own])


def _likelihoods(topics: Floats, counts: Floats) -> Floats:
    """The mean log-likelihood of a picture's words under each style, with the mix of topics inferred for it."""
    columns = []
    for components in topics:
        model, totals = _model(), components.sum(axis=1, keepdims=True)
        model.components_, model.doc_topic_prior_ = components, ALPHA
        model.exp_dirichlet_component_ = np.exp(digamma(components) - digamma(totals))
        expected = model.transform(counts.astype(float)) @ (components / totals)
        columns.append((frequencies(counts) * np.log(expected)).sum(axis=1))
    return np.column_stack(columns)
