"""Flat pictures of a collection. Past a few thousand points, a sample is laid out and the rest are placed by it."""

import warnings

import numpy as np

from artlineage.model.arrays import Floats, Ints, best_columns, row_blocks, unit
from artlineage.model.measures import Measure
from artlineage.model.sets import Sets

MOST_ARTISTS_LAID_OUT = 2000
MOST_PAINTINGS_LAID_OUT = 6000
_NEIGHBOURS = 10
_KEPT_COMPONENTS = 50


def map_of_artists(measure: Measure, sets: Sets, most: int = MOST_ARTISTS_LAID_OUT) -> Floats:
    """Isomap of the distances between artists, each taken as the mean of its two directions."""
    from sklearn.manifold import Isomap

    if len(sets) < 3:
        return _in_a_row(len(sets), 2)
    chosen = np.sort(np.argsort(-sets.sizes, kind="stable")[:most])
    landmarks = sets if len(chosen) == len(sets) else sets.take(chosen)
    there = measure.between(sets, landmarks)
    back = there if landmarks is sets else measure.between(landmarks, sets)
    # Isomap's sparse graph has no edge of length zero.
    distances = np.maximum((there.astype(float) + back.T) / 2, 1e-6)
    distances[chosen, np.arange(len(chosen))] = 0
    isomap = Isomap(n_neighbors=min(_NEIGHBOURS, len(chosen) - 1), metric="precomputed", eigen_solver="dense")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It joins a graph's islands by itself, and says so.
        laid_out = isomap.fit_transform(distances[chosen])
        return np.asarray(laid_out if landmarks is sets else isomap.transform(distances))


def tsne(features: Floats, dimensions: int, most: int = MOST_PAINTINGS_LAID_OUT) -> Floats:
    """The same features always give the same picture."""
    from sklearn.decomposition import PCA
    from sklearn.manifold import TSNE

    count = len(features)
    if count <= dimensions + 1 or not np.ptp(features, axis=0).any():
        return _in_a_row(count, dimensions)
    chosen = np.sort(np.random.default_rng(0).permutation(count)[:most])
    if min(len(chosen), features.shape[1]) > _KEPT_COMPONENTS:
        features = PCA(_KEPT_COMPONENTS, random_state=0).fit(features[chosen]).transform(features)
    layout = TSNE(
        dimensions,
        perplexity=min(30, (len(chosen) - 1) / 3),
        max_iter=600,
        angle=0.8,  # The coarsest that scikit-learn advises: quicker, and neighbours stay neighbours.
        init="pca" if features.shape[1] > dimensions else "random",
        random_state=0,
    )
    places = np.empty((count, dimensions), dtype=np.float32)
    places[chosen] = layout.fit_transform(features[chosen])
    if len(chosen) < count:
        _place_by_neighbours(unit(features - features.mean(axis=0)), chosen, places)
    return places


def _place_by_neighbours(vectors: Floats, placed: Ints, places: Floats) -> None:
    landmarks = vectors[placed]
    for rows in row_blocks(np.setdiff1d(np.arange(len(vectors)), placed), len(placed)):
        cosines = vectors[rows] @ landmarks.T
        nearest = best_columns(cosines, _NEIGHBOURS)
        around = places[placed[nearest]]
        # Neighbours far off on the map count for little, or a painting would land between two clusters.
        weights = 1 / (4 + ((around - around[:, :1]) ** 2).sum(axis=2))
        weights /= 1.001 - np.take_along_axis(cosines, nearest, axis=1)
        places[rows] = (around * weights[..., None]).sum(axis=1) / weights.sum(axis=1, keepdims=True)


def _in_a_row(count: int, dimensions: int) -> Floats:
    return np.pad(np.arange(count, dtype=np.float32)[:, None], ((0, 0), (0, dimensions - 1)))
