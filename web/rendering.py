"""The templates, and what they need whether they make a page of the explorer or the report."""

import re
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from artlineage.graph.pages import Painter
from artlineage.web.drawing import Choices
from artlineage.web.figures import PLATES
from artlineage.web.operations import Catalog, Operations

STATIC = Path(__file__).with_name("static")
PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))
_AUTHORITIES = {
    "wikidata": ("Wikidata", r"Q\d+", "https://www.wikidata.org/wiki/"),
    "ulan": ("Getty ULAN", r"\d+", "https://vocab.getty.edu/page/ulan/"),
    "aat": ("Getty AAT", r"\d+", "https://vocab.getty.edu/page/aat/"),
}


@dataclass(frozen=True)
class Figure:
    spec: Markup
    """JSON that can stand inside a script element."""
    height: int
    note: str
    subjects: frozenset[tuple[str, str]]
    """The kind and id of everything that has a card in it."""

    @cached_property
    def kinds(self) -> set[str]:
        return {kind for kind, _ in self.subjects}


def draw(operations: Operations, catalog: Catalog, name: str, choices: Choices) -> Figure:
    drawn, note = PLATES[name].draw(operations, catalog, choices)
    subjects = frozenset(
        (trace.meta, id[0] if trace.meta == "style" else id)
        for trace in drawn.data
        if trace.meta in ("artist", "painting", "style")
        for id in trace.customdata
    )
    return Figure(Markup(drawn.to_json().replace("<", "\\u003c")), drawn.layout.height, note, subjects)


def card(catalog: Catalog, kind: str, id: str) -> tuple[str, str, str | None]:
    """What a figure shows on hover: a title, a line under it, and the painting to picture."""
    if kind == "artist":
        painter = catalog.painters[id]
        return painter.name, _joined(life(painter), painter.style), catalog.cover(id)
    if kind == "painting":
        label = catalog.labels[id]
        return label.title, _joined(catalog.credit(id), label.date, label.style), id
    return id, "", next(iter(catalog.in_style.get(id, ())), None)


def year(number: int) -> str:
    return f"{-number} BC" if number < 0 else str(number)


def life(painter: Painter) -> str:
    born, died = (None if each is None else year(each) for each in (painter.born, painter.died))
    return f"{born}–{died}" if born and died else f"born {born}" if born else f"died {died}" if died else ""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def authorities(row: dict[str, Any]) -> list[tuple[str, str]]:
    """Names and addresses, for those ids that have their authority's form."""
    return [
        (name, base + str(row[key]))
        for key, (name, form, base) in _AUTHORITIES.items()
        if re.fullmatch(form, str(row.get(key)))
    ]


def _joined(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters |= {"year": year, "life": life, "counted": counted, "authorities": authorities}
templates.globals |= {"plates": PLATES}
