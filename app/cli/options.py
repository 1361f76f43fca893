"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

if TYPE_CHECKING:
    from artlineage.workspace import Workspace

Folder = Annotated[
    Path | None,
    Option(
        "--workspace",
        "-w",
        metavar="DIR",
        help="The collection's folder. Default: ARTLINEAGE_WORKSPACE, else one in your data folder.",
    ),
]
AsJson = Annotated[bool, Option("--json", help="Print a JSON list of rows.")]
AsCsv = Annotated[bool, Option("--csv", help="Print CSV.")]

Source = Annotated[Path, typer.Argument(metavar="SOURCE", help="A catalog, or a folder of images.")]
Model = Annotated[str | None, Option(help="An open_clip model, as NAME or NAME:WEIGHTS; timm:NAME; or styles:FILE.")]
Columns = Annotated[
    list[str] | None, Option("--column", metavar="ROLE=NAME", help="Which column plays a role, such as artist=Maler.")
]
Images = Annotated[
    Path | None, Option(metavar="DIR", help="The folder that image paths start from. Default: the catalog's.")
]
Encoding = Annotated[str | None, Option(help="The text encoding, such as cp1252. Default: detected.")]

Method = Annotated[
    str | None, Option(help="visual, informed, paper or centroid. Default: the graph's own, at first visual.")
]
Top = Annotated[int | None, Option(min=1, help="Suggestions to keep for each artist; at first 25.")]
KeepDuplicates = Annotated[
    bool | None,
    Option("--keep-duplicates/--no-keep-duplicates", help="Let one picture under two artists count as influence."),
]
SkipFlagged = Annotated[
    bool | None, Option("--skip-flagged/--no-skip-flagged", help="Leave out the works that `styles clean` flags.")
]
Ray = Annotated[
    str | None, Option(metavar="ADDRESS", help="Embed and compare on this Ray cluster: HOST:PORT, or auto.")
]
Where = Annotated[
    list[str] | None, Option(metavar="COLUMN=VALUE", help="Use only such paintings; * matches any text. Repeatable.")
]
Features = Annotated[str | None, Option(help="clip (the stored vectors), gist or hog.")]
Distance = Annotated[str | None, Option(help="paper: euclidean or manifold. centroid: cosine or euclidean.")]
Percentile = Annotated[
    float | None, Option("--q", help="paper: the percentile of Equation 1, from 0 to 100; at first 50.")
]
Link = Annotated[str | None, Option(help="paper: minimum, central, maximum or hausdorff, in place of --q.")]
Symmetric = Annotated[
    bool | None, Option("--symmetric/--no-symmetric", help="paper: take the larger of the two directions.")
]
Neighbours = Annotated[int | None, Option(min=1, help="paper: neighbours in the manifold's graph; at first 10.")]


def chosen_folder(context: typer.Context, folder: Path | None) -> Path | None:
    """--workspace may stand before or after the command."""
    earlier: Path | None = context.obj
    return folder or earlier


def open_workspace(context: typer.Context, folder: Path | None) -> "Workspace":
    from artlineage.workspace import Workspace

    return Workspace(chosen_folder(context, folder))


def assignments(texts: list[str] | None) -> dict[str, list[str]]:
    """NAME=VALUE options, with every value given for each name."""
    found: dict[str, list[str]] = {}
    for text in texts or ():
        name, equals, value = text.partition("=")
        if not equals or not name.strip():
            raise typer.BadParameter(f"'{text}' should be written NAME=VALUE.")
        found.setdefault(name.strip(), []).append(value)
    return found


def last_assignments(texts: list[str] | None) -> dict[str, str]:
    return {name: values[-1] for name, values in assignments(texts).items()}


def whole_numbers(option: str, texts: list[str] | None) -> list[int]:
    numbers = ",".join(texts or ()).replace(",", " ").split()
    if not all(map(str.isdecimal, numbers)):
        raise typer.BadParameter(f"{option} takes whole numbers.")
    return list(map(int, numbers))


def method_options(context: typer.Context) -> dict[str, Any]:
    """The options that `rank` and `evaluate` both hand to the method."""
    names = (
        "method",
        "features",
        "distance",
        "q",
        "link",
        "symmetric",
        "neighbours",
        "keep_duplicates",
        "skip_flagged",
    )
    return {name: context.params[name] for name in names}
