"""The dual as a general quadratic program, solved by Clarabel's interior-point method."""

import clarabel
import numpy as np
from scipy import sparse

from course_lib._types import Array
from course_lib.kernels import is_positive_semidefinite
from course_lib.svm.newton import newton_steps
from course_lib.svm.problem import DualProblem, kernel_scale


def exact_qp(K: Array, problem: DualProblem) -> tuple[Array, int]:
    """β, and the number of interior-point iterations. K must be positive semi-definite."""
    if not is_positive_semidefinite((K + K.T) / 2):
        lowest = np.linalg.eigvalsh(K)[0]
        raise ValueError(
            f"The Gram matrix is not positive semi-definite (it has the eigenvalue {lowest:.3g}), so "
            'the problem is not convex and solver="qp" cannot solve it. Use solver="smo".'
        )
    n, scale = len(K), kernel_scale(K.diagonal())
    # Clarabel minimises ½ xᵀPx + q·x with Ax + s = b. Here x is β in units of `unit`.
    unit = min(1 / scale, float((problem.upper - problem.lower).max()))
    bounds = np.concatenate([problem.upper, -problem.lower]) / unit
    finite = np.flatnonzero(np.isfinite(bounds))
    walls = sparse.vstack([sparse.eye(n), -sparse.eye(n)], format="csr")[finite]
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-12
    settings.tol_infeas_abs = settings.tol_infeas_rel = 1e-30  # there is always an optimum
    result = clarabel.DefaultSolver(
        sparse.csc_matrix(np.triu(K * unit)),
        -problem.p,
        sparse.vstack([sparse.csr_matrix(np.ones((1, n))), walls], format="csc"),
        np.concatenate([[problem.start.sum() / unit], bounds[finite]]),
        [clarabel.ZeroConeT(1), clarabel.NonnegativeConeT(len(finite))],
        settings,
    ).solve()
    if "Infeasible" in str(result.status) or not np.isfinite(result.x).all():
        raise ValueError(
            f'The exact QP failed ({result.status}). Scale the data, lower C or use solver="smo".'
        )
    # An interior point never touches a wall. One whose multiplier exceeds its slack is binding.
    binding = np.zeros(2 * n, bool)
    binding[finite] = np.array(result.z[1:]) > np.array(result.s[1:])
    beta = np.clip(unit * np.array(result.x), problem.lower, problem.upper)
    beta = np.select([binding[:n], binding[n:]], [problem.upper, problem.lower], beta)
    _restore_sum(beta, problem)
    newton_steps(K, problem, beta, problem.p - K @ beta, most=20)
    return problem.settle(beta), result.iterations


def _restore_sum(beta: Array, problem: DualProblem) -> None:
    """Make up what snapping to the walls took from Σβ, by the variables furthest from a wall."""
    missing = problem.start.sum() - beta.sum()
    for i in np.argsort(-np.minimum(beta - problem.lower, problem.upper - beta)):
        if abs(missing) <= 1e-14 * np.abs(beta).sum():
            return
        moved = np.clip(beta[i] + missing, problem.lower[i], problem.upper[i])
        missing, beta[i] = missing - (moved - beta[i]), moved
