"""A linear unit behind scikit-learn's `fit` and `predict`."""

import warnings
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import lsq_linear
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted, validate_data

from course_lib._types import Array
from course_lib._validation import STANDARDISE, require_above, require_count
from course_lib.linear.descent import Link, link
from course_lib.linear.exact import exact_step

_PATIENCE = 5
_DIVERGED = 1e6  # times the first error
_STALLED = 0.03  # of the targets' variance, above the least error


class LinearUnit(RegressorMixin, BaseEstimator):
    """o = w·x + b, trained on the squared error by GD, EG or EG±. Standardise the inputs first.

    Args:
        rule: "gd", "eg" (which keeps every weight but the bias positive) or "eg_pm".
        eta: the learning rate. "auto" scales it to the data; an epoch that raises the error is
            then undone, and η is halved. Online, η is also halved whenever progress stalls.
        batch: whether to take one step an epoch, summed over the rows, or one for each row in order.
        exact: whether a step minimises U exactly, with the error taken at the new weights.
        start: each first weight of EG and EG±; by default they sum to 1. GD starts at zero.
        max_epochs: the most passes over the data; reaching it gives a `ConvergenceWarning`.
        tol: stop once five epochs change the error by less than this share of the targets'
            variance. None runs every epoch.

    Attributes:
        coef_, intercept_: w and b.
        errors_: the mean squared error at the start, and after each epoch that was kept.
        eta_: the last learning rate.
    """

    def __init__(
        self,
        rule: str = "gd",
        *,
        eta: float | str = "auto",
        batch: bool = False,
        exact: bool = False,
        start: float | None = None,
        max_epochs: int = 1000,
        tol: float | None = 1e-4,
    ) -> None:
        self.rule = rule
        self.eta = eta
        self.batch = batch
        self.exact = exact
        self.start = start
        self.max_epochs = max_epochs
        self.tol = tol

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on rows X with real targets y."""
        rows, t = validate_data(self, X, y, dtype=np.float64, y_numeric=True)
        self._check_parameters()
        constants = [1.0, -1.0] if self.rule == "eg" else [1.0]  # a bias of either sign
        rows = np.column_stack([rows, np.tile(constants, (len(rows), 1))])
        count = rows.shape[1] * (2 if self.rule == "eg_pm" else 1)
        with np.errstate(all="ignore"):
            w = self._descend(link(self.rule, self.start or 1 / count), rows, t.astype(float))
        self.coef_ = w[: self.n_features_in_]
        self.intercept_ = float(w[self.n_features_in_ :] @ constants)
        return self

    def predict(self, X: ArrayLike) -> Array:
        """w·x + b, for each row."""
        check_is_fitted(self)
        return validate_data(self, X, reset=False, dtype=np.float64) @ self.coef_ + self.intercept_

    def _check_parameters(self) -> None:
        require_count("max_epochs", self.max_epochs)
        if self.eta != "auto":
            require_above("eta", self.eta)
        if self.start is not None:
            require_above("start, EG's first weight,", self.start)
        if self.tol is not None:
            require_above("tol", self.tol)

    def _descend(self, rule: Link, X: Array, t: Array) -> Array:
        s = np.zeros(X.shape[1])
        self.errors_ = [float(np.mean((t - X @ rule.weights(s)) ** 2))]
        if not np.isfinite(self.errors_[0] + np.sum(X**2)):
            raise ValueError("The data are so large that their squares overflow. Scale them.")
        self.eta_ = self._first_eta(X, t) if self.eta == "auto" else float(self.eta)
        spread = t.var() or self.errors_[0]
        for _ in range(self.max_epochs):
            new = self._epoch(rule, s, X, t)
            error = float(np.mean((t - X @ rule.weights(new)) ** 2))
            if self.eta == "auto" and not error <= self.errors_[-1]:
                self.eta_ /= 2
                continue
            if not error <= _DIVERGED * self.errors_[0]:
                raise ValueError("Training diverged. Lower eta, or scale the inputs.")
            s = new
            self.errors_.append(error)
            if self._has_settled(spread):
                self._warn_if_stalled(X, t, spread)
                return rule.weights(s)
            if self.eta == "auto" and not self.batch and self._has_settled(spread, epochs=1):
                self.eta_ /= 2  # at a fixed η, online steps circle the minimum
        if self.tol is not None:
            message = f"The error was still changing after max_epochs={self.max_epochs}."
            warnings.warn(
                f"{message} {STANDARDISE} If they are, allow more.",
                ConvergenceWarning,
                stacklevel=3,
            )
        return rule.weights(s)

    def _warn_if_stalled(self, X: Array, t: Array, spread: float) -> None:
        """In a long, narrow valley the error stops changing far above the bottom."""
        columns = X / np.where(X.any(axis=0), np.abs(X).max(axis=0), 1)
        bounds = (0 if self.rule == "eg" else -np.inf, np.inf)
        least = np.mean(lsq_linear(columns, t, bounds, method="bvls").fun ** 2)
        if self.errors_[-1] - least > _STALLED * spread:
            message = f"The error stalled at {self.errors_[-1]:.3g}, where {least:.3g} is possible."
            advice = f"{STANDARDISE} If they are, lower tol or change eta."
            warnings.warn(f"{message} {advice}", ConvergenceWarning, stacklevel=4)

    def _epoch(self, rule: Link, s: Array, X: Array, t: Array) -> Array:
        for inputs, target in [(X, t)] if self.batch else zip(X, t):
            if self.exact:
                s = exact_step(rule, s, np.atleast_2d(inputs), np.atleast_1d(target), self.eta_)
            else:
                s = s + np.dot(self.eta_ * (target - inputs @ rule.weights(s)), inputs)
        return s

    def _first_eta(self, X: Array, t: Array) -> float:
        """GD's step is stable below 2/‖X‖². EG's effect grows with its weights, and so with t."""
        if self.rule == "gd":
            steepness = np.linalg.norm(X, 2) ** 2 if self.batch else np.sum(X**2, axis=1).max()
        else:
            size = max(np.sqrt(np.mean(t**2)), np.sqrt(self.errors_[0]), 1.0)
            steepness = 2 * size * (np.sum(X**2, axis=0).max() if self.batch else np.max(X**2))
        return float(1 / steepness)

    def _has_settled(self, spread: float, epochs: int = _PATIENCE) -> bool:
        if self.tol is None or len(self.errors_) <= epochs:
            return False
        return bool(np.ptp(self.errors_[-epochs - 1 :]) <= self.tol * spread * epochs / _PATIENCE)
