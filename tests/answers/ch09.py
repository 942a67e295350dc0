"""Right answers to chapter 09, written unlike the references."""

import math
from itertools import count

import numpy as np

from course_lib import networks, optimizers

SIZES = [64, 16, 10]


def backtrack_recursively(error, w, g, d, eta, c):
    if error(w) - error(w + eta * d) >= -c * eta * sum(g * d):
        return eta
    return backtrack_recursively(error, w, g, d, eta / 2, c)


def backtrack_by_powers(error, w, g, d, eta, c):
    steps = (eta * 0.5**k for k in count())
    return next(s for s in steps if error(list(w + s * d)) <= error(w) + c * s * np.dot(g, d))


def direction_in_place(g, g_old, d_old):
    d_old *= np.clip((g @ g - g @ g_old) / (np.linalg.norm(g_old) ** 2 + 1e-14), 0, None)
    d_old -= g
    return d_old


def direction_with_a_branch(g, g_old, d_old):
    beta = sum(a * (a - b) for a, b in zip(g, g_old)) / sum(b * b for b in g_old)
    return [beta * d - a for a, d in zip(g, d_old)] if beta > 0 else -g


def adam_in_loops(w, g, m, v, k, eta, beta1, beta2):
    for i, slope in enumerate(g):
        m[i] += (1 - beta1) * (slope - m[i])
        v[i] += (1 - beta2) * (slope * slope - v[i])
        w[i] -= eta * m[i] / (1 - beta1**k) / (math.sqrt(v[i] / (1 - beta2**k)) + 1e-8)
    return [w, m, v]


def adam_with_a_corrected_eta(w, g, m, v, k, eta, beta1, beta2):
    m, v = beta1 * m + (1 - beta1) * g, beta2 * v + (1 - beta2) * g * g
    return w - eta * (1 - beta2**k) ** 0.5 / (1 - beta1**k) * m / (v**0.5 + 1e-8), m, v


def mask_by_counting(w, curvature, keep):
    saliency = curvature * w * w
    return [sum(saliency > s) < keep for s in saliency]


def mask_by_removing(w, curvature, keep):
    mask = np.ones(len(w), int)
    mask[np.argsort(np.sqrt(curvature) * abs(w))[: len(w) - keep]] = 0
    return mask


def prune_by_size(X, T, rng):
    objective = optimizers.network_objective(SIZES, X, T, 1e-4)
    w = optimizers.flatten(networks.random_layers(SIZES, rng, 0.3))
    for keep in (1210, 600, 400, 300, 240):
        mask = optimizers.size_mask(w, keep)
        w = optimizers.minimise(optimizers.masked(objective, mask), w * mask, "conjugate", 120).w
    return w.tolist()


def prune_gradually(X, T, rng):
    objective = optimizers.network_objective(SIZES, X, T, 2e-4)
    w = optimizers.minimise(objective, rng.normal(0, 0.2, 1210), "lbfgs", 100).w
    for keep in np.geomspace(900, 250, 8).round().astype(int):
        mask = optimizers.saliency_mask(w, optimizers.curvatures(w, SIZES, X), keep)
        w = mask * optimizers.minimise(optimizers.masked(objective, mask), w, "lbfgs", 40).w
    return w


def adam_written_out(objective, w, eta, steps):
    m, v, path = 0, 0, [list(w)]
    for k in range(steps):
        w, m, v = adam_with_a_corrected_eta(w, objective(w)[1], m, v, k + 1, eta, 0.9, 0.999)
        path.append(list(w))
    return path


RIGHT = {
    "exact_search_gain": [
        ["eta * dot(g, d) + eta^2 * q / 2", "-s^2 / q + s^2 / (2 * q)", "0.5 * s * eta"],
        "eta * (s + eta * q / 2) = eta * (s - s / 2)",
    ],
    "train_with_adam": [
        adam_written_out,
        lambda E, w, eta, steps: optimizers.minimise(E, w, "adam", steps + 1, eta=eta).path,
    ],
    "largest_stable_eta": [0.04, "1/25"],
    "backtrack": [backtrack_recursively, backtrack_by_powers],
    "conjugate_direction": [direction_in_place, direction_with_a_branch],
    "adam_update": [adam_in_loops, adam_with_a_corrected_eta],
    "candidate_score": [
        lambda h, e: (len(h) - 1) * sum(abs(np.cov(h, column)[0, 1]) for column in e.T),
        lambda h, e: np.linalg.norm(h @ e - h.mean() * e.sum(axis=0), 1),
    ],
    "saliency_mask": [mask_by_counting, mask_by_removing],
    "fit_pruned_digits": [prune_by_size, prune_gradually],
}
