"""Sequential minimal optimisation, written to be read. `fast_smo` is tested against it."""

from collections.abc import Iterator

import numpy as np

from course_lib._types import Array
from course_lib.svm.problem import FLAT, DualProblem, kernel_scale


def smo_steps(K: Array, problem: DualProblem, tol: float) -> Iterator[tuple[Array, int, int]]:
    """(β, i, j) after each move of a pair, until no pair has a slope above `tol`.

    The pair is chosen as by Fan, Chen and Lin (2005): i is the variable that most wants to rise,
    and j the partner whose parabola has the highest top, slope² / (2 · curvature).
    """
    beta, diagonal = problem.start, np.diag(K)
    g = problem.p - K @ beta
    while problem.violation(beta, g) > tol:
        i = int(np.where(beta < problem.upper, g, -np.inf).argmax())
        slope = np.where(beta > problem.lower, g[i] - g, 0).clip(0)
        curvature = (K[i, i] + diagonal - 2 * K[i]).clip(FLAT * kernel_scale(diagonal))
        j = int((slope**2 / curvature).argmax())
        s = min(slope[j] / curvature[j], problem.upper[i] - beta[i], beta[j] - problem.lower[j])
        beta = beta.copy()
        beta[[i, j]] += s, -s
        beta, g = problem.settle(beta), g - s * (K[i] - K[j])
        yield beta, i, j
