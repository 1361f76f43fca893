"""A workspace's own Neo4j, run as a separate process on loopback."""

import json
import logging
import os
import re
import secrets
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import psutil
from filelock import FileLock

from artlineage.graph import browser_guide
from artlineage.graph.jars import ensure_jars, jar_folder, listed_jars
from artlineage.graph.java import find_java
from artlineage.model.errors import ArtlineageError

log = logging.getLogger(__name__)

HOST = "127.0.0.1"
USERNAME = "neo4j"
_PATIENCE = 600
_OPENS = [f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")]
_SETTINGS = """\
# Written anew at every start.
server.default_listen_address={host}
server.default_advertised_address={host}
server.bolt.listen_address={host}:{bolt}
server.bolt.advertised_address={host}:{bolt}
server.http.listen_address={host}:{http}
server.http.advertised_address={host}:{http}
dbms.security.auth_enabled=true
dbms.usage_report.enabled=false
client.allow_telemetry=false
server.bolt.telemetry.enabled=false
# Whatever the settings above say, Browser loads analytics, a feedback widget and fonts from other hosts.
dbms.security.http_static_content_security_policy_header=default-src 'self' data: blob:; \
style-src 'self' 'unsafe-inline'; connect-src 'self' ws://{host}:{bolt} ws://localhost:{bolt}; \
base-uri 'none'; object-src 'none'; frame-ancestors 'none'
browser.remote_content_hostname_whitelist=http://{host}:{http},{host}
browser.post_connect_cmd={opening}
server.directories.import=import
dbms.security.allow_csv_import_from_file_urls=false
server.memory.pagecache.size=512m
db.tx_log.rotation.retention_policy=keep_none
db.tx_log.preallocate=false
# A commit that meets a full disk leaves a torn end on the log, with which the database would never open again.
internal.dbms.tx_log.fail_on_corrupted_log_files=false
internal.dbms.bolt.netty_server_shutdown_quiet_period=0
"""


@dataclass
class State:
    bolt: int = 0
    http: int = 0
    pid: int = 0
    ready: bool = False

    @property
    def uri(self) -> str:
        return f"bolt://{HOST}:{self.bolt}"

    @property
    def browser_url(self) -> str:
        return f"http://{HOST}:{self.http}/browser/?dbms=bolt://{USERNAME}@{HOST}:{self.bolt}"


class LocalServer:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.password_file = home / "password"
        self.data = home / "data"
        self.restored_data = home / "data.restored"
        self._console = home / "console.log"
        self._home_argument = f"--home-dir={home}"
        self.lock = FileLock(home / "server.lock")

    @property
    def exists(self) -> bool:
        return self.data.exists() or self.restored_data.exists()

    @property
    def password(self) -> str:
        return self.password_file.read_text("utf-8").strip()

    def running(self) -> State | None:
        state = self._state()
        return state if state.ready and self._is_ours(state.pid) else None

    def start(self, bolt: int | None = None, http: int | None = None) -> State:
        """Start the server unless it is up, and wait for it."""
        if not (state := self.running()):
            self.prepare()
            with self.lock:
                state = self.running() or self._start(bolt, http)
        if bolt not in (None, state.bolt) or http not in (None, state.http):
            raise ArtlineageError(f"Neo4j is already running on ports {state.bolt} and {state.http}. Stop it first.")
        return state

    def stop(self, grace: float = 90) -> bool:
        """Returns whether it was running. On a full disk Neo4j never finishes stopping; a kill loses nothing."""
        if not self.home.exists():
            return False
        with self.lock:
            if not (process := self._process()):
                return False
            with suppress(psutil.NoSuchProcess):
                process.terminate()
                deadline = time.monotonic() + grace
                while _is_alive(process):
                    if time.monotonic() > deadline:
                        process.kill()
                    time.sleep(0.05)
            return True

    def prepare(self) -> None:
        self.home.mkdir(parents=True, exist_ok=True)
        self.home.chmod(0o700)

    def admin(self, *arguments: str, home: Path | None = None) -> None:
        """Run neo4j-admin, on this server's files or on another home."""
        home = home or self.home
        (home / "conf").mkdir(exist_ok=True)
        (home / "conf" / "neo4j.conf").touch()
        done = subprocess.run(
            [*self._java(), "org.neo4j.cli.AdminTool", *arguments],
            env=_environment() | {"NEO4J_HOME": str(home), "NEO4J_CONF": str(home / "conf")},
            cwd=home,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        if done.returncode:
            raise ArtlineageError(f"neo4j-admin {' '.join(arguments[:2])} failed: {_cause(done.stdout + done.stderr)}")

    def _start(self, bolt: int | None, http: int | None) -> State:
        state = self._state()
        # A command that was killed while waiting leaves its server coming up.
        process = self._process() or self._launch(state, bolt, http)
        deadline = time.monotonic() + _PATIENCE
        while not re.search(r"INFO +Started\.", output := self._console.read_text("utf-8", "replace")):
            if not _is_alive(process) or time.monotonic() > deadline:
                raise ArtlineageError(f"Neo4j did not start: {_cause(output)} (see {self._console})")
            time.sleep(0.05)
        state.pid, state.ready = process.pid, True
        self._save(state)
        log.info("Neo4j is running at %s, and stays up until `artlineage db stop`.", state.uri)
        return state

    def _launch(self, state: State, bolt: int | None, http: int | None) -> psutil.Process:
        java = self._java()
        log.info("Starting Neo4j in %s", self.home)
        if not self.data.exists() and self.restored_data.exists():  # A restore was stopped between its two renames.
            self.restored_data.rename(self.data)
        with listen(bolt, state.bolt) as for_bolt, listen(http, state.http) as for_http:
            state.bolt, state.http = for_bolt.getsockname()[1], for_http.getsockname()[1]
        state.ready = False
        self._save(state)
        conf = self.home / "conf"
        conf.mkdir(exist_ok=True)
        opening = browser_guide.opening_commands(f"http://{HOST}:{state.http}")
        settings = _SETTINGS.format(host=HOST, bolt=state.bolt, http=state.http, opening=opening)
        (conf / "neo4j.conf").write_text(settings, "utf-8")
        if not (self.data / "databases" / "system").exists():
            self.password_file.touch(0o600)
            self.password_file.write_text(secrets.token_hex(24), "utf-8")
            # Read from the file, the password stays out of the process list.
            self.admin("dbms", "set-initial-password", f"@{self.password_file}")
        heap = os.environ.get("ARTLINEAGE_HEAP") or f"{min(psutil.virtual_memory().total // 2, 24 << 30) >> 20}m"
        options = [f"-Xmx{heap}", "-XX:+ExitOnOutOfMemoryError", "-XX:+UseG1GC", "-XX:G1PeriodicGCInterval=60000"]
        entry = ["org.neo4j.server.CommunityEntryPoint", self._home_argument, f"--config-dir={conf}", "--console-mode"]
        detached = 0
        if sys.platform == "win32":
            detached = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
        with self._console.open("wb") as console:
            return psutil.Popen(
                [*java, *options, *entry],
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=subprocess.STDOUT,
                cwd=self.home,
                env=_environment(),
                start_new_session=True,
                creationflags=detached,
            )

    def _java(self) -> list[str]:
        folder = ensure_jars(listed_jars(), jar_folder())
        browsers = [folder / jar.file_name for jar in listed_jars() if jar.is_browser]
        class_path = [*(browser_guide.with_guide(jar) for jar in browsers if jar.exists()), folder / "*"]
        return [find_java(), *_OPENS, "-cp", os.pathsep.join(map(str, class_path))]

    def _process(self) -> psutil.Process | None:
        pid = next(filter(self._is_ours, [self._state().pid, *psutil.pids()]), None)
        return psutil.Process(pid) if pid else None

    def _is_ours(self, pid: int) -> bool:
        """A pid alone proves nothing after a reboot, or in a copy of the workspace."""
        try:
            return pid > 0 and self._home_argument in psutil.Process(pid).cmdline()
        except psutil.Error:
            return False

    def _state(self) -> State:
        try:
            return State(**json.loads((self.home / "server.json").read_bytes()))
        except (FileNotFoundError, ValueError):
            return State()

    def _save(self, state: State) -> None:
        partial = self.home / "server.partial"
        partial.write_text(json.dumps(asdict(state)), "utf-8")
        partial.replace(self.home / "server.json")


def _environment() -> dict[str, str]:
    """Variables meant for the user's own Neo4j must not steer this one."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    # In a plain C locale, Java cannot open a path with an accent in it.
    return environment | ({"LC_ALL": "C.UTF-8"} if sys.platform == "linux" else {})


def _is_alive(process: psutil.Process) -> bool:
    try:
        process.wait(0)
    except psutil.TimeoutExpired:
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    return False


def listen(demanded: int | None, usual: int) -> socket.socket:
    """On the port that the user demands; else the usual one, so that bookmarks keep working; else any."""
    for port in [demanded] if demanded else [usual, 0]:
        with suppress(OSError, OverflowError):
            return socket.create_server((HOST, port))
    raise ArtlineageError(f"Port {demanded} is in use. Choose another, or leave the choice to artlineage.")


def _cause(output: str) -> str:
    lines = [line.strip() for line in output.splitlines() if line.strip() and not line.startswith("\t")]
    telling = [line for line in lines if re.search(r"Caused by|ERROR|Error|Exception|[Ff]ailed", line)]
    return (telling or lines or ["it gave no reason"])[-1][:300]
