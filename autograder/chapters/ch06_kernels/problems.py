"""The problems: sums and products of kernels, and a perceptron that fits but doesn't learn."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import course_lib
from autograder.checking import Choice, Proof, Repair, Slip, made_in
from autograder.checking.slips import Slipped
from course_lib._types import Array

_SHUFFLE = "X, y = X[order], y[order]"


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


def _small_runs(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    for rows, held, epochs in [(6, 5, 1), (9, 12, 2), (14, 9, 3), (25, 40, 3), (40, 30, 4)]:
        X = rng.normal(size=(rows + held, 2))
        y = np.sign(X[:, 0] * X[:, 1])
        shuffler = np.random.default_rng(rng.integers(2**32))
        yield X[:rows], y[:rows], X[rows:], y[rows:], epochs, shuffler


EXERCISES = [
    Proof(
        name="sums_and_products",
        needs={"e": "", "h": "e", "a": "h", "c": "e", "j": "c", "f": "j", "d": "af"},
        conclusion="d",
        false={
            "b": (
                "features_added",
                "Multiply out (p(x) + q(x))(p(z) + q(z)). It has two terms that k₁ + k₂ lacks.",
            ),
            "g": (
                "matrix_product",
                "k₁k₂ multiplies the two Gram matrices entry by entry. Their matrix product need "
                "not even be symmetric.",
            ),
            "i": (
                "features_paired",
                "Those features give only the terms with r = s. A product of two sums has a term "
                "for every pair.",
            ),
        },
        hints=[
            "Begin with the one statement that only says what a kernel is. The proof then has two "
            "branches, which meet at the end.",
            "Try each claim about features on k₁ = k₂ = x·z in the plane, where you know the "
            "features of the sum and of the product.",
            "The sum takes two statements and the product three. Each names what it rests on.",
        ],
        insight="A sum adds the numbers of features, and a product multiplies them.",
    ),
    Repair(
        name="shares_wrong",
        reference=shares_wrong,
        planted=Slipped(shares_wrong, ((_SHUFFLE, "X = X[order]"),)),
        cases=_small_runs,
        parts=("training shares", "held-out shares"),
        hints=[
            "Section 4 had labels that a kernel could fit, and learn nothing from. Which were they?",
            "Follow one training example through the function. Where is its row, and where its label?",
            "Whatever reorders `X` must reorder `y` in the same way.",
        ],
        mistakes=made_in(
            shares_wrong,
            Slip(
                "not_shuffled",
                {_SHUFFLE: "pass"},
                "Your rows keep their labels, but are trained on in the given order. Keep the shuffle.",
            ),
            Slip(
                "shuffled_apart",
                {_SHUFFLE: "X, y = X[order], rng.permutation(y)"},
                "Your rows and your labels are shuffled in two different orders. Use one for both.",
            ),
            Slip(
                "labels_only",
                {_SHUFFLE: "y = y[order]"},
                "Your labels are shuffled, and your rows are not. They must move together.",
            ),
        ),
        insight="Run the next cell again: the held-out curve now comes down too.",
    ),
    Choice(
        name="fits_but_guesses",
        right="d",
        wrong={
            "a": ("too_wide", "Then the training digits would stay wrong too. Do they?"),
            "b": (
                "too_few_epochs",
                "Once no training digit is wrong, what would another epoch change?",
            ),
            "c": (
                "signs_flipped",
                "A good model with its signs reversed gets nearly *every* digit wrong, not half.",
            ),
        },
        hints=["For each cause, sketch the two curves that it would give. What does 50 % mean?"],
        insight="This kernel can fit any labels, so a training error of 0 is no sign of health.",
    ),
]
