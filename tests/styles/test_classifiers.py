"""The classifiers by themselves, on vectors and drawn pictures."""

import json
import pickle

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.numpy import save_file
from sklearn.svm import SVC

from artlineage import ArtlineageError
from artlineage.model.arrays import softmax, unit
from artlineage.model.styles import kernel, networks, svm, training
from artlineage.model.styles.classifier import Classifier
from artlineage.model.styles.evaluation import Outcome, cross_validate
from artlineage.model.styles.folds import Labels
from artlineage.model.styles.recipes import Recipe


class Given:
    """Pictures that are their own vectors, or their own pixels."""

    def __init__(self, array):
        self.array = array

    def __len__(self):
        return len(self.array)

    def take(self, rows):
        return Given(self.array[rows])

    def vectors(self, model):
        return self.array

    def batches(self, side, size):
        return (self.array[start : start + size] for start in range(0, len(self), size))


def clouds(count, styles=4, noise=1.0, seed=0):
    rng = np.random.default_rng(seed)
    codes = np.arange(count) % styles
    vectors = unit(2 * np.eye(16)[codes] + noise * rng.normal(size=(count, 16))).astype(np.float32)
    return Given(vectors), Labels(list("abcdefg"[:styles]), codes, rng.integers(20, size=count))


@pytest.mark.parametrize("name", ["quick", "semantic-svm", "layer512"])
def test_confidence_is_calibrated_and_survives_saving(name, tmp_path):
    pictures, labels = clouds(3000)
    train, test = np.arange(600), np.arange(600, 3000)
    classifier = Classifier.train(Recipe(name, "given:16"), pictures.take(train), labels.take(train))
    outcome = Outcome(labels.codes[test], classifier.probabilities(pictures.take(test)))
    assert 0.72 < outcome.accuracy < 0.86
    assert outcome.calibration_error < (0.1 if name == "layer512" else 0.07)  # Its held-out tenth is small.
    (tmp_path / "saved").write_bytes(classifier.pack())
    loaded = Classifier.load(tmp_path / "saved")
    np.testing.assert_allclose(loaded.probabilities(pictures.take(test)), outcome.probabilities, atol=1e-4)


def test_few_landmarks_lose_little(monkeypatch):
    pictures, labels = clouds(2000)
    monkeypatch.setattr(kernel, "_MOST_LANDMARKS", 100)
    arrays = kernel.fit(pictures.array[:1000], labels.take(np.arange(1000)))
    assert len(arrays["landmarks"]) == 100
    assert Outcome(labels.codes[1000:], softmax(kernel.logits(arrays, pictures.array[1000:]))).accuracy > 0.76


def test_nothing_leaks_from_a_test_fold():
    pictures, labels = clouds(200, noise=1000)
    outcome = cross_validate(Recipe("quick", "x"), pictures, labels, labels.folds(5, False), lambda: None)
    assert outcome.accuracy < 0.35
    assert outcome.confidence.mean() < 0.45


@settings(max_examples=30)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 6)), min_size=4, max_size=40), st.booleans())
def test_folds_test_every_painting_once_and_keep_an_artist_together(paintings, by_artist):
    labels = Labels(list("abcd"), *np.array(paintings).T)
    folds = labels.folds(5, by_artist)
    assert sorted(row for _, test in folds for row in test) in ([], list(range(len(labels))))
    for train, test in folds:
        assert not set(train) & set(test)
        assert not by_artist or not set(labels.artists[train]) & set(labels.artists[test])


@pytest.mark.parametrize("present", [[1, 3], [0, 1, 2, 4]])
def test_a_saved_svm_decides_as_libsvm_does(present):
    pictures, labels = clouds(200, len(present), noise=0.7)
    machine = SVC(kernel="precomputed").fit(table := pictures.array @ pictures.array.T, np.array(present)[labels.codes])
    margins = svm._worst_margins(svm._duels(machine, 5), table[:, machine.support_])
    undisputed = margins.max(axis=1) > 0
    assert undisputed.mean() > 0.9
    assert (margins.argmax(axis=1) == machine.predict(table))[undisputed].all()


def test_the_figures_of_an_outcome():
    outcome = Outcome(np.array([0, 0, 0, 1]), np.array([[0.95, 0.05], [0.25, 0.75], [0.45, 0.55], [0.05, 0.95]]))
    assert outcome.confusion.tolist() == [[1, 2], [0, 1]]
    assert (outcome.accuracy, outcome.mistakes().tolist()) == (0.5, [1, 2])
    assert outcome.recalls == pytest.approx([1 / 3, 1])
    assert outcome.precisions == pytest.approx([1, 1 / 3])
    assert outcome.calibration_error == pytest.approx((0.1 + 0.75 + 0.55) / 4)


def test_a_file_that_is_no_classifier_is_refused_and_never_run(tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "sprung").touch, ()

    (tmp_path / "pickled").write_bytes(pickle.dumps(Trap()))
    save_file({"a": np.zeros(1)}, tmp_path / "foreign")
    save_file({}, tmp_path / "later", {"artlineage": json.dumps({"format": 99})})
    for name, message in {"pickled": "not a classifier", "foreign": "not a classifier", "later": "Upgrade"}.items():
        with pytest.raises(ArtlineageError, match=message):
            Classifier.load(tmp_path / name)
    assert not (tmp_path / "sprung").exists()


def noise_pictures(count, side):
    pixels = np.random.default_rng(0).integers(256, size=(count, side, side, 3), dtype=np.uint8)
    return Given(pixels), Labels(["a", "b"], np.arange(count) % 2, np.arange(count))


@pytest.mark.parametrize(
    ("name", "size"), [("vgg16", 32), ("resnet152", 32), ("inception_v3", 75), ("inception_resnet_v2", 75)]
)
def test_each_of_zhus_networks_takes_a_training_step(name, size):
    torch.manual_seed(0)
    start = networks.create(name, False, 2, size).state_dict()
    arrays = networks.fit(Recipe(f"timm:{name}", None, size, 1, scratch=True), *noise_pictures(8, size), None)
    first = next(iter(start))
    moved = abs(arrays[f"network.body.{first}"] - start[first].numpy()).max()
    assert 0 < moved < 0.01
    assert arrays["curves"].shape == (1, 4)


def test_training_goes_on_from_its_checkpoint_to_the_same_weights(tmp_path, monkeypatch):
    recipe, examples = Recipe("timm:test_resnet", None, 32, 3, scratch=True), noise_pictures(20, 32)
    whole = networks.fit(recipe, *examples, None)
    epoch, epochs_run = training.Training._epoch, []

    def interrupted_once(self, rows):
        epochs_run.append(len(self.curves))
        if len(epochs_run) == 3:
            raise KeyboardInterrupt
        return epoch(self, rows)

    monkeypatch.setattr(training.Training, "_epoch", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        networks.fit(recipe, *examples, tmp_path / "run.checkpoint")
    resumed = networks.fit(recipe, *examples, tmp_path / "run.checkpoint")
    assert epochs_run == [0, 1, 2, 2]
    for name in whole:
        np.testing.assert_allclose(resumed[name], whole[name], atol=1e-4)


@pytest.mark.parametrize(
    ("name", "message"),
    [("timm:resnet18x", "Did you mean"), ("timm:hf-hub:x/y", "no model"), ("timm:inception_v3", "Change --size")],
)
def test_a_network_that_cannot_be_trained_says_why(name, message):
    with pytest.raises(ArtlineageError, match=message):
        networks.fit(Recipe(name, None, 32, scratch=True), *noise_pictures(8, 32), None)
