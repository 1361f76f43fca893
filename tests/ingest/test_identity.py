"""Who is who, and which painting is which, from one ingest to the next."""

import pytest

from artlineage.ingest.assemble import assemble
from artlineage.ingest.directory import label
from artlineage.ingest.ledger import Ledger, update_artists
from artlineage.ingest.makers import read_artists
from artlineage.ingest.notes import Notes
from artlineage.ingest.painting_ids import without_repeats
from artlineage.ingest.sources import Hints, read_source
from support import write_csv


@pytest.fixture
def enter(tmp_path):
    """Ingest without vectors or a database: an image's name stands for its content."""
    stored = [None]

    def enter(header, *lines, artists=None, name="c.csv", prune=False):
        ledger, enter.notes = Ledger.unpack(stored[0]), Notes()
        path = write_csv(tmp_path / name, header, [line.split("~") for line in lines])
        rows = read_source(path, Hints(), enter.notes).rows
        for _, record in rows:
            record.content = record.vector_key = record.image
        records = without_repeats(rows, enter.notes)
        source = ledger.source_at(path, records)
        ledger.update(source, records, [], prune)
        if artists:
            listed = write_csv(tmp_path / "a.csv", artists[0], [line.split("~") for line in artists[1:]])
            update_artists(source, read_artists(listed, enter.notes), prune)
        holdings = assemble(ledger, enter.notes)
        stored[0] = ledger.pack()
        return holdings

    return enter


def makers(holdings):
    people = {person.id: label(person) for person in holdings.people}
    return {painting.image: "; ".join(people[id] for id in painting.attributions) for painting in holdings.paintings}


def test_spellings_meet_across_files(enter):
    holdings = enter(
        "image,artist", "a~paul-cezanne", "b~CEZANNE, Paul", artists=["artist,born,died", "Cézanne, Paul~1839~1906.0"]
    )
    assert makers(holdings) == dict.fromkeys("ab", "Paul Cézanne (1839–1906)")


def test_namesakes_with_other_dates_are_two_and_a_works_date_chooses(enter):
    lines = ["a~John Smith~1652~1743~", "b~John Smith~1749~1831~", "c~John Smith~~~1800", "d~John Smith~~~"]
    found = makers(enter("image,artist,born,died,date", *lines))
    assert list(found.values()) == ["John Smith (1652–1743)", *["John Smith (1749–1831)"] * 2, "John Smith"]
    assert "several artists have this name" in enter.notes.entries[0].message


def test_museums_that_disagree_about_one_date_mean_one_artist(enter):
    enter("image,artist,born,died", "a~Titian~1477~1576")
    assert len(enter("image,artist,born,died", "b~Titian~1490~1576", name="other.csv").people) == 1


def test_each_catalogs_list_describes_its_own_namesake(enter):
    enter("image,artist", "a~John Smith", artists=["artist,born", "John Smith~1652"])
    holdings = enter("image,artist", "b~John Smith", artists=["artist,born", "John Smith~1900"], name="other.csv")
    assert makers(holdings) == {"a": "John Smith (1652–)", "b": "John Smith (1900–)"}


def test_artist_id_splits_a_name_and_joins_spellings_within_one_catalog_only(enter):
    enter("image,artist,artist_id", "a~Jan Brueghel~1", "b~Jan Brueghel~2", "c~Jan Breughel~1", "e~John Smith~2")
    holdings = enter("image,artist,artist_id", "d~Jan Steen~1", name="other.csv")
    a, b, c, e, d = (set(painting.attributions) for painting in holdings.paintings)
    assert a == c
    assert len(a | b | d | e) == 4


def test_an_id_survives_respelling_and_corrected_dates(enter):
    first = enter("image,artist,born", "a~Rembrandt~1660")
    for spelling, born in [("Rembrandt", 1606), ("Rembrandt van Rijn", 1606)]:
        holdings = enter("image,artist,born", f"a~{spelling}~{born}")
        assert [(each.id, each.name, each.life.born) for each in holdings.people] == [
            (first.people[0].id, spelling, born)
        ]


def test_a_reattribution_is_not_a_respelling(enter):
    enter("image,artist", "a~Frans Hals")
    assert [person.id for person in enter("image,artist", "a~Judith Leyster").people] == ["judith-leyster"]


def test_aliases_merge_two_artists(enter):
    lines = ["a~Titian", "b~Titian", "c~Tiziano Vecellio"]
    enter("image,artist", *lines)
    holdings = enter("image,artist", *lines, artists=["artist,aliases", "Titian~Vecellio, Tiziano; Tizian"])
    assert [(each.id, each.aliases) for each in holdings.people] == [("titian", ["Tizian", "Tiziano Vecellio"])]
    assert holdings.merged == {"tiziano-vecellio": "titian"}


def test_the_same_id_in_two_catalogs_is_two_paintings(enter):
    enter("id,image,artist", "1~a~Jan Steen")
    holdings = enter("id,image,artist", "1~b~Jan Steen", name="other.csv")
    assert [(each.id, each.image) for each in holdings.paintings] == [("1", "a"), ("1@other", "b")]


def test_a_copy_of_a_catalog_adds_no_paintings(enter):
    enter("id,image,artist,title", "1~a~Jan Steen~Feast")
    (painting,) = enter("id,image,artist,title", "1~a~Steen, Jan~The Feast", name="final.csv").paintings
    assert painting.title == "The Feast"


def test_a_moved_catalog_is_the_same_source(enter, tmp_path):
    enter("image,artist", "a~X", "b~X", "c~X")
    (tmp_path / "c.csv").unlink()
    assert list(makers(enter("image,artist", "a~X", "b~X", name="moved.csv", prune=True))) == ["a", "b"]


def test_placeholders_are_no_ids_and_no_styles(enter):
    holdings = enter("id,image,artist,artist_id,style", "N/A~a~Jan Steen~nan~None", "N/A~b~Jan Stein~nan~Unknown")
    assert [(each.catalog_id, each.styles) for each in holdings.paintings] == [(None, [])] * 2
    assert len(holdings.people) == 2


def test_repeated_rows(enter):
    holdings = enter("id,image,artist,style", "1~a~Jan Steen~Baroque", "1~a~Frans Hals~Genre", "1~b~Jan Steen~")
    (painting,) = holdings.paintings
    assert (set(painting.attributions), painting.styles) == ({"jan-steen", "frans-hals"}, ["Baroque", "Genre"])
    assert [note.where for note in enter.notes.skipped] == ["c.csv, row 4"]


def test_one_file_under_two_artists_is_two_paintings_and_a_duplicate(enter):
    first, second = enter("image,artist", "a~Jan Steen", "a~Frans Hals").paintings
    assert (first.duplicate_of, second.duplicate_of) == (None, first.id)
