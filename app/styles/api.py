"""The methods of `Workspace.styles`. Each imports what it alone needs."""

import logging
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from artlineage.files import File, resolved
from artlineage.frames import frame
from artlineage.model.errors import ArtlineageError
from artlineage.store import Store

log = logging.getLogger(__name__)

_LONGEST_DRAWN = 1024


class Styles:
    def __init__(self, store: Store) -> None:
        self._store = store

    def train(
        self, classifier: str | None = None, *, out: File | None = None, skip_flagged: bool = False, **options: Any
    ) -> pd.DataFrame:
        """Learn from the labelled paintings, and put the result in use. Options: on, size, epochs, scratch."""
        from artlineage.styles import learning
        from artlineage.styles.examples import collection_examples
        from artlineage.styles.saved import SUFFIX, Saved, require_writable

        start, saved, copy = time.perf_counter(), Saved(self._store.path), _optional(out)
        if copy:
            require_writable(copy, SUFFIX)
        with collection_examples(self._store, skip_flagged) as examples:
            (recipe,) = learning.Choices(**options).recipes([classifier] if classifier else [], examples)
            trained, count = learning.train(recipe, examples, saved)
        file = saved.keep(trained, copy)
        row: dict[str, Any] = {
            "classifier": recipe.name,
            "paintings": count,
            "styles": trained.styles,
            "file": str(file),
        }
        if "curves" in trained.arrays:
            from artlineage.styles.curves import write_curves

            row["curves"] = str(write_curves(trained.arrays["curves"], saved.folder / file.name))
        return frame([row | {"seconds": round(time.perf_counter() - start, 1)}])

    def predict(
        self,
        images: File | Sequence[File] = (),
        *,
        using: File | None = None,
        styles: Sequence[str] = (),
        min_confidence: float = 0,
        skip_flagged: bool = False,
    ) -> pd.DataFrame:
        """Write a style for each painting that has none, in place of earlier predictions; or only label `images`.

        The classifier is the file `using`, else the names in `styles`, else the one in use.
        With none in use, one is trained; with no labels to train on, the papers' style names serve.
        """
        from artlineage.styles.predicting import any_classifier, label_collection, label_files

        if not 0 <= min_confidence <= 1:
            raise ArtlineageError("min_confidence is from 0 to 1.")
        if files := [str(resolved(each)) for each in ([images] if isinstance(images, File) else images)]:
            return frame(label_files(self._store, any_classifier(self._store, _optional(using), styles), files))
        rows = label_collection(self._store, _optional(using), styles, min_confidence, skip_flagged)
        return frame(rows, ("id", "title", "artist", "style", "confidence"))

    def forget(self) -> int:
        """Remove every predicted style from the graph. Returns how many pictures had one."""
        from artlineage.revising import revising

        with revising(self._store) as ledger:
            count, ledger.predicted = len(ledger.predicted), {}
        return count

    def evaluate(
        self,
        classifiers: str | Sequence[str] = (),
        *,
        folds: int = 5,
        seed: int = 0,
        skip_flagged: bool = False,
        **options: Any,
    ) -> pd.DataFrame:
        """Cross-validate on the same folds, split at random and by artist. Changes nothing.

        `attrs` has the tables "styles", "confusion" and "mistakes", as lists of rows. Options are those of `train`.
        """
        from artlineage.styles.comparing import compare
        from artlineage.styles.examples import collection_examples
        from artlineage.styles.learning import Choices

        if folds < 2:
            raise ArtlineageError("folds must be at least 2.")
        with collection_examples(self._store, skip_flagged) as examples:
            recipes = Choices(**options).recipes(
                [classifiers] if isinstance(classifiers, str) else classifiers, examples
            )
            tables = compare(recipes, examples, folds, seed)
        summary = tables.pop("summary")
        summary.attrs = {name: table.to_dict("records") for name, table in tables.items()}
        return summary

    def explain(
        self, image: File, out: File | None = None, *, style: str | None = None, using: File | None = None
    ) -> pd.DataFrame:
        """Draw an image file or a painting, by id, beside its Grad-CAM heat map. `attrs["heat"]` has the values."""
        from artlineage.ingest.images import load_image
        from artlineage.styles import explaining
        from artlineage.styles.predicting import any_classifier, probabilities_of_files
        from artlineage.styles.saved import require_writable

        file = self._file_of(image)
        target = resolved(out or f"{resolved(file).stem}-heat.png")
        require_writable(target, ".png")
        if target == resolved(file):
            raise ArtlineageError("The heat map would replace the painting. Name another file.")
        classifier = any_classifier(self._store, _optional(using))
        names = [name.casefold() for name in classifier.styles]
        if style and style.casefold() not in names:
            raise ArtlineageError(f"The classifier knows no '{style}'. It knows: {'; '.join(classifier.styles)}.")
        (shares,) = probabilities_of_files(self._store, classifier, [file])
        code = names.index(style.casefold()) if style else int(shares.argmax())
        picture = load_image(file, _LONGEST_DRAWN // 2)
        picture.thumbnail((_LONGEST_DRAWN,) * 2)
        heat = explaining.heat_map(classifier, picture, code)
        explaining.beside(picture, heat).save(target)
        result = frame([{"style": classifier.styles[code], "confidence": round(shares[code], 3), "file": str(target)}])
        result.attrs["heat"] = heat
        return result

    def layers(self, *, using: File | None = None) -> pd.DataFrame:
        """The layers of a trained network whose filters can be drawn."""
        from artlineage.styles.explaining import convolutions
        from artlineage.styles.predicting import trained_classifier

        found = convolutions(trained_classifier(self._store, _optional(using)))
        return frame(
            ({"layer": name, "filters": each.out_channels} for name, each in found.items()), ("layer", "filters")
        )

    def filters(
        self, layer: str, filters: Sequence[int] = (0, 1, 2), out: File | None = None, *, using: File | None = None
    ) -> pd.DataFrame:
        """Draw, for each of these filters of a trained network, the picture that excites it most."""
        from artlineage.styles.explaining import filter_pictures
        from artlineage.styles.predicting import trained_classifier
        from artlineage.styles.saved import require_writable

        target = resolved(out or "filters.png")
        require_writable(target, ".png")
        filter_pictures(trained_classifier(self._store, _optional(using)), layer, filters).save(target)
        return frame([{"layer": layer, "filters": list(filters), "file": str(target)}])

    def clean(self) -> pd.DataFrame:
        """Write each painting's `flags`, and return the flagged ones. Deletes nothing."""
        from artlineage.flagging import find_flags
        from artlineage.revising import revising
        from artlineage.styles.examples import collection_examples

        with collection_examples(self._store) as examples:
            found = find_flags(examples.pictures, [None] * len(examples.paintings))
        if unread := found.count(None):
            log.warning("%s paintings have no image to examine.", f"{unread:,}")
        examined = [(each, flags) for each, flags in zip(examples.paintings, found, strict=True) if flags is not None]
        with revising(self._store) as ledger:
            ledger.flags |= {each.vector_key: flags for each, flags in examined}
        rows = (
            {"id": each.id, "title": each.title, "artist": "; ".join(each.artists), "flags": flags}
            for each, flags in examined
            if flags
        )
        return frame(rows, ("id", "title", "artist", "flags"))

    def confusion(self) -> pd.DataFrame:
        """The quick classifier's confusion matrix, cross-validated by artist: style, predicted, paintings."""
        from artlineage.model.styles.recipes import Recipe
        from artlineage.styles.comparing import compare
        from artlineage.styles.examples import collection_examples

        with collection_examples(self._store) as examples:
            tables = compare([Recipe("quick", examples.model)], examples, 5, 0, ["by artist"])
        return tables["confusion"][["style", "predicted", "paintings"]]

    def probabilities(self) -> pd.DataFrame:
        """A row per painting and a column per style, from the stored vectors. Changes nothing."""
        from artlineage.model.styles.recipes import Recipe
        from artlineage.styles import learning
        from artlineage.styles.examples import collection_examples

        with collection_examples(self._store) as examples:
            if any(each.styles for each in examples.paintings):
                classifier, _ = learning.train(Recipe("quick", examples.model), examples)
            else:
                classifier = learning.from_names((), examples.pictures, examples.model)
            ids = pd.Index([each.id for each in examples.paintings], name="id")
            return pd.DataFrame(classifier.probabilities(examples.pictures), ids, classifier.styles)

    def _file_of(self, image: File) -> str:
        from artlineage.graph.read_styles import read_file

        if resolved(image).is_file():
            return str(resolved(image))
        if self._store.summary().model is not None:
            with self._store.reading() as (session, _):
                if file := read_file(session, str(image)):
                    return file
        raise ArtlineageError(f"'{image}' is neither an image file nor the id of a painting that has one.")


def _optional(file: File | None) -> Path | None:
    return resolved(file) if file else None
