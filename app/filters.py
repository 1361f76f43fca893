"""The part of a collection that `where` and `years` ask about."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from artlineage.graph.database import Runner
from artlineage.graph.read import read_property_names, read_values
from artlineage.graph.sync import BOOKKEEPING
from artlineage.ingest.columns import plain
from artlineage.ingest.dates import read_date
from artlineage.ingest.names import name_words
from artlineage.model.collection import Collection
from artlineage.model.errors import ArtlineageError
from artlineage.model.periods import Years

Where = Mapping[str, str | Sequence[str]]
"""A painting must match every column, and any one of a column's values."""


def narrowed(runner: Runner, collection: Collection, where: Where | None) -> Collection:
    if not where:
        return collection
    names = ["artist", "style", *(name for name in read_property_names(runner) if name not in BOOKKEEPING)]
    works = collection.works
    for column, wanted in where.items():
        name = column if column in names else next((each for each in names if plain(each) == plain(column)), None)
        if name is None:
            raise ArtlineageError(f"Paintings have no column '{column}'. They have: {', '.join(names)}.")
        patterns = [wanted] if isinstance(wanted, str | int) else list(wanted)
        pattern = re.compile(
            "|".join(".*".join(map(re.escape, map(_folded, str(each).split("*")))) for each in patterns)
        )
        values = read_values(runner, name)
        counts = Counter(str(value) for own in values.values() for value in own)
        matching = {value for value in counts if pattern.fullmatch(_folded(value))}
        if not matching:
            usual = "; ".join(value[:60] for value, _ in counts.most_common(8))
            raise ArtlineageError(f"No painting has {name}={patterns[0]}. A * matches any text. Usual values: {usual}.")
        works = [work for work in works if not matching.isdisjoint(map(str, values[work.id]))]
    if not works:
        raise ArtlineageError("No painting meets all of those conditions.")
    return collection.with_works(works)


def read_years(years: str | int | tuple[int, int]) -> Years:
    found = Years(*years) if isinstance(years, tuple) else read_date(str(years))
    if found is None or found.first > found.last:
        raise ArtlineageError(f"'{years}' was not understood as years. Write them like 1901-1906.")
    return found


def _folded(text: str) -> str:
    return " ".join(name_words(text))
