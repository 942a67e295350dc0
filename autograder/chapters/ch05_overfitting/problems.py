"""The problems: the three parts of an error, and a validation error that is too good."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from autograder.checking import Choice, Derivation, Mistake, Repair, Slip, made_in
from autograder.checking.slips import Slipped
from course_lib import networks
from course_lib._types import Array, Layers


def both_errors(
    layers: Layers, X: Array, T: Array, held: int, epochs: int
) -> tuple[list[float], list[float]]:
    rows = np.arange(len(X))
    validation = rows[:held]
    training = rows[held:]
    run = networks.descend(
        layers, X[training], T[training], 0.05, batch_size=20, loss="cross_entropy"
    )
    on_training, on_validation = [], []
    for network, error, _ in islice(run, epochs):
        on_training.append(error / len(training))
        error = networks.cross_entropy_error(network, X[validation], T[validation])
        on_validation.append(error / len(validation))
    return on_training, on_validation


def _small_runs(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    for rows, held, epochs in [(5, 2, 1), (7, 1, 2), (9, 6, 3), (33, 8, 3), (50, 7, 2)]:
        X, T = rng.normal(size=(rows, 2)), np.eye(3)[rng.integers(3, size=rows)]
        yield networks.random_layers([2, 2, 3], rng, 1.0), X, T, held, epochs


EXERCISES = [
    Derivation(
        name="bias_and_variance",
        start="p * mean((1 - o)**2) + (1 - p) * mean(o**2)",
        numbers=lambda rng: {"p": rng.uniform(0.05, 0.95), "o": rng.uniform(size=5)},
        let={"m": "mean(o)", "bias": "m - p", "variance": "mean((o - m)**2)"},
        goal=["bias", "variance", "p"],
        chain=[
            "p * (1 - 2 * m + mean(o**2)) + (1 - p) * mean(o**2)",
            "p - 2 * p * m + mean(o**2)",
            "p - 2 * p * m + m**2 + variance",
            "(m - p)**2 + variance + p - p**2",
            "bias**2 + variance + p * (1 - p)",
        ],
        hints=[
            "Multiply out (1 − o)². The mean of a sum is the sum of the means, and `mean(o)` is m.",
            "Multiply out the variance in the same way. It is `mean(o**2) - m**2`, which rids you "
            "of `mean(o**2)`.",
            "You now have m² − 2pm. Add p² to complete the square, and take it away again.",
        ],
        mistakes=[
            Mistake(
                "no_noise",
                "It is too small by p(1 − p). Even a network that always says p is not always right.",
                lambda: ["bias**2 + variance"],
            ),
            Mistake(
                "no_variance",
                "It is too small by the variance. The mean of o² is more than the square of m.",
                lambda: ["p - 2 * p * m + m**2"],
            ),
            Mistake(
                "square_not_repaid",
                "It is too large by p². What you add to complete a square, you must take away.",
                lambda: ["bias**2 + variance + p"],
            ),
            Mistake(
                "bias_not_squared",
                "It has the bias where its square belongs. Too low an output costs as too high a "
                "one does.",
                lambda: ["bias + variance + p * (1 - p)"],
            ),
        ],
        insight="The last part, p(1 − p), is the noise. No network can lower it.",
    ),
    Repair(
        name="both_errors",
        reference=both_errors,
        planted=Slipped(both_errors, (("rows[held:]", "rows[:-held]"),)),
        cases=_small_runs,
        parts=("training errors", "validation errors"),
        hints=[
            "A third of the validation labels are random. How could a network get those right?",
            "Take 10 rows and `held = 3`, and write out both lists of row numbers.",
            "`rows[:-held]` leaves out the *last* rows. Which ones validate?",
        ],
        mistakes=made_in(
            both_errors,
            Slip(
                "trains_on_all",
                {"rows[held:]": "rows"},
                "Your network trains on every row, so it has seen the validation rows.",
            ),
            Slip(
                "holds_out_the_last",
                {"rows[held:]": "rows[:-held]", "rows[:held]": "rows[-held:]"},
                "Your two sets are apart, but the last rows validate. The task holds out the first.",
            ),
            Slip(
                "row_lost",
                {"rows[held:]": "rows[held + 1 :]"},
                "One row is in neither set. A slice stops before its end, so row `held` is free.",
            ),
        ),
        insight="Run the next cell again: the validation error now turns upward.",
    ),
    Choice(
        name="too_good_to_be_true",
        right="a",
        wrong={
            "b": (
                "steps_too_large",
                "Steps that overshoot make the training error jump about, or rise. Does it?",
            ),
            "c": (
                "too_small",
                "A network that can't fit the wrong labels keeps a high training error. Does it?",
            ),
            "d": (
                "labels_out_of_step",
                "Then learning would be no help on those rows, and their error would stay high.",
            ),
        },
        hints=["A third of the validation labels are random. How low could an honest error go?"],
        insight="That is called a leak. Distrust a score that beats the noise in the labels.",
    ),
]
