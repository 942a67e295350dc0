"""The worked solutions, and other good ways to write each function."""

import numpy as np

import course_lib
from autograder.checking import Solution
from course_lib._types import Array

from . import mistakes, problems


def hinge_in_a_loop(w: Array, b: float, X: Array, y: Array) -> list[float]:
    """For one row at a time, Python's own `max` will do."""
    losses = []
    for i in range(len(X)):
        f = np.dot(w, X[i]) + b
        losses.append(max(0, 1 - y[i] * f))
    return losses


def dual_in_loops(alpha: Array, y: Array, K: Array) -> float:
    """Two loops show every term of the double sum."""
    total = 0.0
    for i in range(len(y)):
        for j in range(len(y)):
            total += alpha[i] * alpha[j] * y[i] * y[j] * K[i, j]
    return sum(alpha) - 0.5 * total


def dual_from_a_table(alpha: Array, y: Array, K: Array) -> float:
    """`np.outer` lays all the terms out in a table, with the shape of K."""
    return np.sum(alpha) - 0.5 * np.sum(np.outer(alpha, alpha) * np.outer(y, y) * K)


def decision_in_loops(alpha: Array, y: Array, b: float, K: Array) -> list[float]:
    """The loops show which index is the test point, and which the training row."""
    values = []
    for t in range(len(K)):
        total = 0.0
        for i in range(len(alpha)):
            total += alpha[i] * y[i] * K[t, i]
        values.append(total + b)
    return values


def decision_by_broadcasting(alpha: Array, y: Array, b: float, K: Array) -> Array:
    """Every vote is there to see, before each row of them is added up."""
    return np.sum(alpha * y * K, axis=1) + b


def bias_in_loops(alpha: Array, y: Array, K: Array, C: float) -> float:
    """A loop needs no mask, and works out g only for the rows on an edge."""
    biases = []
    for i in range(len(y)):
        if 1e-8 < alpha[i] < C - 1e-8:
            total = sum(alpha[j] * y[j] * K[i, j] for j in range(len(y)))
            biases.append(y[i] - total)
    return sum(biases) / len(biases)


def move_between_limits(alpha: Array, i: int, j: int, y: Array, K: Array, C: float) -> Array:
    """The limits on s are spelt out for each label, so that each wall can be seen."""
    g_i = y[i] - sum(alpha[k] * y[k] * K[i, k] for k in range(len(y)))
    g_j = y[j] - sum(alpha[k] * y[k] * K[j, k] for k in range(len(y)))
    s = (g_i - g_j) / (K[i, i] + K[j, j] - 2 * K[i, j])
    low_i, high_i = (-alpha[i], C - alpha[i]) if y[i] > 0 else (alpha[i] - C, alpha[i])
    low_j, high_j = (alpha[j] - C, alpha[j]) if y[j] > 0 else (-alpha[j], C - alpha[j])
    s = min(max(s, low_i, low_j), high_i, high_j)
    moved = alpha.copy()
    moved[i] = alpha[i] + y[i] * s
    moved[j] = alpha[j] - y[j] * s
    return moved


def move_wall_by_wall(alpha: Array, i: int, j: int, y: Array, K: Array, C: float) -> Array:
    """Clipping where each α would land, and reading s back, needs no limits on s."""
    g = y - K @ (alpha * y)
    s = (g[i] - g[j]) / (K[i, i] + K[j, j] - 2 * K[i, j])
    s = y[i] * (np.clip(alpha[i] + y[i] * s, 0, C) - alpha[i])
    s = -y[j] * (np.clip(alpha[j] - y[j] * s, 0, C) - alpha[j])
    moved = alpha.copy()
    moved[i] += y[i] * s
    moved[j] -= y[j] * s
    return moved


def fit_smo(K: Array, y: Array, C: float) -> tuple[Array, float]:
    alpha = np.zeros(len(y))
    for _ in range(5000):
        g = y - K @ (alpha * y)
        below_C, above_0 = alpha < C - 1e-8, alpha > 1e-8
        i = int(np.where(np.where(y > 0, below_C, above_0), g, -np.inf).argmax())
        j = int(np.where(np.where(y > 0, above_0, below_C), g, np.inf).argmin())
        if g[i] - g[j] < 0.001:
            break
        alpha = course_lib.smo_pair_update(alpha, i, j, y, K, C)
    if not np.any((alpha > 1e-8) & (alpha < C - 1e-8)):
        return alpha, (g[i] + g[j]) / 2
    return alpha, course_lib.svm_bias(alpha, y, K, C)


def fit_with_lists(K: Array, y: Array, C: float) -> tuple[Array, float]:
    """The two lists of section 5 are written out, and the last pair gives b in every case."""
    alpha = np.zeros(len(y))
    for _ in range(5000):
        g = y - K @ (alpha * y)
        first, second = [], []
        for k in range(len(y)):
            if (y[k] > 0 and alpha[k] < C - 1e-8) or (y[k] < 0 and alpha[k] > 1e-8):
                first.append(k)
            if (y[k] > 0 and alpha[k] > 1e-8) or (y[k] < 0 and alpha[k] < C - 1e-8):
                second.append(k)
        i, j = first[np.argmax(g[first])], second[np.argmin(g[second])]
        if g[i] - g[j] < 0.001:
            break
        alpha = course_lib.smo_pair_update(alpha, i, j, y, K, C)
    return alpha, (g[i] + g[j]) / 2


SOLUTIONS = {
    "street_width": Solution(
        [
            "The edges are f = −1 and f = +1, so f changes by 2 across the street.",
            "Straight across is along w, where f changes by ‖w‖ = √(9 + 16) = 5 for each unit of "
            "distance.",
            "So the width is 2 / 5 = 0.40. The bias only moves the street.",
        ]
    ),
    "raising_the_price": Solution(
        [
            "P trades a short w against slack, and C is the price of slack. When it is dearer, the "
            "optimum buys less of it.",
            "It pays for that with a longer w, and the street is 2/‖w‖ wide, so the street "
            "narrows.",
            "The classes overlap, so every line leaves some row with slack. The total shrinks, "
            "but stays above 0.",
        ]
    ),
    "hinge_loss": Solution(
        [
            "Multiplying the whole of f = w·x + b by the label makes it positive on the row's own "
            "side, so one formula serves both classes.",
            "A row's edge is at yf = 1, so it falls short by 1 − yf.",
            "A row beyond its edge earns no credit, so the loss stops at 0. `np.maximum` does that "
            "for each row, where `np.max` would leave one number.",
        ],
        [mistakes.hinge_loss, hinge_in_a_loop],
    ),
    "two_point_alpha": Solution(
        [
            "The dot products are K₁₁ = 2, K₁₂ = K₂₁ = 9 and K₂₂ = 41.",
            "Call the common value a. The mixed terms have y₁y₂ = −1, so the double sum is a²(2 − "
            "9 − 9 + 41) = 25a².",
            "So D = 2a − 12.5a². Its slope, 2 − 25a, is 0 at a = 2 / 25 = 0.080.",
        ]
    ),
    "dual_objective": Solution(
        [
            "In the double sum each α comes with its own label, so we make that product once, as "
            "`v`.",
            "`v @ K @ v` adds vᵢKᵢⱼvⱼ over every i and j, with i = j and both orders of each pair. "
            "It is ‖w‖².",
            "The Lagrangian left Σα + ½‖w‖² − ‖w‖². So half the double sum is subtracted, and the "
            "first sum has no labels.",
        ],
        [mistakes.dual_objective, dual_in_loops, dual_from_a_table],
    ),
    "reading_alpha": Solution(
        [
            "Row 2 has α = C, which says only that yf ≤ 1. It may be inside the street and still "
            "on its own side.",
            "Rows 3 and 4 have 0 < α < C, so both lie exactly on an edge, equally far from the "
            "centre line.",
            "Rows 1 and 5 have α = 0, which needs yf ≥ 1. Moved into the street, they would break "
            "that condition.",
            "Deleted, they take nothing from w or from Σαy, and every other row's condition still "
            "holds. The answer is c.",
        ]
    ),
    "svm_decision": Solution(
        [
            "w is Σ αᵢyᵢxᵢ, so w·x is a sum of kernel values, each weighted by its training row's "
            "αᵢyᵢ.",
            "A row of `K` holds those values for one test point, so `K @ (alpha * y)` makes every "
            "sum. Without the brackets, `@` would come first, and the labels would miss the sum.",
            "The bias belongs to the machine and not to a row, so it is added once. We keep f "
            "itself, since its size says where in the street a point lies.",
        ],
        [mistakes.svm_decision, decision_in_loops, decision_by_broadcasting],
    ),
    "svm_bias": Solution(
        [
            "Only a row with 0 < α < C must lie on its edge, so only those rows fix b. Rounding "
            "can leave an α a hair from a wall, which is why we allow 1e-8.",
            "On its edge a row has f = y, so b is its label minus the sum. That sum is over *all* "
            "the rows, since those at C are part of f too.",
            "A solver stops just short of the optimum, where these values differ slightly. Their "
            "mean favours none of them.",
        ],
        [mistakes.svm_bias, bias_in_loops],
    ),
    "smo_pair_update": Solution(
        [
            "Moving αᵢ by yᵢs and αⱼ by −yⱼs adds s to Σαy and takes it away again, so any s keeps "
            "that sum at 0.",
            "Along that line D is a parabola, with the slope gᵢ − gⱼ at s = 0. Its top is at that "
            "slope over Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ.",
            "To stay between the walls, an α may change by anything from −α to C − α. Its change "
            "is s times a sign, so we clip that, and multiply by the sign again to get s back.",
            "The second clip can only shorten s, so it can't undo the first. D rises all the way "
            "to the top, so the longest step allowed is the best.",
            "Both αs move by that one s. Clipping them separately would break Σαy = 0.",
        ],
        [mistakes.smo_pair_update, move_wall_by_wall, move_between_limits],
    ),
    "tiny_sigma": Solution(
        [
            "K is almost the identity matrix, so at a training row f is just αᵢyᵢ + b. No row gets "
            "help from another.",
            "So each needs an α of its own to reach its edge, and a large C allows it. Every row "
            "is a support vector, and none is a mistake.",
            "A new point is far from every row, so there f is just b, and all get the same label. "
            "So the predictions are poor.",
        ]
    ),
    "fit_smo": Solution(
        [
            "α = 0 is feasible, and every move keeps it so. Each move changes g, so g is worked "
            "out afresh in each round.",
            "D rises fastest when gᵢ − gⱼ is largest, but only rows with room for a positive step "
            "can move. Giving the others −∞ or ∞ keeps them from being picked, and keeps every "
            "row's index.",
            "The KKT conditions ask for gᵢ ≤ b ≤ gⱼ. Once gᵢ − gⱼ is below 0.001, some b meets "
            "them to within that, so we stop.",
            "A row with 0 < α < C fixes b, and `svm_bias` averages over those. If there is none, "
            "every b from gᵢ to gⱼ is optimal, and we take the midpoint.",
        ],
        [fit_smo, fit_with_lists],
    ),
    "weak_duality": Solution(
        [
            "First get rid of the slack. (h) uses α ≤ C to put αξ below Cξ, and (c) uses α ≥ 0 to "
            "put α(1 − yf) below αξ. Together they give (j), which says that P ≥ L.",
            "Then get rid of b. (e) does that with Σαy = 0, and turns (j) into (b).",
            "Last, get rid of w. A squared length is never negative, which is (g), and that turns "
            "(b) into the claim, (d). One order is h c j e b g d.",
            "(a) and (i) hold at the optimum, but not for every line. (f) mixes up a term that is "
            "0 with a bias that is 0.",
        ]
    ),
    "descend_primal": Solution(
        [
            "P climbs while w shrinks, so the descent is going down some other function than P.",
            "The hinge has a slope wherever yf < 1: on the wrong side, and also inside the street. "
            "The given code lets a row pull only if yf ≤ 0, which is the perceptron's test.",
            "That test doesn't care how long w is, so nothing stops ½‖w‖² from shrinking it. "
            "With the test `y * (X @ w + b) < 1`, the rows in the street push back.",
        ],
        [problems.descend_primal],
    ),
    "why_p_climbs": Solution(
        [
            "The line stays good, with few mistakes, so the rows pull the right way.",
            "w is far shorter than the optimum's, so ½‖w‖² is at work. Its shrinking is steady, "
            "where steps that are too long would jump to and fro.",
            "With w near 0, every row is inside the street and pays about C, so P nears 40. Those "
            "rows should be pulling w out again, and are not. The answer is b.",
        ]
    ),
}
