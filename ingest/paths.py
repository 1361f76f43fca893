"""From an image's name in a catalog to a file on this machine."""

import os
import re
import unicodedata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

IMAGE_SUFFIXES = frozenset({".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".tif", ".tiff", ".webp", ".gif", ".avif"})


def is_url(image: str) -> bool:
    return image.lower().startswith(("http://", "https://"))


def portable(image: str) -> str:
    """One spelling for a relative path, whichever system wrote it."""
    return re.sub(r"^(?:\./)+", "", unicodedata.normalize("NFC", image.strip()).replace("\\", "/"))


class Locator:
    """Finds files as Windows and macOS would: whatever the case, the slashes or the encoding of accents."""

    def __init__(self, root: Path) -> None:
        self.root = str(root)
        self._listings: dict[str, dict[str, list[str]]] = {}

    def find(self, image: str) -> str | None:
        if image.lower().startswith("file:"):
            image = url2pathname(urlsplit(image).path)
        direct = os.path.normpath(os.path.join(self.root, image))  # noqa: PTH118 - pathlib is slow at 100,000 rows
        if os.path.isfile(direct):  # noqa: PTH113
            return direct
        parts = portable(image).split("/")
        # A path from another machine is tried by its ever shorter endings. The bare name might be any picture.
        foreign = not parts[0] or re.fullmatch(r"[A-Za-z]:", parts[0])
        endings = [parts[start:] for start in range(1, len(parts) - 1)] if foreign else [parts]
        if foreign and len(parts) > 1 and _folded(parts[-2]) == _folded(Path(self.root).name):
            endings.append(parts[-1:])
        return next(filter(None, map(self._walk, endings)), None)

    def _walk(self, parts: list[str]) -> str | None:
        path = Path(self.root)
        for part in filter(None, parts):
            matches = [part] if part == ".." else self._listing(str(path)).get(_folded(part), [])
            if part not in matches and len(matches) != 1:
                return None
            path /= part if part in matches else matches[0]
        return os.path.normpath(path) if path.is_file() else None

    def _listing(self, folder: str) -> dict[str, list[str]]:
        if folder not in self._listings:
            self._listings[folder] = {}
            try:
                for entry in Path(folder).iterdir():
                    self._listings[folder].setdefault(_folded(entry.name), []).append(entry.name)
            except (OSError, ValueError):
                pass  # Reported as a missing image.
        return self._listings[folder]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
