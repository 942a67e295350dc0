"""Gram matrices of vectors. X is (m, d), Z is (n, d), and the result is (m, n)."""

import numpy as np
from numpy.typing import ArrayLike

from course_lib._types import Array
from course_lib._validation import require_above


def polynomial_kernel(X: ArrayLike, Z: ArrayLike, degree: int, c: float) -> Array:
    """K[i, j] = (xᵢ·zⱼ + c)^degree."""
    X, Z = as_rows(X, Z)
    return (X @ Z.T + c) ** degree


def rbf_kernel(X: ArrayLike, Z: ArrayLike, sigma: float) -> Array:
    """K[i, j] = exp(−‖xᵢ − zⱼ‖² / (2σ²))."""
    require_above("sigma", sigma)
    X, Z = as_rows(X, Z)
    return np.exp(-squared_distances(X, Z) / (2 * sigma**2))


def squared_distances(X: Array, Z: Array) -> Array:
    """‖x − z‖² = x·x + z·z − 2x·z, for every pair."""
    lengths = np.sum(X**2, axis=1)[:, None] + np.sum(Z**2, axis=1)
    D = lengths - 2 * X @ Z.T
    # Where the terms nearly cancel, rounding is most of what is left. Subtract first for those pairs.
    i, j = np.nonzero(~(1e-4 * lengths < D))
    D[i, j] = sum((x[i] - z[j]) ** 2 for x, z in zip(X.T, Z.T))
    return D


def as_rows(X: ArrayLike, Z: ArrayLike) -> tuple[Array, Array]:
    """Both as matrices of finite floats with the same number of columns, or a clear error."""
    X, Z = np.asarray(X, float), np.asarray(Z, float)
    if X.ndim != 2 or Z.ndim != 2 or X.shape[1] != Z.shape[1]:
        raise ValueError(
            f"X and Z must be rows of one length; their shapes are {X.shape} and {Z.shape}."
        )
    if not (np.isfinite(X).all() and np.isfinite(Z).all()):
        raise ValueError("X or Z holds NaN or infinity.")
    return X, Z
