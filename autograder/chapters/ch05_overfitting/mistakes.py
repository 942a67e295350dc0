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
        "You return the lowest error of all. Epochs after the stop are never run.",
        lambda errors, patience: np.argmin(errors),
    ),
    Slip("last_read", {"best\n": "epoch\n"},
         "You return the epoch where reading stops. Go back to the best one."),
    Slip("value", {"return best": "return errors[best]"},
         "You return the lowest error. The task asks for its index."),
    Slip("one_based", {"return": "return 1 +"},
         "Your index is one too high. The first error has index 0."),
    Slip("tie", {" < ": " <= "},
         "You let an equal error count as better. It must be strictly lower."),
    Slip("previous", {"lowest:": "(errors[epoch - 1] if epoch else np.inf):"},
         "You compare each error with the one before it. Compare with the best so far."),
    Slip("no_reset", {"waited = 0\n": "pass\n"},
         "Your count of failures never restarts. A new best sets it back to 0."),
    Slip("late", {">= patience": "> patience"},
         "You wait one epoch too long. Stop as soon as the count *reaches* `patience`."),
    Slip("early", {">= patience": ">= patience - 1"},
         "You stop one epoch too soon. The best epoch is not one of the failures."),
)  # fmt: skip


def cross_entropy(t: Array, o: Array) -> float:
    if_one = t * np.log(o)
    if_zero = (1 - t) * np.log(1 - o)
    return -np.sum(if_one + if_zero)


CROSS_ENTROPY = made_in(
    cross_entropy,
    Slip("no_minus", {"return -": "return "},
         "You leave out the minus sign, so descent would make the outputs worse."),
    Slip("half_minus", {"+ if_zero": "- if_zero"},
         "Your minus sign covers only the first term. It belongs in front of both."),
    Slip("ones_only", {" + if_zero": ""},
         "Outputs whose target is 0 cost you nothing. Add the term (1 − t) ln(1 − o)."),
    Slip("mean", {"sum": "mean"}, "You average over the outputs. Add them."),
    Slip("not_summed", {"np.sum": ""},
         "You return each output's term. Add them up into one number."),
    Slip("base_two", {"log(o": "log2(o", "log(1": "log2(1"},
         "You take logarithms to base 2. Use the natural one, `np.log`."),
    Slip("base_ten", {"log(o": "log10(o", "log(1": "log10(1"},
         "You take logarithms to base 10. Use the natural one, `np.log`."),
    Slip("swapped", {"t: Array, o: Array": "o, t"},
         "You take the logarithms of the targets. They are of the outputs, `o`."),
    Slip("zero_or_one", {"= t": "= np.floor(t)", "- t": "- np.floor(t)"},
         "You treat each target as 0 or 1. Keep both terms, for a target in between."),
)  # fmt: skip


def weight_decay_update(W: Array, gradient: Array, eta: float, gamma: float) -> Array:
    decay = 2 * gamma * W
    return W - eta * (gradient + decay)


WEIGHT_DECAY_UPDATE = made_in(
    weight_decay_update,
    Slip("no_two", {"2 * ": ""}, "You have lost the 2. The slope of γw² is 2γw."),
    Slip("growth", {"decay = ": "decay = -"},
         "Your penalty pushes the weights away from 0. It should pull them in."),
    Slip("uphill", {"(gradient": "(-gradient"},
         "You add the gradient, as if it were δx. It is ∂E/∂W, so subtract it."),
    Slip("no_eta", {" + decay)": ") - decay"},
         "Your decay isn't scaled by η. The penalty is descended like the error."),
    Slip("penalty_itself", {"2 * gamma * W": "gamma * np.sum(W**2)"},
         "You use the penalty, γΣw², where its slope belongs."),
    Slip("shrunk_after", {"* W": "* (W - eta * gradient)"},
         "You shrink the weights after the step. Both slopes are taken at the old W."),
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
         "You add the two steps, which makes a staircase. The second must undo the first."),
    Slip("dip", {"up - down": "down - up"},
         "Your bump points down. The step at `left` goes up, and comes first."),
    Slip("unscaled_edge", {"(x - left)": "x - left", "(x - right)": "x - right"},
         "You multiply only x by the steepness, which moves the edge. Scale x − edge."),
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
        "You train on rows that you validate on, so memorising would score well.",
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
        "Your validation sets overlap. Split the rows once, and use each part in turn.",
        lambda n, k: _with_rest(n, [range(2)] * k),
        lambda result, n, k: len(set(validating_rows(result))) < len(validating_rows(result)),
    ),
)
