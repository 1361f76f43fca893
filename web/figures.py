"""The papers' figures, each defined once for the explorer and the report."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sized
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from plotly.colors import sequential

from artlineage.graph.pages import read_pairs
from artlineage.model.errors import ArtlineageError
from artlineage.model.projections import MOST_PAINTINGS_LAID_OUT
from artlineage.web import drawing
from artlineage.web.drawing import ACCENT, GREY, RULE, artist_traces, bare_axis, figure, link_trace, text
from artlineage.web.layouts import network_places, time_scale, timeline_lanes
from artlineage.web.operations import Catalog, Operations

Choices = Mapping[str, str]
Drawn = tuple[go.Figure, str]
"""A figure, and what its caption should add about this collection."""

_TIMELINE_WIDTH, _LANE_HEIGHT, _LETTER_WIDTH = 1100, 17, 6.0
_MOST_STYLES = 24
_YEAR_COLOURS = sequential.Viridis


@dataclass(frozen=True)
class Plate:
    title: str
    caption: str
    draw: Callable[[Operations, Catalog, Choices], Drawn]
    options: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """For each option, its values and their names. The first is the default."""

    def choices(self, given: Choices) -> dict[str, str]:
        return {
            option: given[option] if given.get(option) in values else next(iter(values))
            for option, values in self.options.items()
        }


def artist_map(operations: Operations, catalog: Catalog, choices: Choices) -> Drawn:
    table = operations.artist_places()
    _require(len(table) > 1, "A map needs two artists who have works.")
    places = dict(zip(table["id"], zip(table["x"], table["y"], strict=True), strict=True))
    axes: dict[str, Any] = {"xaxis": bare_axis(table["x"]), "yaxis": bare_axis(table["y"]) | {"scaleanchor": "x"}}
    return figure(
        artist_traces(catalog, places, dict.fromkeys(places, 9)), 900, _width(places), **axes
    ), f"{len(places):,} artists."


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
        _require(dated.any(), "No painting has a date.")
        # The colours change fastest where the paintings are thickest; the bar still runs evenly in years.
        stops = np.percentile(years[dated], np.linspace(1, 99, len(_YEAR_COLOURS))) + np.linspace(
            0, 0.5, len(_YEAR_COLOURS)
        )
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


def network(operations: Operations, catalog: Catalog, choices: Choices) -> Drawn:
    links = _nearest_links(operations)
    degrees = Counter(id for link in links for id in link)
    places = network_places(sorted(degrees), links)
    largest = min(9, 34 / math.sqrt(max(degrees.values())))
    sizes = {id: largest * math.sqrt(degree) for id, degree in degrees.items()}
    across, down = zip(*places.values(), strict=True)
    traces = [link_trace(places, links), *artist_traces(catalog, places, sizes)]
    height = int(np.clip(92 * math.sqrt(len(places)), 480, 1600))
    drawn = figure(traces, height, _width(places), xaxis=bare_axis(across, 0.07), yaxis=bare_axis(down, 0.03))
    return drawn, f"{len(places):,} artists and {len(links):,} links."


def lineage(operations: Operations, catalog: Catalog, choices: Choices) -> Drawn:
    links = _nearest_links(operations)
    linked = {id for link in links for id in link}
    known = {id: catalog.painters[id].mean_year or catalog.mid_career(id) for id in sorted(linked)}
    years = {id: year for id, year in known.items() if year is not None}
    _require(bool(years), "No artist has dates.")
    position, ticks = time_scale(list(years.values()), _TIMELINE_WIDTH - 140)
    starts = {id: position(year) for id, year in years.items()}
    spans = {id: (x - 12, x + 20 + _LETTER_WIDTH * min(len(catalog.painters[id].name), 30)) for id, x in starts.items()}
    links = [(a, b) if years[a] <= years[b] else (b, a) for a, b in links if a in years and b in years]
    lanes = timeline_lanes(spans, links)
    places = {id: (starts[id], float(-lane)) for id, lane in lanes.items()}
    traces = [link_trace(places, links, arrows=True), *artist_traces(catalog, places, dict.fromkeys(places, 9))]
    count = max(lanes.values()) + 1
    time = {"range": [-20, _TIMELINE_WIDTH], "tickvals": [position(tick) for tick in ticks], "ticktext": ticks}
    time |= {"gridcolor": RULE, "zeroline": False, "tickangle": 0}
    drawn = figure(
        traces,
        int(np.clip(_LANE_HEIGHT * count + 170, 360, 3600)),
        _TIMELINE_WIDTH - 100,
        xaxis=time | {"side": "top", "ticks": "outside", "showline": True, "linecolor": GREY},
        yaxis={"visible": False, "range": [-count, 1]},
        margin={"t": 32},
    )
    undated = len(known) - len(years)
    return drawn, f"{len(years):,} artists." + (f" {undated:,} without dates are left out." if undated else "")


def recall(operations: Operations, catalog: Catalog, choices: Choices) -> Drawn:
    table = operations.evaluation()
    looks = zip((ACCENT, "#6b665e", "#3b75af", "#3f9b4a"), ("solid", "dot", "dash", "dashdot"), strict=True)
    traces = []
    for (method, own), (colour, dash) in zip(table.groupby("method", sort=False), looks, strict=False):
        shared = {"legendgroup": method, "name": f"{method}{'' if dash == 'solid' else ' (baseline)'}"}
        ks = own["k"].tolist()
        band = {"x": ks + ks[::-1], "y": [*own["high"], *own["low"][::-1]], "fill": "toself", "fillcolor": colour}
        traces += [
            go.Scatter(**shared, **band, mode="none", opacity=0.1, hoverinfo="skip", showlegend=False),
            go.Scatter(
                **shared,
                x=ks,
                y=own["recall"].tolist(),
                mode="lines",
                line={"color": colour, "dash": dash, "width": 2.5},
                customdata=own[["low", "high"]].to_numpy().tolist(),
                hovertemplate="%{y:.1f}% (%{customdata[0]:.1f}–%{customdata[1]:.1f})",
            ),
        ]
    axis = {"gridcolor": RULE, "automargin": True, "zeroline": False, "showline": True, "linecolor": GREY}
    drawn = figure(
        traces,
        520,
        xaxis=axis | {"title": {"text": "Suggestions for each artist (k)"}},
        yaxis=axis | {"title": {"text": "Documented influences found"}, "ticksuffix": "%", "rangemode": "tozero"},
        hovermode="x unified",
        legend={"itemsizing": "trace", "yref": "paper", "y": 1.02},
    )
    return drawn, f"{table['pairs'].iloc[0]:,} documented pairs."


def confusion(operations: Operations, catalog: Catalog, choices: Choices) -> Drawn:
    table = operations.confusion()
    counts = table.pivot_table("paintings", "style", "predicted", "sum", fill_value=0)
    totals = counts.sum(axis=1)
    right = table.loc[table["style"] == table["predicted"], "paintings"].sum()
    note = f"{100 * right / totals.sum():.1f}% of {totals.sum():,} labelled paintings are classed correctly."
    styles = sorted(totals.nlargest(_MOST_STYLES).index)
    shown = counts.reindex(index=styles, columns=styles, fill_value=0)
    if len(styles) < len(totals):
        shown = pd.concat([shown, (totals[styles] - shown.sum(axis=1)).rename("another style")], axis=1)
        note += f" The {len(styles)} largest of {len(totals)} styles are shown."
    percent = (100 * shown.div(totals[styles], axis=0)).round(1).to_numpy().tolist()
    cells = go.Heatmap(
        z=percent,
        text=[[f"{cell:.0f}" if cell >= 1 else "" for cell in row] for row in percent],
        texttemplate="%{text}",
        textfont={"size": 11},
        hovertext=[
            [f"{count:,} of {totals[style]:,} classed as {guess}" for guess, count in shown.loc[style].items()]
            for style in styles
        ],
        customdata=[[style] * shown.shape[1] for style in styles],
        meta="style",
        hoverinfo="none",
        colorscale=[[0, "#faf8f4"], [0.25, "#e5b59c"], [1, ACCENT]],
        zmin=0,
        zmax=100,
        xgap=1,
        ygap=1,
        colorbar={"ticksuffix": "%", "thickness": 12, "outlinewidth": 0},
    )

    def axis(title: str, names: list[str]) -> dict[str, Any]:
        ticks = {"tickvals": list(range(len(names))), "ticktext": [text(name, 32) for name in names]}
        return ticks | {
            "title": {"text": title, "standoff": 16},
            "automargin": True,
            "showgrid": False,
            "zeroline": False,
        }

    drawn = figure(
        [cells],
        max(420, 240 + 26 * len(styles)),
        300 + 26 * len(styles),
        xaxis=axis("Predicted style", list(shown.columns)) | {"tickangle": -40},
        yaxis=axis("Style in the catalog", styles) | {"autorange": "reversed"},
    )
    return drawn, note


def _nearest_links(operations: Operations) -> list[tuple[str, str]]:
    with operations.reading() as runner:
        links = sorted({(min(pair), max(pair)) for pair in read_pairs(runner, "NEAREST_TO")})
    _require(bool(links), "This figure needs two artists who have works.")
    return links


def _width(artists: Sized) -> int:
    """On a phone, a crowded figure scrolls sideways rather than lose its names."""
    return min(round(52 * math.sqrt(len(artists))), 900)


def _require(condition: Any, message: str) -> None:
    if not condition:
        raise ArtlineageError(message)


PLATES = {
    "map": Plate(
        "Map of Artists",
        "Artists who paint alike lie close together: an Isomap of the distances between their sets of works, after "
        "Saleh et al. Colour is the artist's most frequent style.",
        artist_map,
    ),
    "paintings": Plate(
        "Map of paintings",
        "Each point is a painting, placed by t-SNE, after Zhu et al. Neighbours look alike; the distances between "
        "far clusters mean little.",
        painting_map,
        {
            "features": {"vectors": "Image vectors", "styles": "Style probabilities"},
            "dimensions": {"2": "2D", "3": "3D"},
            "colour": {"style": "Style", "year": "Year"},
        },
    ),
    "network": Plate(
        "Nearest artists",
        "Each artist is linked to the one whose average work is most alike, after Zhu et al. Size is the number of "
        "links, and colour the artist's most frequent style.",
        network,
    ),
    "lineage": Plate(
        "Lineage",
        "The links between nearest artists on a timeline, from the earlier to the later, after Zhu et al. An artist "
        "stands at the mean year of their dated works, else at mid-career. Crowded decades are drawn wider, and "
        "height has no meaning.",
        lineage,
    ),
    "recall": Plate(
        "Recall",
        "How many documented influences are among each artist's first k suggestions, with 95% intervals. The "
        "baselines see no pictures: 'chance' draws among those whom the dates allow, and 'dates' prefers those born "
        "a generation earlier. Your verdicts never count as truth.",
        recall,
    ),
    "styles": Plate(
        "Style confusion",
        "How a classifier labels the paintings of artists whom it was not trained on, in percent of each row. "
        "Styles that it confuses look alike.",
        confusion,
    ),
}
