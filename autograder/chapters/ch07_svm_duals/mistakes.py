"""A plain right answer to each function, and the slips that learners make in it."""

import numpy as np

from autograder.checking import Slip, made_in
from course_lib._types import Array


def hinge_loss(w: Array, b: float, X: Array, y: Array) -> Array:
    margins = y * (X @ w + b)
    return np.maximum(0, 1 - margins)


HINGE_LOSS = made_in(
    hinge_loss,
    Slip("bias_outside", {" + b)": ") + b"},
         "Your label multiplies w·x but not b. It multiplies the whole of w·x + b."),
    Slip("no_brackets", {" + b)": ") - b"},
         "You compute 1 − y w·x + b. The bias belongs in the brackets: y(w·x + b)."),
    Slip("no_bias", {" + b": ""}, "You leave out the bias: f is w·x + b."),
    Slip("no_label", {"y * ": ""},
         "You treat every row as positive. Multiply f by the row's label."),
    Slip("no_floor", {"np.maximum(0, ": "("},
         "Your loss goes negative. A row beyond its edge earns no credit: it pays 0."),
    Slip("no_margin", {"1 - ": "-"},
         "You charge only for mistakes. A row pays as soon as yf falls below 1."),
    Slip("summed", {"margins)": "margins).sum()"},
         "You add the losses up. Return one for each row."),
    Slip("averaged", {"margins)": "margins).mean()"},
         "You average the losses. Return one for each row."),
    Slip("largest", {"maximum(0, ": "max("},
         "You return only the largest loss. `np.maximum` works element by element."),
)  # fmt: skip


def dual_objective(alpha: Array, y: Array, K: Array) -> float:
    v = alpha * y
    double_sum = v @ K @ v
    return alpha.sum() - double_sum / 2


DUAL_OBJECTIVE = made_in(
    dual_objective,
    Slip("no_half", {" / 2": ""},
         "Your double sum has lost its ½, which is what ½‖w‖² − ‖w‖² leaves."),
    Slip("no_labels", {"= alpha * y": "= alpha"},
         "Your double sum leaves out the labels: each term has yᵢyⱼ too."),
    Slip("labels_in_first_sum", {"alpha.sum()": "alpha @ y"},
         "Your first sum is Σαy. It is Σα, with no labels."),
    Slip("negated", {"return ": "return -(", "/ 2": "/ 2)"},
         "That is −D, which a library would minimise. Return D itself."),
    Slip("added", {"- double": "+ double"},
         "You add the double sum. It is subtracted, so that D has a top."),
    Slip("diagonal_only", {"@ K": "@ np.diag(np.diag(K))"},
         "You use only the terms with i = j. The double sum takes every pair."),
    Slip("brackets", {"v @": "alpha * y @", "@ v": "@ alpha * y"},
         "`@` and `*` are taken from left to right. Put each `alpha * y` in brackets."),
    Slip("one_index", {"v @ K @ v": "np.sum(v * K * v)"},
         "You use αy of one row twice. Each term has αᵢyᵢ and αⱼyⱼ: try `@` for `*`."),
)  # fmt: skip


def svm_decision(alpha: Array, y: Array, b: float, K: Array) -> Array:
    sums = K @ (alpha * y)
    return sums + b


SVM_DECISION = made_in(
    svm_decision,
    Slip("sign", {"sums + b": "np.sign(sums + b)"},
         "You return the predicted label. Return f itself, before the sign is taken."),
    Slip("transposed", {"K @ ": "", "\n    return": " @ K\n    return"},
         "You sum down the columns of `K`. Each test point has a row."),
    Slip("no_labels", {" * y": ""},
         "You leave out the labels, so every support vector pulls f upward."),
    Slip("no_bias", {" + b": ""}, "You leave out the bias b."),
    Slip("brackets", {"(alpha * y)": "alpha * y"},
         "`K @ alpha * y` is read as `(K @ alpha) * y`. Put `alpha * y` in brackets."),
    Slip("bias_subtracted", {"+ b": "- b"},
         "You subtract b, as if it were a threshold. A bias is added."),
    Slip("bias_in_sum", {"+ b": "+ b * len(y)"},
         "You add b for every training row. It is added once, after the sum."),
)  # fmt: skip


def svm_bias(alpha: Array, y: Array, K: Array, C: float) -> float:
    on_edge = (alpha > 1e-8) & (alpha < C - 1e-8)
    g = y - K @ (alpha * y)
    return g[on_edge].mean()


SVM_BIAS = made_in(
    svm_bias,
    Slip("all_support_vectors", {" & (alpha < C - 1e-8)": ""},
         "You include the rows with α = C. They need not lie on an edge."),
    Slip("all_rows", {"[on_edge]": ""},
         "You average over every row. Only those with 0 < α < C lie on an edge."),
    Slip("first_only", {".mean()": "[0]"},
         "You take b from the first row on an edge. Average over all of them."),
    Slip("negated", {"return ": "return -"},
         "You have −b. From Σαyk + b = y, it is the label minus the sum."),
    Slip("brackets", {"(alpha * y)": "alpha * y"},
         "Your sum takes the label yᵢ, where each term needs its own yⱼ. In `K @ (alpha * y)` the "
         "brackets matter."),
    Slip("one_for_label", {"= y": "= 1"},
         "Your g starts from 1. On its edge a row has f = y, so start from its label."),
    Slip("exact_ceiling", {"C - 1e-8": "C"},
         "You compare α with C exactly. Within 1e-8 of either wall counts as on it."),
    Slip("edge_rows_in_sum", {"K @": "(K * on_edge) @"},
         "Your inner sum drops the rows with α = C. They are part of f too."),
    Slip("exact_walls", {"> 1e-8": "> 0", "C - 1e-8": "C"},
         "You compare α with 0 and C exactly. Within 1e-8 of a wall counts as on it."),
)  # fmt: skip


def smo_pair_update(alpha: Array, i: int, j: int, y: Array, K: Array, C: float) -> Array:
    g = y - K @ (alpha * y)
    curvature = K[i, i] + K[j, j] - 2 * K[i, j]
    s = (g[i] - g[j]) / curvature
    for k, sign in [(i, y[i]), (j, -y[j])]:
        s = sign * np.clip(sign * s, -alpha[k], C - alpha[k])
    moved = alpha.copy()
    moved[i] += y[i] * s
    moved[j] -= y[j] * s
    return moved


SMO_PAIR_UPDATE = made_in(
    smo_pair_update,
    Slip("no_walls", {"[(i, y[i]), (j, -y[j])]": "[]"},
         "Your αs go through the walls. Shorten the step to keep both in [0, C]."),
    Slip("clipped_apart",
         {"[(i, y[i]), (j, -y[j])]": "[]", "return moved": "return moved.clip(0, C)"},
         "You clip each α on its own, which breaks Σαy = 0. Shorten the one step s, and move both by it."),
    Slip("walls_of_i", {", (j, -y[j])": ""},
         "You keep αᵢ between the walls, but not αⱼ. Either can cut the step short."),
    Slip("walls_of_j", {"(i, y[i]), ": ""},
         "You keep αⱼ between the walls, but not αᵢ. Either can cut the step short."),
    Slip("no_ceiling", {"C - alpha[k]": "np.inf"}, "You stop at 0 but not at C. Both are walls."),
    Slip("forward_walls", {"sign in": "sign in [] if s < 0 else"},
         "You stop at the walls only when s is positive. A negative step meets them too."),
    Slip("walls_without_labels", {"y[i])": "1)", "y[j])": "1)"},
         "Your limits on s ignore the labels. αᵢ moves by yᵢs, and αⱼ by −yⱼs."),
    Slip("forward_only", {"/ curvature": "/ curvature; s = max(s, 0)"},
         "You never step backwards. When gᵢ < gⱼ, the best s is negative."),
    Slip("downhill", {"g[i] - g[j]": "g[j] - g[i]"},
         "You step down the parabola. Its slope is gᵢ − gⱼ, with g = y − Σαyk."),
    Slip("curvature_plus", {"- 2": "+ 2"},
         "Your denominator adds 2Kᵢⱼ. It is ‖xᵢ − xⱼ‖², so it subtracts it."),
    Slip("curvature_once", {"2 * ": ""},
         "Your denominator has Kᵢⱼ only once. It is Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ."),
    Slip("no_labels_in_g", {"alpha * y": "alpha"},
         "Your g sums αⱼKᵢⱼ. Each term has the label yⱼ too."),
    Slip("own_label_in_g", {"(alpha * y)": "alpha * y"},
         "Your g takes the label yᵢ in its sum, where each term needs its own yⱼ. In `K @ (alpha "
         "* y)` the brackets matter."),
    Slip("pair_only_in_g", {"K @": "(K * np.isin(range(len(y)), [i, j])) @"},
         "Your g sums over the pair alone. Every row's α is part of it."),
    Slip("j_stays", {"-= y[j] * s": "-= 0"},
         "Only αᵢ moves, which breaks Σαy = 0. αⱼ moves by −yⱼs."),
    Slip("returns_pair", {"return moved": "return moved[[i, j]]"},
         "You return the two new values. Return the whole of α."),
)  # fmt: skip
