"""The steps that minimise U exactly, with the error taken at the *new* weights."""

import numpy as np

from course_lib._types import Array
from course_lib._validation import require_above, require_finite
from course_lib.linear._arguments import require_positive, vectors
from course_lib.linear.descent import Link, link
from course_lib.linear.linear_unit import gd_update


def exact_gd_update(w: Array, x: Array, t: float, eta: float) -> Array:
    """The minimiser of ‖new − w‖² + η(t − new·x)²: the usual step, at the rate η / (1 + η‖x‖²)."""
    w, x = vectors(w=w, x=x)
    require_above("eta", eta)

    return gd_update(w, x, t, eta / (1 + eta * (x @ x)))


def exact_eg_update(w: Array, x: Array, t: float, eta: float) -> Array:
    """The minimiser of relative_entropy(new, w) + η(t − new·x)², which has no closed form."""
    w, x = vectors(w=w, x=x)
    require_positive(w=w)
    require_finite(t=t)
    require_above("eta", eta)

    eg = link("eg", start=w)
    return eg.weights(exact_step(eg, np.zeros_like(w), x[None], np.array([t]), eta))


@np.errstate(all="ignore")  # a trial step that overflows is halved
def exact_step(rule: Link, s: Array, X: Array, t: Array, eta: float) -> Array:
    """The sum `new` for which new = s + ηXᵀ(t − X weights(new)), by Newton's method.

    The unknowns are the errors that the rows are left with after the step.
    """
    errors, new = np.zeros(len(X)), s
    gap = t - X @ rule.weights(s)
    for _ in range(200):
        if np.linalg.norm(gap) <= 1e-12 * (np.linalg.norm(t) + np.linalg.norm(errors)):
            return new
        move = _solve(X * np.sqrt(eta * rule.slope(new)), gap)
        for _ in range(100):
            trial = new + eta * move @ X
            trial_gap = t - X @ rule.weights(trial) - (errors + move)
            if trial_gap @ trial_gap < gap @ gap:
                break
            move = move / 2
        else:
            if np.isfinite(gap @ gap):
                return new  # only rounding is left
            break
        errors, new, gap = errors + move, trial, trial_gap
    raise ValueError("The exact step was not found. Lower eta, or scale the inputs.")


def _solve(A: Array, b: Array) -> Array:
    """(I + AAᵀ)⁻¹b, through the smaller of AAᵀ and AᵀA."""
    if len(A) == 1:
        return b / (1 + A[0] @ A[0])
    if len(A) <= A.shape[1]:
        return np.linalg.solve(np.eye(len(A)) + A @ A.T, b)
    return b - A @ np.linalg.solve(np.eye(A.shape[1]) + A.T @ A, b @ A)
