"""The RBF kernel as one matrix product and one exponential. Tested against `rbf_kernel`."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.spatial.distance import cdist

from course_lib._types import Array
from course_lib._validation import require_above


def rbf_against(Z: Array, sigma: float) -> Callable[..., Array]:
    """A function from X to the Gram matrix of X and Z[:stop]. The work on Z is done once."""
    require_above("sigma", sigma)
    centre = Z.mean(axis=0)

    def extended(X: Array, at: int) -> Array:
        """[u, −½‖u‖², 1] or [u, 1, −½‖u‖²]: one of each has the dot product −½‖u − v‖²."""
        order: Any = "F" if X.shape[1] < 8 else "C"  # NumPy is quick along the long side
        rows = np.ones((len(X), X.shape[1] + 2), order=order)
        u = rows[:, :-2]
        u[:] = X
        u -= centre
        u /= sigma
        rows[:, at] = -0.5 * np.einsum("ij,ij->i", u, u)
        return rows

    right = extended(Z, -1)
    cancels = not right[:, -1].min() > -1e6  # σ is so small that the product would lose the digits

    def gram(X: Array, stop: int | None = None) -> Array:
        rows, columns = Z[:stop], right[:stop].T
        exponent = -0.5 * (cdist(X, rows) / sigma) ** 2 if cancels else extended(X, -2) @ columns
        # Below e^−200 nothing changes but the speed: subnormal numbers are slow.
        return np.exp(exponent.clip(-200, 0, out=exponent), out=exponent)

    return gram


def rbf_square(X: Array, sigma: float, size: int = 128) -> Array:
    """The Gram matrix of X with itself: one triangle, strip by strip, and its mirror."""
    against, K = rbf_against(X, sigma), np.empty((len(X), len(X)))
    for start in range(0, len(X), size):
        stop = start + size
        K[start:stop, :stop] = strip = against(X[start:stop], stop)
        K[:start, start:stop] = strip[:, :start].T
    np.fill_diagonal(K, 1)
    return K
