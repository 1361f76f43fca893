"""Writing one ranking: the suggestions, their evidence and the run that made them."""

import json
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from artlineage.graph import edges
from artlineage.graph.sync import Ends, Properties, Sync
from artlineage.model.suggestions import Suggestion

_DIGITS = 6


def suggestion_properties(suggestion: Suggestion, method: str) -> Properties:
    return {
        "rank": suggestion.rank,
        "score": round(suggestion.score, _DIGITS),
        "distance": round(suggestion.distance, _DIGITS),
        "method": method,
        "support": suggestion.support,
        "thin": suggestion.thin,
        "stability": suggestion.stability,
        "timeChecked": suggestion.time_checked,
        **{name: round(suggestion.parts[part], _DIGITS) or None for part, name in edges.SCORE_PARTS.items()},
    }


def write_suggestions(
    sync: Sync,
    suggestions: Iterable[Suggestion],
    nearest: Iterable[tuple[str, str, float]],
    model: str,
    settings: Mapping[str, Any],
    fingerprint: str,
) -> None:
    influences: dict[Ends, Properties] = {}
    echoes: dict[Ends, Properties] = {}
    for each in suggestions:
        influences[each.artist, each.source] = suggestion_properties(each, settings["method"])
        echoes |= {(echo.work, echo.source): {"distance": round(echo.distance, _DIGITS)} for echo in each.echoes}
    sync.edges(edges.INFLUENCED_BY, influences)
    sync.edges(edges.ECHOES, echoes)
    sync.edges(edges.NEAREST_TO, {(a, b): {"similarity": round(similarity, _DIGITS)} for a, b, similarity in nearest})
    run = {
        "model": model,
        "method": settings["method"],
        "settings": json.dumps(settings, ensure_ascii=False),
        "fingerprint": fingerprint,
        "suggestions": len(influences),
    }
    sync.nodes("Run", {"run": run})
    # Set apart, because a time does not come back from the server spelled as it went in.
    finished = [[sync.elements("Run")["run"], datetime.now(UTC)]]
    sync.write("MATCH (r) WHERE elementId(r) = row[0] SET r.finishedAt = row[1]", finished)
