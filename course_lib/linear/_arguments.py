"""Checks of the rules' arguments, kept apart so that the rules read like their formulas."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from course_lib._types import Array


def finite(name: str, value: ArrayLike) -> Array:
    """The value as an array of floats, none of them NaN or infinite."""
    array = np.asarray(value, dtype=float)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} holds NaN or infinity.")
    return array


def vectors(**named: ArrayLike) -> list[Array]:
    """The values as finite vectors of one length."""
    arrays = [finite(name, value) for name, value in named.items()]
    if any(array.ndim != 1 or array.shape != arrays[0].shape for array in arrays):
        shapes = ", ".join(f"{name} has shape {a.shape}" for name, a in zip(named, arrays))
        raise ValueError(f"Expected vectors of one length, but {shapes}.")
    return arrays


def rows(X: ArrayLike) -> Array:
    """A finite matrix with at least one row and one column."""
    array = finite("X", X)
    if array.ndim != 2 or not array.size:
        raise ValueError(f"X must have an example in each row, but it has shape {array.shape}.")
    return array


def weights_and_rows(w: ArrayLike, X: ArrayLike) -> tuple[Array, Array]:
    """A finite vector, and a finite matrix with a column for each of its elements."""
    (weights,), array = vectors(w=w), finite("X", X)
    if array.ndim != 2 or array.shape[1] != len(weights):
        raise ValueError(f"X must have shape (examples, {len(weights)}), not {array.shape}.")
    return weights, array


def targets(t: ArrayLike, X: Array) -> Array:
    """A finite vector with one element for each row of X."""
    array = finite("t", t)
    if array.shape != (len(X),):
        raise ValueError(f"t must have shape ({len(X)},), one for each row, not {array.shape}.")
    return array


def signs(t: ArrayLike, X: Array) -> Array:
    """A target of ±1 for each row of X, from targets that are 0/1 or ±1."""
    array = targets(t, X)
    if not (np.isin(array, (0, 1)).all() or np.isin(array, (-1, 1)).all()):
        raise ValueError(f"The targets must be 0/1 or ±1, but t holds {np.unique(array)[:5]}.")
    return np.where(array > 0, 1.0, -1.0)


def require_label(t: Any, low: int) -> None:
    """Refuse a target in the other convention: 0/1 for ±1, or the reverse."""
    if t not in (low, 1):
        raise ValueError(f"This rule's target t is {low} or 1, not {t}.")


def require_positive(**named: Array) -> None:
    """Refuse weights that a multiplicative rule cannot work with."""
    for name, weights in named.items():
        if not (weights > 0).all():
            raise ValueError(
                f"The weights {name} must all be positive, but one is {weights.min():g}."
            )


def bounded(weights: Array, above: float = -np.inf) -> Array:
    """The result of a step, unless the step overflowed, or underflowed down to `above`."""
    if not (np.isfinite(weights) & (weights > above)).all():
        raise ValueError("The weights diverged. Take smaller steps, or scale the inputs.")
    return weights
