"""The worked solutions, and other good ways to write each function."""

import numpy as np

from autograder.checking import Solution
from course_lib._types import Array

from . import mistakes


def sum_in_a_loop(w: Array, b: float, x: Array) -> float:
    """A loop shows each term of the formula."""
    net = b
    for i in range(len(w)):
        net += w[i] * x[i]
    return net


def sum_of_products(w: Array, b: float, x: Array) -> float:
    """`*` makes the products, and `np.sum` adds them up."""
    return np.sum(w * x) + b


def layer_in_loops(W: Array, b: Array, X: Array) -> Array:
    """One entry at a time: slower, but the indices are those of the task."""
    sums = np.zeros((len(X), len(W)))
    for n in range(len(X)):
        for j in range(len(W)):
            sums[n, j] = W[j] @ X[n] + b[j]
    return sums


def layer_by_rows(W: Array, b: Array, X: Array) -> Array:
    """For one example the layer is `W @ x + b`, so stack those."""
    return np.array([W @ x + b for x in X])


SOLUTIONS = {
    "weighted_sum": Solution(
        [
            "`w @ x` multiplies each weight by its input, and adds the products.",
            "The bias belongs to the unit and not to an input, so it is added once, after the sum.",
        ],
        [mistakes.weighted_sum, sum_in_a_loop, sum_of_products],
    ),
    "layer_sums": Solution(
        [
            "Entry [n, j] pairs row n of `X` with row j of `W`, and sums over the inputs.",
            "`@` sums over the last axis on its left and the first on its right. `W.T` puts the "
            "inputs first, so `X @ W.T` has shape (examples, units).",
            "`b` has one entry for each unit, so broadcasting adds it to every row.",
        ],
        [mistakes.layer_sums, layer_in_loops, layer_by_rows],
    ),
    "product_shape": Solution(
        [
            "`W.T` has shape (64, 10), so the product is (1000, 64) @ (64, 10).",
            "The inner 64 is summed over, which leaves (1000, 10).",
        ]
    ),
    "serial_steps": Solution(
        [
            "Each step waits for the one before, and takes a switching time of 0.001 s.",
            "In 0.1 s there is room for 0.1 / 0.001 = 100 of them.",
        ]
    ),
    "good_fit": Solution(
        [
            "A network is worth trying when the input is raw and noisy, examples are plenty, no "
            "rule is known, and nobody needs its reasons.",
            "Only one of the four tasks meets all of these.",
        ]
    ),
}
