"""Chapter 00: a first check, NumPy's shapes, and what networks are for."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.chapters.common.draw import shapes, signed
from autograder.checking import Choice, Example, Function, Mistake, Number
from course_lib._types import Array


def weighted_sum(w: Array, b: float, x: Array) -> float:
    return float(w @ x + b)


def layer_sums(W: Array, b: Array, X: Array) -> Array:
    return X @ W.T + b


def _unit_cases(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    for n in [1, *rng.integers(2, 7, 11)]:
        yield signed(rng, n), float(signed(rng)), signed(rng, n)


def _layer_cases(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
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
        mistakes=[
            Mistake("no_bias", "The bias `b` is missing from your sum.", lambda w, b, x: w @ x),
            Mistake(
                "not_summed",
                "`w * x` multiplies element by element, and adds nothing up.",
                lambda w, b, x: w * x + b,
            ),
            Mistake(
                "bias_each",
                "You add the bias once for every input. It is added once in all.",
                lambda w, b, x: np.sum(w * x + b),
            ),
            Mistake(
                "bias_subtracted",
                "You subtract the bias, as one would a threshold. In this course it is added.",
                lambda w, b, x: w @ x - b,
            ),
            Mistake(
                "two_inputs_only",
                "You use only the first two inputs. A unit can have any number.",
                lambda w, b, x: w[0] * x[0] + w[1] * x[1] + b,
            ),
        ],
    ),
    Choice(
        name="product_shape",
        right="c",
        wrong={
            "a": ("inputs_kept", "The 64 is the axis that is summed over, so it disappears."),
            "b": ("rows_last", "That is the shape of `W @ X.T`. The left matrix gives the rows."),
            "d": ("transpose_missed", "`X @ W` would fail. But `.T` swaps the two axes of `W`."),
        },
        hints=["Write the two shapes side by side, after the transpose. The inner numbers cancel."],
        insight="One row for each image and one column for each unit: 10,000 sums in one line.",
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
        mistakes=[
            Mistake("no_bias", "The biases `b` are missing.", lambda W, b, X: X @ W.T),
            Mistake(
                "no_transpose",
                "`W` has a row for each unit, so `X @ W` pairs the wrong axes.",
                lambda W, b, X: X @ W + b,
            ),
            Mistake(
                "units_as_rows",
                "You return a row for each unit. The course keeps a row for each example.",
                lambda W, b, X: W @ X.T + b[:, None],
            ),
            Mistake(
                "inputs_on_the_right",
                "`W @ X.T` has a row for each unit. For a row for each example, `X` goes first.",
                lambda W, b, X: W @ X.T + b,
            ),
            Mistake(
                "first_row_only",
                "You use only the first example. Return a row of sums for each row of `X`.",
                lambda W, b, X: W @ X[0] + b,
            ),
            Mistake(
                "bias_by_row",
                "You add one bias to each row. Each bias belongs to a unit, and so to a column.",
                lambda W, b, X: X @ W.T + b[:, None],
            ),
            Mistake(
                "elementwise",
                "`*` multiplies element by element. The matrix product is `@`.",
                lambda W, b, X: X * W + b,
            ),
        ],
    ),
    Number(
        name="serial_steps",
        value=lambda: 0.1 / 1e-3,
        digits=0,
        hints=["The steps come one after another, and each takes one switching time."],
        mistakes=[
            Mistake("whole_second", "That many fit in a second; you have a tenth.", lambda: 1000),
            Mistake(
                "inverted", "Divide the time available by the time for one step.", lambda: 0.01
            ),
            Mistake(
                "transistor", "That is a transistor's count. Use the neuron's time.", lambda: 1e9
            ),
            Mistake("multiplied", "You multiplied the two times. Divide them.", lambda: 1e-4),
        ],
        insight="Few programs do anything useful in so few steps.",
    ),
    Choice(
        name="good_fit",
        right="b",
        wrong={
            "a": ("known_rule", "The rule is known exactly. Learning it could only add errors."),
            "c": ("needs_reasons", "A network's weights give no reason that a person could read."),
            "d": ("too_little_data", "Twelve examples cannot settle hundreds of weights."),
        },
        hints=[
            "Go through the list above for each task, and look for the one condition it breaks."
        ],
        insight="Raw, noisy inputs, many examples, and no known formula.",
    ),
]
