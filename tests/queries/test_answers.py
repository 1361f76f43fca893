import pytest

from artlineage import ArtlineageError
from artlineage.queries import named_queries
from support import rows

AHL, BOHM, CRUZ, DAM, EK = "Anna Ahl", "Bruno Böhm", "Clara Cruz", "Dirk van Dam", "Eva Ek"

# The parameters, the columns to look at, and the answer.
ANSWERS = {
    "active-in": ({"year": 1820}, ["artist", "active_from", "active_to"], [(AHL, 1818, 1860)]),
    "artists": ({}, ["artist", "works"], [(AHL, 5), (DAM, 4), (BOHM, 4), (EK, 5), (CRUZ, 4)]),
    "chain": (
        {"from": AHL, "to": CRUZ, "rank": 0},
        ["artist", "influenced", "documented"],
        [(AHL, BOHM, True), (BOHM, CRUZ, True)],
    ),
    "discoveries": ({"limit": 3}, ["artist", "influenced_by"], [(DAM, EK), (AHL, BOHM), (EK, DAM)]),
    "duplicates": ({}, ["id", "other_id"], [("twin", "a0")]),
    "evidence": ({"artist": EK, "source": DAM}, ["source_title"], None),
    "followers": ({"artist": DAM, "limit": 1}, ["follower", "rank", "documented"], [(EK, 1, False)]),
    "influences": (
        {"artist": CRUZ, "limit": 2},
        ["rank", "influenced_by", "documented"],
        [(1, BOHM, True), (2, AHL, False)],
    ),
    "lineage": ({}, ["earlier", "later"], [(AHL, BOHM), (DAM, EK), (BOHM, CRUZ)]),
    "missed": ({"k": 1}, ["artist", "influenced_by", "rank", "breaks_time_rule"], [(AHL, CRUZ, None, True)]),
    "most-influential": (
        {"start": 1820, "end": 1850, "k": 1, "limit": 1},
        ["artist", "suggested_followers"],
        [(BOHM, 2)],
    ),
    "recall": ({"k": 1}, ["found", "pairs", "recall"], [(2, 3, pytest.approx(200 / 3))]),
    "similar-paintings": ({"painting": "a0", "limit": 1}, ["id", "similarity", "artists"], [("twin", 1, [EK])]),
    "style-influence": (
        {"k": 1},
        ["style", "influenced_by"],
        [("Academic", "Symbolism"), ("Realism", "Romanticism"), ("Romanticism", "Realism"), ("Symbolism", "Academic")],
    ),
}


@pytest.fixture
def graph(workspace, museum):
    museum.pairs = [(BOHM, AHL), (CRUZ, BOHM), (AHL, CRUZ)]
    museum.add("twin", EK, museum.vectors["a0.jpg"])
    museum.add("a4", AHL, museum.vectors["a1.jpg"] + 0.01)
    museum.into(workspace, method="paper")
    return workspace


def test_every_query_is_tested_and_opens_with_its_question():
    assert set(ANSWERS) == set(named_queries())
    assert all(query.question.endswith("?") for query in named_queries().values())


@pytest.mark.parametrize("name", ANSWERS)
def test_answer(graph, name):
    parameters, columns, expected = ANSWERS[name]
    query, found = named_queries()[name], graph.query(name, parameters)
    answer = [tuple(row) for row in found[columns].astype(object).where(found.notna(), None).to_numpy()]
    if name == "evidence":
        assert [title[:6] for (title,) in answer] == ["Work d"] * 3
        assert found["distance"].is_monotonic_increasing
    elif name == "discoveries":
        assert set(answer) == set(expected)
    else:
        assert answer == expected
    # The file as it stands, with plain names for ids, gives the same.
    defaults = {parameter.name: parameter.default for parameter in query.parameters}
    assert rows(graph, query.cypher, **defaults | parameters) == rows(graph, name, **parameters)


def test_rejected_pairs_are_no_discoveries(graph):
    graph.query("MATCH (a:Artist)-[:INFLUENCED_BY]->(b) CREATE (a)-[:REVIEWED {verdict: 'rejected'}]->(b)", write=True)
    assert graph.query("discoveries").empty


def test_a_chain_runs_forward_whoever_is_named_first(ingested):
    assert ingested.query("chain", {"from": "cruz", "to": "ahl", "rank": 0})["artist"].tolist() == [AHL, BOHM]
    assert ingested.query("chain", {"from": "ahl", "to": "ahl"}).empty


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("influence", {}, "Did you mean influences"),
        ("influences", {}, "needs --param artist"),
        ("influences", {"artist": "x' OR 1=1 //"}, "No artist is called"),
        ("recall", {"top": 5}, "no parameter 'top'. It takes: k"),
        ("active-in", {"year": "soon"}, "whole number"),
        ("MATCH (n) DETACH DELETE n", {}, "Add --write"),
        ("MATCH (n RETURN n", {}, "Neo4j: Invalid input"),
    ],
)
def test_mistakes(ingested, name, parameters, message):
    with pytest.raises(ArtlineageError, match=message):
        ingested.query(name, parameters)
