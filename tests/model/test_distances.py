import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, directed_hausdorff
from sklearn.manifold import Isomap

from artlineage.model import measures, spaces
from artlineage.model.arrays import unit
from artlineage.model.methods import scorer_for
from artlineage.model.sets import Sets
from artlineage.model.settings import Settings
from support import oeuvres_of, schools

# Few distinct vectors, so that ties and duplicates are common; sizes from one to many.
VECTOR = st.tuples(st.integers(1, 3), st.integers(-2, 2), st.integers(-2, 2))
SETS = st.lists(
    st.lists(VECTOR, min_size=1, max_size=2) | st.lists(VECTOR, min_size=1, max_size=40), min_size=2, max_size=5
)


def check(sets, brute_force, **options):
    oeuvres = oeuvres_of({f"a{number}": own for number, own in enumerate(sets)})
    table = scorer_for(Settings().changed(**options), oeuvres).table
    for i, one in enumerate(sets):
        for j, other in enumerate(sets):
            if i != j:
                expected = brute_force(unit(np.array(one, float)), unit(np.array(other, float)))
                assert table[oeuvres.position[f"a{i}"], oeuvres.position[f"a{j}"]] == pytest.approx(expected, abs=2e-3)


@given(SETS, st.floats(0, 100))
def test_equation_one(sets, q):
    check(sets, lambda a, b: np.percentile(cdist(a, b).min(axis=1), q), method="paper", q=q)


@pytest.mark.parametrize(
    ("link", "brute_force"),
    [
        ("minimum", lambda a, b: cdist(a, b).min()),
        ("central", lambda a, b: np.median(cdist(a, b).min(axis=1))),
        ("maximum", lambda a, b: directed_hausdorff(a, b)[0]),
        ("hausdorff", lambda a, b: max(directed_hausdorff(a, b)[0], directed_hausdorff(b, a)[0])),
    ],
)
@given(sets=SETS)
def test_links(link, brute_force, sets):
    check(sets, brute_force, method="paper", link=link)


@given(SETS, st.sampled_from(["cosine", "euclidean"]))
def test_centroids(sets, distance):
    check(sets, lambda a, b: cdist([a.mean(0)], [b.mean(0)], distance)[0, 0], method="centroid", distance=distance)


@given(st.integers(0, 999), st.lists(st.integers(1, 25), min_size=3, max_size=5), st.floats(0, 100))
def test_manifold_matches_isomap(seed, sizes, q):
    vectors = unit(np.random.default_rng(seed).normal(size=(sum(sizes) + 12, 4))).astype(np.float32)
    sets = Sets(np.arange(len(vectors)), np.array([*sizes, 12]))
    geodesics = Isomap(n_neighbors=7).fit(vectors).dist_matrix_
    found = measures.PercentileDistance(spaces.Manifold(vectors, 7), q).between(sets, sets)
    for i, j in np.ndindex(found.shape):
        assert found[i, j] == pytest.approx(np.percentile(geodesics[np.ix_(sets[i], sets[j])].min(axis=1), q), abs=1e-4)


@given(SETS, st.integers(1, 4))
def test_manifold_is_finite_and_no_shorter_than_a_straight_line(sets, neighbours):
    oeuvres = oeuvres_of(dict(enumerate(sets)))
    straight, curved = (
        measures.PercentileDistance(space, 50).between(oeuvres.sets, oeuvres.sets)
        for space in (spaces.Euclidean(oeuvres.vectors), spaces.Manifold(oeuvres.vectors, neighbours))
    )
    assert np.isfinite(curved).all()
    assert (curved >= straight - 2e-3).all()


def test_islands_are_bridged_at_their_nearest_points():
    angles = np.radians([0, 10, 80, 90, 170, 180])
    space = spaces.Manifold(np.column_stack([np.cos(angles), np.sin(angles)]).astype(np.float32), 1)
    steps = 2 * np.sin(np.diff(angles) / 2)
    assert space.distances_from(np.arange(6))(Sets.of([[0]]))[0] == pytest.approx([0, *np.cumsum(steps)], abs=1e-5)


@pytest.mark.parametrize("method", ["paper", "visual"])
def test_blocks_do_not_change_the_result(method, monkeypatch):
    oeuvres = oeuvres_of(*schools(1, [1, 700, 3, 3, 90, 400, 2]))
    whole = scorer_for(Settings().changed(method=method), oeuvres).table
    monkeypatch.setattr(measures, "BLOCK_CELLS", 1)
    monkeypatch.setattr(spaces, "_TILE", 100)
    np.testing.assert_allclose(scorer_for(Settings().changed(method=method), oeuvres).table, whole, atol=1e-4)


@given(st.lists(st.integers(1, 200), min_size=1, max_size=6), st.integers(1, 40))
def test_splitting_keeps_every_member_in_its_own_set(sizes, most):
    sets = Sets(np.arange(sum(sizes)), np.array(sizes))
    pieces, of_each = sets.split(most)
    assert pieces.sizes.max() <= most
    for index in range(len(sets)):
        assert np.concatenate([pieces[piece] for piece in of_each[index]]).tolist() == sets[index].tolist()
