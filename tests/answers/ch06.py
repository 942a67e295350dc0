"""Right answers to chapter 06, written unlike the references."""

import math

import numpy as np
from scipy.spatial.distance import cdist

import course_lib


def perceptron_in_loops(K, y, eta, max_epochs):
    alpha, b, epoch, mistakes = [0] * len(y), 0, 0, True
    while mistakes and epoch < max_epochs:
        epoch, mistakes = epoch + 1, False
        for i, label in enumerate(y):
            if label * (sum(eta * a * t * k for a, t, k in zip(alpha, y, K[:, i])) + b) <= 0:
                alpha[i], b, mistakes = alpha[i] + 1, b + eta * label, True
    return [alpha, b]


def perceptron_with_running_scores(K, y, eta, max_epochs):
    K += 1
    alpha, scores = np.zeros(len(y), int), np.zeros(len(y))
    for i in list(range(len(y))) * max_epochs:
        if y[i] * scores[i] <= 0:
            alpha[i] += 1
            scores += y[i] * K[i]
    return alpha, eta * alpha @ y


def parity_by_polynomial(X, y, X_test):
    alpha, b = course_lib.dual_perceptron((X @ X.T + 1) ** 4, y, 0.5, 30)
    return [1 if 0.5 * (alpha * y) @ (X @ x + 1) ** 4 + b > 0 else -1 for x in X_test]


def parity_as_booleans(X, y, X_test):
    model = course_lib.KernelPerceptron(course_lib.RBF(1.5)).fit(X, y)
    return model.predict(X_test) > 0


def shares_from_a_joint_shuffle(X, y, X_held, y_held, epochs, rng):
    table = rng.permutation(np.column_stack([X, y]))
    X, y = table[:, :-1], table[:, -1]
    runs = [course_lib.dual_perceptron(course_lib.RBF(1)(X, X), y, 1, n + 1) for n in range(epochs)]
    return [
        [1 - np.mean(t * (course_lib.RBF(1)(Z, X) @ (alpha * y) + b) > 0) for alpha, b in runs]
        for Z, t in ((X, y), (X_held, y_held))
    ]


BY_HAND = {
    "epoch_1_score_1": 0,
    "epoch_1_score_2": 1 + 1,
    "epoch_1_score_3": 1 + 1 + 0,
    "epoch_2_score_1": 5 - 1 - 1 - 1,
    "epoch_2_score_2": 1 - 1 + 1 - 1,
    "epoch_2_score_3": 1 + 2 - 2 - 2,
    "alpha_1": 1,
    "alpha_2": 2,
    "alpha_3": 1,
    "b": -2,
}

RIGHT = {
    "sums_and_products": ["e c j f h a d", list("ehcajfd")],
    "shares_wrong": [shares_from_a_joint_shuffle],
    "cubic_feature_count": [5 + 5 * 4 + 10, "35"],
    "dual_by_hand": [BY_HAND, {name: str(value) for name, value in BY_HAND.items()}],
    "dual_perceptron": [perceptron_in_loops, perceptron_with_running_scores],
    "quadratic_features": [
        lambda X: [np.outer(x, x).ravel() for x in X],
        lambda X: [(a * a, math.sqrt(2) * a * b, b * b) for a, b in X],
        lambda X: np.array([(a * a - b * b, 2 * a * b, a * a + b * b) for a, b in X]) / 2**0.5,
    ],
    "polynomial_kernel": [
        lambda X, Z, d, c: [[(sum(x * z) + c) ** d for z in Z] for x in X],
        lambda X, Z, d, c: np.prod([np.inner(X, Z) + c] * d, axis=0),
    ],
    "rbf_kernel": [
        lambda X, Z, s: [[math.exp(-0.5 * (math.dist(x, z) / s) ** 2) for z in Z] for x in X],
        lambda X, Z, s: np.exp(-cdist(X, Z, "sqeuclidean") / (2 * s * s + 1e-12)),
    ],
    "even_or_odd": [parity_by_polynomial, parity_as_booleans],
}
