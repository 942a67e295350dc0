"""Right answers to chapter 13, written unlike the references."""

from itertools import islice

import numpy as np
from scipy import special

import course_lib
from course_lib import deep


def shares_by_einsum(G, A, B):
    return [np.einsum("ik,jk->ij", G, B).tolist(), np.einsum("ij,ik->jk", A, G)]


def unbroadcast_element_by_element(G, shape):
    total = np.zeros(shape)
    for index in np.ndindex(G.shape):
        own = index[G.ndim - len(shape) :]
        total[tuple(i % length for i, length in zip(own, shape))] += G[index]
    return total


def sweep_by_popping(tape):
    shapes, grads = [value.shape for value, _, _ in tape], {len(tape) - 1: 1.0}
    while tape:
        _, rule, sources = tape.pop()
        if rule and len(tape) in grads:
            for s, share in zip(sources, rule(grads[len(tape)], *(tape[s][0] for s in sources))):
                grads[s] = grads.get(s, 0) + course_lib.unbroadcast(share, shapes[s])
    return [grads.get(place, np.zeros(shape)) for place, shape in enumerate(shapes)]


def gate_in_place(G, Z):
    G[Z <= 0] = 0
    return G


def choose_by_epoch(X, T, X_val, T_val, rng):
    best, scores = None, [[], []]
    for row, p in zip(scores, (0.1, 0.2)):
        run = deep.descend(deep.scaled_layers([64, 96, 64, 48, 10], rng), X, T, 0.1, rng, p)
        for layers in islice(run, 20):
            row.append(round(deep.accuracy(layers, X_val, T_val), 3))
            if row[-1] == max(scores[0] + scores[1]):
                best = [(W.tolist(), b.tolist()) for W, b in layers]
    return [best, scores]


RIGHT = {
    "matmul_backward": [shares_by_einsum],
    "unbroadcast": [unbroadcast_element_by_element],
    "backward_sweep": [sweep_by_popping],
    "relu_backward": [gate_in_place],
    "log_softmax": [lambda Z: [row - special.logsumexp(row) for row in Z]],
    "dropout_mask": [lambda U, p: (1 - (p > U)) * (1 - p) ** -1],
    "attention": [lambda Q, K, V: special.softmax(Q @ K.T * len(K.T) ** -0.5, axis=1) @ V],
    "choose_network": [choose_by_epoch],
}
