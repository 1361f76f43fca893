"""Documented pairs to evaluate against: a file of the user's, or the set that ships with the package."""

from pathlib import Path

from artlineage.ingest.columns import INFLUENCES, read_sheet
from artlineage.ingest.makers import read_influences
from artlineage.ingest.notes import Notes
from artlineage.ingest.records import Influence
from artlineage.model.errors import ArtlineageError

# The 66 artists and 76 pairs of Figure 9 in Saleh, Abe, Arora and Elgammal, "Toward Automated Discovery of Artistic
# Influence" (2014). A pair whose row in the figure had to be inferred has 'uncertain' in its source.
_SALEH = Path(__file__).with_name("saleh-2014.csv")


def read_truth(truth: str | Path, notes: Notes) -> list[Influence]:
    if truth in ("saleh", "saleh-clear"):
        pairs = read_influences(_SALEH, notes)
        return [pair for pair in pairs if truth == "saleh" or "uncertain" not in pair.source]
    if not Path(truth).exists():
        raise ArtlineageError(f"{truth} is neither a file nor one of the named sets: saleh, saleh-clear.")
    return read_influences(Path(truth), notes)


def saleh_artists() -> list[str]:
    return list(dict.fromkeys(cells["artist"] for _, cells, _ in read_sheet(_SALEH, INFLUENCES, Notes())))
