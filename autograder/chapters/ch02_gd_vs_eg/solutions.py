"""The worked solutions, and other good ways to write each function."""

import math

import numpy as np

import course_lib
from autograder.checking import Solution
from course_lib._types import Array

from . import mistakes, problems


def gd_in_loops(w: Array, x: Array, t: float, eta: float) -> list[float]:
    """One weight at a time, with o found before any of them moves."""
    o = 0.0
    for i in range(len(w)):
        o += w[i] * x[i]
    return [w[i] + eta * (t - o) * x[i] for i in range(len(w))]


def gd_against_the_gradient(w: Array, x: Array, t: float, eta: float) -> Array:
    """It shows the name: find the gradient of ½(t − o)², and step against it."""
    gradient = (np.dot(w, x) - t) * x
    return w - eta * gradient


def entropy_in_a_loop(w_new: Array, w_old: Array) -> float:
    """One weight's term at a time, as the formula is written."""
    total = 0.0
    for new, old in zip(w_new, w_old):
        total += old - new + new * math.log(new / old)
    return total


def entropy_in_two_parts(w_new: Array, w_old: Array) -> float:
    """It shows that old − new drops out when both vectors have the same sum."""
    return np.sum(w_old) - np.sum(w_new) + np.dot(w_new, np.log(w_new) - np.log(w_old))


def eg_in_loops(w: Array, x: Array, t: float, eta: float) -> list[float]:
    """One weight at a time, with o found before any of them moves."""
    o = 0.0
    for i in range(len(w)):
        o += w[i] * x[i]
    return [w[i] * math.exp(2 * eta * (t - o) * x[i]) for i in range(len(w))]


def eg_in_logarithms(w: Array, x: Array, t: float, eta: float) -> Array:
    """It shows that EG adds twice GD's step to the logarithms of the weights."""
    error = t - np.dot(w, x)
    return np.exp(np.log(w) + 2 * eta * error * x)


def eg_pm_in_loops(
    w_pos: Array, w_neg: Array, x: Array, t: float, eta: float
) -> tuple[Array, Array]:
    """One input at a time: its two weights get opposite exponents."""
    o = sum((w_pos[i] - w_neg[i]) * x[i] for i in range(len(x)))
    new_pos, new_neg = w_pos.copy(), w_neg.copy()
    for i in range(len(x)):
        new_pos[i] = w_pos[i] * math.exp(2 * eta * (t - o) * x[i])
        new_neg[i] = w_neg[i] * math.exp(-2 * eta * (t - o) * x[i])
    return new_pos, new_neg


def eg_on_doubled_inputs(
    w_pos: Array, w_neg: Array, x: Array, t: float, eta: float
) -> tuple[Array, Array]:
    """It shows that EG± is plain EG on the doubled input (x, −x)."""
    both = course_lib.eg_update(np.concatenate([w_pos, w_neg]), np.concatenate([x, -x]), t, eta)
    return both[: len(x)], both[len(x) :]


def batch_by_rows(w: Array, X: Array, t: Array, eta: float) -> Array:
    """A running total shows that w stays put until every row has been seen."""
    total = np.zeros(len(w))
    for x, target in zip(X, t):
        total += (target - w @ x) * x
    return w + eta * total


def batch_in_loops(w: Array, X: Array, t: Array, eta: float) -> Array:
    """One weight at a time: slower, but the indices are those of the formula."""
    new = w.copy()
    for d in range(len(X)):
        o = sum(w[i] * X[d][i] for i in range(len(w)))
        for i in range(len(w)):
            new[i] += eta * (t[d] - o) * X[d][i]
    return new


def fit_with_eg_pm(X: Array, t: Array) -> Array:
    best, least = np.zeros(X.shape[1]), np.inf
    for start, eta in [(0.01, 0.01), (0.0001, 0.003), (0.0001, 0.01)]:
        w_pos, w_neg = np.full(X.shape[1], start), np.full(X.shape[1], start)
        for _ in range(8):
            for x, target in zip(X[:250], t[:250]):
                w_pos, w_neg = course_lib.linear.eg_pm_update(w_pos, w_neg, x, target, eta)
            error = np.mean((t[250:] - X[250:] @ (w_pos - w_neg)) ** 2)
            if error < least:
                best, least = w_pos - w_neg, error
    return best


def fit_by_exponents(X: Array, t: Array) -> Array:
    """Factors multiply, so their exponents add up, and one vector stands for both w⁺ and w⁻."""
    candidates = []
    for start in (0.01, 0.001, 0.0001):
        exponent, w = np.zeros(X.shape[1]), np.zeros(X.shape[1])
        for _ in range(8):
            for d in range(250):
                exponent += 2 * 0.01 * (t[d] - w @ X[d]) * X[d]
                w = start * (np.exp(exponent) - np.exp(-exponent))
            candidates.append(w)
    return min(candidates, key=lambda w: float(np.mean((t[250:] - X[250:] @ w) ** 2)))


SOLUTIONS = {
    "threshold_gradient": Solution(
        [
            "An output of ±1 changes only when the boundary crosses that example. A small enough "
            "nudge to a weight almost never does that.",
            "So the error is flat, but for a few jumps, and its gradient is 0 almost everywhere.",
        ]
    ),
    "gd_update": Solution(
        [
            "The output is w·x with no threshold, so that the error responds to small changes. It "
            "is one number, shared by all the weights.",
            "The gradient of ½(t − o)² is −(t − o)x. It points uphill, so the step against it is "
            "+η(t − o)x.",
            "In the example o = 3 and t − o = 3, so the step is 0.1 · 3 · (1, 2) = (0.3, 0.6). The "
            "weight with the larger input moves more, because it has more effect on o.",
        ],
        [mistakes.gd_update, gd_in_loops, gd_against_the_gradient],
    ),
    "exact_step_output": Solution(
        [
            "The old output is 1·1 + 1·2 = 3, so the old error is r = 6 − 3 = 3. And ‖x‖² = 5.",
            "The exact step divides the error by 1 + η‖x‖² = 1 + 0.4 · 5 = 3, which leaves r′ = 1.",
            "The output is the target minus the error: 6 − 1 = 5.0.",
        ]
    ),
    "gd_breaking_point": Solution(
        [
            "The usual step multiplies the error by 1 − η‖x‖², and here ‖x‖² = 9 + 16 = 25.",
            "Between 0 and −1 that factor overshoots, but still shrinks the error. The error grows "
            "only once the factor is below −1.",
            "1 − 25η = −1 gives η = 2 / 25 = 0.080.",
        ]
    ),
    "relative_entropy": Solution(
        [
            "Each weight has a term of its own, and NumPy makes them all at once. `np.log` is ln.",
            "The order matters, since the measure is not symmetric. The new weight stands in front "
            "of the logarithm, and on top inside it.",
            "The logarithm's part is negative for a weight that shrinks. Adding old − new keeps "
            "every term at 0 or above, so their sum can serve as a distance.",
        ],
        [mistakes.relative_entropy, entropy_in_a_loop, entropy_in_two_parts],
    ),
    "eg_update": Solution(
        [
            "As in GD, there is one output, w·x, and so one error.",
            "Setting the slope of U to zero gave ln(w′ᵢ / wᵢ) = 2η(t − o)xᵢ. So all of that goes "
            "into the exponent, the 2 and the xᵢ too.",
            "Undoing the logarithm gives a factor for each weight. It is positive, so no weight "
            "changes sign, and it is 1 where the input or the error is 0.",
        ],
        [mistakes.eg_update, eg_in_loops, eg_in_logarithms],
    ),
    "eta_for_doubling": Solution(
        [
            "EG's factor exp(2η(t − o)xᵢ) is e^(2η) to the power (t − o)xᵢ. So α = e^(2η).",
            "For α = 2, take ln of both sides: 2η = ln 2 = 0.6931, and η = 0.347.",
        ]
    ),
    "eg_pm_update": Solution(
        [
            "The two vectors make one unit, with the weights w⁺ − w⁻. So there is one error, found "
            "before either moves. Two calls of `eg_update` would find two wrong ones.",
            "w⁺ sees the input x, so it gets EG's usual factor.",
            "w⁻ sees −x, which negates the exponent. That is the same as dividing by the factor.",
        ],
        [mistakes.eg_pm_update, eg_pm_in_loops, eg_on_doubled_inputs],
    ),
    "batch_gd_update": Solution(
        [
            "The gradient of the whole error is taken at one w. So all the outputs come first, "
            "`X @ w`, and with them an error for each row.",
            "Weight i needs error times input, summed down column i of `X`. `X.T` turns columns "
            "into rows, so `X.T @ errors` gives that for every weight.",
            "E is a sum and not a mean, so nothing is divided. In the example the errors are "
            "(3, −1), and the step is 0.1 · (2, 6).",
        ],
        [mistakes.batch_gd_update, batch_by_rows, batch_in_loops],
    ),
    "who_settles": Solution(
        [
            "At the bottom of the bowl the gradient is 0, so the examples' steps add up to 0. A "
            "batch step is that sum, and the weights rest.",
            "But the targets are noisy, so the single steps are not 0. Online, each is taken alone, "
            "and with a fixed η the weights jitter for ever. The answer is b.",
        ]
    ),
    "whose_steps_vanish": Solution(
        [
            "A batch step is η times the gradient, which shrinks to 0 as the weights near the "
            "bottom of the bowl.",
            "An online step is η times one example's error times its input. No weights make all "
            "the errors 0, so some steps stay long. The answer is b.",
            "In a fixed order the online steps come to cancel over an epoch. The weights then go "
            "round one small loop for ever.",
        ]
    ),
    "spreading_the_target": Solution(
        [
            "GD's bound sees the target through ‖u‖² = k · (1/√k)² = 1, which is the same for "
            "every k.",
            "EG±'s sees it through S², where S = k · 1/√k = √k. So S² = k, which grows from 3 to "
            "400.",
            "The inputs stay the same, and so do R, B and n. Only EG± suffers: the answer is c.",
        ]
    ),
    "fit_diabetes": Solution(
        [
            "Only ten inputs among 500 can matter, which suits a rule that multiplies. Their "
            "weights may have either sign, so it is EG±.",
            "w⁺ and w⁻ start equal, so the unit starts at 0. They start tiny, so a weight stays "
            "negligible unless the examples keep pushing it the same way.",
            "The real measurements push hardest, and their weights grow first. Given time the "
            "useless ones follow, so it matters when we stop.",
            "The training error can't say when, since it goes on falling. So we train on 250 rows, "
            "and after every epoch of every setting we score w⁺ − w⁻ on the other 81.",
            "The weights with the least validation error are returned. The test set chose nothing.",
        ],
        [fit_with_eg_pm, fit_by_exponents],
    ),
    "third_rule": Solution(
        [
            "Take the two parts of U in turn. Only the i-th term of the distance holds vᵢ, and its "
            "slope is 2(vᵢ − wᵢ) / wᵢ.",
            "By the chain rule, the error's slope is 2η(t − v·x) times that of t − v·x, which is "
            "−xᵢ.",
            "For all i at once, that is `2 * (v - w) / w - 2 * eta * (t - v @ x) * x`.",
        ]
    ),
    "cooling_gd": Solution(
        [
            "The weights stop travelling while the error is still high, so the rate has died.",
            "`rate = rate / np.sqrt(epoch)` divides a rate that was divided already. By epoch 10 "
            "that is η/1,905, where η/3.2 was meant. Divide `eta` instead.",
        ],
        [problems.cooling_gd],
    ),
    "cooling_cause": Solution(
        [
            "The error levels off far above the dotted line, so better weights exist.",
            "Overshooting and jitter would both keep the weights travelling. Here the distance "
            "travelled falls to nothing within a few epochs.",
            "Errors remain and yet the steps vanish, so the rate has. The answer is d.",
        ]
    ),
}
