import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, directed_hausdorff
from sklearn.manifold import Isomap

from artlineage.model import matches, measures, spaces
from artlineage.model.arrays import best_columns, unit
from artlineage.model.methods import scorer_for
from artlineage.model.neighbours import nearest_others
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
    found = measures.PercentileDistance(spaces.Manifold(vectors, 7), q).among(sets)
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
    monkeypatch.setattr(matches, "_GROUP", 50)
    monkeypatch.setattr(matches, "_SLAB", 100)
    monkeypatch.setattr(measures, "BLOCK_CELLS", 1)
    monkeypatch.setattr(spaces, "_TILE", 100)
    scorer = scorer_for(Settings().changed(method=method), oeuvres)
    np.testing.assert_allclose(scorer.table, whole, atol=1e-4)
    plain = scorer.measure.between(oeuvres.sets, oeuvres.sets)
    np.fill_diagonal(plain, np.nan)
    np.testing.assert_allclose(plain, whole, atol=1e-4)


@pytest.fixture
def rough(monkeypatch):
    """Products in bfloat16, as on a large collection, whatever this processor has."""
    import torch

    def switch_on():
        monkeypatch.setattr(matches, "LARGE_FROM", 0)
        monkeypatch.setattr(matches, "_GROUP", 600)
        monkeypatch.setattr("artlineage.model.hardware.choose_hardware", lambda: (torch.device("cpu"), torch.bfloat16))

    return switch_on


def in_a_cone(seed, sizes):
    sets, born = schools(seed, sizes, dimensions=64)
    return oeuvres_of({name: own + 2 for name, own in sets.items()}, born)


@pytest.mark.parametrize("q", [0, 10, 50, 99, 100])
def test_rough_products_give_the_exact_percentile(q, rough):
    oeuvres = in_a_cone(q, [1, 2, 17, 40, 64, 150, 300, 301, 700])
    exact = scorer_for(Settings("paper", q=q), oeuvres).table
    rough()
    np.testing.assert_allclose(scorer_for(Settings("paper", q=q), oeuvres).table, exact, atol=5e-6)


def test_rough_products_give_the_same_first_25(rough):
    oeuvres = in_a_cone(0, [20 + number % 23 for number in range(90)])
    exact = scorer_for(Settings(), oeuvres)
    expected = best_columns(exact.order(oeuvres.everyone), 25)
    rough()
    scorer = scorer_for(Settings(), oeuvres)
    assert 1e-4 < np.nanmax(abs(scorer.table - exact.table)) < 0.01
    assert (best_columns(scorer.order(oeuvres.everyone), 25) == expected).all()


def test_the_gpus_products_give_the_same_table(monkeypatch):
    """Its code, on the processor."""
    import torch

    oeuvres = in_a_cone(0, [1, 5, 40, 90])
    expected, start = scorer_for(Settings("paper"), oeuvres).table, matches._Products.__init__

    def with_tensors(self, *arguments):
        start(self, *arguments)
        self.library, self.device = torch, torch.device("cpu")

    monkeypatch.setattr(matches._Products, "__init__", with_tensors)
    np.testing.assert_allclose(scorer_for(Settings("paper"), oeuvres).table, expected, atol=1e-5)


@given(st.integers(0, 999), st.integers(2, 300), st.integers(1, 12))
def test_nearest_others_are_the_nearest(seed, count, wanted):
    vectors = unit(np.random.default_rng(seed).normal(size=(count, 5)))
    table = vectors @ vectors.T - 9 * np.eye(count)
    found, _ = nearest_others(vectors, np.arange(count), min(wanted, count - 1))
    assert (found == np.argsort(-table, axis=1)[:, : min(wanted, count - 1)]).all()


@given(st.lists(st.integers(1, 200), min_size=1, max_size=6), st.integers(1, 40))
def test_splitting_keeps_every_member_in_its_own_set(sizes, most):
    sets = Sets(np.arange(sum(sizes)), np.array(sizes))
    pieces, of_each = sets.split(most)
    assert pieces.sizes.max() <= most
    for index in range(len(sets)):
        assert np.concatenate([pieces[piece] for piece in of_each[index]]).tolist() == sets[index].tolist()
