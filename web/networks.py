"""The links between nearest artists, as a network and on a timeline."""

import math
from collections import Counter

import numpy as np

from artlineage.graph.pages import read_pairs
from artlineage.web.drawing import (
    GREY,
    RULE,
    Choices,
    Drawn,
    artist_traces,
    bare_axis,
    figure,
    least_width,
    link_trace,
    require,
)
from artlineage.web.layouts import network_places, time_scale, timeline_lanes
from artlineage.web.operations import Catalog, Operations

_TIMELINE_WIDTH, _LANE_HEIGHT, _LETTER_WIDTH = 1100, 17, 6.0


def network(operations: Operations, catalog: Catalog, choices: Choices) -> Drawn:
    links = _nearest_links(operations)
    degrees = Counter(id for link in links for id in link)
    places = network_places(sorted(degrees), links)
    largest = min(9, 34 / math.sqrt(max(degrees.values())))
    sizes = {id: largest * math.sqrt(degree) for id, degree in degrees.items()}
    across, down = zip(*places.values(), strict=True)
    traces = [link_trace(places, links), *artist_traces(catalog, places, sizes)]
    height = int(np.clip(92 * math.sqrt(len(places)), 480, 1600))
    drawn = figure(traces, height, least_width(places), xaxis=bare_axis(across, 0.07), yaxis=bare_axis(down, 0.03))
    return drawn, f"{len(places):,} artists and {len(links):,} links."


def lineage(operations: Operations, catalog: Catalog, choices: Choices) -> Drawn:
    links = _nearest_links(operations)
    linked = {id for link in links for id in link}
    known = {id: catalog.painters[id].mean_year or catalog.mid_career(id) for id in sorted(linked)}
    years = {id: year for id, year in known.items() if year is not None}
    require(bool(years), "No artist has dates.")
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


def _nearest_links(operations: Operations) -> list[tuple[str, str]]:
    with operations.reading() as runner:
        links = sorted({(min(pair), max(pair)) for pair in read_pairs(runner, "NEAREST_TO")})
    require(bool(links), "This figure needs two artists who have works.")
    return links
