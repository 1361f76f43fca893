"""Which column of a file plays which role."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from artlineage.ingest.notes import Notes
from artlineage.ingest.tables import Table, read_table
from artlineage.model.errors import ArtlineageError

Roles = Mapping[str, str]
"""For each role, the usual column names, best first, without case or punctuation."""

_ARTIST = "artist artistname artistdisplayname author creator painter maker"
_LIFE: Roles = {
    "artist_id": "artistid",
    "born": "born artistbegindate yearofbirth birthyear birth birthdate dateofbirth artistborn",
    "died": "died artistenddate yearofdeath deathyear death deathdate dateofdeath artistdied",
    "active_from": "activefrom",
    "active_to": "activeto",
    "life": "artistdisplaybio artistbio lifedates artistdates borndied lifespan",
    "wikidata": "artistwikidata artistwikidataurl",
    "ulan": "ulan ulanid artistulan artistulanurl",
}
CATALOG: Roles = {
    "image": "image imagefile imagepath imagefilename filename file filepath path relativepath imageurl jpglink img "
    "primaryimage picture thumbnailurl",
    "artist": f"{_ARTIST} artists artistattribution attribution",
    "title": "title objecttitle worktitle artworktitle",
    "date": "date objectdate datetext displaydate datecreated creationdate dated year completionyear",
    "date_from": "objectbegindate yearfrom beginyear",
    "date_to": "objectenddate yearto endyear",
    "style": "style styles styleclassification movement artmovement",
    "id": "id objectid paintingid artworkid objectnumber accessionnumber inventorynumber",
    "attribution": "attribution artistprefix qualifier attributionqualifier artistqualifier prefix",
    "suffix": "artistsuffix",
    "role": "artistrole role",
    "object_type": "objectname objecttype worktype classification form type",
    "medium": "medium technique materials",
    **_LIFE,
}
ARTISTS: Roles = {
    "artist": f"{_ARTIST} name displayname forwarddisplayname preferreddisplayname fullname",
    **_LIFE,
    "born": f"{_LIFE['born']} begindate beginyear",
    "died": f"{_LIFE['died']} enddate endyear",
    "life": f"{_LIFE['life']} dates displaydate years",
    "wikidata": f"wikidata wikidataid wikiqid qid wikidataurl {_LIFE['wikidata']}",
    "aliases": "aliases alias alsoknownas variantnames",
}
INFLUENCES: Roles = {
    "artist": _ARTIST,
    "influenced_by": "influencedby influencer",
    "source": "source sources reference",
    "kind": "kind relation relationship",
}


def plain(column: str) -> str:
    return re.sub(r"[\W_]+", "", column.casefold())


@dataclass
class Sheet:
    """A table whose columns have been recognised."""

    table: Table
    columns: dict[str, int]

    def __iter__(self) -> Iterator[tuple[str, dict[str, str], list[str]]]:
        """Each row's place, its filled cells by role, and all its cells."""
        for number, cells in self.table.rows:
            yield self.table.where(number), {role: cells[at] for role, at in self.columns.items() if cells[at]}, cells

    def column(self, role: str) -> str | None:
        return self.table.header[self.columns[role]] if role in self.columns else None

    def require(self, *roles: str, hint: str = "") -> None:
        for role in roles:
            if role not in self.columns:
                found = ", ".join(name[:40] for name in self.table.header[:60] if name)
                raise ArtlineageError(
                    f"{self.table.path.name} has no '{role}' column. It has: {found}.{hint.format(role)}"
                )


def read_sheet(
    path: Path, roles: Roles, notes: Notes, chosen: Mapping[str, str] | None = None, encoding: str | None = None
) -> Sheet:
    """`chosen` names the column for a role outright; an empty name leaves the role unfilled."""
    chosen = chosen or {}
    if unknown := [role for role in chosen if role not in roles]:
        raise ArtlineageError(f"'{unknown[0]}' is not a role for a column. Choose from: {', '.join(roles)}.")
    wanted = {role: [plain(name)] for role, name in chosen.items() if name}
    wanted |= {role: names.split() for role, names in roles.items() if role not in chosen}
    vocabulary = {name for names in wanted.values() for name in names}

    def score(cells: Sequence[str]) -> int:
        return len(vocabulary.intersection(plain(cell) for cell in cells if len(cell) < 200))

    table = read_table(path, score, notes, encoding)
    header = [plain(name) for name in table.header]
    columns: dict[str, int] = {}
    for role, names in wanted.items():
        free = [at for name in names for at, have in enumerate(header) if have == name]
        free = [at for at in free if role in chosen or at not in columns.values()]
        filled = [at for at in free if any(cells[at] for _, cells in table.rows)] or free
        if not filled:
            if role in chosen:
                raise ArtlineageError(f"{path.name} has no column '{chosen[role]}'. It has: {', '.join(table.header)}.")
            continue
        twins = [at for at in filled if header[at] == header[filled[0]]]
        if any(cells[at] != cells[twins[0]] for at in twins[1:] for _, cells in table.rows):
            raise ArtlineageError(
                f"{path.name} has two different columns called '{table.header[twins[0]]}'. Rename one."
            )
        columns[role] = filled[0]
    return Sheet(table, columns)
