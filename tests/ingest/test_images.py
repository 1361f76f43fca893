import io
import subprocess
import sys

import numpy as np
import pytest
import pyvips
from PIL import Image, ImageEnhance, ImageFilter
from scipy import ndimage

from artlineage.ingest import images
from artlineage.ingest.batches import outline_of
from artlineage.ingest.images import BadImage, load_image
from artlineage.model.rescans import same_picture
from support import picture

ORIGINAL = picture(1)


def rotated(path):
    exif = Image.Exif()
    exif[0x0112] = 6
    ORIGINAL.transpose(Image.Transpose.ROTATE_90).save(path, exif=exif, quality=98, subsampling=0)


def deep(path):
    pyvips.Image.new_from_array(np.asarray(ORIGINAL).astype(np.uint16) * 257, interpretation="rgb16").write_to_file(
        path
    )


def profiled(path):
    pyvips.Image.new_from_array(np.asarray(ORIGINAL), interpretation="srgb").icc_transform("cmyk").write_to_file(path)


WRITERS = {
    "plain.png": ORIGINAL.save,
    "plain.tif": ORIGINAL.save,
    "plain.webp": lambda path: ORIGINAL.save(path, lossless=True),
    "really-a-png.jpg": lambda path: ORIGINAL.save(path, "PNG"),
    "it's #1 [a].png": ORIGINAL.save,
    "rotated.jpg": rotated,
    "rotated.png": rotated,
    "cmyk.jpg": lambda path: ORIGINAL.convert("CMYK").save(path, quality=98),
    "cmyk.tif": lambda path: ORIGINAL.convert("CMYK").save(path),
    "cmyk-with-profile.tif": profiled,
    "palette.png": lambda path: ORIGINAL.quantize(256).save(path),
    "alpha.png": lambda path: ORIGINAL.convert("RGBA").save(path),
    "16-bit.png": deep,
    "16-bit.tif": deep,
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_kind_of_file_gives_the_same_picture(tmp_path, name):
    WRITERS[name](tmp_path / name)
    tolerance = 15 if name in ("cmyk-with-profile.tif", "palette.png") else 3
    assert abs(np.asarray(load_image(str(tmp_path / name), 224), float) - np.asarray(ORIGINAL)).mean() < tolerance


@pytest.mark.parametrize("name", ["grey.png", "grey.tif"])
@pytest.mark.parametrize("side", [224, 30])
def test_16_bit_grey_is_not_white(tmp_path, name, side):
    Image.fromarray(np.full((300, 300), 100 * 257, np.uint16)).save(tmp_path / name)
    assert load_image(str(tmp_path / name), side).getpixel((5, 5)) == pytest.approx((100, 100, 100), abs=1)


def test_transparency_lies_on_white(tmp_path):
    Image.new("RGBA", (9, 9), (200, 0, 0, 0)).save(tmp_path / "a.png")
    assert load_image(str(tmp_path / "a.png"), 224).getpixel((4, 4)) == (255, 255, 255)


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif", "webp"])
@pytest.mark.parametrize("side", [224, 30])
def test_truncated_files_are_refused(tmp_path, suffix, side):
    ORIGINAL.save(path := tmp_path / f"a.{suffix}")
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with pytest.raises(BadImage):
        load_image(str(path), side)


def test_stray_bytes_in_a_whole_jpeg_are_forgiven(tmp_path):
    ORIGINAL.save(path := tmp_path / "a.jpg")
    path.write_bytes(path.read_bytes().replace(b"\xff\xdb", b"\0\0\0\xff\xdb", 1))
    assert load_image(str(path), 224).size == ORIGINAL.size


def test_too_many_pixels_are_refused_from_the_header(tmp_path, monkeypatch):
    monkeypatch.setattr(images, "MOST_PIXELS", 1000)
    ORIGINAL.save(tmp_path / "a.png")
    with pytest.raises(BadImage, match="320 × 240 pixels are more than the limit"):
        images.open_header(str(tmp_path / "a.png"))


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize("name", ["a.jpg", "a.png[compression=1,filter=none]", "a.tif[compression=deflate]"])
def test_300_megapixels_take_a_fraction_of_their_900_mb(tmp_path, name):
    (pyvips.Image.black(20_000, 15_000, bands=3) + 90).cast("uchar").copy(interpretation="srgb").write_to_file(
        f"{tmp_path}/{name}"
    )
    script = f"""
from artlineage.ingest.images import load_image
print(load_image({str(tmp_path / name[:5])!r}, 224).getpixel((9, 9))[0])
print(next(line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line))"""
    grey, kilobytes = map(int, subprocess.check_output([sys.executable, "-c", script]).split())
    assert grey == pytest.approx(90, abs=1)
    assert kilobytes < 400_000


def recompressed(image):
    image.save(buffer := io.BytesIO(), "JPEG", quality=40)
    return Image.open(buffer)


def by_hand(image, seed):
    """Every form a little out of place, as in a careful copy."""
    pixels, rng = np.asarray(image), np.random.default_rng(seed)
    drift = ndimage.gaussian_filter(rng.normal(size=(2, *pixels.shape[:2])), (0, 15, 15))
    at = np.indices(pixels.shape[:2]) + drift / drift.std() * 0.015 * image.width
    return Image.fromarray(
        np.dstack([ndimage.map_coordinates(pixels[..., c], at, order=1, mode="nearest") for c in range(3)])
    )


@pytest.mark.parametrize(
    ("change", "same"),
    [
        (lambda image: image.resize((image.width // 3, image.height // 3)), True),
        (recompressed, True),
        (
            lambda image: ImageEnhance.Brightness(image.convert("L")).enhance(1.15).filter(ImageFilter.GaussianBlur(1)),
            True,
        ),
        (lambda image: image.crop((image.width // 30, image.height // 50, image.width * 39 // 40, image.height)), True),
        (lambda image: by_hand(image, 0), False),
    ],
    ids=["resized", "recompressed", "grey and brighter", "cropped", "painted copy"],
)
def test_rescans_are_told_from_painted_copies(shared, change, same):
    scans = [load_image(str(path), 224) for path in sorted((shared / "scans").glob("*/*.jpg"))[::5]]
    verdicts = [same_picture(outline_of(scan), outline_of(change(scan))) for scan in scans]
    assert verdicts == [same] * len(scans)
