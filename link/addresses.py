"""The IRIs that both kinds of linked data use, so that the two describe the same things."""

import re
from collections.abc import Iterator
from functools import cache
from urllib.parse import quote

from artlineage.graph.dictionary import PREFIXES
from artlineage.graph.snapshot import Row
from artlineage.ingest.paths import is_url
from artlineage.link.entries import NAMESPACE, identifier_in
from artlineage.link.wikidata import PROPERTY_OF_KIND
from artlineage.model.errors import ArtlineageError
from artlineage.model.holdings import INFLUENCE


class Addresses:
    def __init__(self, base: str) -> None:
        if not re.fullmatch(
            r"(?:https?://[\w.-]+(?::\d+)?(?=/|$)|urn:|tag:)(?:[\w.~:/@!$&'()*+,;=-]|%[\dA-F]{2})*#?", base, re.ASCII
        ):
            raise ArtlineageError(f"'{base}' cannot begin an IRI. Give an address such as https://example.org/art/.")
        self.base = base if base.endswith(("/", "#", ":")) else f"{base}/"

    def of(self, kind: str, *ids: str) -> str:
        return self.base + "/".join([kind, *map(_segment, ids)])


@cache
def expanded(name: str) -> str:
    prefix, _, local = name.partition(":")
    return PREFIXES[prefix] + local


def equivalents(row: Row, *properties: str) -> Iterator[str]:
    """A property's name ends in its scheme. Users can have written anything into it."""
    for name in properties:
        scheme = name.rpartition("_")[2]
        if name in row and (id := identifier_in(str(row[name]), scheme)):
            yield NAMESPACE[scheme] + id


def relation(kind: str) -> str:
    return f"wdt:{PROPERTY_OF_KIND.get(kind, PROPERTY_OF_KIND[INFLUENCE])}"


def web_address(value: object) -> str | None:
    if (
        not isinstance(value, str)
        or not is_url(value)
        or not re.match(r"\w+://[\w.-]+(?::\d+)?(?:[/?#]|$)", value, re.ASCII)
    ):
        return None
    address, mark, fragment = re.sub(r"%(?![\da-fA-F]{2})", "%25", value).partition("#")
    return mark.join(quote(part, safe="%/:?@!$&'()*+,;=") for part in ((address, fragment) if mark else (address,)))


def _segment(id: str) -> str:
    return quote(id, safe="") if id.strip(".") else id.replace(".", "%2E")
