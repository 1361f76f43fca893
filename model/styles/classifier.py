"""A trained classifier of any kind, and the file that holds it: numbers and JSON, never code."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from artlineage.model.arrays import Floats, softmax
from artlineage.model.errors import ArtlineageError
from artlineage.model.styles import kernel, svm, words, zero_shot
from artlineage.model.styles.folds import Labels
from artlineage.model.styles.recipes import DEFAULT_CUTS, Arrays, Pictures, Recipe

FORMAT_VERSION = 1
_ON_VECTORS = {
    "default": kernel.logits,
    "quick": kernel.logits,
    "zero-shot": zero_shot.logits,
    "semantic-svm": svm.logits,
}


@dataclass(frozen=True)
class Classifier:
    recipe: Recipe
    styles: list[str]
    arrays: Arrays

    @classmethod
    def train(cls, recipe: Recipe, pictures: Pictures, labels: Labels, checkpoint: Path | None = None) -> "Classifier":
        """Every setting is chosen, and the confidence calibrated, on folds of these pictures alone."""
        if recipe.name == "zero-shot":
            return cls.from_names(recipe, pictures, labels.styles)
        if not labels.inner_folds(3):
            raise ArtlineageError("Too few labelled paintings are left to train on.")
        if recipe.name in ("default", "quick"):
            arrays = kernel.fit(_features(recipe, pictures), labels, DEFAULT_CUTS if recipe.name == "default" else ())
        elif recipe.name == "semantic-svm":
            arrays = svm.fit(_features(recipe, pictures), labels)
        elif recipe.descriptor:
            codebook = words.learn_codebook(pictures, recipe.descriptor)
            counts = words.count_words(pictures, recipe.descriptor, codebook)
            by_topics = recipe.name.endswith("lda")
            arrays = words.fit_topics(counts, labels) if by_topics else svm.fit(words.frequencies(counts), labels)
            arrays["codebook"] = codebook
        else:
            from artlineage.model.styles import networks

            arrays = networks.fit(recipe, pictures, labels, checkpoint)
        return cls(recipe, labels.styles, arrays)

    @classmethod
    def from_names(cls, recipe: Recipe, pictures: Pictures, styles: list[str]) -> "Classifier":
        return cls(recipe, styles, zero_shot.from_names(pictures, recipe.models[0], styles))

    def probabilities(self, pictures: Pictures) -> Floats:
        """A row per picture and a column per style."""
        if not len(pictures):
            return np.zeros((0, len(self.styles)))
        blocks = np.array_split(np.arange(len(pictures)), len(pictures) // 10_000 + 1)
        try:
            logits = np.concatenate([self._logits(pictures.take(rows)) for rows in blocks])
            return softmax(logits.astype(float).reshape(len(pictures), len(self.styles)))
        except (KeyError, ValueError, RuntimeError) as error:
            cause = str(error).splitlines()[0][:200]
            raise ArtlineageError(f"The classifier is damaged, or does not fit these vectors: {cause}") from error

    def _logits(self, pictures: Pictures) -> Floats:
        recipe, arrays = self.recipe, self.arrays
        if recipe.descriptor:
            counts = words.count_words(pictures, recipe.descriptor, arrays["codebook"])
            by_topics = recipe.name.endswith("lda")
            return words.topic_logits(arrays, counts) if by_topics else svm.logits(arrays, words.frequencies(counts))
        if not recipe.has_layers:
            return self.logits_of_vectors(_features(recipe, pictures))
        from artlineage.model.styles import networks

        return networks.logits(recipe, arrays, pictures, len(self.styles))

    def logits_of_vectors(self, vectors: Floats) -> Floats:
        return _ON_VECTORS[self.recipe.name](self.arrays, vectors)

    def pack(self) -> bytes:
        about = {"format": FORMAT_VERSION, "recipe": asdict(self.recipe), "styles": self.styles}
        arrays = {name: np.array(each, order="C") for name, each in self.arrays.items()}
        return bytes(save(arrays, {"artlineage": json.dumps(about)}))

    @classmethod
    def load(cls, path: Path) -> "Classifier":
        if not path.is_file():
            raise ArtlineageError(f"There is no classifier at {path}.")
        try:
            with safe_open(path, "numpy") as file:
                about = json.loads(file.metadata()["artlineage"])
                if about["format"] > FORMAT_VERSION:
                    raise ArtlineageError(f"{path} is from a later artlineage. Upgrade to use it.")
                arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
            return cls(Recipe(**about["recipe"]), [str(style) for style in about["styles"]], arrays)
        except (SafetensorError, AttributeError, KeyError, TypeError, ValueError) as error:
            raise ArtlineageError(f"{path} is not a classifier that `styles train` saved, or is damaged.") from error


def _features(recipe: Recipe, pictures: Pictures) -> Floats:
    return np.hstack([pictures.vectors(model) for model in recipe.models])
