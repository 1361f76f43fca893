"""Training, predicting and evaluating on a collection with given vectors."""

import json

import numpy as np
import pytest

from artlineage import ArtlineageError
from support import Museum, cli, rows, snapshot, value

PREDICTED = "MATCH (p)-[r:IN_STYLE {source: 'predicted'}]->(s) RETURN p.catalogId AS id, s.name ORDER BY id"


@pytest.fixture
def partly(workspace, museum):
    """The last work of three artists has no style."""
    for row in museum.rows:
        if row["id"] in ("a3", "c3", "d3"):
            del row["style"]
    museum.into(workspace)
    return workspace


def test_predictions_fill_the_gaps_and_give_way_to_any_label(partly, museum):
    catalogued = "MATCH (p)-[r:IN_STYLE {source: 'catalog'}]->(s) RETURN p.id AS id, s.name, r.confidence ORDER BY id"
    before = rows(partly, catalogued)
    done = cli("styles", "predict", "--json")
    assert "'quick'" in done.stderr
    assert all(0.25 < row["confidence"] < 1 for row in json.loads(done.stdout))
    expected = [("a3", "Romanticism"), ("c3", "Realism"), ("d3", "Academic")]
    assert rows(partly, PREDICTED) == expected
    assert rows(partly, catalogued) == before

    assert museum.into(partly)["changes"] == 0
    museum.rows[3]["style"] = "Biedermeier"
    museum.into(partly)
    assert rows(partly, PREDICTED) == expected[1:]
    partly.query("MATCH (p {catalogId: 'c3'}), (s:Style {name: 'Symbolism'}) CREATE (p)-[:IN_STYLE]->(s)", write=True)
    assert partly.styles.predict()["title"].tolist() == ["Work d3"]
    assert rows(partly, PREDICTED) == expected[2:]
    assert partly.styles.predict(min_confidence=1).empty
    partly.styles.predict()
    assert partly.styles.forget() == 1
    assert rows(partly, PREDICTED) == []
    assert value(partly, "MATCH ({catalogId: 'c3'})-[:IN_STYLE]->(s) RETURN s.name") == "Symbolism"


def test_a_saved_classifier_labels_another_collection_of_the_same_model(workspace, museum, tmp_path):
    def replace_collection(**options):
        workspace.query("MATCH (n) DETACH DELETE n", write=True)
        other = Museum(tmp_path / "other")
        other.vectors = {name: vector + 0.01 for name, vector in other.vectors.items()}
        other.rows = [row | {"style": ""} for row in other.rows]
        other.into(workspace, **options)

    museum.into(workspace)
    workspace.styles.train("quick", out=tmp_path / "unnamed.safetensors")
    museum.into(workspace, model="ours")
    workspace.styles.train("quick", out=tmp_path / "named.safetensors")
    replace_collection()
    with pytest.raises(ArtlineageError, match="unnamed model"):
        workspace.styles.predict(using=tmp_path / "unnamed.safetensors")
    replace_collection(model="ours")
    workspace.styles.predict(using=tmp_path / "named.safetensors")
    assert rows(workspace, PREDICTED) == sorted((row["id"], row["style"]) for row in museum.rows)


def test_evaluate_shows_that_a_random_split_recognises_the_painter(ingested):
    before = snapshot(ingested)
    result = ingested.styles.evaluate(["quick", "semantic-svm"], folds=4)
    accuracy = result.set_index(["classifier", "split"])["accuracy"]
    assert min(accuracy["quick", "random"], accuracy["semantic-svm", "random"]) >= 80
    assert accuracy["quick", "by artist"] <= 40  # Only Realism has a second painter.
    assert sum(row["paintings"] for row in result.attrs["confusion"]) == 4 * 20
    printed = cli("styles", "evaluate", "--folds", 4).stdout
    assert all(part in printed for part in ("balanced_accuracy", "split by artist", "precision", "confident mistakes"))
    assert snapshot(ingested) == before
    assert ingested.styles.confusion()["paintings"].sum() == 20
    np.testing.assert_allclose(ingested.styles.probabilities().sum(axis=1), np.ones(20))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"classifier": "best"}, "not a classifier"),
        ({"classifier": "default"}, "no image file"),
        ({"classifier": "quick", "size": 300}, "no option 'size'"),
        ({"out": "catalog.csv"}, "Name a .safetensors file"),
    ],
)
def test_a_training_that_cannot_be_done_says_why(ingested, arguments, message):
    with pytest.raises(ArtlineageError, match=message):
        ingested.styles.train(**arguments)
