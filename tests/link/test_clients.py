"""The HTTP layer and each service's client, against recorded replies and constructed faults."""

import json
import time
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import Store

from artlineage import ArtlineageError, Workspace
from artlineage.ingest.http import Client
from artlineage.link import services as protocols
from artlineage.link.commons import image_info
from artlineage.link.entries import Entry
from artlineage.link.evidence import weigh_artists
from artlineage.link.getty import Getty
from artlineage.link.licences import read_licence
from artlineage.link.matcher import match
from artlineage.link.services import WIKIDATA_SPARQL, Outage, literal, select
from artlineage.link.wikidata import Wikidata
from artlineage.model.periods import Life
from support import write_csv


@pytest.fixture
def client(tmp_path):
    with closing(Client(tmp_path / "cache", contact="Zoë\r\n<z@example.org>")) as client:
        yield client


@pytest.fixture
def replay(shared, services):
    def queue(service, *files, headers=None):
        services.script[service] = [(200, headers or {}, (shared / "services" / file).read_bytes()) for file in files]

    return queue


def test_recorded_entities(client, services, replay):
    replay("wikidata", "wikidata/wbgetentities-Q6-Q42-P31.json")
    found = Wikidata.artists(client).fetch(["Q6", "Q42"])
    assert list(found) == ["Q42"]
    assert (found["Q42"].names[0], found["Q42"].life, found["Q42"].in_the_arts) == (
        "Douglas Adams",
        Life(1952, 2001),
        False,
    )
    assert services.requests[0][2].endswith(" (Zoe <z@example.org>)")
    for files in (["wikidata/wbgetentities-1234567890-missing.json"], ["wikidata/wbgetentities-bogus.json"] * 2):
        replay("wikidata", *files)
        assert Wikidata.artists(client).fetch([f"Q{len(files)}"]) == {}
        assert services.script["wikidata"] == []


def test_recorded_searches(client, services, replay):
    replay("wikidata", "wikidata/wbsearchentities-abc.json", "wikidata/wbsearchentities-empty.json")
    assert Wikidata.styles(client).search([Entry("a", ["ABC"])]) == {"a": []}
    assert "Q169889" in services.asked("wikidata")[-1]["ids"]
    replay("getty", "getty/ulan-response.txt")
    links = match([Entry("b", ["Henry Turner Bailey"], Life(1865))], Getty.artists(client), weigh_artists)
    assert (links["b"].chosen.id, links["b"].chosen.life.died) == ("500235825", 1931)


def test_recorded_sparql_and_commons(client, services, replay, shared):
    replay("query", "wikidata/sparql_results_with_optional_values.json")
    asked_for = json.loads(services.script["query"][0][2])["head"]["vars"]
    (row,) = select(client, WIKIDATA_SPARQL, "SELECT")
    assert set() < row.keys() < set(asked_for)
    replay("commons", "wikidata/commons-imageinfo-page.json")
    pages = json.loads(services.script["commons"][0][2])["query"]["pages"].values()
    files = image_info(client, [page["title"] for page in pages])
    assert len(files) == len(pages)
    assert all(read_licence([info["extmetadata"]["LicenseShortName"]["value"]]).free for info in files.values())


def test_recorded_errors_are_outages_and_are_not_cached(client, world, replay):
    replay("wikidata", *["wikidata/error-maxlag-full.json"] * 5, headers={"Retry-After": "0"})
    with pytest.raises(Outage, match="maxlag"):
        Wikidata.artists(client).fetch(["Q11"])
    assert list(Wikidata.artists(client).fetch(["Q11"])) == ["Q11"]
    replay("getty", "getty/getty-error-response.txt")
    subject = Entry("b", ["Bruno Böhm"])
    with pytest.raises(Outage, match="Getty is not available"):
        Getty.artists(client).search([subject])
    assert len(Getty.artists(client).search([subject])["b"]) == 2


@pytest.mark.parametrize(
    "reply",
    [(200, {}, b"<html>Busy</html>"), (200, {}, b"[]"), (200, {"Content-Length": "99"}, b"{"), (403, {}, b"{}")],
)
def test_a_bad_reply_is_never_an_empty_answer(client, world, reply):
    world.script["wikidata"] = [reply]
    with pytest.raises(Outage):
        Wikidata.artists(client).fetch(["Q11"])
    assert list(Wikidata.artists(client).fetch(["Q11"])) == ["Q11"]


def test_retry_after_the_pace_and_the_cache(tmp_path, world, monkeypatch):
    def seconds(*items, **options):
        start = time.monotonic()
        with closing(Client(tmp_path / "cache", **options)) as client:
            assert all(Wikidata.artists(client).fetch([item]) for item in items)
        return time.monotonic() - start

    world.script["wikidata"] = [(429, {"Retry-After": "1"}, b"")]
    assert seconds("Q11") >= 1
    seconds("Q11")
    assert len(world.requests) == 2
    monkeypatch.delenv("ARTLINEAGE_REQUESTS_PER_SECOND")
    assert seconds("Q11", "Q21", "Q31", per_second=2, refresh=True) >= 0.95
    assert len(world.requests) == 5
    monkeypatch.setenv("ARTLINEAGE_REQUESTS_PER_SECOND", "fast")
    with pytest.raises(ArtlineageError, match="must be from"):
        seconds()


def test_paging_finds_the_painter_among_many_namesakes(client, services, monkeypatch):
    for number in range(1, 121):
        services.painter(f"Q{number}", "John Smith", 1200 + 6 * number, 1260 + 6 * number)
    links = match([Entry("j", ["John Smith"], Life(1914, 1974))], Wikidata.artists(client), weigh_artists)
    assert links["j"].chosen.id == "Q119"
    monkeypatch.setattr(protocols, "PAGE", 50)
    assert len({row["s"] for row in select(client, WIKIDATA_SPARQL, "SELECT ?s { ?s wdt:P31 ?o } ORDER BY ?s")}) == 120


def test_precision_and_rank_of_dates(client, services):
    century = {"time": "+1500-00-00T00:00:00Z", "precision": 7}
    unknown = {"mainsnak": {"snaktype": "somevalue"}, "rank": "normal"}
    services.painter("Q1", "A", century, unknown)
    services.painter(
        "Q2", "B", [1480, services.statement(1490, "preferred")], [services.statement(1570, "deprecated"), 1576]
    )
    services.painter("Q3", "C", [1400, 1430], -1)
    lives = [each.life for each in Wikidata.artists(client).fetch(["Q1", "Q2", "Q3"]).values()]
    assert [(life.born, life.died) for life in lives] == [(None, None), (1490, 1576), (None, -1)]
    assert (lives[0].active_from, lives[0].active_to) == (1400, 1500)


@given(st.text(st.characters(codec="utf-8") | st.sampled_from('"\\\n{}#u2')))
def test_any_text_is_one_sparql_string(text):
    ((only,),) = Store().query(f"SELECT ?text {{ BIND({literal(text)} AS ?text) }}")
    assert only.value.split() == text.replace("\\", " ").split()


def test_a_table_of_awkward_names_is_linked_without_a_database(tmp_path, world):
    world.painter("Q70", "Georgia Totto O'Keeffe", 1887, 1986)
    names = [('Ann "} OR * #\\u0022', 1900), ("O'Keeffe, Georgia", 1887), ("BÖHM, Bruno", 1830)]
    workspace = Workspace(tmp_path / "w")
    result = workspace.link(artists=write_csv(tmp_path / "a.csv", "artist,born", names))
    assert result["wikidata"].fillna("").tolist() == ["", "Q70", "Q21"]
    assert result["ulan"][2] == "500000021"
    assert not (tmp_path / "w" / "neo4j").exists()
