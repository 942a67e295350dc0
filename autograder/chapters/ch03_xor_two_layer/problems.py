"""The Problems: a detector's sum, and a hidden layer that is of no use."""

import numpy as np

from autograder.chapters.common.draw import Cases
from autograder.checking import Choice, Derivation, Example, Mistake, Repair, Slip, made_in
from autograder.checking.slips import Slipped
from course_lib._types import Array
from course_lib.networks import boolean_inputs, threshold_forward, xor_weights

from .cases import XOR_T, XOR_X


def train_output(W: Array, b: Array, X: Array, t: Array, epochs: int) -> list[int]:
    """The perceptron's mistakes in each epoch, on the outputs of the fixed hidden layer (W, b)."""
    H = np.column_stack([threshold_forward([(W, b)], X)[-1], np.ones(len(X))])
    v, mistakes = np.zeros(H.shape[1]), [0] * epochs
    for epoch in range(epochs):
        for h, target in zip(H, t):
            if miss := target - (v @ h > 0):
                v += miss * h
                mistakes[epoch] += 1
    return mistakes


def train_output_mended(W: Array, b: Array, X: Array, t: Array, epochs: int) -> list[int]:
    v, c, mistakes = np.zeros(len(W)), 0.0, []
    for _ in range(epochs):
        wrong = 0
        for x, target in zip(X, t):
            h = np.where(W @ x + b > 0, 1, 0)
            o = int(v @ h + c > 0)
            v, c = v + (target - o) * h, c + (target - o)
            wrong += int(o != target)
        mistakes.append(wrong)
    return mistakes


def _tables(rng: np.random.Generator) -> Cases:
    """The weights are whole numbers, so that ties are common and exact."""
    for bits, units in [(2, 3), (2, 4), (3, 2), (3, 5), (3, 8), (3, 12), (4, 6), (4, 9), (4, 16)]:
        X = rng.permutation(boolean_inputs(bits))
        W, b = rng.integers(-2, 3, (units, bits)), rng.integers(-1, 2, units)
        yield W, b, X, rng.permutation(len(X)) % 2, int(rng.integers(4, 8))


EXERCISES = [
    Derivation(
        name="detector_sum",
        start="dot(w, x) + b",
        numbers=lambda rng: {"r": 1.0 * rng.integers(0, 2, 5), "x": 1.0 * rng.integers(0, 2, 5)},
        let={"w": "2*r - 1", "b": "1/2 - sum(r)", "m": "sum((x - r)**2)"},
        goal=["m"],
        chain=[
            "sum((2*r - 1) * x) + 1/2 - sum(r)",
            "1/2 - sum(x - 2*r*x + r)",
            "1/2 - sum(x**2 - 2*r*x + r**2)",
            "1/2 - m",
        ],
        hints=[
            "Put in w and b, and gather everything but the ½ under one `sum`.",
            "Multiply out (x − r)², and compare it with what you have.",
            "A bit is its own square: x² = x and r² = r.",
        ],
        mistakes=[
            Mistake(
                "distance_added",
                "Your sum rises with each bit that differs. It should be largest at x = r.",
                lambda: ["1/2 + m"],
            ),
            Mistake(
                "no_half",
                "Your sum is ½ too low. The bias holds a ½ as well as the count of 1s.",
                lambda: ["-m"],
            ),
            Mistake(
                "half_for_each_bit",
                "Your line counts the ½ once for each bit. Keep it outside the `sum`.",
                lambda: ["sum(1/2 - (x - r)**2)"],
            ),
            Mistake(
                "extra_ones_are_free",
                "Your sum loses nothing where x has a 1 and r a 0. The weight there is −1.",
                lambda: ["dot(r, x) + b"],
            ),
        ],
        insight="So the sum is +½ on the row itself, and at most −½ on any other.",
    ),
    Repair(
        name="train_output",
        reference=train_output,
        planted=Slipped(train_output_mended, (("np.where(W @ x + b > 0, 1, 0)", "W @ x + b"),)),
        examples=[Example((*xor_weights()[:2], XOR_X, XOR_T, 6), "XOR")],
        cases=_tables,
        hints=[
            "Majority is learned, so the perceptron rule works. What does it get as its inputs?",
            "Print `h` for one row. Which values should a hidden unit's output take?",
        ],
        mistakes=made_in(
            train_output_mended,
            Slip("tie_fires", {"b > 0": "b >= 0"},
                 "Your counts are those of hidden units that fire on a tie. A sum of 0 gives 0."),
            Slip("plus_or_minus", {"1, 0)": "1, -1)"},
                 "Your counts are those of hidden outputs of ±1. In a network they are 1 and 0."),
            Slip("ramp", {"1, 0)": "W @ x + b, 0)"},
                 "Your counts are those of hidden units that pass on a positive sum. That can "
                 "learn too, but a threshold unit outputs 1."),
            Slip("no_hidden_bias", {"x + b": "x"},
                 "Your counts are those of hidden units with no bias. Their sums are Wx + b."),
        ),
    ),
    Choice(
        name="why_parity_fails",
        right="b",
        wrong={
            "a": ("too_few_units", "Then more units would help. Do 800 do any better than 50?"),
            "c": ("wrong_way", "The same rule trains the output on majority. How does that end?"),
            "d": (
                "constant_layer",
                "Then the output would be the same on every row. Could that get majority right?",
            ),
        },
        hints=["One table is learned and the other is not. Which could a single unit compute?"],
        insight="Such a network learns just what one unit can, however wide it is.",
    ),
]  # fmt: skip
