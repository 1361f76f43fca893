"""Commands for the local server."""

import logging
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from artlineage.cli import options as o
from artlineage.cli.output import draw_fields, show

log = logging.getLogger(__name__)

commands = typer.Typer(help="The workspace's own Neo4j.", no_args_is_help=True)

Port = Annotated[int | None, Option(min=1, max=65535, help="Default: the last one used, else any free port.")]


@commands.command()
def start(
    context: typer.Context,
    bolt_port: Port = None,
    http_port: Port = None,
    folder: o.Folder = None,
    as_json: o.AsJson = False,
    as_csv: o.AsCsv = False,
) -> None:
    """Start the server, downloading it the first time."""
    show(o.open_workspace(context, folder).db.start(bolt_port, http_port), as_json, as_csv, draw_fields)


@commands.command()
def stop(context: typer.Context, folder: o.Folder = None) -> None:
    """Stop the server."""
    stopped = o.open_workspace(context, folder).db.stop()
    log.info("Neo4j has stopped." if stopped else "This workspace's Neo4j was not running.")


@commands.command()
def status(context: typer.Context, folder: o.Folder = None, as_json: o.AsJson = False, as_csv: o.AsCsv = False) -> None:
    """Show whether the server is up, and how to reach it."""
    show(o.open_workspace(context, folder).db.status(), as_json, as_csv, draw_fields)


@commands.command()
def browser(
    context: typer.Context,
    open: Annotated[bool, Option("--open/--no-open", help="Open the address in your web browser.")] = True,
    folder: o.Folder = None,
) -> None:
    """Open Neo4j Browser on the graph, with a guide to the named queries."""
    workspace = o.open_workspace(context, folder)
    if url := workspace.db.browser(open):
        print(url)
        # Only a person at a terminal is shown the password: a log file would keep it.
        if sys.stderr.isatty():
            log.info("Paste this password and press Connect; the guide then opens: %s", workspace.db.password())
        else:
            log.info("Sign in with the password that `artlineage db password` prints; the guide then opens.")


@commands.command()
def password(context: typer.Context, folder: o.Folder = None) -> None:
    """Print the server's password."""
    print(o.open_workspace(context, folder).db.password())


@commands.command()
def backup(
    context: typer.Context, file: Annotated[Path, Argument(metavar="FILE", help="A new file.")], folder: o.Folder = None
) -> None:
    """Save the whole graph, with all that users added."""
    print(o.open_workspace(context, folder).db.backup(file))


@commands.command()
def restore(
    context: typer.Context, file: Annotated[Path, Argument(metavar="FILE", help="A backup.")], folder: o.Folder = None
) -> None:
    """Replace the graph with a backup. The graph that it replaces is saved first."""
    replaced = o.open_workspace(context, folder).db.restore(file)
    log.info("Restored.%s", f" The graph that was replaced is in {replaced}." if replaced else "")
