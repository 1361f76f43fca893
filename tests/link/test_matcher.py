import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from artlineage import ArtlineageError, Workspace
from artlineage.ingest.links import Candidate, Link, linked
from artlineage.ingest.lives import read_life
from artlineage.link.entries import Entry
from artlineage.link.evidence import weigh_artists
from artlineage.link.matcher import match
from artlineage.link.table import TableAuthority
from artlineage.model.holdings import Person
from artlineage.model.periods import Life, Years
from support import cli, write_csv


def entry(text, **more):
    name, _, biography = text.partition(" | ")
    return Entry(text, [name], read_life(biography), biography or None, **more)


def outcome(subject, *records, **more):
    authority = TableAuthority("table", [entry(record, in_the_arts=True) for record in records])
    link = match([entry(subject, **more)], authority, weigh_artists).get(subject)
    return link and (records.index(link.chosen.id) if link.chosen else link.status)


@pytest.mark.parametrize(
    ("subject", "record"),
    [
        ("Vasily Kandinsky | 1866-1944", "KANDINSKY, Wassily | 1866-1944"),
        ("Илья Репин | 1844-1930", "Ilya Repin | 1844-1930"),
        ("Katsushika Hokusai | born 1760", "Hokusai Katsushika | 1760-1849"),
        ("J. M. W. Turner | 1775-1851", "Turner, Joseph Mallord William | 1775-1851"),
        ("Le Corbusier (Charles-Édouard Jeanneret) | 1887-1965", "Jeanneret, Charles Edouard | 1887-1965"),
        ("Bill Traylor | 1854-1949", "William Traylor | c. 1853-1949"),
        ("Rembrandt | 1606-1669", "Rembrandt van Rijn | 1606-1669"),
        ("Pieter Bruegel the Elder | 1525-1569", "Brueghel, Pieter, I | c. 1527-1569"),
        ("Ada Berg | Swedish", "Ada Berg | Swedish, 1900-1980"),
    ],
)
def test_one_artist(subject, record):
    assert outcome(subject, "Carl Moll | 1861-1945", record) == 1


@pytest.mark.parametrize(
    ("subject", "record"),
    [
        ("Francis Bacon | 1909-1992", "Francis Bacon | 1561-1626"),
        ("Hans Holbein the Younger", "Hans Holbein the Elder | 1465-1524"),
        ("Lorenzo di Bicci | 1350-1427", "Bicci di Lorenzo | 1373-1452"),
        ("Raphael Soyer | American, 1899-1987", "Moses Soyer | American, 1899-1974"),
        ("Ada Smith | American, 1913-1997", "William Smith | American, 1913-1997"),
        ("Tom Blackwell | born 1938", "Mrs. Tom Blackwell | born 1938"),
        ("Bernd Becher | 1931-2007", "Bernd and Hilla Becher | 1931-2007"),
        ("John Burgess", "John Burgess | 1814-1874"),
        ("王维 | 699-759", "王伟 | 699-759"),
    ],
)
def test_never_linked_unasked(subject, record):
    assert outcome(subject, record) in (None, "doubtful")


def test_dates_choose_between_namesakes_and_a_tie_is_a_doubt():
    namesakes = ("John Smith | 1749-1831", "John Smith | 1902-1970")
    assert outcome("John Smith | born 1902", *namesakes) == 1
    assert outcome("John Smith", *namesakes, works=Years(1780, 1810)) == 0
    assert outcome("John Smith", *namesakes) == "doubtful"


def test_two_artists_never_share_a_record():
    authority = TableAuthority("table", [entry("Jane Wilson | born 1967")])
    links = match([entry("Jane Wilson | born 1967"), entry("Wilson, Jane | 1967-")], authority, weigh_artists)
    assert [link.status for link in links.values()] == ["doubtful"] * 2


years = st.none() | st.integers(1700, 1900)
people = st.builds(
    "{} {} | born {}".format,
    st.sampled_from(["Jan", "J.", "Ian"]),
    st.sampled_from(["Dam", "van Dam"]),
    st.integers(1800, 1804),
)


@given(people, st.lists(people, unique=True, max_size=5), st.randoms())
def test_the_order_of_a_table_changes_nothing(subject, records, random):
    results = []
    for _ in range(2):
        random.shuffle(records)
        results.append(match([entry(subject)], TableAuthority("t", list(map(entry, records))), weigh_artists))
    assert results[0] == results[1]


@given(st.text(max_size=30), st.text(max_size=30))
def test_any_two_names_weigh_the_same_both_ways(one, other):
    first, second = Entry("1", [one]), Entry("2", [other])
    assert bool(weigh_artists(first, second)) == bool(weigh_artists(second, first))


@given(years, years, years, years)
def test_the_users_dates_stay_and_no_life_ends_before_it_begins(born, died, their_born, their_died):
    record = Candidate("Q1", "A", life=Life(their_born, their_died), identifiers={"wikidata": "Q1"})
    person = linked(Person("a", "A", Life(born, died)), {"wikidata": Link("settled", record)})
    for event, own in (("born", born), ("died", died)):
        assert getattr(person.life, event) == (own or getattr(person.life, event))
        assert (event in person.life_sources) == (own is None and getattr(person.life, event) is not None)
    if person.life_sources and person.life.born and person.life.died:
        assert person.life.born <= person.life.died


def test_mistaken_tables_are_named(tmp_path):
    people = write_csv(tmp_path / "people.csv", "id,name,born", [(1, "Ada Berg", 1900)])
    odd = write_csv(tmp_path / "odd.csv", "id,Maler,born", [(1, "Ada Berg", 1900)])
    workspace = Workspace(tmp_path / "w")
    with pytest.raises(ArtlineageError, match="--column artist=NAME"):
        workspace.link(odd, artists=people)
    assert workspace.link(odd, artists=people, columns={"artist": "Maler"})["record"].tolist() == ["1"]
    with pytest.raises(ArtlineageError, match="No value of 'id'"):
        workspace.link(people, write_csv(tmp_path / "names.csv", "id,name", [(2, "A. Berg")]), artists=people)


def test_identifiers_as_a_spreadsheet_dresses_them(tmp_path):
    people = write_csv(tmp_path / "people.csv", "id,name,born,ulan", [("1,200", "Toyen", 1902, "500,000,011")])
    names = write_csv(tmp_path / "names.csv", "id,name", [("1.20E+03", "Marie Čermínová")])
    artists = write_csv(tmp_path / "artists.csv", "artist,born", [("Marie Cerminova", 1902)])
    assert Workspace(tmp_path / "w").link(people, names, artists=artists)["ulan"].tolist() == ["500000011"]


def test_moma_is_linked_to_the_national_gallery(shared, tmp_path):
    def read(name):
        return list(csv.DictReader(io.StringIO((shared / "authority" / name).read_text("utf-8-sig"))))

    moma, held = read("moma-artists.csv"), {row["wikidataid"] for row in read("nga-constituents.csv")}
    truth = {row["ConstituentID"]: row["Wiki QID"] for row in moma}
    bare = write_csv(tmp_path / "moma.csv", ",".join(list(moma[0])[:-2]), [list(row.values())[:-2] for row in moma])
    arguments = ("--authority", "nga-constituents.csv", "--aliases", "nga-altnames.csv", "--artists", bare, "--csv")
    printed = csv.DictReader(io.StringIO(cli("link", *arguments, cwd=shared / "authority").stdout))
    right = [row["wikidata"] == truth[row["id"]] for row in printed if row["wikidata"]]
    assert sum(right) >= 0.96 * sum(id in held for id in truth.values())
    assert sum(right) >= 0.985 * len(right)
