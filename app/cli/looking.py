"""Commands that see and judge suggestions."""

import typer

commands = typer.Typer()
