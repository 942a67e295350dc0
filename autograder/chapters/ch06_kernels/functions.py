"""The functions to write."""

import numpy as np

from autograder.chapters.common.draw import signed
from autograder.checking import Example, Function
from course_lib.kernels import dual_perceptron, polynomial_kernel, quadratic_features, rbf_kernel

from . import mistakes
from .cases import HAND_K, HAND_Y, dual_cases, polynomial_cases, rbf_cases, verify_features

_X, _Z = np.array([[1.0, 2.0], [0.0, -1.0]]), np.array([[3.0, -1.0], [1.0, 1.0], [1.0, 2.0]])


EXERCISES = [
    Function(
        name="dual_perceptron",
        reference=dual_perceptron,
        examples=[
            Example((HAND_K, HAND_Y, 0.5, 1)),
            Example((HAND_K, HAND_Y, 0.5, 3)),
            Example(
                (np.ones((2, 2)), np.array([1.0, -1.0]), 2.0, 4)
            ),  # two mistakes in every epoch
        ],
        cases=dual_cases,
        parts=("alpha", "b"),
        hints=[
            "Use two loops: one over at most `max_epochs` epochs, and inside it one over the rows.",
            "The sum over j for row i is `K[i] @ (alpha * y)`. Multiply it by η, and then add b.",
            "If `y[i] * score <= 0`, add 1 to `alpha[i]` and `eta * y[i]` to b. Count each epoch's "
            "mistakes, and `break` after one that has none.",
        ],
        mistakes=mistakes.DUAL_PERCEPTRON,
    ),
    Function(
        name="quadratic_features",
        reference=quadratic_features,
        examples=[Example((np.array([[1.0, 2.0], [3.0, -1.0]]),))],
        cases=lambda rng: ((signed(rng, rows, 2, most=3),) for rows in (1, 3, 4, 5, 8, 12)),
        verify=verify_features,
        hints=[
            "The first inputs of all the rows are the column `X[:, 0]`, and the second are `X[:, 1]`.",
            "The cross term 2·x₁x₂·z₁z₂ is shared equally between φ(x) and φ(z), its 2 included.",
            "Build three columns, and join them with `np.column_stack([..., ..., ...])`.",
        ],
        mistakes=mistakes.QUADRATIC_FEATURES,
    ),
    Function(
        name="polynomial_kernel",
        reference=polynomial_kernel,
        examples=[Example((_X, _Z, 2, 1.0))],
        cases=polynomial_cases,
        hints=[
            "First make the matrix of all the dot products. It has shape (len(X), len(Z)).",
            "That matrix is `X @ Z.T`. Add `c`, and then raise each element to the power with `**`.",
        ],
        mistakes=mistakes.POLYNOMIAL_KERNEL,
    ),
    Function(
        name="rbf_kernel",
        reference=rbf_kernel,
        examples=[Example((_X, _Z, 2.0))],
        cases=rbf_cases,
        hints=[
            "First make the matrix of squared distances, with a row for each x. Two loops will do.",
            "Without loops: `X[:, None, :] - Z[None, :, :]` holds every difference, in shape (m, n, ℓ). "
            "Square it, and sum over the last axis.",
            "Divide by `(2 * sigma**2)`, brackets included, negate, and apply `np.exp`.",
        ],
        mistakes=mistakes.RBF_KERNEL,
    ),
]
