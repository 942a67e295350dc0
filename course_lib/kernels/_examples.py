"""How an estimator reads its examples, whether they are vectors or other things."""

import warnings
from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.utils.validation import validate_data

from course_lib._types import Array
from course_lib._validation import STANDARDISE
from course_lib.kernels.base import Kernel
from course_lib.kernels.vector import Linear


def own_kernel(kernel: Any) -> Kernel:
    """A copy that later changes to the original can't reach. None means the linear kernel."""
    if kernel is None:
        return Linear()
    if not isinstance(kernel, Kernel):
        raise ValueError(f"kernel must be None or a Kernel, such as RBF(1.0), not {kernel!r}.")
    return clone(kernel)


def as_list(X: Any) -> list[Any]:
    """Examples that need not be vectors."""
    if isinstance(X, str | bytes | Mapping | Set) or not isinstance(X, Iterable):
        raise ValueError(f"Give a list of examples, not one {type(X).__name__}.")
    return list(X)


def read_examples(estimator: Any, X: Any, *, reset: bool) -> Array:
    """A checked copy of X: a matrix, or a vector of objects if `estimator.kernel_` takes those."""
    if estimator.kernel_.takes_vectors:
        return validate_data(estimator, X, reset=reset, dtype=np.float64, copy=reset)
    if not (examples := as_list(X)):
        raise ValueError("X holds no examples.")
    return np.fromiter(examples, object, len(examples))


def finite_gram(kernel: Kernel, X: Array, Z: Array) -> Array:
    """The kernel's values; an overflow is an error."""
    with np.errstate(over="ignore", invalid="ignore"):
        K = kernel(X, Z)
    if not np.isfinite(K).all():
        raise ValueError(f"{kernel!r} gave NaN or infinity. Scale the inputs down.")
    return K


def read_centred(estimator: Any, X: Any, *, reset: bool) -> Array:
    """`read_examples`, for an estimator that looks only at differences in feature space.

    With the linear kernel those don't depend on the origin, so it moves to the data, to save digits.
    """
    X = read_examples(estimator, X, reset=reset)
    if type(estimator.kernel_) is not Linear:
        return X
    if reset:
        estimator._origin = np.median(X, axis=0)
    return X - estimator._origin


def warn_if_rounded(K: Array) -> None:
    """Warn where the examples' differences are lost in the last digits of the kernel's values."""
    spread = np.mean(np.diag(K)) - np.mean(K)  # the variance of φ(x)
    if len(K) > 1 and abs(spread) < 1e-11 * np.abs(K).max():
        message = (
            "To this kernel the examples are alike to 11 digits, so the result may be rounding."
        )
        warnings.warn(f"{message} {STANDARDISE}", RuntimeWarning, stacklevel=3)
