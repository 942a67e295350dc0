"""SMO for speed: the pairs of `smo.smo_steps` in place, and Newton steps where pairs crawl."""

import numpy as np
from scipy.linalg.blas import daxpy

from course_lib._types import Array
from course_lib.svm.newton import newton_steps
from course_lib.svm.problem import FLAT, DualProblem, kernel_scale

BURST = 50
"""The pairs that move between two looks at the whole state."""

NEWTON_SHARE = 0.75
"""The time that Newton steps may take, for each unit of time that pairs have taken."""

NEWTON_SETUP, ENTRIES_PER_PAIR, PRODUCTS_PER_PAIR = 10, 700, 400_000
"""A Newton step on n free β's takes the time of a few pairs to set up. It then copies n² kernel
values, and solves with about n³ products. The other two say how many of each fit in a pair's time."""

FIRST_RUN, SHORTEST_RUN = 8, 4
"""The Newton steps to save up for before taking any: at first, and at the least."""


class Pairs:
    """SMO's state. A step is a few passes over ready-made arrays, with plain floats between."""

    def __init__(self, K: Array, problem: DualProblem) -> None:
        self.K, self.problem, self.diagonal = K, problem, K.diagonal().copy()
        self.beta = problem.start.copy()
        self.g = problem.p - K @ self.beta if self.beta.any() else problem.p.copy()
        self.scale = kernel_scale(self.diagonal)
        self._bounds = problem.lower.tolist(), problem.upper.tolist()
        self._weights: dict[int, Array] = {}

    def move(self, most: int, tol: float) -> int:
        """Move at most `most` pairs, fewer if none has a slope above `tol`. Returns how many."""
        K, beta, g, (lower, upper) = self.K, self.beta, self.g, self._bounds
        no_rise = np.where(beta < self.problem.upper, 0, -np.inf)
        no_fall = np.where(beta > self.problem.lower, 0, np.inf)
        slope, work = np.empty_like(g), np.empty_like(g)
        for step in range(most):
            i = int(np.add(g, no_rise, work).argmax())
            np.subtract(work.item(i), np.add(g, no_fall, slope), slope)
            weights = self._weights_for(i)
            j = int(np.multiply(slope, weights, work).argmax())
            if slope.item(j) <= tol and slope.max() <= tol:
                return step
            old_i, old_j = beta.item(i), beta.item(j)
            rise, fall = upper[i] - old_i, old_j - lower[j]
            s = min(work.item(j) * weights.item(j), rise, fall)
            beta[i] = new_i = upper[i] if s == rise else old_i + s
            beta[j] = new_j = lower[j] if s == fall else old_j - s
            no_rise[i], no_fall[i] = 0 if new_i < upper[i] else -np.inf, 0
            no_fall[j], no_rise[j] = 0 if new_j > lower[j] else np.inf, 0
            daxpy(K[i], g, len(g), -s)
            daxpy(K[j], g, len(g), s)
        return most

    def _weights_for(self, i: int) -> Array:
        """1 / √curvature, for i with each partner."""
        if (weights := self._weights.get(i)) is None:
            curvature = daxpy(self.K[i], self.diagonal + self.diagonal[i], len(self.g), -2.0)
            np.maximum(curvature, FLAT * self.scale, out=curvature)
            weights = self._weights[i] = np.reciprocal(np.sqrt(curvature, curvature), curvature)
        return weights


def reachable(tol: float, beta: Array, scale: float) -> float:
    """`tol`, or the rounding error of the gradient if that is larger."""
    return max(tol, 2e-16 * (1 + scale * float(np.abs(beta).sum())))


def fast_smo(K: Array, problem: DualProblem, tol: float, max_steps: int) -> tuple[Array, int]:
    """β, and the number of pairs moved. It stops at `tol` or after about `max_steps`."""
    pairs = Pairs(K, problem)
    beta, g = pairs.beta, pairs.g
    steps, credit, wanted = 0, 0.0, FIRST_RUN
    while steps < max_steps:
        moved = pairs.move(BURST, reachable(tol, beta, pairs.scale))
        steps += moved
        problem.require_bounded(beta, g)
        if moved < BURST:
            break
        # Pairs earn the time that Newton steps spend, so an easy problem pays little for them.
        credit += NEWTON_SHARE * moved
        free = int(np.count_nonzero(problem.free(beta)))
        price = NEWTON_SETUP + free**2 / ENTRIES_PER_PAIR + free**3 / PRODUCTS_PER_PAIR
        if credit >= price * min(wanted, free):
            allowed = int(credit / price)
            taken = newton_steps(K, problem, beta, g, allowed)
            credit -= price * taken
            wanted = 2 * taken if taken == allowed else max(taken, SHORTEST_RUN)
    return problem.settle(beta), steps
