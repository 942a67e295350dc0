"""The cases that the functions are tried on, and the judge of principal coordinates."""

from typing import Any

import numpy as np

from autograder.chapters.common.draw import Cases, rate, shapes, signed
from autograder.checking.values import close, numbers
from course_lib._types import Array
from course_lib.kernels import principal_coordinates

LINE = np.outer([0.0, 1, 5], [0, 1, 5])


def tube_cases(rng: np.random.Generator) -> Cases:
    for n in range(1, 11):
        yield signed(rng, n), signed(rng, n), rate(rng)
    yield signed(rng, 4), signed(rng, 4), 0.0
    yield signed(rng, 4), signed(rng, 4), 4.5


def gram(rng: np.random.Generator, rows: int) -> Array:
    """Of full rank, off centre, and with a different length for each example."""
    phi = signed(rng, rows, rows + 1) + rng.uniform(0.2, 0.9, rows + 1).round(2)
    return phi @ phi.T


def _same_but_for_signs(got: Array, expected: Array) -> Array:
    """Which columns agree, as they are or negated."""
    return np.asarray(close(got, expected).all(axis=0) | close(-got, expected).all(axis=0))


def verify_coordinates(result: Any, K: Array, count: int) -> str | None:
    got, expected = numbers(result), principal_coordinates(K, count)
    if got.shape != expected.shape:
        return f"Your result should have shape {expected.shape}, but it has shape {got.shape}."
    for column in np.flatnonzero(~_same_but_for_signs(got, expected)):
        wanted = (expected[:, column].round(4) + 0).tolist()
        return f"Column {column} should be {wanted}, or that negated."
    return None


def cluster_cases(rng: np.random.Generator) -> Cases:
    for rows, clusters in [(3, 2), (4, 1), (3, 3), (5, 2), (6, 3), (7, 2), (9, 4), (11, 3)]:
        labels = [*range(clusters), *rng.integers(clusters, size=rows - clusters)]
        yield gram(rng, rows), rng.permutation(labels), clusters


def string_cases(rng: np.random.Generator) -> Cases:
    yield from [("aaaa", "aaa", 2), ("ab", "abab", 3), ("abab", "a", 3), ("abc", "abc", 3)]
    for n in range(16):
        letters = list(["ab", "acgt", "xyz"][n % 3])
        s, t = ("".join(rng.choice(letters, rng.integers(5, 9 + 2 * n))) for _ in range(2))
        yield s, t, 1 + n % 4


def set_cases(rng: np.random.Generator) -> Cases:
    for these, those, inputs in shapes(rng, 12, axes=3):
        A, B = signed(rng, these, inputs, most=1.5), signed(rng, those, inputs, most=1.5)
        yield A, B, float(rng.choice([0.7, 1.3, 3.0]))
