"""Time every kind of page of the explorer on a workspace. Records one verdict, and withdraws it.

python benchmarks/pages.py WORKSPACE
"""

import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from urllib.parse import quote

import requests

from artlineage import Workspace

REPEATS = 9


def seconds(request: Callable[[], requests.Response]) -> tuple[float, requests.Response]:
    start = time.perf_counter()
    reply = request()
    reply.raise_for_status()
    return time.perf_counter() - start, reply


def race(name: str, turns: list[Callable[[], requests.Response]]) -> None:
    """A view that is worked out in the background first answers that it is pending."""
    start = time.perf_counter()
    first, reply = seconds(turns[0])
    while b"data-pending" in reply.content:
        time.sleep(0.5)
        reply = seconds(turns[0])[1]
    ready = time.perf_counter() - start
    times = [seconds(turns[turn % len(turns)])[0] for turn in range(1, REPEATS + 1)]
    figures = f"{first:7.3f} {ready:7.1f} {statistics.median(times):7.3f} {max(times):7.3f}"
    print(f"{name:58} {figures} {len(reply.content) / 1000:8.0f}", flush=True)


def main(path: str) -> None:
    workspace = Workspace(path)
    # The largest oeuvres make the slowest pages.
    artists = workspace.query("artists").nlargest(REPEATS + 1, "works")
    ids = [quote(id, safe="") for id in artists["id"]]
    paintings = workspace.query("MATCH (p:Painting) RETURN p.id AS id, p.title AS title LIMIT 10")
    views = {
        "/": ["/"],
        "/artists": [f"/artists?page={page}" for page in range(1, REPEATS + 2)],
        **{
            f"/artists/ID{part}": [f"/artists/{id}{part}" for id in ids]
            for part in ("", "/works", "/influences", "/followers")
        },
        "/paintings/ID": [f"/paintings/{quote(id, safe='')}" for id in paintings["id"]],
        "/images/480/ID": [f"/images/480/{quote(id, safe='')}" for id in paintings["id"]],
        "/styles/NAME": [f"/styles/{quote(style, safe='')}" for style in artists["style"].dropna()],
        "/search?q=NAME": [f"/search?q={quote(name)}" for name in artists["artist"]],
        "/search?q=TITLE": [f"/search?q={quote(title.split()[0])}" for title in paintings["title"].dropna()],
        "/compare": [f"/compare?a={a}&b={b}" for a, b in pairwise(ids)],
        "/cards/artist": [f"/cards/artist?id={id}" for id in ids],
    }
    single = ["/discoveries", "/discoveries/paintings", "/verdicts", "/links"]
    single += [f"/figures/{name}" for name in ("map", "network", "lineage", "recall", "styles", "paintings")]
    single += [f"/figures/paintings?{option}" for option in ("colour=year", "dimensions=3", "features=styles")]
    workspace.db.start()
    start = time.perf_counter()
    with workspace.explore(0) as explorer, requests.Session() as http:
        http.trust_env = False
        print(f"Start: {time.perf_counter() - start:.1f} s\n")
        print(f"{'Seconds':58} {'first':>7} {'ready':>7} {'median':>7} {'most':>7} {'kB':>8}")
        for name, addresses in (views | {address: [address] for address in single}).items():
            if addresses:
                race(name, [partial(http.get, explorer.url + address[1:]) for address in addresses])
        waiting = workspace.query(
            "MATCH (a)-[:INFLUENCED_BY]->(b) WHERE NOT (a)-[:REVIEWED]->(b) "
            "RETURN a.id AS artist, b.id AS source LIMIT 1"
        )
        post = partial(http.post, f"{explorer.url}verdicts", headers={"X-Part": "verdict"})
        for pair in waiting.to_dict("records"):
            race("a verdict", [partial(post, data=pair | {"verdict": each}) for each in ("confirmed", "withdrawn")])
            post(data=pair | {"verdict": "withdrawn"}).raise_for_status()


if __name__ == "__main__":
    main(sys.argv[1])
