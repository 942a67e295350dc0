"""Right answers to chapter 01, written unlike the references."""

from fractions import Fraction

import numpy as np

import course_lib


def perceptron_in_place(w, b, x, t, eta):
    if course_lib.threshold_predict(w, b, [x])[0] != t:
        w += 2 * eta * t * x
        b += 2 * eta * t
    return [w, b]


def perceptron_extended(w, b, x, t, eta):
    unit, x = np.append(w, b), np.append(x, 1)
    unit = unit + eta * (t - 2 * (unit @ x > 0) + 1) * x
    return unit[:-1], unit[-1]


def winnow_by_cases(w, theta, x, t, alpha):
    fires = sum(w[x == 1]) > theta
    if fires and not t:
        w[x == 1] /= alpha
    elif t and not fires:
        w[x == 1] *= alpha
    return w


def balanced_by_swapping(w_pos, w_neg, x, t, alpha):
    if (w_pos @ x > w_neg @ x) != t:
        up, down = (w_pos, w_neg) if t else (w_neg, w_pos)
        for i in np.flatnonzero(x):
            up[i], down[i] = up[i] * alpha, down[i] / alpha
    return list(w_pos), list(w_neg)


def balanced_through_winnow(w_pos, w_neg, x, t, alpha):
    new = course_lib.winnow_update(w_pos, w_neg @ x, x, t, alpha)
    return np.array([new, w_neg * w_pos / new])


def fit_without_stopping(X, t, max_epochs):
    w, b, mistakes = np.zeros(X.shape[1]), 0, 0
    for x, target in list(zip(X, t)) * max_epochs:
        before = b
        w, b = course_lib.perceptron_update(w, b, x, target, 0.5)
        mistakes += b != before
    return w, b, mistakes


def fit_in_lists(X, t, max_epochs):
    w, b, counts = [0] * len(X[0]), 0, []
    while len(counts) < max_epochs and 0 not in counts:
        counts.append(0)
        for x, target in zip(X.tolist(), t):
            if (sum(wi * xi for wi, xi in zip(w, x)) + b > 0) != (target > 0):
                w, b = [wi + target * xi for wi, xi in zip(w, x)], b + target
                counts[-1] += 1
    return [w, b, sum(counts)]


CELLS = [f"{cell}_{example}" for example in "ABC" for cell in ("net", "w1", "w2", "b")]
STEPS = [0, 1, 2, 1, 5, -1, 1, 0, 0, -1, 1, 0]


def winnow_epochs_from_one_run(X, t, epochs):
    wrong = course_lib.linear.winnow_run(X, t, max_epochs=epochs).mistakes
    epoch, row = np.divmod(wrong, len(X))
    return [np.bincount(epoch[t[row] == label], minlength=epochs) for label in (1, 0)]


RIGHT = {
    "perceptron_proof": ["i d f j b a g c", "D, J, A, F, B, I, G, C"],
    "winnow_proof": ["h a e k c g j d", list("acghjekd")],
    "winnow_epochs": [winnow_epochs_from_one_run],
    "threshold_predict": [
        lambda w, b, X: [1 if sum(w * x) > -b else -1 for x in X],
        lambda w, b, X: 2 * (w @ X.T + b > 1e-12) - 1,
    ],
    "at_least_unit": [
        lambda n, m: ([1] * n, 1 - m),
        lambda n, m: [np.full(n, 2 / m), 1 / m - 2],
        lambda n, m: (1 + np.arange(n) / 1000, 0.7 - m),
    ],
    "three_perceptron_steps": [dict(zip(CELLS, STEPS)), dict(zip(CELLS, map(str, STEPS)))],
    "perceptron_update": [perceptron_in_place, perceptron_extended],
    "mistake_ceiling": [20, Fraction(5) / Fraction(1, 2) ** 2, (2.236 / 0.5) ** 2],
    "winnow_update": [
        winnow_by_cases,
        lambda w, theta, x, t, alpha: w * np.exp(np.log(alpha) * (t - int(w @ x > theta)) * x),
    ],
    "balanced_winnow_update": [balanced_by_swapping, balanced_through_winnow],
    "fit_perceptron": [fit_without_stopping, fit_in_lists],
}
