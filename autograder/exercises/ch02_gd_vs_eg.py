"""Chapter 02: the steps of GD, EG and EG±, the relative entropy, and a batch step."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from autograder.chapters.common.draw import inside, rate, shapes, signed
from autograder.checking import Example, Function, Mistake
from course_lib._types import Array
from course_lib.linear import batch_gd_update, eg_pm_update, eg_update, gd_update, relative_entropy

Cases = Iterator[tuple[Any, ...]]

_UPHILL = "You use o − t, which makes the error larger. The rule has t − o."
_NO_SUM = "`w * x` only multiplies. The output is the single number `w @ x`."
_NO_TWO = "Your exponent lacks its 2. In EG's derivation nothing cancels it."
_NO_INPUT = "You treat every weight alike. Each one's step is scaled by its own input."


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


def _weight_by_weight(move: Callable[[float, float], float]) -> Mistake:
    """The slip of a loop that finds the output afresh for each weight."""

    def in_turn(w: Array, x: Array, t: float, eta: float) -> Array:
        for i in range(len(w)):
            w[i] = move(w[i], eta * (t - w @ x) * x[i])
        return w

    message = "You find o again after each weight has moved. Find it once, before the loop."
    return Mistake("output_in_loop", message, in_turn)


_GD = Function(
    name="gd_update",
    reference=gd_update,
    examples=[Example((np.array([1.0, 1.0]), np.array([1.0, 2.0]), 6.0, 0.1))],
    cases=lambda rng: _step_cases(rng, signed),
    hints=[
        "The output is `w @ x`, with no threshold. The error t − o is one number.",
        "Scale the vector x by η times the error, and add it to w.",
    ],
    mistakes=[
        Mistake("uphill", _UPHILL, lambda w, x, t, eta: w - eta * (t - w @ x) * x),
        Mistake("no_sum", _NO_SUM, lambda w, x, t, eta: w + eta * (t - w * x) * x),
        Mistake("no_input", _NO_INPUT, lambda w, x, t, eta: w + eta * (t - w @ x)),
        _weight_by_weight(lambda w, step: w + step),
        Mistake(
            "extra_two",
            "Your step is twice the size. The 2s of the two squares cancel.",
            lambda w, x, t, eta: w + 2 * eta * (t - w @ x) * x,
        ),
        Mistake(
            "thresholded",
            "You threshold the output, as the perceptron does. Here o is w·x itself.",
            lambda w, x, t, eta: w + eta * (t - (1 if w @ x > 0 else -1)) * x,
        ),
        Mistake(
            "step_only",
            "You return the step. Add it to w, and return the new weights.",
            lambda w, x, t, eta: eta * (t - w @ x) * x,
        ),
        Mistake(
            "exact",
            "That is the exact step. The task asks for the usual one, with plain η.",
            lambda w, x, t, eta: w + eta * (t - w @ x) * x / (1 + eta * x @ x),
        ),
    ],
)

_ENTROPY = Function(
    name="relative_entropy",
    reference=relative_entropy,
    examples=[Example((np.array([2.0, 3.0]), np.array([1.0, 3.0])))],
    cases=_entropy_cases,
    hints=[
        "Make the vector of each weight's term, and then add it up. `np.log` is ln.",
        "The new weight stands in front of the logarithm, and on top inside it.",
    ],
    mistakes=[
        Mistake(
            "swapped",
            "You have swapped new and old. This measure is not symmetric.",
            lambda new, old: np.sum(new - old + old * np.log(old / new)),
        ),
        Mistake(
            "log_only",
            "You leave out old − new. It cancels only if both have the same sum.",
            lambda new, old: np.sum(new * np.log(new / old)),
        ),
        Mistake(
            "difference_reversed",
            "Your first two terms are new − old. They are old − new.",
            lambda new, old: np.sum(new - old + new * np.log(new / old)),
        ),
        Mistake(
            "ratio_inverted",
            "Your ratio is upside down. It is new / old.",
            lambda new, old: np.sum(old - new + new * np.log(old / new)),
        ),
        *(
            Mistake(
                f"base_{base}",
                f"Your logarithm has base {base}. ln is the natural one, `np.log`.",
                lambda new, old, base=base: np.sum(
                    old - new + new * np.emath.logn(base, new / old)
                ),
            )
            for base in (2, 10)
        ),
        Mistake(
            "not_summed",
            "You return each weight's term. Add them up into one number.",
            lambda new, old: old - new + new * np.log(new / old),
        ),
    ],
)

_EG = Function(
    name="eg_update",
    reference=eg_update,
    examples=[Example((np.array([1.0, 1.0]), np.array([1.0, 2.0]), 4.0, 0.1))],
    cases=lambda rng: _step_cases(rng, _positive),
    hints=[
        "Start from GD's step, η(t − o)x. Here twice that step goes into an exponent.",
        "`np.exp` of that vector gives a factor for each weight. Multiply with `*`.",
    ],
    mistakes=[
        Mistake("no_two", _NO_TWO, lambda w, x, t, eta: w * np.exp(eta * (t - w @ x) * x)),
        Mistake("uphill", _UPHILL, lambda w, x, t, eta: w * np.exp(2 * eta * (w @ x - t) * x)),
        Mistake("no_sum", _NO_SUM, lambda w, x, t, eta: w * np.exp(2 * eta * (t - w * x) * x)),
        Mistake("no_input", _NO_INPUT, lambda w, x, t, eta: w * np.exp(2 * eta * (t - w @ x))),
        _weight_by_weight(lambda w, step: w * np.exp(2 * step)),
        Mistake(
            "input_outside",
            "Your x is outside the exponential. It belongs in the exponent.",
            lambda w, x, t, eta: w * np.exp(2 * eta * (t - w @ x)) * x,
        ),
        Mistake(
            "added",
            "You add the factor to the weight. EG multiplies.",
            lambda w, x, t, eta: w + np.exp(2 * eta * (t - w @ x) * x),
        ),
        Mistake(
            "normalised",
            "You rescale the weights to sum to 1. Some versions do; this one doesn't.",
            lambda w, x, t, eta: (new := w * np.exp(2 * eta * (t - w @ x) * x)) / new.sum(),
        ),
    ],
)


def _pair_with(up: float = 2, down: float = -2, minus: float = 1) -> Callable[..., Any]:
    """EG± with the given multiples of η(t − o)x as its exponents, and o = (w⁺ − minus · w⁻)·x."""

    def update(p: Array, n: Array, x: Array, t: float, eta: float) -> tuple[Array, Array]:
        step = eta * (t - (p - minus * n) @ x) * x
        return p * np.exp(up * step), n * np.exp(down * step)

    return update


def _pair_in_turn(p: Array, n: Array, *example: Any) -> tuple[Array, Array]:
    p = _pair_with()(p, n, *example)[0]
    return p, _pair_with()(p, n, *example)[1]


_EG_PM = Function(
    name="eg_pm_update",
    reference=eg_pm_update,
    examples=[Example((np.ones(2), np.ones(2), np.array([1.0, -2.0]), 1.0, 0.1))],
    cases=lambda rng: _step_cases(rng, _positive, _positive),
    parts=("w_pos", "w_neg"),
    hints=[
        "There is one output, `(w_pos - w_neg) @ x`, and so one error and one vector of factors.",
        "`eg_update` would compute the wrong output here. Write the factors out, and use them twice.",
    ],
    mistakes=[
        Mistake("no_two", _NO_TWO, _pair_with(1, -1)),
        Mistake("uphill", _UPHILL, _pair_with(-2, 2)),
        Mistake(
            "same_way",
            "You scale w⁺ and w⁻ alike, so no weight can change sign. Divide w⁻.",
            _pair_with(down=2),
        ),
        Mistake(
            "output_from_positive",
            "Your output leaves out w⁻. The unit's weights are w⁺ − w⁻.",
            _pair_with(minus=0),
        ),
        Mistake(
            "two_units",
            "You train w⁺ and w⁻ as two units. They share one output, (w⁺ − w⁻)·x.",
            lambda p, n, x, t, eta: (
                p * np.exp(2 * eta * (t - p @ x) * x),
                n / np.exp(2 * eta * (t + n @ x) * x),
            ),
        ),
        Mistake(
            "output_twice",
            "You find o again after w⁺ has moved. One output drives both updates.",
            _pair_in_turn,
        ),
    ],
)


def _online(w: Array, X: Array, t: Array, eta: float) -> Array:
    for x, target in zip(X, t):
        w = gd_update(w, x, target, eta)
    return w


_BATCH = Function(
    name="batch_gd_update",
    reference=batch_gd_update,
    examples=[Example((np.ones(2), np.array([[1.0, 2], [1, 0]]), np.array([6.0, 0]), 0.1))],
    cases=_batch_cases,
    hints=[
        "Keep w fixed while you add up the rows' steps, and change it once at the end.",
        "`t - X @ w` is the vector of errors. `X.T @ errors` sums error times input over the rows.",
    ],
    mistakes=[
        Mistake("online", "You move w after each row. Take every step at the same w.", _online),
        Mistake(
            "mean",
            "You average the rows' steps. This rule adds them up.",
            lambda w, X, t, eta: w + eta * (t - X @ w) @ X / len(X),
        ),
        Mistake("uphill", _UPHILL, lambda w, X, t, eta: w - eta * (t - X @ w) @ X),
        Mistake(
            "summed_weights",
            "You add up new weights, which counts w once for each row. Add the *steps*.",
            lambda w, X, t, eta: len(X) * w + eta * (t - X @ w) @ X,
        ),
        Mistake(
            "one_total",
            "You add every weight's step into one number. Sum over the rows only: `axis=0`.",
            lambda w, X, t, eta: w + eta * np.sum((t - X @ w) @ X),
        ),
        Mistake(
            "no_transpose",
            "You multiply X by the errors. To sum over the rows, it takes `X.T`.",
            lambda w, X, t, eta: w + eta * X @ (t - X @ w),
        ),
        Mistake(
            "last_row",
            "Only the last row's step survives. Add each step to a running total.",
            lambda w, X, t, eta: gd_update(w, X[-1], t[-1], eta),
        ),
        Mistake(
            "step_only",
            "You return the summed step. Add it to w.",
            lambda w, X, t, eta: eta * (t - X @ w) @ X,
        ),
    ],
)

EXERCISES = [_GD, _ENTROPY, _EG, _EG_PM, _BATCH]
