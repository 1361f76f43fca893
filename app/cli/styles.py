"""The `styles` commands."""

from collections import Counter
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from artlineage.cli import options as o
from artlineage.cli.output import Row, draw_fields, draw_table, show

commands = typer.Typer(no_args_is_help=True, help="Learn styles from the labelled paintings, and label the others.")

_KINDS = "default, quick, zero-shot, semantic-svm, csift-svm, osift-svm, csift-lda, osift-lda, layer512 or timm:NAME."
_TABLES = ("summary", "styles", "confusion", "mistakes")
_MOST_LISTED = 50

On = Annotated[
    str | None,
    Option(
        metavar="MODEL", help="The frozen network under quick, semantic-svm or layer512. Default: the collection's."
    ),
]
Size = Annotated[int | None, Option(help="timm: the side of the pictures, in pixels. Default: 224.")]
Epochs = Annotated[int | None, Option(min=1, help="timm and layer512: passes over the paintings. Default: 10.")]
Scratch = Annotated[bool, Option("--scratch", help="timm: start from random weights, not ImageNet's.")]
SkipFlagged = Annotated[bool, Option("--skip-flagged", help="Leave out the works that `styles clean` flags.")]
Using = Annotated[Path | None, Option(metavar="FILE", help="A saved classifier. Default: the one last trained here.")]


@commands.command()
def train(
    context: typer.Context,
    classifier: Annotated[str | None, Option("--classifier", "-c", help=_KINDS)] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Also save it as this .safetensors file.")] = None,
    on: On = None,
    size: Size = None,
    epochs: Epochs = None,
    scratch: Scratch = False,
    skip_flagged: SkipFlagged = False,
    folder: o.Folder = None,
    as_json: o.AsJson = False,
    as_csv: o.AsCsv = False,
) -> None:
    """Train a classifier on the labelled paintings, and save it in the workspace."""
    result = o.open_workspace(context, folder).styles.train(classifier, out=out, **_training_options(context))
    show(result, as_json, as_csv, draw_fields)


@commands.command()
def predict(
    context: typer.Context,
    images: Annotated[list[Path] | None, Argument(help="Only label these files, and change nothing.")] = None,
    using: Using = None,
    style: Annotated[list[str] | None, Option(help="Choose among these names, without training. Repeatable.")] = None,
    min_confidence: Annotated[float, Option(min=0, max=1, help="Write no style that is less certain.")] = 0,
    forget: Annotated[bool, Option("--forget", help="Only remove the predicted styles from the graph.")] = False,
    skip_flagged: SkipFlagged = False,
    folder: o.Folder = None,
    as_json: o.AsJson = False,
    as_csv: o.AsCsv = False,
) -> None:
    """Give a style to each painting that has none."""
    styles = o.open_workspace(context, folder).styles
    if forget:
        return typer.echo(f"Removed {styles.forget():,} predicted styles", err=True)
    result = styles.predict(
        images or (), using=using, styles=style or (), min_confidence=min_confidence, skip_flagged=skip_flagged
    )
    long = not images and len(result) > _MOST_LISTED
    return show(
        result, as_json, as_csv, (lambda rows: _draw_counts("style", [r["style"] for r in rows])) if long else None
    )


@commands.command()
def evaluate(
    context: typer.Context,
    classifier: Annotated[list[str] | None, Option("--classifier", "-c", help=f"{_KINDS} Repeatable.")] = None,
    folds: Annotated[int, Option(min=2, help="How many folds.")] = 5,
    seed: Annotated[int, Option(min=0, max=2**31, help="Which folds.")] = 0,
    table: Annotated[
        str | None, Option(help="Only summary, styles, confusion or mistakes. With --json and --csv: summary.")
    ] = None,
    on: On = None,
    size: Size = None,
    epochs: Epochs = None,
    scratch: Scratch = False,
    skip_flagged: SkipFlagged = False,
    folder: o.Folder = None,
    as_json: o.AsJson = False,
    as_csv: o.AsCsv = False,
) -> None:
    """Cross-validate classifiers on the same folds, split at random and by artist. Changes nothing."""
    from artlineage.frames import frame

    if table not in (None, *_TABLES):
        raise typer.BadParameter(f"--table is one of: {', '.join(_TABLES)}.")
    names = [name.strip() for given in classifier or () for name in given.split(",")]
    result = o.open_workspace(context, folder).styles.evaluate(
        names, folds=folds, seed=seed, **_training_options(context)
    )
    show(result if table in (None, "summary") else frame(result.attrs[table]), as_json, as_csv)
    if not (table or as_json or as_csv):
        _draw_details(result.attrs)


@commands.command()
def explain(
    context: typer.Context,
    image: Annotated[str | None, Argument(metavar="IMAGE", help="An image file, or a painting's id.")] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="The .png file to write. Default: in this folder.")] = None,
    style: Annotated[str | None, Option(help="The style to explain. Default: the predicted one.")] = None,
    layers: Annotated[bool, Option("--layers", help="List a trained network's layers.")] = False,
    layer: Annotated[str | None, Option(help="Draw filters of this layer, in place of a heat map.")] = None,
    filters: Annotated[str, Option(help="Which filters of --layer.")] = "0,1,2",
    using: Using = None,
    folder: o.Folder = None,
    as_json: o.AsJson = False,
    as_csv: o.AsCsv = False,
) -> None:
    """Draw a Grad-CAM heat map over a painting, or what a trained network's filters respond to."""
    if sum(map(bool, (image, layers, layer))) != 1:
        raise typer.BadParameter("Give one of IMAGE, --layer and --layers.")
    styles = o.open_workspace(context, folder).styles
    if image:
        show(styles.explain(image, out, style=style, using=using), as_json, as_csv, draw_fields)
    elif layer:
        show(
            styles.filters(layer, o.whole_numbers("--filters", [filters]), out, using=using),
            as_json,
            as_csv,
            draw_fields,
        )
    else:
        show(styles.layers(using=using), as_json, as_csv)


@commands.command()
def clean(context: typer.Context, folder: o.Folder = None, as_json: o.AsJson = False, as_csv: o.AsCsv = False) -> None:
    """Flag sculpture and architecture, frames and walls, sketches, black-and-white and poor images. Deletes nothing."""
    result = o.open_workspace(context, folder).styles.clean()
    long = len(result) > _MOST_LISTED
    show(
        result,
        as_json,
        as_csv,
        (lambda rows: _draw_counts("flag", [f for r in rows for f in r["flags"]])) if long else None,
    )


def _training_options(context: typer.Context) -> dict[str, Any]:
    return {name: context.params[name] for name in ("on", "size", "epochs", "scratch", "skip_flagged")}


def _draw_counts(column: str, values: list[str]) -> None:
    draw_table([column, "paintings"], Counter(values).most_common())
    print("\n--json and --csv list every painting.")


def _draw_details(tables: dict[Any, list[Row]]) -> None:
    def run(row: Row) -> tuple[str, str]:
        return row["classifier"], row["split"]

    for key, own in groupby(tables["styles"], run):
        styles = list(own)
        counts = iter([row["paintings"] for row in tables["confusion"] if run(row) == key])
        print(
            "\n{}, split {}. Rows are labels; numbered columns are predictions.\n".format(*key).replace(
                "random", "at random"
            )
        )
        draw_table(
            ["style", "recall", "precision", *map(str, range(1, len(styles) + 1))],
            [
                [f"{number} {row['style']}", row["recall"], row["precision"], *(next(counts) for _ in styles)]
                for number, row in enumerate(styles, 1)
            ],
        )
        if mistakes := [list(row.values())[2:] for row in tables["mistakes"] if run(row) == key]:
            print("\nThe most confident mistakes:\n")
            draw_table(list(tables["mistakes"][0])[2:], mistakes)
