"""An artist's paintings: Wikidata lists them, and Commons has their images and licences."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Any
from urllib.parse import unquote

from artlineage.ingest.http import Client
from artlineage.ingest.notes import Notes
from artlineage.link.entries import NAMESPACE, identifier_in
from artlineage.link.harvest import LONGEST_SIDE, Offer
from artlineage.link.licences import plain_text, read_licence
from artlineage.link.services import COMMONS_API, WIKIDATA_SPARQL, Row, call, last_part, select

# Commons allows 50, but that many long titles overflow an address.
_TITLES_AT_ONCE = 20
_MOST_CONTINUATIONS = 100
_IS_PAINTING = "wdt:P31/wdt:P279* wd:Q3305213"
# These qualify a creator: attributed to, workshop of, follower of, circle of, manner of, forgery after, possibly,
# school of, after a work by, and the nature and circumstances of the statement.
_DOUBTS = "|".join(f"pq:P{number}" for number in (1773, 1774, 1775, 1776, 1777, 1778, 1779, 1780, 1877, 5102, 1480))


def painters_of(client: Client, movement: str, most: int) -> list[str]:
    """The movement's best known members who have a painting with an image."""
    query = f"""SELECT DISTINCT ?artist ?sites {{
        ?artist wdt:P135 wd:{movement}; wdt:P31 wd:Q5; wikibase:sitelinks ?sites .
        FILTER EXISTS {{ ?work wdt:P170 ?artist; wdt:P18 ?image; wdt:P31 wd:Q3305213 }}
    }} ORDER BY DESC(?sites) ?artist"""
    return [last_part(row["artist"]) for row in islice(select(client, WIKIDATA_SPARQL, query), most)]


def paintings_by(client: Client, artist: str, notes: Notes) -> Iterator[Offer]:
    """The best known first, and only those that are the artist's beyond doubt. Asks for more as more are wanted."""
    query = f"""SELECT DISTINCT ?work ?sites ?image ?title ?made ?precision ?style {{
        ?creator ps:P170 wd:{artist}; a wikibase:BestRank .
        ?work p:P170 ?creator; {_IS_PAINTING}; wdt:P18 ?image; wikibase:sitelinks ?sites .
        FILTER NOT EXISTS {{ ?creator {_DOUBTS} ?doubt }}
        OPTIONAL {{ ?work rdfs:label ?title FILTER(LANG(?title) IN ("en", "mul")) }}
        OPTIONAL {{ ?work p:P571 ?inception . ?inception a wikibase:BestRank; psv:P571 ?time .
                   ?time wikibase:timeValue ?made; wikibase:timePrecision ?precision }}
        OPTIONAL {{ ?work wdt:P135/rdfs:label ?style FILTER(LANG(?style) = "en") }}
    }} ORDER BY DESC(?sites) ?work ?image ?title ?made ?style"""
    works = (list(rows) for _, rows in groupby(select(client, WIKIDATA_SPARQL, query), key=lambda row: row["work"]))
    while batch := list(islice(works, _TITLES_AT_ONCE)):
        titles = ["File:" + unquote(last_part(rows[0]["image"])).replace("|", " ") for rows in batch]
        files = image_info(client, titles)
        for rows, title in zip(batch, titles, strict=True):
            if (item := identifier_in(rows[0]["work"], "wikidata")) and title in files:
                yield _offer(item, rows, files[title])
            else:
                notes.skip(rows[0]["work"], f"Commons has no {title}")


def image_info(client: Client, titles: Sequence[str]) -> dict[str, Any]:
    """By the title asked for. A missing file is left out."""

    def read(reply: Any) -> tuple[dict[str, str], dict[str, Any], dict[str, str]]:
        answer = reply["query"]
        renamed = {each["from"]: each["to"] for step in ("normalized", "redirects") for each in answer.get(step, ())}
        found = {page["title"]: page["imageinfo"][0] for page in answer["pages"].values() if page.get("imageinfo")}
        return renamed, {title: info for title, info in found.items() if info.get("url")}, reply.get("continue", {})

    options = {"action": "query", "prop": "imageinfo", "titles": "|".join(titles), "redirects": "1"}
    options |= {"iiprop": "url|extmetadata", "iiurlwidth": str(LONGEST_SIDE)}
    options["iiextmetadatafilter"] = "LicenseShortName|LicenseUrl|NonFree|Artist|Attribution"
    renamed, files, further = dict[str, str](), dict[str, Any](), dict[str, str]()
    for _ in range(_MOST_CONTINUATIONS):
        asked = further
        more_names, more_files, further = call(client, COMMONS_API, read, **options | asked)
        renamed, files = renamed | more_names, more_files | files
        final = {title: renamed.get(step := renamed.get(title, title), step) for title in titles}
        # Once every file is there, going on would only page through older uploads.
        if further in ({}, asked) or files.keys() >= set(final.values()):
            break
    return {title: files[name] for title, name in final.items() if name in files}


def _offer(item: str, rows: Sequence[Row], info: Any) -> Offer:
    about = {name: str(field["value"]) for name, field in (info.get("extmetadata") or {}).items()}
    licence = read_licence([about.get("LicenseShortName", ""), about.get("LicenseUrl", "")])
    if about.get("NonFree", "").lower() in ("1", "true"):
        licence = licence._replace(free=False)
    dates = dict.fromkeys(_date(row["made"], int(row["precision"])) for row in rows if "made" in row)
    cells = {
        "title": rows[0].get("title"),
        "date": " or ".join(filter(None, dates)),
        "style": "|".join(
            dict.fromkeys(row["style"][0].upper() + row["style"][1:] for row in rows if row.get("style"))
        ),
        "object_wikidata": item,
        "image_credit": plain_text(about.get("Attribution") or about.get("Artist", ""))[:500],
    }
    source = info.get("descriptionurl") or NAMESPACE["wikidata"] + item
    return Offer(item, [info.get("thumburl") or info["url"]], licence, source, cells)


def _date(time: str, precision: int) -> str | None:
    """As a catalog would spell it. The query service counts 1 BC as the year 0."""
    if not (digits := time.lstrip("+-").partition("-")[0]).isdigit() or precision < 7:
        return None
    ancient = time.startswith("-") or int(digits) == 0
    year, era = (int(digits) + 1, " BC") if ancient else (int(digits), "")
    if precision == 7:
        first = (year - 1) // 100 * 100 + 1
        return f"{first + 99}–{first} BC" if ancient else f"{first}–{first + 99}"
    return f"{year // 10 * 10}–{year // 10 * 10 + 9}" if precision == 8 and not ancient else f"{year}{era}"
