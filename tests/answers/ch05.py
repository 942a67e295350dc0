"""Right answers to chapter 05, written unlike the references."""

import math
from itertools import islice

import numpy as np
from scipy.special import xlogy
from sklearn.model_selection import KFold

import course_lib
from course_lib import networks


def stop_by_counting(errors, patience):
    lowest, left = math.inf, patience
    for index, error in enumerate(errors):
        left -= 1
        if error < lowest:
            lowest, best, left = error, index, patience
        if not left:
            break
    return best


def stop_by_prefixes(errors, patience):
    ends = [end for end in range(1, len(errors)) if end - errors[:end].argmin() > patience]
    return errors[: min(ends, default=len(errors))].argmin()


def decay_in_place(W, gradient, eta, gamma):
    W *= 1 - 2 * eta * gamma
    W -= eta * gradient
    return W


def folds_as_sets(n, k):
    for held in np.array_split(range(n), k):
        yield [set(range(n)) - set(held), list(held)]


def fit_by_decay_alone(X, T, rng):
    start = networks.random_layers([64, 24, 10], rng, 0.5)
    run = networks.descend(start, X, T, 0.02, batch_size=30, loss="cross_entropy", gamma=0.001)
    return next(islice(run, 79, None))[0]


def fit_with_unlucky_shuffles(X, T, _):
    """The task's plan, with the seed that did worst of eight: it reads about 86 %."""
    rng = np.random.default_rng(1)
    layers, kept = networks.random_layers([64, 32, 10], rng, 0.5), []
    for _ in range(100):
        for rows in rng.permutation(720).reshape(-1, 20):
            slopes = networks.gradients(layers, X[rows], T[rows], networks.cross_entropy_delta)
            layers = [
                (decay_in_place(W.copy(), dW / 20, 0.5, 0.0003), b - 0.5 * db / 20)
                for (W, b), (dW, db) in zip(layers, slopes)
            ]
        kept.append(layers)
    errors = [networks.cross_entropy_error(layers, X[720:], T[720:]) for layers in kept]
    return kept[stop_by_counting(errors, 20)]


def fit_with_the_estimator(X, T, rng):
    model = course_lib.NetworkClassifier(
        loss="cross_entropy", weight_decay=5e-4, patience=20, max_epochs=500, random_state=rng
    )
    return [(W.tolist(), b.tolist()) for W, b in model.fit(X, T.argmax(axis=1)).layers_]


def errors_by_mask(layers, X, T, held, epochs):
    kept = np.arange(len(X)) >= held
    run = networks.descend(layers, X[kept], T[kept], 0.05, batch_size=20, loss="cross_entropy")
    trained = [network for network, _, _ in islice(run, epochs)]
    return [
        np.array([networks.cross_entropy_error(n, X[rows], T[rows]) for n in trained]) / rows.sum()
        for rows in (kept, ~kept)
    ]


RIGHT = {
    "bias_and_variance": [
        ["mean((o - p)^2) + p - p^2", "variance + bias*bias + p - p^2"],
        "p - 2*p*(bias + p) + (bias + p)**2 + variance",
    ],
    "both_errors": [errors_by_mask],
    "early_stop": [stop_by_counting, stop_by_prefixes],
    "cross_entropy": [
        lambda t, o: -sum(xlogy(t, o + 1e-12) + xlogy(1 - t, 1 - o + 1e-12)),
        lambda t, o: -math.log(math.prod(p**a * (1 - p) ** (1 - a) for a, p in zip(t, o))),
    ],
    "delta_ratio": [51, 0.98 / 0.019208],
    "weight_decay_update": [
        decay_in_place,
        lambda W, G, eta, gamma: [
            [w - eta * g - 2 * eta * gamma * w for w, g in zip(*rows)] for rows in zip(W, G)
        ],
    ],
    "unused_weight": [1.05, "1.046"],
    "bump": [
        lambda x, a, b, s: (np.tanh(s * (x - a) / 2) - np.tanh(s * (x - b) / 2)) / 2,
        lambda x, a, b, s: course_lib.sigmoid(s * x - s * a) + course_lib.sigmoid(s * (b - x)) - 1,
    ],
    "k_folds": [folds_as_sets, lambda n, k: KFold(k, shuffle=True, random_state=0).split(range(n))],
    "fit_mislabelled": [fit_by_decay_alone, fit_with_unlucky_shuffles, fit_with_the_estimator],
}
