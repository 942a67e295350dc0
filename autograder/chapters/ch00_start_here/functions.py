"""The functions to write, and the cases that they are tried on."""

import numpy as np

from autograder.chapters.common.draw import Cases, shapes, signed
from autograder.checking import Example, Function
from course_lib._types import Array

from . import mistakes


def weighted_sum(w: Array, b: float, x: Array) -> float:
    return float(w @ x + b)


def layer_sums(W: Array, b: Array, X: Array) -> Array:
    return X @ W.T + b


def _unit_cases(rng: np.random.Generator) -> Cases:
    for n in [1, *rng.integers(2, 7, 11)]:
        yield signed(rng, n), float(signed(rng)), signed(rng, n)


def _layer_cases(rng: np.random.Generator) -> Cases:
    for rows, inputs, units in shapes(rng, 12, axes=3):
        yield signed(rng, units, inputs), signed(rng, units), signed(rng, rows, inputs)


EXERCISES = [
    Function(
        name="weighted_sum",
        reference=weighted_sum,
        examples=[Example((np.array([2.0, -1.0]), 0.5, np.array([3.0, 4.0])))],
        cases=_unit_cases,
        hints=[
            "Multiply each weight by its input, add the products up, then add the bias once.",
            "For two vectors, `w @ x` multiplies matching elements and adds the products.",
        ],
        mistakes=mistakes.WEIGHTED_SUM,
    ),
    Function(
        name="layer_sums",
        reference=layer_sums,
        examples=[
            Example(
                (np.array([[1.0, 2], [0, -1], [3, 1]]), np.array([0.5, 1, 0]), np.eye(1, 2) + 1)
            )
        ],
        cases=_layer_cases,
        hints=[
            "Entry [n, j] is your `weighted_sum` for row n of `X` and row j of `W`.",
            "`X` is (rows, inputs) and `W` is (units, inputs). Transpose one so that the inputs meet.",
            "Once the product is (rows, units), adding `b` broadcasts it along every row.",
        ],
        mistakes=mistakes.LAYER_SUMS,
    ),
]
