"""Recognising the rows of a source as paintings that are already known, and naming the new ones."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import chain, count
from pathlib import Path

from artlineage.ingest.names import name_key, resemble, slug
from artlineage.ingest.notes import Notes
from artlineage.ingest.paths import portable
from artlineage.ingest.records import Record, Source

Test = Callable[[Record, Record], bool]


def without_repeats(rows: Iterable[tuple[str, Record]], notes: Notes) -> list[Record]:
    """Rows that repeat a painting add their makers and styles to the first."""
    firsts: dict[Hashable, tuple[str, Record]] = {}
    for where, record in rows:
        picture = record.content or portable(record.image)
        first_where, first = firsts.setdefault(record.catalog_id or (picture, _names(record)), (where, record))
        if first is record:
            continue
        if picture != (first.content or portable(first.image)):
            notes.skip(where, f"the id '{record.catalog_id}' is already used for another image in {first_where}")
            continue
        notes.warn(where, f"the same painting as {first_where}; the two were joined")
        first.makers = list(dict.fromkeys(first.makers + record.makers))
        first.styles = list(dict.fromkeys(first.styles + record.styles))
        first.title, first.extra = first.title or record.title, record.extra | first.extra
        if not first.date:
            first.date, first.years = record.date, record.years
    return [record for _, record in firsts.values()]


def recognise(records: Sequence[Record], own: Sequence[Record], elsewhere: Sequence[Record]) -> None:
    """Give each record the id of the stored painting that it is, trying the surest signs first."""
    signs: list[tuple[Sequence[Record], Callable[[Record], Hashable], Test]] = [
        (own, lambda each: each.catalog_id, lambda new, old: True),
        (own, lambda each: each.content and (each.content, _names(each)), _ids_agree),
        (own, lambda each: each.content, _ids_agree),
        (own, lambda each: portable(each.image), lambda new, old: _ids_agree(new, old) and _rescanned(new, old)),
        (elsewhere, lambda each: each.content, lambda new, old: _ids_agree(new, old) and _makers_agree(new, old)),
        (elsewhere, lambda each: each.vector_key, lambda new, old: _ids_agree(new, old) and _makers_agree(new, old)),
    ]
    claimed: set[str] = set()
    for stored, sign, agrees in signs:
        waiting = [record for record in records if not record.id]
        index = defaultdict(list)
        for old in stored if waiting else ():
            index[sign(old)].append(old)
        for record in waiting:
            candidates = index.get(sign(record), []) if sign(record) else []
            record.id = next((old.id for old in candidates if old.id not in claimed and agrees(record, old)), "")
            claimed.add(record.id)


def name_new(records: Sequence[Record], source: Source, taken: set[str], pruned: Mapping[str, str]) -> None:
    """`pruned` maps the ids of removed paintings to their source, which alone may use them again."""
    for record in records:
        if not record.id:
            digest = record.content or hashlib.sha256(portable(record.image).encode()).hexdigest()
            base = record.catalog_id or digest[:16]
            qualified = f"{base}@{slug(Path(source.path).stem)}"
            spellings = chain([base, qualified], (f"{qualified}-{number}" for number in count(2)))
            by_content = record.content and not record.catalog_id
            record.id = next(
                each
                for each in spellings
                if each not in taken and (by_content or pruned.get(each, source.path) == source.path)
            )
            taken.add(record.id)


def _names(record: Record) -> tuple[str, ...]:
    return tuple(sorted(name_key(maker.name) for maker, _ in record.makers))


def _ids_agree(new: Record, old: Record) -> bool:
    return not new.catalog_id or not old.catalog_id or new.catalog_id == old.catalog_id


def _makers_agree(new: Record, old: Record) -> bool:
    return not (new.makers and old.makers) or any(
        resemble(a.name, b.name) for a, _ in new.makers for b, _ in old.makers
    )


def _rescanned(new: Record, old: Record) -> bool:
    return not (new.content and old.content) or (new.title == old.title and _makers_agree(new, old))
