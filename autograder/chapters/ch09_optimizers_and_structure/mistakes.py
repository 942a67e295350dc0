"""A plain right answer to each function, and the slips that learners make in it."""

from collections.abc import Callable

import numpy as np

from autograder.checking import Slip, made_in
from course_lib._types import Array


def backtrack(
    error: Callable[[Array], float], w: Array, g: Array, d: Array, eta: float, c: float
) -> float:
    here = error(w)
    slope = g @ d
    while error(w + eta * d) > here + c * eta * slope:
        eta /= 2
    return eta


BACKTRACK = made_in(
    backtrack,
    Slip("any_decrease", {" + c * eta * slope": ""},
         "You accept any step that lowers the error. It must fall by c η |g·d|."),
    Slip("wrong_sign", {"+ c": "- c"},
         "You subtract c η g·d, which allows a rise. g·d is negative already: add it."),
    Slip("strict", {" > ": " >= "},
         "You refuse a step that meets the condition exactly. The test is ≤."),
    Slip("along_gradient", {"slope = ": "d = -g\n    slope = "},
         "You step along −g. Search along the direction `d` that you are given."),
    # This test may hold for no η at all, so the search gives up after 60 halvings.
    Slip("gradient_slope",
         {"g @ d": "-g @ g\n    least = eta / 2**60", "slope:": "slope and least < eta:"},
         "You take the slope to be −g·g. Along d, it is g·d."),
    Slip("halved_once", {"while": "if"},
         "You halve η at most once. Keep halving until the condition holds."),
    Slip("first_skipped", {"here = ": "eta /= 2\n    here = "},
         "You halve η before the first test. Try the given η first."),
    Slip("one_too_early", {"return eta": "return eta * 2"},
         "You return twice the η that passed. Return the one that you tested."),
    Slip("weights_returned", {"return ": "return w + d * "},
         "You return the weights after the step. Return the η that passed."),
)  # fmt: skip


def conjugate_direction(g: Array, g_old: Array, d_old: Array) -> Array:
    change = g - g_old
    beta = g @ change / (g_old @ g_old)
    return -g + max(0, beta) * d_old


CONJUGATE_DIRECTION = made_in(
    conjugate_direction,
    Slip("no_restart", {"max(0, beta)": "beta"},
         "You keep a negative β. Replace it by 0, which starts afresh downhill."),
    Slip("fletcher_reeves", {"g - g_old": "g"},
         "Your numerator is g·g. That is Fletcher and Reeves's β; ours has g·(g − g_old)."),
    Slip("new_denominator", {"g_old @ g_old": "g @ g"},
         "You divide by the new gradient's squared length. It is the old one's."),
    Slip("no_brackets", {"(g_old @ g_old)": "g_old @ g_old"},
         "Your denominator needs brackets: `a / g_old @ g_old` divides first."),
    Slip("elementwise", {"@ change": "* change", "@ g_old": "* g_old", "max(": "np.maximum("},
         "You make a β for each weight. It is one number: use `@` for the dot products."),
    Slip("not_squared", {"(g_old @ g_old)": "np.linalg.norm(g_old)"},
         "You divide by the length of g_old. The denominator is its square."),
    Slip("uphill", {"-g +": "g +"},
         "Your direction starts from +g, which is uphill. Start from −g."),
    Slip("old_gradient", {"* d_old": "* -g_old"},
         "You add β times the old *gradient's* way down. Add β times the old direction."),
)  # fmt: skip


def adam_update(
    w: Array, g: Array, m: Array, v: Array, k: int, eta: float, beta1: float, beta2: float
) -> tuple[Array, Array, Array]:
    m = beta1 * m + (1 - beta1) * g
    v = beta2 * v + (1 - beta2) * g**2
    m_hat = m / (1 - beta1**k)
    v_hat = v / (1 - beta2**k)
    step = eta * m_hat / (np.sqrt(v_hat) + 1e-8)
    return w - step, m, v


ADAM_UPDATE = made_in(
    adam_update,
    Slip("no_correction", {" / (1 - beta1**k)": "", " / (1 - beta2**k)": ""},
         "You step with m and v as they are. Divide each by its 1 − βᵏ first."),
    Slip("no_power", {"beta1**k": "beta1", "beta2**k": "beta2"},
         "Your correction is 1 − β at every step. It is 1 − β to the power k."),
    Slip("counted_from_zero", {"m_hat = ": "k += 1\n    m_hat = "},
         "You add 1 to k. It is the number of this step already."),
    Slip("corrected_kept", {", m, v": ", m_hat, v_hat"},
         "You return the corrected m̂ and v̂. The next step needs the plain m and v."),
    Slip("no_root", {"np.sqrt(v_hat)": "v_hat"},
         "You divide by v̂. Divide by its square root, which has the units of g."),
    Slip("one_scale", {"g**2": "(g @ g)"},
         "You use g·g, one number for all. Each weight has its own g²."),
    Slip("plain_momentum", {"(1 - beta1) * g": "g"},
         "Your m takes the whole of g. A running mean takes 1 − β₁ of it."),
    Slip("uphill", {"w - ": "w + "},
         "Your weights climb. g is the gradient, so subtract the step."),
    Slip("no_epsilon", {" + 1e-8": ""},
         "A weight whose gradient has always been 0 gets 0/0. Add ε to the root."),
)  # fmt: skip


def candidate_score(h: Array, residuals: Array) -> float:
    h = h - h.mean()
    residuals = residuals - residuals.mean(axis=0)
    sums = h @ residuals
    return np.abs(sums).sum()


CANDIDATE_SCORE = made_in(
    candidate_score,
    Slip("not_centred", {" - h.mean()": "", " - residuals.mean(axis=0)": ""},
         "You don't subtract the means, so even a constant unit would score."),
    Slip("signed", {"np.abs": ""},
         "You keep the signs. A unit that opposes the residual is just as useful."),
    Slip("outputs_cancel", {"(sums)": "(sums.sum())"},
         "You add the outputs before the absolute value, so that they can cancel."),
    Slip("absolute_terms", {"h @ residuals": "np.abs(h) @ np.abs(residuals)"},
         "You take each example's absolute value. Sum over the examples first."),
    Slip("averaged", {"\n    return": " / len(h)\n    return"},
         "You average over the examples. This score adds them up."),
    Slip("normalised", {"h @ residuals": "np.corrcoef(h, residuals.T)[0, 1:]"},
         "That is the correlation coefficient. Despite the method's name, S isn't scaled."),
)  # fmt: skip


def saliency_mask(w: Array, curvature: Array, keep: int) -> Array:
    saliency = curvature * w**2 / 2
    ranked = np.argsort(-saliency)
    mask = np.zeros(len(w))
    mask[ranked[:keep]] = 1
    return mask


SALIENCY_MASK = made_in(
    saliency_mask,
    Slip("by_size", {"curvature * ": ""},
         "You rank by size alone. Saliency weighs w² by the curvature."),
    Slip("not_squared", {"w**2": "np.abs(w)"},
         "You rank by curvature × |w|. The error rises with the *square* of w."),
    Slip("signed", {"w**2": "w"},
         "You rank by curvature × w, so that negative weights go first. Square w."),
    Slip("least_kept", {"-saliency": "saliency"},
         "You keep the least salient weights. `np.argsort` puts the smallest first."),
    Slip("keep_removed", {":keep": ": len(w) - keep"},
         "You remove `keep` weights. That is the number to be left."),
    Slip("weights_returned", {"return mask": "return w * mask"},
         "You return the pruned weights. Return the mask itself, of 0s and 1s."),
    Slip("minus_zero", {"[:keep]": "[::-1][-keep:]"},
         "With `keep = 0` you keep everything: the slice `[-0:]` is the whole array."),
)  # fmt: skip
