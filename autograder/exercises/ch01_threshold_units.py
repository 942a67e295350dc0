"""Chapter 01: a threshold unit, weights for it by hand, and the three mistake-driven rules."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np

from autograder.chapters.common.draw import rate, shapes, signed
from autograder.checking import Example, Function, Mistake
from autograder.checking.values import WrongForm, numbers
from course_lib._types import Array
from course_lib.linear import (
    balanced_winnow_update,
    perceptron_update,
    threshold_predict,
    winnow_update,
)

Cases = Iterator[tuple[Any, ...]]

_GAPS = (0.0, 2.0**-9, -(2.0**-9), 0.75, -0.75, 3.5, -3.5)  # of the sum from the threshold
_TIE = "Your unit fires on a tie. It fires only strictly above the threshold."
_BACKWARDS = "You use o − t, which makes the mistake worse. The rule has t − o."
_EVERY_WEIGHT = "You scale every weight. Those whose input is 0 must stay as they are."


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


def _perceptron_cases(rng: np.random.Generator) -> Cases:
    for gap, t in 2 * list(product(_GAPS, (1.0, -1.0))):
        w, x = _quarters(rng, 2, int(rng.integers(1, 6)))
        yield w, gap - w @ x, x, t, rate(rng)


def _winnow_cases(rng: np.random.Generator) -> Cases:
    for gap, t in 2 * list(product(_GAPS, (1.0, 0.0))):
        x = _bits(rng)
        w = np.abs(_quarters(rng, len(x)))
        w[x.argmax()] += 4 * (gap > 0)  # keeps θ positive
        yield w, w @ x - gap, x, t, _factor(rng)
    yield np.array([2.0, 0.5]), 1.5, np.zeros(2), 1.0, 3.0


def _balanced_cases(rng: np.random.Generator) -> Cases:
    for gap, t in 2 * list(product(_GAPS, (1.0, 0.0))):
        x = _bits(rng)
        w_pos, w_neg = np.abs(_quarters(rng, 2, len(x)))
        missing = gap - (w_pos - w_neg) @ x
        (w_pos if missing > 0 else w_neg)[x.argmax()] += abs(missing)
        yield w_pos, w_neg, x, t, _factor(rng)


_PREDICT = Function(
    name="threshold_predict",
    reference=threshold_predict,
    examples=[Example((np.array([1.0, 2.0]), -2.0, np.array([[1.0, 1], [0, 1], [1, 0]])))],
    cases=_predict_cases,
    hints=[
        "First find every row's sum. `X @ w` has one element for each row.",
        "`np.where(condition, 1, -1)` turns an array of True and False into +1 and −1.",
    ],
    mistakes=[
        Mistake("tie_fires", _TIE, lambda w, b, X: np.where(X @ w + b >= 0, 1, -1)),
        Mistake(
            "sign",
            "You return 0 on a tie, as `np.sign` does. A tie gives −1.",
            lambda w, b, X: np.sign(X @ w + b),
        ),
        Mistake(
            "zero_one",
            "Your outputs are 0 and 1, or False and True. This unit's are −1 and +1.",
            lambda w, b, X: X @ w + b > 0,
        ),
        Mistake(
            "no_bias",
            "You leave out the bias. The sum is w·x + b.",
            lambda w, b, X: np.where(X @ w > 0, 1, -1),
        ),
        Mistake(
            "bias_as_threshold",
            "You compare w·x with b. The bias is *added*, so the threshold is −b.",
            lambda w, b, X: np.where(X @ w > b, 1, -1),
        ),
        Mistake(
            "no_threshold",
            "You return the sums themselves. Turn each into +1 or −1.",
            lambda w, b, X: X @ w + b,
        ),
        Mistake(
            "no_sum",
            "`X * w` only multiplies. `X @ w` also adds up each row's products.",
            lambda w, b, X: np.where(X * w + b > 0, 1, -1),
        ),
    ],
)


def at_least_unit(n: int, m: int) -> tuple[Array, float]:
    return np.ones(n), 0.5 - m


def _firing(result: Any, n: int) -> tuple[Array, Array]:
    """Every input of n bits, and whether the learner's unit fires for it."""
    if not isinstance(result, list | tuple) or len(result) != 2:
        raise WrongForm("Return two things, `w, b`.")
    w, b = numbers(result[0], "`w`"), numbers(result[1], "`b`")
    if w.shape != (n,) or b.shape != () or not np.isfinite(w.sum() + b):
        raise WrongForm(f"`w` should hold n = {n} finite numbers, and `b` should be a single one.")
    X = np.array(list(product((0, 1), repeat=n)))
    return X, X @ w + b > 0


def _verify_at_least(result: Any, n: int, m: int) -> str | None:
    for x, fires in zip(*_firing(result, n)):
        if fires != (x.sum() >= m):
            did = "fires" if fires else "doesn't fire"
            return f"With m = {m}, your unit {did} for x = {x.tolist()}."
    return None


def _needs(count: Callable[[int, int], int]) -> Callable[..., bool]:
    """Recognises a unit that fires from `count(n, m)` inputs on."""

    def recognise(result: Any, n: int, m: int) -> bool:
        X, fires = _firing(result, n)
        return np.array_equal(fires, X.sum(axis=1) >= count(n, m))

    return recognise


_AT_LEAST = Function(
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
    mistakes=[
        Mistake(
            "tie",
            "Your unit needs one input too many. A sum of exactly 0 doesn't fire.",
            lambda n, m: (np.ones(n), -m),
            _needs(lambda n, m: m + 1),
        ),
        Mistake(
            "bias_sign",
            "Your unit always fires. To demand more inputs, the bias must go *down*.",
            lambda n, m: (np.ones(n), m - 0.5),
            _needs(lambda n, m: 0),
        ),
        Mistake(
            "one_too_few",
            "Your unit fires one input too soon. Lower the bias.",
            lambda n, m: (np.ones(n), 1.5 - m),
            _needs(lambda n, m: m - 1),
        ),
        Mistake(
            "always_and",
            "Your unit is AND, whatever m is. The bias must depend on m.",
            lambda n, m: (np.ones(n), 0.5 - n),
            _needs(lambda n, m: n),
        ),
        Mistake(
            "always_or",
            "Your unit is OR, whatever m is. The bias must depend on m.",
            lambda n, m: (np.ones(n), -0.5),
            _needs(lambda n, m: 1),
        ),
    ],
)


def _perceptron_with(
    step: Callable[[float, float], float], bias: Callable[[float], float] = lambda eta: eta
) -> Callable[..., Any]:
    """A rule with `step(t, net)` in the place of t − o, and `bias(η)` as the bias's rate."""

    def update(w: Array, b: float, x: Array, t: float, eta: float) -> tuple[Array, float]:
        error = step(t, w @ x + b)
        return w + eta * error * x, b + bias(eta) * error

    return update


def _error(t: float, net: float) -> float:
    return t - (1 if net > 0 else -1)


def _bias_afterwards(w: Array, b: float, x: Array, t: float, eta: float) -> tuple[Array, float]:
    w = w + eta * _error(t, w @ x + b) * x
    return w, b + eta * _error(t, w @ x + b)


_PERCEPTRON = Function(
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
    mistakes=[
        Mistake("tie_fires", _TIE, _perceptron_with(lambda t, net: t - (1 if net >= 0 else -1))),
        Mistake("backwards", _BACKWARDS, _perceptron_with(lambda t, net: -_error(t, net))),
        Mistake(
            "half_step",
            "Your step is half the size. On a mistake t − o is ±2, and not t.",
            _perceptron_with(lambda t, net: _error(t, net) / 2),
        ),
        Mistake(
            "margin_form",
            "You add ηtx whenever t · net ≤ 0, as some books do. This rule adds η(t − o)x.",
            _perceptron_with(lambda t, net: t * (t * net <= 0)),
        ),
        Mistake(
            "tie_is_mistake",
            "You update on every tie. A tie gives −1, which is right if t = −1.",
            _perceptron_with(lambda t, net: 2 * t * (t * net <= 0)),
        ),
        Mistake(
            "output_twice",
            "You find o again after w has moved. One output drives both updates.",
            _bias_afterwards,
        ),
        Mistake(
            "unthresholded",
            "You use the sum as the output. Here o is the sum's verdict, +1 or −1.",
            _perceptron_with(lambda t, net: t - net),
        ),
        Mistake(
            "zero_one",
            "Your output o is 0 or 1, while the target is −1 or +1.",
            _perceptron_with(lambda t, net: t - float(net > 0)),
        ),
        Mistake(
            "sign",
            "Your output is 0 on a tie, as `np.sign` makes it. A tie gives −1.",
            _perceptron_with(lambda t, net: t - np.sign(net)),
        ),
        Mistake(
            "frozen_bias",
            "Your bias never moves. It is a weight whose input is always 1.",
            _perceptron_with(_error, lambda eta: 0),
        ),
        Mistake(
            "bias_no_eta",
            "Your bias moves by t − o. Like the weights, it moves by η times that.",
            _perceptron_with(_error, lambda eta: 1),
        ),
        Mistake(
            "output_without_bias",
            "You find the output without the bias. The sum is w·x + b.",
            lambda w, b, x, t, eta: (w + (s := eta * _error(t, w @ x)) * x, b + s),
        ),
    ],
)

_WINNOW = Function(
    name="winnow_update",
    reference=winnow_update,
    examples=[Example((np.array([1.0, 2.0, 4.0]), 3.0, np.array([1.0, 1.0, 0.0]), 1.0, 2.0))],
    cases=_winnow_cases,
    hints=[
        "First find o, which here is 0 or 1, by comparing w·x with θ.",
        "Each weight's exponent, (t − o)xᵢ, is +1, −1 or 0. In Python a power is `**`.",
        "`alpha ** ((t - o) * x)` is the vector of factors. Mind the brackets.",
    ],
    mistakes=[
        Mistake("tie_fires", _TIE, lambda w, th, x, t, a: w * a ** ((t - (w @ x >= th)) * x)),
        Mistake("backwards", _BACKWARDS, lambda w, th, x, t, a: w / a ** ((t - (w @ x > th)) * x)),
        Mistake("every_weight", _EVERY_WEIGHT, lambda w, th, x, t, a: w * a ** (t - (w @ x > th))),
        Mistake(
            "brackets",
            "Your x is outside the exponent, so it zeroes weights. Bracket (t − o)x.",
            lambda w, th, x, t, a: w * a ** (t - (w @ x > th)) * x,
        ),
        Mistake(
            "no_theta",
            "You compare w·x with 0. Winnow compares it with θ.",
            lambda w, th, x, t, a: w * a ** ((t - (w @ x > 0)) * x),
        ),
        Mistake(
            "theta_is_n",
            "You compare w·x with the number of inputs. Use `theta`, which may be anything.",
            lambda w, th, x, t, a: w * a ** ((t - (w @ x > len(w))) * x),
        ),
        Mistake(
            "plus_minus",
            "Your output is −1 or +1. Winnow's targets and outputs are 0 or 1.",
            lambda w, th, x, t, a: w * a ** ((t - (1 if w @ x > th else -1)) * x),
        ),
        Mistake(
            "added",
            "You add the factor to the weight. Winnow multiplies.",
            lambda w, th, x, t, a: w + a ** ((t - (w @ x > th)) * x),
        ),
        Mistake(
            "always_two",
            "You double and halve, whatever α is. Use `alpha`.",
            lambda w, th, x, t, a: w * 2 ** ((t - (w @ x > th)) * x),
        ),
    ],
)


def _balanced_with(
    factor: Callable[..., Array] = lambda p, n, x, t, a: a ** ((t - ((p - n) @ x > 0)) * x),
    power: float = -1,
) -> Callable[..., Any]:
    """A rule that scales w⁺ by a factor, and w⁻ by that factor to the given power."""
    return lambda p, n, *rest: (p * (f := factor(p, n, *rest)), n * f**power)


def _balanced_in_turn(p: Array, n: Array, x: Array, t: float, a: float) -> tuple[Array, Array]:
    p = _balanced_with()(p, n, x, t, a)[0]
    return p, _balanced_with()(p, n, x, t, a)[1]


_BALANCED = Function(
    name="balanced_winnow_update",
    reference=balanced_winnow_update,
    examples=[Example((np.array([4.0, 1]), np.array([1.0, 2]), np.array([1.0, 0]), 0.0, 2.0))],
    cases=_balanced_cases,
    parts=("w_pos", "w_neg"),
    hints=[
        "There is one output, from the difference `w_pos - w_neg`, and the threshold is 0.",
        "Compute Winnow's vector of factors once. Multiply one vector by it and divide the other.",
    ],
    mistakes=[
        Mistake(
            "tie_fires",
            _TIE,
            _balanced_with(lambda p, n, x, t, a: a ** ((t - ((p - n) @ x >= 0)) * x)),
        ),
        Mistake(
            "backwards",
            "Your two vectors have changed roles. w⁺ is multiplied by f, w⁻ divided.",
            _balanced_with(lambda p, n, x, t, a: a ** ((((p - n) @ x > 0) - t) * x)),
        ),
        Mistake(
            "same_way",
            "You scale w⁺ and w⁻ alike, so no weight can change sign. Divide w⁻.",
            _balanced_with(power=1),
        ),
        Mistake("frozen_negative", "Your w⁻ never moves. Divide it by f.", _balanced_with(power=0)),
        Mistake(
            "output_from_positive",
            "Your output doesn't subtract w⁻. The unit's weights are w⁺ − w⁻.",
            _balanced_with(lambda p, n, x, t, a: a ** ((t - (p @ x > 0)) * x)),
        ),
        Mistake(
            "every_weight",
            _EVERY_WEIGHT,
            _balanced_with(lambda p, n, x, t, a: a ** (t - ((p - n) @ x > 0))),
        ),
        Mistake(
            "output_twice",
            "You find o again after w⁺ has moved. One output drives both updates.",
            _balanced_in_turn,
        ),
    ],
)

EXERCISES = [_PREDICT, _AT_LEAST, _PERCEPTRON, _WINNOW, _BALANCED]
