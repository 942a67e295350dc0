"""Gradient ascent on the dual, with each step put back on the feasible set."""

from collections.abc import Iterator

import numpy as np

from course_lib._types import Array
from course_lib.svm.problem import FLAT, DualProblem, kernel_scale


def project(v: Array, problem: DualProblem) -> Array:
    """The feasible point nearest to v. It is clip(v − λ), with the λ that keeps the sum."""
    # The answer is no further from `start` than v is, so every bound can be made finite.
    reach = 2 * np.linalg.norm(v - problem.start)
    lower = np.maximum(problem.lower, problem.start - reach)
    upper = np.minimum(problem.upper, problem.start + reach)
    # As λ grows, the sum falls in straight pieces that meet where a variable leaves or hits a bound.
    knots = np.concatenate([v - upper, v - lower])
    order = knots.argsort()
    moving = np.where(order < len(v), 1, -1).cumsum()[:-1]
    fall = np.concatenate([[0], (moving * np.diff(knots[order])).cumsum()])
    shift = np.interp((upper - problem.start).sum(), fall, knots[order])
    return problem.settle(np.clip(v - shift, lower, upper))


def gradient_steps(K: Array, problem: DualProblem, tol: float) -> Iterator[Array]:
    """β after each step, until no pair has a slope above `tol`.

    η is 1 over the largest curvature in any direction that keeps Σβ. The momentum is Nesterov's,
    and starts again whenever it has carried β downhill.
    """
    centred = K - K.mean(axis=0) - K.mean(axis=1)[:, None] + K.mean()
    eta = 1 / max(np.abs(np.linalg.eigvalsh(centred)).max(), FLAT * kernel_scale(np.diag(K)))
    # Where K is nearly flat, a step that far outside the box would round the box itself away.
    eta = min(eta, 1e3 * (problem.upper - problem.lower).max() / (np.abs(problem.p).max() or 1))
    beta, ahead, run = problem.start, problem.start, 0
    while problem.violation(beta, problem.p - K @ beta) > tol:
        g = problem.p - K @ ahead
        previous, beta = beta, project(ahead + eta * (g - g.mean()), problem)
        run = run + 1 if (beta - ahead) @ (beta - previous) > 0 else 0
        ahead = beta + run / (run + 3) * (beta - previous)
        yield beta
