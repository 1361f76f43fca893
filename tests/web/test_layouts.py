"""Layouts, projections and the gallery's comparisons, against what they promise."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import pdist
from scipy.stats import spearmanr
from sklearn.neighbors import KNeighborsClassifier

from artlineage.model.arrays import unit
from artlineage.model.gallery import Gallery
from artlineage.model.measures import PercentileDistance
from artlineage.model.periods import Years
from artlineage.model.projections import map_of_artists, tsne
from artlineage.model.spaces import Euclidean
from artlineage.web.layouts import network_places, time_scale, timeline_lanes
from support import collection_of, oeuvres_of, schools

years = st.integers(-500, 2020)


@st.composite
def networks(draw):
    count = draw(st.integers(1, 25))
    return [str(n) for n in range(count)], [(str(n), str(draw(st.integers(0, count - 1)))) for n in range(count)]


@given(networks(), st.data())
def test_no_two_names_share_a_place_on_the_timeline(network, data):
    nodes, links = network
    spans = {node: (start := data.draw(years), start + data.draw(st.integers(1, 400))) for node in nodes}
    lanes = timeline_lanes(spans, links)
    assert set(lanes) == set(nodes)
    for a, b in combinations(nodes, 2):
        assert lanes[a] != lanes[b] or spans[a][1] <= spans[b][0] or spans[b][1] <= spans[a][0]


@given(networks())
def test_every_artist_has_a_place_of_their_own_in_the_network(network):
    places = network_places(*network)
    assert set(places) == set(network[0])
    assert (pdist(list(places.values())) > 0.01).all()


@given(st.lists(years, min_size=1, max_size=30))
def test_the_time_scale_keeps_order(known):
    position, ticks = time_scale(known, 1000)
    assert (np.diff([position(year) for year in sorted(set(known))]) > 0).all()
    assert all(0 <= position(year) <= 1000 for year in known)
    assert ticks
    assert (np.diff([position(tick) for tick in ticks]) > 40).all()


@pytest.mark.parametrize("most", [60, 30])
def test_the_map_unrolls_a_curved_line_of_artists(most):
    rng, turns = np.random.default_rng(0), np.linspace(0, 4.5, 60)
    sets = {
        str(n): np.array([np.cos(turn), np.sin(turn), 1]) + 0.01 * rng.normal(size=(3 + n % 2, 3))
        for n, turn in enumerate(turns)
    }
    oeuvres = oeuvres_of(sets)
    places = map_of_artists(PercentileDistance(Euclidean(oeuvres.vectors), 50), oeuvres.sets, most)
    assert abs(spearmanr(places[:, 0], [int(artist.id) for artist in oeuvres.artists])[0]) > 0.99


def test_paintings_outside_the_sample_land_in_their_own_cluster():
    rng = np.random.default_rng(0)
    labels = rng.integers(5, size=900)
    places = tsne(unit(rng.normal(size=(5, 64))[labels] + 0.6 * rng.normal(size=(900, 64))), 2, most=150)
    assert KNeighborsClassifier().fit(places[::2], labels[::2]).score(places[1::2], labels[1::2]) > 0.98
    assert len(np.unique(places, axis=0)) == 900


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize("count", [1, 3, 4, 5])
def test_a_handful_of_paintings_can_be_placed(count, dimensions):
    for features in (np.ones((count, 8)), np.random.default_rng(0).random((count, 2))):
        places = tsne(features.astype(np.float32), dimensions)
        assert places.shape == (count, dimensions)
        assert np.isfinite(places).all()


@given(st.integers(0, 999), st.lists(st.integers(1, 6), min_size=1, max_size=8), st.sampled_from([0, 40, 100]))
def test_the_closest_pair_across_time_is_that_of_a_full_search(seed, sizes, gap):
    sets, born = schools(seed, sizes)
    collection, vectors_of = collection_of(sets, born)
    works = [
        replace(work, years=Years(*[born[work.artists[0]] + 20 + n % 9] * 2)) for n, work in enumerate(collection.works)
    ]
    vectors = vectors_of(works)
    allowed = {
        (a.id, b.id): float(vectors[i] @ vectors[j])
        for i, a in enumerate(works)
        for j, b in enumerate(works)
        if a.artists != b.artists
        and a.years.first - b.years.last >= gap
        and min(len(sets[each.artists[0]]) for each in (a, b)) >= 3
    }
    found = Gallery(collection.with_works(works), vectors).closest_across(gap, 50)
    assert [each.similarity for each in found] == pytest.approx([allowed[each[:2]] for each in found], abs=1e-5)
    assert [each.similarity for each in found[:1]] == pytest.approx(sorted(allowed.values())[-1:], abs=1e-5)
    assert len({id for each in found for id in each[:2]}) == 2 * len(found)
