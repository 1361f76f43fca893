"""Writing the graph to files: all of them or none."""

import logging
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from artlineage.graph.database import Runner
from artlineage.graph.snapshot import Row, Snapshot, read_snapshot
from artlineage.ingest.cache import Cache
from artlineage.link import tabular
from artlineage.link.addresses import Addresses
from artlineage.link.services import batches
from artlineage.model.arrays import Floats
from artlineage.model.collection import Work
from artlineage.model.errors import ArtlineageError
from artlineage.store import Store
from artlineage.stored_vectors import stored_vectors

log = logging.getLogger(__name__)

FORMATS = {"turtle": ".ttl", "linked-art": ".jsonld", "graphml": ".graphml", "csv": ".csv", "parquet": ".parquet"}
_SPELLINGS = {"ttl": "turtle", "rdf": "turtle", "json": "linked-art", "jsonld": "linked-art", "json-ld": "linked-art"}
_TABULAR = ("csv", "parquet")
_VECTORS_AT_ONCE = 10_000

Locate = Callable[[str], pd.DataFrame]


def export(
    store: Store, locate: Locate | None, out: Path, format: str | None, base: str | None, top: int | None, force: bool
) -> list[dict[str, Any]]:
    format = _format(out, format)
    targets = _targets(out, format, force)
    addresses = Addresses(base) if base else None
    if top is not None and top < 1:
        raise ArtlineageError("top must be at least 1.")
    if store.summary().model is None:
        raise store.empty()
    mapped = ("artists", "paintings") if format in _TABULAR else ("artists",) if format == "graphml" else ()
    positions = [_positions(locate, of) if locate else {} for of in mapped]
    folder = next(iter(targets.values())).parent
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".export-", dir=folder) as scratch:
        drafts = {name: Path(scratch, name) for name in targets}
        with store.reading() as (session, summary):
            snapshot = read_snapshot(session, top)
            if format in _TABULAR:
                with store.cache() as cache:
                    vectors = _vectors(session, cache, summary.model or "", snapshot.paintings)
                    tabular.write_vectors(vectors, summary.dimensions, format, drafts["vectors"])
        counts: dict[str, Row] = {"vectors": {"rows": len(snapshot.paintings)}}
        if format in _TABULAR:
            for name, table in tabular.tables_of(snapshot, *positions).items():
                tabular.write_table(table, format, drafts[name])
                counts[name] = {"rows": len(table.rows)}
        else:
            addresses = addresses or Addresses(f"urn:artlineage:{snapshot.name}:")
            counts[format] = _write_graph(snapshot, format, addresses, positions, drafts[format])
        return [{"file": str(drafts[name].replace(target)), **counts[name]} for name, target in targets.items()]


def _write_graph(
    snapshot: Snapshot, format: str, addresses: Addresses, positions: Sequence[tabular.Positions], path: Path
) -> Row:
    if format == "graphml":
        from artlineage.link.graphml import write_graphml

        write_graphml(snapshot, positions[0], path)
    else:
        from artlineage.link.linked_art import write_linked_art
        from artlineage.link.turtle import write_turtle

        (write_turtle if format == "turtle" else write_linked_art)(snapshot, addresses, path)
    parts = ("artists", *(() if format == "graphml" else ("paintings",)), "documented", "suggestions", "verdicts")
    return {name: len(getattr(snapshot, name)) for name in parts}


def _format(out: Path, named: str | None) -> str:
    spelled = (named or out.suffix.lstrip(".")).lower()
    if (format := _SPELLINGS.get(spelled, spelled)) not in FORMATS or (spelled == "rdf" and not named):
        choices = ", ".join(f"{name} ({suffix})" for name, suffix in FORMATS.items())
        problem = f"'{named}' is not a format" if named else f"The name {out.name} does not say which format to write"
        raise ArtlineageError(f"{problem}. Give --format, or an ending, out of: {choices}.")
    return format


def _targets(out: Path, format: str, force: bool) -> dict[str, Path]:
    """Tables go into the folder `out`, or beside each other as out-artists.csv and so on."""
    suffix = FORMATS[format]
    if format not in _TABULAR:
        targets = {format: out}
    elif out.suffix.lower() == suffix and not out.is_dir():
        targets = {name: out.with_name(f"{out.stem}-{name}{suffix}") for name in tabular.TABLES}
    else:
        targets = {name: out / f"{name}{suffix}" for name in tabular.TABLES}
    for target in targets.values():
        if target.is_dir():
            raise ArtlineageError(f"{target} is a folder. Name a file.")
        if target.parent.is_file():
            raise ArtlineageError(f"{target.parent} is a file. Name a folder.")
        if target.exists() and not force:
            raise ArtlineageError(f"{target} exists. Give --force to replace it.")
    return targets


def _positions(locate: Locate, of: str) -> tabular.Positions:
    try:
        table = locate(of)
    except ArtlineageError as error:
        log.warning("The %s have no map positions: %s", of, error)
        return {}
    return {id: (float(x), float(y)) for id, x, y in zip(table["id"], table["x"], table["y"], strict=True)}


def _vectors(runner: Runner, cache: Cache, model: str, paintings: Sequence[Row]) -> Iterator[tuple[list[str], Floats]]:
    for batch in batches(paintings, _VECTORS_AT_ONCE):
        works = [Work(row["id"], row["vectorKey"], (), row["id"]) for row in batch]
        yield [work.id for work in works], stored_vectors(runner, cache, model, works)
