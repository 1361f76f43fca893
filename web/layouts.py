"""Where the artists of a network go on the page."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count

import networkx as nx
import numpy as np

Point = tuple[float, float]
Span = tuple[float, float]
_LARGEST_EXACT = 200
_TICK_GAP = 45


def network_places(nodes: Iterable[str], links: Iterable[tuple[str, str]]) -> dict[str, Point]:
    """Each connected group is laid out alone, with links about one unit long. The groups then fill rows."""
    graph = _graph(nodes, links)
    groups = [_unfolded(graph, sorted(group)) for group in nx.connected_components(graph)]
    boxes = [(np.max(list(group.values()), axis=0) + np.array([2.6, 0.9]), group) for group in groups]
    width = math.sqrt(1.05 * sum(float(size.prod()) for size, _ in boxes))
    places: dict[str, Point] = {}
    left = top = row_height = 0.0
    for (across, down), group in sorted(boxes, key=lambda box: -box[0][1]):
        if left and left + across > width:
            left, top, row_height = 0.0, top + row_height, 0.0
        places |= {node: (left + x, -top - y) for node, (x, y) in group.items()}
        left, row_height = left + across, max(row_height, down)
    return places


def time_scale(years: Sequence[float], width: float) -> tuple[Callable[[float], float], list[int]]:
    """Where a year falls between 0 and `width`, with more room where the years crowd; and round years to mark."""
    first, last = math.floor(min(years)) - 1, math.ceil(max(years)) + 1
    grid = np.linspace(first, last, 400)
    crowding = np.exp(-(((grid[:, None] - np.array(years)) / (0.05 * (last - first))) ** 2)).sum(axis=1)
    room = np.cumsum(0.3 + crowding / crowding.mean())
    room = width * (room - room[0]) / (room[-1] - room[0])

    def position(year: float) -> float:
        return round(float(np.interp(year, grid, room)), 2)

    ticks: list[int] = []
    for step in (1000, 100, 50, 10, 5, 1):
        for year in range(-(-first // step) * step, last + 1, step):
            if all(abs(position(year) - position(tick)) > _TICK_GAP for tick in ticks):
                ticks.append(year)
        if len(ticks) >= width / _TICK_GAP / 2:
            break
    return position, sorted(ticks)


def timeline_lanes(spans: Mapping[str, Span], links: Iterable[tuple[str, str]]) -> dict[str, int]:
    """A lane for each node, near those it is linked to, such that no two spans of one lane overlap."""
    graph = _graph(spans, links)
    lanes: dict[str, int] = {}
    blocks: list[tuple[Span, int, int]] = []
    for group in sorted(nx.connected_components(graph), key=lambda group: min((spans[n], n) for n in group)):
        own = _lanes_of_group(graph, min(group, key=lambda node: (spans[node], node)), spans)
        extent = min(spans[node][0] for node in group), max(spans[node][1] for node in group)
        first, height = min(own.values()), max(own.values()) - min(own.values()) + 1
        top = 0
        for start, end in sorted((start, end) for span, start, end in blocks if _overlap(span, extent)):
            if start < top + height:
                top = max(top, end)
        blocks.append((extent, top, top + height))
        lanes |= {node: top + lane - first for node, lane in own.items()}
    return lanes


def _lanes_of_group(graph: "nx.Graph[str]", root: str, spans: Mapping[str, Span]) -> dict[str, int]:
    lanes = {root: 0}
    taken: dict[int, list[Span]] = defaultdict(list, {0: [spans[root]]})
    for parent, node in nx.bfs_edges(graph, root):
        # Never the parent's own lane, where the link would strike out a name.
        nearby = (lanes[parent] + side * step for step in count(1) for side in (1, -1))
        lanes[node] = next(lane for lane in nearby if not any(_overlap(spans[node], span) for span in taken[lane]))
        taken[lanes[node]].append(spans[node])
    return lanes


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _graph(nodes: Iterable[str], links: Iterable[tuple[str, str]]) -> "nx.Graph[str]":
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from([(a, b) for a, b in links if a in graph and b in graph and a != b])
    return graph


def _unfolded(graph: "nx.Graph[str]", nodes: list[str]) -> dict[str, Point]:
    if len(nodes) < 3:
        return {node: (0.0, 0.8 * step) for step, node in enumerate(nodes)}
    group = _graph(nodes, graph.edges(nodes))
    found = nx.kamada_kawai_layout(group) if len(nodes) <= _LARGEST_EXACT else nx.spring_layout(group, seed=0)
    points = np.array([found[node] for node in nodes])
    points /= np.mean([math.dist(found[a], found[b]) for a, b in group.edges])
    # Stood upright, a group leaves room for names beside its marks.
    points = points @ np.linalg.svd(points - points.mean(axis=0), full_matrices=False)[2][::-1].T
    return {node: (x, y) for node, (x, y) in zip(nodes, (points - points.min(axis=0)).tolist(), strict=True)}
