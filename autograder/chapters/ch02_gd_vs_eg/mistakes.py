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

    message = (
        "Your later weights see an output that the earlier ones have changed. Find o once, first."
    )
    return Mistake("output_in_loop", message, in_turn)


_UPHILL = Slip("uphill", {"t - o": "o - t"},
               "Your weights move the wrong way, up the error. The step is +η(t − o)x.")  # fmt: skip
_NO_SUM = Slip("no_sum", {"w @ x": "w * x"},
               "Each of your weights has an error of its own, t − wᵢxᵢ. There is one output for "
               "all, the sum `w @ x`.")  # fmt: skip
_NO_INPUT = Slip("no_input", {") * x": ")"},
                 "All your weights move alike. Each one's step is scaled by its own input.")  # fmt: skip
GD_UPDATE = made_in(
    gd_update,
    _UPHILL,
    _NO_SUM,
    _NO_INPUT,
    _weight_by_weight(lambda w, step: w + step),
    Slip("extra_two", {"eta *": "2 * eta *"},
         "Your step is twice the size. The 2s of the two squares cancel."),
    Slip("thresholded", {"w @ x": "1 if w @ x > 0 else -1"},
         "Your step is the perceptron's, with an output of ±1. Here o is w·x itself."),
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
         "Your result is the cost of moving from new to old. This measure is not symmetric."),
    Slip("log_only", {"w_old - w_new + ": ""},
         "Your result lacks the terms old − new. They cancel only if both vectors have the same "
         "sum."),
    Slip("difference_reversed", {"w_old - w_new": "w_new - w_old"},
         "The part outside your logarithm has the wrong sign. It is old − new."),
    Slip("ratio_inverted", {"w_new / w_old": "w_old / w_new"},
         "Your logarithm's term has the wrong sign. It is + new · ln(new / old)."),
    Slip("base_2", {"log(": "log2("},
         "Your result is what a logarithm to base 2 gives. ln is the natural one, `np.log`."),
    Slip("base_10", {"log(": "log10("},
         "Your result is what a logarithm to base 10 gives. ln is the natural one, `np.log`."),
    Slip("not_summed", {"np.sum(terms)": "terms"},
         "You return each weight's term. Add them up into one number."),
)  # fmt: skip


def eg_update(w: Array, x: Array, t: float, eta: float) -> Array:
    o = w @ x
    factor = np.exp(2 * eta * (t - o) * x)
    return w * factor


_NO_TWO = Slip("no_two", {"2 * ": ""},
               "Your exponent is half the size. It is 2η(t − o)x: in EG's derivation nothing "
               "cancels the 2.")  # fmt: skip
EG_UPDATE = made_in(
    eg_update,
    _NO_TWO,
    _UPHILL._replace(
        message="Your weights move the wrong way, up the error. Multiply by exp(+2η(t − o)x)."),
    _NO_SUM,
    _NO_INPUT,
    _weight_by_weight(lambda w, step: w * np.exp(2 * step)),
    Slip("input_outside", {" * x)": ") * x"},
         "Your result is that of an x outside the exponential. It belongs in the exponent."),
    Slip("added", {"* factor": "+ factor"},
         "Your result is the weight plus its factor. EG multiplies."),
    Slip("normalised", {"return ": "return (new := ", "factor\n": "factor) / new.sum()\n"},
         "Your weights come back rescaled to sum to 1. Some versions do; this one doesn't."),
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
    _UPHILL._replace(
        message="Your w⁺ and w⁻ each move the wrong way, up the error. With "
        "f = exp(+2η(t − o)x), w⁺ is multiplied and w⁻ divided."),
    Slip("same_way", {"w_neg /": "w_neg *"},
         "Your w⁺ and w⁻ change by the same factor, so no weight can change sign. Divide w⁻."),
    Slip("output_from_positive", {" - w_neg": ""},
         "Your error is that of w⁺ alone. The unit's weights are w⁺ − w⁻."),
    Slip("two_units", {" - w_neg": "", "/ factor": "/ np.exp(2 * eta * (t + w_neg @ x) * x)"},
         "Your w⁺ and w⁻ move as two separate units would. They share one output, (w⁺ − w⁻)·x."),
    Slip("output_twice", {"/ factor": "/ np.exp(2 * eta * (t - (w_pos - w_neg) @ x) * x)"},
         "Your w⁻ moves as if o were found again after w⁺ has moved. One output drives both "
         "updates."),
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
    Mistake("online",
            "Your result is the online one, where w moves after each row. Take every step at the "
            "same w.", _online),
    Slip("mean", {"eta *": "eta / len(X) *"},
         "Your step is the mean of the rows' steps. This rule adds them up."),
    _UPHILL,
    Slip("summed_weights", {"w + ": "len(X) * w + "},
         "Your result holds w once for each row. Add up the *steps*, and add w once."),
    Slip("one_total", {"step\n": "step.sum()\n"},
         "All your weights move alike, by the total of their steps. Sum over the rows only: "
         "`axis=0`."),
    Slip("no_transpose", {".T": ""},
         "Your step pairs the errors with the columns of `X`. Each error belongs to a row, as in "
         "`X.T @ errors`."),
    Slip("last_row", {"X.T @ errors": "X[-1] * errors[-1]"},
         "Only the last row's step survives. Add each step to a running total."),
    Slip("step_only", {"w + ": ""}, "You return the summed step. Add it to w."),
)  # fmt: skip
