"""The one HTTP layer: an honest name, timeouts, retries that heed Retry-After, and files that are whole or absent."""

import hashlib
import os
import tempfile
from importlib.metadata import version
from pathlib import Path

import requests
from requests.adapters import HTTPAdapter, Retry

from artlineage.model.errors import ArtlineageError

TIMEOUT = (10, 60)


class FetchError(ArtlineageError):
    """The message gives the cause alone; the caller knows which address it was."""


class Client:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.session = requests.Session()
        contact = os.environ.get("ARTLINEAGE_CONTACT")
        self.session.headers["User-Agent"] = f"artlineage/{version('artlineage')}" + (
            f" ({contact})" if contact else ""
        )
        retries = Retry(
            total=3, connect=1, backoff_factor=0.5, status_forcelist=(429, 500, 502, 503, 504), raise_on_status=False
        )
        for scheme in ("http://", "https://"):
            self.session.mount(scheme, HTTPAdapter(max_retries=retries))

    def download(self, url: str, most_bytes: int) -> Path:
        """Fetch an address once. The file is named by a hash, never by anything that a server says."""
        path = self.folder / hashlib.sha256(url.encode()).hexdigest()
        if path.exists():
            return path
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
            partial = Path(scratch, "partial")
            try:
                self._fetch(url, partial, most_bytes)
            except (requests.RequestException, ValueError) as error:
                raise FetchError(f"the download failed ({type(error).__name__})") from error
            return partial.replace(path)

    def _fetch(self, url: str, path: Path, most_bytes: int) -> None:
        too_large = FetchError(f"the file is larger than the limit of {most_bytes:,} bytes")
        with self.session.get(url, stream=True, timeout=TIMEOUT) as response, path.open("wb") as file:
            if response.status_code != 200:
                raise FetchError(f"the server answered {response.status_code}")
            if int(response.headers.get("Content-Length", 0)) > most_bytes:
                raise too_large
            for chunk in response.iter_content(1 << 20):
                file.write(chunk)
                if file.tell() > most_bytes:
                    raise too_large
