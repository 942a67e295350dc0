"""The dual perceptron behind scikit-learn's `fit` and `predict`."""

import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from course_lib._types import Array
from course_lib._validation import encode_classes
from course_lib.kernels._examples import finite_gram, own_kernel, read_examples
from course_lib.kernels.base import Kernel
from course_lib.kernels.perceptron import dual_perceptron


class KernelPerceptron(ClassifierMixin, BaseEstimator):
    """A perceptron in a kernel's feature space. With more than two classes, one for each class.

    There is no learning rate: from α = 0 it would scale every score and change no prediction.

    Args:
        kernel: None means the linear one. Training holds the whole Gram matrix.
        max_epochs: the most passes over the rows, in order. A training row that is still wrong
            after them gives a `ConvergenceWarning`.

    Attributes:
        alpha_: the mistakes on each training row, shape (rows,), or (classes, rows).
        b_: the bias, a number or shape (classes,).
        support_: the indices of the rows with a mistake, the only ones kept for prediction.
    """

    alpha_: Array
    b_: Any

    def __init__(self, kernel: Kernel | None = None, max_epochs: int = 100) -> None:
        self.kernel = kernel
        self.max_epochs = max_epochs

    def fit(self, X: Any, y: ArrayLike) -> Self:
        """Train on examples X with labels y."""
        self.kernel_ = own_kernel(self.kernel)
        labels = validate_data(self, y=y)
        X = read_examples(self, X, reset=True)
        check_consistent_length(X, labels)
        self.classes_, index = encode_classes(labels)
        binary = len(self.classes_) == 2
        Y = np.array([np.where(index == c, 1.0, -1.0) for c in range(binary, len(self.classes_))])
        K = finite_gram(self.kernel_, X, X)
        alpha, b = map(np.array, zip(*(dual_perceptron(K, y, 1.0, self.max_epochs) for y in Y)))
        if wrong := np.any(Y * ((alpha * Y) @ K + b[:, None]) <= 0, axis=0).sum():
            message = (
                f"{wrong} training rows are still mistakes after max_epochs={self.max_epochs}. "
                "This kernel may not separate the classes, or the inputs may need standardising."
            )
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        self.alpha_, self.b_ = (alpha[0], b[0]) if binary else (alpha, b)
        self.support_ = np.flatnonzero(alpha.any(axis=0))
        self._kept, self._votes = X[self.support_], (alpha * Y).T[self.support_]
        return self

    def decision_function(self, X: Any) -> Array:
        """Σ αⱼyⱼ k(xⱼ, x) + b: a number for each example, or a row with one for each class."""
        check_is_fitted(self, "alpha_")
        K = finite_gram(self.kernel_, read_examples(self, X, reset=False), self._kept)
        scores = K @ self._votes + self.b_
        return scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> Array:
        """The second class where the score is above 0; or the class whose score is largest."""
        scores = self.decision_function(X)
        return self.classes_[
            (scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(axis=1)
        ]
