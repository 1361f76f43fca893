"""Wikidata, Commons and Getty on loopback.

The replies here are constructed, in the shapes that the services' documentation gives, about invented people. SPARQL
queries are really evaluated, over triples in each service's vocabulary. `script` replays given replies first.
"""

import io
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, quote, urlsplit

import pytest
from pyoxigraph import QueryResultsFormat, RdfFormat, Store

from artlineage.ingest.names import name_words
from support import picture

PREFIXES = {
    "wd": "http://www.wikidata.org/entity/",
    "wdt": "http://www.wikidata.org/prop/direct/",
    "p": "http://www.wikidata.org/prop/",
    "ps": "http://www.wikidata.org/prop/statement/",
    "psv": "http://www.wikidata.org/prop/statement/value/",
    "pq": "http://www.wikidata.org/prop/qualifier/",
    "wikibase": "http://wikiba.se/ontology#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xl": "http://www.w3.org/2008/05/skos-xl#",
    "gvp": "http://vocab.getty.edu/ontology#",
    "ulan": "http://vocab.getty.edu/ulan/",
    "aat": "http://vocab.getty.edu/aat/",
    "luc": "http://www.ontotext.com/owlim/lucene#",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "schema": "http://schema.org/",
}
SETTINGS = {"WIKIDATA_API": "wikidata", "WIKIDATA_SPARQL": "query", "COMMONS_API": "commons", "GETTY_SPARQL": "getty"}


def statement(value, rank="normal"):
    if isinstance(value, dict) and "mainsnak" in value:
        return value
    if isinstance(value, int):
        value = {"time": f"{value:+05}-00-00T00:00:00Z", "precision": 9}
    elif isinstance(value, str) and value.startswith("Q"):
        value = {"entity-type": "item", "numeric-id": int(value[1:]), "id": value}
    return {"mainsnak": {"snaktype": "value", "datavalue": {"value": value}}, "rank": rank}


def begins(words, name):
    return all(any(have.startswith(word[:-1]) if word[-1] == "*" else have == word for have in name) for word in words)


class Services:
    statement = staticmethod(statement)

    def __init__(self):
        self.entities, self.redirects, self.files, self.documents, self.getty_names = {}, {}, {}, {}, {}
        self.requests, self.script, self.down, self.triples, self.url = [], {}, set(), Store(), ""

    def say(self, turtle):
        opening = "".join(f"@prefix {name}: <{iri}> ." for name, iri in PREFIXES.items())
        self.triples.load(opening + turtle, RdfFormat.TURTLE)

    def item(self, id, label, description="", aliases=(), sites=1, **claims):
        claims = {name: each if isinstance(each, list) else [each] for name, each in claims.items() if each}
        self.entities[id] = {
            "id": id,
            "labels": {"en": {"language": "en", "value": label}},
            "descriptions": {"en": {"language": "en", "value": description}},
            "aliases": {"en": [{"language": "en", "value": alias} for alias in aliases]},
            "claims": {name: [statement(value) for value in values] for name, values in claims.items()},
            "sitelinks": {f"wiki{number}": {} for number in range(sites)},
        }
        self.say(f"wd:{id} rdfs:label {json.dumps(label)}@en; wikibase:sitelinks {sites} .")
        for name in claims.keys() & {"P31", "P135", "P245"}:
            for value in claims[name]:
                self.say(f"wd:{id} wdt:{name} {f'wd:{value}' if value[0] == 'Q' else json.dumps(value)} .")

    def painter(self, id, name, born, died, description="painter", **more):
        self.item(id, name, description, **{"P31": "Q5", "P106": "Q1028181", "P569": born, "P570": died} | more)

    def painting(self, id, title, artist, year=1850, precision=9, licence="Public domain", doubt="", **more):
        file = more.pop("file", f"{title} {id}.jpg")
        self.item(id, title, "painting", P31="Q3305213", **more)
        self.say(f"""wd:{id} wdt:P170 wd:{artist}; p:P170 [ps:P170 wd:{artist}; a wikibase:BestRank {doubt}];
            wdt:P18 <http://commons.wikimedia.org/wiki/Special:FilePath/{quote(file, safe="")}>;
            p:P571 [a wikibase:BestRank; psv:P571 [wikibase:timePrecision {precision};
                    wikibase:timeValue "{year}-01-01T00:00:00Z"^^xsd:dateTime]] .""")
        self.files[f"File:{file}"] = {
            "url": f"{self.url}/original/{id}",
            "thumburl": f"{self.url}/image/{id[1:]}/960px.jpg",
            "descriptionurl": f"{self.url}/page/{id}",
            "extmetadata": {"LicenseShortName": {"value": licence}, "Artist": {"value": "<a href='x'>A &amp; B</a>"}},
        }

    def getty(self, id, name, biography=None, *variants):
        node = f"{'ulan' if id[0] == '5' else 'aat'}:{id}"
        self.getty_names[node] = [name_words(each) for each in (name, *variants)]
        self.say(f"{node} gvp:prefLabelGVP [xl:literalForm {json.dumps(name)}]; skos:prefLabel {json.dumps(name)} .")
        self.say("".join(f"{node} skos:altLabel {json.dumps(variant)} ." for variant in variants))
        about = f"skos:inScheme ulan:; foaf:focus [gvp:biographyPreferred [schema:description {json.dumps(biography)}]]"
        self.say(f"{node} {about if biography else 'gvp:broaderExtended aat:300264088'} .")

    def asked(self, service):
        return [params for path, params, _ in self.requests if path.split("/")[1] == service]

    def answer(self, path, params):
        service = path.split("/")[1]
        if self.script.get(service):
            return self.script[service].pop(0)
        if service in self.down or path in self.down:
            return 503, {"Retry-After": "1000"}, b"Down for maintenance"
        if service == "image":
            picture(int(path.split("/")[2]), (96, 72)).save(file := io.BytesIO(), "JPEG")
            return 200, {}, file.getvalue()
        if service in ("query", "getty"):
            return 200, {}, self._sparql(params["query"])
        reply = {"wikidata": self._wikidata, "commons": self._commons}.get(service, lambda _: self.documents.get(path))
        return (200, {}, json.dumps(body).encode()) if (body := reply(params)) else (404, {}, b"")

    def _sparql(self, query):
        if search := re.search(r'luc:term "([^"]*)"', query):
            for node, names in self.getty_names.items():
                if begins(search[1].split(" AND "), [word for name in names for word in name]):
                    self.say(f'{node} luc:term "{search[1]}" .')
        return self.triples.query(query, prefixes=PREFIXES).serialize(format=QueryResultsFormat.JSON)

    def _wikidata(self, params):
        if params["action"] == "wbgetentities":
            ids = params["ids"].split("|")
            if len(ids) > 50 or any(len(id) > 10 for id in ids):
                return {"error": {"code": "toomanyvalues" if len(ids) > 50 else "no-such-entity", "info": "No."}}
            found = {id: self.entities.get(id, {"id": id, "missing": ""}) for id in ids}
            moved = {id: self.entities[to] | {"redirects": {"from": id, "to": to}} for id, to in self.redirects.items()}
            return {"entities": {id: moved.get(id, entity) for id, entity in found.items()}}
        names = [
            (id, name["value"])
            for id, entity in self.entities.items()
            for name in (entity["labels"]["en"], *entity["aliases"]["en"])
        ]
        if params["action"] == "query":
            words = params["srsearch"].split()[:-1]
            return {"query": {"search": [{"title": id} for id, name in names if begins(words, name_words(name))]}}
        text, start, limit = " ".join(name_words(params["search"])), int(params["continue"]), int(params["limit"])
        hits = [
            {"id": id, "match": {"text": name}} for id, name in names if " ".join(name_words(name)).startswith(text)
        ]
        more = {"search-continue": start + limit} if len(hits) > start + limit else {}
        return {"search": hits[start : start + limit], **more}

    def _commons(self, params):
        """Gives the information on three files at a time, so that a client has to continue."""
        titles, start = params["titles"].split("|"), int(params.get("iicontinue", 0))
        pages = {
            str(number): {"title": title.replace("_", " ")}
            | ({"imageinfo": [self.files[title]]} if title in self.files and start <= number < start + 3 else {})
            for number, title in enumerate(titles)
        }
        normalized = [{"from": title, "to": title.replace("_", " ")} for title in titles if "_" in title]
        more = {"continue": {"iicontinue": str(start + 3), "continue": "||"}} if len(titles) > start + 3 else {}
        return {"query": {"normalized": normalized, "pages": pages}, **more}


@pytest.fixture(autouse=True)
def services(monkeypatch):
    """Automatic, so that no test here can reach a real service."""
    outside = Services()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            address = urlsplit(self.path)
            outside.requests.append((address.path, dict(parse_qsl(address.query)), self.headers["User-Agent"]))
            status, headers, body = outside.answer(*outside.requests[-1][:2])
            self.send_response(status)
            for name, text in headers.items():
                self.send_header(name, text)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    web = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    outside.url = f"http://127.0.0.1:{web.server_port}"
    for setting, path in SETTINGS.items():
        monkeypatch.setenv(f"ARTLINEAGE_{setting}", f"{outside.url}/{path}")
    monkeypatch.setenv("ARTLINEAGE_REQUESTS_PER_SECOND", "1000")
    monkeypatch.delenv("ARTLINEAGE_CONTACT", raising=False)
    threading.Thread(target=web.serve_forever, args=(0.01,), daemon=True).start()
    yield outside
    web.shutdown()
    web.server_close()


@pytest.fixture
def world(services):
    """The artists and styles of `Museum`, with namesakes."""
    services.painter("Q11", "Anna Ahl", 1800, 1860, "Swedish painter", P245="500000011", P135="Q901", sites=30)
    services.item("Q12", "Anna Ahl", "Swedish politician", P31="Q5", P106="Q82955", P569=1950)
    services.item("Q13", "Anna Ahl", "portrait by Bruno Böhm", P31="Q3305213")
    services.painter("Q21", "Bruno Böhm", 1830, 1890, P737="Q11", P1066=["Q11", "Q999"], P135="Q901", sites=20)
    doubted = statement("Q11", "deprecated")
    services.painter("Q31", "Clara Cruz Díaz", 1870, 1940, aliases=["Clara Cruz"], P1066="Q41", P737=doubted)
    services.painter("Q41", "Dirk van Dam", 1805, 1870, "Dutch painter", P245="500000041")
    services.painter("Q51", "Eva Ek", 1840, 1910, "Finnish painter", P737="Q11")
    services.painter("Q52", "Eva Ek", 1841, 1910, "Norwegian painter", P737="Q21", P245="500000052")
    services.getty("500000021", "Boehm, Bruno", "German painter, 1830-1890", "Böhm, Bruno")
    services.getty("500000022", "Böhm, Bruno", "German architect, born 1951")
    services.item("Q901", "Romanticism", "art movement", P31="Q968159", P1014="300000901")
    services.item("Q902", "realism", "art movement", P31="Q968159")
    services.item("Q903", "realism", "school of philosophy")
    services.item("Q904", "Symbolism", "literary movement")
    services.getty("300000902", "Realist (modern style)", None, "Realism")
    return services
