"""An artist's dates and identifiers from the cells of a row, and the files of artists and influences."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from artlineage.ingest.columns import ARTISTS, INFLUENCES, plain, read_sheet
from artlineage.ingest.credits import LONGEST_NAME, Credit, listed_names, read_credits
from artlineage.ingest.dates import states_no_date
from artlineage.ingest.lives import read_life, read_year
from artlineage.ingest.notes import Notes
from artlineage.ingest.records import Influence, Maker
from artlineage.model.holdings import INFLUENCE, TRAINING
from artlineage.model.periods import Life

_YEAR_ROLES = {"born": False, "died": True, "active_from": False, "active_to": True}
_COMMA_OR_LINE = r"\s*[,\n]\s*"
_PUPIL = re.compile(r"(?:student|pupil|apprentice)(?:of)?|teacher|studied(?:with|under)|p1066")
MAKER_ROLES = (*_YEAR_ROLES, "life", "artist_id", "wikidata", "ulan")


def whole_number(text: str) -> str:
    """Spreadsheets and data frames turn the identifier 12 into 12.0."""
    return re.sub(r"^(\d+)\.0$", r"\1", text)


def unless_placeholder(text: str) -> str | None:
    """For ids and styles, where "N/A" and its kin can only mean that there is none."""
    return None if plain(text) in ("", "na", "nan", "none", "null", "unknown") else whole_number(text)


def read_maker(credit: Credit, cells: Mapping[str, str], where: str, notes: Notes) -> Maker:
    dates = cells.get("life") or credit.dates
    wikidata = re.search(r"\bQ\d+\b", cells.get("wikidata", ""))
    ulan = re.search(r"\b500\d{6}\b", re.sub(r"(?<=\d)[,.'\s](?=\d{3}\b)", "", cells.get("ulan", "")))
    return Maker(
        name=credit.name,
        life=_life(dates, cells, where, notes),
        dates=dates,
        artist_id=unless_placeholder(cells.get("artist_id", "")),
        wikidata=wikidata[0] if wikidata else None,
        ulan=ulan[0] if ulan else None,
        aliases=tuple(listed_names(cells.get("aliases", ""), _COMMA_OR_LINE)),
    )


def read_artists(path: Path, notes: Notes, encoding: str | None = None) -> list[Maker]:
    sheet = read_sheet(path, ARTISTS, notes, encoding=encoding)
    sheet.require("artist")
    if len(sheet.columns) == 1:
        notes.warn(path.name, f"no column of dates was recognised among: {', '.join(sheet.table.header)}")
    makers = []
    for where, cells, _ in sheet:
        if not 0 < len(cells.get("artist", "")) <= LONGEST_NAME:
            notes.skip(where, "no usable artist's name")
        elif len(credits := read_credits(cells["artist"])) > 1:
            notes.skip(where, f"'{cells['artist']}' names several artists; give each a row")
        elif credits and credits[0].attribution == "artist":
            makers.append(read_maker(credits[0], cells, where, notes))
    return makers


def read_influences(path: Path, notes: Notes, encoding: str | None = None) -> list[Influence]:
    sheet = read_sheet(path, INFLUENCES, notes, encoding=encoding)
    sheet.require("artist", "influenced_by")
    influences = []
    for where, cells, _ in sheet:
        names = listed_names(cells.get("influenced_by", ""), _COMMA_OR_LINE)
        if names and "artist" not in cells:
            notes.skip(where, "no artist")
        elif names:
            kind = TRAINING if _PUPIL.fullmatch(plain(cells.get("kind", ""))) else INFLUENCE
            influences += [Influence(cells["artist"], name, cells.get("source", path.name), kind) for name in names]
    return influences


def _life(dates: str | None, cells: Mapping[str, str], where: str, notes: Notes) -> Life:
    told = read_life(dates) if dates else Life()
    years: dict[str, int | None] = {}
    approximate = told.approximate
    for role, latest in _YEAR_ROLES.items():
        years[role], vague = read_year(cells.get(role, ""), latest)
        approximate |= vague
        if years[role] is None and not states_no_date(cells.get(role, "")):
            if spelled_out := read_life(cells[role]):
                told = told.filled_from(spelled_out)
            else:
                notes.warn(where, f"'{cells[role]}' was not understood as a year for '{role}'")
    life = Life(years["born"], years["died"], years["active_from"], years["active_to"], approximate)
    # Museums fill their begin and end columns with the years of activity when the life is unknown.
    if told.active_from and not told.born:
        life = replace(life, born=None if life.born and life.born >= told.active_from - 10 else life.born)
    if told.active_to and not told.died:
        life = replace(life, died=None if life.died and life.died <= told.active_to + 10 else life.died)
    life = life.filled_from(told)
    if dates and not life and not states_no_date(dates):
        notes.warn(where, f"'{dates}' was not understood as life dates")
    start, end = life.active_from or life.born, life.active_to or life.died
    if (start and end and end < start) or (life.born and life.died and life.died < life.born):
        notes.warn(where, "the artist's dates end before they begin, and were left out")
        return Life()
    return life
