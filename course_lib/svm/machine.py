"""What the three estimators share: reading their input, and predicting from support vectors."""

from copy import copy
from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_array, check_is_fitted, column_or_1d, validate_data

from course_lib._types import Array
from course_lib._validation import is_plain, require_above
from course_lib.kernels import Kernel, Linear
from course_lib.kernels._examples import as_list
from course_lib.svm.gram import KernelFunction, Rows, take, weighted_sum
from course_lib.svm.solve import SOLVERS


class KernelMachine(BaseEstimator):
    """An estimator whose output is Σ βᵢk(x, xᵢ) + b, over its support vectors xᵢ."""

    kernel: KernelFunction | None
    solver: str
    tol: float
    b_: Any

    @property
    def coef_(self) -> Array:
        """The weights w = Σ βᵢxᵢ. Only the linear kernel has them."""
        check_is_fitted(self)
        if type(self.kernel_) is not Linear:
            raise AttributeError("coef_ exists only for the linear kernel.")
        return self.dual_coef_ @ self.support_vectors_

    def _prepare(self, default: KernelFunction) -> None:
        """Check the shared parameters, and fix the kernel that this fit uses."""
        if self.solver not in SOLVERS:
            raise ValueError(f"solver must be one of {SOLVERS}, not {self.solver!r}.")
        require_above("tol", self.tol)
        kernel = default if self.kernel is None else self.kernel
        if isinstance(kernel, type) or not callable(kernel):
            raise ValueError(
                "kernel must be None, a kernel such as RBF(sigma=1.0), or a function from (X, Z) "
                f"to their Gram matrix, not {kernel!r:.60}."
            )
        self.kernel_ = copy(kernel) if isinstance(kernel, Kernel) else kernel

    def _training_set(self, X: Any, y: Any) -> tuple[Rows, Array]:
        declared = getattr(self.kernel_, "takes_vectors", None)
        self._on_vectors = _looks_like_vectors(X) if declared is None else declared
        for stale in ("n_features_in_", "feature_names_in_"):
            self.__dict__.pop(stale, None)
        if self._on_vectors and is_plain(X, 2) and is_plain(y, 1) and len(X) == len(y):
            self.n_features_in_ = X.shape[1]
            return np.asarray(X, float), y
        if self._on_vectors:
            return validate_data(self, X, y, dtype=np.float64)
        items = _items(X)
        targets = check_array(column_or_1d(y), ensure_2d=False, dtype=None, input_name="y")
        if len(items) != len(targets):
            raise ValueError(f"X holds {len(items)} examples, but y holds {len(targets)} labels.")
        return items, targets

    def _origin(self, X: Rows) -> Array | None:
        """The mean row, for the linear kernel: moving it to 0 changes only b, and saves digits."""
        return X.mean(axis=0) if type(self.kernel_) is Linear else None

    def _keep_support(self, X: Rows, beta: Array) -> None:
        """Keep the rows whose β isn't 0. `beta` may have a row for each of several machines."""
        self.support_ = np.flatnonzero(np.atleast_2d(beta).any(axis=0))
        self.support_vectors_ = take(X, self.support_)
        self.dual_coef_ = beta[..., self.support_]

    def _test_set(self, X: Any) -> Rows:
        check_is_fitted(self, "support_")
        if not self._on_vectors:
            return _items(X)
        is_named = hasattr(self, "feature_names_in_")
        if is_plain(X, 2) and X.shape[1] == self.n_features_in_ and not is_named:
            return np.asarray(X, float)
        return validate_data(self, X, reset=False, dtype=np.float64)

    def _kernel_sum(self, X: Rows) -> Array:
        return weighted_sum(self.kernel_, X, self.support_vectors_, self.dual_coef_.T)


def _looks_like_vectors(X: Any) -> bool:
    """Whether a kernel that doesn't say what it takes is being given a table of numbers."""
    try:
        return issparse(X) or ((table := np.asarray(X)).ndim == 2 and table.dtype.kind in "biuf")
    except ValueError:  # items of unequal length
        return False


def _items(X: Any) -> list[Any]:
    if not (items := as_list(X)):
        raise ValueError("X holds no examples.")
    return items
