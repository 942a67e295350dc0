"""Right answers to chapter 04, written unlike the references."""

import math

import numpy as np
from scipy.special import expit

import course_lib
from course_lib import networks


def step_in_loops(layers, x, t, eta):
    outputs = [list(x)]
    for W, b in layers:
        nets = [sum(w * o for w, o in zip(row, outputs[-1])) + bias for row, bias in zip(W, b)]
        outputs.append([1 / (1 + math.exp(-net)) for net in nets])
    delta = [o * (1 - o) * (target - o) for o, target in zip(outputs[-1], t)]
    new = []
    for (W, b), inputs in zip(layers[::-1], outputs[-2::-1]):
        rows = [[w + eta * d * o for w, o in zip(row, inputs)] for row, d in zip(W, delta)]
        new.insert(0, [rows, [bias + eta * d for bias, d in zip(b, delta)]])
        delta = [
            o * (1 - o) * sum(row[h] * d for row, d in zip(W, delta)) for h, o in enumerate(inputs)
        ]
    return new


def step_in_place(layers, x, t, eta):
    outputs = networks.forward(layers, x)
    delta = course_lib.output_delta(outputs.pop(), t)
    for W, b in reversed(layers):
        inputs = outputs.pop()
        below = course_lib.hidden_delta(inputs, W, delta)
        W += eta * delta[:, None] * inputs
        b += eta * delta
        delta = below
    print("stepped")
    return tuple(layers)


def momentum_in_place(previous, delta, x, eta, alpha):
    previous *= alpha
    for j, i in np.ndindex(previous.shape):
        previous[j, i] += eta * delta[j] * x[i]
    return previous


def trial_by_hand(number):
    """The table with every cell rounded to five decimals before it is used."""
    w = dict.fromkeys(["w_dc", "b_d", "w_ca", "w_cb", "b_c"], 0.1)
    for a, b, t in [(1, 0, 1), (0, 1, 0)][:number]:
        net_c = round(w["w_ca"] * a + w["w_cb"] * b + w["b_c"], 5)
        o_c = round(expit(net_c), 5)
        net_d = round(w["w_dc"] * o_c + w["b_d"], 5)
        o_d = round(expit(net_d), 5)
        delta_d = round(o_d * (1 - o_d) * (t - o_d), 5)
        delta_c = round(o_c * (1 - o_c) * w["w_dc"] * delta_d, 5)
        moves = [delta_d * o_c, delta_d, delta_c * a, delta_c * b, delta_c]
        w = {name: round(w[name] + 0.3 * move, 5) for name, move in zip(w, moves)}
    names = ["net_c", "o_c", "net_d", "o_d", "delta_d", "delta_c"]
    return w | dict(zip(names, [net_c, o_c, net_d, o_d, delta_d, delta_c]))


def fit_shuffled(X, T, rng):
    layers = networks.random_layers([64, 40, 10], rng)
    for row in np.concatenate([rng.permutation(len(X)) for _ in range(10)]):
        layers = course_lib.backprop_step(layers, X[row], T[row], 1.0)
    return [[W.tolist(), b.tolist()] for W, b in layers]


def fit_deeper(X, T, rng):
    return networks.train_online(networks.random_layers([64, 40, 30, 10], rng, 0.7), X, T, 0.5, 10)


def run_with_velocities(layers, X, T, eta, alpha, epochs):
    """In place, and with η outside the running sum."""
    weights = [part for layer in layers for part in layer]
    sums, record = [0] * len(weights), []
    for _ in range(epochs):
        slopes = [part for layer in networks.gradients(layers, X, T) for part in layer]
        sums = [alpha * old + slope for old, slope in zip(sums, slopes)]
        for part, total in zip(weights, sums):
            part -= eta * total
        length = eta * math.hypot(*map(np.linalg.norm, sums))
        record.append((networks.squared_error(layers, X, T), length))
    return tuple(zip(*record))


RIGHT = {
    "sigmoid": [expit, lambda z: (1 + np.tanh(z / 2)) / 2, lambda z: 1 / (1 + math.e**-z + 1e-12)],
    "output_delta": [
        lambda o, t: [oi * (1 - oi) * (ti - oi) for oi, ti in zip(o, t)],
        lambda o, t: (o - t) * (o**2 - o),
    ],
    "hidden_delta": [
        lambda o, W, d: [o[h] * (1 - o[h]) * sum(W[:, h] * d) for h in range(len(o))],
        lambda o, W, d: np.einsum("h,kh,k->h", o - o * o, W, d),
    ],
    "trial_1": [trial_by_hand(1), {name: str(v) for name, v in trial_by_hand(1).items()}],
    "trial_2": [trial_by_hand(2), {name: np.array([v]) for name, v in trial_by_hand(2).items()}],
    "backprop_step": [step_in_loops, step_in_place],
    "momentum_step": [
        momentum_in_place,
        lambda p, d, x, eta, alpha: alpha * p + eta * d[:, None] @ x[None],
    ],
    "momentum_gain": [5, sum(0.8**n for n in range(100))],
    "fit_digits": [fit_shuffled, fit_deeper],
    "delta_rules": [
        ["(o_h^2 - o_h) * (w_1*(o_1 - t_1)*(o_1 - o_1^2) + w_2*(o_2 - t_2)*(o_2 - o_2^2))"],
        [
            "(t_1 - o_1) * d(o_1, net_h) + (t_2 - o_2) * d(o_2, net_h)",
            "(t_1-o_1)*o_1*(1-o_1)*w_1*o_h*(1-o_h) + (t_2-o_2)*o_2*(1-o_2)*w_2*o_h*(1-o_h)",
        ],
    ],
    "tanh_output_delta": [
        ["(t - o) * 4 / (exp(net) + exp(-net))^2", "(1 - o) * (1 + o) * (t - o)"],
        "-d(E, o) * d(tanh(net), net) = t - o - t*o² + o**3",
    ],
    "momentum_run": [run_with_velocities, lambda *given: np.array(run_with_velocities(*given))],
}
