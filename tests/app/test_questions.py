"""rank, evaluate and influences."""

import numpy as np
import pytest

from artlineage import ArtlineageError
from support import rows, snapshot, value, write_csv


@pytest.mark.parametrize(
    "options",
    [
        {"method": "visual"},
        {"method": "informed"},
        {"method": "paper", "q": 10, "distance": "manifold", "neighbours": 2},
        {"method": "paper", "link": "hausdorff"},
        {"method": "centroid", "distance": "euclidean"},
    ],
    ids=str,
)
def test_evaluate_agrees_with_the_graph_and_changes_nothing(workspace, museum, options):
    museum.pairs += [("Clara Cruz", "Dirk van Dam"), ("Eva Ek", "Anna Ahl"), ("Anna Ahl", "Clara Cruz")]
    museum.into(workspace)
    before = snapshot(workspace)
    measured = workspace.evaluate(k=[1, 2, 3], **options)
    assert snapshot(workspace) == before
    workspace.rank(**options)
    assert workspace.evaluate(k=[1, 2, 3]).equals(measured)
    assert [workspace.query("recall", k=k)["recall"][0] for k in (1, 2, 3)] == pytest.approx(
        measured["recall"][:3].tolist()
    )
    assert rows(workspace, "MATCH ()-[r:INFLUENCED_BY]->() RETURN DISTINCT r.method") == [(options["method"],)]
    baselines = ["chance", "dates", *["informed without images"] * (options["method"] == "informed")]
    assert measured["method"].unique().tolist() == [options["method"], *baselines]
    assert ((measured["low"] <= measured["recall"] + 1e-9) & (measured["recall"] <= measured["high"] + 1e-9)).all()


def test_a_suggestion_explains_itself(ingested):
    best = ingested.influences("BOHM").iloc[0]
    assert (best["influenced_by"], best["documented"], best["support"], best["thin"]) == ("Anna Ahl", True, 4, False)
    assert best["score"] == pytest.approx(best.filter(like="from_").sum(), abs=1e-5)
    assert [(pair["work"]["image"][0], pair["source"]["image"][0]) for pair in best["pairs"]] == [("b", "a")] * 3
    assert ingested.influences("Ahl").set_index("id")["from_dates"]["bruno-bohm"] < 0


def test_years_ask_about_one_phase(workspace, museum):
    for number in range(3):
        museum.add(f"late{number}", "Clara Cruz", museum.vectors[f"d{number}.jpg"] + 0.02)
        museum.rows[-1]["date"] = 1930 + number
    museum.into(workspace)
    before = snapshot(workspace)
    assert workspace.influences("Cruz", years="1895–1910")["id"][0] == "bruno-bohm"
    late = workspace.influences("Cruz", years="1930s")
    assert late["id"][0] == "dirk-van-dam"
    assert {pair["work"]["image"][:4] for pairs in late["pairs"] for pair in pairs} == {"late"}
    assert workspace.influences("Ahl", years=(1825, 1840))["id"].tolist() == ["dirk-van-dam"]
    assert snapshot(workspace) == before
    with pytest.raises(ArtlineageError, match="None of the works of Clara Cruz"):
        workspace.influences("Cruz", years=1700)


def test_where_asks_about_some_paintings(ingested):
    pastels = ingested.influences("Ek", where={"Medium": "PASTEL"})
    assert pastels["thin"].all()
    assert {pair["work"]["id"] for pairs in pastels["pairs"] for pair in pairs} == {"e3"}
    assert ingested.evaluate(k=25, where={"style": ["Realism", "Romanticism"]})["recall"][0] == pytest.approx(200 / 3)
    supports = "MATCH ()-[r:INFLUENCED_BY]->() RETURN DISTINCT r.support"
    ingested.rank(where={"medium": "oil*"})
    assert value(ingested, supports) == 3
    ingested.rank()
    assert value(ingested, supports) == 4
    for where, message in [
        ({"colour": "red"}, "no column 'colour'"),
        ({"medium": "oil"}, "Usual values: Oil on canvas"),
    ]:
        with pytest.raises(ArtlineageError, match=message):
            ingested.rank(where=where)


def test_truth_from_a_file_lists_unknown_artists(ingested, tmp_path, caplog):
    truth = write_csv(tmp_path / "t.csv", "artist,influenced_by", [["ek, eva", "dirk-van-dam"], ["Eva Ek", "Giotto"]])
    row = ingested.evaluate(truth=truth, k=1).iloc[0]
    assert (row["recall"], row["pairs"], row["unknown"]) == (100, 1, 1)
    assert "Eva Ek ← Giotto" in caplog.text
    with pytest.raises(ArtlineageError, match="no documented pair"):
        ingested.evaluate(truth="saleh")


def test_rank_needs_no_cache_and_no_files(ingested, tmp_path):
    before = ingested.influences("Cruz")
    for file in [*ingested.path.glob("cache.sqlite*"), *(tmp_path / "museum").iterdir()]:
        file.unlink()
    ingested.rank()
    assert np.allclose(ingested.influences("Cruz")["score"], before["score"])
    with pytest.raises(ArtlineageError, match="HOG is computed from the images"):
        ingested.rank(features="hog")
