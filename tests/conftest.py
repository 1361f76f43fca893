import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import settings

from artlineage import Workspace
from artlineage.graph.database import Address, connect
from support import ROOT, Museum, unavailable

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def isolated(tmp_path_factory):
    """No test may reach a server or a workspace that the environment names."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        patch.setenv("ARTLINEAGE_WORKSPACE", str(tmp_path_factory.mktemp("default")))
        yield


@pytest.fixture(scope="session")
def shared():
    if not (ROOT.parent / "shared" / "paintings").is_dir():
        unavailable("the research data in ../shared is absent")
    return ROOT.parent / "shared"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One real Neo4j that the tests start for themselves."""
    owner = Workspace(tmp_path_factory.mktemp("server"), local=True)
    try:
        owner.db.start()
        yield owner
    finally:
        owner.db.stop()


@pytest.fixture
def workspace(server, tmp_path, monkeypatch):
    """An empty graph on that server, reached as a user's own server is. The CLI sees the same one."""
    monkeypatch.setenv("NEO4J_URI", server.db.status()["uri"][0])
    monkeypatch.setenv("NEO4J_PASSWORD", server.db.password())
    monkeypatch.setenv("ARTLINEAGE_WORKSPACE", str(tmp_path / "workspace"))
    with connect(Address.from_environment(), write=True) as session:
        session.run("MATCH (n) DETACH DELETE n").consume()
    return Workspace()


@pytest.fixture
def local(tmp_path):
    """A workspace with a server of its own, to stop or kill."""
    workspace = Workspace(tmp_path / "a lócal workspace", local=True)
    yield workspace
    workspace.db.stop()


@pytest.fixture
def museum(tmp_path):
    return Museum(tmp_path / "museum")


@pytest.fixture
def ingested(workspace, museum):
    museum.into(workspace)
    return workspace


@pytest.fixture
def site(tmp_path):
    """A web server on loopback over `site.folder`. `site.script[path]` lists replies to give first."""

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            web.requests.append((self.path, self.headers["User-Agent"]))
            if not web.script.get(self.path):
                return super().do_GET()
            status, headers, body = web.script[self.path].pop(0)
            self.send_response(status)
            for name, text in headers.items():
                self.send_header(name, text)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    (tmp_path / "site").mkdir()
    web = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "site"))
    web.folder, web.url, web.requests, web.script = tmp_path / "site", f"http://127.0.0.1:{web.server_port}", [], {}
    threading.Thread(target=web.serve_forever, args=(0.05,), daemon=True).start()
    yield web
    web.shutdown()
    web.server_close()
