import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from artlineage import ArtlineageError
from artlineage.ingest.credits import Habits, read_credits
from artlineage.ingest.directory import Directory
from artlineage.ingest.names import name_key, natural
from artlineage.model.holdings import Person
from artlineage.model.periods import Life


@pytest.mark.parametrize(
    "spellings",
    [
        [
            "Vincent van Gogh",
            "Gogh, Vincent van",
            "vincent-van-gogh",
            "Vincent Van Gogh",
            "Van Gogh, Vincent",
            "Vincent_van_Gogh",
        ],
        [
            "Albrecht Dürer",
            unicodedata.normalize("NFD", "Albrecht Dürer"),
            "DÜRER, Albrecht",
            "Albrecht Durer",
            "Albrecht DÃ¼rer",
        ],
        ["Joaquín Sorolla", "joaquã\xadn-sorolla"],
        ["Georgia O'Keeffe", "Georgia O’Keeffe", "georgia-o-keeffe"],
        ["Peder Severin Krøyer", "Peder\xa0Severin  Kroyer"],
        [
            "Pieter Bruegel the Elder",
            "BRUEGEL, Pieter the Elder",
            "Bruegel, Pieter, the elder",
            "pieter-bruegel-the-elder",
        ],
        ["Frans Francken II", "FRANCKEN, Frans II", "Frans II Francken", "Francken, Frans, II"],
        ["Anthony van Dyck", "Van Dyck, Sir Anthony", "DYCK, Sir Anthony van"],
        ["Joris van Son", "SON, Joris van"],
        ["David Teniers the Younger", "David Teniers Jr."],
        ["Илья Репин", "Репин, Илья", "ИЛЬЯ РЕПИН"],
        ["葛飾北斎", "葛飾 北斎"],
    ],
)
def test_one_artist(spellings):
    assert {name_key(spelling) for spelling in spellings} == {name_key(spellings[0])} != {""}


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Hans Holbein the Elder", "Hans Holbein the Younger"),
        ("Lorenzo di Bicci", "Bicci di Lorenzo"),
        ("Master of the Legend of Saint Ursula (I)", "Master of the Legend of Saint Ursula (II)"),
        ("王蒙", "王猛"),
        ("かとう", "がとう"),
        ("राम", "रमा"),
    ],
)
def test_two_artists(one, other):
    assert name_key(one) != name_key(other)


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("GOGH, Vincent van", "Vincent van Gogh"),
        ("vincent-van-gogh", "Vincent van Gogh"),
        ("VELDE, Willem van de, the Younger", "Willem van de Velde the Younger"),
        ("EYCK, Barthélemy d'", "Barthélemy d'Eyck"),
        ("TOULOUSE-LAUTREC, Henri de", "Henri de Toulouse-Lautrec"),
        ("Moore, Henry, OM, CH", "Henry Moore"),
        ("Barker, Thomas, of Bath", "Thomas Barker of Bath"),
        ("Lyman, Fenton & Co.", "Lyman, Fenton & Co."),
        ("ARENTSZ., Arent", "Arent Arentsz."),
        ("Willard, Aaron, Junior", "Aaron Willard Jr."),
        ("J.M.W. Turner", "J.M.W. Turner"),
    ],
)
def test_natural_spelling(spelling, name):
    assert natural(spelling) == name


@pytest.mark.parametrize(
    "cell",
    [
        "Unknown",
        "anonymous",
        "UNKNOWN MASTER, Italian",
        "unknown-artist",
        "British School 17th century",
        "?",
        "n/a",
        "",
        "Artist unknown",
    ],
)
def test_nobody(cell):
    assert read_credits(cell) == []


@pytest.mark.parametrize(
    ("cell", "credits"),
    [
        ("Workshop of Rembrandt", [("Rembrandt", "workshop")]),
        ("Rembrandt (workshop of)", [("Rembrandt", "workshop")]),
        ("Rembrandt, follower of", [("Rembrandt", "follower")]),
        ("after Rembrandt", [("Rembrandt", "after")]),
        ("follower-of-rembrandt", [("Rembrandt", "follower")]),
        ("School of Rembrandt", [("Rembrandt", "circle")]),
        ("Attributed to the Workshop of Rembrandt", [("Rembrandt", "workshop")]),
        ("Attributed to Rembrandt", [("Rembrandt", "attributed")]),
        ("Rembrandt (?)", [("Rembrandt", "attributed")]),
        ("Rembrandt and Workshop", [("Rembrandt", "artist")]),
        ("Unknown artist after Rembrandt", [("Rembrandt", "after")]),
        ("Vincent van\nGogh", [("Vincent van Gogh", "artist")]),
        ("Jan Steen\nFrans Hals", [("Jan Steen", "artist"), ("Frans Hals", "artist")]),
        ("Master of Flémalle", [("Master of Flémalle", "artist")]),
        ("Studio Alchimia", [("Studio Alchimia", "artist")]),
        ("Gilbert & George", [("Gilbert & George", "artist")]),
        ("Vieira da Silva, Maria Helena", [("Vieira da Silva, Maria Helena", "artist")]),
        ("Peter Paul Rubens and Jan Brueghel", [("Peter Paul Rubens", "artist"), ("Jan Brueghel", "artist")]),
        ("Rubens, Peter Paul; after Titian", [("Rubens, Peter Paul", "artist"), ("Titian", "after")]),
        ("Jan Steen or Frans Hals", [("Jan Steen", "possibly"), ("Frans Hals", "possibly")]),
    ],
)
def test_credits(cell, credits):
    found = [(name_key(credit.name), credit.attribution) for credit in read_credits(cell)]
    assert found == [(name_key(name), attribution) for name, attribution in credits]


@pytest.mark.parametrize(
    ("cell", "count"),
    [
        ("Rubens, Snyders", 2),
        ("Peter Paul Rubens, Jan Brueghel", 2),
        ("Van Gogh, Vincent Willem", 1),
        ("Monet, Claude", 1),
    ],
)
def test_a_comma_in_a_file_that_puts_forenames_first(cell, count):
    assert len(read_credits(cell, Habits.of(["Rubens", "Snyders", "Jan Steen", cell]))) == count


@given(
    st.text()
    | st.lists(st.sampled_from(["after", "of", ",", "(", ")", "the Elder", "II", "Jan", "and", "|", "Sir"])).map(
        " ".join
    )
)
def test_any_cell_gives_named_makers_or_none(cell):
    assert all(name_key(credit.name) for credit in read_credits(cell))


@pytest.fixture
def directory():
    return Directory(
        [
            Person("cezanne", "Paul Cézanne", Life(1839, 1906)),
            Person("gogh", "Vincent van Gogh", Life()),
            Person("raphael", "Raphael", Life(), aliases=["Raffaello Sanzio"]),
            Person("kirchner", "Raphael Kirchner", Life()),
            Person("smith-1", "John Smith", Life(1652, 1743)),
            Person("smith-2", "John Smith", Life(1749, 1831)),
        ]
    )


@pytest.mark.parametrize(
    ("text", "id"),
    [
        ("CEZANNE", "cezanne"),
        ("van gogh", "gogh"),
        ("Raphael", "raphael"),
        ("sanzio", "raphael"),
        ("John Smith (1749–1831)", "smith-2"),
    ],
)
def test_finding(directory, text, id):
    assert directory.find(text).id == id


@pytest.mark.parametrize(
    ("text", "message"), [("smith", r"1652–1743\) \[smith-1\].*smith-2"), ("Cezane", "Did you mean Paul Cézanne")]
)
def test_not_finding(directory, text, message):
    with pytest.raises(ArtlineageError, match=message):
        directory.find(text)
