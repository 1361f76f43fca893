"""A connection to Neo4j, whose failures read as one line."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from neo4j import READ_ACCESS, WRITE_ACCESS, GraphDatabase, Record, Session, Transaction
from neo4j.exceptions import AuthError, DriverError, Neo4jError, ServiceUnavailable, SessionExpired

from artlineage.model.errors import ArtlineageError

Runner = Session | Transaction


class Halted(ArtlineageError):
    """The server is up, but will do nothing more until it is restarted."""


@dataclass(frozen=True)
class Address:
    uri: str
    username: str
    password: str | None = field(repr=False)
    database: str | None = None

    @classmethod
    def from_environment(cls) -> "Address | None":
        if not (uri := os.environ.get("NEO4J_URI")):
            return None
        if "@" in uri:
            raise ArtlineageError("NEO4J_URI must not hold a user or password. Use NEO4J_USERNAME and NEO4J_PASSWORD.")
        username, database = os.environ.get("NEO4J_USERNAME") or "neo4j", os.environ.get("NEO4J_DATABASE") or None
        return cls(uri, username, os.environ.get("NEO4J_PASSWORD"), database)


@contextmanager
def connect(address: Address, write: bool = False) -> Iterator[Session]:
    """Without `write`, the server itself refuses every change."""
    auth = None if address.password is None else (address.username, address.password)
    try:
        with (
            GraphDatabase.driver(
                address.uri, auth=auth, telemetry_disabled=True, notifications_min_severity="OFF", connection_timeout=15
            ) as driver,
            driver.session(
                database=address.database, default_access_mode=WRITE_ACCESS if write else READ_ACCESS, fetch_size=5000
            ) as session,
        ):
            yield session
    except AuthError as error:
        raise ArtlineageError(f"Neo4j at {address.uri} refused the password for '{address.username}'.") from error
    except (ServiceUnavailable, SessionExpired) as error:
        raise ArtlineageError(
            f"Neo4j at {address.uri} is not answering. Check that it is up, then run again."
        ) from error
    except Neo4jError as error:
        if re.search(
            r"Could not append|needs to be restarted|not currently available|Could not apply", error.message or ""
        ):
            raise Halted(
                f"Neo4j at {address.uri} cannot write its files. If its disk is full, free some space and run again."
            ) from error
        raise ArtlineageError(_explain(error)) from error
    except DriverError as error:
        raise ArtlineageError(f"Cannot use Neo4j at {address.uri}: {error}") from error


def fetch(runner: Runner, cypher: str, **parameters: Any) -> list[Record]:
    return list(runner.run(cypher, parameters))


def gather(runner: Runner, match: str, columns: str, **parameters: Any) -> list[list[Any]]:
    """Many short rows. The driver reads one long list several times faster than as many records."""
    rows: list[list[Any]] = fetch(runner, f"{match} RETURN collect([{columns}])", **parameters)[0][0]
    return rows


def _explain(error: Neo4jError) -> str:
    if (error.code or "").endswith("AccessMode"):
        return "This query would change the graph. Add --write to allow that."
    if "OutOfMemory" in (error.code or ""):
        return "Neo4j ran out of memory, and nothing was changed. Lower --top, or raise its heap (ARTLINEAGE_HEAP)."
    # The lines after the position only repeat the query.
    return "Neo4j: " + " ".join(re.split(r'\r?\n"', error.message or str(error))[0].split())
