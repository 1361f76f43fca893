"""`link` on a real graph, against constructed services."""

import json

import pytest

from artlineage import ArtlineageError
from support import cli, rows, snapshot, value, write_csv

PAIRS = "MATCH (a)-[r:KNOWN_INFLUENCED_BY]->(b) RETURN a.id, b.id, r.sources, r.kinds ORDER BY a.id, b.id"


def artist(workspace, id, *names):
    return rows(workspace, f"MATCH (a:Artist {{id: $id}}) RETURN {', '.join(f'a.{name}' for name in names)}", id=id)[0]


def test_links_dates_and_pairs_arrive_and_outlast_an_ingest(workspace, museum, world):
    museum.lives |= {"Anna Ahl": (1801, None), "Dirk van Dam": (None, None)}
    museum.into(workspace)
    assert world.requests == []
    late = "MATCH (:Artist {id: 'anna-ahl'})-[r:INFLUENCED_BY]->(:Artist {id: 'clara-cruz'}) RETURN count(r)"
    assert value(workspace, late) == 1
    result = workspace.link().set_index("id")
    assert result["status"].to_dict() == {
        **dict.fromkeys(["anna-ahl", "bruno-bohm", "clara-cruz", "dirk-van-dam", "Realism", "Romanticism"], "linked"),
        **{"eva-ek": "doubtful", "Academic": "unlinked", "Symbolism": "unlinked"},
    }
    described = ("wikidata", "ulan", "born", "bornSource", "died", "diedSource")
    assert artist(workspace, "anna-ahl", *described) == ("Q11", "500000011", 1801, None, 1860, "wikidata")
    assert artist(workspace, "bruno-bohm", *described) == ("Q21", "500000021", 1830, None, 1890, None)
    assert artist(workspace, "dirk-van-dam", *described) == ("Q41", "500000041", 1805, "wikidata", 1870, "wikidata")
    assert artist(workspace, "eva-ek", "wikidata", "ulan") == (None, None)
    styles = "MATCH (s:Style) WHERE s.wikidata IS NOT NULL RETURN s.name, s.wikidata, s.aat ORDER BY s.name"
    assert rows(workspace, styles) == [("Realism", "Q902", "300000902"), ("Romanticism", "Q901", "300000901")]
    assert rows(workspace, PAIRS) == [
        ("bruno-bohm", "anna-ahl", ["Wikidata", "pairs.csv"], ["influenced by", "student of"]),
        ("clara-cruz", "bruno-bohm", ["pairs.csv"], ["influenced by"]),
        ("clara-cruz", "dirk-van-dam", ["Wikidata"], ["student of"]),
        ("eva-ek", "dirk-van-dam", ["pairs.csv"], ["influenced by"]),
    ]
    assert value(workspace, late) == 0
    assert workspace.evaluate(k=1)["pairs"][0] == 4

    linked, asked = snapshot(workspace), len(world.requests)
    museum.into(workspace, prune=True)
    assert (snapshot(workspace), len(world.requests)) == (linked, asked)
    assert workspace.link()["wikidata"].tolist() == result["wikidata"].tolist()

    museum.lives["Dirk van Dam"] = (1650, 1700)  # So it was another man.
    museum.into(workspace)
    assert artist(workspace, "dirk-van-dam", "wikidata", "ulan", "born") == (None, None, 1650)
    assert len(rows(workspace, PAIRS)) == 3


def test_a_doubt_is_settled_by_command_and_stays_settled(ingested, museum, world):
    ingested.link()
    doubts = json.loads(cli("link", "--doubts", "--json").stdout)
    assert [(row["id"], row["candidate"], row["born"]) for row in doubts] == [
        ("eva-ek", "Q51", 1840),
        ("eva-ek", "Q52", 1841),
    ]
    assert doubts[1]["url"] == "https://www.wikidata.org/wiki/Q52"
    assert "born 1 year apart" in doubts[1]["reason"]
    world.requests.clear()
    cli("link", "--settle", "Ek=Q52")
    assert world.requests == []
    museum.rename("Eva Ek", "Eva Maria Ek")
    museum.into(ingested, prune=True)
    ingested.link(refresh=True)
    assert artist(ingested, "eva-ek", "wikidata", "ulan", "born") == ("Q52", "500000052", 1840)
    assert ("eva-ek", "bruno-bohm", ["Wikidata"], ["influenced by"]) in rows(ingested, PAIRS)
    assert ingested.link_doubts().empty

    ingested.reopen_link("eva-ek")
    assert sorted(ingested.link_doubts()["candidate"]) == ["Q51", "Q52"]
    ingested.settle_link("eva-ek", None)
    assert ingested.link().set_index("id")["status"]["eva-ek"] == "settled"
    assert artist(ingested, "eva-ek", "wikidata", "ulan") == (None, None)
    with pytest.raises(ArtlineageError, match="no doubtful link"):
        ingested.settle_link("anna-ahl", None)
    with pytest.raises(ArtlineageError, match="neither a candidate"):
        ingested.settle_link("anna-ahl", "Q11 } DELETE")


def test_a_wrong_link_is_undone_with_all_that_it_brought(workspace, museum, world):
    museum.lives["Dirk van Dam"] = (None, None)
    museum.into(workspace)
    workspace.link()
    workspace.settle_link("dam", None, authority="wikidata")
    workspace.settle_link("Symbolism", "https://www.wikidata.org/wiki/Q904", "style")
    workspace.settle_link("cruz", "Q51")
    workspace.link()
    assert artist(workspace, "dirk-van-dam", "wikidata", "ulan", "born") == (None, None, None)
    assert value(workspace, "MATCH (s:Style {name: 'Symbolism'}) RETURN s.wikidata") == "Q904"
    assert [row[:2] for row in rows(workspace, PAIRS) if row[2] == ["Wikidata"]] == [("clara-cruz", "anna-ahl")]


def test_the_users_own_identifiers_and_edits_lead(workspace, museum, world):
    world.redirects["Q7"] = "Q11"
    files = museum.files()
    listed = [("Anna Ahl", "Q7", ""), ("Eva Ek", "", "500000052"), ("Clara Cruz", "Q99999999999", "")]
    write_csv(files["artists"], "artist,wikidata,ulan", listed)
    workspace.ingest(**files)
    workspace.query("MATCH (a:Artist {id: 'dirk-van-dam'}) SET a.born = 1806", write=True)
    workspace.query("MATCH (a:Artist {id: 'bruno-bohm'}) SET a.wikidata = 'Q51'", write=True)
    workspace.link()
    assert artist(workspace, "anna-ahl", "wikidata", "born") == ("Q7", 1800)
    assert artist(workspace, "eva-ek", "wikidata", "born") == ("Q52", 1841)
    assert artist(workspace, "clara-cruz", "wikidata", "born") == ("Q99999999999", None)
    assert artist(workspace, "dirk-van-dam", "wikidata", "born", "bornSource") == ("Q41", 1806, None)
    assert rows(workspace, PAIRS)[0][2:] == (["Wikidata", "pairs.csv"], ["influenced by"])
    with pytest.raises(ArtlineageError, match="in your own data"):
        workspace.settle_link("anna-ahl", "Q12")


def test_an_outage_is_an_outage_and_loses_nothing(ingested, world):
    world.down = {"getty"}
    assert "Getty is not available" in cli("link", ok=False).stderr
    assert artist(ingested, "bruno-bohm", "wikidata", "ulan") == ("Q21", None)
    world.down = set()
    ingested.link()
    assert artist(ingested, "bruno-bohm", "wikidata", "ulan") == ("Q21", "500000021")
    linked, world.down = snapshot(ingested), {"getty", "wikidata", "query"}
    with pytest.raises(ArtlineageError, match=r"Wikidata.* is not available.*Getty.*Nothing was changed"):
        ingested.link(refresh=True)
    assert snapshot(ingested) == linked


def test_a_museums_table_is_linked_offline(workspace, museum, services, tmp_path):
    museum.lives["Anna Ahl"] = (1800, None)
    museum.into(workspace)
    people = [
        (1, "Ahl, Anna Sofia", "Swedish, 1800 - 1860", 1800, 1860, "Q11"),
        (2, "Der Böhme", "German, 1830 - 1890", 1830, 1890, "Q21"),
        (3, "Ek, Eva", "Finnish, born 1840", 1840, 1940, "Q51"),
        (4, "Ek, Eva", "Norwegian, born 1840", 1840, 1940, "Q52"),
        (5, "Lind, Carl", "Swedish, 1870 - 1940", 1870, 1940, "Q60"),
    ]
    table = write_csv(tmp_path / "people.csv", "id,name,display date,begin year,end year,wikidata id", people)
    names = write_csv(
        tmp_path / "names.csv", "id,name,type", [(2, "Boehm, Bruno", "Variant"), (5, "Clara Cruz", "Spouse")]
    )
    result = workspace.link(table, names).set_index("id")
    assert result["status"].tolist() == ["linked", "linked", "unlinked", "unlinked", "doubtful"]
    assert artist(workspace, "anna-ahl", "wikidata", "died", "diedSource") == ("Q11", 1860, "people.csv")
    workspace.settle_link("eva-ek", "4")
    workspace.link(table, names)
    assert artist(workspace, "eva-ek", "wikidata", "authorityIds") == ("Q52", ["people.csv:4"])
    assert services.requests == []


def test_links_follow_a_merged_artist(workspace, museum, world):
    museum.add("x0", "E. Lindqvist", museum.vectors["e0.jpg"] + 0.1)
    museum.into(workspace)
    workspace.settle_link("Lindqvist", "Q52")
    museum.lives["Eva Ek"] = (1840, 1910, "E. Lindqvist")
    museum.into(workspace)
    assert artist(workspace, "eva-ek", "wikidata") == ("Q52",)
