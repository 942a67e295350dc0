"""Right answers to chapter 02, written unlike the references."""

import math

import numpy as np
from scipy.special import kl_div

import course_lib


def gd_in_place(w, x, t, eta):
    w -= eta * (np.dot(w, x) - t) * x
    return w


def eg_in_loops(w, x, t, eta):
    error = t - sum(w * x)
    return [wi * math.exp(2 * eta * error * xi) for wi, xi in zip(w, x)]


def eg_pm_as_one_unit(w_pos, w_neg, x, t, eta):
    return np.split(course_lib.eg_update(np.append(w_pos, w_neg), np.append(x, -x), t, eta), 2)


def eg_pm_in_place(w_pos, w_neg, x, t, eta):
    exponent = 2 * eta * (t - w_pos @ x + w_neg @ x) * x
    w_pos *= np.exp(exponent)
    w_neg *= np.exp(-exponent)
    return w_pos, w_neg


def fit_in_batches(X, t):
    w_pos = w_neg = np.full(X.shape[1], 1e-4)
    for _ in range(40):
        factor = np.exp(2 * 0.001 * (t - X @ (w_pos - w_neg)) @ X)
        w_pos, w_neg = w_pos * factor, w_neg / factor
    return list(w_pos - w_neg)


def fit_with_the_estimator(X, t):
    return (
        course_lib.LinearUnit("eg_pm", eta=0.003, start=1e-3, max_epochs=8, tol=None)
        .fit(X, t)
        .coef_
    )


def cooling_from_the_path(X, t, eta, epochs):
    path = [np.zeros(X.shape[1])]
    for rate in eta * np.arange(1, epochs + 1) ** -0.5:
        for x, target in zip(X, t):
            path.append(path[-1] + rate * (target - path[-1] @ x) * x)
    steps = np.linalg.norm(np.diff(path, axis=0), axis=1).reshape(epochs, -1)
    return np.mean((path[len(X) :: len(X)] @ X.T - t) ** 2, axis=1), steps.sum(axis=1)


RIGHT = {
    "third_rule": [["2 * (v / w - 1 + eta * x * (dot(x, v) - t))"]],
    "cooling_gd": [cooling_from_the_path],
    "exact_step_output": [5, course_lib.linear.exact_gd_update([1, 1], [1, 2], 6, 0.4) @ [1, 2]],
    "gd_breaking_point": [0.08, "2/25"],
    "gd_update": [gd_in_place, lambda w, x, t, eta: course_lib.batch_gd_update(w, [x], [t], eta)],
    "relative_entropy": [
        lambda new, old: kl_div(new, old).sum(),
        lambda new, old: sum(old) - sum(new) + new @ (np.log(new + 1e-12) - np.log(old + 1e-12)),
    ],
    "eg_update": [eg_in_loops, lambda w, x, t, eta: w * np.exp(2 * eta) ** ((t - w @ x) * x)],
    "eta_for_doubling": [0.347, 0.3466, math.log(math.sqrt(2))],
    "eg_pm_update": [eg_pm_as_one_unit, eg_pm_in_place],
    "batch_gd_update": [
        lambda w, X, t, eta: w + sum(course_lib.gd_update(w, *row, eta) - w for row in zip(X, t)),
        lambda w, X, t, eta: (w - eta * (X.T @ X @ w - X.T @ t)).tolist(),
    ],
    "fit_diabetes": [fit_in_batches, fit_with_the_estimator],
}
