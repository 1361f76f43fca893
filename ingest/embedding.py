"""Embedding files and texts that are not yet in the cache."""

import hashlib
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from artlineage.ingest.batches import attempt, embed_batch
from artlineage.ingest.cache import Cache, stamp
from artlineage.ingest.encoders import load_clip, load_encoder, reads_text
from artlineage.ingest.images import BadImage, ImageFile, check_size, load_image
from artlineage.ingest.progress import progress
from artlineage.model.arrays import Floats, unit
from artlineage.model.errors import ArtlineageError
from artlineage.model.workers import current_cluster, spread, threaded

_TEXT_BATCH = 64
_HASHED_AT_ONCE = 32
_BATCH, _GPU_BATCH = 16, 256
_MOST_BYTES_SENT = 256 * 1024**2


def embed_paths(files: Iterable[str], model: str, cache: Cache) -> tuple[int, dict[str, str | BadImage]]:
    """How many vectors were new; and for each file the key of its cached vector, or why it has none."""
    contents = hash_files(files, cache)
    readable = {content: file for file, content in sorted(contents.items()) if isinstance(content, str)}
    embedded, faults = embed_files(readable, model, cache)
    return embedded, {file: faults.get(key, key) if isinstance(key, str) else key for file, key in contents.items()}


def hash_files(files: Iterable[str], cache: Cache) -> dict[str, str | BadImage]:
    """Each file's SHA-256, or why it has none. A file that has not changed is not read again."""
    contents: dict[str, str | BadImage] = {}
    stamps = {}
    for file in files:
        if isinstance(now := attempt(_stamp, file), BadImage):
            contents[file] = now
        elif known := cache.content(file, now):
            contents[file] = known
        else:
            stamps[file] = now
    with progress("Reading", len(stamps), "files") as bar:
        for hashed in threaded(_hashes, _chunks(list(stamps), _HASHED_AT_ONCE)):
            contents |= hashed
            bar.update(len(hashed))
    cache.put_contents((file, at, content) for file, at in stamps.items() if isinstance(content := contents[file], str))
    return contents


def embed_files(files: Mapping[str, str], model: str, cache: Cache) -> tuple[int, dict[str, BadImage]]:
    """Cache a vector for each key's file. Returns how many were new, and the keys that could not be read."""
    cached = cache.among(model, files)
    waiting = deque(key for key in files if key not in cached)
    faults: dict[str, BadImage] = {}
    # The same few broken files turn up on every run, and are no reason to load the model.
    while waiting and isinstance(first := attempt(partial(load_image, side=32), files[waiting[0]]), BadImage):
        faults[waiting.popleft()] = first
    if not waiting:
        return 0, faults
    cluster = current_cluster()
    on_gpu = cluster.has_gpu if cluster else getattr(load_encoder(model), "decodes_jpeg", False)
    paths = _chunks([files[key] for key in waiting], _GPU_BATCH if on_gpu else _BATCH)
    embedded = 0
    with progress("Embedding", len(waiting), "images") as bar:
        for results in spread(embed_batch, model, _as_bytes(paths) if cluster else paths):
            batch = {waiting.popleft(): result for result in results}
            faults |= {key: result for key, result in batch.items() if isinstance(result, BadImage)}
            good = {key: result for key, result in batch.items() if not isinstance(result, BadImage)}
            cache.put(model, {key: good[key].vector for key in good}, {key: good[key].outline for key in good})
            embedded += len(good)
            bar.update(len(batch))
    return embedded, faults


def embed_texts(texts: Sequence[str], model: str, cache: Cache) -> Floats:
    if not reads_text(model):
        raise ArtlineageError(f"Words can be compared with an open_clip model's vectors only, and these are '{model}'.")
    shelf = f"text of {model}"
    vectors = cache.vectors(shelf, texts)
    if missing := sorted(set(texts) - set(vectors)):
        with progress("Embedding", len(missing), "texts") as bar:
            for batch in _chunks(missing, _TEXT_BATCH):
                cache.put(shelf, dict(zip(batch, unit(load_clip(model).encode_texts(batch)), strict=True)))
                bar.update(len(batch))
        vectors = cache.vectors(shelf, texts)
    return np.array([vectors[text] for text in texts])


def _chunks(items: Sequence[str], size: int) -> Iterator[Sequence[str]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _as_bytes(batches: Iterable[Sequence[str]]) -> Iterator[Sequence[ImageFile]]:
    """A cluster's nodes need not see this machine's disk. Huge scans travel in shorter batches."""
    for paths in batches:
        batch: list[bytes] = []
        for path in paths:
            if sum(map(len, batch)) > _MOST_BYTES_SENT:
                yield batch
                batch = []
            data = attempt(Path.read_bytes, Path(path))
            batch.append(b"" if isinstance(data, BadImage) else data)
        yield batch


def _stamp(file: str) -> str:
    status = Path(file).stat()
    check_size(status)
    return stamp(status)


def _hashes(files: Sequence[str]) -> dict[str, str | BadImage]:
    return {file: attempt(_sha256, file) for file in files}


def _sha256(file: str) -> str:
    with Path(file).open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()
