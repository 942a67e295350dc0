"""The functions to write, and the cases that they are tried on."""

from collections.abc import Callable

import numpy as np

from autograder.chapters.common.draw import Cases, inside, rate, shapes, signed
from autograder.checking import Example, Function
from course_lib._types import Array
from course_lib.linear import batch_gd_update, eg_pm_update, eg_update, gd_update, relative_entropy

from . import mistakes


def _step_cases(rng: np.random.Generator, *weights: Callable[..., Array]) -> Cases:
    for n in [1, 2, 2, 3, 3, *rng.integers(2, 7, 9)]:
        x = signed(rng, n, most=1.5)
        if n > 3:
            x[rng.integers(n)] = 0
        yield *(draw(rng, n) for draw in weights), x, signed(rng, 1)[0], rate(rng) / 2


def _positive(rng: np.random.Generator, n: int) -> Array:
    return 2 * inside(rng, n)


def _entropy_cases(rng: np.random.Generator) -> Cases:
    for n in [1, 2, *rng.integers(2, 7, 10)]:
        yield 4 * inside(rng, n), 2 * inside(rng, n)
    yield (w := inside(rng, 3)), w


def _batch_cases(rng: np.random.Generator) -> Cases:
    for rows, n in shapes(rng, 14):
        yield signed(rng, n), signed(rng, rows, n), signed(rng, rows), rate(rng)


EXERCISES = [
    Function(
        name="gd_update",
        reference=gd_update,
        examples=[Example((np.array([1.0, 1.0]), np.array([1.0, 2.0]), 6.0, 0.1))],
        cases=lambda rng: _step_cases(rng, signed),
        hints=[
            "The output is `w @ x`, with no threshold. The error t − o is one number.",
            "Scale the vector x by η times the error, and add it to w.",
        ],
        mistakes=mistakes.GD_UPDATE,
    ),
    Function(
        name="relative_entropy",
        reference=relative_entropy,
        examples=[Example((np.array([2.0, 3.0]), np.array([1.0, 3.0])))],
        cases=_entropy_cases,
        hints=[
            "Make the vector of each weight's term, and then add it up. `np.log` is ln.",
            "The new weight stands in front of the logarithm, and on top inside it.",
        ],
        mistakes=mistakes.RELATIVE_ENTROPY,
    ),
    Function(
        name="eg_update",
        reference=eg_update,
        examples=[Example((np.array([1.0, 1.0]), np.array([1.0, 2.0]), 4.0, 0.1))],
        cases=lambda rng: _step_cases(rng, _positive),
        hints=[
            "Start from GD's step, η(t − o)x. Here twice that step goes into an exponent.",
            "`np.exp` of that vector gives a factor for each weight. Multiply with `*`.",
        ],
        mistakes=mistakes.EG_UPDATE,
    ),
    Function(
        name="eg_pm_update",
        reference=eg_pm_update,
        examples=[Example((np.ones(2), np.ones(2), np.array([1.0, -2.0]), 1.0, 0.1))],
        cases=lambda rng: _step_cases(rng, _positive, _positive),
        parts=("w_pos", "w_neg"),
        hints=[
            "There is one output, `(w_pos - w_neg) @ x`, and so one error and one vector of factors.",
            "`eg_update` would compute the wrong output here. Write the factors out, and use them twice.",
        ],
        mistakes=mistakes.EG_PM_UPDATE,
    ),
    Function(
        name="batch_gd_update",
        reference=batch_gd_update,
        examples=[Example((np.ones(2), np.array([[1.0, 2], [1, 0]]), np.array([6.0, 0]), 0.1))],
        cases=_batch_cases,
        hints=[
            "Keep w fixed while you add up the rows' steps, and change it once at the end.",
            "`t - X @ w` is the vector of errors. `X.T @ errors` sums error times input over the rows.",
        ],
        mistakes=mistakes.BATCH_GD_UPDATE,
    ),
]
