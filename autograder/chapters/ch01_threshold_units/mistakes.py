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
    Slip("no_bias", {" + b": ""}, "The bias has no effect on your outputs. The sum is w·x + b."),
    Slip("bias_as_threshold", {"+ b": "- b"},
         "Your unit fires when w·x is above b. The bias is *added*, so the threshold is −b."),
    Slip("no_threshold", {"np.where(net > 0, 1, -1)": "net"},
         "You return the sums themselves. Turn each into +1 or −1."),
    Slip("no_sum", {"@": "*"},
         "You return a verdict for each input, not for each row. Add up a row's products first, "
         "as `X @ w` does."),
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


def _right_if_ties_fired(result: Any, n: int, m: int) -> bool:
    X, _ = firing(result, n)
    return np.array_equal(X @ numbers(result[0]) + numbers(result[1]) >= 0, X.sum(axis=1) >= m)


AT_LEAST_UNIT = [
    Mistake(
        "tie",
        "Your unit would be right if a sum of exactly 0 fired. It doesn't, so raise the bias a "
        "little.",
        lambda n, m: (np.ones(n), -m),
        _right_if_ties_fired,
    ),
    Mistake(
        "bias_sign",
        "Your unit fires even when no input is on. To demand more inputs, the bias must go *down*.",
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
        "Where your unit is wrong it is an AND: it needs all n inputs. Check how the bias depends "
        "on m.",
        lambda n, m: (np.ones(n), 0.5 - n),
        _needs(lambda n, m: n),
    ),
    Mistake(
        "always_or",
        "Where your unit is wrong it is an OR: one input is enough. Check how the bias depends on "
        "m.",
        lambda n, m: (np.ones(n), -0.5),
        _needs(lambda n, m: 1),
    ),
    Mistake(
        "one_too_many",
        "Your unit stays quiet with m inputs on, and needs one more. Work out its sum for m inputs: "
        "it must be above 0.",
        lambda n, m: (np.ones(n), -m - 0.5),
        _needs(lambda n, m: m + 1),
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
                  "Your weights move the wrong way, away from the target. The step is "
                  "+η(t − o)x.")  # fmt: skip
PERCEPTRON_UPDATE = made_in(
    perceptron_update,
    _TIE,
    _BACKWARDS,
    Slip("half_step", {"eta *": "eta / 2 *"},
         "Your step is half the size. It is η(t − o), and on a mistake t − o is ±2."),
    Slip("margin_form", {"t - o": "t if t * net <= 0 else 0"},
         "Your weights move by ηtx whenever t · net ≤ 0, as in some books. This rule adds η(t − "
         "o)x."),
    Slip("tie_is_mistake", {"o = ": "o = -t if net == 0 else "},
         "Your weights move on every tie. A tie gives −1, which is right if t = −1."),
    Slip("output_twice", {"b + step": "b + eta * (t - threshold_predict(w, b, x))"},
         "Your bias moves as if o were found again after w has moved. One output drives both "
         "updates."),
    Slip("unthresholded", {"1 if net > 0 else -1": "net"},
         "Your step follows t − net, with no threshold. Here o is the sum's verdict, +1 or −1."),
    Slip("zero_one", {"-1": "0"},
         "When the unit doesn't fire, your step is that of o = 0. Here o is −1 or +1, like the "
         "target."),
    Slip("sign", {"1 if net > 0 else -1": "np.sign(net)"},
         "On a tie your step is that of o = 0, which `np.sign` would give. A tie gives −1."),
    Slip("frozen_bias", {"b + step": "b"},
         "Your bias comes back unchanged. It is a weight whose input is always 1."),
    Slip("bias_no_eta", {"b + step": "b + step / eta"},
         "Your bias moves by t − o. Like the weights, it moves by η times that."),
    Slip("output_without_bias", {"x + b": "x"},
         "The bias has no effect on when your weights move. The sum is w·x + b."),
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
    Slip("tie_fires", {" > ": " >= "},
         "Your weight stays put, as if the unit had been right. A sum of 0 gives o = −1."),
    Slip("half_step", {"eta *": "eta / 2 *"},
         "Your step is half the size. On a mistake t − o is ±2, so η(t − o) is ±1."),
    Slip("no_eta", {"eta * ": ""},
         "Your step is twice the size. With η = 0.5, η(t − o) is ±1 on a mistake."),
    _BACKWARDS,
    Slip("frozen_bias", {"b + step": "b"},
         "That is the bias from before the step. It is a weight whose input is always 1."),
    Slip("no_bias_in_sum", {"x + b": "x"},
         "That is what w·x gives without the bias. The sum is w·x + b."),
    Slip("tie_updates", {"o = ": "o = -t if net == 0 else "},
         "Your weight moves although the unit is right. A tie gives o = −1, and here t = −1."),
)  # fmt: skip


def winnow_update(w: Array, theta: float, x: Array, t: float, alpha: float) -> Array:
    o = 1 if w @ x > theta else 0
    factor = alpha ** ((t - o) * x)
    return w * factor


_EVERY_WEIGHT = Slip("every_weight", {" * x": ""},
                     "All your weights come back scaled. Those whose input is 0 must stay as they "
                     "are.")  # fmt: skip
WINNOW_UPDATE = made_in(
    winnow_update,
    _TIE,
    _BACKWARDS._replace(
        message=
        "Your weights fall where they should rise, and the reverse. Multiply by α to the power (t "
        "− o)x."),
    _EVERY_WEIGHT,
    Slip("brackets", {" * x)": ") * x"},
         "Your weights become 0 wherever the input is 0. They should stay: all of (t − o)x "
         "belongs in the exponent."),
    Slip("no_theta", {"theta else": "0 else"},
         "Your unit fires whenever w·x is above 0. Winnow's threshold is θ."),
    Slip("theta_is_n", {"theta else": "len(w) else"},
         "Your threshold acts as the number of inputs. Use `theta`, which may be anything."),
    Slip("plus_minus", {"else 0": "else -1"},
         "When the unit doesn't fire, your factor is that of o = −1. Winnow's targets and outputs "
         "are 0 or 1."),
    Slip("added", {"w *": "w +"}, "Your result is the weight plus its factor. Winnow multiplies."),
    Slip("always_two", {"alpha **": "2 **"},
         "Your weights double and halve, whatever α is. Use `alpha`."),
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
         "Your w⁺ and w⁻ each move the wrong way. When the unit should have fired, w⁺ grows and "
         "w⁻ shrinks."),
    Slip("same_way", {"w_neg /": "w_neg *"},
         "Your w⁺ and w⁻ change by the same factor, so no weight can change sign. Divide w⁻."),
    Slip("frozen_negative", {" / factor": ""}, "Your w⁻ comes back unchanged. Divide it by f."),
    Slip("output_from_positive", {" - w_neg": ""},
         "Your unit fires as if w⁻ weren't subtracted. Its weights are w⁺ − w⁻."),
    _EVERY_WEIGHT,
    Slip("output_twice", {"/ factor": "/ alpha ** ((t - ((w_pos - w_neg) @ x > 0)) * x)"},
         "Your w⁻ moves as if o were found again after w⁺ has moved. One output drives both "
         "updates."),
)  # fmt: skip
