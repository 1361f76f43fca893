"""Where the outside services are, and the two protocols that they speak: MediaWiki's API and SPARQL."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar

from artlineage.ingest.http import Client, FetchError, Lagging, Reply
from artlineage.model.errors import ArtlineageError

WIKIMEDIA_PER_SECOND = 3
MUSEUM_PER_SECOND = 1
PAGE = 500

Item = TypeVar("Item")
Row = dict[str, str]


class Outage(ArtlineageError):
    """A service gave no answer, which is not the answer "nothing"."""


class NoSuchItem(FetchError):
    """MediaWiki refuses a whole request for one id that has never been issued."""


@dataclass(frozen=True)
class Service:
    title: str
    setting: str
    default: str

    def ask(self, client: Client, read: Callable[[Any], Reply], params: Mapping[str, str], accept: str) -> Reply:
        try:
            return client.ask(os.environ.get(self.setting) or self.default, read, params, accept)
        except NoSuchItem:
            raise
        except FetchError as error:
            raise Outage(f"{self.title} is not available: {error}.") from error


WIKIDATA_API = Service("Wikidata", "ARTLINEAGE_WIKIDATA_API", "https://www.wikidata.org/w/api.php")
WIKIDATA_SPARQL = Service("Wikidata's query service", "ARTLINEAGE_WIKIDATA_SPARQL", "https://query.wikidata.org/sparql")
COMMONS_API = Service("Wikimedia Commons", "ARTLINEAGE_COMMONS_API", "https://commons.wikimedia.org/w/api.php")
GETTY_SPARQL = Service("Getty", "ARTLINEAGE_GETTY_SPARQL", "https://vocab.getty.edu/sparql.json")


def call(client: Client, service: Service, read: Callable[[Any], Reply], **params: str) -> Reply:
    """MediaWiki sends its errors with the status 200."""

    def checked(reply: Any) -> Reply:
        if error := reply.get("error"):
            kinds = {"maxlag": Lagging, "ratelimited": Lagging, "no-such-entity": NoSuchItem}
            raise kinds.get(error["code"], FetchError)(f"it answered '{error['code']}' ({error.get('info', '')[:200]})")
        return read(reply)

    return service.ask(client, checked, params | {"format": "json", "maxlag": "5"}, "application/json")


def select(client: Client, service: Service, query: str) -> Iterator[Row]:
    """The rows of an ordered query, a page at a time as they are wanted. An unbound variable is absent."""

    def rows(reply: Any) -> list[Row]:
        return [{name: str(term["value"]) for name, term in row.items()} for row in reply["results"]["bindings"]]

    previous = None
    for offset in count(0, PAGE):
        paged = " ".join(query.split()) + f" LIMIT {PAGE}" + (f" OFFSET {offset}" if offset else "")
        page = service.ask(client, rows, {"query": paged}, "application/sparql-results+json")
        if page == previous:
            raise Outage(f"{service.title} sends the same page of results again and again.")
        yield from page
        if len(page) < PAGE:
            return
        previous = page


def literal(text: str) -> str:
    """Text as a SPARQL string. A backslash is dropped, since SPARQL reads \\u escapes even before it parses."""
    return '"' + " ".join(text.replace("\\", " ").split()).replace('"', '\\"') + '"'


def batches(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def last_part(address: str) -> str:
    return address.rpartition("/")[2]
