"""Backups of the local server, in Neo4j's own dump format."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from artlineage.graph.server import LocalServer
from artlineage.model.errors import ArtlineageError


def back_up(server: LocalServer, target: Path) -> None:
    if not server.exists:
        raise ArtlineageError("This workspace has no database to back up.")
    if target.exists():
        raise ArtlineageError(f"{target} already exists. Give a new file's name.")
    if not target.parent.is_dir():
        raise ArtlineageError(f"The folder {target.parent} does not exist.")
    with _stopped(server):
        _dump(server, target)


def restore(server: LocalServer, backup: Path) -> Path | None:
    """Load beside the present data, and swap only when that has worked. Returns a backup of what was replaced."""
    if not backup.is_file():
        raise ArtlineageError(f"{backup} does not exist.")
    server.prepare()
    with tempfile.TemporaryDirectory(dir=server.home, prefix="restore-") as folder:
        scratch, had_data = Path(folder), server.exists
        shutil.copyfile(backup, scratch / "neo4j.dump")
        try:
            server.admin("database", "load", "neo4j", f"--from-path={scratch}", home=scratch)
        except ArtlineageError as error:
            raise ArtlineageError(f"{backup} could not be loaded, and nothing was changed. {error}") from error
        replaced = server.home.parent / f"before-restore-{datetime.now():%Y%m%d-%H%M%S}.dump"
        with _stopped(server):
            if had_data:
                _dump(server, replaced)
            # The system database holds the password, and stays.
            for part in ("databases/system", "transactions/system", "dbms"):
                shutil.copytree(server.data / part, scratch / "data" / part, dirs_exist_ok=True)
            shutil.rmtree(server.restored_data, ignore_errors=True)
            (scratch / "data").rename(server.restored_data)
            server.data.rename(scratch / "replaced")
            server.restored_data.rename(server.data)
    return replaced if had_data else None


@contextmanager
def _stopped(server: LocalServer) -> Iterator[None]:
    with server.lock:
        was_running = server.running()
        server.start()  # Only a store that was shut down cleanly can be dumped, and starting recovers it.
        server.stop()
        try:
            yield
        finally:
            if was_running:
                server.start()


def _dump(server: LocalServer, target: Path) -> None:
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as scratch:
        server.admin("database", "dump", "neo4j", f"--to-path={Path(scratch).absolute()}")
        Path(scratch, "neo4j.dump").replace(target)
