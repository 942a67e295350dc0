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
         "Your η gives a step that lowers the error too little. It must fall by c η |g·d|."),
    Slip("wrong_sign", {"+ c": "- c"},
         "Your η is the one for a test that lets the error rise by c η |g·d|. It must fall by "
         "that much, and g·d is negative already."),
    Slip("strict", {" > ": " >= "},
         "Your η is halved even when it meets the condition exactly. The test is ≤."),
    Slip("along_gradient", {"slope = ": "d = -g\n    slope = "},
         "Your η is the one for a search along −g. Search along the direction `d` that you are given."),
    # This test may hold for no η at all, so the search gives up after 60 halvings.
    Slip("gradient_slope",
         {"g @ d": "-g @ g\n    least = eta / 2**60", "slope:": "slope and least < eta:"},
         "Your η is the one for a slope of −g·g. Along d, the slope is g·d."),
    Slip("halved_once", {"while": "if"},
         "Your η is never less than half the given one. Keep halving until the condition holds."),
    Slip("first_skipped", {"here = ": "eta /= 2\n    here = "},
         "Your result is never the given η, even when it passes. Try it before any halving."),
    Slip("one_too_early", {"return eta": "return eta * 2"},
         "You return twice the first η that passes. Return that η itself."),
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
         "Your direction is the one for a negative β. Replace such a β by 0, which starts afresh "
         "downhill."),
    Slip("fletcher_reeves", {"g - g_old": "g"},
         "Your β comes out as g·g / (g_old·g_old). That is Fletcher and Reeves's β; ours has g·(g "
         "− g_old) on top."),
    Slip("new_denominator", {"g_old @ g_old": "g @ g"},
         "Your β comes out with g·g as its denominator. It is the *old* gradient's squared length."),
    Slip("no_brackets", {"(g_old @ g_old)": "g_old @ g_old"},
         "Your β comes out undivided, and times the number of weights. Check the brackets: `a / b "
         "@ b` divides first."),
    Slip("elementwise", {"@ change": "* change", "@ g_old": "* g_old", "max(": "np.maximum("},
         "Each weight gets a β of its own. β is one number, the ratio of two dot products."),
    Slip("not_squared", {"(g_old @ g_old)": "np.linalg.norm(g_old)"},
         "Your β comes out ‖g_old‖ times the right one. The denominator is that length *squared*."),
    Slip("uphill", {"-g +": "g +"},
         "Your direction holds +g, which is uphill. Start from −g."),
    Slip("old_gradient", {"* d_old": "* -g_old"},
         "Your direction mixes in −g_old, the old way downhill. Add β times the old direction, `d_old`."),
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
         "Your step is the one for uncorrected m and v. Divide each by its 1 − βᵏ first."),
    Slip("no_power", {"beta1**k": "beta1", "beta2**k": "beta2"},
         "Your correction is that of step 1, whatever k is. It is 1 − βᵏ, with β to the power k."),
    Slip("counted_from_zero", {"m_hat = ": "k += 1\n    m_hat = "},
         "Your correction is that of step k + 1. `k` is the number of this step already."),
    Slip("corrected_kept", {", m, v": ", m_hat, v_hat"},
         "You return the corrected m̂ and v̂. The next step needs the plain m and v."),
    Slip("no_root", {"np.sqrt(v_hat)": "v_hat"},
         "Your step comes out as η m̂ / v̂. Divide by the square root of v̂, which has the units of g."),
    Slip("one_scale", {"g**2": "(g @ g)"},
         "Every weight's v takes in the same number, g·g. Each weight has its own g²."),
    Slip("plain_momentum", {"(1 - beta1) * g": "g"},
         "Your m takes the whole of g. A running mean takes 1 − β₁ of it."),
    Slip("uphill", {"w - ": "w + "},
         "Your weights move the wrong way, up the error. m̂ is a mean of gradients, so the step "
         "is against it."),
    Slip("no_epsilon", {" + 1e-8": ""},
         "A weight whose gradient has always been 0 becomes NaN. Adding ε to the root, in the "
         "denominator, prevents 0/0."),
    Slip("epsilon_inside", {"v_hat) + 1e-8": "v_hat + 1e-8)"},
         "Your step is the one for an ε under the root. Add it after the root is taken: under "
         "the root, 10⁻⁸ counts as much as a gradient of 10⁻⁴."),
    Slip("larger_epsilon", {"1e-8": "1e-7"},
         "Your step is the one for ε = 10⁻⁷, as some libraries have it. Here ε is `1e-8`; note "
         "that `10e-8` is ten times that."),
)  # fmt: skip


def candidate_score(h: Array, residuals: Array) -> float:
    h = h - h.mean()
    residuals = residuals - residuals.mean(axis=0)
    sums = h @ residuals
    return np.abs(sums).sum()


CANDIDATE_SCORE = made_in(
    candidate_score,
    Slip("not_centred", {" - h.mean()": "", " - residuals.mean(axis=0)": ""},
         "Your score is that of uncentred values, so a constant unit scores. Subtract the means first."),
    Slip("signed", {"np.abs": ""},
         "Each output's sum keeps its sign in your score. A unit that opposes the residual is "
         "just as useful."),
    Slip("outputs_cancel", {"(sums)": "(sums.sum())"},
         "In your score, outputs of opposite signs cancel. Take each output's absolute value "
         "before you add them."),
    Slip("absolute_terms", {"h @ residuals": "np.abs(h) @ np.abs(residuals)"},
         "In your score, examples of opposite signs never cancel. Sum over the examples before "
         "the absolute value."),
    Slip("averaged", {"\n    return": " / len(h)\n    return"},
         "Your score is S divided by the number of examples. S adds them up, and takes no mean."),
    Slip("normalised", {"h @ residuals": "np.corrcoef(h, residuals.T)[0, 1:]"},
         "Your score comes out as a sum of correlation coefficients. Despite the method's name, S "
         "isn't scaled."),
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
         "Your mask keeps the largest weights, whatever their curvature. Saliency weighs w² by "
         "the curvature."),
    Slip("not_squared", {"w**2": "np.abs(w)"},
         "Your mask follows the order of curvature × |w|. The error rises with the *square* of w, "
         "and only of w."),
    Slip("signed", {"w**2": "w"},
         "Your mask follows the order of curvature × w, sign and all. Negative weights then go "
         "first: square w."),
    Slip("least_kept", {"-saliency": "saliency"},
         "Your mask keeps the least salient weights. Keep the most salient, and remember that "
         "`np.argsort` puts the smallest first."),
    Slip("keep_removed", {":keep": ": len(w) - keep"},
         "Your mask has `keep` zeros. That is the number of weights to be left, with a 1."),
    Slip("weights_returned", {"return mask": "return w * mask"},
         "You return the pruned weights. Return the mask itself, of 0s and 1s."),
    Slip("minus_zero", {"[:keep]": "[::-1][-keep:]"},
         "With `keep = 0` your mask keeps everything. If you slice from the end, note that "
         "`[-0:]` is the whole array."),
)  # fmt: skip
