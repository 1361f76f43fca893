"""Search with the real model, on the demo's sample."""

import pytest
from playwright.sync_api import expect

from artlineage.sample import draw_sample

DROP = """bytes => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "mine.jpg"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


@pytest.fixture(scope="module")
def url(lasting):
    draw_sample(lasting.path / "sample")
    lasting.ingest(lasting.path / "sample" / "paintings.csv")
    with lasting.explore(0) as explorer:
        yield explorer.url


def test_by_words(url, page):
    page.goto(url + "search?q=sailing+boats+at+sea")
    expect(page.locator("#alike cite").first).to_contain_text("Harbour")


def test_by_a_dropped_picture(lasting, url, page):
    page.goto(url + "artists")
    page.evaluate(DROP, list((lasting.path / "sample" / "town" / "7.jpg").read_bytes() + b"another file"))
    page.wait_for_url("**/search?image=*")
    page.reload()
    expect(page.locator("#alike cite").first).to_have_text("Town no. 7")
    expect(page.locator("#dropped")).to_be_visible()


def test_a_file_that_is_no_picture_is_refused_in_words(url, page):
    page.goto(url)
    page.get_by_label("Search with a picture").set_input_files({"name": "a.jpg", "mimeType": "", "buffer": b"text"})
    expect(page.locator("#notice")).to_contain_text("not a readable JPEG")
    assert "422" in page.faults.pop()
