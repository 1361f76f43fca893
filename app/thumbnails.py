"""Small copies of the collection's images. Deleting their folder loses only time."""

import io
import tempfile
from contextlib import suppress
from pathlib import Path

from artlineage.ingest.cache import stamp
from artlineage.ingest.images import BadImage, load_image
from artlineage.shelf import digest


def thumbnail(folder: Path, file: str, side: int) -> bytes | None:
    """A WebP image that fits a square of `side`, or None. It is drawn anew, so no file is ever sent as it is."""
    try:
        if not Path(file).is_file():
            return None
        name = digest([file, stamp(Path(file).stat()), side])
        kept = folder / name[:2] / f"{name}.webp"
        if kept.exists():
            return kept.read_bytes()
        image = load_image(file, side // 3)
    except (OSError, BadImage):
        return None
    image.thumbnail((side, side))
    encoded = io.BytesIO()
    image.save(encoded, "WEBP", quality=84 if side > 200 else 60, method=2)
    with suppress(OSError):  # A full disk is no reason to show nothing.
        kept.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=kept.parent, delete=False) as partial:
            partial.write(encoded.getvalue())
        Path(partial.name).replace(kept)
    return encoded.getvalue()
