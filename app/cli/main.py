"""The `artlineage` command."""

import gc
import io
import logging
import sqlite3
import sys
from typing import Annotated

import typer

from artlineage.cli import asking, building, db, linking, looking, styles
from artlineage.cli import options as o
from artlineage.cli.output import harmless
from artlineage.model.errors import ArtlineageError

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False, add_completion=False)
app.add_typer(building.commands)
app.add_typer(asking.commands)
app.add_typer(looking.commands)
app.add_typer(linking.commands)
app.add_typer(styles.commands, name="styles")
app.add_typer(db.commands, name="db")


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return harmless(record.getMessage().replace("\n", " "))


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(version("artlineage"))
        raise typer.Exit


@app.callback()
def root(
    context: typer.Context,
    folder: o.Folder = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Find who may have influenced a painter, and the pictures that suggest it."""
    context.obj = folder


def main() -> None:
    # Commands build millions of small objects without cycles, which the collector would walk again and again.
    gc.set_threshold(200_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine())
    log = logging.getLogger("artlineage")
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    # Libraries log the failures that we go on to report in one line.
    logging.getLogger().addHandler(logging.NullHandler())
    try:
        app(prog_name="artlineage")
    except ArtlineageError as error:
        log.error("Error: %s", error)
    except (OSError, sqlite3.Error) as error:
        log.error("Error: a file could not be read or written: %s", error)
    sys.exit(1)
