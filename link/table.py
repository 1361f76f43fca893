"""A table of people, such as a museum's constituents: as the authority to link to, or as the artists to link."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from rapidfuzz import fuzz, process

from artlineage.ingest.columns import ARTISTS, Roles, plain, read_sheet
from artlineage.ingest.credits import LONGEST_NAME, Credit
from artlineage.ingest.lives import read_life
from artlineage.ingest.makers import read_maker, unless_placeholder, whole_number
from artlineage.ingest.notes import Notes
from artlineage.link.entries import Entry, names_an_art
from artlineage.model.errors import ArtlineageError

_ID = "constituentid artistid personid agentid authorityid id identifier"
_OTHER_NAME = "preferreddisplayname displayname forwarddisplayname sortname alphasort fullname"
PEOPLE: Roles = {
    "id": _ID,
    **{role: names for role, names in ARTISTS.items() if role != "artist_id"},
    "artist": f"{ARTISTS['artist']} preferredname label",
    "other_name": _OTHER_NAME,
    "nationality": "nationality artistnationality",
    "occupation": "occupation occupations profession role roles",
    "is_artist": "isartist artistofngaobject",
    "type": "constituenttype agenttype type",
}
_VARIANTS: Roles = {
    "id": _ID,
    "name": f"alias aliases variant variantname altname alternatename alternativename displayname name {_OTHER_NAME}",
    "other_name": _OTHER_NAME,
    "artist": ARTISTS["artist"],
    "type": "nametype type",
}
# Rows that name somebody else, and rows that are nobody.
_ANOTHER_PERSON = re.compile(r"spouse|member|husband|wife", re.IGNORECASE)
_NO_MAKER = re.compile(r"fund", re.IGNORECASE)
# A word that more people than this have is a forename or a common surname, and finds nobody by itself.
_RARE = 40


def read_people(
    path: Path, notes: Notes, columns: Mapping[str, str] | None = None, encoding: str | None = None
) -> list[Entry]:
    """A row without an id is known by its Wikidata or ULAN id, else by its name."""
    sheet = read_sheet(path, PEOPLE, notes, columns, encoding)
    sheet.require("artist", hint=" Name it with --column {}=NAME." if columns is not None else "")
    if not sheet.columns.keys() & {"born", "died", "life", "active_from"}:
        notes.warn(path.name, f"no column of dates was recognised among: {', '.join(sheet.table.header)}")
    entries: dict[str, Entry] = {}
    odd = Notes()  # A large table has hundreds, so they are summed up.
    for where, cells, _ in sheet:
        if not 0 < len(cells.get("artist", "")) <= LONGEST_NAME:
            notes.skip(where, "no usable name")
            continue
        maker = read_maker(Credit(cells["artist"], "artist", None), _without_estimates(cells), where, odd)
        names = [maker.name, *filter(None, [cells.get("other_name")]), *maker.aliases]
        identifiers = {scheme: id for scheme, id in (("wikidata", maker.wikidata), ("ulan", maker.ulan)) if id}
        id = unless_placeholder(cells.get("id", "")) or maker.wikidata or maker.ulan or maker.name
        if (twin := entries.get(id)) and (twin.life == maker.life or not maker.life):
            twin.names += names
            continue
        id = f"{id} ({where.rpartition(', ')[2]})" if twin else id
        entries[id] = Entry(id, names, maker.life, _description(cells), identifiers, _in_the_arts(cells))
    if odd.entries:
        first = odd.entries[0]
        notes.warn(first.where, first.message + f" (and {len(odd.entries) - 1:,} more such)" * (len(odd.entries) > 1))
    if not entries:
        raise ArtlineageError(f"{path} lists nobody.")
    return list(entries.values())


def add_variants(entries: Sequence[Entry], path: Path, notes: Notes, encoding: str | None = None) -> None:
    sheet = read_sheet(path, _VARIANTS, notes, encoding=encoding)
    sheet.require("name")
    key = "id" if "id" in sheet.columns or "artist" not in sheet.columns else "artist"
    sheet.require(key)
    owners = {_join_key(entry.id if key == "id" else entry.names[0]): entry for entry in entries}
    placed = False
    for _, cells, _ in sheet:
        if owner := owners.get(_join_key(cells.get(key, ""))):
            placed = True
            if not _ANOTHER_PERSON.search(cells.get("type", "")):
                variants = re.split(r"[|;]", f"{cells.get('name', '')}|{cells.get('other_name', '')}")
                owner.names += [name for name in variants if 0 < len(name) <= LONGEST_NAME and name not in owner.names]
    if not placed:
        raise ArtlineageError(f"No value of '{sheet.column(key)}' in {path.name} is in the authority's table.")


def _join_key(text: str) -> str:
    """A spreadsheet may have dressed a number in one of the two files."""
    text = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"\d(?:\.\d+)?[eE]\+?\d\d?", text):
        return f"{float(text):.0f}"
    return re.sub(r"\D", "", text) if re.fullmatch(r"\d{1,3}(?:[, ]\d{3})+", text) else whole_number(text)


def _without_estimates(cells: Mapping[str, str]) -> Mapping[str, str]:
    """Museums fill their year columns for searching: "born 1896" ends in 1996, and "American" spans 1900 to 1999."""
    spans_an_era = cells.get("born", "").endswith(("00", "50")) and cells.get("died", "").endswith(("00", "99"))
    if read_life(cells.get("life", "")) or ("life" in cells and spans_an_era):
        return {role: text for role, text in cells.items() if role not in ("born", "died")}
    return cells


def _description(cells: Mapping[str, str]) -> str | None:
    biography = cells.get("life", "")
    more = [cells[role] for role in ("nationality", "occupation") if role in cells and cells[role] not in biography]
    parts = [biography, *more] if biography[:1].isupper() else [*more, biography]
    return ", ".join(filter(None, parts)) or None


def _in_the_arts(cells: Mapping[str, str]) -> bool | None:
    if _NO_MAKER.search(cells.get("type", "")):
        return False
    if "occupation" in cells:
        return names_an_art(cells["occupation"])
    # A museum's flag says who made one of its objects. Its donors and sitters may be artists all the same.
    return None if plain(cells.get("is_artist", "1")) in ("0", "00", "false", "no", "n") else True


class TableAuthority:
    def __init__(self, name: str, entries: Sequence[Entry]) -> None:
        self.name = name
        self._by_identifier = {pair: entry for entry in reversed(entries) for pair in entry.identifiers.items()}
        self._by_word: dict[str, list[Entry]] = defaultdict(list)
        self._by_name: dict[str, list[Entry]] = defaultdict(list)
        self._by_year: dict[int, tuple[list[str], list[Entry]]] = defaultdict(lambda: ([], []))
        for entry in entries:
            for word in {word for spelling in entry.spellings for word in spelling.sounds}:
                self._by_word[word].append(entry)
            for key in _keys(entry):
                self._by_name[key].append(entry)
            for spelling in entry.spellings if entry.life.born else ():
                names, owners = self._by_year[entry.life.born or 0]
                names.append(" ".join(spelling.sounds))
                owners.append(entry)

    def identified(self, subjects: Sequence[Entry]) -> dict[str, Entry]:
        return {
            subject.id: record
            for subject in subjects
            for pair in sorted(subject.identifiers.items())
            if (record := self._by_identifier.get(pair))
        }

    def search(self, subjects: Sequence[Entry]) -> dict[str, list[Entry]]:
        return {subject.id: self._near(subject) for subject in subjects}

    def _near(self, subject: Entry) -> list[Entry]:
        found = [entry for key in _keys(subject) for entry in self._by_name.get(key, ())]
        for spelling in subject.spellings:
            for word in spelling.sounds:
                if len(word) > 1 and len(holders := self._by_word.get(word, [])) <= _RARE:
                    found += holders
            for year in range(born - 2, born + 3) if (born := subject.life.born) else ():
                names, owners = self._by_year.get(year, ([], []))
                close = process.extract(" ".join(spelling.sounds), names, scorer=fuzz.token_set_ratio, score_cutoff=60)
                found += [owners[at] for _, _, at in close]
        return found


def _keys(entry: Entry) -> set[str]:
    """Each whole name in any order, and each surname with its first initial."""
    return {
        key
        for words, sounds, _ in entry.spellings
        for key in ("".join(words), " ".join(sorted(sounds)), f"{words[0][0]}. {sounds[-1]}")
    }
