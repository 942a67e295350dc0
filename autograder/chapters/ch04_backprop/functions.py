"""The functions to write, and the cases that they are tried on."""

from itertools import pairwise

import numpy as np

from autograder.chapters.common.draw import Cases, inside, rate, shapes, signed
from autograder.checking import Example, Function
from course_lib.networks import backprop_step, hidden_delta, momentum_step, output_delta, sigmoid
from course_lib.networks.trial_table import ETA, TRIALS, starting_layers

from . import mistakes


def _sigmoid_cases(rng: np.random.Generator) -> Cases:
    yield from ((signed(rng, n, most=6),) for n in range(1, 8))
    yield from ((signed(rng, *shape, most=6),) for shape in shapes(rng, 5))
    yield (np.array([-40.0, -12.0, -9.0, 9.0, 12.0, 40.0]),)


def _output_cases(rng: np.random.Generator) -> Cases:
    for n in [1, *rng.integers(2, 7, 7)]:
        yield inside(rng, n), rng.integers(0, 2, n)
        yield inside(rng, n), inside(rng, n)


def _hidden_cases(rng: np.random.Generator) -> Cases:
    for down, hidden in shapes(rng, 14):
        yield inside(rng, hidden), signed(rng, down, hidden), signed(rng, down) / 10


def _step_cases(rng: np.random.Generator) -> Cases:
    widths = [(2, 2), (2, 2, 2), (3, 3, 3, 3), (2, 1, 2, 1), (3, 2, 4, 2, 3, 2)]
    for sizes in [*widths, *shapes(rng, 8, axes=3)[4:], *shapes(rng, 8, axes=4)[4:]]:
        layers = [(signed(rng, j, i), signed(rng, j, most=1)) for i, j in pairwise(sizes)]
        t = inside(rng, sizes[-1]) if rng.random() < 0.5 else rng.integers(0, 2, sizes[-1])
        yield layers, signed(rng, sizes[0]), t, rate(rng)


def _momentum_cases(rng: np.random.Generator) -> Cases:
    for j, i in shapes(rng, 14):
        yield signed(rng, j, i), signed(rng, j), signed(rng, i), rate(rng), rate(rng)


EXERCISES = [
    Function(
        name="sigmoid",
        reference=sigmoid,
        examples=[Example((np.array([0.0, 2.0, -2.0]),))],
        cases=_sigmoid_cases,
        hints=[
            "`np.exp` works on every element of an array, so no loop is needed.",
            "The whole of 1 + e^−z is the denominator, and needs its own brackets.",
        ],
        mistakes=mistakes.SIGMOID,
    ),
    Function(
        name="output_delta",
        reference=output_delta,
        examples=[Example((np.array([0.5, 0.8]), np.array([1.0, 0.0])))],
        cases=_output_cases,
        hints=[
            "δ has two factors: how wrong the output is, and how steep the sigmoid is there.",
            "`o` has been through the sigmoid already, so the slope is o(1 − o). Multiply with `*`.",
        ],
        mistakes=mistakes.OUTPUT_DELTA,
    ),
    Function(
        name="hidden_delta",
        reference=hidden_delta,
        examples=[
            Example((np.array([0.5, 0.2]), np.array([[1.0, 2], [3, -1]]), np.array([0.1, -0.2]))),
        ],
        cases=_hidden_cases,
        hints=[
            "First find the blame that reaches each hidden unit, and then multiply by its slope.",
            "The weights that leave hidden unit h are *column* h of `W_down`.",
            "`W_down.T @ delta_down` gives that sum for every hidden unit at once.",
        ],
        mistakes=mistakes.HIDDEN_DELTA,
    ),
    Function(
        name="backprop_step",
        reference=backprop_step,
        examples=[
            Example(
                (starting_layers(), *TRIALS[0], ETA),
                "Trial 1",
                ["w_ca", "w_cb", "b_c", "w_dc", "b_d"],
            )
        ],
        cases=_step_cases,
        parts=("W", "b"),
        hints=[
            "Make three passes: forward for the outputs, backward for the δs, and then the updates.",
            "Start with `outputs = [x]` and append each layer's output. Then layer i has the input "
            "`outputs[i]` and the output `outputs[i + 1]`.",
            "Start with the last layer's δ. For i from `len(layers) - 1` down to 1, layer i − 1 gets "
            "`hidden_delta(outputs[i], W of layer i, δ of layer i)`.",
            "Layer i's new weights are `W + eta * np.outer(delta, outputs[i])`; its bias moves by ηδ.",
        ],
        mistakes=mistakes.BACKPROP_STEP,
    ),
    Function(
        name="momentum_step",
        reference=momentum_step,
        examples=[
            Example((np.array([[0.2, -0.4]]), np.array([0.5]), np.array([1.0, 2.0]), 0.1, 0.9))
        ],
        cases=_momentum_cases,
        hints=[
            "The result is the plain step of `backprop_step`, plus a share of the previous move.",
            "δ xᵀ has a row for each δ and a column for each x: `np.outer(delta, x)`.",
        ],
        mistakes=mistakes.MOMENTUM_STEP,
    ),
]
