"""How well the methods do: recall curves and the style confusion matrix."""

from typing import Any

import pandas as pd
import plotly.graph_objects as go

from artlineage.web.drawing import ACCENT, GREY, RULE, Choices, Drawn, figure, text
from artlineage.web.operations import Catalog, Operations

_MOST_STYLES = 24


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
