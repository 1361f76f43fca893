"""The classifiers that a workspace keeps, and which of them is in use."""

import hashlib
from pathlib import Path

from artlineage.model.errors import ArtlineageError
from artlineage.model.styles.classifier import Classifier

SUFFIX = ".safetensors"


class Saved:
    def __init__(self, workspace: Path) -> None:
        self.folder = workspace / "styles"
        self._pointer = self.folder / "in-use.txt"

    def in_use(self) -> Classifier | None:
        if not self._pointer.exists():
            return None
        return Classifier.load(self.folder / self._pointer.read_text("utf-8").strip())

    def keep(self, classifier: Classifier, copy: Path | None) -> Path:
        """Named by content and never replaced, because a graph's vectors may come from an earlier one."""
        data = classifier.pack()
        name = f"{classifier.recipe.name.replace(':', '-')}-{hashlib.sha256(data).hexdigest()[:8]}{SUFFIX}"
        self.folder.mkdir(parents=True, exist_ok=True)
        _write_whole(self.folder / name, data)
        _write_whole(self._pointer, name.encode())
        if copy:
            _write_whole(copy, data)
        return copy or self.folder / name

    def checkpoint(self, inputs: object) -> Path:
        """The same training finds its checkpoint again, and no other does."""
        self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / f"{hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]}.checkpoint"


def require_writable(file: Path, suffix: str) -> None:
    if not file.parent.is_dir() or file.is_dir() or file.suffix.lower() != suffix:
        raise ArtlineageError(f"Cannot write to {file}. Name a {suffix} file in a folder that exists.")


def _write_whole(file: Path, data: bytes) -> None:
    partial = file.with_name(f".{file.name}.partial")
    partial.write_bytes(data)
    partial.replace(file)
