import json
import re
import shutil

from playwright.sync_api import expect, sync_playwright

from artlineage.queries import named_queries
from support import unavailable

PARAMETERS = {
    "artist": "Eva Ek",
    "source": "Dirk van Dam",
    "from": "Anna Ahl",
    "to": "Clara Cruz",
    "year": 1850,
    "start": 1800,
    "end": 1900,
    "painting": "a0",
}


def test_every_query_runs_in_neo4j_browser_and_nothing_leaves_the_machine(server, workspace, museum):
    chromium = shutil.which("chromium") or shutil.which("google-chrome") or unavailable("no Chromium on the PATH")
    museum.pairs.append(("Anna Ahl", "Clara Cruz"))
    museum.add("twin", "Eva Ek", museum.vectors["a0.jpg"])
    museum.into(workspace)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        outside = []
        page.route(
            re.compile(r"^https?://(?!127\.0\.0\.1)"), lambda route: (outside.append(route.request.url), route.abort())
        )
        page.goto(server.db.browser(open=False))
        page.get_by_test_id("password").fill(server.db.password())
        page.get_by_test_id("connect").click()
        expect(page.get_by_text("You are connected")).to_be_visible(timeout=60_000)

        def enter(text):
            page.locator("#monaco-main-editor").click()
            page.keyboard.insert_text(text)
            page.keyboard.press("Control+Enter")

        def check(cypher, count):
            enter(":clear")
            expect(page.get_by_test_id("frame")).to_have_count(0)
            enter(cypher)
            expect(page.get_by_text(f"Started streaming {count} records")).to_be_visible(timeout=30_000)

        for name, query in named_queries().items():
            values = {each.name: PARAMETERS.get(each.name, each.default) for each in query.parameters}
            count = len(workspace.query(name, values))
            assert count > 0, name
            if values:
                enter(f":param {json.dumps(values)}")
                expect(page.get_by_text("Successfully set your parameters")).to_be_visible(timeout=30_000)
            check(query.cypher, count)
        check(workspace.cypher("influences", artist="cruz", limit=2), 2)
        assert outside == []
