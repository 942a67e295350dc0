"""Real data that ships with scikit-learn, split and scaled the same way in every chapter.

All three sets come from the UCI repository: the digits from Alpaydin and Kaynak, the breast
cancer data from Wolberg, Street and Mangasarian, and the irises from Anderson and Fisher.
"""

from typing import NamedTuple

from course_lib._types import Array
from course_lib.datasets._stored import stored


class Split(NamedTuple):
    """Rows to learn from, and rows held out to test on."""

    X_train: Array
    X_test: Array
    y_train: Array
    y_test: Array


def _split(name: str) -> list[Array]:
    from sklearn import datasets, model_selection

    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    return model_selection.train_test_split(X, y, random_state=0, stratify=y)


@stored
def _digits() -> list[Array]:
    return _split("digits")


@stored
def _tumours() -> list[Array]:
    return _split("breast_cancer")


@stored
def _irises() -> list[Array]:
    from sklearn.datasets import load_iris

    return load_iris(return_X_y=True)


def digits() -> Split:
    """Handwritten digits: 1,347 to train and 450 to test; 64 pixels in [0, 1]; labels 0 to 9."""
    X_train, X_test, y_train, y_test = _digits()
    return Split(X_train / 16, X_test / 16, y_train, y_test)


def breast_cancer() -> Split:
    """Tumours: 426 to train and 143 to test; label +1 for malignant and −1 for benign.

    The 30 measurements are standardised by the training rows' mean and deviation.
    """
    X_train, X_test, y_train, y_test = _tumours()
    mean, std = X_train.mean(axis=0), X_train.std(axis=0)
    return Split((X_train - mean) / std, (X_test - mean) / std, 1 - 2 * y_train, 1 - 2 * y_test)


def iris_petals() -> tuple[Array, Array]:
    """The petal length and width in cm of 150 irises, shape (150, 2), and their species, 0 to 2."""
    X, species = _irises()
    return X[:, 2:], species
