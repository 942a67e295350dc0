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
         "You charge only for targets above the tube. Take the absolute error."),
    Slip("other_side", {"np.abs(t - f)": "f - t"},
         "You charge only for targets below the tube. Take the absolute error."),
    Slip("no_floor", {"np.maximum(0, ": "("},
         "Rows inside your tube earn a reward. Their loss is 0, and never less."),
    Slip("from_the_centre", {"error - epsilon": "np.where(error > epsilon, error, 0)"},
         "Outside the tube you charge the whole error. Measure from the tube's edge."),
    Slip("epsilon_inside", {" - epsilon": "", "t - f": "t - f - epsilon"},
         "You subtract ε inside the absolute value. Take |t − f| first."),
    Slip("half_epsilon", {"- epsilon": "- epsilon / 2"},
         "Your tube is ε wide in all. It reaches ε to *each* side."),
    Slip("squared", {"np.abs(t - f)": "(t - f) ** 2"},
         "You square the error. This loss grows in a straight line, as the hinge does."),
    Slip("summed", {"excess)": "excess).sum()"}, "You add the losses up. Return one for each row."),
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
         "You centre the columns, as for a table of data. Both φs need centring."),
    Slip("columns_twice", {"[:, None]": ""},
         "Your row means are subtracted from the columns. Give them shape (m, 1)."),
    Slip("no_grand_mean", {" + grand_mean": ""},
         "You leave out the last term, μ·μ, which is the mean of all of K."),
    Slip("grand_mean_subtracted", {"+ grand_mean": "- grand_mean"},
         "You subtract the mean of all of K. It comes from (−μ)·(−μ), so it is added."),
    Slip("grand_sum_over_m", {"K.mean()": "K.sum() / len(K)"},
         "You divide the last sum by m. It has m² terms."),
    Mistake(
        "in_place",
        "You overwrite K while you still need its means. Fill a new matrix.",
        _centred_in_place,
    ),
    Slip("grand_mean_only", {"column_means - row_means + ": ""},
         "You subtract one number from every entry. Each row and column has its own mean."),
    Slip("sums", {"mean(axis=0)": "sum(axis=0)", "mean(axis=1)": "sum(axis=1)", "mean()": "sum()"},
         "You use sums. μ is a mean, so divide by the number of terms."),
)  # fmt: skip


def principal_coordinates(K: Array, count: int) -> Array:
    centred = centre_gram(K)
    values, vectors = np.linalg.eigh(centred)
    values = values[::-1][:count]
    vectors = vectors[:, ::-1][:, :count]
    return vectors * np.sqrt(values)


def _whatever_the_signs(mistake: Mistake) -> Mistake:
    def recognise(result: Any, K: Array, count: int) -> bool:
        got, made = numbers(result), mistake.code(K, count)
        if got.shape != made.shape or np.array_equal(K, LINE):  # its spare axes are arbitrary
            return got.shape == made.shape
        # Each eigenvector's sign is arbitrary, and the root of a rounded 0 may be NaN.
        return np.allclose(np.abs(np.nan_to_num(got)), np.abs(made), atol=1e-5)

    return replace(mistake, recognise=recognise)


def _is_reversed(result: Any, K: Array, count: int) -> bool:
    return not verify_coordinates(numbers(result)[:, ::-1], K, count)


# The smallest eigenvalue is 0, and may be rounded to below it: slips that reach it take `abs`.
*_WRONG_AXES, _RISING_ORDER = made_in(
    principal_coordinates,
    Slip("not_centred", {"= centre_gram(K)": "= K"},
         "You use K as it comes. Centre it first, or the first axis chases the mean."),
    Slip("smallest", {"values[::-1]": "abs(values)", "[:, ::-1]": ""},
         "You keep the smallest eigenvalues. `eigh` puts the largest *last*."),
    Slip("minus_zero",
         {"values[::-1]": "abs(values)[-np.arange(count)]", ":, ::-1": ":, -np.arange(count)"},
         "Your first column has the smallest eigenvalue. Index −0 is 0, and the last is −1."),
    Slip("unscaled", {" * np.sqrt(values)": ""},
         "You return the eigenvectors as they are. Scale each by the root of its eigenvalue."),
    Slip("no_root", {"np.sqrt(values)": "values"},
         "You scale by λ. The *squares* of a column sum to λ, so scale by √λ."),
    Slip("coefficients", {"vectors * ": "vectors / "},
         "You divide by √λ, which gives the axis's coefficients c. The coordinates are √λ·u."),
    Slip("rows", {"= vectors": "= vectors.T"},
         "You take rows of the eigenvector matrix. Each eigenvector is a *column*."),
    Slip("values_reversed_only", {"[:, ::-1]": ""},
         "You reverse the eigenvalues, but not the columns of the eigenvectors with them."),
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
         "You leave out K[i, i]. It can't change the nearest cluster, but the distance needs it."),
    Slip("no_mean_length", {" + within.mean()": ""},
         "You leave out the last term, the squared length of the cluster's mean."),
    Slip("no_two", {"2 * ": ""}, "Your middle term has lost its 2: ‖a − μ‖² is a·a − 2a·μ + μ·μ."),
    Slip("diagonal_block", {"[members][:, members]": "[members, members]"},
         "Your last term uses only the diagonal. μ·μ takes every *pair* of members."),
    Slip("all_rows", {"[members][:, members]": ""},
         "Your last term is the mean of all of K. Take only the pairs within the cluster."),
    Slip("size_not_squared", {"mean()": "sum() / len(within)"},
         "You divide the last term by the cluster's size. It has the size *squared* pairs."),
    Slip("sums", {"mean(axis=1)": "sum(axis=1)", "mean()": "sum()"},
         "You add over the members without dividing. The centre is their mean."),
    Slip("rooted", {"(columns)": "(np.abs(columns)) ** 0.5"},
         "You take a square root. Return the squared distances."),
)  # fmt: skip


def _runs(s: str, p: int) -> list[str]:
    return [s[i : i + p] for i in range(len(s) - p + 1)]


def spectrum_kernel(s: str, t: str, p: int) -> int:
    in_s = Counter(_runs(s, p))
    in_t = Counter(_runs(t, p))
    return sum(in_s[run] * in_t[run] for run in in_s)


KINDS = "You count the kinds that they share. Multiply the two counts of each."
LESSER = "You take the lesser of two counts. A dot product multiplies them."
SPECTRUM_KERNEL = made_in(
    spectrum_kernel,
    Slip("kinds", {"in_s[run] * in_t[run]": "run in in_t"}, KINDS),
    Slip("lesser", {"in_s[run] * in_t[run]": "min(in_s[run], in_t[run])"}, LESSER),
    Slip("last_run", {" + 1": ""},
         "You miss the last run. A string of length n has n − p + 1 of them."),
    Slip("short_runs", {" - p + 1": ""},
         "You count the short slices at the end too. The last run starts at n − p."),
    Slip("str_count", {"in_s[run]": "s.count(run)", "in_t[run]": "t.count(run)"},
         '`str.count` skips overlaps: it finds "aa" once in "aaa", where there are two.'),
    Slip("str_count_in_one", {"in_t[run]": "t.count(run)"},
         '`str.count` skips overlaps: it finds "aa" once in "aaa". List the runs of t too.'),
    Slip("repeats", {"in in_s": "in _runs(s, p)"},
         "You add a run's product once for each time that it occurs in s. Add it once."),
    Slip("one_length", {"(t, p)": "(t[: len(s)], p)"},
         "You use the length of s for both strings. They may differ."),
    Slip("present_only", {"in_t[run]": "(run in t)"},
         "You ask whether a run occurs in t. It counts once for each time that it does."),
    Mistake(
        "same_place",
        "You compare runs only at the same position. They match wherever they are.",
        lambda s, t, p: sum(u == v for u, v in zip(_runs(s, p), _runs(t, p))),
    ),
    Slip("chunks", {"range(": "range(0, ", ")]": ", p)]"},
         "You cut the string into pieces. Runs overlap: one starts at every letter."),
)  # fmt: skip


def point_set_kernel(A: Array, B: Array, sigma: float) -> float:
    pairs = rbf_kernel(A, B, sigma)
    return pairs.mean()


POINT_SET_KERNEL = made_in(
    point_set_kernel,
    Slip("summed", {"mean()": "sum()"},
         "You add the pairs up, so larger sets resemble everything more. Take the mean."),
    Slip("one_size", {"mean()": "sum() / len(A)"},
         "You divide by the size of one set. There are len(A) × len(B) pairs."),
    Slip("brackets", {"mean()": "sum() / len(A) * len(B)"},
         "`/ len(A) * len(B)` *multiplies* by len(B). Put the denominator in brackets."),
    Slip("size", {"mean()": "sum() / (A.size * B.size)"},
         "`A.size` counts every coordinate. The number of points is `len(A)`."),
    Slip("centres", {"A, B,": "A.mean(axis=0)[None], B.mean(axis=0)[None],"},
         "You compare the sets' centres, which forgets their shapes. Apply the kernel first."),
    Slip("in_order", {"return pairs": "return np.diag(pairs)"},
         "You pair first with first, and so on. A set has no order: take every pair."),
    Slip("best_match", {"return pairs": "return pairs.max(axis=1)"},
         "You match each point with its nearest. That is not even symmetric: take every pair."),
    Slip("matrix", {".mean()": ""},
         "That compares points with points. Two sets get one number, the mean of these."),
)  # fmt: skip
