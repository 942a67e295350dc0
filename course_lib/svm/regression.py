"""Support vector regression: the flattest function that stays within ε of the targets."""

from numbers import Real
from typing import Any, Self

import numpy as np
from sklearn.base import RegressorMixin
from sklearn.utils.validation import check_array

from course_lib._types import Array
from course_lib._validation import require_above
from course_lib.kernels import Linear
from course_lib.svm.gram import Gram, KernelFunction
from course_lib.svm.machine import KernelMachine
from course_lib.svm.problem import DualProblem
from course_lib.svm.solve import solve


class SVR(RegressorMixin, KernelMachine):
    """Minimises ½‖w‖² + C Σ max(0, |t − f(x)| − ε), by way of the dual.

    Args:
        C: the price of each unit by which a target lies outside the tube.
        epsilon: the tube's half-width ε, in the targets' units.
        kernel, solver, tol: as for `SVM`. Each row makes two variables, so "qp" and "gradient"
            take half as many rows.

    Attributes:
        beta_: α − α* for each training row: positive on or above the tube, and 0 inside it.
        b_: the bias.
        support_, support_vectors_, dual_coef_: where β ≠ 0, the indices, the rows and their β.
        coef_: w, for the linear kernel.
        dual_value_, duality_gap_, solver_, n_iter_: as for `SVM`.
    """

    def __init__(
        self,
        C: float = 1.0,
        epsilon: float = 0.1,
        kernel: KernelFunction | None = None,
        solver: str = "auto",
        tol: float = 1e-3,
    ) -> None:
        self.C = C
        self.epsilon = epsilon
        self.kernel = kernel
        self.solver = solver
        self.tol = tol

    def fit(self, X: Any, y: Any) -> Self:
        """Train on rows X with real targets y."""
        require_above("C", self.C)
        if not (isinstance(self.epsilon, Real) and 0 <= float(self.epsilon) < np.inf):
            raise ValueError(f"epsilon must be a finite number, at least 0, not {self.epsilon!r}.")
        self._prepare(Linear())
        rows, targets = self._training_set(X, y)
        t = check_array(np.asarray(targets, float), ensure_2d=False, input_name="y")
        level, origin = float(t.mean()), self._origin(rows)
        gram = Gram(self.kernel_, rows if origin is None else rows - origin, copies=2)
        t, n = t - level, len(t)
        # The variables are α, which pull f up, and then −α*, which pull it down.
        problem = DualProblem(
            p=np.concatenate([t - self.epsilon, t + self.epsilon]),
            lower=np.repeat([0.0, -self.C], n),
            upper=np.repeat([self.C, 0.0], n),
            start=np.zeros(2 * n),
        )
        both, g, b, self.solver_, self.n_iter_ = solve(gram, problem, self.solver, self.tol)
        self.beta_, K_beta = both[:n] + both[n:], (problem.p - g)[:n]
        slack = np.maximum(0, np.abs(t - K_beta - b) - self.epsilon)
        self.dual_value_ = problem.value(both, g)
        self.duality_gap_ = float(self.beta_ @ K_beta / 2 + self.C * slack.sum()) - self.dual_value_
        self.b_ = b + level - (0.0 if origin is None else float(self.beta_ @ gram.X @ origin))
        self._keep_support(rows, self.beta_)
        return self

    def predict(self, X: Any) -> Array:
        """f(x) = Σ βᵢk(x, xᵢ) + b, for each row."""
        return self._kernel_sum(self._test_set(X)) + self.b_
