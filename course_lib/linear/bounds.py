"""What each rule is guaranteed, whatever the order of the examples.

Every bound compares the learner with a rival: one fixed unit, which may be chosen with hindsight. X
holds the examples as they are shown, so a bound that counts the rival's errors needs a row for each
showing.
"""

import numpy as np

from course_lib._types import Array
from course_lib._validation import require_above, require_count, require_finite
from course_lib.linear._arguments import signs, targets, weights_and_rows
from course_lib.linear.inputs import with_constant


def radius_and_margin(X: Array, t: Array, w: Array, b: float) -> tuple[float, float]:
    """R and γ of the perceptron's bound, both measured on the inputs extended by a constant 1.

    R is the greatest length of an input. γ is the least t(w·x + b) / ‖(w, b)‖, and is positive only
    if (w, b) separates the rows. It is smaller than the margin of an SVM, which divides by ‖w‖.
    """
    radius, clearances = _radius_and_clearances(X, t, w, b)
    return radius, float(clearances.min())


def perceptron_bound(X: Array, t: Array, w: Array, b: float, gamma: float | None = None) -> float:
    """The most mistakes that the perceptron can make from zero weights, given the rival (w, b).

    Without `gamma`, the rival must separate the rows, and the bound is (R/γ)² for any number of
    epochs. With any γ > 0 it is (R/γ)² + 2D/γ, where D sums the rows' shortfalls from that margin.
    """
    radius, clearances = _radius_and_clearances(X, t, w, b)
    if gamma is None:
        gamma = float(clearances.min())
        if gamma <= 0:
            raise ValueError("(w, b) does not separate the rows. Give gamma for an agnostic bound.")
    require_above("gamma", gamma)
    shortfall = np.maximum(0, gamma - clearances).sum()
    return float((radius / gamma) ** 2 + 2 * shortfall / gamma)


def winnow_bound(n: int, k: int, alpha: float = 2.0, flips: int = 0) -> float:
    """The most mistakes that Winnow can make on an OR of k of its n inputs, with θ = n.

    For α = 2 it is 2 + 3k(1 + log₂ n). With complements appended, n counts them too. For noisy
    data, `flips` is the number of input bits that must change to make the OR fit every example.
    """
    require_count("n", n)
    require_count("k", k, 0)
    require_count("flips", flips, 0)
    require_above("alpha", alpha, 1)
    promotions = k * (1 + np.log(n) / np.log(alpha)) + flips
    return float(alpha / (alpha - 1) + (alpha + 1) * promotions)


def gd_bound(X: Array, t: Array, u: Array) -> float:
    """2(L + R²‖u‖²): the most total squared error of online GD from zero, with η = 1/(2R²).

    L is the total squared error of the rival's weights u, and R the greatest length of an input.
    """
    u, X = weights_and_rows(u, X)
    rival = np.sum((targets(t, X) - X @ u) ** 2)
    return float(2 * (rival + np.max(np.sum(X**2, axis=1)) * (u @ u)))


def eg_pm_bound(X: Array, t: Array, u: Array) -> float:
    """3(L + S²B² ln 2n): the most total squared error of online EG±, after Kivinen and Warmuth.

    L is the total squared error of the rival's weights u, S = Σ|uᵢ|, and B the greatest |xᵢ|. It
    holds for η = 1/(3SB²), when the 2n weights start equal and are rescaled to sum to S at each step.
    """
    u, X = weights_and_rows(u, X)
    rival = np.sum((targets(t, X) - X @ u) ** 2)
    return float(3 * (rival + (np.abs(u).sum() * np.abs(X).max()) ** 2 * np.log(2 * len(u))))


def _radius_and_clearances(X: Array, t: Array, w: Array, b: float) -> tuple[float, Array]:
    w, X = weights_and_rows(w, X)
    require_finite(b=b)
    extended, rival = with_constant(X), np.append(w, b)
    if not rival.any():
        raise ValueError("w and b are all zero, so they draw no boundary.")
    clearances = signs(t, X) * (extended @ rival) / np.linalg.norm(rival)
    return float(np.linalg.norm(extended, axis=1).max()), clearances
