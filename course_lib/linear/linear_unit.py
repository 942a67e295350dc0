"""A linear unit, o = w·x, trained by gradient descent (GD) or exponentiated gradient (EG).

Each rule roughly minimises U = distance(new, w) + η (t − new·x)²: GD with the squared distance, and
EG with the relative entropy. For a bias, append a constant 1 to x.
"""

import numpy as np

from course_lib._types import Array
from course_lib._validation import require_above, require_finite
from course_lib.linear._arguments import (
    bounded,
    require_positive,
    targets,
    vectors,
    weights_and_rows,
)


def gd_update(w: Array, x: Array, t: float, eta: float) -> Array:
    """w + η(t − w·x)x."""
    w, x = vectors(w=w, x=x)
    require_finite(t=t)
    require_above("eta", eta)

    return bounded(w + eta * (t - w @ x) * x)


def eg_update(w: Array, x: Array, t: float, eta: float) -> Array:
    """w · exp(2η(t − w·x)x), for w > 0. The result is not normalised."""
    w, x = vectors(w=w, x=x)
    require_positive(w=w)
    require_finite(t=t)
    require_above("eta", eta)

    return bounded(w * np.exp(2 * eta * (t - w @ x) * x), above=0)


def eg_pm_update(w_pos: Array, w_neg: Array, x: Array, t: float, eta: float) -> tuple[Array, Array]:
    """EG±: (w⁺ · f, w⁻ / f), with f = exp(2η(t − o)x) and o = (w⁺ − w⁻)·x."""
    w_pos, w_neg, x = vectors(w_pos=w_pos, w_neg=w_neg, x=x)
    require_positive(w_pos=w_pos, w_neg=w_neg)
    require_finite(t=t)
    require_above("eta", eta)

    factor = np.exp(2 * eta * (t - (w_pos - w_neg) @ x) * x)
    return bounded(w_pos * factor, above=0), bounded(w_neg / factor, above=0)


def batch_gd_update(w: Array, X: Array, t: Array, eta: float) -> Array:
    """w + η Σ (t − w·x)x over the rows x of X, with every error taken at w."""
    w, X = weights_and_rows(w, X)
    t = targets(t, X)
    require_above("eta", eta)

    return bounded(w + eta * (t - X @ w) @ X)


def relative_entropy(w_new: Array, w_old: Array) -> float:
    """Σ (old − new + new ln(new / old)), for positive weights."""
    w_new, w_old = vectors(w_new=w_new, w_old=w_old)
    require_positive(w_new=w_new, w_old=w_old)

    return float(np.sum(w_old - w_new + w_new * np.log(w_new / w_old)))
