"""Verdicts through the command and the API, and what follows from them."""

import json

import pytest

from artlineage import ArtlineageError
from artlineage.web.figures import PLATES
from support import cli, rows


def test_a_verdict_is_shown_and_survives_every_ingest(ingested, museum):
    cli("review", "ek", "ahl", "--reject", "--note", "Never met.")
    cli("review", "ek", "ahl", ok=False)
    ingested.review("Eva Ek", "ahl", "confirm")
    museum.drop("e0")
    museum.into(ingested, prune=True, method="paper")
    (listed,) = json.loads(cli("review", "--json").stdout)
    assert (listed["influenced_by"], listed["verdict"], listed["note"]) == ("Anna Ahl", "confirmed", "Never met.")
    assert rows(ingested, "MATCH ()-[v:REVIEWED]->() RETURN v.at <= datetime()") == [(True,)]
    shown = cli("influences", "ek").stdout
    assert "Anna Ahl  [your verdict: confirmed]" in shown
    assert "your note: Never met." in shown
    assert ingested.review("ek", "ahl", "rejected", "")["note"][0] is None
    assert ingested.review("ek", "ahl", None).empty
    with pytest.raises(ArtlineageError, match="two different artists"):
        ingested.review("ek", "eva", "confirmed")


def test_informed_learns_from_a_verdict_as_from_a_document_but_it_is_never_truth(workspace, museum):
    scores = "MATCH (a)-[r:INFLUENCED_BY]->(b) RETURN a.id, b.id, r.score ORDER BY a.id, b.id"
    museum.into(workspace, method="informed")
    before, measured = rows(workspace, scores), workspace.evaluate("visual", k=1)
    workspace.review("cruz", "dam", "confirmed")
    workspace.review("bohm", "ahl", "rejected")
    judged = rows(workspace, scores)
    assert judged != before
    assert workspace.evaluate("visual", k=1).equals(measured)
    assert set(workspace.evaluate(k=1)["pairs"]) == {3}

    workspace.query("MATCH ()-[v:REVIEWED]->() DELETE v", write=True)
    museum.pairs[0] = ("Clara Cruz", "Dirk van Dam")
    museum.into(workspace, prune=True)
    assert rows(workspace, scores) == judged


def test_a_rejected_pair_is_no_link_in_a_chain(ingested):
    ingested.review("cruz", "bohm", "rejected")
    assert ingested.query("chain", {"from": "ahl", "to": "cruz", "rank": 0}).empty


@pytest.mark.parametrize("kept", [1, 5])
def test_a_bare_collection_still_gets_its_report(workspace, museum, tmp_path, kept):
    """One or two artists, and no dates, styles, pairs or images."""
    museum.rows = [{name: row[name] for name in ("image", "artist")} for row in museum.rows[:kept]]
    files = museum.files()
    workspace.ingest(files["source"], vectors=files["vectors"])
    page = workspace.report(tmp_path / "bare.html").read_text("utf-8")
    assert "There is no documented pair" in page
    assert all(plate.title in page for plate in PLATES.values())
    assert len(workspace.positions("artists")) == (kept + 3) // 4
