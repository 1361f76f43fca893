"""The edges that we write, and the properties that are ours on each."""

from artlineage.graph.sync import EdgeType

SCORE_PARTS = {
    "likeness": "fromLikeness",
    "standing": "fromStanding",
    "dates": "fromDates",
    "documented": "fromDocumented",
    "names": "fromNames",
}

PAINTED = EdgeType("PAINTED", "Artist", "Painting", ("attribution",))
IN_STYLE = EdgeType("IN_STYLE", "Painting", "Style", ("source", "confidence"))
ACTIVE_DURING = EdgeType("ACTIVE_DURING", "Artist", "Period")
FLOURISHED_DURING = EdgeType("FLOURISHED_DURING", "Style", "Period")
KNOWN_INFLUENCED_BY = EdgeType("KNOWN_INFLUENCED_BY", "Artist", "Artist", ("sources", "kinds"))
INFLUENCED_BY = EdgeType(
    "INFLUENCED_BY",
    "Artist",
    "Artist",
    ("rank", "score", "distance", "method", "support", "thin", "stability", "timeChecked", *SCORE_PARTS.values()),
)
ECHOES = EdgeType("ECHOES", "Painting", "Painting", ("distance",))
NEAREST_TO = EdgeType("NEAREST_TO", "Artist", "Artist", ("similarity",))

ALL = (PAINTED, IN_STYLE, ACTIVE_DURING, FLOURISHED_DURING, KNOWN_INFLUENCED_BY, INFLUENCED_BY, ECHOES, NEAREST_TO)
