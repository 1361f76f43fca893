"""What every view of the explorer uses: the site, one reading of the graph, links and paging."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode

from flask import abort, current_app, request, url_for

from artlineage.graph.database import Runner
from artlineage.graph.pages import Painter, State
from artlineage.model.arrays import Floats
from artlineage.model.collection import Pair
from artlineage.model.gallery import Resemblance
from artlineage.web.jobs import Jobs
from artlineage.web.operations import Catalog, Operations
from artlineage.web.rendering import Figure, templates

Item = TypeVar("Item")


@dataclass
class Site:
    """What outlasts a request."""

    operations: Operations
    figures: Jobs[Figure] = field(default_factory=lambda: Jobs(16))
    resemblances: Jobs[list[Resemblance]] = field(default_factory=lambda: Jobs(4))
    words: Jobs[Floats] = field(default_factory=lambda: Jobs(64))
    doubts: Jobs[list[list[Any]]] = field(default_factory=lambda: Jobs(1))
    ranking: Jobs[None] = field(default_factory=lambda: Jobs(1))
    discoveries: tuple[State | None, set[Pair], list[Pair]] = (None, set(), [])
    """The pairs as of one ranking, and those that had been rejected by then."""
    withdrawn_at: datetime | None = None


@dataclass(frozen=True)
class Visit:
    runner: Runner
    catalog: Catalog
    state: State

    def painter(self, id: str) -> Painter:
        return self.catalog.painters.get(id) or abort(404)

    def page(self, template: str, **values: Any) -> str:
        shared = {"catalog": self.catalog, "state": self.state, "link": link, "image": image, "request": request}
        return templates.get_template(template).render(shared | {"here": here} | values)


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: Sequence[Item]
    number: int
    count: int


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


@contextmanager
def visiting() -> Iterator[Visit]:
    """A page shows one state of the graph, whatever another command is writing."""
    operations = site().operations
    with operations.reading() as runner:
        yield Visit(runner, *operations.catalog(runner))


def link(view: str, **values: Any) -> str:
    return url_for(view, **values)


def here(**changes: Any) -> str:
    """This page's address with some of its options changed. None removes one."""
    options = {name: value for name, value in (request.args.to_dict() | changes).items() if value is not None}
    return f"{url_for(request.endpoint or '', **(request.view_args or {}))}?{urlencode(options)}".rstrip("?")


def image(painting: str, side: int) -> str:
    return url_for("picturing.thumbnail", side=side, id=painting)


def paged(items: Sequence[Item], size: int) -> Page[Item]:
    count = max(1, -(-len(items) // size))
    number = min(max(request.args.get("page", 1, int), 1), count)
    return Page(items[(number - 1) * size : number * size], number, count)
