"""A plain right answer to each function and table, and the slips that learners make in it."""

from typing import Any

import numpy as np

from autograder.checking import Mistake, Slip, made_in
from autograder.checking.values import numbers
from course_lib._types import Array

from .cases import HAND_K, HAND_Y, verify_features


def dual_by_hand() -> dict[str, float]:
    K, y = HAND_K, HAND_Y
    alpha, b, cells = np.zeros(3), 0.0, {}
    for epoch in (1, 2):
        for i in range(3):
            score = K[i] @ (alpha * y) + b
            cells[f"epoch_{epoch}_score_{i + 1}"] = score
            if y[i] * score <= 0:
                alpha[i] += 1
                b += y[i]
    return cells | {"alpha_1": alpha[0], "alpha_2": alpha[1], "alpha_3": alpha[2], "b": b}


_IN_AN_EPOCH = [
    Slip("tie_passes", {"<= 0": "< 0"},
         "You let a score of 0 pass. A tie is a mistake, or learning would never start."),
    Slip("tie_is_negative", {"y[i] * score <= 0": "(score > 0) != (y[i] > 0)"},
         "You read a score of 0 as the label −1. Here it is a mistake for either label."),
    Slip("no_bias", {"+ b": "+ 0 * b"}, "Your score leaves out the bias b."),
    Slip("no_labels", {" * y)": ")"},
         "Your sum leaves out the labels. Example j adds αⱼ·yⱼ·K[i, j] to the score."),
    Slip("own_label", {"* y)": "* y[i])"},
         "Your sum uses yᵢ. Each term takes the label yⱼ of the example that it is for."),
    Slip("stale",
         {"for i in": "before = alpha.copy(), b\n        for i in",
          "@ (alpha": "@ (before[0]",
          "+ b": "+ before[1]"},
         "You score a whole epoch at once. Each row must see the updates made before it."),
    Slip("always", {"y[i] * score <= 0": "True"},
         "You update on every row. Only a mistake changes α and b."),
    Slip("signed_counts", {"] += 1": "] += y[i]"},
         "You add yᵢ to αᵢ. It counts mistakes, so it goes up by 1 for either label."),
]  # fmt: skip
DUAL_BY_HAND = made_in(dual_by_hand, *_IN_AN_EPOCH)


def dual_perceptron(K: Array, y: Array, eta: float, max_epochs: int) -> tuple[Array, float]:
    alpha, b = np.zeros(len(y)), 0.0
    for _ in range(max_epochs):
        mistakes = 0
        for i in range(len(y)):
            score = eta * K[i] @ (alpha * y) + b
            if y[i] * score <= 0:
                alpha[i] += 1
                b += eta * y[i]
                mistakes += 1
        if mistakes == 0:
            break
    return alpha, b


DUAL_PERCEPTRON = made_in(
    dual_perceptron,
    *_IN_AN_EPOCH,
    Slip("eta_in_counts", {"] += 1": "] += eta", "eta * K": "K"},
         "Your α grows by η. It counts mistakes, so it grows by 1."),
    Slip("eta_twice", {"] += 1": "] += eta"},
         "Your α grows by η, and your score multiplies it by η again. It grows by 1."),
    Slip("flag_not_count", {"] +=": "] ="},
         "You set αᵢ to 1. It counts every mistake on row i, so add 1 to it."),
    Slip("bias_in_sum", {"+ b": "+ eta * len(y) * b"},
         "You add b to every term of the sum. It is added once, after the sum."),
    Slip("last_row_decides", {"mistakes == 0": "y[i] * score > 0"},
         "You stop when an epoch's *last* row is right. All its rows must be."),
    Slip("eta_misplaced", {"eta * K": "K"},
         "In your score, η must multiply the sum, and not b, which holds its η already."),
    Slip("eta_ignored", {"eta * K": "K", "eta * y": "y"},
         "You never use η. It scales the sum in the score, and each move of b."),
    Slip("bias_no_eta", {"eta * y": "y"}, "Your bias moves by yᵢ. It moves by η·yᵢ."),
    Slip("frozen_bias", {"b +=": "b += 0 *"},
         "Your bias never moves. Each mistake adds η·yᵢ to it."),
    Slip("one_epoch", {"(max_epochs)": "(1)"},
         "You stop after one epoch. Go on until one has no mistake, or `max_epochs` are done."),
    Slip("no_limit", {"(max_epochs)": "(200)"},
         "You run past `max_epochs`. Stop there, even if there are still mistakes."),
    Slip("extra_epoch", {"(max_epochs)": "(max_epochs + 1)"},
         "You run one epoch too many. `max_epochs` is the most that may run."),
    Slip("first_only", {"mistakes += 1": "mistakes += 1; break"},
         "You leave the epoch at its first mistake. Carry on with the next row."),
)  # fmt: skip


def quadratic_features(X: Array) -> Array:
    x1, x2 = X[:, 0], X[:, 1]
    return np.column_stack([x1**2, x2**2, np.sqrt(2) * x1 * x2])


def _wrong_map(slip: Slip) -> Mistake:
    """A mistake that is known by its dot products, in whatever order the features come."""
    code = made_in(quadratic_features, slip)[0].code

    def recognise(result: Any, X: Array) -> bool:
        got, made = numbers(result), code(X)
        return np.allclose(got @ got.T, made @ made.T, equal_nan=True)

    return Mistake(slip.id, slip.message, code, recognise)


_WRONG_MAPS = [
    Slip("no_root_two", {"np.sqrt(2) * ": ""},
         "Your cross term counts once, and (x·z)² holds it twice. Scale that feature."),
    Slip("two", {"np.sqrt": ""},
         "A factor 2 in φ(x) meets a factor 2 in φ(z), and makes 4. Each takes √2."),
    Slip("no_cross_term", {", np.sqrt(2) * x1 * x2": ""},
         "You square each input, but (x·z)² has a cross term too, with x₁x₂ in it."),
    Slip("root_of_all", {"(2) * x1 * x2": "(2 * x1 * x2)"},
         "Your square root covers too much. Only the 2 is under it: √2 · x₁ · x₂."),
    Slip("with_constant", {"])": ", 2**0.5 * x1, 2**0.5 * x2, x1**0])"},
         "Those are the features of (x·z + 1)². Here every term has degree exactly 2."),
]  # fmt: skip
QUADRATIC_FEATURES = made_in(
    quadratic_features,
    *map(_wrong_map, _WRONG_MAPS),
    Mistake(
        "gram",
        "That is the Gram matrix. Return the features, each row from its own x alone.",
        lambda X: (X @ X.T) ** 2,
        lambda result, X: np.allclose(numbers(result), (X @ X.T) ** 2),
    ),
    Mistake(
        "transposed",
        "Your features run down the rows. Each example needs a row of its own.",
        lambda X: np.array([X[:, 0] ** 2, X[:, 1] ** 2, 2**0.5 * X[:, 0] * X[:, 1]]),
        lambda result, X: verify_features(numbers(result).T, X) is None,
    ),
)


def polynomial_kernel(X: Array, Z: Array, degree: int, c: float) -> Array:
    dots = X @ Z.T
    return (dots + c) ** degree


_TRANSPOSED = Slip("transposed", {"X: Array, Z: Array": "Z, X"},
                   "Your matrix has a row for each z. It needs a row for each x.")  # fmt: skip
_IGNORES_Z = Slip("ignores_z", {"-> Array:": "-> Array:\n    Z = X"},
                  "You compare `X` with itself. The columns belong to the rows of `Z`.")  # fmt: skip
POLYNOMIAL_KERNEL = made_in(
    polynomial_kernel,
    Slip("constant_outside", {" + c": "", "** degree": "** degree + c"},
         "You add c after taking the power. It goes inside the brackets."),
    Slip("brackets", {"(dots": "dots", ") **": " **"},
         "Only c is raised to the power. Put x·z + c in brackets."),
    Slip("no_constant", {" + c": ""},
         "You leave out c, and with it all the terms of lower degree."),
    Slip("constant_one", {"+ c": "+ 1"}, "You always add 1. Add the argument `c`."),
    Slip("root_of_constant", {"+ c": "+ c**0.5"},
         "You add √c. Each example has the input √c, so their dot product gains c."),
    Slip("always_squared", {"** degree": "** 2"}, "You always square. Use the argument `degree`."),
    Slip("z_not_transposed", {".T": ""},
         "`X @ Z` takes dot products with the *columns* of `Z`. Its examples are rows: use `Z.T`."),
    _TRANSPOSED,
    _IGNORES_Z,
)  # fmt: skip


def rbf_kernel(X: Array, Z: Array, sigma: float) -> Array:
    differences = X[:, None, :] - Z[None, :, :]
    squared = np.sum(differences**2, axis=2)
    return np.exp(-squared / (2 * sigma**2))


RBF_KERNEL = made_in(
    rbf_kernel,
    Slip("not_squared", {"-squared": "-np.sqrt(squared)"},
         "You use the distance, which gives the exponential kernel. The Gaussian squares it."),
    Slip("no_two", {"2 * ": ""}, "You divide by σ². The denominator is 2σ²."),
    Slip("sigma_not_squared", {"sigma**2": "sigma"}, "You divide by 2σ. The denominator is 2σ²."),
    Slip("two_squared", {"2 * sigma": "(2 * sigma)"},
         "You square the 2 as well as σ. The denominator is 2σ², not (2σ)²."),
    Slip("brackets", {"(2 * sigma**2)": "2 * sigma**2"},
         "`/ 2 * sigma**2` *multiplies* by σ². Put the denominator in brackets."),
    Slip("divided_outside", {" / ": ") / ", "))\n": ")\n"},
         "You divide after `np.exp`. The 2σ² belongs inside it, under the squared distance."),
    Slip("no_minus", {"(-": "("},
         "Your kernel grows with distance. The exponent has a minus sign."),
    Slip("sum_then_square", {"**2, axis=2)": ", axis=2) ** 2"},
         "You add the differences up and then square. Square each one first."),
    Slip("cross_term", {"axis=2)": "axis=2) + X @ Z.T"},
         "Your squared distance has lost a 2: ‖x − z‖² is x·x + z·z − 2x·z."),
    Mistake(
        "row_by_row",
        "You need a distance for every *pair* of rows. `X - Z` pairs only first with first, "
        "and so on.",
        lambda X, Z, s: np.exp(-np.sum((X - Z) ** 2, axis=1) / (2 * s**2)),
        lambda result, *_: numbers(result).ndim < 2,
    ),
    _TRANSPOSED,
    _IGNORES_Z,
)  # fmt: skip
