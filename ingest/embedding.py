"""Embedding files and texts that are not yet in the cache. Threads decode ahead while the model runs."""

import hashlib
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import TypeVar

import numpy as np
from PIL import Image

from artlineage.ingest.cache import Cache, stamp
from artlineage.ingest.encoders import load_encoder, reads_text
from artlineage.ingest.images import BadImage, check_size, load_image
from artlineage.ingest.progress import progress
from artlineage.model.arrays import Floats, Pixels, unit
from artlineage.model.errors import ArtlineageError
from artlineage.model.rescans import OUTLINE_SIDE

Result = TypeVar("Result")
_TEXT_BATCH = 64


def hash_files(files: Iterable[str], cache: Cache) -> dict[str, str | BadImage]:
    """Each file's SHA-256, or why it has none. A file that has not changed is not read again."""
    contents: dict[str, str | BadImage] = {}
    stamps = {}
    for file in files:
        try:
            status = Path(file).stat()
            check_size(status)
        except (OSError, BadImage) as error:
            contents[file] = _as_fault(error)
            continue
        if known := cache.content(file, stamp(status)):
            contents[file] = known
        else:
            stamps[file] = stamp(status)
    with progress("Reading", len(stamps), "files") as bar:
        for file, content in _ahead(_sha256, stamps, 256):
            contents[file] = content
            bar.update()
    cache.put_contents((file, at, content) for file, at in stamps.items() if isinstance(content := contents[file], str))
    return contents


def embed_files(files: Mapping[str, str], model: str, cache: Cache) -> tuple[int, dict[str, BadImage]]:
    """Cache a vector for each key's file. Returns how many were new, and the keys that could not be read."""
    cached = cache.keys(model)
    waiting = deque(key for key in files if key not in cached)
    faults: dict[str, BadImage] = {}
    # The same few broken files turn up on every run, and are no reason to load the model.
    while waiting and isinstance(first := _attempt(lambda key: load_image(files[key], 32), waiting[0]), BadImage):
        faults[waiting.popleft()] = first
    if not waiting:
        return 0, faults
    encoder = load_encoder(model)

    def decode(key: str) -> tuple[Pixels, Pixels]:
        image = load_image(files[key], max(encoder.side, 224))
        return encoder.prepare(image), outline_of(image)

    embedded = 0
    decoded = _ahead(decode, waiting, 2 * encoder.batch_size)
    with progress("Embedding", len(waiting), "images") as bar:
        while batch := dict(islice(decoded, encoder.batch_size)):
            faults |= {key: result for key, result in batch.items() if isinstance(result, BadImage)}
            if good := {key: result for key, result in batch.items() if not isinstance(result, BadImage)}:
                vectors = unit(encoder.encode([pixels for pixels, _ in good.values()]))
                if not np.isfinite(vectors).all():
                    raise ArtlineageError(
                        f"{model} gave vectors that are not numbers. Try ARTLINEAGE_PRECISION=float32."
                    )
                cache.put(model, dict(zip(good, vectors, strict=True)), {key: each[1] for key, each in good.items()})
                embedded += len(good)
            bar.update(len(batch))
    return embedded, faults


def embed_texts(texts: Sequence[str], model: str, cache: Cache) -> Floats:
    if not reads_text(model):
        raise ArtlineageError(f"Searching by words needs an open_clip model, and this collection's is '{model}'.")
    shelf = f"text of {model}"
    vectors = cache.vectors(shelf, texts)
    if missing := sorted(set(texts) - set(vectors)):
        from artlineage.ingest.clip import load_clip

        with progress("Embedding", len(missing), "texts") as bar:
            for start in range(0, len(missing), _TEXT_BATCH):
                batch = missing[start : start + _TEXT_BATCH]
                cache.put(shelf, dict(zip(batch, unit(load_clip(model).encode_texts(batch)), strict=True)))
                bar.update(len(batch))
        vectors = cache.vectors(shelf, texts)
    return np.array([vectors[text] for text in texts])


def outline_of(image: Image.Image) -> Pixels:
    return np.asarray(image.convert("L").resize((OUTLINE_SIDE,) * 2, Image.Resampling.HAMMING, reducing_gap=4))


def _sha256(file: str) -> str:
    with Path(file).open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()


def _as_fault(error: OSError | BadImage) -> BadImage:
    return error if isinstance(error, BadImage) else BadImage(f"it cannot be read ({error.strerror})")


def _attempt(work: Callable[[str], Result], key: str) -> Result | BadImage:
    try:
        return work(key)
    except (OSError, BadImage) as error:
        return _as_fault(error)


def _ahead(work: Callable[[str], Result], keys: Iterable[str], lead: int) -> Iterator[tuple[str, Result | BadImage]]:
    """Results in order, each with its key, never more than `lead` ahead of the reader."""
    running: deque[tuple[str, Future[Result | BadImage]]] = deque()
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 16)) as pool:
        for key in keys:
            running.append((key, pool.submit(_attempt, work, key)))
            if len(running) > lead:
                done, future = running.popleft()
                yield done, future.result()
        yield from ((key, future.result()) for key, future in running)
