import re
import shutil

from playwright.sync_api import expect, sync_playwright

from artlineage.queries import named_queries
from support import unavailable


def test_the_guide_runs_every_query_in_neo4j_browser_and_nothing_leaves_the_machine(server, workspace, museum):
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
        expect(page.get_by_text("Who influenced whom?")).to_be_visible(timeout=60_000)
        latest = page.get_by_test_id("frame").first

        def run(block, outcome):
            frames = page.get_by_test_id("frame").count()
            block.click()
            page.keyboard.press("Control+Enter")
            expect(page.get_by_test_id("frame")).to_have_count(frames + 1)
            expect(latest).to_contain_text(outcome, timeout=30_000)
            shown = latest.text_content()
            latest.get_by_title("Close").first.click()
            expect(page.get_by_test_id("frame")).to_have_count(frames)
            return shown

        # The style sheet is in force: Browser's own would caption a painting by its id or image.
        guide = page.get_by_test_id("frame").filter(has_text="artlineage.html")
        assert re.search(r"Work ?[a-e]\d", run(guide.locator("pre.runnable"), re.compile(r"Anna ?Ahl")))
        styles = page.evaluate("JSON.parse(localStorage['neo4j.grass'])")
        assert [styles[f"node.{label}"]["caption"] for label in ("Artist", "Painting")] == ["{name}", "{title}"]
        for query in named_queries().values():
            guide.get_by_test_id("nextSlide").first.click()
            expect(guide).to_contain_text(query.question)
            *parameters, cypher = guide.locator("pre.runnable").all()
            assert cypher.text_content() == query.cypher.strip()
            for block in parameters:
                run(block, "Successfully set your parameters")
            run(cypher, re.compile(r"Started streaming [1-9]\d* records"))

        page.locator("#monaco-main-editor").click()
        page.keyboard.insert_text(workspace.cypher("influences", artist="cruz", limit=2))
        page.keyboard.press("Control+Enter")
        expect(latest).to_contain_text("Started streaming 2 records", timeout=30_000)
        assert outside == []
