"""Every label, edge type and property: what it means, and what the exports call it.

The Turtle export takes its predicates from here. `python -m artlineage.graph.dictionary` prints docs/schema.md.
"""

from collections.abc import Iterator
from typing import NamedTuple

from artlineage.graph.edges import SCORE_PARTS

PREFIXES = {
    "al": "urn:artlineage:terms:",
    "schema": "https://schema.org/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "wdt": "http://www.wikidata.org/prop/direct/",
}
SAME_AS = "owl:sameAs"


class Property(NamedTuple):
    name: str
    meaning: str
    rdf: str = ""
    linked_art: str = ""


class Element(NamedTuple):
    pattern: str
    meaning: str
    rdf: str
    linked_art: str
    properties: tuple[Property, ...] = ()


_CLAIM = "an `AttributeAssignment` in `attributed_by`, classified as"
_NOTE = "referred_to_by"

NODES = {
    "Artist": Element(
        "(:Artist)",
        "Somebody with at least one painting in the collection.",
        "`schema:Person`",
        "`Person`",
        (
            Property("id", "Survives a change of spelling.", "schema:identifier", "identified_by"),
            Property("name", "Forenames first.", "schema:name", "identified_by"),
            Property("aliases", "Other names.", "schema:alternateName", "identified_by"),
            Property("born", "A year; negative before Christ.", "schema:birthDate", "born"),
            Property("died", "A year.", "schema:deathDate", "died"),
            Property("bornSource", "The authority that gave `born`; absent if you did.", "al:bornSource", "born"),
            Property("diedSource", "The same for `died`.", "al:diedSource", "died"),
            Property("dates", "The life dates as written.", "schema:description", _NOTE),
            Property("wikidata", "As in `Q5582`.", SAME_AS, "equivalent"),
            Property("ulan", "The Getty ULAN id.", SAME_AS, "equivalent"),
            Property(
                "authorityIds", "Rows of your own authority tables, as `file:id`.", "al:authorityId", "identified_by"
            ),
            Property("works", "How many paintings count as the artist's own."),
            Property("style", "The most frequent style of those."),
            Property("meanYear", "The mean year of those that are dated."),
        ),
    ),
    "Painting": Element(
        "(:Painting)",
        "One row of a catalog, or one image file. The catalog's other columns are further properties.",
        "`schema:VisualArtwork`",
        "`HumanMadeObject`",
        (
            Property("id", "The catalog's id, else made from the content.", "schema:identifier", "identified_by"),
            Property("catalogId", "The catalog's id, if it has one."),
            Property("title", "As written.", "schema:name", "identified_by"),
            Property("date", "As written.", "al:date", "produced_by.timespan"),
            Property("yearFrom", "The earliest year that `date` allows.", "al:yearFrom", "produced_by.timespan"),
            Property("yearTo", "The latest.", "al:yearTo", "produced_by.timespan"),
            Property("credit", "The artist cell as written.", "al:credit"),
            Property(
                "image", "As written. Linked data has it only if it is an address.", "schema:image", "representation"
            ),
            Property("object_wikidata", "A catalog column, which `collect` fills.", SAME_AS, "equivalent"),
            Property("file", "The image's path on your machine. Never exported."),
            Property("isPicture", "False for a vase or a chair, which is not ranked."),
            Property("duplicateOf", "The id of the painting whose picture this one repeats."),
            Property(
                "flags",
                "What cleaning found, out of `'sculpture or architecture'`, `'frame or wall'`, `'sketch'`, "
                "`'black and white'` and `'poor image'`. Empty if clean, absent if not examined.",
            ),
            Property("embedding", "The vector, of length one. Exported in the table `vectors`."),
            Property("vectorKey", "Names the vector in the workspace's cache."),
        ),
    ),
    "Style": Element(
        "(:Style)",
        "A style that a catalog names, or that has been predicted.",
        "`skos:Concept`",
        "a `Type` in the object's `classified_as`",
        (
            Property("name", "One spelling stands for all.", "skos:prefLabel", "_label"),
            Property("wikidata", "The Wikidata id.", SAME_AS, "equivalent"),
            Property("aat", "The Getty AAT id.", SAME_AS, "equivalent"),
        ),
    ),
    "Period": Element(
        "(:Period)",
        "A span of years, shared by all who have the same one.",
        "two properties of the artist or style",
        "",
        (
            Property("start", "The first year.", "al:periodStart"),
            Property("end", "The last year.", "al:periodEnd"),
            Property("source", "[How it was derived](graph.md#periods)."),
        ),
    ),
    "Run": Element(
        "(:Run)",
        "What made the present suggestions.",
        "`prov:Activity`",
        "the `Activity` in a suggestion's `caused_by`",
        (
            Property("model", "What embedded the paintings.", "al:model", "_label"),
            Property("method", "What scored them.", "al:method", "_label"),
            Property("settings", "The method's options, as JSON.", "al:settings"),
            Property("finishedAt", "When.", "prov:endedAtTime", "_label"),
            Property("fingerprint", "A hash of all that was ranked. The run's id in exports."),
            Property("suggestions", "How many it made."),
        ),
    ),
    "Ledger": Element(
        "(:Ledger)",
        "All that files, authorities and your decisions on links have said. Leave it alone.",
        "",
        "",
        (
            Property("formatVersion", "A graph with a newer one is refused."),
            Property("model", "What embedded the paintings."),
            Property("dimensions", "The length of a vector."),
            Property("unmatchedPairs", "Documented pairs that wait for an artist, as JSON."),
            Property("records", "Compressed JSON."),
        ),
    ),
}

EDGES = {
    "PAINTED": Element(
        "(:Artist)-[:PAINTED]->(:Painting)",
        "The catalog names this artist for the painting.",
        "`schema:creator` if the work counts as the artist's; an `al:Attribution` if the name is qualified",
        f"`produced_by.carried_out_by`; if qualified, {_CLAIM} `al:Attribution`",
        (Property("attribution", "[The qualifier](inputs.md#attributions).", "al:attribution", _NOTE),),
    ),
    "IN_STYLE": Element(
        "(:Painting)-[:IN_STYLE]->(:Style)",
        "A style is predicted only for a painting to which the catalog gives none.",
        "`wdt:P135`; if predicted, an `al:PredictedStyle` instead",
        f"`classified_as`; if predicted, {_CLAIM} `al:PredictedStyle`",
        (
            Property("source", "`'catalog'` or `'predicted'`."),
            Property("confidence", "From 0 to 1; 1 for the catalog's.", "al:confidence", _NOTE),
        ),
    ),
    "ACTIVE_DURING": Element("(:Artist)-[:ACTIVE_DURING]->(:Period)", "When the artist was at work.", "", ""),
    "FLOURISHED_DURING": Element("(:Style)-[:FLOURISHED_DURING]->(:Period)", "When the style was current.", "", ""),
    "KNOWN_INFLUENCED_BY": Element(
        "(:Artist)-[:KNOWN_INFLUENCED_BY]->(:Artist)",
        "A documented influence.",
        "`wdt:P737` (influenced by) or `wdt:P1066` (student of), and an `al:DocumentedInfluence` with the sources",
        f"{_CLAIM} `al:DocumentedInfluence`, which assigns the same properties",
        (
            Property("sources", "All that state the pair, such as `'Wikidata'`.", "al:source", _NOTE),
            Property("kinds", "`'influenced by'`, `'student of'`, or both.", "al:kind", "assigned_property"),
        ),
    ),
    "INFLUENCED_BY": Element(
        "(:Artist)-[:INFLUENCED_BY]->(:Artist)",
        "A suggestion: computed, and no documented fact.",
        "an `al:Suggestion` that `prov:wasGeneratedBy` the run; no triple joins the two artists",
        f"{_CLAIM} `al:Suggestion`, which assigns `al:mayBeInfluencedBy`",
        (
            Property("rank", "1 is best.", "al:rank", _NOTE),
            Property(
                "score",
                "Comparable across artists within one method. For `paper` and `centroid`, 1 / (1 + `distance`).",
                "al:score",
                _NOTE,
            ),
            Property("method", "[What scored it](methods.md).", "al:method", _NOTE),
            Property(
                "distance", "The method's own for `paper` and `centroid`, else the paper's default.", "al:distance"
            ),
            Property("support", "The smaller of the two artists' numbers of works.", "al:support"),
            Property("thin", "Whether `support` is under 3."),
            Property(
                "stability",
                "The share of [resamplings](methods.md#stability) that put it among the artist's first five.",
                "al:stability",
            ),
            Property("timeChecked", "False if either artist is undated; such pairs rank last.", "al:timeChecked"),
            *(
                Property(name, "[A part](methods.md#visual) of the score; absent if zero.")
                for name in SCORE_PARTS.values()
            ),
        ),
    ),
    "ECHOES": Element(
        "(:Painting)-[:ECHOES]->(:Painting)",
        "Evidence for a suggestion: from the influenced work to its source, never to a work that is certainly later. "
        "Up to three for a suggestion, each with other paintings.",
        "an `al:Echo` with `al:work` and `al:sourceWork`, as the suggestion's `al:evidence`",
        "the suggestion's `used_specific_object`",
        (Property("distance", "Between the two vectors.", "al:distance"),),
    ),
    "REVIEWED": Element(
        "(:Artist)-[:REVIEWED]->(:Artist)",
        "Your own judgement of a pair.",
        "an `al:Verdict`, and `al:verdict` on the pair's other claims",
        f"{_CLAIM} `al:Verdict`",
        (
            Property("verdict", "`'confirmed'` or `'rejected'`.", "al:verdict", _NOTE),
            Property("note", "Your words.", "rdfs:comment", _NOTE),
            Property("at", "When.", "prov:generatedAtTime", _NOTE),
        ),
    ),
    "NEAREST_TO": Element(
        "(:Artist)-[:NEAREST_TO]->(:Artist)",
        "The network of Zhu et al. Exported in the table `nearest`.",
        "",
        "",
        (
            Property(
                "similarity",
                "The cosine of the two mean vectors, or 1 / (1 + distance) after "
                "`rank --method centroid --distance euclidean`.",
            ),
        ),
    ),
}

CLAIMS = {
    "Suggestion": "A possible influence, computed from pictures and dates. It is a hypothesis, not a documented fact.",
    "DocumentedInfluence": "An influence, or an apprenticeship, that the named sources state.",
    "Verdict": "The judgement of the collection's keeper on a possible influence.",
    "Attribution": "A qualified attribution of a work, such as to an artist's workshop.",
    "PredictedStyle": "A style that a classifier has predicted. No catalog states it.",
    "Echo": "Two paintings that look alike, as evidence for a suggestion.",
}


def page() -> Iterator[str]:
    yield "# Schema\n"
    yield "<!-- Generated: python -m artlineage.graph.dictionary > docs/schema.md -->\n"
    yield "Every node, edge and property of [the graph](graph.md), with its name in [the exports](exports.md)."
    yield "What has no name under Turtle or Linked Art is left out there.\n"
    for title, elements in (("Nodes", NODES), ("Edges", EDGES)):
        yield f"## {title}\n"
        for name, element in elements.items():
            yield f"### {name}\n\n`{element.pattern}`: {element.meaning}\n"
            mapped = (("Turtle", element.rdf), ("Linked Art", element.linked_art))
            yield from filter(None, ["".join(f"- {format}: {how}.\n" for format, how in mapped if how)])
            if element.properties:
                yield "| Property | Meaning | Turtle | Linked Art |\n|---|---|---|---|"
                for each in element.properties:
                    yield f"| `{each.name}` | {each.meaning} | {_code(each.rdf)} | {_code(each.linked_art)} |"
                yield ""
    yield "## Classes of claim\n"
    yield "In Turtle, a claim on two artists has `al:artist` and `al:influencer`; one on a painting has `al:work`.\n"
    yield "| Class | Meaning |\n|---|---|"
    yield from (f"| `al:{name}` | {meaning} |" for name, meaning in CLAIMS.items())
    yield "\n## Prefixes\n\n| Prefix | Namespace |\n|---|---|"
    yield from (f"| `{prefix}` | `{namespace}` |" for prefix, namespace in PREFIXES.items())


def _code(name: str) -> str:
    return name and f"`{name}`"


if __name__ == "__main__":
    print(*page(), sep="\n")
