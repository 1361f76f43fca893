"""The explorer's server: on loopback, and for its own pages only."""

import logging
import re
import threading
from typing import Any, Self
from urllib.parse import unquote, urlsplit

from flask import Flask, Response, abort, request
from waitress import wasyncore
from waitress.server import create_server
from werkzeug.exceptions import HTTPException
from werkzeug.routing import BaseConverter

from artlineage.graph.server import HOST, listen
from artlineage.model.errors import ArtlineageError
from artlineage.web import browsing, finding, judging, picturing
from artlineage.web.operations import Operations
from artlineage.web.rendering import STATIC, templates
from artlineage.web.visit import Site, link

log = logging.getLogger(__name__)

USUAL_PORT = 8642
LARGEST_UPLOAD = 200 << 20
_HEADERS = {
    # Plotly compiles its WebGL programs with eval, and writes style attributes.
    "Content-Security-Policy": "default-src 'self'; script-src 'self' 'unsafe-eval'; img-src 'self' data: blob:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_EXPLANATIONS = {
    403: "The explorer answers only its own pages, and this request came from somewhere else.",
    404: "There is no such page in this collection.",
    413: f"That is too large. A picture can have up to {LARGEST_UPLOAD >> 20} MB.",
    500: "Something went wrong. The terminal that runs the explorer says what.",
}


class Explorer:
    def __init__(self, operations: Operations, port: int | None = None) -> None:
        application = create_application(operations)
        _warm_up(application, operations)
        socket = listen(port, USUAL_PORT if port is None else 0)
        self.url = f"http://{HOST}:{socket.getsockname()[1]}/"
        self._channels: dict[int, Any] = {}
        self._server: Any = create_server(
            application, self._channels, sockets=[socket], threads=8, max_request_body_size=2 * LARGEST_UPLOAD
        )
        self._thread = threading.Thread(target=self._server.run, daemon=True)
        self._thread.start()

    def wait(self) -> None:
        """Until `close` is called from another thread, or Ctrl+C is pressed."""
        while self._thread.is_alive():
            self._thread.join(0.5)  # On Windows, only a wait with a timeout notices Ctrl+C.

    def close(self) -> None:
        if self._thread.is_alive():
            self._server.task_dispatcher.shutdown()
            self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
            self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


class IdConverter(BaseConverter):
    """A catalog's id may be '1889/12' or '..'. Servers and browsers undo one escaping of those, so they get two."""

    def to_url(self, value: str) -> str:
        return super().to_url(re.sub(r"[%/\\\x00-\x1f]|^\.", lambda match: f"%{ord(match[0]):02X}", value))

    def to_python(self, value: str) -> str:
        return unquote(value)


def create_application(operations: Operations) -> Flask:
    application = Flask(__name__, static_folder=STATIC)
    application.config["MAX_CONTENT_LENGTH"] = LARGEST_UPLOAD
    application.url_map.converters["id"] = IdConverter
    application.extensions["site"] = Site(operations)
    for module in (browsing, finding, judging, picturing):
        application.register_blueprint(module.views)
    application.before_request(_refuse_outsiders)
    application.after_request(_protect)
    application.register_error_handler(HTTPException, _explain_refusal)
    application.register_error_handler(ArtlineageError, lambda error: _problem(str(error), 422))
    application.register_error_handler(Exception, _explain_failure)
    return application


def _warm_up(application: Flask, operations: Operations) -> None:
    """Neo4j takes a second or two to plan a query that it has not seen, which no visitor should wait for."""
    catalog = operations.catalog()[0]
    artists = list(catalog.painters)[:2]
    with application.test_request_context():
        addresses = [
            link("browsing.home"),
            link("finding.compare", **dict(zip("ab", artists, strict=False))),
            *(link(view, id=id) for id in artists[:1] for view in ("browsing.artist", "browsing.works")),
            *(link("browsing.painting", id=id) for id in list(catalog.labels)[:1]),
            *(link("browsing.style", id=id) for id in list(catalog.styles)[:1]),
        ]
    for address in addresses:
        application.test_client().get(address)


def _refuse_outsiders() -> None:
    """Another site's page can aim a request at loopback, or point its own host name there."""
    if not re.fullmatch(r"(127\.0\.0\.1|localhost)(:\d+)?", request.headers.get("Host", "").lower()):
        abort(Response("The explorer answers only at 127.0.0.1 and localhost.\n", 403, mimetype="text/plain"))
    own = urlsplit(request.host_url)[:2]
    senders = (request.headers[name] for name in ("Origin", "Referer") if name in request.headers)
    if request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin") or any(
        urlsplit(sender)[:2] != own for sender in senders
    ):
        abort(403)


def _protect(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response


def _explain_refusal(error: HTTPException) -> tuple[str, int]:
    code = error.code or 500
    return _problem(_EXPLANATIONS.get(code) or error.description or error.name, code)


def _explain_failure(error: Exception) -> tuple[str, int]:
    log.error("%s failed: %r", request.path, error)
    return _problem(_EXPLANATIONS[500], 500)


def _problem(message: str, status: int) -> tuple[str, int]:
    page = templates.get_template("problem.html")
    return page.render(message=message, status=status, link=link, request=request), status
