from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from artlineage import ArtlineageError
from artlineage.model import oeuvres as oeuvres_module
from artlineage.model.descriptors import gist, hog
from artlineage.model.methods import scorer_for
from artlineage.model.oeuvres import Oeuvres
from artlineage.model.periods import Years
from artlineage.model.settings import METHODS, Settings
from artlineage.model.suggestions import nearest_artists, suggest
from support import collection_of, oeuvres_of, schools

SIZES = st.lists(st.integers(1, 12), min_size=2, max_size=9)


def suggestions(oeuvres, method="visual", pairs=(), names=None, top=25):
    scorer = scorer_for(Settings().changed(method=method), oeuvres, pairs, names)
    return {(each.artist, each.source): each for own in suggest(scorer, top) for each in own}


@settings(max_examples=25)
@given(st.integers(0, 999), SIZES, st.sampled_from(METHODS))
def test_suggestions_are_exactly_the_pairs_that_the_time_rule_allows(seed, sizes, method):
    sets, born = schools(seed, sizes)
    found = suggestions(oeuvres_of(sets, born), method)
    assert set(found) == {(a, b) for a in sets for b in sets if a != b and born[a] + 70 >= born[b] + 18}
    for (artist, source), each in found.items():
        assert each.support == min(len(sets[artist]), len(sets[source]))
        assert each.thin == (each.support < 3)
        assert 0 <= each.stability <= 1
        assert all(
            other.score <= each.score for (a, _), other in found.items() if a == artist and other.rank > each.rank
        )


@settings(max_examples=25)
@given(st.integers(0, 999), SIZES, st.randoms())
def test_renaming_artists_changes_no_visual_rank(seed, sizes, random):
    sets, born = schools(seed, sizes)
    new = dict(zip(sets, random.sample([f"z{number}" for number in range(len(sets))], len(sets)), strict=True))
    renamed = oeuvres_of({new[name]: sets[name] for name in reversed(sets)}, {new[name]: born[name] for name in sets})
    before = {(new[a], new[b]): (s.rank, s.score) for (a, b), s in suggestions(oeuvres_of(sets, born)).items()}
    assert before == {pair: (each.rank, each.score) for pair, each in suggestions(renamed).items()}


@settings(max_examples=25)
@given(st.integers(0, 999), st.sets(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=30), st.booleans())
def test_an_artists_own_pairs_never_reach_their_informed_scores(seed, numbers, with_names):
    oeuvres = oeuvres_of(*schools(seed, [4] * 12))
    names = oeuvres.sets.means(oeuvres.vectors) if with_names else None
    pairs = {(f"a{a}", f"a{b}") for a, b in numbers} | {("a0", "a1"), ("a2", "a0")}
    row = np.array([oeuvres.position["a0"]])

    def scores(known):
        return scorer_for(Settings("informed"), oeuvres, known, names).order(row).tolist()

    assert scores(pairs) == scores({p for p in pairs if p[0] != "a0"}) == scores({p for p in pairs if "a0" not in p})


def test_informed_learns_from_other_artists_pairs():
    oeuvres = oeuvres_of(schools(3, [4] * 12)[0])
    before = suggestions(oeuvres, "informed")
    source = next(b for (a, b), each in before.items() if a == "a0" and each.rank == 5)
    after = suggestions(oeuvres, "informed", [(f"a{number}", source) for number in range(1, 12)])["a0", source]
    assert after.rank < 5
    assert after.parts["documented"] > 1
    assert after.score == pytest.approx(sum(after.parts.values()))


def test_names_that_the_model_does_not_know_count_for_little():
    oeuvres = oeuvres_of(*schools(0, [8] * 60, 64))

    def sway(names):
        return np.mean([abs(each.parts["names"]) for each in suggestions(oeuvres, "informed", names=names).values()])

    assert sway(np.random.default_rng(1).normal(size=(60, 64))) < sway(oeuvres.sets.means(oeuvres.vectors)) / 5


def test_many_paintings_do_not_win():
    """Everybody paints alike, so size is all that sets the prolific artist apart."""
    rng = np.random.default_rng(0)
    sets = {f"a{n}": rng.normal(size=(size, 32)) for n, size in enumerate([1900] + [1, 2, 3, 10, 30] * 10)}

    def share(method):
        return np.mean([each.source == "a0" for each in suggestions(oeuvres_of(sets), method, top=1).values()])

    assert share("paper") > 0.9
    assert share("visual") < 0.1


def test_an_artist_like_nobody_has_a_low_best_score():
    sets, _ = schools(0, [10] * 16, 128)
    sets["loner"] = 3 * np.random.default_rng(5).normal(size=128) + np.random.default_rng(6).normal(size=(10, 128))
    best = {a: each.score for (a, _), each in suggestions(oeuvres_of(sets), top=1).items()}
    assert best.pop("loner") < min(best.values()) - 0.5


def test_undated_artists_rank_after_dated_ones_however_alike():
    sets, _ = schools(0, [5] * 4)
    sets["twin"] = sets["a0"] + 0.01
    found = suggestions(oeuvres_of(sets, {f"a{number}": 1800 for number in range(4)}))
    assert (found["a0", "twin"].rank, found["a0", "twin"].time_checked) == (4, False)
    assert found["a0", "a1"].time_checked
    assert not found["twin", "a0"].time_checked


def test_stability_tells_a_firm_likeness_from_one_that_rests_on_a_single_work():
    sets, _ = schools(0, [15] * 20)
    noise = np.random.default_rng(1).normal(size=(15, 24))
    sets |= {"firm": sets["a0"] + 0.3 * noise, "single": sets["a0"].mean(axis=0, keepdims=True)}
    found = suggestions(oeuvres_of(sets))
    assert found["a0", "firm"].stability > 0.95
    assert found["a0", "single"].rank <= 2
    assert found["a0", "single"].stability < 0.9
    assert max(each.stability for (a, _), each in found.items() if a == "a0" and each.rank > 15) < 0.1


def test_echoes_skip_works_that_are_certainly_later():
    collection, vectors_of = collection_of({"pupil": [[1, 0, 0]], "master": [[1, 0.1, 0], [1, 0.5, 0], [0, 0, 1]]})
    years = {"pupil/0": Years(1840, 1845), "master/0": Years(1846, 1850), "master/1": Years(1845, 1850)}
    dated = collection.with_works(replace(work, years=years.get(work.id)) for work in collection.works)
    (echo,) = suggestions(Oeuvres(dated, vectors_of))["pupil", "master"].echoes
    assert (echo.work, echo.source) == ("pupil/0", "master/1")
    assert echo.distance == pytest.approx(np.linalg.norm(np.array([1, 0]) - np.array([1, 0.5]) / 1.25**0.5), abs=1e-4)


def test_a_shared_picture_is_no_evidence_unless_the_user_says_so():
    collection, vectors_of = collection_of({"a": [[1, 0, 0], [0, 1, 0]], "b": [[1, 0, 0], [0, 0, 1]], "c": [[1, 0, 0]]})
    shared = collection.with_works(replace(w, picture="one") if w.id.endswith("/0") else w for w in collection.works)
    found = suggestions(Oeuvres(shared, vectors_of), "paper")
    assert set(found) == {("a", "b"), ("b", "a")}
    assert found["a", "b"].distance == pytest.approx(2**0.5)
    assert [echo[:2] for echo in found["a", "b"].echoes] == [("a/1", "b/1")]
    assert suggestions(Oeuvres(shared, vectors_of, keep_duplicates=True), "paper")["c", "a"].distance == 0


def test_a_placeholder_under_many_artists_is_nobodys_work():
    collection, vectors_of = collection_of({f"a{number}": [[1, 0], [number, 9]] for number in range(9)})
    shared = collection.with_works(replace(w, picture="none") if w.id.endswith("/0") else w for w in collection.works)
    assert Oeuvres(shared, vectors_of).sets.sizes.tolist() == [1] * 9


def test_nearest_artist_network():
    oeuvres = oeuvres_of({"a": [[1, 0], [1, 0]], "b": [[3, 4]], "c": [[0, 1]]})
    found = {artist: (other, round(similarity, 3)) for artist, other, similarity in nearest_artists(oeuvres)}
    assert found == {"a": ("b", 0.6), "b": ("c", 0.8), "c": ("b", 0.8)}


@pytest.mark.parametrize("describe", [gist, hog])
def test_descriptors_see_orientation_and_not_brightness(describe):
    stripes = np.repeat((100 + 60 * np.sin(np.arange(128) / 2))[None, :, None], 128, 0).repeat(3, 2).astype(np.uint8)
    upright, dimmed, turned = (describe(each) for each in (stripes, stripes // 2, stripes.transpose(1, 0, 2)))
    assert np.corrcoef(upright, dimmed)[0, 1] > 0.95
    assert np.corrcoef(upright, turned)[0, 1] < 0.2


def test_too_many_artists_are_refused(monkeypatch):
    monkeypatch.setattr(oeuvres_module, "MOST_ARTISTS", 2)
    with pytest.raises(ArtlineageError, match="3 artists are more than the 2"):
        oeuvres_of(*schools(0, [1, 1, 1]))


def test_settings_stay_until_the_method_is_named():
    tuned = Settings().changed(method="paper", q=10, top=7).changed(distance="manifold")
    assert (tuned.q, tuned.distance) == (10, "manifold")
    assert tuned.changed(method="paper") == Settings("paper", top=7)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "magic"}, "Choose from: visual"),
        ({"q": 10}, "'visual' has no option 'q'"),
        ({"method": "paper", "q": 101}, "from 0 to 100"),
        ({"method": "paper", "q": float("nan")}, "from 0 to 100"),
        ({"method": "paper", "q": 1, "link": "minimum"}, "one or the other"),
        ({"method": "paper", "distance": "cosine"}, "euclidean, manifold"),
    ],
)
def test_bad_settings(options, message):
    with pytest.raises(ArtlineageError, match=message):
        Settings().changed(**options)
