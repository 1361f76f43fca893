"""What users add to the graph, and other data in the same database, survive every command."""

import pytest

from artlineage import ArtlineageError
from support import rows, snapshot, value, write_csv


def review(workspace, artist, source, verdict="confirmed"):
    cypher = "MATCH (a:Artist {id: $a}), (b:Artist {id: $b}) CREATE (a)-[:REVIEWED {verdict: $v, note: 'seen'}]->(b)"
    workspace.query(cypher, a=artist, b=source, v=verdict, write=True)


def test_other_data_with_the_same_labels_is_untouched(workspace, museum):
    workspace.query(
        """CREATE (a:Artist {id: 'anna-ahl', name: 'Anna Ahl'})-[:INFLUENCED_BY {rank: 1}]->(b:Artist {id: 'anna-ahl'}),
        (a)-[:KNOWN_INFLUENCED_BY]->(b), (a)-[:PAINTED]->(:Painting {id: 'a0', embedding: [1.0, 2.0]}),
        (:Style {name: 'Realism'}), (:Period {start: 1818, end: 1860}), (:Run), (:Ledger {formatVersion: 99})""",
        write=True,
    )
    nodes, edges = snapshot(workspace)
    museum.into(workspace)
    workspace.rank("paper")
    assert workspace.query("recall")["pairs"][0] == workspace.evaluate()["pairs"][0] == 3
    museum.drop("a0", "a1", "a2", "a3")
    museum.into(workspace, prune=True)
    after = snapshot(workspace)
    assert all(node in after[0] for node in nodes)
    assert all(edge in after[1] for edge in edges)


def test_additions_survive_ingest_and_rank(ingested, museum):
    review(ingested, "eva-ek", "anna-ahl")
    ingested.query(
        """MATCH (a:Artist {id: 'anna-ahl'}), (b:Artist {id: 'clara-cruz'}), (p:Painting {id: 'a0'})
        SET a.wikidata = 'Q1', p.title = 'My title', p.note = 'mine', p:Favourite
        CREATE (a)-[:INFLUENCED_BY {by: 'me'}]->(b), (a)-[:KNOWN_INFLUENCED_BY {by: 'me'}]->(b),
               (:Show)-[:HUNG]->(p)""",
        write=True,
    )
    museum.rows[0] |= {"title": "Their title", "date": 1826, "medium": ""}
    museum.lives["Anna Ahl"] = (1801, 1860)
    museum.into(ingested, prune=True)
    ingested.rank("paper")
    kept = """MATCH (:Show)-->(p:Favourite)<--(a:Artist)
        RETURN p.title, p.note, p.yearFrom, p.medium, a.born, a.wikidata"""
    assert rows(ingested, kept) == [("My title", "mine", 1826, None, 1801, "Q1")]
    assert value(ingested, "MATCH ()-[r {by: 'me'}]->() RETURN count(r)") == 2
    assert ingested.influences("Ek").set_index("id")["verdict"]["anna-ahl"] == "confirmed"


def test_a_note_on_a_suggestion_outlasts_the_suggestion_and_returns_with_it(ingested):
    ingested.query("MATCH (:Artist {id: 'eva-ek'})-[r:INFLUENCED_BY {rank: 3}]->() SET r.note = 'hm'", write=True)
    noted = "MATCH ()-[r {note: 'hm'}]->() RETURN type(r), r.rank"
    ingested.rank(top=1)
    assert rows(ingested, noted) == [("FORMER_INFLUENCED_BY", None)]
    ingested.rank(top=5)
    assert rows(ingested, noted) == [("INFLUENCED_BY", 3)]


def test_pruning_sets_aside_what_users_touched_and_brings_it_back(ingested, museum):
    review(ingested, "eva-ek", "anna-ahl")
    ingested.query("MATCH (p:Painting {id: 'a0'}) SET p.note = 'mine'", write=True)
    everything = museum.rows
    museum.drop("a0", "a1", "a2", "a3")
    assert museum.into(ingested, prune=True)["removed"] == 4
    assert value(ingested, "MATCH (p:Painting) RETURN count(p)") == 16
    assert rows(ingested, "MATCH (p:RetiredPainting) RETURN p.id, p.note") == [("a0", "mine")]
    assert rows(ingested, "MATCH (a:Artist {retired: true})-[r]-() RETURN a.name, type(r)") == [
        ("Anna Ahl", "REVIEWED")
    ]
    assert museum.into(ingested, prune=True)["changes"] == 0
    museum.rows = everything
    museum.into(ingested)
    back = """MATCH ()-[:REVIEWED]->(a)-[:PAINTED]->(p:Painting {note: 'mine'})
        RETURN a.retired, p.retired, size(p.embedding)"""
    assert rows(ingested, back) == [(None, None, 16)]


def test_verdicts_follow_a_respelling_and_a_merge(ingested, museum, tmp_path):
    review(ingested, "eva-ek", "anna-ahl")
    ingested.query("MATCH (a:Artist) SET a.note = a.name", write=True)
    museum.rename("Eva Ek", "Eva Maria Ek")
    museum.into(ingested)
    aliases = write_csv(tmp_path / "aliases.csv", "artist,born,aliases", [["Dirk van Dam", 1805, "Anna Ahl"]])
    ingested.ingest(**museum.files() | {"artists": aliases})
    found = rows(ingested, "MATCH (a)-[:REVIEWED]->(b) RETURN a.id, a.name, b.name, b.works, properties(b)")
    assert [row[:4] for row in found] == [("eva-ek", "Eva Maria Ek", "Dirk van Dam", 8)]
    assert {text for name, text in found[0][4].items() if name.startswith("note")} == {"Anna Ahl", "Dirk van Dam"}
    assert value(ingested, "MATCH (a:Artist) RETURN count(a)") == 4


def test_verdicts_teach_informed_and_are_never_truth(ingested):
    def score():
        ingested.rank("informed")
        return ingested.influences("Cruz").set_index("id")["from_documented"]["eva-ek"]

    before = score()
    review(ingested, "dirk-van-dam", "eva-ek")
    assert score() > before
    assert set(ingested.evaluate()["pairs"]) == {3}


def test_a_newer_format_is_refused(ingested, museum):
    ingested.query("MATCH (l:Ledger) SET l.formatVersion = 2", write=True)
    for command in (lambda: museum.into(ingested), ingested.rank, ingested.evaluate, lambda: ingested.query("artists")):
        with pytest.raises(ArtlineageError, match=r"format 2.*Upgrade"):
            command()
