"""A plain right answer to each function, and the slips that learners make in it."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from autograder.checking import Mistake, Slip, made_in
from autograder.checking.values import numbers
from course_lib._types import Array
from course_lib.kernels import rbf_kernel

from .cases import LINE, verify_coordinates


def tube_loss(t: Array, f: Array, epsilon: float) -> Array:
    error = np.abs(t - f)
    excess = error - epsilon
    return np.maximum(0, excess)


TUBE_LOSS = made_in(
    tube_loss,
    Slip("one_side", {"np.abs(t - f)": "t - f"},
         "Only targets above the tube get a loss. The error counts on both sides, as |t − f|."),
    Slip("other_side", {"np.abs(t - f)": "f - t"},
         "Only targets below the tube get a loss. The error counts on both sides, as |t − f|."),
    Slip("no_floor", {"np.maximum(0, ": "("},
         "Rows inside your tube earn a reward. Their loss is 0, and never less."),
    Slip("from_the_centre", {"error - epsilon": "np.where(error > epsilon, error, 0)"},
         "Outside the tube your loss is the whole error. Measure from the tube's edge."),
    Slip("epsilon_inside", {" - epsilon": "", "t - f": "t - f - epsilon"},
         "Your loss is the distance from the tube's upper edge, on both sides. Take |t − f| "
         "first, then ε off, and stop at 0."),
    Slip("half_epsilon", {"- epsilon": "- epsilon / 2"},
         "Your tube is ε wide in all. It reaches ε to *each* side."),
    Slip("squared", {"np.abs(t - f)": "(t - f) ** 2"},
         "Your loss grows with the square of the error. This one grows in a straight line, as the "
         "hinge does."),
    Slip("summed", {"excess)": "excess).sum()"},
         "Your result is the total of the losses. Return one for each row."),
)  # fmt: skip


def centre_gram(K: Array) -> Array:
    column_means = K.mean(axis=0)
    row_means = K.mean(axis=1)[:, None]
    grand_mean = K.mean()
    return K - column_means - row_means + grand_mean


def _centred_in_place(K: Array) -> Array:
    for i, j in np.ndindex(K.shape):
        K[i, j] += K.mean() - K[i].mean() - K[:, j].mean()
    return K


CENTRE_GRAM = made_in(
    centre_gram,
    Slip("columns_only", {" - row_means + grand_mean": ""},
         "Only your columns are centred, as for a table of data. Both φs need centring."),
    Slip("columns_twice", {"[:, None]": ""},
         "The column means come off twice, and the row means never. To come off the rows, a "
         "vector of means needs shape (m, 1)."),
    Slip("no_grand_mean", {" + grand_mean": ""},
         "Every entry is short by the mean of all of K. That is the last term, μ·μ."),
    Slip("grand_mean_subtracted", {"+ grand_mean": "- grand_mean"},
         "Every entry is short by twice the mean of all of K. That term comes from (−μ)·(−μ), so "
         "it is added."),
    Slip("grand_sum_over_m", {"K.mean()": "K.sum() / len(K)"},
         "Your last term comes out m times too large. Its sum has m² terms, so it is divided by m²."),
    Mistake(
        "in_place",
        "Your later entries fit the means of a partly centred matrix. Take every mean from K as "
        "it was given, and fill a new matrix.",
        _centred_in_place,
    ),
    Slip("grand_mean_only", {"column_means - row_means + ": ""},
         "Every entry falls by the same number, the mean of K. Each row and column has its own mean."),
    Slip("sums", {"mean(axis=0)": "sum(axis=0)", "mean(axis=1)": "sum(axis=1)", "mean()": "sum()"},
         "Your result has sums of K where the means belong. μ is a mean, so divide by the number "
         "of terms."),
)  # fmt: skip


def principal_coordinates(K: Array, count: int) -> Array:
    centred = centre_gram(K)
    values, vectors = np.linalg.eigh(centred)
    values = values[::-1][:count]
    vectors = vectors[:, ::-1][:, :count]
    return vectors * np.sqrt(values)


def _whatever_the_signs(mistake: Mistake) -> Mistake:
    def recognise(result: Any, K: Array, count: int) -> bool:
        # The root of a rounded 0 may be NaN.
        got, made = np.nan_to_num(numbers(result)), mistake.code(K, count)
        if got.shape != made.shape:
            return False
        if np.array_equal(K, LINE) and mistake.id in ("rows", "values_reversed_only"):
            # These two reach its spare axes, which are arbitrary in all but their length.
            return np.allclose(np.linalg.norm(got), np.linalg.norm(made))
        return np.allclose(np.abs(got), np.abs(made), atol=1e-5)  # each axis has either sign

    return replace(mistake, recognise=recognise)


def _is_reversed(result: Any, K: Array, count: int) -> bool:
    return not verify_coordinates(numbers(result)[:, ::-1], K, count)


# The smallest eigenvalue is 0, and may be rounded to below it: slips that reach it take `abs`.
*_WRONG_AXES, _RISING_ORDER = made_in(
    principal_coordinates,
    Slip("not_centred", {"= centre_gram(K)": "= K"},
         "Your coordinates are those of the uncentred K. Centre it first, or the first axis "
         "chases the mean."),
    Slip("smallest", {"values[::-1]": "abs(values)", "[:, ::-1]": ""},
         "Your columns belong to the smallest eigenvalues. `eigh` puts the largest *last*."),
    Slip("minus_zero",
         {"values[::-1]": "abs(values)[-np.arange(count)]", ":, ::-1": ":, -np.arange(count)"},
         "Your first column belongs to the smallest eigenvalue. If you count from the end, note "
         "that index −0 is 0, and the last is −1."),
    Slip("unscaled", {" * np.sqrt(values)": ""},
         "Your columns are eigenvectors of length 1. Scale each by the root of its eigenvalue."),
    Slip("no_root", {"np.sqrt(values)": "values"},
         "Your columns have length λ. The *squares* of a column sum to λ, so its length is √λ."),
    Slip("coefficients", {"vectors * ": "vectors / "},
         "Your columns have length 1/√λ, like the axis's coefficients c. The coordinates are √λ·u."),
    Slip("rows", {"= vectors": "= vectors.T"},
         "Your columns match rows of the eigenvector matrix. Each eigenvector is a *column*."),
    Slip("values_reversed_only", {"[:, ::-1]": ""},
         "The largest eigenvalues scale the eigenvectors of the smallest. Put the eigenvalues and "
         "the columns in the same order."),
    Slip("rising_order", {"[::-1][:count]": "[-count:]", "[:, ::-1][:, :count]": "[:, -count:]"},
         "You have the right columns in the wrong order. The largest eigenvalue's goes first."),
)  # fmt: skip
PRINCIPAL_COORDINATES = [
    *map(_whatever_the_signs, _WRONG_AXES),
    replace(_RISING_ORDER, recognise=_is_reversed),
]


def cluster_distances(K: Array, labels: Array, clusters: int) -> Array:
    columns = []
    for c in range(clusters):
        members = labels == c
        to_centre = K[:, members].mean(axis=1)
        within = K[members][:, members]
        columns.append(np.diag(K) - 2 * to_centre + within.mean())
    return np.column_stack(columns)


CLUSTER_DISTANCES = made_in(
    cluster_distances,
    Slip("no_own_length", {"np.diag(K) ": ""},
         "Each distance is short by K[i, i]. That term can't change the nearest cluster, but the "
         "distance needs it."),
    Slip("no_mean_length", {" + within.mean()": ""},
         "Each distance is short by μ·μ, the last term. That is the squared length of the cluster's mean."),
    Slip("no_two", {"2 * ": ""},
         "Your middle term comes out half its size. ‖a − μ‖² is a·a − 2a·μ + μ·μ."),
    Slip("diagonal_block", {"[members][:, members]": "[members, members]"},
         "Your last term comes out as the mean of the members' K[j, j]. μ·μ takes every *pair* of "
         "members."),
    Slip("all_rows", {"[members][:, members]": ""},
         "Your last term is the mean of all of K. Take only the pairs within the cluster."),
    Slip("size_not_squared", {"mean()": "sum() / len(within)"},
         "Your last term is too large by a factor of the cluster's size. It is a mean over the "
         "size *squared* pairs."),
    Slip("sums", {"mean(axis=1)": "sum(axis=1)", "mean()": "sum()"},
         "Your distances are to the sum of the members. The centre is their mean."),
    Slip("rooted", {"(columns)": "(np.abs(columns)) ** 0.5"},
         "Your result holds the distances themselves. Return their squares."),
)  # fmt: skip


def _runs(s: str, p: int) -> list[str]:
    return [s[i : i + p] for i in range(len(s) - p + 1)]


def spectrum_kernel(s: str, t: str, p: int) -> int:
    in_s = Counter(_runs(s, p))
    in_t = Counter(_runs(t, p))
    return sum(in_s[run] * in_t[run] for run in in_s)


KINDS = "That is the number of kinds they share. Multiply the two counts of each."
LESSER = "That is what the lesser of each two counts gives. A dot product multiplies them."
SPECTRUM_KERNEL = made_in(
    spectrum_kernel,
    Slip("kinds", {"in_s[run] * in_t[run]": "run in in_t"}, KINDS),
    Slip("lesser", {"in_s[run] * in_t[run]": "min(in_s[run], in_t[run])"}, LESSER),
    Slip("last_run", {" + 1": ""},
         "Your count misses each string's last run. A string of length n has n − p + 1 of them."),
    Slip("short_runs", {" - p + 1": ""},
         "Your count includes pieces shorter than p, from the strings' ends. The last run starts "
         "at n − p."),
    Slip("str_count", {"in_s[run]": "s.count(run)", "in_t[run]": "t.count(run)"},
         'Your count misses runs that overlap themselves. "aa" is twice in "aaa", though '
         "`str.count` finds it once."),
    Slip("str_count_in_one", {"in_t[run]": "t.count(run)"},
         'In t, your count misses runs that overlap themselves. "aa" is twice in "aaa", though '
         "`str.count` finds it once."),
    Slip("repeats", {"in in_s": "in _runs(s, p)"},
         "A run's product counts once for each time that it occurs in s. It should count once."),
    Slip("one_length", {"(t, p)": "(t[: len(s)], p)"},
         "Your count misses the part of t beyond the length of s. The two lengths may differ."),
    Slip("present_only", {"in_t[run]": "(run in t)"},
         "A run counts only once in t, however often it occurs there. It should count each time."),
    Mistake(
        "same_place",
        "Only runs at the same position count in your result. They match wherever they are.",
        lambda s, t, p: sum(u == v for u, v in zip(_runs(s, p), _runs(t, p))),
    ),
    Slip("chunks", {"range(": "range(0, ", ")]": ", p)]"},
         "Only runs that start at every p-th letter count in your result. Runs overlap: one "
         "starts at every letter."),
)  # fmt: skip


def point_set_kernel(A: Array, B: Array, sigma: float) -> float:
    pairs = rbf_kernel(A, B, sigma)
    return pairs.mean()


POINT_SET_KERNEL = made_in(
    point_set_kernel,
    Slip("summed", {"mean()": "sum()"},
         "Your result is the sum over the pairs, not their mean. Larger sets would then resemble "
         "everything more."),
    Slip("one_size", {"mean()": "sum() / len(A)"},
         "Your result is len(B) times too large. The mean is over len(A) × len(B) pairs."),
    Slip("brackets", {"mean()": "sum() / len(A) * len(B)"},
         "Your result is len(B)² times too large. Check the brackets: dividing by a product needs them."),
    Slip("size", {"mean()": "sum() / (A.size * B.size)"},
         "Your result is too small by the number of columns, squared. The number of points is "
         "`len(A)`, whereas `A.size` counts every coordinate."),
    Slip("centres", {"A, B,": "A.mean(axis=0)[None], B.mean(axis=0)[None],"},
         "Your result is the kernel of the two sets' centres. That forgets their shapes: apply "
         "the kernel first, and then take the mean."),
    Slip("in_order", {"return pairs": "return np.diag(pairs)"},
         "Your result pairs only first with first, second with second, and so on. A set has no "
         "order: take every pair."),
    Slip("best_match", {"return pairs": "return pairs.max(axis=1)"},
         "Your result counts only the nearest match of each point of A. That is not even "
         "symmetric: take every pair."),
    Slip("matrix", {".mean()": ""},
         "That compares points with points. Two sets get one number, the mean of these."),
)  # fmt: skip
