"""Paintings or loose image files, as the style classifiers and cleaning read them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from artlineage.ingest.batches import attempt
from artlineage.ingest.cache import Cache
from artlineage.ingest.embedding import embed_paths, embed_texts, hash_files
from artlineage.ingest.images import BadImage, load_image, open_header, squeezed
from artlineage.ingest.progress import progress
from artlineage.model import cleaning
from artlineage.model.arrays import Floats, Ints, Pixels
from artlineage.model.errors import ArtlineageError
from artlineage.model.styles.recipes import Recipe
from artlineage.model.workers import threaded

_MEASURES = "cleaning"


@dataclass(frozen=True)
class FilePictures:
    """Ask `faults` first: it computes what a classifier will read."""

    cache: Cache
    files: Sequence[str | None]
    rows: Ints
    stored_model: str | None = None
    stored: Floats | None = None
    """The collection's own vectors, which need no file."""
    _contents: dict[str, str | BadImage] = field(default_factory=dict)

    @classmethod
    def of(
        cls, cache: Cache, files: Sequence[str | None], model: str | None = None, stored: Floats | None = None
    ) -> "FilePictures":
        return cls(cache, files, np.arange(len(files)), model, stored)

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, rows: Ints) -> "FilePictures":
        return replace(self, rows=self.rows[rows])

    def faults(self, recipe: Recipe) -> dict[int, BadImage]:
        """By position, the pictures that this classifier cannot read."""
        foreign = [model for model in recipe.models if model != self.stored_model]
        if recipe.models and not foreign:
            return {}
        for model in foreign:
            self._contents.update(embed_paths(self._sound_files(), model, self.cache)[1])
        if recipe.descriptor:
            self._compute(recipe.descriptor, partial(_describe, recipe.descriptor), "u1")
        if recipe.network:  # Measuring shows once and for all whether a file can be decoded.
            self._compute(_MEASURES, _measure, "<f4")
        return {at: key for at, key in enumerate(self._keys()) if isinstance(key, BadImage)}

    def vectors(self, model: str) -> Floats:
        if self.stored is not None and model == self.stored_model:
            return self.stored[self.rows]
        keys = list(map(str, self._keys()))
        vectors = self.cache.vectors(model, keys)
        return np.array([vectors[key] for key in keys])

    def descriptors(self, kind: str) -> Iterator[Pixels]:
        from artlineage.model.styles.sift import LENGTH

        return (self.cache.vectors(kind, [key], "u1")[key].reshape(-1, LENGTH) for key in map(str, self._keys()))

    def batches(self, side: int, size: int) -> Iterator[Pixels]:
        pictures = threaded(partial(_square, side=side), (self.files[row] or "" for row in self.rows), 2 * size)
        while batch := list(islice(pictures, size)):
            yield np.stack(batch)

    def texts(self, texts: list[str], model: str) -> Floats:
        return embed_texts(texts, model, self.cache)

    def measures(self) -> list[Floats | None]:
        """What cleaning asks of the pixels; None where there is no image to read."""
        self._compute(_MEASURES, _measure, "<f4")
        keys = list(map(str, self._keys()))
        return list(map(self.cache.vectors(_MEASURES, keys).get, keys))

    def _keys(self) -> list[str | BadImage]:
        missing = BadImage("the collection has its vector, but no image file")
        return [self._contents.get(self.files[row] or "", missing) for row in self.rows]

    def _sound_files(self) -> set[str]:
        files = (self.files[row] for row in self.rows)
        return {file for file in files if file and not isinstance(self._contents.get(file), BadImage)}

    def _compute(self, shelf: str, work: Callable[[str], NDArray[Any]], dtype: str) -> None:
        contents = hash_files(self._sound_files(), self.cache)
        self._contents.update(contents)
        cached = self.cache.among(shelf, map(str, contents.values()))
        waiting = [file for file, key in contents.items() if isinstance(key, str) and key not in cached]
        with progress("Examining", len(waiting), "images") as bar:
            for file, result in zip(waiting, threaded(partial(attempt, work), waiting), strict=True):
                if isinstance(result, BadImage):
                    self._contents[file] = result
                else:
                    self.cache.put(shelf, {str(contents[file]): result}, dtype=dtype)
                bar.update()


def _square(file: str, side: int) -> Pixels:
    try:
        return squeezed(load_image(file, side), side)
    except BadImage as error:
        raise ArtlineageError(f"Cannot use {file}: {error}.") from error


def _measure(file: str) -> Floats:
    header, image = open_header(file), load_image(file, cleaning.SIDE)
    return cleaning.measure(squeezed(image, cleaning.SIDE), min(header.width, header.height))


def _describe(kind: str, file: str) -> Pixels:
    from artlineage.model.styles import sift

    image = load_image(file, sift.LONGEST_SIDE // 2)
    image.thumbnail((sift.LONGEST_SIDE,) * 2)
    return sift.describe(np.asarray(image), kind)
