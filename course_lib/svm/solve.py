"""Choose a solver, run it, and say if it stopped short."""

import warnings
from collections import deque
from itertools import islice
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from course_lib._types import Array
from course_lib.svm.fast_smo import fast_smo
from course_lib.svm.gram import WHOLE, Gram
from course_lib.svm.problem import DualProblem
from course_lib.svm.projected_gradient import gradient_steps
from course_lib.svm.working_sets import smo_in_parts

SOLVERS = ("auto", "smo", "qp", "gradient")
MAX_PAIRS_A_ROW, MAX_GRADIENT_STEPS, MAX_ROWS_FOR_AUTO_QP = 500, 50_000, 1500


class Solution(NamedTuple):
    """β, the gradient g = p − Kβ there, the bias, and the solver with its count of steps."""

    beta: Array
    g: Array
    b: float
    solver: str
    steps: int


@np.errstate(over="ignore", invalid="ignore")  # `require_bounded` reports these
def solve(gram: Gram, problem: DualProblem, solver: str, tol: float) -> Solution:
    """The optimum to within `tol`, or the best found with a `ConvergenceWarning`.

    "auto" is SMO. If that stalls on a small convex problem, the exact QP has a try.
    """
    if solver in ("qp", "gradient") and not gram.fits:
        raise ValueError(
            f'solver="{solver}" needs the whole Gram matrix, so it takes at most '
            f'{WHOLE // gram.copies:,} rows. Use solver="smo".'
        )
    if solver in ("qp", "gradient") and problem.ceiling < np.inf:
        _run(gram, problem, "smo", tol)  # only SMO finds out quickly that there is no optimum
    found = _run(gram, problem, "smo" if solver == "auto" else solver, tol)
    violation = problem.violation(found.beta, found.g)
    if solver == "auto" and violation > tol and len(found.beta) <= MAX_ROWS_FOR_AUTO_QP:
        try:
            exact = _run(gram, problem, "qp", tol)
        except ValueError:  # not convex, or too ill-conditioned: SMO's answer stands
            exact = found
        found = min(found, exact, key=lambda s: problem.violation(s.beta, s.g))
        violation = problem.violation(found.beta, found.g)
    if violation > tol:
        warnings.warn(
            f'solver="{found.solver}" stopped after {found.steps:,} steps with a KKT violation of '
            f"{violation:.2g}, above tol={tol:g}. Scale the data, lower C or raise tol.",
            ConvergenceWarning,
            stacklevel=2,
        )
    return found


def _run(gram: Gram, problem: DualProblem, solver: str, tol: float) -> Solution:
    # A little inside tol, since the solvers' running gradient drifts from the true one.
    goal, max_pairs = 0.99 * tol, MAX_PAIRS_A_ROW * max(len(problem.p), 100)
    if solver == "qp":
        from course_lib.svm.exact import exact_qp

        beta, steps = exact_qp(gram.whole, problem)
    elif solver == "gradient":
        run = islice(gradient_steps(gram.whole, problem, goal), MAX_GRADIENT_STEPS)
        last = deque(enumerate(run, 1), maxlen=1)
        steps, beta = last.pop() if last else (0, problem.start)
    elif gram.fits:
        beta, steps = fast_smo(gram.whole, problem, goal, max_pairs)
    else:
        beta, steps = smo_in_parts(gram, problem, goal, max_pairs)
    g = problem.p - gram.times(beta)
    problem.require_bounded(beta, g)
    return Solution(beta, g, problem.bias(beta, g), solver, steps)
