"""A guide and a style sheet for Neo4j Browser, served by the workspace's own server."""

import hashlib
import json
import shutil
import zipfile
from html import escape
from pathlib import Path

from filelock import FileLock

from artlineage.graph.schema import OURS
from artlineage.queries import Query, named_queries

_GUIDE = "browser/artlineage.html"

# Each example is found in the graph when the reader clicks on it, so one guide serves every collection.
_EXAMPLE = f"""MATCH (a:Artist)-[r:INFLUENCED_BY {{{OURS}: true}}]->(b:Artist)
  WITH a, b ORDER BY r.timeChecked DESC, r.thin, r.score DESC LIMIT 1"""
_EXAMPLE_VALUES = {
    "artist": "a.name",
    "source": "b.name",
    "from": "b.name",
    "to": "a.name",
    "painting": "head([(a)-[:PAINTED]->(p:Painting) | p.id])",
    "year": "head([(b)-[:ACTIVE_DURING]->(t) | t.start])",
    "start": "head([(b)-[:ACTIVE_DURING]->(t) | t.start])",
    "end": "head([(b)-[:ACTIVE_DURING]->(t) | t.end])",
}
_OVERVIEW = f"""{_EXAMPLE}
MATCH suggested = (a)-[r:INFLUENCED_BY]->() WHERE r.rank <= 5
OPTIONAL MATCH evidence = (a)-[:PAINTED]->()-[:ECHOES]->()<-[:PAINTED]-(b)
RETURN suggested, evidence""".replace("\n  ", "\n")

_NODE_PROPERTIES = ("caption", "color", "border-color", "text-color-internal", "diameter")
_NODES = {
    "Artist": ("{name}", "#8A2B20", "#FFFFFF", 80),
    "Painting": ("{title}", "#E9D5B4", "#23201C", 65),
    "Style": ("{name}", "#3B75AF", "#FFFFFF", 65),
    "Period": ("{start}-{end}", "#D6D2CA", "#23201C", 50),
    "Run": ("{method}", "#D6D2CA", "#23201C", 50),
    "Ledger": ("{model}", "#D6D2CA", "#23201C", 50),
}
_EDGES = {"INFLUENCED_BY": "#8A2B20", "KNOWN_INFLUENCED_BY": "#27527D", "REVIEWED": "#2C6239"}


def guide() -> str:
    opening = _slide(
        "Who influenced whom?",
        "<p>Click a grey block to put it in the editor, and press Ctrl+Enter to run it. The arrows lead "
        "through the questions that <code>artlineage query</code> answers. INFLUENCED_BY is a suggestion, "
        "KNOWN_INFLUENCED_BY is documented, and REVIEWED is your own verdict.</p>"
        "<p>First, the strongest suggestion as a graph, with the paintings behind it:</p>" + _runnable(_OVERVIEW),
    )
    slides = "\n".join([opening, *map(_query_slide, named_queries().values())])
    return f'<article class="guide"><carousel class="deck container-fluid">\n{slides}\n</carousel></article>\n'


def style_sheet() -> str:
    """As one line of JSON, which Browser reads as it does GraSS."""
    nodes = {
        f"node.{label}": dict(zip(_NODE_PROPERTIES, (caption, fill, fill, ink, f"{size}px"), strict=True))
        for label, (caption, fill, ink, size) in _NODES.items()
    }
    edges = {f"relationship.{kind}": {"color": colour, "shaft-width": "2px"} for kind, colour in _EDGES.items()}
    return json.dumps(nodes | edges)


def opening_commands(origin: str) -> str:
    """The style sheet is given in full: fetched, it would arrive last and cover the guide."""
    return f"style {style_sheet()}; play {origin}/{_GUIDE}"


def with_guide(browser_jar: Path) -> Path:
    """A copy of Browser's jar with the guide added, since Neo4j serves /browser/ from one jar and nowhere else."""
    page = guide()
    copy = browser_jar.parent / "guided" / f"{hashlib.sha256(page.encode()).hexdigest()[:12]}.jar"
    copy.parent.mkdir(exist_ok=True)
    with FileLock(copy.with_suffix(".lock")):
        if not zipfile.is_zipfile(copy):
            partial = shutil.copyfile(browser_jar, copy.with_suffix(".partial"))
            with zipfile.ZipFile(partial, "a") as jar:
                jar.writestr(_GUIDE, page)
            partial.replace(copy)
    return copy


def _query_slide(query: Query) -> str:
    body = f"<p>In a terminal: <code>artlineage query {query.name}</code></p>"
    if query.parameters:
        names = ", ".join(each.name for each in query.parameters)
        values = ", ".join(
            f"{_EXAMPLE_VALUES[each.name] if each.default is None else each.default} AS {each.name}"
            for each in query.parameters
        )
        first = query.parameters[0]
        own = '"a name or id"' if first.is_text else first.default or 1900
        body += (
            "<p>First set the parameters to an example from your graph. "
            f"To choose your own, run <code>:param {first.name} =&gt; {escape(str(own))}</code>.</p>"
            + _runnable(f":param [{{{names}}}] => {{\n  {_EXAMPLE}\n  RETURN {values}\n}}")
            + "<p>Then run the query:</p>"
        )
    return _slide(query.question, body + _runnable(query.cypher))


def _slide(title: str, body: str) -> str:
    columns = f'<div class="col-sm-3"><h3>{escape(title)}</h3></div><div class="col-sm-9">{body}</div>'
    return f'<slide class="row-fluid">{columns}</slide>'


def _runnable(cypher: str) -> str:
    return f'<pre class="code runnable">{escape(cypher.strip(), quote=False)}</pre>'
