"""One HTML file that needs nothing else: figures, evaluation, suggestions and settings."""

import base64
import logging
from collections.abc import Callable
from datetime import date
from functools import partial
from importlib.metadata import version
from typing import Any, TypeVar

from artlineage.graph import pages
from artlineage.model.errors import ArtlineageError
from artlineage.web.drawing import Choices
from artlineage.web.figures import PLATES
from artlineage.web.jobs import Outcome
from artlineage.web.operations import Operations
from artlineage.web.rendering import PLOTLY, STATIC, card, draw, templates

log = logging.getLogger(__name__)

Result = TypeVar("Result")
# Every point carries its thumbnail, and the file should still pass through e-mail.
MOST_PAINTINGS = 2500
_MOST_PICTURED_ARTISTS = 1500
_CARD_SIDE = 112
_SHOWN_KS = (1, 5, 10, 25)
_VIEWS: dict[str, list[Choices]] = {"paintings": [{}, {"colour": "year"}, {"features": "styles"}, {"dimensions": "3"}]}


def render_report(operations: Operations, top: int) -> str:
    with operations.reading() as runner:
        catalog, state = operations.catalog(runner)
        relations = pages.read_relations(runner, pages.read_strongest(runner, top))

    def image(painting: str | None, side: int) -> str | None:
        data = operations.thumbnail(painting, side) if painting else None
        return f"data:image/webp;base64,{base64.b64encode(data).decode()}" if data else None

    figures = []
    for name, plate in PLATES.items():
        log.info("Drawing: %s", plate.title)
        for view in _VIEWS.get(name, [{}]):
            choices = plate.choices(view)
            drawing = partial(draw, operations, catalog, name, choices | {"most": str(MOST_PAINTINGS)})
            figures.append((name, choices, _attempt(drawing)))

    subjects = sorted({each for _, _, outcome in figures if outcome.value for each in outcome.value.subjects})
    pictured = sorted(catalog.painters.values(), key=lambda painter: -painter.works)[:_MOST_PICTURED_ARTISTS]
    plain = {("artist", id) for id in catalog.painters} - {("artist", painter.id) for painter in pictured}
    cards: dict[str, Any] = {}
    for kind, id in subjects:
        title, line, painting = card(catalog, kind, id)
        picture = None if (kind, id) in plain else image(painting, _CARD_SIDE)
        cards[f"{kind} {id}"] = {"title": title, "line": line, "image": picture}

    def recall_table() -> list[dict[str, Any]]:
        rows = operations.evaluation().to_dict("records")
        return [{str(name): cell for name, cell in row.items()} for row in rows if row["k"] in _SHOWN_KS]

    return templates.get_template("report.html").render(
        catalog=catalog,
        state=state,
        image=image,
        link=None,
        relations=relations,
        figures=figures,
        cards=cards,
        evaluation=_attempt(recall_table),
        version=version("artlineage"),
        today=date.today(),
        style=(STATIC / "site.css").read_text("utf-8"),
        scripts=[file.read_text("utf-8") for file in (PLOTLY, STATIC / "labels.js", STATIC / "figure.js")],
    )


def _attempt(work: Callable[[], Result]) -> Outcome[Result]:
    """A collection without styles or documented pairs still gets its report, which says what is missing."""
    try:
        return Outcome(work())
    except ArtlineageError as error:
        return Outcome(problem=str(error))
