"""Images, figures, and the cards that figures show on hover."""

from functools import partial

from flask import Blueprint, Response, abort, jsonify, redirect, request, send_file
from werkzeug.wrappers import Response as Redirect

from artlineage.graph.pages import read_pairs
from artlineage.web.figures import PLATES
from artlineage.web.rendering import PLOTLY, STATIC, card, draw
from artlineage.web.visit import image, link, site, visiting

views = Blueprint("picturing", __name__)

SIDES = (480, 1400)


@views.get("/images/<int:side>/<id:id>")
def thumbnail(side: int, id: str) -> Response:
    """Asked for by a painting's id, never by a path."""
    operations = site().operations
    if side not in SIDES or id not in operations.catalog()[0].labels:
        abort(404)
    if (data := operations.thumbnail(id, side)) is None:
        return send_file(STATIC / "no-image.svg")
    response = Response(data, mimetype="image/webp")
    response.add_etag()
    response.make_conditional(request)
    return response


@views.get("/plotly.js")
def plotly() -> Response:
    return send_file(PLOTLY)


@views.get("/figures")
def figures() -> Redirect:
    return redirect(link("picturing.figure", name=next(iter(PLATES))))


@views.get("/figures/<name>")
def figure(name: str) -> str:
    choices = (PLATES.get(name) or abort(404)).choices(request.args)
    with visiting() as visit:
        documented = hash(tuple(read_pairs(visit.runner, "KNOWN_INFLUENCED_BY"))) if name == "recall" else None
        key = visit.state, name, *choices.values(), documented
        outcome = site().figures.outcome(key, partial(draw, site().operations, visit.catalog, name, choices))
        return visit.page("figure.html", name=name, choices=choices, outcome=outcome)


@views.get("/cards/<any(artist, painting, style):kind>")
def hover_card(kind: str) -> Response:
    catalog, id = site().operations.catalog()[0], request.args["id"]
    try:
        title, line, painting = card(catalog, kind, id)
    except KeyError:
        abort(404)
    return jsonify(
        title=title, line=line, image=painting and image(painting, SIDES[0]), url=link(f"browsing.{kind}", id=id)
    )
