import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from artlineage.ingest.dates import read_date, states_no_date
from artlineage.ingest.lives import read_life

WORKS = {
    "1887.0": (1887, 1887),
    "1.887": (1887, 1887),
    "1 887": (1887, 1887),
    "1.887E+03": (1887, 1887),
    "c. 1505": (1500, 1510),
    "ca. 1830–40": (1825, 1845),
    "1880s": (1880, 1889),
    "188?": (1880, 1889),
    "1503–06": (1503, 1506),
    "1899-01": (1899, 1901),
    "1889-06": (1889, 1889),
    "1889-06-18": (1889, 1889),
    "18/06/1889": (1889, 1889),
    "June 18, 1889": (1889, 1889),
    "Winter 1885/86, Antwerp": (1885, 1886),
    "late 15th century": (1466, 1499),
    "third quarter 16th century": (1550, 1574),
    "XVIIe siècle": (1600, 1699),
    "17. Jahrhundert": (1600, 1699),
    "4th-6th century C.E.": (300, 599),
    "early 1940s": (1940, 1943),
    "before 1650": (1640, 1650),
    "after 1649": (1649, 1659),
    "not after 1650": (1640, 1650),
    "after 1500, before 1510": (1500, 1510),
    "450 BC": (-450, -450),
    "c. 480–470 B.C.": (-485, -465),
    "5th century BC": (-500, -401),
    "30 BC - AD 14": (-30, 14),
    "-450": (-450, -450),
    "dated A.H. 1010/A.D. 1601": (1601, 1601),
}
LIVES = {
    "American, 1923 - 2013": (1923, 2013, None, None),
    "American, born Austria, 1899 - 1992": (1899, 1992, None, None),
    "American, Delaware County, Pennsylvania 1794–1869 Philadelphia": (1794, 1869, None, None),
    "Spanish, born 1936": (1936, None, None, None),
    "British, born Germany, died 1932": (None, 1932, None, None),
    "Japanese, 1922–": (1922, None, None, None),
    "active 1470s": (None, None, 1470, 1479),
    "Venetian, active 1496 - 1530": (None, None, 1496, 1530),
    "British, 18th century": (None, None, 1700, 1799),
    "American, 1805 - active 1851": (1805, None, None, 1851),
    "Sienese, active from 1315; died 1344": (None, 1344, 1315, None),
    "Swiss, active in Italy, 1705 - 1785": (1705, 1785, None, None),
    "German, 1905–1986; at Bauhaus 1929–31": (1905, 1986, None, None),
    "1767 or 9–1818": (1767, 1818, None, None),
    "c.1703–71": (1703, 1771, None, None),
    "November 3, 1918–June 13, 1996": (1918, 1996, None, None),
    "Italian, 43 B.C. - 17/18 A.D.": (-43, 18, None, None),
    "195 - 159? B.C.": (-195, -159, None, None),
    "he: 1902 - 1994; she: 1906 - 1983": (None, None, 1920, 1994),
    "Czech, 1915": (None, None, None, None),
}


@pytest.mark.parametrize(("text", "years"), WORKS.items())
def test_dates_of_works(text, years):
    assert read_date(text) == years


@pytest.mark.parametrize("text", ["n.d.", "0", "0.0", "", "-", "Unknown", "9999", "43831", "jún.04", "12"])
def test_no_date_is_invented(text):
    assert read_date(text) is None


@pytest.mark.parametrize(("text", "years"), LIVES.items())
def test_life_dates(text, years):
    life = read_life(text)
    assert (life.born, life.died, life.active_from, life.active_to) == years


@given(st.integers(1000, 1990), st.integers(1, 30), st.sampled_from(["-", "–", " - ", " to ", "/"]), st.booleans())
def test_ranges_in_full_and_in_short(first, length, dash, short):
    last = first + length
    if not short or last % 100 > 12:
        assert read_date(f"{first}{dash}{str(last)[2 * short :]}") == (first, last)


@given(
    st.lists(st.sampled_from([*" ".join([*WORKS, *LIVES]).split(), "-", "/", "or", "?"]), max_size=8)
    | st.lists(st.text())
)
def test_any_text_gives_an_ordered_range_or_none(words):
    years, life = read_date(" ".join(words)), read_life(" ".join(words))
    assert years is None or years.first <= years.last
    assert all(abs(year) < 20_000 for year in life.known_years)


@pytest.mark.parametrize("of_works", [True, False])
def test_nearly_all_real_spellings_give_a_range(shared, of_works):
    with (shared / "catalogs" / "date-spellings.csv").open(encoding="utf-8") as file:
        texts = [
            r["example"] for r in csv.DictReader(file) if (r["column"].lower() in ("date", "object date")) == of_works
        ]
    stated = [text for text in texts if not states_no_date(text)]
    assert sum(bool((read_date if of_works else read_life)(text)) for text in stated) >= 0.95 * len(stated) > 60
