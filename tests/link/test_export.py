"""Each export, read back by other libraries than those that wrote it."""

import json
import subprocess
import sys

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from pyoxigraph import NamedNode
from rdflib import Graph, Namespace
from referencing import Registry, Resource

from artlineage import ArtlineageError
from artlineage.graph.dictionary import EDGES, NODES, PREFIXES
from artlineage.link.addresses import Addresses, web_address
from artlineage.revising import revising
from support import ROOT, cli, rows, value

AWKWARD = '=HYPERLINK("x") <b>"""\\ \x07\n…'
AL = Namespace(PREFIXES["al"])


@pytest.fixture
def curated(workspace, museum, world):
    """Linked and reviewed, with a workshop piece, a predicted style, awkward text and local paths."""
    museum.rows[0] |= {"id": "a/0 <x>", "title": AWKWARD, "scan": str(museum.folder / "private" / "a0.tif")}
    museum.add("w0", "Workshop of Anna Ahl", museum.vectors["a1.jpg"] + 0.1)
    museum.rows[-1]["image"] = str(museum.folder / "w0.jpg")
    museum.vectors[museum.rows[-1]["image"]] = museum.vectors.pop("w0.jpg")
    museum.into(workspace)
    workspace.link()
    with revising(workspace._store) as ledger:
        key = next(record.vector_key for record in ledger.records() if record.id == "w0")
        ledger.predicted[key], ledger.flags[key] = ("Romanticism", 0.75), ["sketch"]
    workspace.review("Clara Cruz", "Anna Ahl", "rejected", AWKWARD)
    workspace.review("Anna Ahl", "Clara Cruz", "confirmed")
    return workspace


def suggestions(workspace):
    return set(rows(workspace, "MATCH (a)-[r:INFLUENCED_BY]->(b) RETURN a.name, b.name, r.score, r.method"))


def test_turtle_joins_with_wikidata_and_keeps_claims_apart(curated, tmp_path):
    cli("export", tmp_path / "art.ttl", "--base", "https://example.org/art")
    graph = Graph().parse(tmp_path / "art.ttl")
    wikidata = (
        "@prefix wd: <http://www.wikidata.org/entity/> . wd:Q11 <http://www.wikidata.org/prop/direct/P27> wd:Q34 ."
    )
    graph.parse(data=wikidata, format="turtle")

    def ask(query):
        namespaces = PREFIXES | {"wd": "http://www.wikidata.org/entity/"}
        return {tuple(term.toPython() for term in row) for row in graph.query(query, initNs=namespaces)}

    claims = "?c a al:Suggestion; al:artist/schema:name ?a; al:influencer ?i; al:score ?score . ?i schema:name ?b ."
    assert ask(f"SELECT ?a ?b ?score ?m {{ {claims} ?c prov:wasGeneratedBy/al:method ?m }}") == suggestions(curated)
    swedes = ask(f"SELECT ?a {{ {claims} ?i owl:sameAs/wdt:P27 wd:Q34 }}")
    assert swedes == {(row[0],) for row in suggestions(curated) if row[1] == "Anna Ahl"} != set()
    direct = "SELECT ?a ?b { ?x ?p ?y . ?x a schema:Person; schema:name ?a . ?y a schema:Person; schema:name ?b }"
    assert ask(direct) == set(rows(curated, "MATCH (a)-[:KNOWN_INFLUENCED_BY]->(b) RETURN a.name, b.name"))
    assert ask("SELECT ?v ?n { ?c a al:Verdict; al:verdict ?v; rdfs:comment ?n; prov:generatedAtTime [] }") == {
        ("rejected", AWKWARD)
    }
    assert ask("SELECT ?v { ?c a al:Suggestion; al:verdict ?v }") == {("rejected",)}
    assert ask("SELECT ?t { <https://example.org/art/painting/a%2F0%20%3Cx%3E> schema:name ?t }") == {(AWKWARD,)}
    assert ask("SELECT ?o { ?w schema:identifier 'w0'; schema:creator|wdt:P135 ?o }") == set()
    assert ask("SELECT ?v { ?c al:work/schema:identifier 'w0'; al:confidence|al:attribution ?v }") == {
        (0.75,),
        ("workshop",),
    }
    assert ask("SELECT ?n { ?s skos:prefLabel ?n; owl:sameAs <http://vocab.getty.edu/aat/300000902> }") == {
        ("Realism",)
    }
    assert len(set(graph.objects(None, AL.evidence))) == value(curated, "RETURN COUNT { ()-[:ECHOES]->() }")


def test_linked_art_is_valid_and_is_json_ld(curated, shared, tmp_path):
    folder = shared / "services" / "linked-art"
    schemas = {path.stem: json.loads(path.read_text("utf-8")) for path in (folder / "schema").glob("*.json")}
    registry = Registry().with_resources((each["$id"], Resource.from_contents(each)) for each in schemas.values())
    curated.export(tmp_path / "art.jsonld")
    records = json.loads((tmp_path / "art.jsonld").read_text("utf-8"))
    assert len(records) == 5 + 21
    for record in records:
        schema = schemas["person" if record["type"] == "Person" else "object"]
        Draft202012Validator(schema, registry=registry).validate(record)
    people = {record["_label"]: record for record in records if record["type"] == "Person"}
    assert [each["id"] for each in people["Anna Ahl"]["equivalent"]] == [
        "http://www.wikidata.org/entity/Q11",
        "http://vocab.getty.edu/ulan/500000011",
    ]
    claims = [
        (
            name,
            claim["assigned"][0]["_label"],
            claim["classified_as"][0]["id"].rpartition(":")[2],
            {note["classified_as"][0]["_label"]: note["content"] for note in claim["referred_to_by"]},
        )
        for name, person in people.items()
        for claim in person["attributed_by"]
    ]
    suggested = [(a, b, notes) for a, b, kind, notes in claims if kind == "Suggestion" and notes["run"]]
    assert {(a, b, float(notes["score"]), notes["method"]) for a, b, notes in suggested} == suggestions(curated)
    assert [notes["verdict"] for _, _, kind, notes in claims if kind == "Verdict"] == ["confirmed", "rejected"]
    context = json.loads((folder / "context.json").read_text("utf-8"))["@context"]
    graph = Graph().parse(data=json.dumps(people["Clara Cruz"] | {"@context": context}), format="json-ld")
    assert (None, None, AL.mayBeInfluencedBy) in graph


def test_graphml_and_tables_hold_all_and_no_export_holds_a_local_path(curated, museum, tmp_path):
    out = tmp_path / "out"
    for name, format in (
        ("art.graphml", None),
        ("art.ttl", None),
        ("art.jsonld", None),
        ("", "csv"),
        ("t.parquet", None),
    ):
        curated.export(out / name, format)
    network = nx.read_graphml(out / "art.graphml")
    assert {"label", "x", "y", "wikidata"} <= network.nodes["anna-ahl"].keys()
    edge = network.edges["clara-cruz", "anna-ahl"]
    assert (edge["status"], edge["verdict"], edge["method"]) == ("suggested", "rejected", "visual")
    assert network.edges["anna-ahl", "clara-cruz"]["status"] == "reviewed"
    assert network.edges["clara-cruz", "dirk-van-dam"]["kinds"] == "student of"

    for read in (
        lambda name: pd.read_csv(out / f"{name}.csv"),
        lambda name: pd.read_parquet(out / f"t-{name}.parquet"),
    ):
        for of in ("artists", "paintings"):
            placed = curated.positions(of).merge(read(of), on="id")
            assert len(placed) == len(read(of))
            np.testing.assert_allclose(placed[["x_x", "y_x"]], placed[["x_y", "y_y"]])
        listed = read("suggestions")[["artist_name", "influenced_by_name", "score", "method"]]
        assert set(listed.itertuples(index=False, name=None)) == suggestions(curated)
        assert sorted(read("verdicts")["verdict"]) == ["confirmed", "rejected"]
        vector = np.hstack(read("vectors").set_index("id").loc["b2"].tolist())
        np.testing.assert_allclose(
            vector, museum.vectors["b2.jpg"] / np.linalg.norm(museum.vectors["b2.jpg"]), atol=1e-6
        )
        assert set(read("paintings")["scan"].dropna()) == {"a0.tif"}
        assert "w0.jpg" in read("paintings")["image"].tolist()
    assert pd.read_csv(out / "paintings.csv")["title"][0].startswith("'=")
    assert pd.read_parquet(out / "t-paintings.parquet")["title"][0] == AWKWARD
    assert [path.name for path in out.iterdir() if str(tmp_path).encode() in path.read_bytes()] == []

    (out / "artists.csv").write_text("mine")
    for name, options, message in (
        ("", {"format": "csv"}, "--force"),
        ("art.xml", {}, "which format"),
        ("new.ttl", {"base": "not an IRI"}, "cannot begin an IRI"),
    ):
        with pytest.raises(ArtlineageError, match=message):
            curated.export(out / name, **options)
    assert (out / "artists.csv").read_text() == "mine"
    assert curated.export(out / "art.ttl", top=1, force=True)["suggestions"][0] == 5


def test_the_schema_page_is_current_and_covers_the_graph(curated):
    printed = subprocess.run([sys.executable, "-X", "utf8", "-m", "artlineage.graph.dictionary"], capture_output=True)
    assert printed.stdout.decode().splitlines() == (ROOT / "docs" / "schema.md").read_text("utf-8").splitlines()
    found = rows(curated, "MATCH (n) UNWIND keys(n) AS key RETURN DISTINCT labels(n)[0], key")
    found += rows(curated, "MATCH ()-[r]->() UNWIND keys(r) AS key RETURN DISTINCT type(r), key")
    described = {(name, each.name) for name, element in (NODES | EDGES).items() for each in element.properties}
    undescribed = {(name, key) for name, key in found if not key.startswith("artlineage")} - described
    assert undescribed == {("Painting", "medium"), ("Painting", "scan")}


@given(st.text(min_size=1), st.text(min_size=1))
def test_any_id_and_any_image_address_give_an_iri(one, other):
    addresses = Addresses("urn:art:")
    assert (NamedNode(addresses.of("artist", one)) == NamedNode(addresses.of("artist", other))) == (one == other)
    assert NamedNode(web_address(f"https://example.org/{one}#{other}")).value.startswith("https://example.org/")
