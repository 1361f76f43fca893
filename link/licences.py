"""Whether an image may be reused freely, from what its holder says of it."""

import html
import re
from collections.abc import Iterable
from typing import NamedTuple

_ADDRESS = re.compile(r"https?://(?:www\.)?(?:creativecommons|rightsstatements)\.org/[\w./-]*[\w/]", re.IGNORECASE)
_FREE_ADDRESS = re.compile(r"creativecommons\.org/(?:publicdomain/|licenses/(?:by|by-sa|publicdomain)(?:/|$))|/NoC-US/")
_FREE_NAME = re.compile(
    r"""public[ ]domain(?:[ ]mark)?(?:[ ]1\.0)? | pd(?:m|-[\w-]+)? | no[ ]restrictions | attribution
      | cc[ -]?(?:0|zero)(?:[ ]1\.0)?(?:[ ]universal)?(?:[ ]public[ ]domain(?:[ ]de\w+)?)?
      | cc[ -]by(?:[ -]sa)?(?:[ -]\d\.\d(?:[ -](?!nc|nd)[a-z]{2,13})?)?
      | copyrighted[ ]free[ ]use | fal | gfdl(?:[ ]1\.\d)?""",
    re.IGNORECASE | re.VERBOSE,
)


class Licence(NamedTuple):
    name: str
    url: str | None
    free: bool


UNSTATED = Licence("not stated", None, False)


def plain_text(markup: str) -> str:
    """Servers send HTML in their fields."""
    text = html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", re.sub(r"<br\b[^<>]*>|</p>", "\n", markup)))
    lines = (" ".join(line.split()) for line in text.encode("utf-8", "replace").decode().splitlines())
    return "\n".join(filter(None, lines))


def read_licence(statements: Iterable[str]) -> Licence:
    """Free means public domain, or reuse with at most attribution and share-alike. The strictest address decides."""
    said = [each for each in statements if each.strip()]
    addresses = [address for each in said for address in _ADDRESS.findall(each)]
    names = [text for each in said if (text := " ".join(_ADDRESS.sub("", plain_text(each)).split()))]
    free_name = next((name for name in names if _FREE_NAME.fullmatch(name.rstrip("."))), None)
    if strict := [address for address in addresses if not _FREE_ADDRESS.search(address)]:
        return Licence(_short_name(strict[0]), strict[0], False)
    if addresses:
        return Licence(free_name or _short_name(addresses[0]), addresses[0], True)
    if free_name:
        return Licence(free_name, None, True)
    return Licence(names[0][:200], None, False) if names else UNSTATED


def _short_name(address: str) -> str:
    if terms := re.search(r"/licenses/(by[a-z-]*)/?([\d.]*)", address):
        return f"CC {terms[1].upper()} {terms[2]}".strip()
    return "CC0" if "/zero" in address else "Public domain" if "publicdomain" in address else address
