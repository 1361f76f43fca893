"""What the explorer and the report need to have done for them."""

from collections import Counter
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from typing import IO, Any, Protocol

import pandas as pd

from artlineage.graph.database import Runner
from artlineage.graph.pages import Label, Painter, Row, State
from artlineage.model.arrays import Floats
from artlineage.model.gallery import Gallery, Resemblance


@dataclass(eq=False)
class Catalog:
    """The artists and paintings as of one ingest, held in memory."""

    model: str
    gallery: Gallery
    painters: dict[str, Painter]
    labels: dict[str, Label]
    _covers: dict[str, str | None] = field(default_factory=dict)

    def cover(self, artist: str) -> str | None:
        """The painting that stands for an artist."""
        if artist not in self._covers:
            self._covers[artist] = next(iter(self.typical(artist)), None)
        return self._covers[artist]

    def typical(self, artist: str) -> list[str]:
        return self.gallery.by_typicality(self.gallery.rows_of.get(artist, []))

    def mid_career(self, artist: str) -> float | None:
        period = self.gallery.collection.artists[artist].period
        return (period.start + period.end) / 2 if period else None

    def makers(self, painting: str) -> list[Painter]:
        return [self.painters[artist] for artist in self.gallery.works[self.gallery.row[painting]].artists]

    def credit(self, painting: str) -> str:
        names = " and ".join(maker.name for maker in self.makers(painting))
        return names or self.labels[painting].credit or "Unknown artist"

    @cached_property
    def styles(self) -> Counter[str]:
        return Counter(sorted(style for label in self.labels.values() for style in label.styles))

    @cached_property
    def in_style(self) -> dict[str, list[str]]:
        """Each style's paintings, the most typical first."""
        rows: dict[str, list[int]] = {style: [] for style in self.styles}
        for id, label in self.labels.items():
            for style in label.styles:
                rows[style].append(self.gallery.row[id])
        return {style: self.gallery.by_typicality(own) for style, own in rows.items()}


class Operations(Protocol):
    """Whatever cannot be done raises an `ArtlineageError` that says why."""

    def reading(self) -> AbstractContextManager[Runner]: ...

    def catalog(self, runner: Runner | None = None) -> tuple[Catalog, State]:
        """Read again if the graph has changed. Without a runner, as last read."""

    def ask(self, runner: Runner, query: str, values: Mapping[str, Any]) -> list[Row]:
        """Run a named query."""

    def thumbnail(self, painting: str, side: int) -> bytes | None: ...

    def find_artist(self, name: str) -> str: ...

    def search_artists(self, text: str) -> list[str]: ...

    def search_titles(self, text: str) -> list[str]: ...

    def embed_words(self, text: str) -> Floats: ...

    def embed_upload(self, image: IO[bytes]) -> str:
        """Returns the key under which `uploaded` finds the vector."""

    def uploaded(self, key: str) -> Floats: ...

    def judge(self, artist: str, source: str, verdict: str | None, note: str | None) -> None: ...

    def rank_again(self) -> None: ...

    def artist_places(self) -> pd.DataFrame: ...

    def painting_places(self, by_style: bool, dimensions: int) -> pd.DataFrame: ...

    def resemblances(self, years: int) -> list[Resemblance]: ...

    def evaluation(self) -> pd.DataFrame: ...

    def confusion(self) -> pd.DataFrame: ...

    def link_doubts(self) -> pd.DataFrame: ...

    def settle_link(self, id: str, candidate: str | None, kind: str) -> None: ...
