"""Search by name, by words or by a picture, and the comparison of two artists."""

from functools import partial

from flask import Blueprint, Response, jsonify, redirect, request
from werkzeug.wrappers import Response as Redirect

from artlineage.graph import pages
from artlineage.model.errors import ArtlineageError
from artlineage.web.jobs import Outcome
from artlineage.web.rendering import life
from artlineage.web.visit import link, paged, site, visiting

views = Blueprint("finding", __name__)

_LONGEST_QUESTION = 300
_RESULTS = 24
_CHAIN_RANKS = {5: "The first five suggestions", 1: "First suggestions only", 0: "Documented and confirmed only"}


@views.get("/search")
def search() -> str:
    operations, words = site().operations, " ".join(request.args.get("q", "").split())[:_LONGEST_QUESTION]
    with visiting() as visit:
        vector = None
        if key := request.args.get("image"):
            vector = Outcome(operations.uploaded(key))
        elif words:
            vector = site().words.outcome((visit.catalog.model, words), partial(operations.embed_words, words))
        found = None if vector is None else vector.value
        return visit.page(
            "search.html",
            words=words,
            key=key,
            painters=paged(operations.search_artists(words), _RESULTS // 2),
            titled=paged(operations.search_titles(words), _RESULTS // 2),
            outcome=vector,
            alike=[] if found is None else visit.catalog.gallery.nearest(found, _RESULTS),
        )


@views.post("/search")
def search_by_picture() -> Redirect:
    if not (upload := request.files.get("picture")):
        raise ArtlineageError("Choose a picture to search with.")
    return redirect(link("finding.search", image=site().operations.embed_upload(upload.stream)), 303)


@views.get("/names")
def names() -> Response:
    """Completions for a field that takes an artist. Namesakes complete to their ids."""
    operations = site().operations
    painters = operations.catalog()[0].painters
    found = [painters[id] for id in operations.search_artists(request.args.get("q", "")[:_LONGEST_QUESTION])[:10]]
    spelled = [each.name for each in found]
    return jsonify([[each.name if spelled.count(each.name) == 1 else each.id, life(each)] for each in found])


@views.get("/compare")
def compare() -> str:
    operations = site().operations
    typed = [request.args.get(field, "").strip()[:_LONGEST_QUESTION] for field in "ab"]
    rank = next((each for each in _CHAIN_RANKS if each == request.args.get("rank", type=int)), 5)
    with visiting() as visit:
        painters = visit.catalog.painters
        namesakes = [each.name for each in painters.values()]
        fields = [
            painters[text].name if text in painters and namesakes.count(painters[text].name) == 1 else text
            for text in typed
        ]
        page = partial(visit.page, "compare.html", fields=fields, problem=None, pair=None)
        if not all(typed):
            return page()
        try:
            pair = sorted(map(operations.find_artist, typed), key=lambda id: visit.catalog.mid_career(id) or 0)
        except ArtlineageError as error:
            return page(problem=str(error))
        earlier, later = pair
        if earlier == later:
            return page(problem="Name two different artists.")
        steps = operations.ask(visit.runner, "chain", {"from": earlier, "to": later, "rank": rank})
        chain = [(step["influenced_id"], step["artist_id"]) for step in steps]
        if not all(painters.keys() >= set(step) for step in chain):
            chain = []  # It runs through an artist whom the user made in Cypher, and who has no page.
        forward, *backward = pages.read_relations(visit.runner, [(later, earlier), (earlier, later)])
        first, second = (visit.catalog.gallery.collection.artists[id].period for id in pair)
        overlap = not (first and second and first.end < second.start)
        return page(
            pair=pair,
            relations=[forward, *(each for each in backward if overlap or each.documented or each.verdict)],
            closest=visit.catalog.gallery.closest_between(later, earlier, 6),
            chain=pages.read_relations(visit.runner, chain, echoes=False),
            rank=rank,
            ranks=_CHAIN_RANKS,
        )
