"""Chapter 10: regression, principal components and clustering with kernels."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from autograder.chapters.common.draw import rate, signed
from autograder.checking import Choice, Example, Function, Mistake, Number
from autograder.checking.values import close, numbers
from course_lib._types import Array
from course_lib.kernels import centre_gram, cluster_distances, principal_coordinates

Cases = Iterator[tuple[Any, ...]]

_LINE = np.outer([0.0, 1, 5], [0, 1, 5])


def tube_loss(t: Array, f: Array, epsilon: float) -> Array:
    return np.maximum(0, np.abs(t - f) - epsilon)


def _tube_cases(rng: np.random.Generator) -> Cases:
    for n in range(1, 11):
        yield signed(rng, n), signed(rng, n), rate(rng)
    yield signed(rng, 4), signed(rng, 4), 0.0
    yield signed(rng, 4), signed(rng, 4), 4.5


def _gram(rng: np.random.Generator, rows: int) -> Array:
    """Of full rank, off centre, and with a different length for each example."""
    phi = signed(rng, rows, rows + 1) + rng.uniform(0.2, 0.9, rows + 1).round(2)
    return phi @ phi.T


def _cluster_cases(rng: np.random.Generator) -> Cases:
    for rows, clusters in [(3, 2), (4, 1), (3, 3), (5, 2), (6, 3), (7, 2), (9, 4), (11, 3)]:
        labels = [*range(clusters), *rng.integers(clusters, size=rows - clusters)]
        yield _gram(rng, rows), rng.permutation(labels), clusters


_TUBE_LOSS = Function(
    name="tube_loss",
    reference=tube_loss,
    examples=[Example((np.array([1.0, 2, 3]), np.array([1.25, 4, 2]), 0.5))],
    cases=_tube_cases,
    hints=[
        "Take the size of each error, forgive ε of it, and don't let the result go below 0.",
        "`np.maximum(0, v)` compares element by element. `np.max` does something else.",
    ],
    mistakes=[
        Mistake(
            "one_side",
            "You charge only for targets above the tube. Take the absolute error.",
            lambda t, f, e: np.maximum(0, t - f - e),
        ),
        Mistake(
            "other_side",
            "You charge only for targets below the tube. Take the absolute error.",
            lambda t, f, e: np.maximum(0, f - t - e),
        ),
        Mistake(
            "no_floor",
            "Rows inside your tube earn a reward. Their loss is 0, and never less.",
            lambda t, f, e: np.abs(t - f) - e,
        ),
        Mistake(
            "from_the_centre",
            "Outside the tube you charge the whole error. Measure from the tube's edge.",
            lambda t, f, e: np.abs(t - f) * (np.abs(t - f) > e),
        ),
        Mistake(
            "epsilon_inside",
            "You subtract ε inside the absolute value. Take |t − f| first.",
            lambda t, f, e: np.abs(t - f - e),
        ),
        Mistake(
            "half_epsilon",
            "Your tube is ε wide in all. It reaches ε to *each* side.",
            lambda t, f, e: np.maximum(0, np.abs(t - f) - e / 2),
        ),
        Mistake(
            "squared",
            "You square the error. This loss grows in a straight line, as the hinge does.",
            lambda t, f, e: np.maximum(0, (t - f) ** 2 - e),
        ),
        Mistake(
            "summed",
            "You add the losses up. Return one for each row.",
            lambda t, f, e: np.maximum(0, np.abs(t - f) - e).sum(),
        ),
    ],
)


def _centred_in_place(K: Array) -> Array:
    for i, j in np.ndindex(K.shape):
        K[i, j] += K.mean() - K[i].mean() - K[:, j].mean()
    return K


_CENTRE_GRAM = Function(
    name="centre_gram",
    reference=centre_gram,
    examples=[Example((_LINE,))],
    cases=lambda rng: ((_gram(rng, rows),) for rows in range(1, 10)),
    hints=[
        "You need three means: of each row, of each column, and of the whole matrix.",
        "`K.mean(axis=1)` has shape (m,), so NumPy lines it up with the *columns*. To subtract it "
        "from the rows, give it shape (m, 1) with `[:, None]`.",
    ],
    mistakes=[
        Mistake(
            "columns_only",
            "You centre the columns, as for a table of data. Both φs need centring.",
            lambda K: K - K.mean(axis=0),
        ),
        Mistake(
            "columns_twice",
            "Your row means are subtracted from the columns. Give them shape (m, 1).",
            lambda K: K - 2 * K.mean(axis=0) + K.mean(),
        ),
        Mistake(
            "no_grand_mean",
            "You leave out the last term, μ·μ, which is the mean of all of K.",
            lambda K: K - K.mean(axis=0) - K.mean(axis=1)[:, None],
        ),
        Mistake(
            "grand_mean_subtracted",
            "You subtract the mean of all of K. It comes from (−μ)·(−μ), so it is added.",
            lambda K: K - K.mean(axis=0) - K.mean(axis=1)[:, None] - K.mean(),
        ),
        Mistake(
            "grand_sum_over_m",
            "You divide the last sum by m. It has m² terms.",
            lambda K: K - K.mean(axis=0) - K.mean(axis=1)[:, None] + K.sum() / len(K),
        ),
        Mistake(
            "in_place",
            "You overwrite K while you still need its means. Fill a new matrix.",
            _centred_in_place,
        ),
        Mistake(
            "grand_mean_only",
            "You subtract one number from every entry. Each row and column has its own mean.",
            lambda K: K - K.mean(),
        ),
        Mistake(
            "sums",
            "You use sums. μ is a mean, so divide by the number of terms.",
            lambda K: K - K.sum(axis=0) - K.sum(axis=1)[:, None] + K.sum(),
        ),
    ],
)


def _same_but_for_signs(got: Array, expected: Array) -> Array:
    """Which columns agree, as they are or negated."""
    return np.asarray(close(got, expected).all(axis=0) | close(-got, expected).all(axis=0))


def _verify_coordinates(result: Any, K: Array, count: int) -> str | None:
    got, expected = numbers(result), principal_coordinates(K, count)
    if got.shape != expected.shape:
        return f"Your result should have shape {expected.shape}, but it has shape {got.shape}."
    for column in np.flatnonzero(~_same_but_for_signs(got, expected)):
        wanted = (expected[:, column].round(4) + 0).tolist()
        return f"Column {column} should be {wanted}, or that negated."
    return None


def _wrong_axes(name: str, message: str, pick: Callable[[Array, Array], Array]) -> Mistake:
    """`pick` makes all the columns, from the eigenvalues and eigenvectors in `eigh`'s order."""

    def code(K: Array, count: int) -> Array:
        values, vectors = np.linalg.eigh(K if name == "not_centred" else centre_gram(K))
        return pick(np.abs(values), vectors)[:, :count]

    def recognise(result: Any, K: Array, count: int) -> bool:
        got, made = numbers(result), code(K, count)
        if got.shape != made.shape or np.array_equal(K, _LINE):  # its spare axes are arbitrary
            return got.shape == made.shape
        # Each eigenvector's sign is arbitrary, and the root of a rounded 0 may be NaN.
        return np.allclose(np.abs(np.nan_to_num(got)), np.abs(made), atol=1e-5)

    return Mistake(name, message, code, recognise)


def _in_rising_order(K: Array, count: int) -> Array:
    values, vectors = np.linalg.eigh(centre_gram(K))
    return vectors[:, -count:] * np.sqrt(values[-count:])


_PRINCIPAL_COORDINATES = Function(
    name="principal_coordinates",
    reference=principal_coordinates,
    examples=[Example((_LINE, 1))],
    cases=lambda rng: ((_gram(rng, rows), 1 + rows % 3) for rows in range(4, 12)),
    verify=_verify_coordinates,
    hints=[
        "Centre K, call `np.linalg.eigh`, and keep the `count` largest eigenvalues.",
        "`values[::-1]` and `vectors[:, ::-1]` put the largest first. Reverse both.",
        "`vectors * np.sqrt(values)` scales each column by its own root. Cut both down first.",
    ],
    mistakes=[
        _wrong_axes(
            "not_centred",
            "You use K as it comes. Centre it first, or the first axis chases the mean.",
            lambda values, vectors: (vectors * np.sqrt(values))[:, ::-1],
        ),
        _wrong_axes(
            "smallest",
            "You keep the smallest eigenvalues. `eigh` puts the largest *last*.",
            lambda values, vectors: vectors * np.sqrt(values),
        ),
        _wrong_axes(
            "minus_zero",
            "Your first column has the smallest eigenvalue. Index −0 is 0, and the last is −1.",
            lambda values, vectors: (vectors * np.sqrt(values))[:, -np.arange(len(values))],
        ),
        _wrong_axes(
            "unscaled",
            "You return the eigenvectors as they are. Scale each by the root of its eigenvalue.",
            lambda values, vectors: vectors[:, ::-1],
        ),
        _wrong_axes(
            "no_root",
            "You scale by λ. The *squares* of a column sum to λ, so scale by √λ.",
            lambda values, vectors: (vectors * values)[:, ::-1],
        ),
        _wrong_axes(
            "coefficients",
            "You divide by √λ, which gives the axis's coefficients c. The coordinates are √λ·u.",
            lambda values, vectors: vectors[:, ::-1] / np.sqrt(values[::-1] + 1e-30),
        ),
        _wrong_axes(
            "rows",
            "You take rows of the eigenvector matrix. Each eigenvector is a *column*.",
            lambda values, vectors: (vectors.T * np.sqrt(values))[:, ::-1],
        ),
        _wrong_axes(
            "values_reversed_only",
            "You reverse the eigenvalues, but not the columns of the eigenvectors with them.",
            lambda values, vectors: vectors * np.sqrt(values[::-1]),
        ),
        Mistake(
            "rising_order",
            "You have the right columns in the wrong order. The largest eigenvalue's goes first.",
            _in_rising_order,
            lambda result, K, count: not _verify_coordinates(numbers(result)[:, ::-1], K, count),
        ),
    ],
)


def _from_terms(combine: Callable[..., Array]) -> Callable[..., Array]:
    """`combine` gets K[i, i], the mean of K from i to the cluster, and the cluster's own block."""

    def code(K: Array, labels: Array, clusters: int) -> Array:
        members = (labels == c for c in range(clusters))
        return np.column_stack(
            [combine(np.diag(K), K[:, m].mean(axis=1), K[np.ix_(m, m)]) for m in members]
        )

    return code


_CLUSTER_DISTANCES = Function(
    name="cluster_distances",
    reference=cluster_distances,
    examples=[Example((_LINE, np.array([0.0, 0, 1]), 2))],
    cases=_cluster_cases,
    hints=[
        "Make one column for each cluster c. `members = labels == c` marks its examples.",
        "The three terms are `np.diag(K)`, the row means of `K[:, members]`, and one number.",
        "That number is the mean of `K[members][:, members]`. Beware: `K[members, members]` picks "
        "only the diagonal.",
    ],
    mistakes=[
        Mistake(
            "no_own_length",
            "You leave out K[i, i]. It can't change the nearest cluster, but the distance needs it.",
            _from_terms(lambda own, cross, block: block.mean() - 2 * cross),
        ),
        Mistake(
            "no_mean_length",
            "You leave out the last term, the squared length of the cluster's mean.",
            _from_terms(lambda own, cross, block: own - 2 * cross),
        ),
        Mistake(
            "no_two",
            "Your middle term has lost its 2: ‖a − μ‖² is a·a − 2a·μ + μ·μ.",
            _from_terms(lambda own, cross, block: own - cross + block.mean()),
        ),
        Mistake(
            "diagonal_block",
            "Your last term uses only the diagonal. μ·μ takes every *pair* of members.",
            _from_terms(lambda own, cross, block: own - 2 * cross + np.diag(block).mean()),
        ),
        Mistake(
            "all_rows",
            "Your last term is the mean of all of K. Take only the pairs within the cluster.",
            lambda K, labels, clusters: _from_terms(
                lambda own, cross, block: own - 2 * cross + K.mean()
            )(K, labels, clusters),
        ),
        Mistake(
            "size_not_squared",
            "You divide the last term by the cluster's size. It has the size *squared* pairs.",
            _from_terms(lambda own, cross, block: own - 2 * cross + block.sum() / len(block)),
        ),
        Mistake(
            "sums",
            "You add over the members without dividing. The centre is their mean.",
            _from_terms(lambda own, cross, block: own - 2 * len(block) * cross + block.sum()),
        ),
        Mistake(
            "rooted",
            "You take a square root. Return the squared distances.",
            _from_terms(lambda own, cross, block: np.abs(own - 2 * cross + block.mean()) ** 0.5),
        ),
    ],
)

_QUESTIONS = [
    Choice(
        name="widest_tube",
        right="d",
        wrong={
            "a": ("interpolates", "Following the points would need a large w. What would it gain?"),
            "b": ("inside_counts", "A row strictly inside the tube has no loss. What is its β?"),
            "c": ("no_solution", "A wider tube is easier to satisfy, not harder. Try w = 0."),
        },
        hints=["What is the least that ½‖w‖² can be, and does any row then have a loss?"],
        insight="With nothing to pull on it, f is as flat as it can be.",
    ),
    Choice(
        name="plain_k_means",
        right="b",
        wrong={
            "a": (
                "finds_ring",
                "Where is the mean of the ring, and where is the mean of the disc?",
            ),
            "c": (
                "curved",
                "Each point goes to the nearer of two means. Where are both equally near?",
            ),
            "d": ("one_cluster", "Each of two different means is the nearer one for some points."),
        },
        hints=["What shape is the set of points that are equally far from two means?"],
        insight="The border between two means is always flat, in whatever space they lie.",
    ),
    Number(
        name="most_outside",
        value=lambda: 1 / 0.04,
        digits=0,
        hints=["What is α for a row outside the sphere, and what do all the αs add up to?"],
        mistakes=[
            Mistake("c_as_share", "C is not a share of the rows. It caps each α.", lambda: 8),
            Mistake("all", "Then the αs would add up to 8. What must they add up to?", lambda: 200),
            Mistake("inside", "That is how many must be inside, or on the surface.", lambda: 175),
            Mistake("nu", "That is ν, the share. How many rows is it?", lambda: 0.125),
        ],
        insight="Each row outside takes C of a total of 1, so there can be at most 1/C of them.",
    ),
]

EXERCISES = [_TUBE_LOSS, _CENTRE_GRAM, _PRINCIPAL_COORDINATES, _CLUSTER_DISTANCES, *_QUESTIONS]
