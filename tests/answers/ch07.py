"""Right answers to chapter 07, written unlike the references."""

import numpy as np

import course_lib


def platt_update(alpha, i, j, y, K, C):
    """Platt's formulas, with errors E and the limits L and H, in place."""
    E_i, E_j = (sum(a * t * k for a, t, k in zip(alpha, y, K[r])) - y[r] for r in (i, j))
    if y[i] == y[j]:
        low, high = max(0, alpha[i] + alpha[j] - C), min(C, alpha[i] + alpha[j])
    else:
        low, high = max(0, alpha[j] - alpha[i]), min(C, C + alpha[j] - alpha[i])
    new = min(max(alpha[j] + y[j] * (E_i - E_j) / (K[i, i] + K[j, j] - 2 * K[i, j]), low), high)
    alpha[i] += y[i] * y[j] * (alpha[j] - new)
    alpha[j] = new
    return alpha


def along_a_direction(alpha, i, j, y, K, C):
    d, Q = np.zeros(len(y)), K * np.outer(y, y)
    d[[i, j]] = y[i], -y[j]
    ends = np.sort([-alpha[[i, j]] / d[[i, j]], (C - alpha[[i, j]]) / d[[i, j]]], axis=0)
    s = np.clip(d @ (1 - Q @ alpha) / (d @ Q @ d + 1e-12), ends[0].max(), ends[1].min())
    return list(alpha + s * d)


def bias_in_loops(alpha, y, K, C):
    rows = [i for i, a in enumerate(alpha) if min(a, C - a) >= 1e-8]
    return sum(y[i] - sum(alpha * y * K[i]) for i in rows) / len(rows)


def fit_with_lists(K, y, C):
    alpha = np.zeros(len(y))
    while True:
        g, room = y - (alpha * y) @ K, np.where(y > 0, C - alpha, alpha)
        i = max(np.flatnonzero(room > 1e-8), key=g.__getitem__)
        j = min(np.flatnonzero(room < C - 1e-8), key=g.__getitem__)
        if g[i] - g[j] < 0.001:
            return [list(alpha), (g[i] + g[j]) / 2]
        platt_update(alpha, i, j, y, K, C)


def fit_with_a_running_gradient(K, y, C):
    beta, g = np.zeros(len(y)), y.copy()
    low, high = np.minimum(0, C * y), np.maximum(0, C * y)
    for _ in range(1000):
        i, j = np.argmax(g - 1e9 * (beta >= high)), np.argmin(g + 1e9 * (beta <= low))
        top = (g[i] - g[j]) / (K[i, i] + K[j, j] - 2 * K[i, j] + 1e-12)
        s = min(top, high[i] - beta[i], beta[j] - low[j])
        beta[i], beta[j], g = beta[i] + s, beta[j] - s, g - s * (K[i] - K[j])
    return beta * y, course_lib.svm_bias(beta * y, y, K, C)


def fit_with_bias_at(share):
    """b lies this share of the way from the last pair's gᵢ to its gⱼ, free αs or none."""

    def fit(K, y, C):
        alpha = np.array(fit_with_lists(K, y, C)[0])
        g, room = y - K @ (alpha * y), np.where(y > 0, C - alpha, alpha)
        return alpha, (1 - share) * g[room > 1e-8].max() + share * g[room < C - 1e-8].min()

    return fit


def descend_with_the_hinge(X, y, C, steps):
    line, rows = np.zeros(X.shape[1] + 1), np.column_stack([X, np.ones(len(X))])
    for t in range(1, steps + 1):
        paying = course_lib.hinge_loss(line[:-1], line[-1], X, y) > 0
        line = line - (np.append(line[:-1], 0) - C * y[paying] @ rows[paying]) / (t + C * len(X))
        yield line


RIGHT = {
    "weak_duality": ["h c j e b g d", "g, e, c, h, j, b, d"],
    "descend_primal": [descend_with_the_hinge],
    "street_width": ["2/5", 0.4],
    "hinge_loss": [
        lambda w, b, X, y: [max(0, 1 - t * (sum(w * x) + b)) for x, t in zip(X, y)],
        lambda w, b, X, y: 1 - np.minimum(1, (y[:, None] * X) @ w + y * b),
    ],
    "two_point_alpha": [0.08, "2/25"],
    "dual_objective": [
        lambda a, y, K: sum(a) - np.einsum("i,j,i,j,ij", a, a, y, y, K) / 2,
        lambda a, y, K: sum(a[i] * (1 - y[i] * sum(a * y * K[i]) / 2) for i in range(len(a))),
    ],
    "svm_decision": [
        lambda a, y, b, K: [b + sum(a * y * row) for row in K],
        lambda a, y, b, K: K[:, y > 0] @ a[y > 0] - K[:, y < 0] @ a[y < 0] + b,
    ],
    "svm_bias": [
        bias_in_loops,
        lambda a, y, K, C: np.average(
            y - course_lib.svm_decision(a, y, 0, K), weights=abs(a - C / 2) < C / 2 - 1e-8
        ),
    ],
    "smo_pair_update": [platt_update, along_a_direction],
    "fit_smo": [fit_with_lists, fit_with_a_running_gradient, *map(fit_with_bias_at, (0, 0.3, 1))],
}
