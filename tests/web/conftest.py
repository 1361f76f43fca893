import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from artlineage import Workspace
from artlineage.graph.database import Address, connect
from support import Museum, save_picture, unavailable

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def lasting(server, tmp_path_factory):
    """An empty graph that a module's tests share."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NEO4J_URI", server.db.status()["uri"][0])
        patch.setenv("NEO4J_PASSWORD", server.db.password())
        patch.setenv("ARTLINEAGE_WORKSPACE", str(tmp_path_factory.mktemp("explored")))
        with connect(Address.from_environment(), write=True) as session:
            session.run("MATCH (n) DETACH DELETE n").consume()
        yield Workspace()


@pytest.fixture(scope="module")
def shown(lasting, tmp_path_factory):
    """The small museum with pictures, markup in its texts and awkward ids, in a running explorer."""
    markup = "<script>window.hacked=1</script><b>&amp;\"'"
    museum = Museum(tmp_path_factory.mktemp("museum"))
    museum.rename("Dirk van Dam", "Dirk <b>van Dam")
    museum.lives["Fritz Few"] = (1950, 2020)
    museum.add("f0", "Fritz Few", museum.vectors["a0.jpg"] + 0.02)
    for number in range(3):
        museum.add(f"g{number}", "Gina Late", museum.vectors[f"d{number}.jpg"] + 0.03 * (number + 1))
        museum.rows[-1] |= {"date": 1990, "style": "Realism"}
    museum.lives["Gina Late"] = (1960, 2020)
    works = {row["id"]: row for row in museum.rows}
    works["b0"]["title"], works["b1"]["id"], works["b2"]["id"] = markup, "1889/../12 %2F?#", ".."
    for row in museum.rows:
        row["style"] = markup if row.get("style") == "Academic" else row.get("style")
    for seed, row in enumerate(museum.rows):
        save_picture(museum.folder / row["image"], seed)
    museum.into(lasting)
    with lasting.explore(0) as explorer:
        yield SimpleNamespace(workspace=lasting, museum=museum, url=explorer.url, markup=markup)


@pytest.fixture
def unjudged(shown):
    yield
    shown.workspace.query("MATCH ()-[v:REVIEWED]->() DELETE v", write=True)


@pytest.fixture(scope="module")
def chromium():
    program = shutil.which("chromium") or shutil.which("google-chrome") or unavailable("no Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--enable-unsafe-swiftshader"])


@pytest.fixture
def page(chromium):
    """Fails its test on a console error, a request off the machine, or a script that came from the data."""
    with chromium.new_context(viewport={"width": 1280, "height": 900}) as context:
        page, faults = context.new_page(), []
        local = ("http://127.0.0.1:", "file:", "data:", "blob:")
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
        page.expose_function("alarm", lambda: faults.append("a script from the data ran"))
        page.add_init_script("Object.defineProperty(window, 'hacked', {set: () => alarm()})")
        page.faults = faults
        yield page
    assert faults == []
