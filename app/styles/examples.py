"""The collection's paintings as examples for a classifier."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from artlineage.flagging import find_flags
from artlineage.graph.read_styles import Labelled, read_labelled
from artlineage.ingest.pictures import FilePictures
from artlineage.model.errors import ArtlineageError
from artlineage.model.styles.folds import Labels
from artlineage.model.styles.recipes import Recipe
from artlineage.store import Store
from artlineage.stored_vectors import stored_vectors

log = logging.getLogger(__name__)

FEWEST_OF_A_STYLE = 3


@dataclass(frozen=True)
class Examples:
    paintings: list[Labelled]
    pictures: FilePictures

    @property
    def model(self) -> str:
        return self.pictures.stored_model or ""

    @property
    def have_images(self) -> bool:
        found = sum(bool(each.file and Path(each.file).is_file()) for each in self.paintings)
        return 2 * found > len(self.paintings)

    def where(self, wanted: Sequence[bool]) -> "Examples":
        rows = np.flatnonzero(wanted)
        return Examples([self.paintings[row] for row in rows], self.pictures.take(rows))

    def unflagged(self) -> "Examples":
        flags = find_flags(self.pictures, [each.flags for each in self.paintings])
        return self.where([not each for each in flags])

    def readable(self, recipes: Sequence[Recipe]) -> "Examples":
        faults = {at: fault for recipe in recipes for at, fault in self.pictures.faults(recipe).items()}
        if faults:
            at, fault = next(iter(faults.items()))
            such = f"such as {self.paintings[at].file or self.paintings[at].id}: {fault}"
            if len(faults) == len(self.paintings):
                raise ArtlineageError(f"This classifier reads images, and none can be read, {such}. Try 'quick'.")
            log.warning("Left out %s paintings whose images cannot be read, %s", f"{len(faults):,}", such)
        return self.where([at not in faults for at in range(len(self.paintings))])

    def labelled(self, recipes: Sequence[Recipe]) -> tuple["Examples", Labels]:
        """Each picture once, or it could be on both sides of a split; and under the commonest of its styles."""
        firsts = {each.picture: each.id for each in reversed(self.paintings) if each.styles}
        examples = self.where([firsts.get(each.picture) == each.id for each in self.paintings]).readable(recipes)
        usual = Counter(style for each in examples.paintings for style in each.styles)
        own = [max(sorted(each.styles), key=usual.__getitem__) for each in examples.paintings]
        counts = Counter(own)
        styles = sorted(style for style, count in counts.items() if count >= FEWEST_OF_A_STYLE)
        if len(styles) < 2:
            raise ArtlineageError(
                f"Learning needs two styles with {FEWEST_OF_A_STYLE} labelled paintings each. "
                "`styles predict --style NAME --style NAME` needs none."
            )
        if rare := sorted(counts.keys() - styles):
            log.warning("Left out, with fewer than %d paintings: %s", FEWEST_OF_A_STYLE, "; ".join(rare))
        examples = examples.where([style not in rare for style in own])
        codes = np.searchsorted(styles, [style for style in own if style not in rare])
        makers = [min(each.artists, default=each.id) for each in examples.paintings]
        return examples, Labels(styles, codes, np.unique(makers, return_inverse=True)[1])


@contextmanager
def collection_examples(store: Store, skip_flagged: bool = False) -> Iterator[Examples]:
    """Holds no session, so that hours of training hold up no other command."""
    with store.cache() as cache:
        with store.reading() as (session, summary):
            paintings = [each for each in read_labelled(session) if each.is_picture]
            vectors = stored_vectors(session, cache, summary.model or "", paintings)
        examples = Examples(
            paintings, FilePictures.of(cache, [each.file for each in paintings], summary.model, vectors)
        )
        yield examples.unflagged() if skip_flagged else examples
