"""The method that also learns from other artists' documented pairs, and from what the model knows of names."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from artlineage.model.arrays import Floats, Ints, row_blocks, softmax, unit
from artlineage.model.collection import Pair
from artlineage.model.oeuvres import Oeuvres
from artlineage.model.visual import Terms, Visual, Weighted, shipped_weights


class Precedents:
    """Terms from documented pairs. No pair that names an artist, on either side, reaches that artist's row."""

    PEER_YEARS = 40

    def __init__(self, oeuvres: Oeuvres, pairs: Iterable[Pair]) -> None:
        self.oeuvres = oeuvres
        artists, sources = oeuvres.positions(pairs).T
        self.pairs = sparse.csr_array((np.ones(len(artists)), (artists, sources)), shape=(len(oeuvres),) * 2)

    def coverage(self, rows: Ints) -> Floats:
        """A column that reaches one when there is a pair for every second artist."""
        own = self.pairs.sum(axis=1)[rows] + self.pairs.sum(axis=0)[rows]
        return np.asarray(np.minimum(2 * (self.pairs.nnz - own) / len(self.oeuvres), 1)[:, None])

    def terms(self, rows: Ints, kinship: Floats | float) -> Terms:
        """`kinship` adds to closeness in time in deciding whose influences an artist is likely to share."""
        gaps = np.nan_to_num(np.abs(self.oeuvres.seniority(rows)), nan=2 * self.PEER_YEARS)
        peers = softmax(np.where(rows[:, None] == self.oeuvres.everyone, -np.inf, kinship - gaps / self.PEER_YEARS))
        followers = self.pairs.sum(axis=0) - self.pairs[rows].toarray()
        influences = self.pairs.sum(axis=1) - self.pairs[:, rows].toarray().T
        return {
            "documented.followers": np.log1p(followers),
            "documented.peers": np.log1p((peers @ self.pairs) * len(self.oeuvres) / 2),
            "documented.studied": (influences > 0).astype(float),
        }


class Names:
    """What the model's text side makes of the artists' names, as far as it recognises them."""

    # A name is trusted from this many deviations of agreement with the artist's own works, and fully one later.
    RECOGNISED_FROM = 1.5

    def __init__(self, oeuvres: Oeuvres, name_vectors: Floats) -> None:
        centroids = oeuvres.sets.means(oeuvres.vectors)
        self.centroids = unit(centroids - centroids.mean(axis=0))
        self.names = unit(name_vectors - name_vectors.mean(axis=0))
        agreement = [
            self.to_works(rows)[np.arange(len(rows)), rows] for rows in row_blocks(oeuvres.everyone, len(oeuvres))
        ]
        self.trust: Floats = np.clip(np.concatenate(agreement) - self.RECOGNISED_FROM, 0, 1)

    def to_works(self, rows: Ints) -> Floats:
        return _standardised(self.names[rows] @ self.centroids.T)

    def to_names(self, rows: Ints) -> Floats:
        return _standardised(self.names[rows] @ self.names.T) * self.trust[rows, None] * self.trust


class Informed(Visual):
    def __init__(self, oeuvres: Oeuvres, pairs: Iterable[Pair], name_vectors: Floats | None) -> None:
        super().__init__(oeuvres)
        self.weights |= shipped_weights("informed")
        self.precedents = Precedents(oeuvres, pairs)
        self.names = None if name_vectors is None else Names(oeuvres, name_vectors)

    def terms(self, rows: Ints) -> Terms:
        terms = super().terms(rows)
        # Documents take the place of the standing guessed from pictures. Followers whom likeness alone
        # would have predicted then say less about a candidate.
        coverage = self.precedents.coverage(rows)
        terms["documented.expected"] = coverage * terms["standing.reach"]
        for name in ("standing.reach", "standing.variety"):
            terms[name] = (1 - coverage) * terms[name]
        kinship = np.nan_to_num(terms["likeness.pair"])
        if self.names:
            # A recognised name stands for the whole oeuvre, so it takes over part of the sample's weight.
            terms["names.works"] = self.names.trust[rows, None] * (self.names.to_works(rows) - kinship)
            terms["names.names"] = self.names.to_names(rows)
            kinship = kinship + terms["names.works"] / 2
        return terms | self.precedents.terms(rows, kinship)

    def worth(self, artist: int, measured: Floats) -> Floats:
        yielded = self.weights["names.works"] * self.names.trust[artist] if self.names else 0
        return np.asarray(super().worth(artist, measured) * (1 - yielded / self.weights["likeness.pair"]))


class InformedWithoutImages(Weighted):
    """The baseline that shows what the pictures add to dates and documented pairs."""

    def __init__(self, oeuvres: Oeuvres, pairs: Iterable[Pair]) -> None:
        super().__init__(oeuvres)
        self.weights = shipped_weights("informed without images")
        self.precedents = Precedents(oeuvres, pairs)

    def terms(self, rows: Ints) -> Terms:
        # Likeness tells the full ranker who is remote in time; this one has to be told.
        remoteness = np.nan_to_num(np.log1p(np.maximum(self.oeuvres.seniority(rows), 0) / 25))
        return super().terms(rows) | {"dates.remoteness": remoteness} | self.precedents.terms(rows, 0.0)


def _standardised(table: Floats) -> Floats:
    return np.asarray((table - table.mean(axis=1, keepdims=True)) / np.maximum(table.std(axis=1, keepdims=True), 1e-6))
