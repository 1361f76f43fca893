"""Commands that ask the graph questions."""

import json
import re
from typing import Annotated, Any

import typer
from typer import Argument, Option

from artlineage import querying
from artlineage.cli import options as o
from artlineage.cli.output import show
from artlineage.cli.views import draw_evaluation, draw_influences

commands = typer.Typer()

_READABLE = 10


@commands.command()
def influences(
    context: typer.Context,
    name: Annotated[list[str], Argument(metavar="NAME", help="A name, a surname or an id.")],
    top: Annotated[
        int | None, Option(min=1, help="How many to show. Default: 10, or all with --json and --csv.")
    ] = None,
    where: o.Where = None,
    years: Annotated[str | None, Option(help="Ask about the artist's works of these years, such as 1901-1906.")] = None,
    folder: o.Folder = None,
    as_json: o.AsJson = False,
    as_csv: o.AsCsv = False,
) -> None:
    """Show who may have influenced an artist, and which pictures suggest it."""
    top = top or (None if as_json or as_csv else _READABLE)
    result = o.open_workspace(context, folder).influences(" ".join(name), top, where=o.assignments(where), years=years)
    show(result, as_json, as_csv, draw_influences)


@commands.command()
def similar(
    context: typer.Context,
    query: Annotated[list[str], Argument(metavar="IMAGE_OR_TEXT", help="An image file, a painting's id, or words.")],
    top: Annotated[int, Option(min=1, help="How many to show.")] = _READABLE,
    folder: o.Folder = None,
    as_json: o.AsJson = False,
    as_csv: o.AsCsv = False,
) -> None:
    """Show the paintings nearest to a picture or a description."""
    show(o.open_workspace(context, folder).similar(" ".join(query), top), as_json, as_csv)


@commands.command()
def evaluate(
    context: typer.Context,
    truth: Annotated[
        str | None, Option(metavar="FILE", help="Pairs to find, or saleh or saleh-clear. Default: the graph's.")
    ] = None,
    method: o.Method = None,
    k: Annotated[
        list[str] | None, Option("--k", "-k", help="Cut-offs, such as 1,5,10. Default: 5 to 25 by fives.")
    ] = None,
    where: o.Where = None,
    works: Annotated[int | None, Option(min=1, help="Use only so many random works of each artist.")] = None,
    seed: Annotated[int, Option(min=0, help="Which random works.")] = 0,
    tables: Annotated[
        bool, Option("--tables", help="Print the tables of Saleh et al. for each feature and distance.")
    ] = False,
    features: o.Features = None,
    distance: o.Distance = None,
    q: o.Percentile = None,
    link: o.Link = None,
    symmetric: o.Symmetric = None,
    neighbours: o.Neighbours = None,
    keep_duplicates: o.KeepDuplicates = None,
    skip_flagged: o.SkipFlagged = None,
    ray: o.Ray = None,
    folder: o.Folder = None,
    as_json: o.AsJson = False,
    as_csv: o.AsCsv = False,
) -> None:
    """Measure how many documented influences a method finds, beside its baselines. Changes nothing."""
    cutoffs = o.whole_numbers("--k", k)
    chosen: dict[str, Any] = o.method_options(context) | ({"k": cutoffs} if cutoffs else {})
    workspace = o.open_workspace(context, folder)
    result = workspace.evaluate(
        truth=truth, where=o.assignments(where), works=works, seed=seed, tables=tables, ray=ray, **chosen
    )
    show(result, as_json, as_csv, None if tables else draw_evaluation)


@commands.command()
def query(
    context: typer.Context,
    text: Annotated[str | None, Argument(metavar="NAME_OR_CYPHER", help="Leave out to list the named queries.")] = None,
    param: Annotated[list[str] | None, Option("--param", "-p", metavar="NAME=VALUE", help="Repeatable.")] = None,
    write: Annotated[bool, Option("--write", help="Allow the query to change the graph.")] = False,
    show_cypher: Annotated[bool, Option("--show", help="Print a named query, ready for Neo4j Browser.")] = False,
    folder: o.Folder = None,
    as_json: o.AsJson = False,
    as_csv: o.AsCsv = False,
) -> None:
    """Run a named query or any Cypher."""
    workspace = o.open_workspace(context, folder)
    values: dict[str, Any] = o.last_assignments(param)
    if text and show_cypher:
        return print(workspace.cypher(text, values), end="")
    if text and not querying.named_query(text):
        values = {name: _typed(value) for name, value in values.items()}
    return show(workspace.query(text, values, write=write), as_json, as_csv)


def _typed(value: str) -> Any:
    """JSON where it is JSON, so 1890 is a number and '"1890"' is text. An id that looks like 12e45 stays text."""
    if re.fullmatch(r'-?\d{1,15}(\.\d+)?|true|false|null|["\[{].*', value, re.DOTALL):
        try:
            return json.loads(value)
        except ValueError:
            pass
    return value
