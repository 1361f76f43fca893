"""Many sets of paintings, of any sizes, laid end to end in one array."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse

from artlineage.model.arrays import Floats, Ints


@dataclass(frozen=True)
class Sets:
    members: Ints
    sizes: Ints

    @classmethod
    def of(cls, sets: Sequence[Sequence[int] | Ints]) -> "Sets":
        members = np.concatenate([np.asarray(each, dtype=int) for each in sets])
        return cls(members, np.array([len(each) for each in sets]))

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, index: int) -> Ints:
        return self.members[self.bounds[index] : self.bounds[index + 1]]

    @cached_property
    def bounds(self) -> Ints:
        return np.concatenate([[0], np.cumsum(self.sizes)])

    @property
    def owners(self) -> Ints:
        """The set that each member belongs to."""
        return np.repeat(np.arange(len(self)), self.sizes)

    def take(self, indices: Ints) -> "Sets":
        sizes = self.sizes[indices]
        shift = self.bounds[indices] - (np.cumsum(sizes) - sizes)
        return Sets(self.members[np.arange(sizes.sum()) + np.repeat(shift, sizes)], sizes)

    def blocks(self, most_members: int) -> Iterator[Ints]:
        """Runs of sets with about `most_members` members in all."""
        cuts = np.flatnonzero(np.diff(self.bounds[:-1] // most_members)) + 1
        yield from np.split(np.arange(len(self)), cuts)

    def split(self, most_members: int) -> tuple["Sets", "Sets"]:
        """Each set in near-equal pieces of at most so many members, and for each set the numbers of its pieces."""
        counts = -(-self.sizes // most_members)
        pieces = Sets(np.arange(counts.sum()), counts)
        owners = pieces.owners
        usual, spare = np.divmod(self.sizes[owners], counts[owners])
        return Sets(self.members, usual + (pieces.members - pieces.bounds[owners] < spare)), pieces

    def means(self, vectors: Floats) -> Floats:
        weights = np.repeat(1 / self.sizes, self.sizes).astype(vectors.dtype)
        averaging = sparse.csr_array((weights, self.members, self.bounds), shape=(len(self), len(vectors)))
        return np.asarray(averaging @ vectors)

    def reduce(self, table: Floats, over_axis_one: Callable[[Floats], Floats]) -> Floats:
        """Turn a row per member into a row per set. Neighbouring sets of one size are reduced in one call."""
        runs = [0, *(np.flatnonzero(np.diff(self.sizes)) + 1), len(self)]
        return np.concatenate(
            [
                over_axis_one(
                    table[self.bounds[first] : self.bounds[last]].reshape(last - first, self.sizes[first], -1)
                )
                for first, last in pairwise(runs)
            ]
        )

    def resampled(self, times: int, population: Ints, rng: np.random.Generator) -> "Sets":
        """Draw each set again `times` in a row, with replacement.

        One more slot in each set stands for a work from anywhere, or a set of one would never vary.
        """
        copies = self.take(np.repeat(np.arange(len(self)), times))
        owners = copies.owners
        sizes = copies.sizes[owners]
        slots = rng.integers(sizes + 1)
        own = copies.members[copies.bounds[owners] + np.minimum(slots, sizes - 1)]
        return Sets(np.where(slots < sizes, own, rng.choice(population, len(own))), copies.sizes)
