"""Commands that link, collect and export."""

import typer

commands = typer.Typer()
