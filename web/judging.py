"""The queues to review, and the verdicts and links that the user settles."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

from flask import Blueprint, abort, redirect, request
from werkzeug.wrappers import Response

from artlineage.graph import pages
from artlineage.graph.verdicts import read_verdicts
from artlineage.model.collection import Pair
from artlineage.web.operations import Operations
from artlineage.web.visit import Visit, link, paged, site, visiting

views = Blueprint("judging", __name__)

Item = TypeVar("Item")
_QUEUE_PAGE = 10
_LONGEST_QUEUE = 5000
_YEARS_APART = {100: "A century or more apart", 200: "Two centuries", 0: "Any time"}


def undecided(visit: Visit) -> list[tuple[int, Pair]]:
    """The discoveries without a verdict, each with its place among them all, which later verdicts do not shift."""
    verdicts = _verdicts(visit)
    rejected = {pair for pair, verdict in verdicts.items() if verdict == "rejected"}
    state, rejected_then, pairs = site().discoveries
    if state != visit.state or not rejected_then <= rejected:
        rows = site().operations.ask(visit.runner, "discoveries", {"limit": _LONGEST_QUEUE})
        pairs = [(row["artist_id"], row["influenced_by_id"]) for row in rows]
        site().discoveries = visit.state, rejected, pairs
    return [(place, pair) for place, pair in enumerate(pairs) if pair not in verdicts]


@views.get("/discoveries")
def discoveries() -> str:
    with visiting() as visit:
        pairs, queue = _from_cursor(undecided(visit))
        relations = [each for each in pages.read_relations(visit.runner, pairs) if not each.documented]
        return visit.page("discoveries.html", relations=relations, queue=queue, unranked=_unranked(visit))


@views.get("/discoveries/paintings")
def resemblances() -> str:
    years = next((each for each in _YEARS_APART if each == request.args.get("years", type=int)), 100)
    with visiting() as visit:
        outcome = site().resemblances.outcome(
            (visit.state.holdings, years), partial(site().operations.resemblances, years)
        )
        verdicts, makers = _verdicts(visit), visit.catalog.makers
        paired = ((makers(each.work)[0].id, makers(each.source)[0].id, each) for each in outcome.value or ())
        shown, queue = _from_cursor([(place, it) for place, it in enumerate(paired) if it[:2] not in verdicts])
        relations = pages.read_relations(visit.runner, [each[:2] for each in shown], echoes=False)
        return visit.page(
            "resemblances.html",
            outcome=outcome,
            found=list(zip(relations, (each[2] for each in shown), strict=True)),
            queue=queue,
            years=years,
            gaps=_YEARS_APART,
            unranked=_unranked(visit),
        )


@views.get("/verdicts")
def verdicts() -> str:
    with visiting() as visit:
        page = paged([pair for pair in _verdicts(visit) if visit.catalog.painters.keys() >= set(pair)], _QUEUE_PAGE)
        relations = pages.read_relations(visit.runner, page.items)
        return visit.page("verdicts.html", page=page, relations=relations, unranked=_unranked(visit))


@views.post("/verdicts")
def judge() -> str | Response:
    """A script gets the pair's new form; a plain form is sent on to the pair's page."""
    form = request.form
    pair, verdict = (form["artist"], form["source"]), form["verdict"]
    site().operations.judge(*pair, None if verdict == "withdrawn" else verdict, form.get("note"))
    if verdict == "withdrawn":
        site().withdrawn_at = datetime.now(UTC)
    if "X-Part" not in request.headers:
        return redirect(link("finding.compare", a=pair[1], b=pair[0]), 303)
    with visiting() as visit:
        relation = next(iter(pages.read_relations(visit.runner, [pair], echoes=False)), None) or abort(404)
        return visit.page("verdict.html", relation=relation)


@views.post("/ranking")
def rank_again() -> str:
    with visiting() as visit:
        outcome = site().ranking.outcome(request.form["after"], site().operations.rank_again)
        return visit.page("ranking.html", outcome=outcome, after=request.form["after"])


@views.get("/links")
def links() -> str:
    with visiting() as visit:
        outcome = site().doubts.outcome(visit.state.holdings, partial(_doubts, site().operations))
        doubts = outcome.value or []
        return visit.page("links.html", outcome=outcome, page=paged(doubts, _QUEUE_PAGE), count=len(doubts))


@views.post("/links")
def settle() -> Response:
    form = request.form
    site().operations.settle_link(form["id"], form["candidate"] or None, form["kind"])
    return redirect(link("judging.links", page=form.get("page", type=int)), 303)


def _doubts(operations: Operations) -> list[list[Any]]:
    """The candidates of each artist or style."""
    table = operations.link_doubts()
    doubts: dict[tuple[str, str], list[Any]] = {}
    for row in table.astype(object).where(table.notna(), None).to_dict("records"):
        doubts.setdefault((row["kind"], row["id"]), []).append(row)
    return list(doubts.values())


def _verdicts(visit: Visit) -> dict[Pair, str]:
    rows = read_verdicts(visit.runner)
    return {(row["artist_id"], row["influenced_by_id"]): row["verdict"] for row in rows if row["verdict"]}


def _from_cursor(waiting: Sequence[tuple[int, Item]]) -> tuple[list[Item], dict[str, int | None]]:
    """Numbered pages would skip some, since a queue shrinks as it is read."""
    start = request.args.get("from", 0, int)
    ahead = [each for each in waiting if each[0] >= start]
    following = ahead[_QUEUE_PAGE][0] if len(ahead) > _QUEUE_PAGE else None
    return [item for _, item in ahead[:_QUEUE_PAGE]], {"waiting": len(waiting), "start": start, "next": following}


def _unranked(visit: Visit) -> bool:
    """Whether there are verdicts that the present method would learn from, and has not yet seen."""
    ranked, withdrawn = visit.state.ranked_at, site().withdrawn_at
    if visit.state.settings.get("method") != "informed" or ranked is None:
        return False
    return bool(withdrawn and withdrawn > ranked) or pages.reviewed_since(visit.runner, ranked)
