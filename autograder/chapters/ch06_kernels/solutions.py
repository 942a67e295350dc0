"""The worked solutions, and other good ways to write each function."""

import math

import numpy as np

import course_lib
from autograder.checking import Solution
from course_lib._types import Array

from . import mistakes


def dual_in_loops(K: Array, y: Array, eta: float, max_epochs: int) -> tuple[list[int], float]:
    """The sum over j is written out, with the indices of the boxed rule."""
    alpha, b = [0] * len(y), 0.0
    for _ in range(max_epochs):
        changed = False
        for i in range(len(y)):
            total = 0.0
            for j in range(len(y)):
                total += alpha[j] * y[j] * K[i, j]
            if y[i] * (eta * total + b) <= 0:
                alpha[i] += 1
                b += eta * y[i]
                changed = True
        if not changed:
            break
    return alpha, b


def dual_from_counts(K: Array, y: Array, eta: float, max_epochs: int) -> tuple[Array, float]:
    """Only the counts need keeping, because b is always η Σ αⱼyⱼ."""
    alpha = np.zeros(len(y))
    for _ in range(max_epochs):
        before = alpha.sum()
        for i in range(len(y)):
            score = eta * np.sum(alpha * y * K[i]) + eta * np.sum(alpha * y)
            if y[i] * score <= 0:
                alpha[i] += 1
        if alpha.sum() == before:
            break
    return alpha, eta * np.sum(alpha * y)


def features_in_a_loop(X: Array) -> list[list[float]]:
    """A loop shows that each row's features come from that row alone."""
    rows = []
    for x in X:
        rows.append([x[0] ** 2, x[1] ** 2, math.sqrt(2) * x[0] * x[1]])
    return rows


def all_products(X: Array) -> Array:
    """Listing both x₁x₂ and x₂x₁ needs no square root, and works for any number of inputs."""
    return np.array([np.outer(x, x).ravel() for x in X])


def polynomial_in_loops(X: Array, Z: Array, degree: int, c: float) -> Array:
    """One pair at a time, so that each entry is the formula itself."""
    K = np.zeros((len(X), len(Z)))
    for i in range(len(X)):
        for j in range(len(Z)):
            K[i, j] = (np.dot(X[i], Z[j]) + c) ** degree
    return K


def rbf_in_loops(X: Array, Z: Array, sigma: float) -> Array:
    """One pair at a time: slower, but there is no third axis to think about."""
    K = np.zeros((len(X), len(Z)))
    for i in range(len(X)):
        for j in range(len(Z)):
            K[i, j] = math.exp(-np.sum((X[i] - Z[j]) ** 2) / (2 * sigma**2))
    return K


def rbf_from_dot_products(X: Array, Z: Array, sigma: float) -> Array:
    """‖x − z‖² is x·x + z·z − 2x·z, which takes one matrix product and far less memory."""
    squared = np.sum(X**2, axis=1)[:, None] + np.sum(Z**2, axis=1) - 2 * X @ Z.T
    return np.exp(-squared / (2 * sigma**2))


def even_or_odd(X_train: Array, y_train: Array, X_test: Array) -> Array:
    K = course_lib.rbf_kernel(X_train, X_train, 1.0)
    alpha, b = course_lib.dual_perceptron(K, y_train, 1.0, 20)
    K_test = course_lib.rbf_kernel(X_test, X_train, 1.0)
    return K_test @ (alpha * y_train) + b


def shares_wrong(
    X: Array, y: Array, X_held: Array, y_held: Array, epochs: int, rng: np.random.Generator
) -> tuple[list[float], list[float]]:
    order = rng.permutation(len(X))
    X, y = X[order], y[order]
    K, K_held = course_lib.rbf_kernel(X, X, 1.0), course_lib.rbf_kernel(X_held, X, 1.0)
    on_training, on_held = [], []
    for epoch in range(1, epochs + 1):
        alpha, b = course_lib.dual_perceptron(K, y, 1.0, epoch)
        on_training.append(np.mean(y * (K @ (alpha * y) + b) <= 0))
        on_held.append(np.mean(y_held * (K_held @ (alpha * y) + b) <= 0))
    return on_training, on_held


SOLUTIONS = {
    "cubic_feature_count": Solution(
        [
            "The order of the factors doesn't matter, so a product is settled by how often each "
            "input occurs in it.",
            "Degree 3 gives three stars, and five inputs need four bars between them. That makes "
            "seven places.",
            "Each choice of three places for the stars is one product: (5 · 6 · 7) / (1 · 2 · 3) = "
            "35.",
        ]
    ),
    "dual_by_hand": Solution(
        [
            "With these labels, row i scores α₁·K[i, 1] − α₂·K[i, 2] − α₃·K[i, 3] + b. A mistake "
            "adds 1 to αᵢ and yᵢ to b, before the next row is scored.",
            "Epoch 1, row 1: all is 0, so the score is 0. A tie is a mistake, so α = (1, 0, 0) and "
            "b = 1.",
            "Row 2 scores 1 + 1 = 2, and its label is −1. So α = (1, 1, 0) and b = 0.",
            "Row 3 scores 1 + 1 + 0 = 2, and its label is −1. So α = (1, 1, 1) and b = −1.",
            "Epoch 2, row 1 scores 5 − 1 − 1 − 1 = 2. That is right, so nothing changes.",
            "Row 2 scores 1 − 1 + 1 − 1 = 0, another tie. So α = (1, 2, 1) and b = −2.",
            "Row 3 scores 1 + 2 − 2 − 2 = −1, which is right. We end with α = (1, 2, 1) and b = "
            "−2.",
        ]
    ),
    "dual_perceptron": Solution(
        [
            "Each mistake on row j would have added η·yⱼ·xⱼ to w. So w·xᵢ is η Σⱼ αⱼ·yⱼ·K[i, j], "
            "and we never need w itself.",
            "The label times the score is positive just when the row is right. A tie counts as a "
            "mistake, because every score starts at 0.",
            "α only counts, so it grows by 1, and η and the label join it in the score. b is kept "
            "as itself, so it moves by η·yᵢ.",
            "An epoch with no mistake changes nothing, so every later one would be the same. "
            "`max_epochs` ends the run if that never happens.",
        ],
        [mistakes.dual_perceptron, dual_in_loops, dual_from_counts],
    ),
    "quadratic_features": Solution(
        [
            "Multiplied out, (x·z)² is x₁²z₁² + x₂²z₂² + 2·x₁x₂·z₁z₂. Each term is something of x "
            "times the same thing of z, so each gives a feature.",
            "The same φ serves for x and for z, so they must share the 2 equally. Each takes √2.",
            "Each feature is a column, with an entry for every example. `np.column_stack` sets "
            "them side by side, which leaves a row for each x.",
        ],
        [mistakes.quadratic_features, features_in_a_loop, all_products],
    ),
    "polynomial_kernel": Solution(
        [
            "The examples are the rows of both matrices. `@` pairs rows with columns, so `X @ Z.T` "
            "holds every x·z, with a row for each x.",
            "c stands for one more input, √c in every example. So it is part of the dot product, "
            "and is added before the power.",
            "Each entry belongs to one pair, so the power is taken element by element, as `**` "
            "does.",
        ],
        [mistakes.polynomial_kernel, polynomial_in_loops],
    ),
    "rbf_kernel": Solution(
        [
            "Every x must meet every z. With a new axis each, shapes (m, 1, ℓ) and (1, n, ℓ) "
            "broadcast to all the differences, (m, n, ℓ).",
            "We square before we sum, or differences of opposite sign would cancel. The sum is "
            "over the inputs, the last axis. It is the squared distance already, so no root is "
            "needed.",
            "The minus sign makes the kernel fall from 1 as the distance grows. 2σ² needs its "
            "brackets, or Python would divide by 2 and multiply by σ².",
        ],
        [mistakes.rbf_kernel, rbf_in_loops, rbf_from_dot_products],
    ),
    "narrow_kernel": Solution(
        [
            "An example is at distance 0 from itself, so the diagonal is e⁰ = 1, whatever σ is.",
            "Any other distance is many times σ. At 10σ the kernel is already exp(−50), which is "
            "next to 0.",
            "So the matrix has ones on the diagonal, and zeros elsewhere.",
        ]
    ),
    "possible_gram": Solution(
        [
            "A Gram matrix is symmetric, which rules out b. It also has vᵀKv ≥ 0 for every v.",
            "For a, v = (1, −1) gives 1 − 2 − 2 + 1 = −2.",
            "For d, φ(x)·φ(x) = 0 makes φ(x) = 0, and then φ(x)·φ(z) can't be 1.",
            "For c, φ(x) = (1, 1) and φ(z) = (−1, 0) have the dot products 2, −1 and 1. The answer "
            "is c.",
        ]
    ),
    "sine_claim": Solution(
        [
            "Line 1 is the usual formula for the sine of a difference, and a kernel may be "
            "negative.",
            "But a kernel puts both arguments through *one* map. The map of x would send z to [sin "
            "z, cos z], and line 2 uses [cos z, −sin z]. The answer is b.",
            "No other map can mend it: sin(z − x) = −sin(x − z), and a kernel is symmetric.",
        ]
    ),
    "even_or_odd": Solution(
        [
            "Each class is a mixture of five shapes, so we want a digit to take the label of those "
            "that are near it. That is what the RBF kernel does.",
            "With σ = 1, a nearest neighbour at 1.2 counts about 0.49, and a random digit at 3 "
            "about 0.01. So near digits vote, and far ones hardly do.",
            "Cross-validation on the training digits agrees: of σ = 0.5, 1, 2 and 4, it puts 1 "
            "first. The test digits play no part in that choice, so their score is a fair one.",
            "Training compares the training digits with each other. Predicting compares each test "
            "digit with them, by the same kernel, since the counts were learnt for its features.",
            "Each training digit votes for its own label, as often as it was a mistake. With η = 1 "
            "that is `K_test @ (alpha * y_train)`, and then the bias.",
        ],
        [even_or_odd],
    ),
    "sums_and_products": Solution(
        [
            "To show that a function is a kernel, we find its features. All that we have is that k₁ "
            "and k₂ have some: (e).",
            "Adding two sums makes one longer sum (h), and so one longer list of features (a).",
            "Multiplying two sums gives a term for every pair (c). Each term splits into something "
            "of x times the same thing of z (j), so each is a feature (f).",
            "The two branches may come in either order, and (d) joins them.",
            "Adding the features (b) gives cross terms that the sum lacks. Pairing them off (i) "
            "loses terms that the product has. And k₁k₂ multiplies Gram matrices entry by entry, "
            "not as (g) says.",
        ]
    ),
    "shares_wrong": Solution(
        [
            "The training digits are fitted, and the held-out ones are guessed. That is what "
            "labels drawn by tossing a coin would give.",
            "`X = X[order]` moves the rows and leaves the labels behind, so each digit gets the "
            "label of some other digit.",
            "One `order` must index both `X` and `y`.",
        ],
        [shares_wrong],
    ),
    "fits_but_guesses": Solution(
        [
            "The training curve reaches 0. So the kernel can separate the digits, and more epochs "
            "would change nothing.",
            "The held-out curve stays near 50 %, which is guessing. Reversed signs would put it "
            "near 100 %.",
            "So the perceptron has memorised labels that say nothing about the digits. The answer "
            "is d.",
        ]
    ),
}
