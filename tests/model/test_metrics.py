from datetime import date
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from artlineage.model.metrics import Placings, place, recall_rows
from artlineage.model.periods import Life, Period, Years, active_period
from artlineage.model.scorers import Chance, Dates, Scorer
from support import oeuvres_of


def artists(born):
    return oeuvres_of({name: [[1, number]] for number, name in enumerate(born)}, born)


@given(st.lists(st.integers(0, 2), min_size=1, max_size=5), st.integers(1, 5))
def test_ties_count_as_the_mean_over_every_order(scores, k):
    oeuvres = artists(dict.fromkeys(["me", *map(str, range(len(scores)))], 1800))

    class Fixed(Scorer):
        def parts(self, rows):
            return {"all": np.array([[0 if each.id == "me" else scores[int(each.id)] for each in oeuvres.artists]])}

    ranks = np.array(
        [sorted(order, key=lambda each: -scores[each]).index(0) + 1 for order in permutations(range(len(scores)))]
    )
    placings = place(Fixed(oeuvres), [("me", "0")])
    assert placings.hits(k)[0] == pytest.approx((ranks <= k).mean())
    assert placings.reciprocal_ranks()[0] == pytest.approx((1 / ranks).mean())


def test_forbidden_and_unranked_pairs_are_misses():
    oeuvres = artists({"old": 1500, "young": 1800})
    (row,) = recall_rows(place(Chance(oeuvres), [("old", "young"), ("young", "old"), ("young", "no works")]), [25])
    assert (row["recall"], row["mrr"]) == pytest.approx((100 / 3, 1 / 3))


def test_dates_baseline_prefers_a_generation_earlier():
    placings = place(Dates(artists({"me": 1850, "a": 1826, "b": 1845, "c": 1700})), [("me", each) for each in "abc"])
    assert placings.ahead.tolist() == [0, 1, 2]


def test_intervals_resample_artists_and_not_pairs():
    hits, ones = np.repeat([1.0, 0.0], 50), np.ones(100)
    assert Placings(np.repeat([0, 1], 50), ones, ones).estimate(hits) == (0.5, 0, 1)
    assert Placings(np.arange(100), ones, ones).estimate(hits) == pytest.approx((0.5, 0.4, 0.6), abs=0.015)


@pytest.mark.parametrize(
    ("life", "works", "period"),
    [
        (Life(1800, 1870, 1830, 1850), Years(1820, 1860), Period(1830, 1850, "given")),
        (Life(1800, 1870), Years(1830, 1840), Period(1818, 1870, "life")),
        (Life(1800), None, Period(1818, 1900, "life")),
        (Life(1990), None, Period(2008, date.today().year, "life")),
        (Life(), Years(1830, 1840), Period(1830, 1840, "works")),
        (Life(died=1835), Years(1830, 1840), Period(1830, 1835, "works")),
        (Life(active_from=1500), None, Period(1500, 1550, "given")),
        (Life(1800, 1810), None, Period(1810, 1810, "life")),
        (Life(), None, None),
    ],
)
def test_active_period(life, works, period):
    assert active_period(life, works) == period
