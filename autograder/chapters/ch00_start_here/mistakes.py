"""A plain right answer to each function, and the slips that learners make in it."""

from autograder.checking import Slip, made_in
from course_lib._types import Array


def weighted_sum(w: Array, b: float, x: Array) -> float:
    return w @ x + b


WEIGHTED_SUM = made_in(
    weighted_sum,
    Slip("no_bias", {" + b": ""}, "The bias `b` is missing from your sum."),
    Slip("not_summed", {"@": "*"}, "`w * x` multiplies element by element, and adds nothing up."),
    Slip("bias_each", {" b\n": " b * len(x)\n"},
         "You add the bias once for every input. It is added once in all."),
    Slip("bias_subtracted", {"+": "-"},
         "You subtract the bias, as one would a threshold. In this course it is added."),
    Slip("two_inputs_only", {"w @ x": "w[0] * x[0] + w[1] * x[1]"},
         "You use only the first two inputs. A unit can have any number."),
)  # fmt: skip


def layer_sums(W: Array, b: Array, X: Array) -> Array:
    return X @ W.T + b


LAYER_SUMS = made_in(
    layer_sums,
    Slip("no_bias", {" + b": ""}, "The biases `b` are missing."),
    Slip("no_transpose", {".T": ""},
         "`W` has a row for each unit, so `X @ W` pairs the wrong axes."),
    Slip("units_as_rows", {"X @ W.T": "W @ X.T", "+ b": "+ b[:, None]"},
         "You return a row for each unit. The course keeps a row for each example."),
    Slip("inputs_on_the_right", {"X @ W.T": "W @ X.T"},
         "`W @ X.T` has a row for each unit. For a row for each example, `X` goes first."),
    Slip("first_row_only", {"X @": "X[0] @"},
         "You use only the first example. Return a row of sums for each row of `X`."),
    Slip("bias_by_row", {"+ b": "+ b[:, None]"},
         "You add one bias to each row. Each bias belongs to a unit, and so to a column."),
    Slip("elementwise", {"@ W.T": "* W"},
         "`*` multiplies element by element. The matrix product is `@`."),
)  # fmt: skip
