"""Checks of parameters, so that every estimator words its refusals alike."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np

from course_lib._types import Array

STANDARDISE = "Standardise the inputs first, as scikit-learn's StandardScaler does."


def require_above(name: str, value: Any, bound: float = 0) -> None:
    """Refuse anything but a finite number strictly above `bound`."""
    if not (isinstance(value, Real) and bound < float(value) < np.inf):
        raise ValueError(f"{name} must be a finite number above {bound}, not {value!r}.")


def require_finite(**named: Any) -> None:
    """Refuse anything but a number that is neither NaN nor infinite."""
    for name, value in named.items():
        if not (hasattr(value, "__float__") and math.isfinite(value)):
            raise ValueError(f"{name} must be a finite number, not {value!r}.")


def require_count(name: str, value: Any, least: int = 1) -> None:
    """Refuse anything but a whole number of at least `least`."""
    if not (isinstance(value, Integral) and int(value) >= least):
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}.")


def require_fraction(name: str, value: Any) -> None:
    """Refuse anything but a number from 0 up to, and not including, 1."""
    if not (isinstance(value, Real) and 0 <= float(value) < 1):
        raise ValueError(f"{name} must be at least 0 and below 1, not {value!r}.")


def is_plain(array: Any, axes: int) -> bool:
    """Whether it is a NumPy array of finite numbers, which scikit-learn's slow checks would pass."""
    is_numeric = type(array) is np.ndarray and array.dtype.kind in "if" and array.ndim == axes
    return bool(is_numeric and array.size and np.isfinite(array).all())


def encode_classes(y: Array) -> tuple[Array, Array]:
    """The sorted classes, and each label's index among them. Refuses a single class."""
    from sklearn.utils.multiclass import check_classification_targets

    if not (is_plain(y, 1) and (y * y == abs(y)).all()):  # the usual labels: −1, 0 and 1
        check_classification_targets(y)
    classes, index = np.unique(y, return_inverse=True)
    if len(classes) < 2:
        raise ValueError(f"y holds only one class, {classes[0]}; a classifier needs two or more.")
    return classes, index


def is_badly_scaled(X: Array) -> bool:
    """Whether the columns are too large, too small, too far from 0 or too unlike for gradient steps."""
    spreads = X.std(axis=0)[np.ptp(X, axis=0) > 0]
    size = np.sqrt(np.mean(X**2, axis=0)).max()
    return bool(len(spreads)) and (size > 30 or spreads.max() < max(size, 0.3) / 10)
