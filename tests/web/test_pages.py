"""The explorer in Chromium, used as a historian would."""

import re

import pytest
from playwright.sync_api import expect

from support import rows, write_csv

VERDICTS = "MATCH (a)-[v:REVIEWED]->(b) RETURN a.id, b.id, v.verdict, v.note"


def titles(scope):
    return scope.locator("cite").all_inner_texts()


def tab_to(page, target):
    for _ in range(80):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError("The Tab key does not reach it.")


def test_from_search_to_a_verdict_in_the_graph_by_keyboard(shown, page, unjudged):
    page.goto(shown.url)
    page.keyboard.press("/")
    page.keyboard.type("bohm\n")
    page.wait_for_url("**/search?q=bohm")
    tab_to(page, page.locator("#artists .tile"))
    page.keyboard.press("Enter")
    page.wait_for_url("**/artists/bruno-bohm")
    expect(page.locator(".facts")).to_contain_text(re.compile(r"1848–1890.*4 paintings.*Realism", re.S))
    expect(page.locator("#followers .known")).to_contain_text("Clara Cruz")

    first, best = page.locator("#influences .relation").first, shown.workspace.influences("bohm").iloc[0]
    expect(first).to_contain_text(re.compile(rf"Anna Ahl.*Documented.*score of {best['score']:.2f}.*Likeness", re.S))
    assert titles(first) == [pair[side]["title"] for pair in best["pairs"] for side in ("source", "work")]
    first.scroll_into_view_if_needed()
    for picture in first.locator("img").all():
        expect(picture).to_have_js_property("naturalWidth", 320)

    tab_to(page, first.get_by_label("Note"))
    page.keyboard.type(shown.markup)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(first.locator("output")).to_have_text("Confirmed")
    expect(first.get_by_role("button", name="Confirm")).to_be_focused()
    assert rows(shown.workspace, VERDICTS) == [("bruno-bohm", "anna-ahl", "confirmed", shown.markup)]

    page.goto(shown.url + "verdicts")
    expect(page.get_by_label("Note")).to_have_value(shown.markup)
    page.get_by_role("button", name="Withdraw").click()
    expect(page.get_by_role("button", name="Withdraw")).to_have_count(0)
    assert rows(shown.workspace, VERDICTS) == []


def test_markup_in_a_title_shows_as_text(shown, page):
    page.goto(shown.url + "search?q=script")
    page.locator("#titles .tile").click()
    expect(page.locator("h1")).to_have_text(shown.markup)
    expect(page).to_have_title(f"{shown.markup} · artlineage")
    page.get_by_role("searchbox").fill(shown.markup)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(f"“{shown.markup}”")


@pytest.mark.parametrize("title", ["Work b1", "Work b2"])
def test_ids_with_slashes_and_dots_have_pages_and_pictures(shown, page, title):
    page.goto(shown.url + "artists/bruno-bohm/works")
    page.get_by_text(title).click()
    expect(page.locator("h1")).to_have_text(title)
    expect(page.locator(".showcase img")).to_have_js_property("naturalWidth", 320)


def test_a_paintings_neighbours_are_parted_by_time(shown, page):
    page.goto(shown.url + "paintings/b3")
    years = {
        group: [int(year) for year in re.findall(r", (\d{4})", page.locator(f"#{group}").inner_text())]
        for group in ("earlier", "later")
    }
    assert max(years["earlier"]) < 1870 < min(years["later"])
    assert titles(page.locator("#earlier"))[0].startswith("Work a")
    assert titles(page.locator("#later"))[0].startswith("Work c")


def test_discoveries_are_a_queue(shown, page, unjudged):
    def waiting(address):
        page.goto(shown.url + address)
        expect(page.locator("[data-pending]")).to_have_count(0)
        return [" ".join(text.split()) for text in page.locator(".relation h3").all_inner_texts()]

    strongest = "Did Dirk <b>van Dam influence Gina Late?"
    before = waiting("discoveries")
    assert strongest in before
    assert "Did Anna Ahl influence Bruno Böhm?" not in before  # Documented.
    across = waiting("discoveries/paintings")
    assert across[0] == strongest
    assert titles(page.locator(".relation").first) == ["Work d0", "Work g0"]
    assert not [pair for pair in before + across if "Fritz" in pair]  # One work is too thin, however alike.

    page.get_by_role("button", name="Reject").first.click()
    expect(page.locator("output").first).to_have_text("Rejected")
    assert strongest not in waiting("discoveries") + waiting("discoveries/paintings")
    shown.workspace.rank()
    assert strongest not in waiting("discoveries")
    shown.workspace.review("Late", "Dam", None)
    assert waiting("discoveries") == before


def test_two_artists_and_the_chain_between_them(shown, page, unjudged):
    page.goto(shown.url + "compare")
    page.get_by_label("One artist").fill("cru")
    expect(page.locator("#names option")).to_have_attribute("value", "Clara Cruz")
    page.get_by_label("Another artist").fill("Giotto")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("No artist is called 'Giotto'")
    page.get_by_label("Another artist").fill("ahl")
    page.keyboard.press("Enter")
    page.get_by_text("Documented and confirmed only").click()
    expect(page.locator(".chain strong")).to_have_text(["Anna Ahl", "Bruno Böhm", "Clara Cruz"])
    expect(page.locator("#closest .pair")).to_have_count(4)
    # Ahl had died before Cruz began, so only one direction is put as a question.
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator("output")).to_have_text("Confirmed")
    page.reload()
    expect(page.locator(".chain strong")).to_have_text(["Anna Ahl", "Clara Cruz"])


def test_informed_offers_to_learn_from_new_verdicts(shown, page, unjudged):
    def documented_part():
        return shown.workspace.influences("Cruz").set_index("id")["from_documented"]["eva-ek"]

    shown.workspace.rank("informed")
    before = documented_part()
    page.goto(shown.url + "compare?a=ek&b=late")
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator("output")).to_have_text("Confirmed")
    page.goto(shown.url + "discoveries")
    page.get_by_role("button", name="Rank again").click()
    page.get_by_text("Back to the discoveries").click()
    expect(page.locator("h1")).to_have_text("Discoveries")
    expect(page.get_by_role("button", name="Rank again")).to_have_count(0)
    assert documented_part() > before
    shown.workspace.rank("visual")


def test_a_doubtful_link_is_settled_and_shown(shown, page, tmp_path):
    namesakes = [["Q901", "Eva Ek", 1840, 1910], ["Q902", "Eva Ek", 1840, 1910]]
    shown.workspace.link(write_csv(tmp_path / "authority.csv", "wikidata,name,born,died", namesakes))
    page.goto(shown.url + "links")
    page.get_by_role("button", name="Q902").click()
    expect(page.get_by_text("No link is in doubt")).to_be_visible()
    page.goto(shown.url + "artists/eva-ek")
    expect(page.get_by_role("link", name="Wikidata")).to_have_attribute("href", "https://www.wikidata.org/wiki/Q902")


def test_a_predicted_style_says_so(shown, page):
    predicted = shown.workspace.styles.predict().iloc[0]
    page.goto(shown.url + "paintings/f0")
    expect(page.locator(".facts")).to_contain_text(
        re.compile(rf"{predicted['style']}\s+Predicted, {100 * predicted['confidence']:.0f}% confidence")
    )


def test_every_view_fits_a_phone(shown, page):
    page.set_viewport_size({"width": 360, "height": 740})
    artist = [f"artists/bruno-bohm{part}" for part in ("", "/works", "/influences", "/followers")]
    others = "artists paintings/b0 styles/Realism search search?q=work compare?a=ahl&b=cruz verdicts links"
    for address in ["", *artist, *others.split(), "discoveries", "discoveries/paintings", "figures/lineage"]:
        assert page.goto(shown.url + address).ok
        expect(page.locator("[data-pending], .plate:not([data-drawn])")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, address
