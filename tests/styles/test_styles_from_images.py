"""The classifiers that read pictures, their heat maps, and cleaning."""

import numpy as np
import pandas as pd
import pytest
from PIL import Image, ImageDraw, ImageFilter

from artlineage import ArtlineageError, Workspace
from artlineage.model.styles import sift
from support import cli, picture, rows, value, write_csv

CORNERS = [(0, 0), (112, 0), (0, 112), (112, 112)]


def marked(seed, style, corner):
    """A dim ground with stripes or dots in one quarter, which alone decides the style."""
    image = Image.blend(picture(seed, (224, 224)), Image.new("RGB", (224, 224), "grey"), 0.7)
    draw, (left, top) = ImageDraw.Draw(image), corner
    for x in range(left + 10, left + 100, 20):
        if style == "Stripes":
            draw.rectangle((x, top + 10, x + 9, top + 100), "blue")
        else:
            for y in range(top + 10, top + 100, 20):
                draw.ellipse((x, y, x + 13, y + 13), "red")
    return image


@pytest.fixture
def patterns(workspace, tmp_path):
    catalog = []
    for seed in range(30):
        style = ("Dots", "Stripes")[seed % 2]
        marked(seed, style, CORNERS[seed // 2 % 4]).save(tmp_path / f"{seed}.png")
        catalog.append((f"{seed}.png", f"Painter {'ABC'[seed % 3]}", style))
    workspace.ingest(write_csv(tmp_path / "c.csv", "image,artist,style", catalog))
    return workspace


def assert_heat_follows_the_pattern(workspace, tmp_path):
    for style, corner in (("Dots", CORNERS[1]), ("Stripes", CORNERS[2])):
        marked(99, style, corner).save(tmp_path / "new.png")
        result = workspace.styles.explain(tmp_path / "new.png", tmp_path / "heat.png")
        heat = result.attrs["heat"]
        assert result["style"][0] == style
        assert heat[corner[1] : corner[1] + 112, corner[0] : corner[0] + 112].sum() > 0.6 * heat.sum()
        assert Image.open(tmp_path / "heat.png").height == 224


def test_the_defaults_heat_falls_on_what_decides(patterns, tmp_path):
    assert patterns.styles.train()["classifier"][0] == "default"
    assert_heat_follows_the_pattern(patterns, tmp_path)
    with pytest.raises(ArtlineageError, match="would replace the painting"):
        patterns.styles.explain(tmp_path / "0.png", tmp_path / "0.png")
    with pytest.raises(ArtlineageError, match="has no filters"):
        patterns.styles.layers()


def test_zhus_way_from_a_network_to_vectors_for_influence(patterns, tmp_path):
    network = patterns.styles.train("timm:resnet18", size=128, epochs=12).iloc[0]
    curves = pd.read_csv(network["curves"].replace(".html", ".csv"))
    assert curves["training_loss"].iloc[-1] < curves["training_loss"][0] / 2
    assert not list((patterns.path / "styles").glob("*.checkpoint"))
    assert_heat_follows_the_pattern(patterns, tmp_path)

    assert tuple(patterns.styles.layers().iloc[0]) == ("conv1", 64)
    patterns.styles.filters("layer1.0.conv1", [0, 5], tmp_path / "filters.png")
    drawn = np.asarray(Image.open(tmp_path / "filters.png")).astype(int)
    assert drawn[:, :128].std() > 40
    assert abs(drawn[:, :128] - drawn[:, -128:]).mean() > 20

    layer = patterns.styles.train("layer512", on=f"styles:{network['file']}").iloc[0]
    result = patterns.ingest(tmp_path / "c.csv", model=f"styles:{layer['file']}", method="centroid").iloc[0]
    assert (result["embedded"], result["suggestions"]) == (30, 6)
    assert value(patterns, "MATCH (p:Painting) RETURN DISTINCT size(p.embedding)") == 512
    marked(98, "Dots", CORNERS[0]).save(tmp_path / "new.png")
    nearest = patterns.similar(tmp_path / "new.png", 3)["id"].tolist()
    assert (
        value(patterns, "MATCH (p)-[:IN_STYLE]->(s) WHERE p.id IN $ids RETURN DISTINCT s.name", ids=nearest) == "Dots"
    )


def test_salehs_bags_of_words(patterns, tmp_path):
    files = [tmp_path / "Dots.png", tmp_path / "Stripes.png"]
    for file in files:
        marked(99, file.stem, CORNERS[3]).save(file)
    for name in ("csift-svm", "osift-lda"):
        patterns.styles.train(name)
        assert patterns.styles.predict(files)["style"].tolist() == ["Dots", "Stripes"]
    with pytest.raises(ArtlineageError, match="needs a network"):
        patterns.styles.explain(files[0], tmp_path / "heat.png")


def test_interest_points_are_limited_and_a_blank_has_none():
    busy = np.random.default_rng(0).integers(2, size=(170, 170, 3))
    points = sift.describe((255 * busy).astype(np.uint8).repeat(4, 0).repeat(4, 1), "osift")
    assert points.shape == (3000, 384)
    assert sift.describe(np.zeros((64, 64, 3), np.uint8), "csift").shape == (0, 384)


def test_names_alone_label_files_with_no_collection(shared, tmp_path):
    catalog = pd.read_csv(shared / "paintings" / "styles9-paintings.csv")
    sample = catalog[catalog["style"].isin(["Baroque", "Cubism", "Ukiyo-e"])].groupby("style").head(8)
    workspace = Workspace(tmp_path / "w", local=True)
    found = workspace.styles.predict([shared / "paintings" / image for image in sample["image"]])
    assert (found["style"].to_numpy() == sample["style"].to_numpy()).mean() > 0.6
    assert not (workspace.path / "neo4j").exists()
    (tmp_path / "empty.jpg").touch()
    assert (
        "the file is empty" in cli("-w", workspace.path, "styles", "predict", tmp_path / "empty.jpg", ok=False).stderr
    )


def test_the_default_beats_the_paper_on_real_paintings(shared, workspace, tmp_path):
    sample = pd.read_csv(shared / "paintings" / "styles7-paintings.csv").groupby("style").sample(20, random_state=0)
    sample.to_csv(tmp_path / "c.csv", index=False)
    workspace.ingest(tmp_path / "c.csv", images=shared / "paintings", top=1)
    assert workspace.styles.evaluate()["accuracy"].min() > 75


def test_cleaning_flags_and_deletes_nothing(shared, workspace, tmp_path):
    scans = [Image.open(path).convert("RGB") for path in sorted((shared / "scans").glob("*/*.jpg"))[::12]]
    spoiled = {
        "grey": scans[0].convert("L"),
        "blurred": scans[1].filter(ImageFilter.GaussianBlur(25)),
        "tiny": scans[2].resize((90, 70)),
    }
    catalog = [(f"{name}.jpg", "Anna Ahl") for name in spoiled]
    for number, scan in enumerate(scans[3:]):
        spoiled[f"sound{number}"] = scan
        catalog.append((f"sound{number}.jpg", ("Bruno Böhm", "Eva Ek")[number % 2]))
    for name, image in spoiled.items():
        image.save(tmp_path / f"{name}.jpg")
    workspace.ingest(write_csv(tmp_path / "c.csv", "image,artist", catalog[1:]))
    assert workspace.rank(skip_flagged=True)["suggestions"][0] == 2
    assert workspace.rank(skip_flagged=False)["suggestions"][0] == 6
    assert workspace.styles.clean()["flags"].map(lambda flags: "poor image" in flags).sum() == 2

    workspace.query("MATCH (p {image: 'tiny.jpg'}) SET p.flags = []", write=True)
    assert (
        workspace.ingest(write_csv(tmp_path / "c.csv", "image,artist", catalog), skip_flagged=True)["suggestions"][0]
        == 6
    )
    workspace.styles.clean()
    flags = dict(rows(workspace, "MATCH (p:Painting) RETURN p.image, p.flags"))
    assert len(flags) == len(catalog)
    assert "black and white" in flags["grey.jpg"]
    assert flags["tiny.jpg"] == flags["sound0.jpg"] == []


def test_sculpture_and_gallery_walls_are_told_from_paintings(shared, workspace, tmp_path):
    catalog = pd.read_csv(shared / "paintings" / "wikiart-paintings.csv")
    catalog[catalog["artist"].isin(["Auguste Rodin", "Claude Monet", "Dan Flavin"])].to_csv(
        tmp_path / "c.csv", index=False
    )
    workspace.ingest(tmp_path / "c.csv", images=shared / "paintings")
    counts = workspace.styles.clean().explode("flags").groupby(["artist", "flags"]).size()
    assert counts["Auguste Rodin", "sculpture or architecture"] >= 5
    assert counts["Dan Flavin", "frame or wall"] >= 5
    assert "Claude Monet" not in counts
