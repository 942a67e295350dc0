"""A plain right answer to each function, and the slips that learners make in it."""

from collections.abc import Callable

import numpy as np

from autograder.checking import Mistake, Slip, made_in
from course_lib._types import Array


def gd_update(w: Array, x: Array, t: float, eta: float) -> Array:
    o = w @ x
    step = eta * (t - o) * x
    return w + step


def _weight_by_weight(move: Callable[[float, float], float]) -> Mistake:
    """The slip of a loop that finds the output afresh for each weight."""

    def in_turn(w: Array, x: Array, t: float, eta: float) -> Array:
        for i in range(len(w)):
            w[i] = move(w[i], eta * (t - w @ x) * x[i])
        return w

    message = "You find o again after each weight has moved. Find it once, before the loop."
    return Mistake("output_in_loop", message, in_turn)


_UPHILL = Slip("uphill", {"t - o": "o - t"},
               "You use o − t, which makes the error larger. The rule has t − o.")  # fmt: skip
_NO_SUM = Slip("no_sum", {"w @ x": "w * x"},
               "`w * x` only multiplies. The output is the single number `w @ x`.")  # fmt: skip
_NO_INPUT = Slip("no_input", {") * x": ")"},
                 "You treat every weight alike. Each one's step is scaled by its own input.")  # fmt: skip
GD_UPDATE = made_in(
    gd_update,
    _UPHILL,
    _NO_SUM,
    _NO_INPUT,
    _weight_by_weight(lambda w, step: w + step),
    Slip("extra_two", {"eta *": "2 * eta *"},
         "Your step is twice the size. The 2s of the two squares cancel."),
    Slip("thresholded", {"w @ x": "1 if w @ x > 0 else -1"},
         "You threshold the output, as the perceptron does. Here o is w·x itself."),
    Slip("step_only", {"w + ": ""},
         "You return the step. Add it to w, and return the new weights."),
    Slip("exact", {"eta *": "eta / (1 + eta * x @ x) *"},
         "That is the exact step. The task asks for the usual one, with plain η."),
)  # fmt: skip


def relative_entropy(w_new: Array, w_old: Array) -> float:
    terms = w_old - w_new + w_new * np.log(w_new / w_old)
    return np.sum(terms)


RELATIVE_ENTROPY = made_in(
    relative_entropy,
    Slip("swapped", {"w_new: Array, w_old": "w_old: Array, w_new"},
         "You have swapped new and old. This measure is not symmetric."),
    Slip("log_only", {"w_old - w_new + ": ""},
         "You leave out old − new. It cancels only if both have the same sum."),
    Slip("difference_reversed", {"w_old - w_new": "w_new - w_old"},
         "Your first two terms are new − old. They are old − new."),
    Slip("ratio_inverted", {"w_new / w_old": "w_old / w_new"},
         "Your ratio is upside down. It is new / old."),
    Slip("base_2", {"log(": "log2("},
         "Your logarithm has base 2. ln is the natural one, `np.log`."),
    Slip("base_10", {"log(": "log10("},
         "Your logarithm has base 10. ln is the natural one, `np.log`."),
    Slip("not_summed", {"np.sum(terms)": "terms"},
         "You return each weight's term. Add them up into one number."),
)  # fmt: skip


def eg_update(w: Array, x: Array, t: float, eta: float) -> Array:
    o = w @ x
    factor = np.exp(2 * eta * (t - o) * x)
    return w * factor


_NO_TWO = Slip("no_two", {"2 * ": ""},
               "Your exponent lacks its 2. In EG's derivation nothing cancels it.")  # fmt: skip
EG_UPDATE = made_in(
    eg_update,
    _NO_TWO,
    _UPHILL,
    _NO_SUM,
    _NO_INPUT,
    _weight_by_weight(lambda w, step: w * np.exp(2 * step)),
    Slip("input_outside", {" * x)": ") * x"},
         "Your x is outside the exponential. It belongs in the exponent."),
    Slip("added", {"* factor": "+ factor"}, "You add the factor to the weight. EG multiplies."),
    Slip("normalised", {"return ": "return (new := ", "factor\n": "factor) / new.sum()\n"},
         "You rescale the weights to sum to 1. Some versions do; this one doesn't."),
)  # fmt: skip


def eg_pm_update(w_pos: Array, w_neg: Array, x: Array, t: float, eta: float) -> tuple[Array, Array]:
    o = (w_pos - w_neg) @ x
    factor = np.exp(2 * eta * (t - o) * x)
    w_pos = w_pos * factor
    w_neg = w_neg / factor
    return w_pos, w_neg


EG_PM_UPDATE = made_in(
    eg_pm_update,
    _NO_TWO,
    _UPHILL,
    Slip("same_way", {"w_neg /": "w_neg *"},
         "You scale w⁺ and w⁻ alike, so no weight can change sign. Divide w⁻."),
    Slip("output_from_positive", {" - w_neg": ""},
         "Your output leaves out w⁻. The unit's weights are w⁺ − w⁻."),
    Slip("two_units", {" - w_neg": "", "/ factor": "/ np.exp(2 * eta * (t + w_neg @ x) * x)"},
         "You train w⁺ and w⁻ as two units. They share one output, (w⁺ − w⁻)·x."),
    Slip("output_twice", {"/ factor": "/ np.exp(2 * eta * (t - (w_pos - w_neg) @ x) * x)"},
         "You find o again after w⁺ has moved. One output drives both updates."),
)  # fmt: skip


def batch_gd_update(w: Array, X: Array, t: Array, eta: float) -> Array:
    o = X @ w
    errors = t - o
    step = eta * X.T @ errors
    return w + step


def _online(w: Array, X: Array, t: Array, eta: float) -> Array:
    for x, target in zip(X, t):
        w = gd_update(w, x, target, eta)
    return w


BATCH_GD_UPDATE = made_in(
    batch_gd_update,
    Mistake("online", "You move w after each row. Take every step at the same w.", _online),
    Slip("mean", {"eta *": "eta / len(X) *"},
         "You average the rows' steps. This rule adds them up."),
    _UPHILL,
    Slip("summed_weights", {"w + ": "len(X) * w + "},
         "You add up new weights, which counts w once for each row. Add the *steps*."),
    Slip("one_total", {"step\n": "step.sum()\n"},
         "You add every weight's step into one number. Sum over the rows only: `axis=0`."),
    Slip("no_transpose", {".T": ""},
         "You multiply X by the errors. To sum over the rows, it takes `X.T`."),
    Slip("last_row", {"X.T @ errors": "X[-1] * errors[-1]"},
         "Only the last row's step survives. Add each step to a running total."),
    Slip("step_only", {"w + ": ""}, "You return the summed step. Add it to w."),
)  # fmt: skip
