"""The pictures of a IIIF manifest or collection, in Presentation 2 or 3."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from artlineage.ingest.columns import plain
from artlineage.ingest.http import Client, FetchError, Refused, Unreadable
from artlineage.ingest.notes import Notes
from artlineage.link.harvest import LONGEST_SIDE, Offer
from artlineage.link.licences import plain_text, read_licence
from artlineage.link.services import Outage
from artlineage.link.values import listed
from artlineage.model.errors import ArtlineageError

Resource = Mapping[str, Any]

_FIELDS = {
    "artist": r"(?:artist|creator|maker|painter|author|people|artistmaker|künstler|artiste|auteur|vervaardiger)s?",
    "title": r"title|titel|titre",
    "date": r"date|dated|datecreated|creationdate|datestatement|dateofcreation|created|datierung|datering",
    "style": r"style|movement",
    "medium": r"medium|materials?|technique",
    "object_type": r"classification|objecttype|worktype",
    "rights": r"rights|rightsstatement|licen[cs]e|copyright|copyrightstatus|termsofuse|accessrights",
}
_ROLE = re.compile(r"([A-Za-z][A-Za-z ]{2,30}): (.+)")
_MAKER_ROLE = re.compile(r"artist|painter|maker|creator", re.IGNORECASE)
_QUALIFIER = re.compile(
    r"(?:artist )?(after|attributed to|(?:workshop|circle|follower|school|manner) of)", re.IGNORECASE
)
# "Vincent van Gogh, Dutch, 1853 - 1890" and "Gogh, Vincent van, 1853-1890"
_NAME_AND_LIFE = re.compile(
    r"(.+?)(?:, | \()((?:[A-Z][a-z]+(?:an|ish|ese|ch|iss|ek), )?(?:born |died |active |ca?\. ?)*\d{3,4}[^()]*)\)?"
)
_LIFE_ALONE = re.compile(r"^(?:[A-Z][a-z]+[,;] )?(?:[a-z]|\d)[^A-Z]*\d{3}|^[A-Z][a-z]+, born ")
_FAILURES_IN_A_ROW = 5


class Presentation:
    def __init__(self, client: Client, notes: Notes, every_canvas: bool) -> None:
        self.client, self.notes, self.every_canvas = client, notes, every_canvas
        self.unreached = 0

    def offers(self, start: str) -> Iterator[Offer]:
        """Collections may hold each other, in circles too."""
        waiting, seen, failures = [start], {start}, 0
        while waiting:
            address = waiting.pop()
            try:
                members, offers = self.client.ask(address, self._read, accept="application/ld+json, application/json")
            except FetchError as error:
                failures = 0 if isinstance(error, Refused | Unreadable) else failures + 1
                if address == start and not failures:
                    raise ArtlineageError(f"Cannot read {address} as IIIF: {error}.") from error
                if address == start or failures == _FAILURES_IN_A_ROW:
                    raise Outage(f"{address} is not available: {error}.") from error
                self.unreached += bool(failures)
                self.notes.skip(address, str(error))
                continue
            failures = 0
            if not members and not offers:
                self.notes.skip(address, "it shows no image")
            waiting += [each for each in reversed(dict.fromkeys(members)) if each not in seen]
            seen.update(members)
            yield from offers

    def _read(self, document: Any) -> tuple[list[str], list[Offer]]:
        kind = _type(document) if isinstance(document, dict) else ""
        if kind == "Collection":
            parts = ("items", "collections", "manifests", "members", "first", "next")
            return [id for part in parts for member in listed(document.get(part)) if (id := _id(member))], []
        if kind != "Manifest":
            raise Refused("it is neither a manifest nor a collection")
        canvases = document.get("items") or [
            each for first in document.get("sequences", [])[:1] for each in first["canvases"]
        ]
        # A manifest with a maker is one object. Its other canvases are details, frames and backs.
        one_object = "artist" in _fields(document) and not any("artist" in _fields(each) for each in canvases)
        if one_object and not self.every_canvas:
            canvases = canvases[:1]
        offers = (_offer(document, canvas, alone=len(canvases) == 1) for canvas in canvases)
        return [], list(filter(None, offers))


def _offer(manifest: Resource, canvas: Resource, alone: bool) -> Offer | None:
    if not (image := _image(canvas)) or not (urls := _addresses(image, canvas)):
        return None
    fields = _fields(manifest) | _fields(canvas)
    labels = (
        _fields(canvas).get("title") or canvas.get("label"),
        _fields(manifest).get("title") or manifest.get("label"),
    )
    titles = [
        " ".join(plain_text(text).split()) for label in (labels[::-1] if alone else labels) for text in _texts(label)
    ]
    names, lives = _makers(fields.get("artist", []))
    cells: dict[str, str | None] = {
        role: plain_text(fields[role][0]).partition("\n")[0]
        for role in ("date", "style", "medium", "object_type")
        if role in fields
    }
    credits = [text for part in (canvas, manifest) for text in _credits(part)]
    cells |= {
        "title": next(filter(None, titles), None),
        "artist": "|".join(names),
        "artist_dates": "|".join(lives) if any(lives) else None,
    }
    cells |= {"image_credit": plain_text(" ".join(credits[:1]))[:500]}
    # The nearest statement of rights holds. Failing any, the terms of use may name a licence.
    stated = (_texts(part.get("rights") or part.get("license")) for part in (image, canvas, manifest))
    terms = [
        *fields.get("rights", []),
        *(text for text in credits if re.search(r"://|^(?:cc|public domain)", text, re.I)),
    ]
    licence = read_licence(next(filter(None, stated), terms))
    source = _id(manifest) or urls[0]
    # Some publishers give every manifest the same canvas ids.
    id = hashlib.sha256(f"{source} {_id(canvas) or urls[0]}".encode()).hexdigest()[:16]
    return Offer(f"iiif-{id}", urls, licence, source, cells)


def _image(canvas: Resource) -> Resource | None:
    annotations = canvas.get("images") or [each for page in canvas.get("items", ()) for each in page.get("items", ())]
    for annotation in annotations:
        for body in listed(annotation.get("resource") or annotation.get("body")):
            if _type(body) == "Choice":
                body = body.get("default") or next(iter(listed(body.get("items"))), {})
            if _type(body) in ("Image", "") and _id(body):
                return body  # type: ignore[no-any-return]
    return None


def _addresses(image: Resource, canvas: Resource) -> list[str]:
    """Never the full scan where a size can be asked for. Below level 2, a server may know only widths."""
    for service in listed(image.get("service")):
        about = f"{service.get('@context')} {service.get('profile')} {_type(service)}"
        if (base := _id(service)) and re.search(r"image|level", about, re.IGNORECASE) and "level0" not in about:
            width, height = (int(image.get(side) or canvas.get(side) or LONGEST_SIDE) for side in ("width", "height"))
            side = min(LONGEST_SIDE, max(width, height))
            quality = "native" if re.search(r"ImageService1|image/1/|image-api/1", about) else "default"
            sizes = (f"!{side},{side}", f"{max(1, side * width // max(width, height))},")
            return [f"{base.rstrip('/')}/full/{size}/0/{quality}.jpg" for size in sizes]
    return list(filter(None, [_id(image)]))


def _makers(values: list[str]) -> tuple[list[str], list[str]]:
    names: list[str] = []
    lives: list[str] = []
    for line in (line for value in values for line in plain_text(value).replace("|", " ").splitlines()):
        if role := _ROLE.fullmatch(line):
            qualifier = _QUALIFIER.fullmatch(role[1])
            if not qualifier and not _MAKER_ROLE.fullmatch(role[1]):
                continue  # A sitter, a printer, a former owner.
            line = f"{qualifier[1]} {role[2]}" if qualifier else role[2]
        if names and not lives[-1] and _LIFE_ALONE.match(line):
            lives[-1] = line
        else:
            told = _NAME_AND_LIFE.fullmatch(line)
            names.append(told[1] if told else line)
            lives.append(told[2] if told else "")
    return names, lives


def _fields(resource: Resource) -> dict[str, list[str]]:
    fields: dict[str, list[str]] = defaultdict(list)
    for pair in listed(resource.get("metadata")):
        label = plain("".join(_texts(pair.get("label"))[:1]))
        if role := next((role for role, labels in _FIELDS.items() if re.fullmatch(labels, label)), None):
            fields[role] += _texts(pair.get("value"))
    return {role: texts for role, texts in fields.items() if texts}


def _credits(resource: Resource) -> list[str]:
    return _texts(resource.get("attribution") or (resource.get("requiredStatement") or {}).get("value"))


def _texts(value: Any) -> list[str]:
    """A string, a language map, or a list of tagged values: in English, else in no language, else in the first."""
    by_language: dict[str, list[Any]] = defaultdict(list)
    for each in listed(value):
        if not isinstance(each, dict):
            by_language["none"].append(each)
        elif "@value" in each:
            by_language[each.get("@language", "none")].append(each["@value"])
        else:
            by_language |= {language: listed(texts) for language, texts in each.items()}
    best = min(by_language, key=lambda tag: (not tag.startswith("en"), "none" not in tag), default="")
    return [str(text) for text in by_language[best] if str(text).strip()]


def _id(resource: Any) -> str | None:
    id = resource if isinstance(resource, str) else resource.get("id") or resource.get("@id")
    return id.encode("utf-8", "replace").decode() if isinstance(id, str) else None


def _type(resource: Resource) -> str:
    return str(resource.get("type") or resource.get("@type") or "").rpartition(":")[2]
