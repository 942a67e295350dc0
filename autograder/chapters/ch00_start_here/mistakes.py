"""A plain right answer to each function, and the slips that learners make in it."""

from autograder.checking import Slip, made_in
from course_lib._types import Array


def weighted_sum(w: Array, b: float, x: Array) -> float:
    return w @ x + b


WEIGHTED_SUM = made_in(
    weighted_sum,
    Slip("no_bias", {" + b": ""}, "The bias `b` is missing from your sum."),
    Slip("not_summed", {"@": "*"},
         "You return a number for each input, and not their sum. `*` only multiplies; `@` also "
         "adds up."),
    Slip("bias_each", {" b\n": " b * len(x)\n"},
         "Your sum holds the bias once for every input. It is added once in all."),
    Slip("bias_subtracted", {"+": "-"},
         "Your sum is w·x − b, as if b were a threshold. In this course it is added."),
    Slip("two_inputs_only", {"w @ x": "w[0] * x[0] + w[1] * x[1]"},
         "Only the first two inputs reach your sum. A unit can have any number."),
)  # fmt: skip


def layer_sums(W: Array, b: Array, X: Array) -> Array:
    return X @ W.T + b


LAYER_SUMS = made_in(
    layer_sums,
    Slip("no_bias", {" + b": ""}, "The biases `b` are missing."),
    Slip("no_transpose", {".T": ""},
         "Your units take their weights from the columns of `W`. Each unit is a *row*."),
    Slip("units_as_rows", {"X @ W.T": "W @ X.T", "+ b": "+ b[:, None]"},
         "You return a row for each unit. The course keeps a row for each example."),
    Slip("inputs_on_the_right", {"X @ W.T": "W @ X.T"},
         "Your result has a row for each unit. For a row for each example, `X` goes first."),
    Slip("first_row_only", {"X @": "X[0] @"},
         "You return only the first example's sums. Return a row for each row of `X`."),
    Slip("bias_by_row", {"+ b": "+ b[:, None]"},
         "Each of your rows has one bias. Each bias belongs to a unit, and so to a column."),
    Slip("elementwise", {"@ W.T": "* W"},
         "Your products are not added up over the inputs. `*` only multiplies; the matrix product "
         "is `@`."),
)  # fmt: skip
