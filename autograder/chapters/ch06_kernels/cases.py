"""The cases that the functions are tried on, and the judge of features."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.chapters.common.draw import Cases, shapes, signed
from autograder.checking.values import close, numbers
from course_lib._types import Array

HAND_K, HAND_Y = np.array([[5.0, 1, 1], [1, 1, -1], [1, -1, 2]]), np.array([1.0, -1, -1])


def dual_cases(rng: np.random.Generator) -> Cases:
    """Whole numbers make exact ties. All are separable, so a loop without a limit ends too."""
    for n in range(18):
        X = rng.integers(-2, 3, (3 + n // 2, 2 + n % 2)).astype(float)
        side = X @ rng.choice([-2, -1, 1, 2], X.shape[1]) + rng.choice([-1.5, -0.5, 0.5, 1.5])
        K = X @ X.T if n % 3 else (X @ X.T + 1) ** 2
        yield K, np.sign(side), float(rng.choice([0.25, 0.75, 1.5, 4])), [1, 2, 3, 30][n % 4]


def _two_sets(rng: np.random.Generator) -> Iterator[tuple[Array, Array]]:
    for rows, others, inputs in shapes(rng, 14, axes=3):
        yield signed(rng, rows, inputs, most=1.5), signed(rng, others, inputs, most=1.5)
    yield signed(rng, 3, 1), signed(rng, 1, 1)
    yield signed(rng, 2, 3), signed(rng, 3, 3)
    same = signed(rng, 4, 3)
    yield same, same


def polynomial_cases(rng: np.random.Generator) -> Cases:
    for n, (X, Z) in enumerate(_two_sets(rng)):
        yield X, Z, 1 + (n + 2) % 5, [0.5, 0.0, 1.5, 3.0][n % 4]


def rbf_cases(rng: np.random.Generator) -> Cases:
    for X, Z in _two_sets(rng):
        yield X, Z, float(rng.choice([0.6, 0.8, 1.3, 1.7, 3.0]))


def verify_features(result: Any, X: Array) -> str | None:
    phi = numbers(result)
    if phi.ndim != 2 or len(phi) != len(X):
        return (
            f"Your result has shape {phi.shape}. It needs a row of features for each of the "
            f"{len(X)} rows of `X`; `np.column_stack` makes one from a list of columns."
        )
    got, expected = phi @ phi.T, (X @ X.T) ** 2
    for i, j in np.argwhere(~close(got, expected)):
        return (
            f"For x = `X[{i}]` and z = `X[{j}]`, (x·z)² is {expected[i, j]:.6g}, "
            f"but your φ(x)·φ(z) is {got[i, j]:z.6g}."
        )
    return None
