"""What the user should know about their files."""

import logging
from dataclasses import dataclass, field
from typing import NamedTuple

log = logging.getLogger(__name__)


class Note(NamedTuple):
    kind: str
    where: str
    message: str


@dataclass
class Notes:
    entries: list[Note] = field(default_factory=list)
    _told: int = 0

    def skip(self, where: str, cause: str) -> None:
        self.entries.append(Note("skipped", where, cause))

    def warn(self, where: str, message: str) -> None:
        self.entries.append(Note("warning", where, message))

    @property
    def skipped(self) -> list[Note]:
        return [note for note in self.entries if note.kind == "skipped"]

    def tell(self) -> None:
        """Log the entries that have not been logged yet."""
        for note in self.entries[self._told :]:
            log.warning("%s: %s: %s", note.kind.capitalize(), note.where, note.message)
        self._told = len(self.entries)

    def first_causes(self) -> str:
        shown = "; ".join(f"{note.where}: {note.message}" for note in self.skipped[:3])
        return shown + (f"; and {len(self.skipped) - 3:,} more" if len(self.skipped) > 3 else "")
