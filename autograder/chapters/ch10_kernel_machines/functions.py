"""The functions to write."""

import numpy as np

from autograder.checking import Example, Function
from course_lib._types import Array
from course_lib.kernels import (
    centre_gram,
    cluster_distances,
    principal_coordinates,
    rbf_kernel,
    spectrum_kernel,
)

from . import cases, mistakes


def tube_loss(t: Array, f: Array, epsilon: float) -> Array:
    return np.maximum(0, np.abs(t - f) - epsilon)


def point_set_kernel(A: Array, B: Array, sigma: float) -> float:
    return float(rbf_kernel(A, B, sigma).mean())


EXERCISES = [
    Function(
        name="tube_loss",
        reference=tube_loss,
        examples=[Example((np.array([1.0, 2, 3]), np.array([1.25, 4, 2]), 0.5))],
        cases=cases.tube_cases,
        hints=[
            "Take the size of each error, forgive ε of it, and don't let the result go below 0.",
            "`np.maximum(0, v)` compares element by element. `np.max` does something else.",
        ],
        mistakes=mistakes.TUBE_LOSS,
    ),
    Function(
        name="centre_gram",
        reference=centre_gram,
        examples=[Example((cases.LINE,))],
        cases=lambda rng: ((cases.gram(rng, rows),) for rows in range(1, 10)),
        hints=[
            "You need three means: of each row, of each column, and of the whole matrix.",
            "`K.mean(axis=1)` has shape (m,), so NumPy lines it up with the *columns*. To subtract it "
            "from the rows, give it shape (m, 1) with `[:, None]`.",
        ],
        mistakes=mistakes.CENTRE_GRAM,
    ),
    Function(
        name="principal_coordinates",
        reference=principal_coordinates,
        examples=[Example((cases.LINE, 1))],
        cases=lambda rng: ((cases.gram(rng, rows), 1 + rows % 3) for rows in range(4, 12)),
        verify=cases.verify_coordinates,
        hints=[
            "Centre K, call `np.linalg.eigh`, and keep the `count` largest eigenvalues.",
            "`values[::-1]` and `vectors[:, ::-1]` put the largest first. Reverse both.",
            "`vectors * np.sqrt(values)` scales each column by its own root. Cut both down first.",
        ],
        mistakes=mistakes.PRINCIPAL_COORDINATES,
    ),
    Function(
        name="cluster_distances",
        reference=cluster_distances,
        examples=[Example((cases.LINE, np.array([0.0, 0, 1]), 2))],
        cases=cases.cluster_cases,
        hints=[
            "Make one column for each cluster c. `members = labels == c` marks its examples.",
            "The three terms are `np.diag(K)`, the row means of `K[:, members]`, and one number.",
            "That number is the mean of `K[members][:, members]`. Beware: `K[members, members]` picks "
            "only the diagonal.",
        ],
        mistakes=mistakes.CLUSTER_DISTANCES,
    ),
    Function(
        name="spectrum_kernel",
        reference=spectrum_kernel,
        examples=[Example(("banana", "ananas", 3))],
        cases=cases.string_cases,
        hints=[
            "List the runs of each string. One of length n has n − p + 1 of them, each `s[i : i + p]`.",
            "`Counter(runs)` counts them, and gives 0 for a run that it has not seen.",
            "For each *different* run of s, multiply its two counts, and add the products up.",
        ],
        mistakes=mistakes.SPECTRUM_KERNEL,
    ),
    Function(
        name="point_set_kernel",
        reference=point_set_kernel,
        examples=[Example((np.array([[0.0, 0], [2, 0]]), np.array([[0.0, 0]]), 2.0))],
        cases=cases.set_cases,
        hints=["`course_lib.rbf_kernel(A, B, sigma)` has one entry for each pair of points."],
        mistakes=mistakes.POINT_SET_KERNEL,
    ),
]
