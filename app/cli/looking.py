"""Commands that see and judge suggestions."""

import logging
import signal
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from artlineage.cli import options as o
from artlineage.cli.output import draw_fields, show

log = logging.getLogger(__name__)

commands = typer.Typer()


@commands.command()
def explore(
    context: typer.Context,
    port: Annotated[int | None, Option(min=0, max=65535, help="Default: 8642 if it is free, else any.")] = None,
    open: Annotated[bool, Option("--open/--no-open", help="Open the address in your web browser.")] = True,
    folder: o.Folder = None,
) -> None:
    """Look through the collection, its suggestions and its figures in your web browser."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with o.open_workspace(context, folder).explore(port) as explorer, suppress(KeyboardInterrupt):
        print(explorer.url, flush=True)
        log.info("The explorer is running. Press Ctrl+C to stop it.")
        if open:
            webbrowser.open(explorer.url)
        explorer.wait()


@commands.command()
def report(
    context: typer.Context,
    out: Annotated[Path, Argument(metavar="OUT.html", help="The file to write.")],
    top: Annotated[int, Option(help="How many suggestions to show with their pictures.")] = 20,
    folder: o.Folder = None,
) -> None:
    """Write one self-contained file with the figures, the evaluation, the top suggestions and the settings."""
    print(o.open_workspace(context, folder).report(out, top))


@commands.command()
def review(
    context: typer.Context,
    artist: Annotated[str | None, Argument(metavar="ARTIST", help="Leave out to list your verdicts.")] = None,
    influenced_by: Annotated[str | None, Argument(metavar="INFLUENCED_BY", help="The possible influence.")] = None,
    confirm: Annotated[bool, Option("--confirm", help="You hold that the influence is real.")] = False,
    reject: Annotated[bool, Option("--reject", help="You hold that it is not.")] = False,
    withdraw: Annotated[bool, Option("--withdraw", help="Delete your verdict and its note.")] = False,
    note: Annotated[str | None, Option(help="Your reasons. Default: the note that is there.")] = None,
    folder: o.Folder = None,
    as_json: o.AsJson = False,
    as_csv: o.AsCsv = False,
) -> None:
    """Confirm or reject that one artist was influenced by another. Alone, list your verdicts."""
    workspace, chosen = o.open_workspace(context, folder), confirm + reject + withdraw
    if artist is None and not chosen and note is None:
        return show(workspace.verdicts(), as_json, as_csv)
    if artist is None or influenced_by is None or chosen != 1:
        raise typer.BadParameter("Name two artists, and give one of --confirm, --reject and --withdraw.")
    result = workspace.review(artist, influenced_by, None if withdraw else "confirmed" if confirm else "rejected", note)
    if withdraw and not (as_json or as_csv):
        return log.info("That pair now has no verdict.")
    return show(result, as_json, as_csv, draw_fields)
