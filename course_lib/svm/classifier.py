"""The support vector classifier, behind scikit-learn's `fit` and `predict`."""

from dataclasses import replace
from itertools import combinations
from numbers import Real
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import ClassifierMixin

from course_lib._types import Array
from course_lib._validation import encode_classes
from course_lib.kernels import RBF, Linear
from course_lib.svm.gram import Gram, KernelFunction, Rows, take
from course_lib.svm.machine import KernelMachine
from course_lib.svm.problem import FLAT, DualProblem, Unbounded
from course_lib.svm.rules import kkt_violations
from course_lib.svm.solve import solve

NARROWEST = 1e-6
"""A hard margin below this share of the data's radius in feature space is lost in rounding."""


class _Pair(NamedTuple):
    """The machine for one pair of classes."""

    beta: Array
    kkt_violations: Array
    b: float
    margin: float
    dual_value: float
    duality_gap: float
    solver: str
    n_iter: int


class SVM(ClassifierMixin, KernelMachine):
    """Minimises ½‖w‖² + C Σ ξᵢ, by way of the dual.

    Args:
        C: the price of a unit of slack; `inf` is the hard margin.
        kernel: a kernel, or any function from (X, Z) to their Gram matrix. None is the linear one.
            X is a list of strings, sets, trees or graphs if that is what the kernel takes.
        solver: "smo"; "qp", the exact QP, which refuses an indefinite kernel; "gradient", projected
            gradient ascent; or "auto", which is SMO, and the exact QP if SMO stalls. Only SMO works
            without the whole Gram matrix, and so on more than 4,096 rows.
        tol: stop once no pair of rows breaks the KKT conditions by more than this, as LIBSVM does.

    Attributes:
        alpha_: the dual variable of each training row. y = +1 is `classes_[1]`.
        b_: the bias.
        support_, support_vectors_, dual_coef_: where α > 0, the indices, the rows and their αy.
        coef_: w, for the linear kernel.
        margin_: 1/‖w‖. It is inf if rounding cannot tell w from 0, and NaN if an indefinite
            kernel makes ‖w‖² negative.
        dual_value_, duality_gap_: the dual objective, and how far the primal one lies above it.
        kkt_violations_: how far each training row is from its KKT condition.
        solver_, n_iter_: the solver whose answer this is, and its steps.

    With more than two classes, a machine is trained for each pair (0, 1), (0, 2), …, and they vote.
    Each attribute but `support_` and `support_vectors_` then gains a first axis, over the pairs.
    """

    classes_: Array
    alpha_: Array
    margin_: Any
    dual_value_: Any

    def __init__(
        self,
        C: float = 1.0,
        kernel: KernelFunction | None = None,
        solver: str = "auto",
        tol: float = 1e-3,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.solver = solver
        self.tol = tol

    def fit(self, X: Any, y: Any) -> Self:
        """Train on rows X with labels y."""
        if not (isinstance(self.C, Real) and float(self.C) > 0):
            raise ValueError(f"C must be above 0, or inf for a hard margin, not {self.C!r}.")
        self._prepare(Linear())
        rows, labels = self._training_set(X, y)
        self.classes_, index = encode_classes(labels)
        pairs = [self._fit_pair(rows, index, *pair) for pair in self._pairs()]
        fitted: Any = pairs[0] if len(pairs) == 1 else _Pair._make(map(np.array, zip(*pairs)))
        self.alpha_, self.b_, self.margin_ = np.abs(fitted.beta), fitted.b, fitted.margin
        self.dual_value_, self.duality_gap_ = fitted.dual_value, fitted.duality_gap
        self.kkt_violations_ = fitted.kkt_violations
        self.solver_, self.n_iter_ = fitted.solver, fitted.n_iter
        self._keep_support(rows, fitted.beta)
        return self

    def decision_function(self, X: Any) -> Array:
        """f(x) for each row, positive for `classes_[1]`.

        With more than two classes: a column for each, holding its votes plus less than a third of
        a vote that grows with its machines' f, to break ties.
        """
        f = self._kernel_sum(self._test_set(X)) + self.b_
        if f.ndim == 1:
            return f
        first, second = np.eye(len(self.classes_))[np.transpose(self._pairs())]
        lean = f @ (second - first)
        return (f > 0) @ second + (f <= 0) @ first + lean / (3 * (np.abs(lean) + 1))

    def predict(self, X: Any) -> Array:
        """The class of each row."""
        f = self.decision_function(X)
        return self.classes_[(f > 0).astype(int) if f.ndim == 1 else f.argmax(axis=1)]

    def _pairs(self) -> list[tuple[int, int]]:
        return list(combinations(range(len(self.classes_)), 2))

    def _fit_pair(self, rows: Rows, index: Array, negative: int, positive: int) -> _Pair:
        used = np.flatnonzero((index == negative) | (index == positive))
        X, y = take(rows, used), np.where(index[used] == positive, 1.0, -1.0)
        origin = self._origin(X)
        gram = Gram(self.kernel_, X if origin is None else X - origin)
        problem = DualProblem.classification(y, self.C)
        if np.isinf(self.C):  # the optimum is 1/(2γ²), so a high value proves a narrow margin
            problem = replace(problem, ceiling=1 / (2 * NARROWEST**2 * gram.scale))
        try:
            beta, g, b, solver, steps = solve(gram, problem, self.solver, self.tol)
        except Unbounded:
            if np.isfinite(self.C):
                raise
            doubt = " An indefinite kernel can cause this too."
            raise ValueError(
                f"Classes {self.classes_[negative]} and {self.classes_[positive]} cannot be separated "
                "with this kernel by any margin that rounding can tell from 0, so there is no hard "
                f"margin. Use a finite C.{'' if type(self.kernel_) in (Linear, RBF) else doubt}"
            ) from None
        f, w_squared, dual = y - g + b, float(beta @ (y - g)), problem.value(beta, g)
        by_row = np.zeros((2, len(index)))
        by_row[:, used] = beta, kkt_violations(np.abs(beta), y, f, self.C)
        rounding = FLAT * gram.scale * float(beta @ beta)
        if origin is not None:  # with w itself to hand, ‖w‖² keeps its digits at any C
            w = beta @ gram.X
            b, w_squared, rounding = b - float(w @ origin), float(w @ w), FLAT * rounding
        margin = _margin(w_squared, rounding)
        gap = _primal_value(w_squared, y * f, self.C) - dual
        return _Pair(by_row[0], by_row[1], b, margin, dual, gap, solver, steps)


def _margin(w_squared: float, rounding: float) -> float:
    if abs(w_squared) <= rounding:
        return np.inf
    return w_squared**-0.5 if w_squared > 0 else np.nan


def _primal_value(w_squared: float, yf: Array, C: float) -> float:
    """The primal objective. For a hard margin, w and b are first scaled until they are feasible."""
    if np.isfinite(C):
        return float(w_squared / 2 + C * np.maximum(0, 1 - yf).sum())
    return float(w_squared / (2 * yf.min() ** 2)) if yf.min() > 0 else np.inf
