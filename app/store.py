"""A workspace's files and database, and the turns that commands take at them."""

import logging
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, ReadWriteLock, Timeout
from neo4j import Session
from platformdirs import user_data_path

from artlineage.graph import edges
from artlineage.graph.capacity import transaction_limit
from artlineage.graph.database import Address, Halted, connect, fetch
from artlineage.graph.schema import KEY, Summary, ensure_schema, ensure_vector_index, read_summary
from artlineage.graph.server import USERNAME, LocalServer
from artlineage.graph.sync import Sync
from artlineage.model.errors import ArtlineageError

if TYPE_CHECKING:
    from artlineage.ingest.cache import Cache

log = logging.getLogger(__name__)


def default_workspace() -> Path:
    return Path(os.environ.get("ARTLINEAGE_WORKSPACE") or user_data_path("artlineage") / "default")


class Store:
    def __init__(self, path: Path, external: Address | None) -> None:
        self.path = path
        self.external = external
        self.server = LocalServer(path / "neo4j")
        self.downloads = path / "downloads"

    @property
    def _has_database(self) -> bool:
        return self.external is not None or self.server.exists

    def address(self) -> Address:
        return self.external or Address(self.server.start().uri, USERNAME, self.server.password, "neo4j")

    @contextmanager
    def cache(self) -> Iterator["Cache"]:
        from artlineage.ingest.cache import Cache

        with closing(Cache(self.path / "cache.sqlite")) as cache:
            yield cache

    def summary(self) -> Summary:
        """Starts no server for a workspace that has never had one."""
        if not self._has_database:
            return Summary()
        with self.session() as session:
            return read_summary(session)

    @contextmanager
    def session(self, write: bool = False) -> Iterator[Session]:
        """Neo4j shows a commit piece by piece to a query that is under way, so a commit waits for these sessions."""
        with (
            self._visibility() as lock,
            # A user's write may wait for an ingest's locks, so it must not also hold up that ingest's commit.
            self._turn() if write else lock.read_lock(),
            self._connect(write) as session,
        ):
            yield session

    @contextmanager
    def reading(self) -> Iterator[tuple[Session, Summary]]:
        if not self._has_database:
            raise self.empty()
        with self.session() as session:
            summary = read_summary(session)
            if summary.model is None:
                raise self.empty()
            yield session, summary

    @contextmanager
    def writing(self) -> Iterator[Sync]:
        """One transaction: whatever stops it, the graph is the old one or the new one."""
        with self._turn(), self._connect(write=True) as session:
            read_summary(session)
            ensure_schema(session)
            limit = float("inf") if self.external else transaction_limit(session)
            with session.begin_transaction() as tx:
                # Other workspaces may use the same server, so the turn is taken in the graph too.
                fetch(tx, f"MERGE (l:Ledger {{{KEY}: 'ledger'}}) SET l.turn = true REMOVE l.turn")
                sync = Sync(tx, edges.ALL, limit)
                yield sync
                if sync.changes:
                    with self._visibility() as lock, lock.write_lock():
                        tx.commit()
                else:
                    tx.rollback()
            ensure_vector_index(session, read_summary(session).dimensions)

    @contextmanager
    def alone(self) -> Iterator[None]:
        """For work that stops the server."""
        with self._turn(), self._visibility() as lock, lock.write_lock():
            yield

    def empty(self) -> ArtlineageError:
        where = self.external.uri if self.external else self.path
        return ArtlineageError(f"There is no collection in {where}. Run `artlineage ingest`, or try `artlineage demo`.")

    @contextmanager
    def _connect(self, write: bool) -> Iterator[Session]:
        try:
            with connect(self.address(), write) as session:
                yield session
        except Halted:
            if not self.external:
                self.server.stop(grace=0)  # The next command starts it, and starting recovers it.
            raise

    @contextmanager
    def _turn(self) -> Iterator[None]:
        self.path.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.path / "writer.lock")
        try:
            lock.acquire(timeout=1)
        except Timeout:
            log.info("Waiting for another command on this workspace")
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def _visibility(self) -> "closing[ReadWriteLock]":
        self.path.mkdir(parents=True, exist_ok=True)
        return closing(ReadWriteLock(self.path / "commit.lock", is_singleton=False))
