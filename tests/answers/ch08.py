"""Right answers to chapter 08, written unlike the references."""

import math
from itertools import accumulate

import numpy as np

import course_lib
from course_lib import recurrent


def states_in_loops(W, R, b, X):
    rows = [[0] * len(b)]
    for x in X:
        nets = [sum(W[j] * x) + sum(R[j] * rows[-1]) + b[j] for j in range(len(b))]
        rows.append([math.tanh(net) for net in nets])
    return rows[1:]


def states_accumulated(W, R, b, X):
    both = np.hstack([W, R])
    return list(accumulate(X, lambda h, x: np.tanh(both @ [*x, *h] + b), initial=0 * b))[1:]


def deltas_in_place(H, R, blame):
    for s in range(len(H) - 1, -1, -1):
        blame[s] *= (1 - H[s]) * (1 + H[s])
        if s:
            blame[s - 1] += blame[s] @ R
    return blame


def deltas_by_one_solve(H, R, blame):
    slopes = np.diag(1 - H.ravel() ** 2)
    coupling = slopes @ np.kron(np.eye(len(H), k=1), R.T)
    return np.linalg.solve(np.eye(H.size) - coupling, slopes @ blame.ravel()).reshape(H.shape)


def gradients_step_by_step(net, X, t):
    W, R, b, v, c = net
    H = [0 * b, *course_lib.elman_states(W, R, b, X)]
    total, back = [0 * part for part in net], 0 * b
    for s in range(len(X), 0, -1):
        miss = v @ H[s] + c - t[s - 1]
        up = (1 - H[s] ** 2) * (miss * v + back)
        terms = np.outer(up, X[s - 1]), np.outer(up, H[s - 1]), up, miss * H[s], miss
        total, back = [a + term for a, term in zip(total, terms)], up @ R
    return total


def clip_with_a_branch(gradient, limit):
    length = math.hypot(*(np.linalg.norm(part) for part in gradient))
    return gradient if length <= limit else tuple(part / length * limit for part in gradient)


def clip_with_an_epsilon(gradient, limit):
    length = np.linalg.norm(np.hstack([np.ravel(part) for part in gradient]))
    return [min(1, limit / (length + 1e-12)) * part for part in gradient]


def table_by_hand():
    """Every cell is rounded to four decimals before it is used."""
    h_1 = round(math.tanh(0.8), 4)
    h_2 = round(math.tanh(-0.96 + 0.6 * h_1), 4)
    e_1, e_2 = round(0.5 - 1.5 * h_1, 4), round(1 - 1.5 * h_2, 4)
    delta_2 = round((1 - h_2**2) * 1.5 * e_2, 4)
    delta_1 = round((1 - h_1**2) * (1.5 * e_1 + 0.6 * delta_2), 4)
    dE_dw, dE_dr = round(1.2 * delta_2 - delta_1, 4), round(-delta_2 * h_1, 4)
    return locals()


def fit_without_momentum(X, t, rng):
    net = recurrent.random_elman(1, 6, rng)
    for _ in range(400):
        gradient = course_lib.clip_gradient(course_lib.bptt_gradients(net, X, t), 30)
        net = [part - 0.001 * slope for part, slope in zip(net, gradient)]
    return net


def fit_truncated(X, t, rng):
    run = recurrent.descend(recurrent.random_elman(1, 10, rng), X, t, 0.1, momentum=0.9, span=22)
    return [np.asarray(part).tolist() for part in [next(run) for _ in range(150)][-1]]


def pieces_step_by_step(net, X, t, span, eta, epochs):
    for _ in range(epochs):
        h, row = 0 * net[2], []
        for s in range(len(X)):
            if s % span == 0:
                W, R, b, v, c = net
                slopes = course_lib.bptt_gradients(net, X[s : s + span], t[s : s + span], h=h)
                net = [part - eta * slope for part, slope in zip(net, slopes)]
            h = np.tanh(W @ X[s] + R @ h + b)
            row.append(t[s] - v @ h - c)
        yield row


RIGHT = {
    "elman_weight_count": [51, "51"],
    "elman_states": [states_in_loops, states_accumulated],
    "two_steps_by_hand": [table_by_hand(), {k: f"{v:.4f}" for k, v in table_by_hand().items()}],
    "deltas_through_time": [deltas_in_place, deltas_by_one_solve],
    "bptt_gradients": [gradients_step_by_step, recurrent.numerical_gradients],
    "blame_horizon": [20, float(next(k for k in range(99) if 0.7**k < 0.001))],
    "clip_gradient": [clip_with_a_branch, clip_with_an_epsilon],
    "fit_sunspots": [fit_without_momentum, fit_truncated],
    "fit_forecaster": [fit_without_momentum, fit_truncated],
    "leaky_blame": [
        ["(1-u)*d(h1, h0) + u*d(p2, h0)", "(1 - u*(1 - r + r*p1^2)) * (1 - u*(1 - r + r*p2^2))"],
        "(1-u)² + (1-u)*u*r*(2 - p1² - p2²) + (u*r)² * (1 - p1²) * (1 - p2²)",
    ],
    "train_in_pieces": [pieces_step_by_step],
}
