"""Good ways to write each function. Learners read their source, so each stands alone."""

import math
from collections.abc import Callable

import numpy as np

import course_lib
from course_lib._types import Array


def backtrack_until_accepted(
    error: Callable[[Array], float], w: Array, g: Array, d: Array, eta: float, c: float
) -> float:
    """The test is Armijo's condition as it is written, and a loop shows the slope's terms."""
    slope = 0.0
    for i in range(len(g)):
        slope += g[i] * d[i]
    while True:
        if error(w + eta * d) <= error(w) + c * eta * slope:
            return eta
        eta = eta / 2


def backtrack_by_the_fall(
    error: Callable[[Array], float], w: Array, g: Array, d: Array, eta: float, c: float
) -> float:
    """It compares two positive amounts: the fall that we get, and the fall that we ask for."""
    while error(w) - error(w + eta * d) < -c * eta * np.dot(g, d):
        eta *= 0.5
    return eta


def direction_in_loops(g: Array, g_old: Array, d_old: Array) -> list[float]:
    """A loop shows that both sums are finished before they are divided."""
    numerator = 0.0
    denominator = 0.0
    for i in range(len(g)):
        numerator += g[i] * (g[i] - g_old[i])
        denominator += g_old[i] ** 2
    beta = max(0, numerator / denominator)
    return [-g[i] + beta * d_old[i] for i in range(len(g))]


def direction_with_a_restart(g: Array, g_old: Array, d_old: Array) -> Array:
    """The fresh start downhill is a case of its own, in plain sight."""
    beta = np.dot(g, g - g_old) / np.sum(g_old**2)
    if beta < 0:
        return -g
    return beta * d_old - g


def adam_in_a_loop(
    w: Array, g: Array, m: Array, v: Array, k: int, eta: float, beta1: float, beta2: float
) -> tuple[Array, Array, Array]:
    """A loop shows that no weight's step depends on any other weight."""
    w, m, v = w.copy(), m.copy(), v.copy()
    for i in range(len(w)):
        m[i] = beta1 * m[i] + (1 - beta1) * g[i]
        v[i] = beta2 * v[i] + (1 - beta2) * g[i] ** 2
        m_hat = m[i] / (1 - beta1**k)
        v_hat = v[i] / (1 - beta2**k)
        w[i] -= eta * m_hat / (math.sqrt(v_hat) + 1e-8)
    return w, m, v


def adam_by_nudges(
    w: Array, g: Array, m: Array, v: Array, k: int, eta: float, beta1: float, beta2: float
) -> tuple[Array, Array, Array]:
    """Each mean moves a little towards its newest value, and each weight has its own rate."""
    m = m + (1 - beta1) * (g - m)
    v = v + (1 - beta2) * (g * g - v)
    rates = eta / ((v / (1 - beta2**k)) ** 0.5 + 1e-8)
    return w - rates * m / (1 - beta1**k), m, v


def score_in_loops(h: Array, residuals: Array) -> float:
    """The two loops are the two sums of the formula, with the absolute value between them."""
    h_mean = np.mean(h)
    score = 0.0
    for k in range(residuals.shape[1]):
        e_mean = np.mean(residuals[:, k])
        total = 0.0
        for n in range(len(h)):
            total += (h[n] - h_mean) * (residuals[n, k] - e_mean)
        score += abs(total)
    return score


def score_by_broadcasting(h: Array, residuals: Array) -> float:
    """A table of every product lets you see which examples make the score."""
    products = (h - np.mean(h))[:, None] * (residuals - np.mean(residuals, axis=0))
    return np.sum(np.abs(np.sum(products, axis=0)))


def mask_in_a_loop(w: Array, curvature: Array, keep: int) -> list[int]:
    """No sorting: a weight stays if fewer than `keep` others are more salient."""
    saliency = [0.5 * curvature[i] * w[i] ** 2 for i in range(len(w))]
    mask = []
    for i in range(len(w)):
        above = sum(other > saliency[i] for other in saliency)
        mask.append(1 if above < keep else 0)
    return mask


def mask_by_removing(w: Array, curvature: Array, keep: int) -> Array:
    """It works as pruning does: start with every weight, and remove the cheapest."""
    saliency = 0.5 * curvature * w**2
    mask = np.ones(len(w))
    mask[np.argsort(saliency)[: len(w) - keep]] = 0
    return mask


def prune_in_rounds(X: Array, T: Array, rng: np.random.Generator) -> Array:
    optimizers = course_lib.optimizers
    sizes = [64, 16, 10]
    objective = optimizers.network_objective(sizes, X, T, gamma=1e-4)
    w = optimizers.flatten(course_lib.networks.random_layers(sizes, rng, 0.3))
    w = optimizers.minimise(objective, w, "lbfgs", 150).w
    for keep in (700, 450, 330, 250):
        mask = course_lib.saliency_mask(w, optimizers.curvatures(w, sizes, X), keep)
        w = optimizers.minimise(optimizers.masked(objective, mask), w * mask, "lbfgs", 60).w
    return w


def adam_with_its_means_kept(
    objective: Callable[[Array], tuple[float, Array]], w: Array, eta: float, steps: int
) -> Array:
    m, v, path = np.zeros(len(w)), np.zeros(len(w)), [w]
    for k in range(1, steps + 1):
        _, g = objective(w)
        stepped = course_lib.adam_update(w, g, m, v, k, eta, 0.9, 0.999)
        w, m, v = stepped
        path.append(w)
    return np.array(path)
