"""A plain right answer to each function and table, and the slips that learners make in it."""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

from autograder.checking import Mistake, Slip, made_in
from autograder.checking.values import WrongForm, numbers
from course_lib._types import Array


def threshold_predict(w: Array, b: float, X: Array) -> Array:
    net = X @ w + b
    return np.where(net > 0, 1, -1)


_TIE = Slip("tie_fires", {" > ": " >= "},
            "Your unit fires on a tie. It fires only strictly above the threshold.")  # fmt: skip
THRESHOLD_PREDICT = made_in(
    threshold_predict,
    _TIE,
    Slip("sign", {"np.where(net > 0, 1, -1)": "np.sign(net)"},
         "You return 0 on a tie, as `np.sign` does. A tie gives −1."),
    Slip("zero_one", {"1, -1": "True, False"},
         "Your outputs are 0 and 1, or False and True. This unit's are −1 and +1."),
    Slip("no_bias", {" + b": ""}, "You leave out the bias. The sum is w·x + b."),
    Slip("bias_as_threshold", {"+ b": "- b"},
         "You compare w·x with b. The bias is *added*, so the threshold is −b."),
    Slip("no_threshold", {"np.where(net > 0, 1, -1)": "net"},
         "You return the sums themselves. Turn each into +1 or −1."),
    Slip("no_sum", {"@": "*"},
         "`X * w` only multiplies. `X @ w` also adds up each row's products."),
)  # fmt: skip


def at_least_unit(n: int, m: int) -> tuple[Array, float]:
    w = np.ones(n)
    b = 0.5 - m
    return w, b


def firing(result: Any, n: int) -> tuple[Array, Array]:
    """Every input of n bits, and whether the learner's unit fires for it."""
    if not isinstance(result, list | tuple) or len(result) != 2:
        raise WrongForm("Return two things, `w, b`.")
    w, b = numbers(result[0], "`w`"), numbers(result[1], "`b`")
    if w.shape != (n,) or b.shape != () or not np.isfinite(w.sum() + b):
        raise WrongForm(f"`w` should hold n = {n} finite numbers, and `b` should be a single one.")
    X = np.array(list(product((0, 1), repeat=n)))
    return X, X @ w + b > 0


def _needs(count: Callable[[int, int], int]) -> Callable[..., bool]:
    """Recognises a unit that fires from `count(n, m)` inputs on."""

    def recognise(result: Any, n: int, m: int) -> bool:
        X, fires = firing(result, n)
        return np.array_equal(fires, X.sum(axis=1) >= count(n, m))

    return recognise


AT_LEAST_UNIT = [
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
]


def perceptron_update(w: Array, b: float, x: Array, t: float, eta: float) -> tuple[Array, float]:
    net = w @ x + b
    o = 1 if net > 0 else -1
    step = eta * (t - o)
    w = w + step * x
    b = b + step
    return w, b


_BACKWARDS = Slip("backwards", {"t - o": "o - t"},
                  "You use o − t, which makes the mistake worse. The rule has t − o.")  # fmt: skip
PERCEPTRON_UPDATE = made_in(
    perceptron_update,
    _TIE,
    _BACKWARDS,
    Slip("half_step", {"eta *": "eta / 2 *"},
         "Your step is half the size. On a mistake t − o is ±2, and not t."),
    Slip("margin_form", {"t - o": "t if t * net <= 0 else 0"},
         "You add ηtx whenever t · net ≤ 0, as some books do. This rule adds η(t − o)x."),
    Slip("tie_is_mistake", {"o = ": "o = -t if net == 0 else "},
         "You update on every tie. A tie gives −1, which is right if t = −1."),
    Slip("output_twice", {"b + step": "b + eta * (t - threshold_predict(w, b, x))"},
         "You find o again after w has moved. One output drives both updates."),
    Slip("unthresholded", {"1 if net > 0 else -1": "net"},
         "You use the sum as the output. Here o is the sum's verdict, +1 or −1."),
    Slip("zero_one", {"-1": "0"}, "Your output o is 0 or 1, while the target is −1 or +1."),
    Slip("sign", {"1 if net > 0 else -1": "np.sign(net)"},
         "Your output is 0 on a tie, as `np.sign` makes it. A tie gives −1."),
    Slip("frozen_bias", {"b + step": "b"},
         "Your bias never moves. It is a weight whose input is always 1."),
    Slip("bias_no_eta", {"b + step": "b + step / eta"},
         "Your bias moves by t − o. Like the weights, it moves by η times that."),
    Slip("output_without_bias", {"x + b": "x"},
         "You find the output without the bias. The sum is w·x + b."),
)  # fmt: skip


def three_perceptron_steps() -> dict[str, float]:
    w, b, eta = np.zeros(2), 0.0, 0.5
    cells: dict[str, float] = {}
    for name, x, t in [("A", [1, 2], 1), ("B", [2, 1], -1), ("C", [2, 2], -1)]:
        net = w @ x + b
        o = 1 if net > 0 else -1
        step = eta * (t - o)
        w = w + step * np.array(x)
        b = b + step
        cells |= {f"net_{name}": float(net), f"w1_{name}": w[0], f"w2_{name}": w[1], f"b_{name}": b}
    return cells


THREE_PERCEPTRON_STEPS = made_in(
    three_perceptron_steps,
    Slip("tie_fires", {" > ": " >= "}, "You let the unit fire on a sum of 0. A tie gives o = −1."),
    Slip("half_step", {"eta *": "eta / 2 *"},
         "Your step is half the size. On a mistake t − o is ±2, so η(t − o) is ±1."),
    Slip("no_eta", {"eta * ": ""}, "You leave out η. On a mistake η(t − o) is ±1."),
    _BACKWARDS,
    Slip("frozen_bias", {"b + step": "b"},
         "Your bias doesn't move. It is a weight whose input is always 1."),
    Slip("no_bias_in_sum", {"x + b": "x"}, "Your sum leaves out the bias. It is w·x + b."),
    Slip("tie_updates", {"o = ": "o = -t if net == 0 else "},
         "You update although the unit is right. A tie gives o = −1, and here t = −1."),
)  # fmt: skip


def winnow_update(w: Array, theta: float, x: Array, t: float, alpha: float) -> Array:
    o = 1 if w @ x > theta else 0
    factor = alpha ** ((t - o) * x)
    return w * factor


_EVERY_WEIGHT = Slip("every_weight", {" * x": ""},
                     "You scale every weight. Those whose input is 0 must stay as they are.")  # fmt: skip
WINNOW_UPDATE = made_in(
    winnow_update,
    _TIE,
    _BACKWARDS,
    _EVERY_WEIGHT,
    Slip("brackets", {" * x)": ") * x"},
         "Your x is outside the exponent, so it zeroes weights. Bracket (t − o)x."),
    Slip("no_theta", {"theta else": "0 else"},
         "You compare w·x with 0. Winnow compares it with θ."),
    Slip("theta_is_n", {"theta else": "len(w) else"},
         "You compare w·x with the number of inputs. Use `theta`, which may be anything."),
    Slip("plus_minus", {"else 0": "else -1"},
         "Your output is −1 or +1. Winnow's targets and outputs are 0 or 1."),
    Slip("added", {"w *": "w +"}, "You add the factor to the weight. Winnow multiplies."),
    Slip("always_two", {"alpha **": "2 **"}, "You double and halve, whatever α is. Use `alpha`."),
)  # fmt: skip


def balanced_winnow_update(
    w_pos: Array, w_neg: Array, x: Array, t: float, alpha: float
) -> tuple[Array, Array]:
    o = 1 if (w_pos - w_neg) @ x > 0 else 0
    factor = alpha ** ((t - o) * x)
    w_pos = w_pos * factor
    w_neg = w_neg / factor
    return w_pos, w_neg


BALANCED_WINNOW_UPDATE = made_in(
    balanced_winnow_update,
    _TIE,
    Slip("backwards", {"t - o": "o - t"},
         "Your two vectors have changed roles. w⁺ is multiplied by f, w⁻ divided."),
    Slip("same_way", {"w_neg /": "w_neg *"},
         "You scale w⁺ and w⁻ alike, so no weight can change sign. Divide w⁻."),
    Slip("frozen_negative", {" / factor": ""}, "Your w⁻ never moves. Divide it by f."),
    Slip("output_from_positive", {" - w_neg": ""},
         "Your output doesn't subtract w⁻. The unit's weights are w⁺ − w⁻."),
    _EVERY_WEIGHT,
    Slip("output_twice", {"/ factor": "/ alpha ** ((t - ((w_pos - w_neg) @ x > 0)) * x)"},
         "You find o again after w⁺ has moved. One output drives both updates."),
)  # fmt: skip
