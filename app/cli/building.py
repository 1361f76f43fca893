"""Commands that build the graph."""

import shlex
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from artlineage.cli import options as o
from artlineage.cli.output import draw_fields, draw_table, show

commands = typer.Typer()


@commands.command()
def demo(context: typer.Context, folder: o.Folder = None, as_json: o.AsJson = False, as_csv: o.AsCsv = False) -> None:
    """Run the whole job on a drawn sample of invented workshops, in a workspace of its own."""
    from artlineage.workspace import Workspace

    workspace = Workspace.demo(o.chosen_folder(context, folder))
    planted = workspace.query(
        """MATCH (a:Artist)-[:KNOWN_INFLUENCED_BY]->(b) OPTIONAL MATCH (a)-[r:INFLUENCED_BY]->(b)
        RETURN a.name AS artist, b.name AS planted_influence, r.rank AS rank ORDER BY a.born"""
    )
    if as_json or as_csv:
        return show(planted, as_json, as_csv)
    print("Eight invented workshops, with influences planted in their pictures. From pictures and dates alone:\n")
    draw_table(["workshop", "planted influence", "found at rank"], planted.astype(object).to_numpy().tolist())
    recall = workspace.evaluate(k=1).set_index("method")["recall"]
    print("\nRanked first: " + ", ".join(f"{method} {percent:.0f}%" for method, percent in recall.items()))
    print("\nTry next:")
    program = "artlineage" if shutil.which("artlineage") else f"{shlex.quote(sys.executable)} -m artlineage"
    for command in (
        "explore",
        "influences forest",
        "similar 'sailing boats at sea'",
        "query chain --param from=harbour --param to=forest --param rank=1",
        "db browser",
        "db stop",
    ):
        print(f"  {program} -w {shlex.quote(str(workspace.path))} {command}")
    print(f"\nThen, on your own pictures:\n  {program} ingest CATALOG_OR_FOLDER")
    return None


@commands.command()
def ingest(
    context: typer.Context,
    source: o.Source,
    artists: Annotated[Path | None, Option(metavar="FILE", help="Columns: artist, born, died, and others.")] = None,
    influences: Annotated[Path | None, Option(metavar="FILE", help="Columns: artist, influenced_by, source.")] = None,
    vectors: Annotated[Path | None, Option(metavar="FILE", help="An .npz file to use in place of the images.")] = None,
    model: o.Model = None,
    method: o.Method = None,
    top: o.Top = None,
    keep_duplicates: o.KeepDuplicates = None,
    skip_flagged: o.SkipFlagged = None,
    ray: o.Ray = None,
    prune: Annotated[bool, Option("--prune", help="Remove what has left this source.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Only show how the files are understood.")] = False,
    column: o.Columns = None,
    images: o.Images = None,
    layout: Annotated[str | None, Option(help="For a folder: artists or wikiart. Default: detected.")] = None,
    encoding: o.Encoding = None,
    folder: o.Folder = None,
    as_json: o.AsJson = False,
    as_csv: o.AsCsv = False,
) -> None:
    """Read a catalog or folder, embed the paintings, rank influences and write the graph."""
    result = o.open_workspace(context, folder).ingest(
        source,
        artists,
        influences,
        vectors=vectors,
        model=model,
        method=method,
        top=top,
        keep_duplicates=keep_duplicates,
        skip_flagged=skip_flagged,
        ray=ray,
        prune=prune,
        dry_run=dry_run,
        columns=o.last_assignments(column),
        images=images,
        layout=layout,
        encoding=encoding,
    )
    show(result, as_json, as_csv, None if dry_run else draw_fields)


@commands.command()
def embed(
    context: typer.Context,
    source: o.Source,
    out: Annotated[Path, typer.Argument(metavar="OUT.npz", help="The file to write.")],
    model: o.Model = None,
    ray: o.Ray = None,
    column: o.Columns = None,
    images: o.Images = None,
    encoding: o.Encoding = None,
    folder: o.Folder = None,
    as_json: o.AsJson = False,
    as_csv: o.AsCsv = False,
) -> None:
    """Write the paintings' vectors to a file, without a database."""
    workspace = o.open_workspace(context, folder)
    result = workspace.embed(
        source, out, model=model, columns=o.last_assignments(column), images=images, encoding=encoding, ray=ray
    )
    show(result, as_json, as_csv, draw_fields)


@commands.command()
def rank(
    context: typer.Context,
    method: o.Method = None,
    top: o.Top = None,
    where: o.Where = None,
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
    """Score influence again from the stored vectors, and replace the suggestions."""
    result = o.open_workspace(context, folder).rank(
        where=o.assignments(where), top=top, ray=ray, **o.method_options(context)
    )
    show(result, as_json, as_csv, draw_fields)
