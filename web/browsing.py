"""The pages of artists, paintings and styles."""

from flask import Blueprint, abort, request

from artlineage.graph import pages
from artlineage.graph.pages import Painter
from artlineage.web.judging import undecided
from artlineage.web.visit import Visit, paged, visiting

views = Blueprint("browsing", __name__)

_PICTURES_ON_A_PAGE = 48
_RELATIONS_ON_A_PAGE = 10
_FIRST_RELATIONS = 5
_ROW = 6


@views.get("/")
def home() -> str:
    with visiting() as visit:
        leading = sorted(visit.catalog.painters.values(), key=lambda each: (-each.followers, each.id))[: 2 * _ROW]
        featured = pages.read_relations(visit.runner, [pair for _, pair in undecided(visit)[:1]])
        return visit.page("home.html", painters=sorted(leading, key=_by_birth), featured=featured)


@views.get("/artists")
def artists() -> str:
    orders = {"born": _by_birth, "name": lambda each: each.name.casefold(), "works": lambda each: -each.works}
    order = next((name for name in orders if name == request.args.get("order")), "born")
    with visiting() as visit:
        painters = sorted(visit.catalog.painters.values(), key=orders[order])
        return visit.page("artists.html", page=paged(painters, _PICTURES_ON_A_PAGE), order=order)


@views.get("/artists/<id:id>")
def artist(id: str) -> str:
    with visiting() as visit:
        painter = visit.painter(id)
        sides = {side: _side(visit, id, side) for side in ("influences", "followers")}
        works = visit.catalog.typical(id)[:_ROW] or [work for work, _ in pages.read_works(visit.runner, id)[:_ROW]]
        return visit.page(
            "artist.html", painter=painter, about=pages.read_artist(visit.runner, id), works=works, sides=sides
        )


@views.get("/artists/<id:id>/<any(influences, followers):side>")
def related(id: str, side: str) -> str:
    with visiting() as visit:
        painter = visit.painter(id)
        page = paged(pages.read_related(visit.runner, id, side == "followers")[0], _RELATIONS_ON_A_PAGE)
        relations = pages.read_relations(visit.runner, page.items)
        return visit.page("related.html", painter=painter, side=side, page=page, relations=relations)


@views.get("/artists/<id:id>/works")
def works(id: str) -> str:
    with visiting() as visit:
        painter = visit.painter(id)
        return visit.page(
            "works.html", painter=painter, page=paged(pages.read_works(visit.runner, id), _PICTURES_ON_A_PAGE)
        )


@views.get("/paintings/<id:id>")
def painting(id: str) -> str:
    with visiting() as visit:
        if id not in visit.catalog.labels:
            abort(404)
        about, around = pages.read_painting(visit.runner, id), visit.catalog.gallery.around(id, _ROW)
        return visit.page("painting.html", id=id, about=about, around=around)


@views.get("/styles/<id:id>")
def style(id: str) -> str:
    with visiting() as visit:
        about = pages.read_style(visit.runner, id) or abort(404)
        painters = sorted((each for each in visit.catalog.painters.values() if each.style == id), key=_by_birth)
        paintings = visit.catalog.in_style.get(id, [])
        page = paged(paintings, _PICTURES_ON_A_PAGE)
        return visit.page("style.html", name=id, about=about, painters=painters, page=page, count=len(paintings))


def _side(visit: Visit, artist: str, side: str) -> dict[str, object]:
    suggested, known = pages.read_related(visit.runner, artist, side == "followers")
    return {
        "count": len(suggested),
        "suggested": pages.read_relations(visit.runner, suggested[:_FIRST_RELATIONS]),
        "known": pages.read_relations(visit.runner, known, echoes=False),
    }


def _by_birth(painter: Painter) -> tuple[float, str]:
    return painter.born or painter.mean_year or float("inf"), painter.name
