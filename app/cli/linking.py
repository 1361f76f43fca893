"""Commands that link, collect and export."""

import logging
import shlex
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from artlineage.cli import options as o
from artlineage.cli.output import Row, draw_fields, draw_table, show

log = logging.getLogger(__name__)
commands = typer.Typer()

Contact = Annotated[
    str | None,
    Option(metavar="EMAIL", help="Tells the services who is calling, as Wikimedia asks. Default: ARTLINEAGE_CONTACT."),
]
Refresh = Annotated[bool, Option("--refresh", help="Ask again, even where a reply of the last 30 days is kept.")]


@commands.command()
def link(
    context: typer.Context,
    authority: Annotated[Path | None, Option(metavar="FILE", help="Link offline to this table of people.")] = None,
    aliases: Annotated[Path | None, Option(metavar="FILE", help="Variant names for the authority's table.")] = None,
    artists: Annotated[
        Path | None, Option(metavar="FILE", help="Link the artists of this table and print the result. No database.")
    ] = None,
    listing: Annotated[bool, Option("--list", help="Only show the links that have been made.")] = False,
    doubts: Annotated[bool, Option("--doubts", help="Only show the doubtful cases, with their candidates.")] = False,
    settle: Annotated[
        list[str] | None,
        Option(metavar="NAME=ID", help="Choose a candidate or any id; NAME=none for none. Repeatable."),
    ] = None,
    at: Annotated[
        str | None, Option(metavar="AUTHORITY", help="Settle at this authority only. With NAME=none, undoes its link.")
    ] = None,
    reopen: Annotated[str | None, Option(metavar="NAME", help="Take back what was settled.")] = None,
    style: Annotated[bool, Option("--style", help="The NAME to settle or reopen is a style's.")] = False,
    getty: Annotated[bool, Option(help="Ask Getty for what Wikidata does not give.")] = True,
    column: o.Columns = None,
    encoding: o.Encoding = None,
    contact: Contact = None,
    refresh: Refresh = False,
    folder: o.Folder = None,
    as_json: o.AsJson = False,
    as_csv: o.AsCsv = False,
) -> None:
    """Link artists and styles to Wikidata and Getty, and import missing dates and documented influences.

    This sends their names to those services. With --authority, --list, --doubts, --settle or --reopen, nothing is sent.
    """
    if sum(map(bool, (listing, doubts, settle, reopen, authority or aliases or artists))) > 1:
        raise typer.BadParameter("Give only one of --list, --doubts, --settle, --reopen, and the files to link.")
    if (at and not settle) or (style and not (settle or reopen)):
        raise typer.BadParameter("--at goes with --settle, and --style with --settle or --reopen.")
    workspace, kind = o.open_workspace(context, folder), "style" if style else "artist"
    if settle:
        import pandas as pd

        choices = {
            name: None if id.strip().lower() == "none" else id for name, id in o.last_assignments(settle).items()
        }
        result = pd.concat([workspace.settle_link(name, id, kind, authority=at) for name, id in choices.items()])
    elif reopen is not None:
        result = workspace.reopen_link(reopen, kind)
    elif listing or doubts:
        result = workspace.links() if listing else workspace.link_doubts()
    else:
        result = workspace.link(
            authority,
            aliases,
            artists=artists,
            columns=o.last_assignments(column),
            encoding=encoding,
            getty=getty,
            contact=contact,
            refresh=refresh,
        )
    show(result, as_json, as_csv, _draw_doubts if doubts else _draw_links)


@commands.command()
def collect(
    context: typer.Context,
    out: Annotated[Path, Argument(metavar="DIR", help="A new folder, or one to resume or add to.")],
    artist: Annotated[list[str] | None, Option(metavar="NAME", help="A name or a Wikidata id. Repeatable.")] = None,
    artists: Annotated[Path | None, Option(metavar="FILE", help="A table with the column artist.")] = None,
    movement: Annotated[str | None, Option(metavar="NAME", help="A movement's name or Wikidata id.")] = None,
    saleh: Annotated[bool, Option("--saleh", help="The artists of Saleh et al. (2014), with their pairs.")] = False,
    iiif: Annotated[list[str] | None, Option(metavar="URL", help="A IIIF manifest or collection. Repeatable.")] = None,
    works: Annotated[int, Option(min=1, help="Paintings to take for each artist from Wikidata.")] = 30,
    most_artists: Annotated[int, Option(min=1, help="Artists to take from a movement.")] = 50,
    limit: Annotated[int | None, Option(min=1, help="Pictures to take in all.")] = None,
    every_canvas: Annotated[bool, Option("--every-canvas", help="Take all views or pages of a IIIF object.")] = False,
    any_licence: Annotated[
        bool, Option("--any-licence", "--any-license", help="Also take images that are not freely licensed.")
    ] = False,
    contact: Contact = None,
    refresh: Refresh = False,
    as_json: o.AsJson = False,
    as_csv: o.AsCsv = False,
) -> None:
    """Download paintings from Wikidata and Commons, or from IIIF, into a folder that ingest reads."""
    result = o.open_workspace(context, None).collect(
        out,
        artist or (),
        artists_file=artists,
        movement=movement,
        saleh=saleh,
        iiif=iiif or (),
        works=works,
        most_artists=most_artists,
        limit=limit,
        every_canvas=every_canvas,
        any_licence=any_licence,
        contact=contact,
        refresh=refresh,
    )
    show(result, as_json, as_csv, draw_fields)
    log.info("Next: %s", shlex.join(["artlineage", "ingest", str(Path(result["catalog"][0]).parent)]))


@commands.command()
def export(
    context: typer.Context,
    out: Annotated[Path, Argument(metavar="OUT", help="A .ttl, .jsonld or .graphml file, or a folder for tables.")],
    format: Annotated[
        str | None, Option(help="turtle, linked-art, graphml, csv or parquet. Default: by OUT's ending.")
    ] = None,
    base: Annotated[
        str | None, Option(metavar="IRI", help="Begins the addresses of linked data. Default: a URN.")
    ] = None,
    top: Annotated[int | None, Option(min=1, help="Suggestions to keep for each artist. Default: all.")] = None,
    positions: Annotated[bool, Option(help="Lay out the maps for x and y, which is slow the first time.")] = True,
    force: Annotated[bool, Option("--force", help="Replace files that exist.")] = False,
    folder: o.Folder = None,
    as_json: o.AsJson = False,
    as_csv: o.AsCsv = False,
) -> None:
    """Write the graph as linked data, as a network for Gephi, or as tables. Suggestions are marked as claims."""
    show(
        o.open_workspace(context, folder).export(out, format, base=base, top=top, positions=positions, force=force),
        as_json,
        as_csv,
    )


def _draw_links(rows: list[Row]) -> None:
    names = ("name", "status", "wikidata", "ulan", "aat", "authority", "record", "label", "born", "died")
    filled = [name for name in names if any(row[name] is not None for row in rows)]
    draw_table(filled, [[row[name] for name in filled] for row in rows])


def _draw_doubts(rows: list[Row]) -> None:
    if not rows:
        return log.info("No link is in doubt.")
    names = ("id", "authority", "candidate", "label", "description", "born", "died", "reason")
    draw_table(names, [[row[name] for name in names] for row in rows])
    choice = shlex.quote(f"{rows[0]['id']}={rows[0]['candidate']}") + " --style" * (rows[0]["kind"] == "style")
    return log.info("To choose: artlineage link --settle %s (or =none)", choice)
