"""The methods of `Workspace.styles`. Each imports what it alone needs."""

import logging
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from artlineage.files import File, resolved
from artlineage.frames import frame
from artlineage.model.errors import ArtlineageError
from artlineage.store import Store

if TYPE_CHECKING:
    from artlineage.ingest.cache import Cache
    from artlineage.model.arrays import Floats
    from artlineage.model.styles.classifier import Classifier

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

        start, saved, copy = time.perf_counter(), Saved(self._store.path), resolved(out) if out else None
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
        from artlineage.revising import revising
        from artlineage.styles.examples import collection_examples
        from artlineage.styles.learning import require_same_vectors

        if not 0 <= min_confidence <= 1:
            raise ArtlineageError("min_confidence is from 0 to 1.")
        classifier = self._classifier(using, styles)
        if files := [str(resolved(each)) for each in ([images] if isinstance(images, File) else images)]:
            with self._store.cache() as cache:
                best = _best(classifier, _probabilities_of_files(classifier, files, cache))
            return frame({"image": file, **row} for file, row in zip(files, best, strict=True))
        with collection_examples(self._store, skip_flagged) as examples:
            require_same_vectors(classifier, examples)
            examples = examples.where([not each.styles for each in examples.paintings]).readable([classifier.recipe])
            best = _best(classifier, classifier.probabilities(examples.pictures))
        found = [pair for pair in zip(examples.paintings, best, strict=True) if pair[1]["confidence"] >= min_confidence]
        with revising(self._store) as ledger:
            ledger.predicted = {each.vector_key: (row["style"], row["confidence"]) for each, row in found}
        log.info("Predicted a style for %s paintings that have none", f"{len(found):,}")
        rows = ({"id": each.id, "title": each.title, "artist": "; ".join(each.artists), **row} for each, row in found)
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
        from artlineage.styles.saved import require_writable

        file = self._file_of(image)
        target = resolved(out or f"{resolved(file).stem}-heat.png")
        require_writable(target, ".png")
        if target == resolved(file):
            raise ArtlineageError("The heat map would replace the painting. Name another file.")
        classifier = self._classifier(using)
        names = [name.casefold() for name in classifier.styles]
        if style and style.casefold() not in names:
            raise ArtlineageError(f"The classifier knows no '{style}'. It knows: {'; '.join(classifier.styles)}.")
        with self._store.cache() as cache:
            (shares,) = _probabilities_of_files(classifier, [file], cache)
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

        found = convolutions(self._classifier(using, train=False))
        return frame(
            ({"layer": name, "filters": each.out_channels} for name, each in found.items()), ("layer", "filters")
        )

    def filters(
        self, layer: str, filters: Sequence[int] = (0, 1, 2), out: File | None = None, *, using: File | None = None
    ) -> pd.DataFrame:
        """Draw, for each of these filters of a trained network, the picture that excites it most."""
        from artlineage.styles.explaining import filter_pictures
        from artlineage.styles.saved import require_writable

        target = resolved(out or "filters.png")
        require_writable(target, ".png")
        filter_pictures(self._classifier(using, train=False), layer, filters).save(target)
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

    def _classifier(self, using: File | None, styles: Sequence[str] = (), train: bool = True) -> "Classifier":
        from artlineage.ingest.pictures import FilePictures
        from artlineage.model.styles.classifier import Classifier
        from artlineage.styles import learning
        from artlineage.styles.examples import collection_examples
        from artlineage.styles.saved import Saved

        if using and styles:
            raise ArtlineageError("A saved classifier has its own styles: give the file or the names, not both.")
        if using:
            return Classifier.load(resolved(using))
        if not styles and (found := Saved(self._store.path).in_use()):
            return found
        if not train:
            raise ArtlineageError("No classifier is in use. Run `styles train`, or give a file with --using.")
        if self._store.summary().model is None:
            with self._store.cache() as cache:
                return learning.from_names(styles, FilePictures.of(cache, []))
        with collection_examples(self._store) as examples:
            if styles or not any(each.styles for each in examples.paintings):
                return learning.from_names(styles, examples.pictures, learning.text_model(examples))
        self.train()
        return self._classifier(None, train=False)

    def _file_of(self, image: File) -> str:
        from artlineage.graph.read_styles import read_file

        if resolved(image).is_file():
            return str(resolved(image))
        if self._store.summary().model is not None:
            with self._store.reading() as (session, _):
                if file := read_file(session, str(image)):
                    return file
        raise ArtlineageError(f"'{image}' is neither an image file nor the id of a painting that has one.")


def _probabilities_of_files(classifier: "Classifier", files: list[str], cache: "Cache") -> "Floats":
    from artlineage.ingest.pictures import FilePictures

    pictures = FilePictures.of(cache, files)
    for at, fault in pictures.faults(classifier.recipe).items():
        raise ArtlineageError(f"Cannot use {files[at]}: {fault}.")
    return classifier.probabilities(pictures)


def _best(classifier: "Classifier", probabilities: "Floats") -> list[dict[str, Any]]:
    return [
        {"style": classifier.styles[int(np.argmax(row))], "confidence": round(float(row.max()), 4)}
        for row in probabilities
    ]
