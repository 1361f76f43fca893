"""What the figures share: their look, their colours, and the marks that `static/figure.js` acts on.

A trace whose `meta` is 'artist', 'painting' or 'style' has ids as its `customdata`, and shows their cards on hover.
The trace whose `meta` is 'labels' has every name, the most important first, and shows as many as fit.
"""

import html
import math
from collections.abc import Iterable, Mapping, Sequence, Sized
from typing import Any

import numpy as np
import plotly.graph_objects as go

from artlineage.graph.pages import Painter
from artlineage.model.errors import ArtlineageError
from artlineage.web.layouts import Point
from artlineage.web.operations import Catalog

Choices = Mapping[str, str]
Drawn = tuple[go.Figure, str]
"""A figure, and what its caption should add about this collection."""

INK, GREY, RULE, ACCENT = "#23201c", "#b9b4ab", "#e7e3db", "#8a2b20"
COLOURS = (
    *("#3b75af", "#ef8636", "#3f9b4a", "#c53a32", "#8d69b8", "#84584e", "#e07fc0", "#17b0c4", "#b5b52a"),
    *("#14315e", "#f2c12e", "#0f6355", "#8c1a5b", "#9ec3ea", "#f6a99b", "#9bd68a", "#4a4a4a", "#cdb0e6"),
)
OTHER_STYLES, NO_STYLE = "Other styles", "No style"
_FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
_UNDER_THE_PLOT = {"orientation": "h", "yref": "container", "y": 0.005, "yanchor": "bottom"}
_MOST_DRAWN_AS_SHAPES = 1500


def text(words: str, most: int = 40) -> str:
    """Plotly reads tags in labels, and formulas between dollar signs."""
    line = " ".join(words.split())
    return html.escape(line if len(line) <= most else f"{line[: most - 1]}…", quote=False).replace("$", "&#36;")


def figure(traces: Iterable[Any], height: int, narrowest: int = 0, **layout: Any) -> go.Figure:
    drawn = go.Figure(list(traces))
    drawn.update_layout(
        template="none",
        height=height,
        font={"family": _FONT, "size": 13, "color": INK},
        margin={"l": 12, "r": 12, "t": 12, "b": 12},
        legend={"itemsizing": "constant", "font": {"size": 12}} | _UNDER_THE_PLOT,
        hovermode="closest",
        meta={"leastWidth": narrowest},
    )
    return drawn.update_layout(layout)


def bare_axis(values: Iterable[float], room: float = 0.05) -> dict[str, Any]:
    """Its range is fixed, so that hiding a style or a label moves nothing."""
    low, high = (float(each) for each in np.percentile(list(values), [0, 100]))
    margin = room * (high - low) or 1
    return {"visible": False, "range": [low - margin, high + margin]}


def by_style(catalog: Catalog, styles: Sequence[str | None]) -> list[tuple[str, str, list[int]]]:
    """Legend entries with their colours and members. A style has the same colour in every figure."""
    colours = {name: colour for (name, _), colour in zip(catalog.styles.most_common(), COLOURS, strict=False)}
    members: dict[tuple[str, str], list[int]] = {(OTHER_STYLES, GREY): [], (NO_STYLE, "#d6d2ca"): []}
    other, none = members
    members |= {entry: [] for entry in sorted(colours.items())}
    for index, style in enumerate(styles):
        members[none if style is None else (style, colours[style]) if style in colours else other].append(index)
    return [(text(name), colour, own) for (name, colour), own in members.items() if own]


def legend_rank(name: str) -> int:
    """The grey points are drawn first, under the others, but are listed last."""
    return 2000 if name in (OTHER_STYLES, NO_STYLE) else 1000


def scatter(count: int) -> Any:
    return go.Scattergl if count > _MOST_DRAWN_AS_SHAPES else go.Scatter


def artist_traces(catalog: Catalog, places: Mapping[str, Point], sizes: Mapping[str, float]) -> list[Any]:
    """Markers by style, then the names. The larger marker's name gets room first, then the more followed artist's."""
    painters: list[Painter] = sorted(
        (catalog.painters[id] for id in places), key=lambda each: (-sizes[each.id], -each.followers, each.id)
    )
    points = np.array([places[each.id] for each in painters]).reshape(-1, 2)
    traces = [
        scatter(len(painters))(
            x=points[own, 0].tolist(),
            y=points[own, 1].tolist(),
            mode="markers",
            name=name,
            legendrank=legend_rank(name),
            marker={
                "color": colour,
                "size": [round(sizes[painters[index].id], 1) for index in own],
                "opacity": 0.9,
                "line": {"color": "white", "width": 0.8},
            },
            customdata=[painters[index].id for index in own],
            meta="artist",
            hoverinfo="none",
        )
        for name, colour, own in by_style(catalog, [each.style for each in painters])
    ]
    labels = go.Scatter(
        x=points[:, 0].tolist(),
        y=points[:, 1].tolist(),
        mode="text",
        text=[text(each.name, 30) for each in painters],
        textfont={"size": 11, "shadow": ", ".join(["0 0 2px white"] * 4)},
        customdata=[each.id for each in painters],
        meta="labels",
        hoverinfo="skip",
        showlegend=False,
    )
    return [*traces, labels]


def link_trace(places: Mapping[str, Point], links: Iterable[tuple[str, str]], arrows: bool = False) -> Any:
    ends = [end for a, b in links for end in (places[a], places[b], (None, None))]
    heads = {"symbol": "arrow", "angleref": "previous", "size": [0, 8, 0] * (len(ends) // 3), "standoff": 5}
    return go.Scatter(
        x=[x for x, _ in ends],
        y=[y for _, y in ends],
        mode="lines+markers" if arrows else "lines",
        line={"color": GREY, "width": 1},
        marker=heads | {"color": "#8d877c", "opacity": 1} if arrows else None,
        hoverinfo="skip",
        showlegend=False,
    )


def least_width(artists: Sized) -> int:
    """On a phone, a crowded figure scrolls sideways rather than lose its names."""
    return min(round(52 * math.sqrt(len(artists))), 900)


def require(condition: Any, message: str) -> None:
    if not condition:
        raise ArtlineageError(message)
