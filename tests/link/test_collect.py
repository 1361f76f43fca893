"""`collect`, against recorded manifests and constructed services and IIIF collections."""

import csv
import json
import re
import shlex

import pytest

from artlineage import ArtlineageError, Workspace
from artlineage.link.licences import read_licence
from support import cli, rows

CC0 = "https://creativecommons.org/publicdomain/zero/1.0/"


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def collect(tmp_path):
    def run(*artists, **options):
        result = Workspace(tmp_path / "unused").collect(tmp_path / "out", artists, **options)
        return result.iloc[0], table(tmp_path / "out" / "catalog.csv")

    return run


@pytest.fixture
def gallery(world):
    world.painting("Q101", "Dawn", "Q11", 1835, sites=9, P135="Q902")
    world.painting("Q102", "=1+1", "Q11", 1840, 8, "CC BY-SA 4.0", sites=8, file="../../escape_me.jpg")
    world.painting("Q103", "Dusk", "Q11", 1900, 7, sites=7)
    world.painting("Q104", "Reserved", "Q11", licence="CC BY-NC 4.0", sites=20)
    world.painting("Q105", "Doubted", "Q11", doubt="; pq:P5102 wd:Q230768", sites=20)
    world.painting("Q201", "Field", "Q21", 1860)
    world.painting("Q202", "Wood", "Q21", 1865)
    return world


def test_from_nothing_to_a_graph_in_two_commands(workspace, gallery, tmp_path):
    done = cli("collect", tmp_path / "my art", "--movement", "romanticism", "--contact", "me@example.org")
    assert "CC BY-NC 4.0: 1" in done.stderr
    catalog = table(tmp_path / "my art" / "catalog.csv")
    assert [(row["title"], row["date"], row["licence"]) for row in catalog[:3]] == [
        ("Dawn", "1835", "Public domain"),
        ("'=1+1", "1840–1849", "CC BY-SA 4.0"),
        ("Dusk", "1801–1900", "Public domain"),
    ]
    assert (catalog[0]["source"], catalog[0]["image_credit"]) == (f"{gallery.url}/page/Q101", "A & B")
    assert all(re.fullmatch(r"images/[0-9a-f]{20}\.jpg", row["image"]) for row in catalog)
    assert {agent.partition(" ")[2] for _, _, agent in gallery.requests} == {"(me@example.org)"}
    assert {params["iiurlwidth"] for params in gallery.asked("commons")} == {"960"}

    cli(*shlex.split(done.stderr.rpartition("Next: artlineage")[2]))
    assert rows(workspace, "MATCH (a:Artist) RETURN a.name, a.born, a.wikidata, a.works ORDER BY a.born") == [
        ("Anna Ahl", 1800, "Q11", 3),
        ("Bruno Böhm", 1830, "Q21", 2),
    ]
    assert rows(workspace, "MATCH (a)-[r:KNOWN_INFLUENCED_BY]->(b) RETURN a.id, b.id, r.sources, r.kinds") == [
        ("bruno-bohm", "anna-ahl", ["Wikidata"], ["influenced by", "student of"])
    ]
    assert rows(workspace, "MATCH (p)-[:IN_STYLE]->(s) RETURN p.licence, s.name") == [("Public domain", "Realism")]
    workspace.export(tmp_path / "art.ttl")
    assert "owl:sameAs wd:Q101" in (tmp_path / "art.ttl").read_text("utf-8")


def test_it_resumes_adds_and_keeps_the_users_corrections(collect, gallery, tmp_path):
    gallery.down = {"/image/102/960px.jpg"}
    with pytest.raises(ArtlineageError, match=r"not available.*resume"):
        collect("Anna Ahl", works=2)
    catalog = tmp_path / "out" / "catalog.csv"
    assert [row["id"] for row in table(catalog)] == ["Q101"]
    catalog.write_text(catalog.read_text("utf-8").replace("Dawn", "Morning"), "utf-8")
    gallery.down = set()
    gallery.requests.clear()
    assert collect("Anna Ahl", works=2)[0]["downloaded"] == 1
    assert [path for path, _, _ in gallery.requests if "wikidata" not in path] == ["/image/102/960px.jpg"]
    result, listed = collect("Q21", works=1)
    assert [row["title"] for row in listed] == ["Morning", "'=1+1", "Field"]
    assert (result["artists"], result["documented"]) == (2, 1)


def test_bad_images_and_unclear_names_are_skipped_with_the_cause(collect, gallery, tmp_path):
    gallery.script["image"] = [(403, {}, b""), (200, {}, b"<html>Please log in</html>")]
    result = Workspace(tmp_path / "unused").collect(tmp_path / "out", ["Anna Ahl", "Eva Ek", "Nobody Here"])
    causes = [note.message for note in result.attrs["notes"]]
    for cause, expected in zip(causes, ["could be Q5", "not found", "answered 403", "not a readable"], strict=True):
        assert expected in cause
    assert len(list((tmp_path / "out" / "images").iterdir())) == result["paintings"][0] == 1
    assert collect("Anna Ahl", any_licence=True)[0]["paintings"] == 4
    with pytest.raises(ArtlineageError, match="holds other things"):
        Workspace(tmp_path / "unused").collect(tmp_path, "Anna Ahl")


def test_the_artists_of_saleh_come_with_the_papers_pairs(collect, services, tmp_path):
    services.painter("Q1", "Titian", 1490, 1576, sites=100)
    services.painter("Q2", "Titian", 1950, None, sites=1)
    services.painter("Q3", "Giambellino", 1430, 1516, aliases=["Giovanni Bellini"], sites=60)
    for number in (1, 2, 3):
        services.painting(f"Q10{number}", "Madonna", f"Q{number}")
    result, catalog = collect(saleh=True)
    assert ([row["artist_wikidata"] for row in catalog], result["skipped"]) == (["Q3", "Q1"], 64)
    assert table(tmp_path / "out" / "artists.csv")[0]["aliases"] == "Giovanni Bellini"
    assert [tuple(row.values()) for row in table(tmp_path / "out" / "influences.csv")] == [
        ("Titian", "Giambellino", "Saleh et al. 2014", "influenced by")
    ]


@pytest.mark.parametrize(
    ("file", "expected", "size"),
    [
        ("artic-manifest", [("Georges Seurat", "French, 1859-1891", "", "not stated")], "!843,843/0/default"),
        ("harvard-v3", [("Vincent van Gogh", "Dutch, 1853 - 1890", "1888", "not stated")], "!960,960/0/native"),
        ("bodleian", [("Artist unknown", "", "1838", "CC BY-NC 4.0")], "!960,960/0/default"),
        ("nga-manifest", [("", "", "", "not stated"), ("", "", "1883", "not stated")], "!402,402/0/default"),
    ],
)
def test_recorded_manifests(collect, services, shared, file, expected, size):
    recorded = (shared / "services" / "iiif" / f"{file}.json").read_text("utf-8")
    here = re.sub(
        r"https?://(?!creativecommons|iiif\.io|library\.stanford)[\w.-]+", f"{services.url}/image/1", recorded
    )
    services.documents["/manifest"] = json.loads(here)
    with pytest.raises(ArtlineageError, match=r"Nothing was collected.*--any-licence"):
        collect(iiif=f"{services.url}/manifest")
    assert services.asked("image") == []
    _, catalog = collect(iiif=f"{services.url}/manifest", any_licence=True, limit=2)
    assert [(row["artist"], row["artist_dates"], row["date"], row["licence"]) for row in catalog] == expected
    assert catalog[0]["downloaded_from"].endswith(f"/full/{size}.jpg")


def test_nested_and_paged_collections_of_both_versions(collect, services):
    url = services.url

    def manifest(number, rights):
        service = [{"id": f"{url}/image/{number}", "type": "ImageService3", "profile": "level1"}]
        body = {"id": f"{url}/original", "type": "Image", "width": 2000, "height": 4000, "service": service}
        return {
            "id": f"{url}/m{number}",
            "type": "Manifest",
            "label": {"de": ["Bild"], "en-GB": [f"Picture {number}"]},
            "rights": rights,
            "metadata": [{"label": {"none": ["Creator"]}, "value": {"none": ["<b>Ahl, Anna</b> (1800-1860)"]}}],
            "items": [{"id": f"{url}/c{view}", "items": [{"items": [{"body": body}]}]} for view in (1, 2)],
        }

    services.documents = {
        "/top": {"type": "Collection", "items": [{"id": f"{url}/{name}"} for name in ("m1", "old", "gone", "m1")]},
        "/old": {"@type": "sc:Collection", "first": f"{url}/page1", "collections": [{"@id": f"{url}/top"}]},
        "/page1": {"@type": "sc:Collection", "manifests": [{"@id": f"{url}/m2"}], "next": f"{url}/page2"},
        "/page2": {"@type": "sc:Collection", "members": [{"@id": f"{url}/m3"}, {"@id": "file:///m4"}]},
        "/m1": manifest(1, CC0),
        "/m2": manifest(2, "http://rightsstatements.org/vocab/InC/1.0/"),
        "/m3": manifest(3, "http://creativecommons.org/licenses/by/4.0/"),
    }
    services.script["image"] = [(400, {}, b"")]
    result, catalog = collect(iiif=f"{url}/top")
    assert [(row["title"], row["artist"], row["artist_dates"], row["licence"]) for row in catalog] == [
        ("Picture 1", "Ahl, Anna", "1800-1860", "CC0"),
        ("Picture 3", "Ahl, Anna", "1800-1860", "CC BY 4.0"),
    ]
    assert catalog[0]["downloaded_from"] == f"{url}/image/1/full/480,/0/default.jpg"
    assert (result["not_free"], result["skipped"]) == (1, 2)
    assert collect(iiif=f"{url}/m1", every_canvas=True)[0]["paintings"] == 3
    with pytest.raises(ArtlineageError, match=r"Cannot read .* as IIIF"):
        collect(iiif=f"{url}/gone")


@pytest.mark.parametrize(
    "said",
    [
        "",
        "Not in the public domain",
        "CC BY-NC-SA 2.0",
        "CC-BY-ND",
        "CC BY 4.0 nc",
        f"{CC0} https://creativecommons.org/licenses/by-nd/4.0",
    ],
)
def test_only_a_plain_free_licence_is_free(said):
    assert not read_licence([said]).free
