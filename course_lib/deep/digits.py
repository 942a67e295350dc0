"""The digits, split for choosing a network without a look at the test set."""

from course_lib._types import Array
from course_lib.datasets import digits, one_hot


def digit_rows() -> tuple[Array, Array, Array, Array]:
    """(X, T, X_val, T_val): 1,000 training digits and the other 347, with one-hot targets.

    None of the 347 is among the rows of `datasets.mislabelled_digits()`.
    """
    X, _, y, _ = digits()
    T = one_hot(y, 10)
    return X[:1000], T[:1000], X[1000:], T[1000:]
