"""The perceptron and the two Winnows behind scikit-learn's `fit` and `predict`.

Two classes need one unit, which fires for the second. With more, each class has a unit that learns it
against the rest, and the largest sum wins. Rows are taken in order, so shuffle sorted data first.
"""

import warnings
from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted, validate_data

from course_lib._types import Array
from course_lib._validation import STANDARDISE, encode_classes, is_badly_scaled
from course_lib.linear.inputs import with_complements
from course_lib.linear.mistakes import Run, balanced_winnow_run, perceptron_run, winnow_run


class _ThresholdUnits(ClassifierMixin, BaseEstimator, ABC):
    max_epochs: int

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on rows X with labels y, until an epoch passes with no mistake."""
        rows, labels = validate_data(self, X, y, dtype=np.float64)
        self.classes_, index = encode_classes(labels)
        self._measure(rows)
        inputs = self._inputs(rows)
        fire_for = [1] if len(self.classes_) == 2 else range(len(self.classes_))
        self.runs_ = [self._run(inputs, index == c) for c in fire_for]
        self.coef_ = np.array([run.w for run in self.runs_])
        self.intercept_ = np.array([run.b for run in self.runs_])
        self.n_mistakes_ = sum(len(run.mistakes) for run in self.runs_)
        if not all(run.converged for run in self.runs_):
            message = (
                f"There were still mistakes after max_epochs={self.max_epochs}. "
                "The classes may not be linearly separable."
            )
            if is_badly_scaled(rows):
                message += f" {STANDARDISE}"
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """w·x + b for each row: shape (rows,) for two classes, and otherwise (rows, classes)."""
        check_is_fitted(self)
        inputs = self._inputs(validate_data(self, X, reset=False, dtype=np.float64))
        sums = inputs @ self.coef_.T + self.intercept_
        return sums[:, 0] if len(self.classes_) == 2 else sums

    def predict(self, X: ArrayLike) -> Array:
        """The class of each row."""
        sums = self.decision_function(X)
        return self.classes_[(sums > 0).astype(int) if sums.ndim == 1 else sums.argmax(axis=1)]

    def _measure(self, X: Array) -> None:
        """Learn from the training rows whatever `_inputs` needs."""

    def _inputs(self, X: Array) -> Array:
        return X

    @abstractmethod
    def _run(self, X: Array, t: Array) -> Run: ...


class Perceptron(_ThresholdUnits):
    """Threshold units trained by the perceptron rule, from zero weights.

    Args:
        eta: the learning rate. It scales the weights, and changes no prediction.
        max_epochs: the most passes over the data; reaching it gives a `ConvergenceWarning`.

    Attributes:
        coef_, intercept_: w and b, with a row for each unit.
        n_mistakes_: the number of updates, over all units.
        runs_: for each unit, when it made its mistakes and whether it converged.
    """

    def __init__(self, eta: float = 0.5, *, max_epochs: int = 100) -> None:
        self.eta = eta
        self.max_epochs = max_epochs

    def _run(self, X: Array, t: Array) -> Run:
        return perceptron_run(X, t, self.eta, self.max_epochs)


class Winnow(_ThresholdUnits):
    """Threshold units trained by Winnow, from weights of 1.

    A column whose training values leave [0, 1] is first squeezed into that range.

    Args:
        alpha: the factor of a promotion or demotion, above 1. The classic 2 is quick on a clean
            disjunction, and erratic on noisy data.
        theta: the threshold; by default the number of weights.
        complements: whether to append 1 − x. Without it, no input can speak against firing.
        max_epochs: the most passes over the data; reaching it gives a `ConvergenceWarning`.

    Attributes:
        coef_, intercept_: the weights of the squeezed inputs and then their complements, and −θ.
        n_mistakes_, runs_: as for `Perceptron`.
    """

    def __init__(
        self,
        alpha: float = 1.1,
        *,
        theta: float | None = None,
        complements: bool = True,
        max_epochs: int = 100,
    ) -> None:
        self.alpha = alpha
        self.theta = theta
        self.complements = complements
        self.max_epochs = max_epochs

    def _measure(self, X: Array) -> None:
        self.low_, self.high_ = X.min(axis=0, initial=0), X.max(axis=0, initial=1)

    def _inputs(self, X: Array) -> Array:
        squeezed = (X - self.low_) / (self.high_ - self.low_)
        return with_complements(squeezed) if self.complements else squeezed

    def _run(self, X: Array, t: Array) -> Run:
        return winnow_run(X, t, self.alpha, self.theta, self.max_epochs)


class BalancedWinnow(_ThresholdUnits):
    """Threshold units with weights w⁺ − w⁻ and a bias, trained by balanced Winnow.

    A column whose training values leave [−1, 1] is first scaled into that range.

    Args:
        alpha: the factor of a promotion or demotion, above 1.
        max_epochs: the most passes over the data; reaching it gives a `ConvergenceWarning`.

    Attributes:
        coef_, intercept_: w⁺ − w⁻ for the scaled inputs, and for the constant 1.
        n_mistakes_, runs_: as for `Perceptron`.
    """

    def __init__(self, alpha: float = 1.1, *, max_epochs: int = 100) -> None:
        self.alpha = alpha
        self.max_epochs = max_epochs

    def _measure(self, X: Array) -> None:
        self.scale_ = np.abs(X).max(axis=0, initial=1)

    def _inputs(self, X: Array) -> Array:
        return X / self.scale_

    def _run(self, X: Array, t: Array) -> Run:
        return balanced_winnow_run(X, t, self.alpha, self.max_epochs)
