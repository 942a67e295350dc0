"""A plain right answer to each function, and the slips that learners make in it."""

from typing import Any

import numpy as np

from autograder.checking import Mistake, Slip, made_in
from course_lib._types import Array
from course_lib.networks import sigmoid

from .cases import read_folds, unfair, validating_rows


def early_stop(errors: Array, patience: int) -> int:
    best, lowest, waited = 0, np.inf, 0
    for epoch, error in enumerate(errors):
        if error < lowest:
            best, lowest = epoch, error
            waited = 0
        else:
            waited += 1
            if waited >= patience:
                break
    return best


EARLY_STOP = made_in(
    early_stop,
    Mistake(
        "never_stops",
        "You get the best epoch of all, even when it comes after the stop. Epochs after the stop "
        "are never run.",
        lambda errors, patience: np.argmin(errors),
    ),
    Slip("last_read", {"best\n": "epoch\n"},
         "You return the epoch where reading stops. Go back to the best one."),
    Slip("value", {"return best": "return errors[best]"},
         "You return the lowest error. The task asks for its index."),
    Slip("one_based", {"return": "return 1 +"},
         "Your index is one too high. The first error has index 0."),
    Slip("tie", {" < ": " <= "},
         "Your result is as if an equal error counted as better. It must be strictly lower."),
    Slip("previous", {"lowest:": "(errors[epoch - 1] if epoch else np.inf):"},
         "Any error below the one before it becomes your best. It must be below the best so far."),
    Slip("no_reset", {"waited = 0\n": "pass\n"},
         "Your result is that of a stop after `patience` failures in all, in a row or not. A new "
         "best sets the count back to 0."),
    Slip("late", {">= patience": "> patience"},
         "Your result is that of waiting one epoch too long. Stop as soon as the count *reaches* "
         "`patience`."),
    Slip("early", {">= patience": ">= patience - 1"},
         "Your result is that of stopping one epoch too soon. Wait for `patience` failures, not "
         "counting the best epoch itself."),
)  # fmt: skip


def cross_entropy(t: Array, o: Array) -> float:
    if_one = t * np.log(o)
    if_zero = (1 - t) * np.log(1 - o)
    return -np.sum(if_one + if_zero)


CROSS_ENTROPY = made_in(
    cross_entropy,
    Slip("no_minus", {"return -": "return "},
         "Your result has the wrong sign, so descent would make things worse. The logarithms are "
         "negative, and one minus sign stands in front of their sum."),
    Slip("half_minus", {"+ if_zero": "- if_zero"},
         "Your term in 1 − t has the wrong sign. The minus sign belongs in front of both terms."),
    Slip("ones_only", {" + if_zero": ""},
         "Outputs whose target is 0 cost you nothing. Add the term (1 − t) ln(1 − o)."),
    Slip("mean", {"sum": "mean"}, "Your result is the mean over the outputs. E is their sum."),
    Slip("not_summed", {"np.sum": ""},
         "You return each output's term. Add them up into one number."),
    Slip("base_two", {"log(o": "log2(o", "log(1": "log2(1"},
         "Your result is what logarithms to base 2 give. Use the natural one, `np.log`."),
    Slip("base_ten", {"log(o": "log10(o", "log(1": "log10(1"},
         "Your result is what logarithms to base 10 give. Use the natural one, `np.log`."),
    Slip("swapped", {"t: Array, o: Array": "o, t"},
         "Targets and outputs have changed places in your result. The logarithms are of the "
         "outputs, `o`, which come second."),
    Slip("zero_or_one", {"= t": "= np.floor(t)", "- t": "- np.floor(t)"},
         "Any target below 1 counts as 0 in your result. Keep both terms, for a target in "
         "between."),
)  # fmt: skip


def weight_decay_update(W: Array, gradient: Array, eta: float, gamma: float) -> Array:
    decay = 2 * gamma * W
    return W - eta * (gradient + decay)


WEIGHT_DECAY_UPDATE = made_in(
    weight_decay_update,
    Slip("no_two", {"2 * ": ""},
         "Your decay is half as strong as it should be. The slope of γw² is 2γw."),
    Slip("growth", {"decay = ": "decay = -"},
         "Your penalty pushes the weights away from 0. It should pull them in."),
    Slip("uphill", {"(gradient": "(-gradient"},
         "Your weights move along the gradient, up the error. It is ∂E/∂W, so the step goes "
         "against it."),
    Slip("no_eta", {" + decay)": ") - decay"},
         "Your decay isn't scaled by η. The penalty is descended like the error."),
    Slip("penalty_itself", {"2 * gamma * W": "gamma * np.sum(W**2)"},
         "Every weight of yours loses the same amount, η times the penalty. Each needs its own "
         "slope of the penalty, 2γw."),
    Slip("shrunk_after", {"* W": "* (W - eta * gradient)"},
         "Your decay shrinks the gradient's step, as well as W. Both slopes are taken at the old "
         "W."),
    Slip("step_only", {"return W": "return"},
         "You return the change. Add it to W, and return the new weights."),
)  # fmt: skip


def bump(x: Array, left: float, right: float, steepness: float) -> Array:
    up = sigmoid(steepness * (x - left))
    down = sigmoid(steepness * (x - right))
    return up - down


BUMP = made_in(
    bump,
    Slip("added", {"- down": "+ down"},
         "Your result is a staircase, which climbs at both edges. The second step must undo the "
         "first."),
    Slip("dip", {"up - down": "down - up"},
         "Your bump points down. The step at `left` goes up, and comes first."),
    Slip("unscaled_edge", {"(x - left)": "x - left", "(x - right)": "x - right"},
         "Your steps stand at each edge divided by the steepness. The steepness multiplies the "
         "whole of x − edge."),
    Slip("mirrored", {"- left": "+ left", "- right": "+ right"},
         "Your steps are at −left and −right. A step at a has x − a."),
    Slip("multiplied", {"- down": "* (1 - down)"},
         "That is a bump, but a product. An output unit can only weight and add."),
)  # fmt: skip


def k_folds(n: int, k: int) -> list[tuple[Array, Array]]:
    rows = np.arange(n)
    fold = rows % k
    return [(rows[fold != i], rows[fold == i]) for i in range(k)]


def _with_rest(n: int, parts: Any) -> list[tuple[Array, Any]]:
    return [(np.setdiff1d(np.arange(n), held), held) for held in parts]


def _dealt(n: int, k: int) -> list[range]:
    return [range(fold, n, k) for fold in range(k)]


K_FOLDS = made_in(
    k_folds,
    Mistake(
        "swapped",
        "Your pairs are the wrong way round. The training rows come first.",
        lambda n, k: [pair[::-1] for pair in _with_rest(n, _dealt(n, k))],
        lambda result, n, k: unfair([pair[::-1] for pair in result], n, k) is None,
    ),
    Mistake(
        "leak",
        "A pair of yours has the same rows for training and for validation. Memorising would "
        "score well.",
        lambda n, k: [(range(n), held) for held in _dealt(n, k)],
        lambda result, n, k: any(set(train) & set(held) for train, held in read_folds(result)),
    ),
    Mistake(
        "remainder_lost",
        "When k doesn't divide n, your left-over rows never validate.",
        lambda n, k: _with_rest(n, _dealt(n - n % k, k)),
        lambda result, n, k: len(set(validating_rows(result))) == n - n % k < n,
    ),
    Mistake(
        "remainder_heaped",
        "Your folds are uneven. Share the left-over rows out, one to a fold.",
        lambda n, k: _with_rest(n, np.split(np.arange(n), n // k * np.arange(1, k))),
        lambda result, n, k: (
            validating_rows(result) == list(range(n))
            and np.ptp([len(held) for _, held in read_folds(result)]) > 1
        ),
    ),
    Mistake(
        "overlap",
        "Some row of yours validates more than once. Split the rows once, and use each part in "
        "turn.",
        lambda n, k: _with_rest(n, [range(2)] * k),
        lambda result, n, k: len(set(validating_rows(result))) < len(validating_rows(result)),
    ),
)
