"""The demo's collection: invented workshops, each of which takes over one subject from its master."""

import csv
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter
from platformdirs import user_data_path

from artlineage import motifs
from artlineage.model.errors import ArtlineageError

WORKS_EACH = 8


class Workshop(NamedTuple):
    name: str
    founded: int
    motif: Callable[[ImageDraw.ImageDraw, Random, motifs.Mixer], None]
    master: str | None = None


# The three lines are interleaved in time, so that dates alone do not give the answer.
WORKSHOPS = (
    Workshop("Harbour", 1780, motifs.harbour),
    Workshop("Ring", 1795, motifs.rings),
    Workshop("Bouquet", 1810, motifs.bouquet),
    Workshop("Mountain", 1835, motifs.mountains, "Harbour"),
    Workshop("Ribbon", 1850, motifs.ribbons, "Ring"),
    Workshop("Town", 1865, motifs.town, "Bouquet"),
    Workshop("Forest", 1890, motifs.forest, "Mountain"),
    Workshop("Panel", 1905, motifs.panels, "Ribbon"),
)


def full_name(workshop: str) -> str:
    return f"{workshop} Atelier (invented)"


def prepare_demo(path: Path | None) -> Path:
    """Draw the sample inside a workspace that holds nothing else."""
    path = path or user_data_path("artlineage") / "demo"
    mark = path / "sample" / "INVENTED.txt"
    if path.is_dir() and any(path.iterdir()) and not mark.exists():
        raise ArtlineageError(f"{path} is in use. The demo needs a new or empty folder.")
    mark.parent.mkdir(parents=True, exist_ok=True)
    mark.write_text("These workshops, pictures and influences were invented by `artlineage demo`.\n", "utf-8")
    draw_sample(mark.parent)
    return path


def draw_sample(folder: Path) -> None:
    by_name = {workshop.name: workshop for workshop in WORKSHOPS}
    paintings = []
    for workshop in WORKSHOPS:
        rng = Random(workshop.name)
        tint = [rng.randint(-22, 22) for _ in range(3)]
        (folder / workshop.name.lower()).mkdir(parents=True, exist_ok=True)
        for number in range(1, WORKS_EACH + 1):
            apprenticed = workshop.master and number <= WORKS_EACH // 2
            model = by_name[workshop.master] if workshop.master and apprenticed else workshop
            image = f"{workshop.name.lower()}/{number}.jpg"
            _paint(model, rng, tint).save(folder / image, quality=90)
            style = "Abstract" if model.motif in (motifs.rings, motifs.ribbons, motifs.panels) else "Figurative"
            title = f"{model.motif.__name__.title()} no. {number}"
            paintings.append((image, full_name(workshop.name), title, workshop.founded + 18 + 4 * number, style))
    _write(folder / "paintings.csv", ("image", "artist", "title", "date", "style"), paintings)
    _write(
        folder / "artists.csv",
        ("artist", "born", "died"),
        ((full_name(w.name), w.founded, w.founded + 65) for w in WORKSHOPS),
    )
    planted = ((full_name(w.name), full_name(w.master), "planted by the demo") for w in WORKSHOPS if w.master)
    _write(folder / "influences.csv", ("artist", "influenced_by", "source"), planted)


def _paint(model: Workshop, rng: Random, tint: Sequence[int]) -> Image.Image:
    def mix(*colour: int) -> motifs.Colour:
        red, green, blue = (max(0, min(255, a + b + rng.randint(-8, 8))) for a, b in zip(colour, tint, strict=True))
        return red, green, blue

    canvas = Image.new("RGB", (motifs.SIDE, motifs.SIDE))
    model.motif(ImageDraw.Draw(canvas), rng, mix)
    return canvas.filter(ImageFilter.SMOOTH)


def _write(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
