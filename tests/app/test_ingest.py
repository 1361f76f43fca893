import shutil

import numpy as np
import open_clip
import pytest
from safetensors.torch import save_file

from artlineage import ArtlineageError, Workspace
from support import Museum, picture, rows, save_picture, snapshot, value, write_csv

COUNT = "MATCH (p:Painting) RETURN count(p)"


@pytest.fixture
def scans(tmp_path):
    for seed, name in enumerate(["Ann/1.jpg", "Ann/2.jpg", "Bo/1.jpg", "Bo/it's #2.png"]):
        save_picture(tmp_path / "scans" / name, seed)
    return tmp_path / "scans"


def test_the_graph(ingested, museum):
    (row,) = rows(
        ingested,
        """MATCH (t:Period)<-[:ACTIVE_DURING]-(a:Artist)-[r:PAINTED]->(p:Painting {id: 'b1'})-[i:IN_STYLE]->(s:Style),
              (s)-[:FLOURISHED_DURING]->(f:Period), (a)-[k:KNOWN_INFLUENCED_BY]->(b)
        RETURN [a.id, a.name, a.born, a.died], [t.start, t.end, t.source], r.attribution,
            [p.image, p.title, p.date, p.yearFrom, p.yearTo, p.medium], [s.name, i.source, f.start, f.end],
            [b.name, k.sources], p.embedding""",
    )
    assert row[:-1] == (
        ["bruno-bohm", "Bruno Böhm", 1830, 1890],
        [1848, 1890, "life"],
        "artist",
        ["b1.jpg", "Work b1", "1860", 1860, 1860, "Oil on canvas"],
        ["Realism", "catalog", 1855, 1910],
        ["Anna Ahl", ["pairs.csv"]],
    )
    assert row[-1] == pytest.approx(museum.vectors["b1.jpg"] / np.linalg.norm(museum.vectors["b1.jpg"]), abs=1e-6)
    assert rows(ingested, "MATCH (r:Run) RETURN r.model, r.method, r.finishedAt <= datetime()") == [
        ("given:16", "visual", True)
    ]
    assert value(ingested, "MATCH (p)-[:ECHOES]->(q) WHERE q.yearFrom > p.yearTo RETURN count(*)") == 0


def test_a_second_run_changes_nothing(workspace, museum):
    museum.into(workspace, method="paper", top=2)
    before = snapshot(workspace)
    files = museum.files()
    museum.rows.reverse()
    assert museum.into(workspace)["changes"] == 0
    assert workspace.ingest(files["source"], vectors=files["vectors"])["changes"][0] == 0
    assert snapshot(workspace) == before


def test_updating_ends_where_a_fresh_start_does(ingested, museum):
    def content():
        nodes = "MATCH (n) WHERE NOT n:Run AND NOT n:Ledger RETURN n.artlineageKey AS k, properties(n) ORDER BY k"
        edges = """MATCH (a)-[r]->(b)
            RETURN a.artlineageKey AS a, type(r) AS t, b.artlineageKey AS b, properties(r) ORDER BY a, t, b"""
        return rows(ingested, nodes), rows(ingested, edges)

    museum.drop("c0", "c1", "c2", "c3", "a1")
    museum.add("new", "Fay Fox", np.arange(16.0))
    museum.rows[0] |= {"artist": "Eva Ek", "style": "Cubism", "title": ""}
    museum.lives["Eva Ek"] = (1841, 1899)
    museum.pairs.pop()
    assert museum.into(ingested)["paintings"] == 21
    assert museum.into(ingested, prune=True)["paintings"] == 16
    updated = content()
    ingested.query("MATCH (n) DETACH DELETE n", write=True)
    museum.into(ingested)
    assert content() == updated


def test_prune_keeps_to_its_own_source(ingested, museum, tmp_path):
    other = Museum(tmp_path / "other")
    other.vectors = {name: vector + 0.1 for name, vector in other.vectors.items()}
    assert other.into(ingested, prune=True)["paintings"] == 40
    museum.drop("a0")
    assert museum.into(ingested, prune=True)["paintings"] == 39


def test_works_that_are_not_the_artists_own_stay_searchable_and_do_not_count(workspace, museum):
    like_cruz = museum.vectors["c0.jpg"]
    for number, name in enumerate(
        ["Workshop of Dirk van Dam", "Unknown", "Anonymous", "Dirk van Dam", "Anna Ahl and Eva Ek"]
    ):
        museum.add(f"x{number}", name, like_cruz + 0.001 * (number + 1))
    museum.rows[-2]["Object Name"] = "Coin"
    assert museum.into(workspace)["artists"] == 5
    assert dict(rows(workspace, "MATCH (a:Artist) RETURN a.name, a.works"))["Dirk van Dam"] == 4
    assert rows(workspace, "MATCH (p)-[:ECHOES]-() WHERE p.id STARTS WITH 'x' RETURN DISTINCT p.id") == [("x4",)]
    found = workspace.similar("x0", 6).set_index("id")["artist"]
    assert (found["x0"], found["x4"]) == ("Dirk van Dam (workshop)", "Anna Ahl; Eva Ek")
    assert "x1" in found


def test_users_text_stays_text(workspace, museum):
    text = "'}) DETACH DELETE n // `$x` \\u0027 <b>[red]"
    museum.rows[0] |= {"title": text, "artist": 'O\'Brien "x"', text: text, "embedding": "no", "artlineageKey": "k"}
    museum.into(workspace)
    cypher = """MATCH (p:Painting {id: 'a0'})
        RETURN p.title, p[$text], p.catalog_embedding, size(p.embedding), p.artlineageKey"""
    assert rows(workspace, cypher, text=text) == [(text, text, "no", 16, "a0")]
    assert set(workspace.influences("o'brien")["artist"]) == {museum.rows[0]["artist"]}


def test_a_pair_waits_for_its_artist(workspace, museum):
    museum.pairs.append(("Eva Ek", "Fay Fox"))
    assert workspace.ingest(**museum.files()).attrs["notes"][0].where == "Eva Ek ← Fay Fox"
    assert workspace.evaluate().attrs["unknown"] == [("Eva Ek", "Fay Fox")]
    museum.add("f", "Fox, Fay", np.ones(16))
    assert workspace.ingest(**museum.files() | {"influences": None})["documented"][0] == 4


def test_rows_without_a_sound_vector_are_skipped(workspace, museum):
    del museum.vectors["a0.jpg"]
    museum.vectors |= {"a1.jpg": np.full(16, np.nan), "a2.jpg": np.zeros(16)}
    result = workspace.ingest(**museum.files())
    assert result["paintings"][0] == 17
    assert [note.where for note in result.attrs["notes"]] == [f"catalog.csv, row {row}" for row in (2, 3, 4)]


def test_one_artist_alone(workspace, museum):
    museum.rows = museum.rows[:1]
    assert museum.into(workspace)["suggestions"] == 0
    assert workspace.influences("Ahl").empty


def test_a_folder_and_search(workspace, scans):
    assert workspace.ingest(scans)[["artists", "paintings", "embedded"]].to_numpy().tolist() == [[2, 4, 4]]
    assert workspace.ingest(scans)[["embedded", "changes"]].to_numpy().tolist() == [[0, 0]]
    assert not workspace.influences("Ann")["time_checked"][0]
    picture(2).resize((640, 480)).save(scans.parent / "mine.png")
    assert workspace.similar(scans.parent / "mine.png")["image"][0] == "Bo/1.jpg"
    with pytest.raises(ArtlineageError, match=r"gone\.jpg does not exist"):
        workspace.similar("gone.jpg")


def test_vectors_from_embed_need_no_images_and_name_the_same_paintings(workspace, scans, tmp_path):
    catalog = write_csv(tmp_path / "c.csv", "image,artist", [["scans/Ann/1.jpg", "Ann"], ["scans/Bo/1.jpg", "Bo"]])
    workspace.ingest(catalog)
    ids = rows(workspace, "MATCH (p:Painting) RETURN p.id ORDER BY p.id")
    workspace.embed(catalog, tmp_path / "v.npz")
    shutil.rmtree(scans)
    Workspace(tmp_path / "elsewhere").ingest(catalog, vectors=tmp_path / "v.npz")
    assert rows(workspace, "MATCH (p:Painting) RETURN p.id ORDER BY p.id") == ids
    assert len(workspace.similar("blots of colour")) == 2


def test_a_rescan_under_another_artist_is_reported_and_can_be_overruled(workspace, scans):
    picture(0).resize((250, 190)).save(scans / "Bo" / "again.jpg", quality=70)
    (note,) = workspace.ingest(scans).attrs["notes"]
    assert "a duplicate of" in note.message
    echoed = "MATCH (:Painting {image: 'Bo/again.jpg'})-[r:ECHOES]-({image: 'Ann/1.jpg'}) RETURN count(r)"
    assert value(workspace, echoed) == 0
    workspace.rank(keep_duplicates=True)
    assert value(workspace, echoed) == 2
    workspace.query("MATCH (p:Painting {image: 'Ann/1.jpg'}) SET p.notDuplicate = true", write=True)
    workspace.rank(keep_duplicates=False)
    assert value(workspace, echoed) == 2


def test_another_model_replaces_every_vector_or_none(workspace, scans, tmp_path):
    tiny = "ViT-S-32-alt"
    save_file(open_clip.create_model(tiny).state_dict(), tmp_path / "tiny.safetensors")
    model = f"{tiny}:{tmp_path / 'tiny.safetensors'}"
    save_picture(tmp_path / "more" / "Cy" / "1.jpg", 9)
    workspace.ingest(scans)
    sizes = "MATCH (p:Painting) RETURN size(p.embedding), count(*)"

    scans.rename(tmp_path / "away")
    with pytest.raises(ArtlineageError, match="two models cannot be compared"):
        workspace.ingest(tmp_path / "more", model=model)
    assert rows(workspace, sizes) == [(512, 4)]
    (tmp_path / "away").rename(scans)
    workspace.ingest(tmp_path / "more", model=model)
    assert rows(workspace, sizes) == [(256, 5)]
    assert workspace.ingest(scans)["changes"][0] == 0
    assert workspace.similar(scans / "Bo" / "1.jpg")["similarity"][0] == pytest.approx(1)


@pytest.mark.parametrize(
    "change", [lambda vector: vector[:8], lambda vector: np.roll(vector, 7)], ids=["size", "space"]
)
def test_unnamed_vectors_of_another_model_are_refused(ingested, museum, change):
    before = snapshot(ingested)
    museum.drop("a0")
    museum.vectors = {name: change(vector) for name, vector in museum.vectors.items()}
    with pytest.raises(ArtlineageError, match="two models cannot be compared"):
        museum.into(ingested)
    assert snapshot(ingested) == before
    assert museum.into(ingested, prune=True)["paintings"] == 19


def test_unnamed_vectors_in_another_cone_are_refused(workspace, tmp_path):
    def catalog(name, axis):
        museum, rng = Museum(tmp_path / name), np.random.default_rng(len(name))
        museum.rows = []
        for number in range(10):
            museum.add(f"{name}{number}", f"Painter {name}{number}", 8 * np.eye(16)[axis] + rng.normal(size=16))
        return museum

    catalog("a", 0).into(workspace)
    assert catalog("bb", 0).into(workspace)["paintings"] == 20
    with pytest.raises(ArtlineageError, match="not from the same model"):
        catalog("ccc", 1).into(workspace)


def test_prune_with_a_drive_unplugged_deletes_nothing(workspace, scans, tmp_path):
    (scans / "Bo").rename(tmp_path / "drive")
    (scans / "Bo").symlink_to(tmp_path / "drive")
    catalog = write_csv(tmp_path / "c.csv", "image,artist", [["scans/Ann/1.jpg", "Ann"], ["other/1.jpg", "Cy"]])
    save_picture(tmp_path / "other" / "1.jpg", 9)
    workspace.ingest(scans)
    workspace.ingest(catalog)
    shutil.rmtree(tmp_path / "drive")
    shutil.rmtree(tmp_path / "other")
    for source in (scans, catalog):
        assert workspace.ingest(source, prune=True)["removed"][0] == 0
    shutil.rmtree(scans / "Ann")
    for source in (scans, catalog):
        with pytest.raises(ArtlineageError, match="no usable painting, so nothing was changed"):
            workspace.ingest(source, prune=True)
    assert value(workspace, COUNT) == 5


def test_dry_run_shows_the_reading_and_touches_nothing(scans, tmp_path):
    lines = [["scans/Ann/1.jpg", "after Gogh, Vincent van", "1880s", "3"], ["gone.jpg", "Unknown", "Q 17", ""]]
    catalog = write_csv(tmp_path / "c.csv", "IMAGE_FILE,AUTHOR,Date,Room", lines)
    found = Workspace(tmp_path / "w").ingest(catalog, dry_run=True)
    assert set(map(tuple, found[["kind", "found", "understood"]].to_numpy())) == {
        ("column", "IMAGE_FILE", "image"),
        ("column", "AUTHOR", "artist"),
        ("column", "Date", "date"),
        ("column", "Room", "kept as a property"),
        ("artist", "after Gogh, Vincent van", "Vincent van Gogh [after]"),
        ("artist", "Unknown", "no known artist"),
        ("date", "1880s", "1880 to 1889"),
        ("date", "Q 17", "no date"),
        ("warning", "c.csv, row 3", "the date 'Q 17' was not understood; it is kept as text"),
        ("skipped", "c.csv, row 3", "gone.jpg: no such file"),
    }
    assert not (tmp_path / "w").exists()
