"""SMO without the whole Gram matrix: solve for a few hundred variables while the rest stand still."""

import numpy as np

from course_lib._types import Array
from course_lib.svm.fast_smo import fast_smo, reachable
from course_lib.svm.gram import Gram
from course_lib.svm.problem import DualProblem


def smo_in_parts(
    gram: Gram, problem: DualProblem, tol: float, max_steps: int, size: int = 1024
) -> tuple[Array, int]:
    """β, and the number of pairs moved. It holds a `size` × `size` block of K at a time."""
    beta, g = problem.start.copy(), problem.p - gram.times(problem.start)
    steps, chosen = 0, np.arange(0)
    while steps < max_steps:
        violation, goal = problem.violation(beta, g), reachable(tol, beta, gram.scale)
        if violation <= goal:
            break
        chosen = _choose(problem, beta, g, chosen, size)
        K, old = gram.block(chosen), beta[chosen]
        part = DualProblem(g[chosen] + K @ old, problem.lower[chosen], problem.upper[chosen], old)
        change = np.zeros(len(beta))
        beta[chosen], moved = fast_smo(K, part, max(goal / 2, violation / 10), 20 * size)
        change[chosen] = beta[chosen] - old
        g -= gram.times(change)
        steps += max(moved, size // 4)  # a round is dear even if few pairs move
        problem.require_bounded(beta, g)
    return beta, steps


def _choose(problem: DualProblem, beta: Array, g: Array, last: Array, size: int) -> Array:
    """The last set's free variables, which stops zigzags, and those that most want to move."""
    can_rise, can_fall = beta < problem.upper, beta > problem.lower
    kept = last[(can_rise & can_fall)[last]][: 3 * size // 4]
    order, each = g.argsort(), (size - len(kept)) // 2
    fresh = np.concatenate([order[can_rise[order]][-each:], order[can_fall[order]][:each]])
    return np.concatenate([np.setdiff1d(fresh, kept), kept])
