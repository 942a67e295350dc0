"""The worked solutions, and other good ways to write each function."""

import numpy as np

import course_lib
from autograder.checking import Solution
from course_lib._types import Array

from . import mistakes, problems, project


def predict_in_loops(w: Array, b: float, X: Array) -> list[int]:
    """One row at a time, with each term of the sum in view."""
    outputs = []
    for x in X:
        net = b
        for i in range(len(w)):
            net += w[i] * x[i]
        outputs.append(1 if net > 0 else -1)
    return outputs


def predict_by_arithmetic(w: Array, b: float, X: Array) -> Array:
    """True and False count as 1 and 0, so doubling and subtracting 1 gives ±1."""
    return 2 * (np.dot(X, w) + b > 0) - 1


def at_least_in_whole_numbers(n: int, m: int) -> tuple[list[int], int]:
    """A tie doesn't fire, so whole numbers will do: m − 1 inputs give exactly 0."""
    return [1] * n, 1 - m


def perceptron_in_loops(w: Array, b: float, x: Array, t: float, eta: float) -> tuple[Array, float]:
    """One weight at a time, with o found before any of them moves."""
    net = b
    for i in range(len(w)):
        net += w[i] * x[i]
    o = 1 if net > 0 else -1
    new = w.copy()
    for i in range(len(w)):
        new[i] = w[i] + eta * (t - o) * x[i]
    return new, b + eta * (t - o)


def perceptron_by_cases(w: Array, b: float, x: Array, t: float, eta: float) -> tuple[Array, float]:
    """It shows that only a mistake moves anything, and then t − o is 2t."""
    o = 1 if np.dot(w, x) + b > 0 else -1
    if o == t:
        return w, b
    return w + 2 * eta * t * x, b + 2 * eta * t


def winnow_in_loops(w: Array, theta: float, x: Array, t: float, alpha: float) -> list[float]:
    """One weight at a time, as the formula is written."""
    net = sum(w[i] * x[i] for i in range(len(w)))
    o = 1 if net > theta else 0
    return [w[i] * alpha ** ((t - o) * x[i]) for i in range(len(w))]


def winnow_by_cases(w: Array, theta: float, x: Array, t: float, alpha: float) -> Array:
    """Promotion and demotion each have a line of their own, and no power is needed."""
    o = 1 if np.dot(w, x) > theta else 0
    new = w.copy()
    if t == 1 and o == 0:
        new[x == 1] *= alpha
    elif t == 0 and o == 1:
        new[x == 1] /= alpha
    return new


def balanced_in_loops(
    w_pos: Array, w_neg: Array, x: Array, t: float, alpha: float
) -> tuple[Array, Array]:
    """One input at a time: its two weights share one factor."""
    net = sum((w_pos[i] - w_neg[i]) * x[i] for i in range(len(x)))
    o = 1 if net > 0 else 0
    new_pos, new_neg = w_pos.copy(), w_neg.copy()
    for i in range(len(x)):
        factor = alpha ** ((t - o) * x[i])
        new_pos[i] = w_pos[i] * factor
        new_neg[i] = w_neg[i] / factor
    return new_pos, new_neg


def balanced_as_rivals(
    w_pos: Array, w_neg: Array, x: Array, t: float, alpha: float
) -> tuple[Array, Array]:
    """It shows the symmetry: two sums compete, and the exponents are opposite."""
    o = int(np.dot(w_pos, x) > np.dot(w_neg, x))
    return w_pos * alpha ** ((t - o) * x), w_neg * alpha ** ((o - t) * x)


def fit_from_the_parts(X: Array, t: Array, max_epochs: int) -> tuple[Array, float, int]:
    """The earlier exercises do the arithmetic, which leaves only the loop."""
    w, b, mistakes = np.zeros(X.shape[1]), 0.0, 0
    for _ in range(max_epochs):
        before = mistakes
        for x, target in zip(X, t):
            if course_lib.threshold_predict(w, b, x[None])[0] != target:
                w, b = course_lib.perceptron_update(w, b, x, target, 0.5)
                mistakes += 1
        if mistakes == before:
            break
    return w, b, mistakes


def fit_with_indices(X: Array, t: Array, max_epochs: int) -> tuple[list[float], float, int]:
    """Plain lists and indices. With η = 0.5, a mistake simply adds t times the row."""
    w, b, mistakes = [0.0] * len(X[0]), 0.0, 0
    for _ in range(max_epochs):
        converged = True
        for n in range(len(X)):
            net = sum(w[i] * X[n][i] for i in range(len(w))) + b
            o = 1 if net > 0 else -1
            if o != t[n]:
                for i in range(len(w)):
                    w[i] += t[n] * X[n][i]
                b += t[n]
                mistakes += 1
                converged = False
        if converged:
            break
    return w, b, mistakes


SOLUTIONS = {
    "threshold_predict": Solution(
        [
            "Each row of `X` is one example, so `X @ w` gives w·x for all of them at once. They "
            "share one bias.",
            "The test is a strict `>`, because a tie gives −1. `np.sign` would give 0 there, which "
            "is neither label.",
        ],
        [mistakes.threshold_predict, predict_in_loops, predict_by_arithmetic],
    ),
    "impossible_gate": Solution(
        [
            "A unit draws one line, and a line can cut any single corner off the square. So NAND "
            "has w = (−1, −1) and b = 1.5, and x₁ AND NOT x₂ has w = (1, −1) and b = −0.5.",
            "XOR must fire at (1, 0) and (0, 1). Adding those two sums gives w₁ + w₂ + 2b > 0.",
            "It must stay quiet at (0, 0) and (1, 1). Adding those gives w₁ + w₂ + 2b ≤ 0. No "
            "number is both, so the answer is c.",
        ]
    ),
    "at_least_unit": Solution(
        [
            "No input matters more than another, so give each the weight 1. Then w·x counts the "
            "inputs that are on.",
            "The unit must fire at a count of m, and not at m − 1. A threshold of m − ½ lies "
            "between them, clear of any tie.",
            "The bias is added, so it is minus the threshold: b = ½ − m.",
        ],
        [mistakes.at_least_unit, at_least_in_whole_numbers],
    ),
    "three_perceptron_steps": Solution(
        [
            "With η = 0.5, η(t − o) is +1 if the unit should have fired and didn't, −1 if it fired "
            "wrongly, and otherwise 0.",
            "A: the weights are zero, so net = 0. A tie gives o = −1, but t = +1. Add x = (1, 2) "
            "to w and 1 to b: w = (1, 2), b = 1.",
            "B: net = 1·2 + 2·1 + 1 = 5, so o = +1, but t = −1. Subtract x = (2, 1) from w and 1 "
            "from b: w = (−1, 1), b = 0.",
            "C: net = −1·2 + 1·2 + 0 = 0. This tie gives o = −1, which is right, so nothing moves: "
            "w = (−1, 1), b = 0.",
        ]
    ),
    "perceptron_update": Solution(
        [
            "The rule corrects the unit as it is now, so o is found once, before anything moves. "
            "It is ±1 like the target, and a tie gives −1.",
            "t − o is 0 when the unit is right, +2 when the sum was too low and −2 when it was too "
            "high. So one formula covers all three cases.",
            "Adding `step * x` to w changes this example's sum by step · ‖x‖², which is towards "
            "the target.",
            "The bias is a weight whose input is always 1, so it moves by the step itself.",
        ],
        [mistakes.perceptron_update, perceptron_in_loops, perceptron_by_cases],
    ),
    "eta_from_zero": Solution(
        [
            "From zero, w and b are sums of steps, and every step has the factor η. So while the "
            "two runs make the same mistakes, one's w and b are 100 times the other's.",
            "Then every sum is 100 times as large, and has the same sign. So the next output is "
            "the same too, and so on to the end. The answer is d.",
        ]
    ),
    "mistake_ceiling": Solution(
        [
            "The theorem is about extended inputs, z = (x, 1). So R² = 2² + 1 = 5.",
            "The extended rival is (2, 2, 1), whose length is √(4 + 4 + 1) = 3. The margin is "
            "measured for a rival of length 1, so γ = 1.5 / 3 = 0.5.",
            "The bound is R² / γ² = 5 / 0.25 = 20.0. The number of examples doesn't enter.",
        ]
    ),
    "winnow_update": Solution(
        [
            "Winnow has a threshold θ in place of a bias. Its output is 0 or 1 like its targets, "
            "so t − o is +1, −1 or 0.",
            "An input that was off had no part in the mistake. With xᵢ in the exponent its factor "
            "is α⁰ = 1, and its weight stays.",
            "For the others the factor is α in a promotion and 1/α in a demotion. `**` binds more "
            "tightly than `*`, so the exponent needs its brackets.",
        ],
        [mistakes.winnow_update, winnow_in_loops, winnow_by_cases],
    ),
    "tenfold_inputs": Solution(
        [
            "A relevant weight must climb from 1 to θ = n by doubling. So the mistakes grow like "
            "1 + log₂ n, and not like n.",
            "That is 8.2 for n = 150, and 11.6 for n = 1,500: about 1.4 times as much.",
            "40 · 1.4 = 56, so the answer is b, about 60.",
        ]
    ),
    "balanced_winnow_update": Solution(
        [
            "The unit's weights are w⁺ − w⁻, so there is one output, found before either vector "
            "moves. The threshold is 0.",
            "The factor is Winnow's: α or 1/α for the inputs that were on in a mistake, and "
            "otherwise 1.",
            "To raise a difference, w⁺ must grow and w⁻ shrink. So one is multiplied and the other "
            "divided. Both stay positive, yet their difference can change sign.",
        ],
        [mistakes.balanced_winnow_update, balanced_in_loops, balanced_as_rivals],
    ),
    "perceptron_territory": Solution(
        [
            "The perceptron's bound grows with R², which for bits is the number that are on, plus "
            "1. Winnow's grows with the number of inputs that matter.",
            "With half of the inputs on, R² is about 76, and only 3 matter: that suits Winnow. "
            "No single unit computes XOR, so there both fail.",
            "With five inputs on, R² = 6, and all 150 matter. That is the perceptron's task.",
        ]
    ),
    "fit_perceptron": Solution(
        [
            "Learning is online: each row must meet the weights that the row before left. So the "
            "rows go one at a time, inside a loop over epochs.",
            "A mistake is counted from the output *before* the update, since the update may put "
            "that row right.",
            "After an epoch with no mistake nothing can move again, so we stop. That takes a count "
            "for the epoch, beside the total.",
            "If no line separates the rows, that epoch never comes. `max_epochs` ends the run then.",
        ],
        [project.fit_perceptron, fit_from_the_parts, fit_with_indices],
    ),
    "perceptron_proof": Solution(
        [
            "The floor: one mistake raises u·v by at least 2ηγ (f), so M of them raise it by at "
            "least 2ηγM (b).",
            "The ceiling: a mistake means t(v·z) ≤ 0 (d), so ‖v‖² gains at most 4η²R² (j), and "
            "‖v‖ ≤ 2ηR√M (a).",
            "u·v ≤ ‖v‖ (i) puts the floor under the ceiling (g), and 2η cancels (c). One order is "
            "f b d j a i g c.",
            "The rest are false. ‖v‖ can shrink (e), an example can be missed many times (h), and "
            "the rival never errs (k).",
        ]
    ),
    "winnow_proof": Solution(
        [
            "A relevant weight never falls (g), and is promoted only while it is at most n (c). "
            "Every promotion raises one of the k, which limits P (j).",
            "A promotion adds little to the total (a), and a demotion removes much (h). The total "
            "stays positive (e), which limits D (k).",
            "Adding the two gives the claim (d). One order is g c j a h e k d.",
            "The rest are false. A promotion raises just the weights whose inputs are on, relevant "
            "or not (b, f), and so it raises the total (i).",
        ]
    ),
    "winnow_epochs": Solution(
        [
            "Every “yes” is missed and there is no false alarm, so the unit never fires, however "
            "often it is promoted.",
            "The weights start at 0, and a promotion multiplies them: they are 0 for ever. Start "
            "them at 1, with `np.ones(n)`.",
        ],
        [problems.winnow_epochs],
    ),
    "winnow_cause": Solution(
        [
            "A threshold that is too low, or weights that only rise, would bring false alarms. "
            "There are none.",
            "A fresh start in each epoch would still learn within the epoch, and get some “yes” "
            "examples right. All are missed.",
            "So hundreds of promotions have not lifted the sum above θ. The answer is a.",
        ]
    ),
}
