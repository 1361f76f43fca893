"""A catalog's rows as records."""

import re
from collections.abc import Mapping
from pathlib import Path

from artlineage.ingest.columns import CATALOG, Sheet, plain, read_sheet
from artlineage.ingest.credits import LONGEST_NAME, Habits, attribution_in, read_credits, weakest
from artlineage.ingest.dates import read_date, states_no_date
from artlineage.ingest.makers import MAKER_ROLES, read_maker, unless_placeholder, whole_number
from artlineage.ingest.names import tidy
from artlineage.ingest.notes import Notes
from artlineage.ingest.objects import ObjectTypes
from artlineage.ingest.paths import Locator, is_url
from artlineage.ingest.records import Maker, Reading, Record
from artlineage.model.periods import Years, span

_QUALIFIER_ROLES = ("attribution", "suffix", "role")
_STORED_BY_ROLE = ("image", "artist", "title", "date", "style", "id", *MAKER_ROLES)
_HINT = " Name it with --column {}=NAME."


def read_catalog(
    path: Path,
    locator: Locator,
    notes: Notes,
    chosen: Mapping[str, str],
    encoding: str | None = None,
    required: tuple[str, ...] = ("image", "artist"),
) -> Reading:
    sheet = read_sheet(path, CATALOG, notes, chosen, encoding)
    sheet.require(*required, hint=_HINT)
    if "image" in sheet.columns and "image" not in chosen:
        _prefer_images_that_exist(sheet, locator)
    makers = _Makers(sheet, notes)
    objects = ObjectTypes(sheet.column("object_type"), (cells.get("object_type", "") for _, cells, _ in sheet))
    kept = _kept_columns(sheet)
    reading = Reading([], {role: sheet.column(role) or "" for role in sheet.columns}, not sheet.table.broken_rows)
    numbered = sum(cells.get("id", "").isdigit() for _, cells, _ in sheet) > 0.8 * max(len(sheet.table.rows), 20)
    for where, cells, raw in sheet:
        if cause := _damage(cells, numbered):
            notes.skip(where, cause)
            reading.complete = False
            continue
        image = cells.get("image", "")
        record = Record(
            image=image,
            file=locator.find(image) if image and not is_url(image) else None,
            catalog_id=unless_placeholder(cells.get("id", "")),
            title=cells.get("title"),
            date=whole_number(cells.get("date", "")) or None,
            years=_years(cells, where, notes),
            credit=cells.get("artist"),
            makers=makers.of(cells, where),
            styles=read_styles(cells.get("style", "")),
            is_picture=objects.is_picture(cells.get("object_type"), cells.get("medium")),
            extra={name: raw[at] for at, name in kept.items() if raw[at]},
        )
        if not record.is_picture:
            notes.warn(where, f"'{cells['object_type']}' is not a picture, so it does not count towards influence")
        reading.rows.append((where, record))
    return reading


def read_styles(cell: str) -> list[str]:
    styles = (tidy(style.replace("_", " ")) for style in re.split(r"[|;,]", cell))
    return [
        style.title() if style.islower() else style
        for style in styles
        if 0 < len(style) <= LONGEST_NAME and unless_placeholder(style)
    ]


def _damage(cells: Mapping[str, str], numbered: bool) -> str | None:
    if len(cells.get("artist", "")) > 10 * LONGEST_NAME or len(cells.get("id", "")) > LONGEST_NAME:
        return "the artist or the id is too long to be one"
    if numbered and not re.search(r"\d", cells.get("id", "")) and not re.search(r"\.\w", cells.get("image", "")):
        return "it has neither an id like the other rows' nor an image; a line break in a cell may have split a row"
    return None


def _years(cells: Mapping[str, str], where: str, notes: Notes) -> Years | None:
    text = cells.get("date", "")
    years = read_date(text) or span(filter(None, (read_date(cells.get(role, "")) for role in ("date_from", "date_to"))))
    if years is None and not states_no_date(text):
        notes.warn(where, f"the date '{text}' was not understood; it is kept as text")
    return years


def _prefer_images_that_exist(sheet: Sheet, locator: Locator) -> None:
    """Exports often have both a bare file name and a path."""
    names, sample = CATALOG["image"].split(), sheet.table.rows[:50]
    candidates = [sheet.columns["image"], *(at for at, name in enumerate(sheet.table.header) if plain(name) in names)]
    sheet.columns["image"] = max(candidates, key=lambda at: sum(bool(locator.find(cells[at])) for _, cells in sample))


def _kept_columns(sheet: Sheet) -> dict[int, str]:
    stored = {sheet.columns.get(role) for role in _STORED_BY_ROLE}
    kept: dict[int, str] = {}
    for at, name in enumerate(sheet.table.header):
        if at not in stored:
            name = tidy(name.replace("\0", ""))[:LONGEST_NAME] or f"column {at + 1}"
            kept[at] = f"{name} {at + 1}" if name in kept.values() else name
    return kept


class _Makers:
    """Reads each distinct description of a work's makers once."""

    def __init__(self, sheet: Sheet, notes: Notes) -> None:
        self.notes = notes
        self.habits = Habits.of({cells.get("artist", "")[:LONGEST_NAME] for _, cells, _ in sheet})
        self.seen: dict[tuple[str | None, ...], list[tuple[Maker, str]]] = {}

    def of(self, cells: Mapping[str, str], where: str) -> list[tuple[Maker, str]]:
        key = tuple(map(cells.get, ("artist", *_QUALIFIER_ROLES, *MAKER_ROLES)))
        if key not in self.seen:
            self.seen[key] = self._read(cells, where)
        return self.seen[key]

    def _read(self, cells: Mapping[str, str], where: str) -> list[tuple[Maker, str]]:
        # Museum systems list several makers in step across columns: "A|B", "1600|1620".
        slots = cells.get("artist", "").split("|")
        makers = []
        for index, slot in enumerate(slots):
            credits = [credit for credit in read_credits(slot, self.habits) if len(credit.name) <= LONGEST_NAME]
            if len(credits) > len(read_credits(slot)):
                self.notes.warn(where, f"'{slot}' was read as several artists; if it is one, put the forenames first")
            own = {}
            for role in (*_QUALIFIER_ROLES, *MAKER_ROLES):
                values = cells.get(role, "").split("|")
                if len(values) == len(slots) and (role in _QUALIFIER_ROLES or len(credits) == 1):
                    own[role] = values[index].strip()
                elif len(values) == 1 and role in _QUALIFIER_ROLES:
                    own[role] = values[0]
            qualifiers = [attribution_in(own.get(role, "")) for role in _QUALIFIER_ROLES]
            for credit in credits:
                attribution = weakest(credit.attribution, *qualifiers)
                # Dates beside "Follower of Rembrandt" may be the follower's, and must not make a second Rembrandt.
                described = own if credit.attribution in ("artist", "attributed") else {}
                makers.append((read_maker(credit, described, where, self.notes), attribution))
        return makers
