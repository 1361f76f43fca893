"""The Map of Artists, and the t-SNE of the paintings."""

import math
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.colors import sequential

from artlineage.model.projections import MOST_PAINTINGS_LAID_OUT
from artlineage.web import drawing
from artlineage.web.drawing import (
    RULE,
    Choices,
    Drawn,
    artist_traces,
    bare_axis,
    figure,
    least_width,
    require,
)
from artlineage.web.operations import Catalog, Operations

_YEAR_COLOURS = sequential.Viridis


def artist_map(operations: Operations, catalog: Catalog, choices: Choices) -> Drawn:
    table = operations.artist_places()
    require(len(table) > 1, "A map needs two artists who have works.")
    places = dict(zip(table["id"], zip(table["x"], table["y"], strict=True), strict=True))
    axes: dict[str, Any] = {"xaxis": bare_axis(table["x"]), "yaxis": bare_axis(table["y"]) | {"scaleanchor": "x"}}
    traces = artist_traces(catalog, places, dict.fromkeys(places, 9))
    return figure(traces, 900, least_width(places), **axes), f"{len(places):,} artists."


def painting_map(operations: Operations, catalog: Catalog, choices: Choices) -> Drawn:
    axes = "xyz"[: int(choices["dimensions"])]
    table = operations.painting_places(choices["features"] == "styles", len(axes))
    note = f"{len(table):,} paintings."
    if len(table) > MOST_PAINTINGS_LAID_OUT:
        note += f" A sample of {MOST_PAINTINGS_LAID_OUT:,} is laid out; the others lie among their nearest in it."
    if choices["features"] == "styles":
        note += " The classifier knows the catalog's labels, if there are any, which sharpens the clusters."
    if len(table) > (most := int(choices.get("most", len(table)))):
        table, note = table.sample(most, random_state=0), f"A random {most:,} of {note}"
    ids, points = table["id"].to_numpy(object), table[list(axes)].to_numpy(np.float32)
    size = float(np.clip(300 / math.sqrt(len(ids)), 2.5, 12)) * (0.65 if "z" in axes else 1)

    def trace(name: str, rows: Any, **marker: Any) -> Any:
        return (go.Scatter3d if "z" in axes else drawing.scatter(len(ids)))(
            **dict(zip(axes, points[rows].T, strict=True)),
            mode="markers",
            name=name,
            legendrank=drawing.legend_rank(name),
            showlegend="colorbar" not in marker,
            marker={"size": size, "opacity": 0.85, **marker},
            customdata=ids[rows],
            meta="painting",
            hoverinfo="none",
        )

    if choices["colour"] == "style":
        groups = drawing.by_style(catalog, [catalog.labels[id].style for id in ids])
        traces = [trace(name, own, color=colour) for name, colour, own in groups]
    else:
        works = (catalog.gallery.works[catalog.gallery.row[id]] for id in ids)
        years = np.array([sum(work.years) / 2 if work.years else np.nan for work in works], dtype=np.float32)
        dated = ~np.isnan(years)
        require(dated.any(), "No painting has a date.")
        # The colours change fastest where the paintings are thickest; the bar still runs evenly in years.
        steps = np.linspace(0, 1, len(_YEAR_COLOURS))
        stops = np.percentile(years[dated], 1 + 98 * steps) + steps / 2
        low, high = float(stops[0]), float(stops[-1])
        scale = list(zip(((stops - low) / (high - low)).tolist(), _YEAR_COLOURS, strict=True))
        bar = {"title": {"text": "Year"}, "thickness": 12, "len": 0.7, "outlinewidth": 0, "tickformat": "d"}
        traces = [trace("Undated", ~dated, color="#d6d2ca")] if not dated.all() else []
        traces.append(trace("Dated", dated, color=years[dated], colorscale=scale, cmin=low, cmax=high, colorbar=bar))
    if "z" in axes:
        wall = {"title": {"text": ""}, "showticklabels": False, "showspikes": False, "gridcolor": RULE}
        walls = {f"{axis}axis": wall | {"zeroline": False} for axis in axes}
        return figure(traces, 860, scene=walls | {"camera": {"eye": {"x": 1.1, "y": 1.1, "z": 0.6}}}), note
    return figure(traces, 860, xaxis=bare_axis(table["x"]), yaxis=bare_axis(table["y"]) | {"scaleanchor": "x"}), note
