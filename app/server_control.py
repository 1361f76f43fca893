"""`Workspace.db`: the local server."""

import logging
import webbrowser
from pathlib import Path

import pandas as pd

from artlineage.frames import frame
from artlineage.graph import backup
from artlineage.graph.jars import has_browser
from artlineage.graph.server import USERNAME
from artlineage.model.errors import ArtlineageError
from artlineage.store import Store

log = logging.getLogger(__name__)


class ServerControl:
    def __init__(self, store: Store) -> None:
        self._store = store

    def start(self, bolt_port: int | None = None, http_port: int | None = None) -> pd.DataFrame:
        """Start the workspace's Neo4j, and return its status. It runs until stopped."""
        if not self._store.external:
            self._store.server.start(bolt_port, http_port)
        return self.status()

    def stop(self) -> bool:
        """Stop the workspace's Neo4j, and return whether it was running. A server named by NEO4J_URI is left alone."""
        return self._store.server.stop()

    def status(self) -> pd.DataFrame:
        """One row that says whether the server is up and how to reach it. Starts nothing."""
        store = self._store
        row: dict[str, object] = {"workspace": str(store.path), "running": False, "managed": not store.external}
        if store.external:
            store.summary()
            row |= {"running": True, "uri": store.external.uri, "username": store.external.username}
        elif state := store.server.running():
            row |= {"running": True, "uri": state.uri, "username": USERNAME, "pid": state.pid}
            row |= {
                "browser": state.browser_url if has_browser() else None,
                "password_file": str(store.server.password_file),
            }
        return frame([row], ("workspace", "running", "managed", "uri", "username", "password_file", "browser", "pid"))

    def password(self) -> str:
        """The local server's password, for a driver or a tool of your own."""
        self._require_local("shows the password of")
        self._store.server.start()
        return self._store.server.password

    def browser(self, open: bool = True) -> str | None:
        """Open Neo4j Browser on the workspace's server. Returns its address, or None if there is no local Browser."""
        address = self._store.address()
        if self._store.external or not has_browser():
            log.warning(
                "Connect Neo4j Desktop or the hosted Neo4j Browser to %s as '%s'.", address.uri, address.username
            )
            return None
        url = self._store.server.start().browser_url
        if open:
            webbrowser.open(url)
        return url

    def backup(self, file: str | Path) -> Path:
        """Write the whole graph, with all that users added, to a new file. The server pauses meanwhile."""
        self._require_local("backs up")
        with self._store.alone():
            backup.back_up(self._store.server, Path(file))
        return Path(file)

    def restore(self, file: str | Path) -> Path | None:
        """Replace the graph with a backup. Returns the file in which the replaced graph was saved."""
        self._require_local("restores")
        with self._store.alone():
            return backup.restore(self._store.server, Path(file))

    def _require_local(self, does: str) -> None:
        if self._store.external:
            raise ArtlineageError(f"artlineage {does} only its own server, and NEO4J_URI names another.")
