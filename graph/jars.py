"""Neo4j's jars: downloaded once into the user's cache, and checked against the committed sums at every start."""

import hashlib
import logging
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from artlineage.model.errors import ArtlineageError

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Jar:
    coordinates: str
    sha256: str

    @property
    def file_name(self) -> str:
        return f"{self.coordinates.replace(':', '-')}.jar"

    @property
    def is_browser(self) -> bool:
        return ":neo4j-browser:" in self.coordinates

    def is_at(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def listed_jars() -> list[Jar]:
    lines = Path(__file__).with_name("jars.txt").read_text("utf-8").splitlines()
    return [Jar(*line.split()) for line in lines if not line.startswith("#")]


def jar_folder() -> Path:
    """Named after the list, since every jar in it lands on the class path."""
    digest = hashlib.sha256("".join(jar.sha256 for jar in listed_jars()).encode()).hexdigest()[:8]
    return Path(os.environ.get("ARTLINEAGE_CACHE") or user_cache_path("artlineage")).absolute() / f"neo4j-{digest}"


def has_browser() -> bool:
    return any(jar.is_browser and (jar_folder() / jar.file_name).exists() for jar in listed_jars())


def ensure_jars(jars: list[Jar], folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "download.lock"), ThreadPoolExecutor(8) as pool:
        sound = pool.map(lambda jar: jar.is_at(folder / jar.file_name), jars)
        missing = [jar for jar, present in zip(jars, sound, strict=True) if not present]
        if missing:
            log.info("Downloading Neo4j (%d files) to %s", len(missing), folder)
            list(pool.map(lambda jar: _download(jar, folder), missing))
    return folder


def _download(jar: Jar, folder: Path) -> None:
    from jgo.maven import MavenContext

    group, artifact, version, *classifier = jar.coordinates.split(":")
    mirror = os.environ.get("ARTLINEAGE_MAVEN_URL")
    (folder / jar.file_name).unlink(missing_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        maven = MavenContext(
            repo_cache=Path(scratch), remote_repos={"mirror": mirror.rstrip("/")} if mirror else None, timeout=120
        )
        try:
            path = maven.project(group, artifact).at_version(version).artifact(*classifier).resolve()
            if not jar.is_at(path):
                raise ValueError("it does not match its checksum")
        except (OSError, RuntimeError, ValueError) as error:
            if not jar.is_browser:
                raise ArtlineageError(f"Cannot download {jar.coordinates}: {error}. Run again to resume.") from error
            log.warning("Neo4j Browser could not be downloaded; everything else will work.")
        else:
            path.replace(folder / jar.file_name)
