from pathlib import Path

import numpy as np
import open_clip
import pytest
import torch
from PIL import ExifTags, Image

from artlineage import ArtlineageError, Workspace
from artlineage.ingest.batches import embed_batch
from artlineage.ingest.clip import Clip
from artlineage.ingest.encoders import DEFAULT_MODEL, load_tower, model_name
from artlineage.ingest.http import Client, FetchError
from artlineage.ingest.images import BadImage, load_image
from artlineage.ingest.vector_files import read_vectors
from artlineage.ingest.vit import CONFIG, REPOSITORIES, Vit
from artlineage.model.arrays import unit
from artlineage.model.rescans import same_picture
from support import picture, save_picture, write_csv


def embed(tmp_path, source, workspace="w"):
    result = Workspace(tmp_path / workspace).embed(source, tmp_path / "out.npz")
    with np.load(tmp_path / "out.npz") as arrays:
        return result, dict(zip(arrays["image"].tolist(), arrays["vector"], strict=True))


def test_vectors_agree_with_open_clips_own_float32(tmp_path, shared):
    paths = sorted((shared / "scans").glob("*/*.jpg"))[::4]
    _, vectors = embed(tmp_path, write_csv(tmp_path / "c.csv", "image", [[path] for path in paths]))
    model, _, transform = open_clip.create_model_and_transforms("ViT-B-32-quickgelu", "openai")
    with torch.inference_mode():
        expected = model.eval().encode_image(
            torch.stack([transform(Image.open(path)) for path in paths]), normalize=True
        )
    cosines = (np.array([vectors[str(path)] for path in paths]) * expected.numpy()).sum(axis=1)
    assert cosines.mean() > 0.995
    assert cosines.min() > 0.98
    assert not (tmp_path / "w" / "neo4j").exists()


def test_our_tower_gives_open_clips_vectors(monkeypatch):
    monkeypatch.setenv("ARTLINEAGE_PRECISION", "float32")
    ours, theirs = Vit(DEFAULT_MODEL), Clip(DEFAULT_MODEL)
    batch = [theirs.prepare(picture(seed)) for seed in range(2)]
    assert (ours.prepare(picture(0)) == batch[0]).all()
    np.testing.assert_allclose(ours.encode(batch), theirs.encode(batch), atol=1e-4)
    for model, repository in REPOSITORIES.items():
        config = open_clip.get_pretrained_cfg(*model.split(":"))
        assert config["hf_hub"] == f"{repository}/"
        assert all(config[name] == CONFIG[name] for name in CONFIG.keys() - {"size"})


def test_the_gpus_decoder_takes_plain_jpegs_and_leaves_the_rest(tmp_path, shared, monkeypatch):
    """Its code runs on the processor too, with another decoder underneath."""
    device_jpeg = pytest.importorskip("artlineage.ingest.device_jpeg")
    files = [str(path) for path in sorted((shared / "scans").glob("*/*.jpg"))[::16]]
    turned = Image.Exif()
    turned[ExifTags.Base.Orientation] = 6
    scan, data = Image.open(files[0]), Path(files[0]).read_bytes()
    scan.save(tmp_path / "turned.jpg", exif=turned)
    scan.convert("CMYK").save(tmp_path / "inks.jpg")
    scan.save(tmp_path / "other.png")
    (tmp_path / "cut.jpg").write_bytes(data[: len(data) // 2])
    files += [str(tmp_path / name) for name in ("turned.jpg", "inks.jpg", "other.png", "cut.jpg", "gone.jpg")]
    expected, decode = embed_batch(DEFAULT_MODEL, files), device_jpeg.decode_jpeg

    def cramped(batch, **options):
        if len(batch) > 2:
            raise torch.OutOfMemoryError
        return decode(batch, **options)

    monkeypatch.setattr(device_jpeg, "decode_jpeg", cramped)
    assert sorted(device_jpeg.embed_jpegs(DEFAULT_MODEL, files)) == list(range(6))
    monkeypatch.setattr(load_tower(DEFAULT_MODEL), "decodes_jpeg", True)
    found = embed_batch(DEFAULT_MODEL, files)
    assert [type(each) for each in found[-2:]] == [BadImage, BadImage]
    for ours, usual in zip(found[:-2], expected, strict=False):
        assert ours.vector @ usual.vector > 0.99
        assert same_picture(ours.outline, usual.outline)


def test_large_scans_stay_close_to_the_reference(tmp_path, shared):
    clip = load_tower(DEFAULT_MODEL)
    for path in sorted((shared / "scans").glob("*/*.jpg"))[::16]:
        large = (scan := Image.open(path)).resize((scan.width * 3, scan.height * 3))
        large.save(tmp_path / "large.jpg", quality=95)
        shrunk = load_image(str(tmp_path / "large.jpg"), 224)
        assert min(shrunk.size) == pytest.approx(672, abs=1)
        vectors = unit(
            clip.encode([clip.prepare(shrunk), clip.prepare(Image.open(tmp_path / "large.jpg").convert("RGB"))])
        )
        assert vectors[0] @ vectors[1] > 0.98


def test_broken_files_are_named_and_shift_no_vector(tmp_path):
    scans = tmp_path / "scans"
    for seed, name in enumerate(["A/1.jpg", "A/3.jpg", "B/1.jpg"]):
        save_picture(scans / name, seed)
    _, clean = embed(tmp_path, scans)
    (scans / "A" / "0.jpg").touch()
    (scans / "A" / "2.jpg").write_bytes((scans / "A" / "1.jpg").read_bytes()[:3000])
    (scans / "A" / "4.jpg").write_text("<html>")
    result, vectors = embed(tmp_path, scans, "fresh")
    assert {note.where: note.message for note in result.attrs["notes"]} == {
        "A/0.jpg": "the file is empty",
        "A/2.jpg": "the image is truncated or damaged",
        "A/4.jpg": "it is not a readable JPEG, PNG, TIFF or WebP image",
    }
    assert list(vectors) == list(clean) == ["A/1.jpg", "A/3.jpg", "B/1.jpg"]
    assert all(vectors[name] @ clean[name] > 0.9995 for name in clean)
    assert clean["A/1.jpg"] @ clean["B/1.jpg"] < 0.999


def test_the_cache_follows_content_and_not_names(tmp_path):
    first = save_picture(tmp_path / "scans" / "A" / "1.png", 1)
    _, before = embed(tmp_path, tmp_path / "scans")
    first.rename(first.with_name("2.png"))
    save_picture(first, 2)
    result, after = embed(tmp_path, tmp_path / "scans")
    assert result["embedded"][0] == 1
    assert after["A/2.png"].tolist() == before["A/1.png"].tolist() != after["A/1.png"].tolist()


def test_running_out_of_memory_lowers_the_batch(monkeypatch):
    clip = load_tower(DEFAULT_MODEL)
    batch = [clip.prepare(picture(seed)) for seed in range(5)]
    expected, encode = clip.encode(batch), clip.features

    def cramped(inputs):
        if len(inputs) > 2:
            raise torch.OutOfMemoryError
        return encode(inputs)

    monkeypatch.setattr(clip, "batch_size", 32)
    monkeypatch.setattr(clip, "features", cramped)
    assert np.corrcoef(clip.encode(batch).ravel(), expected.ravel())[0, 1] > 0.9995
    assert clip.batch_size == 2


def test_embed_overwrites_only_files_of_vectors(tmp_path):
    catalog = write_csv(tmp_path / "c.csv", "image", [[save_picture(tmp_path / "a.jpg", 1)]])
    with pytest.raises(ArtlineageError, match="Cannot write the vectors"):
        Workspace(tmp_path / "w").embed(catalog, catalog)


def test_model_names():
    assert model_name("ViT-B-32-quickgelu") == model_name("ViT-B-32-quickgelu/openai") == DEFAULT_MODEL
    assert model_name("ViT-L-14-quickgelu") == "ViT-L-14-quickgelu:openai"
    with pytest.raises(ArtlineageError, match="Did you mean ViT-B-32"):
        model_name("ViT-B32")


def test_image_addresses_are_fetched_once_and_failures_again(tmp_path, site):
    for seed, name in enumerate(["a.jpg", "busy.jpg", "cut.jpg"]):
        save_picture(site.folder / name, seed)
    site.script = {
        "/busy.jpg": [(429, {"Retry-After": "1"}, b"")],
        "/cut.jpg": [(200, {"Content-Length": "9999"}, b"abc")],
    }
    catalog = write_csv(
        tmp_path / "c.csv", "image", [[f"{site.url}/{name}.jpg"] for name in ("a", "busy", "cut", "gone")]
    )
    result, vectors = embed(tmp_path, catalog)
    assert list(vectors) == [f"{site.url}/a.jpg", f"{site.url}/busy.jpg"]
    assert [note.where for note in result.attrs["notes"]] == ["c.csv, row 4", "c.csv, row 5"]
    assert "answered 404" in result.attrs["notes"][1].message
    assert all(agent.startswith("artlineage/") for _, agent in site.requests)
    site.requests.clear()
    assert len(embed(tmp_path, catalog)[1]) == 3
    assert [path for path, _ in site.requests] == ["/cut.jpg", "/gone.jpg"]


@pytest.mark.parametrize("headers", [{}, {"Content-Length": "2000"}])
def test_a_download_past_the_limit_leaves_nothing(tmp_path, site, headers):
    site.script = {"/big": [(200, headers, b"x" * 2000)]}
    with pytest.raises(FetchError, match="larger than the limit"):
        Client(tmp_path / "downloads").download(f"{site.url}/big", 1000)
    assert not list((tmp_path / "downloads").iterdir())


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"image": ["a"]}, "no array 'vector'"),
        ({"image": ["a", "b"], "vector": np.ones((1, 4))}, "one vector"),
        ({"image": ["a", "a"], "vector": np.eye(2)}, "two different vectors for 'a'"),
        ({"image": np.array(["a"], object), "vector": np.ones((1, 4))}, "dtype=str"),
    ],
)
def test_bad_files_of_vectors(tmp_path, arrays, message):
    np.savez(tmp_path / "v.npz", **arrays)
    with pytest.raises(ArtlineageError, match=message):
        read_vectors(tmp_path / "v.npz")
