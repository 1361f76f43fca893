"""The one HTTP layer: an honest name, timeouts, a pace, retries that heed Retry-After, and a cache on disk."""

import hashlib
import os
import tempfile
import time
from collections.abc import Callable, Mapping
from datetime import timedelta
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import requests
from anyascii import anyascii
from requests.adapters import HTTPAdapter, Retry
from urllib3.exceptions import InvalidHeader

from artlineage.model.errors import ArtlineageError

if TYPE_CHECKING:
    from requests_cache import CachedSession

TIMEOUT = (10, 70)  # Wikidata gives up on a query after 60 s, and then says so.
LONGEST_WAIT = 120
KEPT_FOR = timedelta(days=30)
LARGEST_REPLY = 200 * 1024**2
_BUSY = (429, 500, 502, 503, 504)
_ATTEMPTS_WHEN_LAGGING = 4

Reply = TypeVar("Reply")


class FetchError(ArtlineageError):
    """The message gives the cause alone; the caller knows which address it was."""


class Refused(FetchError):
    """The server is up, and will not give this."""


class Unreadable(FetchError):
    """A reply of another shape than was expected, such as a page of apology."""


class Lagging(FetchError):
    """For a reader to raise when a reply says, in its body, to come back later."""


class _Retry(Retry):
    def get_retry_after(self, response: Any) -> float | None:
        return _wait(response.headers)


class Client:
    def __init__(
        self, folder: Path, per_second: float | None = None, contact: str | None = None, refresh: bool = False
    ) -> None:
        """`per_second` paces the requests to each host. `refresh` passes the cached replies by."""
        self.folder, self.refresh = folder, refresh
        self.contact = " ".join(anyascii(contact or os.environ.get("ARTLINEAGE_CONTACT", "")).split())
        self._adapter = _adapter(per_second)
        self.session = requests.Session()
        self._prepare(self.session)

    def close(self) -> None:
        self.session.close()
        if "_cached" in vars(self):
            self._cached.close()  # type: ignore[no-untyped-call]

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
                raise _failure("the download failed", error) from error
            return partial.replace(path)

    def ask(
        self, url: str, read: Callable[[Any], Reply], params: Mapping[str, str] | None = None, accept: str = "*/*"
    ) -> Reply:
        """A JSON reply, as `read` understands it. Only a reply that it understands stays in the cache."""
        attempts = 0
        while True:
            try:
                response = self._cached.get(
                    url, params=params, headers={"Accept": accept}, timeout=TIMEOUT, force_refresh=self.refresh
                )
            except (requests.RequestException, ValueError) as error:
                raise _failure("the request failed", error) from error
            _require_success(response)
            try:
                return _understood(response, read)
            except FetchError as error:
                self._cached.cache.delete(requests=[each.request for each in (*response.history, response)])
                attempts += 1
                if not isinstance(error, Lagging) or attempts == _ATTEMPTS_WHEN_LAGGING:
                    raise
            wait = _wait(response.headers)
            time.sleep(5 if wait is None else wait)

    @cached_property
    def _cached(self) -> "CachedSession":
        from requests_cache import CachedSession

        session = CachedSession(self.folder / "replies.sqlite", serializer="json", expire_after=KEPT_FOR)
        session.hooks["response"].append(lambda response, **_: _require_size(response, LARGEST_REPLY))
        self._prepare(session)
        return session

    def _prepare(self, session: requests.Session) -> None:
        contact = f" ({self.contact})" if self.contact else ""
        session.headers["User-Agent"] = f"artlineage/{version('artlineage')}{contact}"
        for scheme in ("http://", "https://"):
            session.mount(scheme, self._adapter)

    def _fetch(self, url: str, path: Path, most_bytes: int) -> None:
        with self.session.get(url, stream=True, timeout=TIMEOUT) as response, path.open("wb") as file:
            _require_success(response)
            _require_size(response, most_bytes)
            for chunk in response.iter_content(1 << 20):
                file.write(chunk)
                _require_size(response, most_bytes, file.tell())


def _adapter(per_second: float | None) -> HTTPAdapter:
    retries = _Retry(total=3, connect=1, backoff_factor=0.5, status_forcelist=_BUSY, raise_on_status=False)
    if chosen := os.environ.get("ARTLINEAGE_REQUESTS_PER_SECOND"):
        try:
            per_second = float(chosen)
        except ValueError:
            per_second = 0
        if not 0.001 <= per_second <= 1000:
            raise ArtlineageError(f"ARTLINEAGE_REQUESTS_PER_SECOND must be from 0.001 to 1000, not '{chosen}'.")
    if per_second is None:
        return HTTPAdapter(max_retries=retries)
    from requests_ratelimiter import LimiterAdapter

    return LimiterAdapter(per_second=per_second, max_retries=retries)


def _wait(headers: Mapping[str, str]) -> float | None:
    try:
        seconds = Retry().parse_retry_after(headers.get("Retry-After", ""))
    except InvalidHeader:
        return None
    if seconds > LONGEST_WAIT:
        raise FetchError(f"the server asks to be left alone for {seconds / 60:.0f} minutes")
    return seconds


def _failure(what: str, error: Exception) -> FetchError:
    """requests raises a ValueError for an address that can never work."""
    return (Refused if isinstance(error, ValueError) else FetchError)(f"{what} ({type(error).__name__})")


def _require_success(response: requests.Response) -> None:
    if (status := response.status_code) != 200:
        passing = status in (408, 429) or (status >= 500 and status != 501)
        raise (FetchError if passing else Refused)(f"the server answered {status}")


def _require_size(response: requests.Response, most_bytes: int, received: int = 0) -> None:
    if max(received, int(response.headers.get("Content-Length", 0))) > most_bytes:
        raise Refused(f"the file is larger than the limit of {most_bytes:,} bytes")


def _understood(response: requests.Response, read: Callable[[Any], Reply]) -> Reply:
    try:
        return read(response.json())
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Unreadable("the reply was not what that service should send") from error
