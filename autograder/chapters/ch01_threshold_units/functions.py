"""The functions to write, and the cases that they are tried on."""

from itertools import product
from typing import Any

import numpy as np

from autograder.chapters.common.draw import Cases, rate, shapes, signed
from autograder.checking import Example, Function
from course_lib._types import Array
from course_lib.linear import (
    balanced_winnow_update,
    perceptron_update,
    threshold_predict,
    winnow_update,
)

from . import mistakes

_GAPS = (0.0, 2.0**-9, -(2.0**-9), 0.75, -0.75, 3.5, -3.5)  # of the sum from the threshold


def _quarters(rng: np.random.Generator, *shape: int) -> Array:
    """Numbers of both signs whose sums and products are exact, so that a tie is a tie."""
    return np.sign(signed(rng, *shape)) * rng.integers(1, 12, shape) / 4


def _bits(rng: np.random.Generator) -> Array:
    """At least one 0 and one 1."""
    return rng.permutation([0, 1, *rng.integers(0, 2, rng.integers(0, 5))])


def _factor(rng: np.random.Generator) -> float:
    return float(rng.choice([1.25, 1.5, 3.0, 4.0]))


def _predict_cases(rng: np.random.Generator) -> Cases:
    for (rows, n), gap in zip(shapes(rng, 14), 2 * _GAPS):
        w, X = _quarters(rng, n), _quarters(rng, rows, n)
        yield w, gap - X[rng.integers(rows)] @ w, X


def at_least_unit(n: int, m: int) -> tuple[Array, float]:
    return np.ones(n), 0.5 - m


def _verify_at_least(result: Any, n: int, m: int) -> str | None:
    for x, fires in zip(*mistakes.firing(result, n)):
        if fires != (x.sum() >= m):
            did = "fires" if fires else "doesn't fire"
            return f"With m = {m}, your unit {did} for x = {x.tolist()}."
    return None


def _perceptron_cases(rng: np.random.Generator) -> Cases:
    for gap, t in 2 * list(product(_GAPS, (1.0, -1.0))):
        w, x = _quarters(rng, 2, int(rng.integers(1, 6)))
        yield w, gap - w @ x, x, t, rate(rng)


def _winnow_cases(rng: np.random.Generator) -> Cases:
    for gap, t in 2 * list(product(_GAPS, (1.0, 0.0))):
        x = _bits(rng)
        w = np.abs(_quarters(rng, len(x)))
        w[x.argmax()] += 4 if gap > 0 else 0  # keeps θ positive
        yield w, w @ x - gap, x, t, _factor(rng)
    yield np.array([2.0, 0.5]), 1.5, np.zeros(2), 1.0, 3.0


def _balanced_cases(rng: np.random.Generator) -> Cases:
    for gap, t in 2 * list(product(_GAPS, (1.0, 0.0))):
        x = _bits(rng)
        w_pos, w_neg = np.abs(_quarters(rng, 2, len(x)))
        missing = gap - (w_pos - w_neg) @ x
        (w_pos if missing > 0 else w_neg)[x.argmax()] += abs(missing)
        yield w_pos, w_neg, x, t, _factor(rng)
    yield (
        np.array([1 + 2.0**-40, 2]),
        np.array([1.0, 3]),
        np.array([1.0, 0]),
        0.0,
        2.0,
    )  # it just fires


EXERCISES = [
    Function(
        name="threshold_predict",
        reference=threshold_predict,
        examples=[Example((np.array([1.0, 2.0]), -2.0, np.array([[1.0, 1], [0, 1], [1, 0]])))],
        cases=_predict_cases,
        hints=[
            "First find every row's sum. `X @ w` has one element for each row.",
            "`np.where(condition, 1, -1)` turns an array of True and False into +1 and −1.",
        ],
        mistakes=mistakes.THRESHOLD_PREDICT,
    ),
    Function(
        name="at_least_unit",
        reference=at_least_unit,
        examples=[Example((2, 2)), Example((3, 2))],
        cases=lambda rng: ((n, m) for n in (1, 2, 4, 7) for m in range(1, n + 1)),
        seeded=False,
        verify=_verify_at_least,
        insight="With n = 7, m = 1 is OR, m = 4 a majority vote and m = 7 AND. Only the bias differs.",
        hints=[
            "No input matters more than another. What does w·x count, if every weight is 1?",
            "The sum must be above 0 when m inputs are on, and not above 0 when m − 1 are.",
        ],
        mistakes=mistakes.AT_LEAST_UNIT,
    ),
    Function(
        name="perceptron_update",
        reference=perceptron_update,
        examples=[Example((np.array([1.0, -1.0]), 0.5, np.array([1.0, 3.0]), 1.0, 0.1))],
        cases=_perceptron_cases,
        parts=("w", "b"),
        hints=[
            "First find the output o, from the weights as they are. It is +1 or −1.",
            "t − o is 0 when the unit is right, so one formula covers every case.",
            "With `step = eta * (t - o)`, w moves by `step * x` and b by `step`. Return both.",
        ],
        mistakes=mistakes.PERCEPTRON_UPDATE,
    ),
    Function(
        name="winnow_update",
        reference=winnow_update,
        examples=[Example((np.array([1.0, 2.0, 4.0]), 3.0, np.array([1.0, 1.0, 0.0]), 1.0, 2.0))],
        cases=_winnow_cases,
        hints=[
            "First find o, which here is 0 or 1, by comparing w·x with θ.",
            "Each weight's exponent, (t − o)xᵢ, is +1, −1 or 0. In Python a power is `**`.",
            "`alpha ** ((t - o) * x)` is the vector of factors. Mind the brackets.",
        ],
        mistakes=mistakes.WINNOW_UPDATE,
    ),
    Function(
        name="balanced_winnow_update",
        reference=balanced_winnow_update,
        examples=[Example((np.array([4.0, 1]), np.array([1.0, 2]), np.array([1.0, 0]), 0.0, 2.0))],
        cases=_balanced_cases,
        parts=("w_pos", "w_neg"),
        hints=[
            "There is one output, from the difference `w_pos - w_neg`, and the threshold is 0.",
            "Compute Winnow's vector of factors once. Multiply one vector by it and divide the other.",
        ],
        mistakes=mistakes.BALANCED_WINNOW_UPDATE,
    ),
]
