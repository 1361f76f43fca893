"""Whom the explorer answers, what it serves, and how it starts and stops."""

import io
import re
import signal
import socket
import subprocess
from urllib.parse import urlsplit

import psutil
import pytest
import requests
from PIL import Image
from playwright.sync_api import expect

from artlineage import ArtlineageError, Workspace
from support import COMMAND, picture, value

VERDICT = {"artist": "eva-ek", "source": "anna-ahl", "verdict": "confirmed"}
COUNT = "MATCH ()-[v:REVIEWED]->() RETURN count(v)"


@pytest.fixture
def http(shown):
    with requests.Session() as session:
        session.trust_env = False
        yield lambda method, address, **options: session.request(method, shown.url + address, timeout=60, **options)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "museum.example"},
        {"Host": "127.0.0.1.museum.example"},
        {"Origin": "https://museum.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Referer": "https://museum.example/page"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_other_sites_and_hosts_are_refused(shown, http, headers):
    for address in ("artists/eva-ek", "images/480/a0", "static/site.css"):
        assert http("GET", address, headers=headers).status_code == 403
    assert http("POST", "verdicts", data=VERDICT, headers=headers).status_code == 403
    assert value(shown.workspace, COUNT) == 0


def test_a_form_on_another_local_page_cannot_judge(shown, page, site):
    fields = "".join(f'<input name="{name}" value="{text}">' for name, text in VERDICT.items())
    (site.folder / "index.html").write_text(f'<form method="post" action="{shown.url}verdicts">{fields}<button>Go')
    page.goto(site.url)
    page.get_by_role("button").click()
    expect(page.locator("#problem")).to_contain_text("came from somewhere else")
    assert value(shown.workspace, COUNT) == 0
    page.faults[:] = [fault for fault in page.faults if not re.search("status of 40[34]", fault)]


def test_a_plain_form_judges_and_a_bad_one_changes_nothing(shown, http, unjudged):
    for wrong in ({"verdict": "maybe"}, {"source": "eva-ek"}, {"source": "nobody"}, {"note": "x" * 10_001}):
        assert http("POST", "verdicts", data=VERDICT | wrong).status_code == 422
    assert value(shown.workspace, COUNT) == 0
    assert "Confirmed" in http("POST", "verdicts", data=VERDICT, headers={"Origin": shown.url[:-1]}).text
    assert value(shown.workspace, COUNT) == 1


def test_only_the_collections_images_are_served(shown, http):
    folder = shown.museum.folder
    picture(99).save(folder / "private.jpg")
    for name in ("private.jpg", "a0.jpg", f"{folder}/private.jpg", "..%2Fprivate.jpg", "..%252Fprivate.jpg"):
        assert http("GET", f"images/480/{name}").status_code == 404
    assert http("GET", "images/9999/a0").status_code == 404
    (folder / "e0.jpg").write_text("a secret")
    (folder / "e1.jpg").unlink()
    assert all("No image" in http("GET", f"images/480/{id}").text for id in ("e0", "e1"))


def test_thumbnails_are_kept_until_their_image_changes(shown, http):
    def kept():
        return {file: file.stat().st_mtime_ns for file in (shown.workspace.path / "thumbnails").rglob("*.webp")}

    first = http("GET", "images/480/c0")
    before = kept()
    assert http("GET", "images/480/c0", headers={"If-None-Match": first.headers["ETag"]}).status_code == 304
    assert kept() == before != {}
    picture(98, (3000, 1500)).save(shown.museum.folder / "c0.jpg")
    assert Image.open(io.BytesIO(http("GET", "images/480/c0").content)).size == (480, 240)


def test_odd_addresses_get_a_page_or_a_clear_refusal(http):
    for address in ("artists?page=-3&order=x", "artists?page=1e9", "discoveries?from=x", "figures/map?colour=%3C"):
        assert http("GET", address).ok
    for address in ("artists/nobody", "paintings/none", "styles/none", "figures/none", "cards/artist?id=nobody"):
        assert "no such page" in http("GET", address).text
    assert "open_clip model" in http("GET", "search?q=a+boat").text + http("GET", "search?q=a+boat").text


def test_projections_are_kept_and_follow_an_ingest(shown, http):
    workspace, museum = shown.workspace, shown.museum

    def kept():
        return [(file.name, file.stat().st_mtime_ns) for file in (workspace.path / "views").glob("paintings*.parquet")]

    first, before = workspace.positions("paintings"), kept()
    workspace.rank(top=3)
    assert workspace.positions("paintings").equals(first)
    assert kept() == before
    museum.add("new", "Nina New", museum.vectors["c1.jpg"] + 0.05)
    museum.into(workspace)
    assert set(workspace.positions("paintings")["id"]) == {*first["id"], "new"}
    assert len(kept()) == 1
    assert "Work new" in http("GET", "artists/nina-new").text


def test_the_command_listens_on_loopback_until_stopped(shown):
    with subprocess.Popen([*COMMAND, "explore", "--port", "0", "--no-open"], stdout=subprocess.PIPE, text=True) as run:
        try:
            port = urlsplit(run.stdout.readline()).port
            listening = [each.laddr for each in psutil.Process(run.pid).net_connections() if each.status == "LISTEN"]
            assert listening == [("127.0.0.1", port)]
            with pytest.raises(ArtlineageError, match=f"Port {port} is in use"):
                shown.workspace.explore(port)
        finally:
            run.send_signal(signal.SIGTERM)
        assert run.wait(20) == 0
    socket.create_server(("127.0.0.1", port)).close()


def test_an_empty_workspace_says_so(tmp_path):
    with pytest.raises(ArtlineageError, match="There is no collection"):
        Workspace(tmp_path, local=True).explore(0)
