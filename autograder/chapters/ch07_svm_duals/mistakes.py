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
         "The bias acts with the wrong sign in your rows with the label −1. The label multiplies "
         "the whole of w·x + b."),
    Slip("no_brackets", {" + b)": ") - b"},
         "The bias acts with the wrong sign in your rows with the label +1. The loss takes the "
         "whole of y(w·x + b) from 1."),
    Slip("no_bias", {" + b": ""}, "The bias has no effect on your losses. f is w·x + b."),
    Slip("no_label", {"y * ": ""},
         "Your losses are those of rows that all have the label +1. Multiply f by the row's "
         "label."),
    Slip("no_floor", {"np.maximum(0, ": "("},
         "Your loss goes negative. A row beyond its edge earns no credit: it pays 0."),
    Slip("no_margin", {"1 - ": "-"},
         "Only the mistakes have a loss in your result. A row pays as soon as yf falls below 1."),
    Slip("summed", {"margins)": "margins).sum()"},
         "Your result is the total of the losses. Return one for each row."),
    Slip("averaged", {"margins)": "margins).mean()"},
         "Your result is the mean of the losses. Return one for each row."),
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
         "Your double sum counts twice as much as it should. It has a factor ½, which is what "
         "½‖w‖² − ‖w‖² leaves."),
    Slip("no_labels", {"= alpha * y": "= alpha"},
         "The labels have no effect on your result. Each term of the double sum has yᵢyⱼ too."),
    Slip("labels_in_first_sum", {"alpha.sum()": "alpha @ y"},
         "Your result has Σαy where Σα belongs. The first sum has no labels."),
    Slip("negated", {"return ": "return -(", "/ 2": "/ 2)"},
         "That is −D, which a library would minimise. Return D itself."),
    Slip("added", {"- double": "+ double"},
         "Your double sum counts with the wrong sign. It is subtracted, so that D has a top."),
    Slip("diagonal_only", {"@ K": "@ np.diag(np.diag(K))"},
         "Your result has only the terms with i = j. The double sum takes every pair."),
    Slip("brackets", {"v @": "alpha * y @", "@ v": "@ alpha * y"},
         "You get a number for each row, and D is one number. `@` and `*` are taken from left to "
         "right, so keep each `alpha * y` in brackets."),
    Slip("one_index", {"v @ K @ v": "np.sum(v * K * v)"},
         "Each term of your double sum has one row's αy twice. It needs αᵢyᵢ and αⱼyⱼ: with `v = "
         "alpha * y`, the sum is `v @ K @ v`."),
)  # fmt: skip


def svm_decision(alpha: Array, y: Array, b: float, K: Array) -> Array:
    sums = K @ (alpha * y)
    return sums + b


SVM_DECISION = made_in(
    svm_decision,
    Slip("sign", {"sums + b": "np.sign(sums + b)"},
         "You return the predicted label. Return f itself, before the sign is taken."),
    Slip("transposed", {"K @ ": "", "\n    return": " @ K\n    return"},
         "Your sums run down the columns of `K`. Each test point has a row."),
    Slip("no_labels", {" * y": ""},
         "The labels have no effect on your f. Each support vector pulls f towards its own "
         "label, with αᵢyᵢ."),
    Slip("no_bias", {" + b": ""}, "The bias has no effect on your f. Add b, after the sum."),
    Slip("brackets", {"(alpha * y)": "alpha * y"},
         "Each of your sums is multiplied by one label, as a whole. Each term needs its own: in "
         "`K @ (alpha * y)` the brackets matter."),
    Slip("bias_subtracted", {"+ b": "- b"},
         "Your bias acts with the wrong sign, as a threshold would. A bias is added."),
    Slip("bias_in_sum", {"+ b": "+ b * len(y)"},
         "Your bias counts once for every training row. It is added once, after the sum."),
)  # fmt: skip


def svm_bias(alpha: Array, y: Array, K: Array, C: float) -> float:
    on_edge = (alpha > 1e-8) & (alpha < C - 1e-8)
    g = y - K @ (alpha * y)
    return g[on_edge].mean()


SVM_BIAS = made_in(
    svm_bias,
    Slip("all_support_vectors", {" & (alpha < C - 1e-8)": ""},
         "Your b is the mean with the rows at α = C included. They need not lie on an edge."),
    Slip("all_rows", {"[on_edge]": ""},
         "Your b is the mean over every row. Only those with 0 < α < C lie on an edge."),
    Slip("first_only", {".mean()": "[0]"},
         "Your b is that of the first row on an edge. Average over all of them."),
    Slip("negated", {"return ": "return -"},
         "You have −b. From Σαyk + b = y, it is the label minus the sum."),
    Slip("brackets", {"(alpha * y)": "alpha * y"},
         "Your sums act as if every term had the label yᵢ. Each needs its own yⱼ: in `K @ (alpha "
         "* y)` the brackets matter."),
    Slip("one_for_label", {"= y": "= 1"},
         "Your b comes out as if every g started from 1. On its edge a row has f = y, so g "
         "starts from its label."),
    Slip("exact_ceiling", {"C - 1e-8": "C"},
         "Your mean takes in a row whose α is a hair below C. Within 1e-8 of either wall counts "
         "as on it."),
    Slip("edge_rows_in_sum", {"K @": "(K * on_edge) @"},
         "Your b is that of sums without the rows at α = C. They are part of f too."),
    Slip("exact_walls", {"> 1e-8": "> 0", "C - 1e-8": "C"},
         "Your mean takes in rows whose α is a hair from 0 or from C. Within 1e-8 of a wall "
         "counts as on it."),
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
         "Each α of yours stops at its wall alone, which breaks Σαy = 0. Shorten the one step s, "
         "and move both by it."),
    Slip("walls_of_i", {", (j, -y[j])": ""},
         "Your αᵢ stays between the walls, but your αⱼ doesn't. Either can cut the step short."),
    Slip("walls_of_j", {"(i, y[i]), ": ""},
         "Your αⱼ stays between the walls, but your αᵢ doesn't. Either can cut the step short."),
    Slip("no_ceiling", {"C - alpha[k]": "np.inf"},
         "Your αs stop at 0, but not at C. Both are walls."),
    Slip("forward_walls", {"sign in": "sign in [] if s < 0 else"},
         "Your αs stop at the walls only when s is positive. A negative step meets them too."),
    Slip("walls_without_labels", {"y[i])": "1)", "y[j])": "1)"},
         "Your step is shortened as if both αs moved by +s. αᵢ moves by yᵢs, and αⱼ by −yⱼs."),
    Slip("forward_only", {"/ curvature": "/ curvature; s = max(s, 0)"},
         "Your αs stay put where the step should be backwards. When gᵢ < gⱼ, the best s is "
         "negative."),
    Slip("downhill", {"g[i] - g[j]": "g[j] - g[i]"},
         "Your step has the wrong sign, and goes down the parabola. Its slope is gᵢ − gⱼ, with g "
         "= y − Σαyk; αᵢ moves by yᵢs, and αⱼ by −yⱼs."),
    Slip("curvature_plus", {"- 2": "+ 2"},
         "Your step is that of a denominator with +2Kᵢⱼ. It is ‖xᵢ − xⱼ‖², which is Kᵢᵢ + Kⱼⱼ − "
         "2Kᵢⱼ."),
    Slip("curvature_once", {"2 * ": ""},
         "Your step is that of a denominator with Kᵢⱼ only once. It is Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ."),
    Slip("no_labels_in_g", {"alpha * y": "alpha"},
         "Your step is that of a g with no labels in its sum. Each term is αⱼyⱼKᵢⱼ."),
    Slip("own_label_in_g", {"(alpha * y)": "alpha * y"},
         "Your step is that of a g whose every term has the label yᵢ. Each needs its own yⱼ: in "
         "`K @ (alpha * y)` the brackets matter."),
    Slip("pair_only_in_g", {"K @": "(K * np.isin(range(len(y)), [i, j])) @"},
         "Your step ignores the αs outside the pair. Every row's α is part of g."),
    Slip("j_stays", {"-= y[j] * s": "-= 0"},
         "Only αᵢ moves, which breaks Σαy = 0. αⱼ moves by −yⱼs."),
    Slip("returns_pair", {"return moved": "return moved[[i, j]]"},
         "You return the two new values. Return the whole of α."),
)  # fmt: skip
