"""The figures in Chromium, in the explorer and in the report."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from artlineage import ArtlineageError
from artlineage.web.figures import PLATES
from support import cli, rows

TRACES = "plot => plot._fullData.map(({name, type, meta, x, y, z, customdata, marker}) => ({name, type, meta, "
TRACES += "customdata, x: [...x ?? []], y: [...y ?? []], z: [...z ?? []], sizes: marker?.size}))"


def drawn(page, address):
    page.goto(address)
    expect(page.locator("[data-drawn]")).to_be_attached()
    return page.locator(".plot").evaluate(TRACES)


def marks(traces, field):
    return {
        id: each[field][index] if field != "name" else each[field]
        for each in traces
        if each.get("meta") in ("artist", "painting")
        for index, id in enumerate(each["customdata"])
    }


def saved(page, kind):
    with page.expect_download() as download:
        page.get_by_role("button", name=f"Save {kind}").click()
    return download.value.path()


@pytest.mark.parametrize("view", [*PLATES, "paintings?dimensions=3&colour=year", "paintings?features=styles"])
def test_a_figure_draws_and_saves(shown, page, view):
    assert drawn(page, f"{shown.url}figures/{view}")
    svg = ElementTree.parse(saved(page, "SVG")).getroot()
    assert svg.tag.endswith("svg")
    if view in ("map", "network", "lineage"):
        assert {"Dirk <b>van Dam", "Bruno Böhm"} <= set(svg.itertext())
    if view == "styles":
        assert shown.markup[:20] in "".join(svg.itertext()).lower()
    with Image.open(saved(page, "PNG")) as png:
        assert (png.format, png.width) == ("PNG", 3 * int(svg.get("width")))
        assert len(png.convert("RGB").getcolors(1 << 24)) > 50


@pytest.mark.parametrize(("view", "lands"), [("map", "artists"), ("paintings", "paintings")])
def test_a_mark_shows_its_picture_and_leads_to_its_page(shown, page, view, lands):
    drawn(page, f"{shown.url}figures/{view}")
    mark = page.locator(".scatterlayer .point").first
    mark.scroll_into_view_if_needed()
    mark.hover(force=True)
    expect(page.locator(".card img")).to_have_js_property("naturalWidth", 320)
    name = page.locator(".card strong").inner_text()
    mark.click(force=True)
    page.wait_for_url(f"**/{lands}/*")
    expect(page.locator("h1")).to_contain_text(name)


def test_a_figure_works_by_keyboard(shown, page):
    drawn(page, f"{shown.url}figures/lineage")
    page.get_by_placeholder("Find an artist").fill("bohm")
    page.keyboard.press("Enter")
    expect(page.locator(".card strong")).to_have_text("Bruno Böhm")
    page.get_by_role("button", name="Reset").press("Enter")
    page.locator(".plot").press("ArrowRight")
    expect(page.locator(".card strong")).to_have_text("Anna Ahl")
    page.keyboard.press("Enter")
    page.wait_for_url("**/artists/anna-ahl")


def test_the_figures_show_what_the_graph_holds(shown, page):
    workspace = shown.workspace
    places = workspace.positions("artists").set_index("id")
    assert marks(drawn(page, f"{shown.url}figures/map"), "x") == places["x"].to_dict()

    network = drawn(page, f"{shown.url}figures/network")
    degrees = dict(rows(workspace, "MATCH (a)-[:NEAREST_TO]-(b) RETURN a.id, count(DISTINCT b)"))
    assert marks(network, "sizes") == pytest.approx({id: 9 * degree**0.5 for id, degree in degrees.items()}, abs=0.06)
    assert marks(network, "name")["clara-cruz"] == "Realism"

    across = marks(drawn(page, f"{shown.url}figures/lineage"), "x")
    by_year = [id for (id,) in rows(workspace, "MATCH (a:Artist) WHERE a.meanYear > 0 RETURN a.id ORDER BY a.meanYear")]
    assert sorted(by_year, key=across.get) == by_year

    curves = {each["name"]: each["y"] for each in drawn(page, f"{shown.url}figures/recall") if each.get("customdata")}
    assert list(curves) == ["visual", "chance (baseline)", "dates (baseline)"]
    assert [curve[1] for curve in curves.values()] == pytest.approx(workspace.evaluate(k=2)["recall"].tolist())

    (matrix,) = drawn(page, f"{shown.url}figures/styles")
    assert [sum(row) for row in matrix["z"]] == pytest.approx([100] * 4, abs=0.3)
    assert len(marks(drawn(page, f"{shown.url}figures/paintings?dimensions=3"), "z")) == len(shown.museum.rows)


def test_the_report_is_one_file_that_works_alone(shown, page, tmp_path, unjudged):
    workspace, out = shown.workspace, tmp_path / "report.html"
    workspace.review("Bohm", "Ahl", "confirmed", shown.markup)
    workspace.review("Cruz", "Bohm", "rejected")
    assert cli("report", out, "--top", 8).stdout.strip() == str(out)
    assert list(tmp_path.iterdir()) == [out]
    assert str(shown.museum.folder) not in out.read_text("utf-8")
    page.context.set_offline(True)
    page.goto(out.as_uri())

    expect(page.locator(".relation")).to_have_count(8)
    expect(page.locator(".relation", has_text=re.compile(r"Ahl\s+influence\s+Bruno"))).to_contain_text(shown.markup)
    expect(page.locator(".relation", has_text=re.compile(r"Böhm\s+influence\s+Clara"))).to_have_count(0)
    expect(page.locator(".relation img").first).to_have_js_property("naturalWidth", 320)
    for method, recall in workspace.evaluate(k=1)[["method", "recall"]].to_numpy():
        expect(page.locator(".numbers tr", has_text=method).locator("td").first).to_contain_text(f"{recall:.1f}")
    expect(page.locator("#settings")).to_contain_text(re.compile(r"model\s*given:16.*method\s*visual", re.S))
    plates = page.locator(".plate").all()
    assert {plate.get_attribute("data-name").split("-")[0] for plate in plates} == set(PLATES)
    for plate in plates:
        plate.scroll_into_view_if_needed()
        expect(plate).to_have_attribute("data-drawn", "")
    plates[0].locator(".plot").press("ArrowRight")
    expect(page.locator(".card img")).to_have_js_property("naturalWidth", 112)

    with pytest.raises(ArtlineageError, match=r"Name an \.html file"):
        workspace.report(shown.museum.folder / "catalog.csv")


def test_names_do_not_collide_among_300_artists(shown, page):
    """The map's own trace, refilled with a crowd."""
    drawn(page, f"{shown.url}figures/map")
    page.evaluate(
        """() => {
            const old = document.querySelector(".plate"), fresh = old.cloneNode(true);
            const script = fresh.querySelector("script");
            const figure = JSON.parse(script.textContent), numbers = [...Array(300).keys()];
            const crowd = {
                x: numbers.map(n => Math.sqrt(n) * Math.cos(2.4 * n)),
                y: numbers.map(n => Math.sqrt(n) * Math.sin(2.4 * n)),
                customdata: numbers.map(String),
            };
            figure.data = [
                {...figure.data[0], ...crowd, marker: {size: numbers.map(() => 9)}},
                {...figure.data.at(-1), ...crowd, text: numbers.map(n => `Master of Number ${n}`)},
            ];
            figure.layout.xaxis.range = [-19, 19];
            figure.layout.yaxis.range = [-19, 19];
            script.textContent = JSON.stringify(figure);
            fresh.querySelector(".plot").replaceChildren();
            delete fresh.dataset.drawn;
            old.replaceWith(fresh);
            document.dispatchEvent(new Event("arrived"));
        }"""
    )
    expect(page.locator("[data-drawn]")).to_be_attached()

    def names():
        found = page.locator(".textpoint text").evaluate_all(
            "all => all.map(each => [each.textContent, each.getBoundingClientRect().toJSON()])"
        )
        for (_, a), (_, b) in combinations(found, 2):
            assert min(a["right"], b["right"]) <= max(a["x"], b["x"]) or abs(a["y"] - b["y"]) >= 11
        return {name for name, _ in found}

    at_first = names()
    assert 40 < len(at_first) < 300
    for _ in range(2):
        page.get_by_role("button", name="Zoom in").click()
    expect(page.locator(".textpoint text")).not_to_have_count(len(at_first))
    assert names() - at_first
