"""A threshold unit, and three rules that change its weights only when it makes a mistake."""

import numpy as np

from course_lib._types import Array
from course_lib._validation import require_above, require_finite
from course_lib.linear._arguments import (
    bounded,
    require_label,
    vectors,
    weights_and_rows,
)


def threshold_predict(w: Array, b: float, X: Array) -> Array:
    """For each row x of X: +1 if w·x + b > 0, and otherwise −1."""
    w, X = weights_and_rows(w, X)
    require_finite(b=b)
    return np.where(X @ w + b > 0, 1.0, -1.0)


def perceptron_update(w: Array, b: float, x: Array, t: float, eta: float) -> tuple[Array, float]:
    """(w + η(t − o)x, b + η(t − o)), with t and o = ±1. On a tie, o is −1."""
    w, x = vectors(w=w, x=x)
    require_finite(b=b)
    require_label(t, -1)
    require_above("eta", eta)

    o = 1 if w @ x + b > 0 else -1
    return w + eta * (t - o) * x, b + eta * (t - o)


def winnow_update(w: Array, theta: float, x: Array, t: float, alpha: float) -> Array:
    """w · α^((t − o)x), with t in {0, 1}, and o = 1 if w·x > θ and otherwise 0."""
    w, x = vectors(w=w, x=x)
    require_finite(theta=theta)
    require_label(t, 0)
    require_above("alpha", alpha, 1)

    o = 1 if w @ x > theta else 0
    return bounded(w * alpha ** ((t - o) * x))


def balanced_winnow_update(
    w_pos: Array, w_neg: Array, x: Array, t: float, alpha: float
) -> tuple[Array, Array]:
    """(w⁺ · f, w⁻ / f), with f = α^((t − o)x), t in {0, 1}, and o = 1 if (w⁺ − w⁻)·x > 0.

    For a bias, append a constant 1 to x.
    """
    w_pos, w_neg, x = vectors(w_pos=w_pos, w_neg=w_neg, x=x)
    require_label(t, 0)
    require_above("alpha", alpha, 1)

    o = 1 if (w_pos - w_neg) @ x > 0 else 0
    factor = alpha ** ((t - o) * x)
    return bounded(w_pos * factor), bounded(w_neg / factor)
