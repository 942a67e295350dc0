"""A plain right answer to each function and table, and the slips that learners make in it."""

from collections.abc import Callable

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
         "Your α and b stay at 0. The first score is 0, and a tie must count as a mistake, or "
         "learning would never start."),
    Slip("tie_is_negative", {"y[i] * score <= 0": "(score > 0) != (y[i] > 0)"},
         "A score of 0 passes as right in your rows with the label −1. Here it is a mistake for "
         "either label."),
    Slip("no_bias", {"+ b": "+ 0 * b"},
         "Your updates are those of a score with no bias. The score is η times the sum, plus b."),
    Slip("no_labels", {" * y)": ")"},
         "Your scores act as if every label in the sum were +1. Example j adds αⱼ·yⱼ·K[i, j] to "
         "the sum."),
    Slip("own_label", {"* y)": "* y[i])"},
         "Your scores act as if every term of the sum had the label yᵢ. Each takes the label yⱼ "
         "of the example that it is for."),
    Slip("stale",
         {"for i in": "before = alpha.copy(), b\n        for i in",
          "@ (alpha": "@ (before[0]",
          "+ b": "+ before[1]"},
         "Your rows don't see the updates made earlier in the same epoch. Score each row with α "
         "and b as they then stand."),
    Slip("always", {"y[i] * score <= 0": "True"},
         "Every row of yours counts as a mistake, in every epoch. α and b change only if yᵢ "
         "times the score is at most 0."),
    Slip("signed_counts", {"] += 1": "] += y[i]"},
         "Your αᵢ goes down when the label is −1. It counts mistakes, so it goes up by 1 for "
         "either label."),
]  # fmt: skip
# Many ways of working give the same small whole number, so the table names each only as a possibility.
_IN_THE_TABLE = {
    "tie_passes": "That is what you get if a score of 0 passes. A tie is a mistake, and updates α and b.",
    "tie_is_negative": "That is what you get if a score of 0 is read as the label −1. Here it is a "
    "mistake for either label.",
    "no_bias": "That is what you get if the score leaves out b. Add b as it then stands.",
    "no_labels": "That is what you get if the sum leaves out the labels. Example j adds αⱼ·yⱼ·K[i, j].",
    "own_label": "That is what you get if every term takes the label yᵢ. Each takes the label yⱼ of "
    "the example that it is for.",
    "stale": "That is what you get if updates wait for the epoch's end. Each row must see the "
    "updates made before it.",
    "always": "That is what you get if every row updates. Only a mistake changes α and b.",
    "signed_counts": "That is what you get if αᵢ moves by yᵢ. It counts mistakes, so it goes up by 1 "
    "for either label.",
}
DUAL_BY_HAND = made_in(
    dual_by_hand, *(slip._replace(message=_IN_THE_TABLE[slip.id]) for slip in _IN_AN_EPOCH)
)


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
         "Your α is η times the counts. It holds the counts themselves, and η multiplies the sum "
         "in the score."),
    Slip("eta_twice", {"] += 1": "] += eta"},
         "Your α grows by η, and your scores act as if the sum had η twice. α counts mistakes, "
         "so it grows by 1."),
    Slip("flag_not_count", {"] +=": "] ="},
         "Your αᵢ never gets past 1. It counts every mistake on row i, so each adds 1 to it."),
    Slip("bias_in_sum", {"+ b": "+ eta * len(y) * b"},
         "Your scores act as if b were in every term of the sum. It is added once, after the sum."),
    Slip("last_row_decides", {"mistakes == 0": "y[i] * score > 0"},
         "Your run ends when an epoch's *last* row is right. All its rows must be."),
    Slip("eta_misplaced", {"eta * K": "K"},
         "Your scores act as if the sum had no factor η. The score is η · Σⱼ αⱼ·yⱼ·K[i, j] + b."),
    Slip("eta_ignored", {"eta * K": "K", "eta * y": "y"},
         "Your result is that of η = 1, whatever η is. Each mistake moves b by η·yᵢ, and η "
         "multiplies the sum in the score."),
    Slip("bias_no_eta", {"eta * y": "y"}, "Your bias moves by yᵢ. It moves by η·yᵢ."),
    Slip("frozen_bias", {"b +=": "b += 0 *"},
         "Your bias never moves. Each mistake adds η·yᵢ to it."),
    Slip("one_epoch", {"(max_epochs)": "(1)"},
         "Your result is that of a single epoch. Carry α and b on until an epoch has no mistake, "
         "or `max_epochs` are done."),
    Slip("no_limit", {"(max_epochs)": "(200)"},
         "Your result is that of a run past `max_epochs`. Stop there, even if there are still "
         "mistakes."),
    Slip("extra_epoch", {"(max_epochs)": "(max_epochs + 1)"},
         "Your result is that of one epoch too many. `max_epochs` is the most that may run."),
    Slip("first_only", {"mistakes += 1": "mistakes += 1; break"},
         "Each epoch of yours updates on its first mistake only. Carry on with the next row."),
)  # fmt: skip


def quadratic_features(X: Array) -> Array:
    x1, x2 = X[:, 0], X[:, 1]
    return np.column_stack([x1**2, x2**2, np.sqrt(2) * x1 * x2])


def _gives(gram: Callable[[Array], Array]) -> Callable[..., bool]:
    """Knows a wrong map by its dot products, in whatever order the features come."""
    return lambda result, X: np.allclose(
        numbers(result) @ numbers(result).T, gram(X), equal_nan=True
    )


def _with_cross_term(times: int, power: float = 1) -> Callable[[Array], Array]:
    """The Gram matrix of the squares, plus `times` that of the feature (x₁x₂)^power."""

    def gram(X: Array) -> Array:
        cross = (X[:, 0] * X[:, 1]) ** power
        return X**2 @ X.T**2 + times * np.outer(cross, cross)

    return gram


QUADRATIC_FEATURES = made_in(
    quadratic_features,
    Slip("no_root_two", {"np.sqrt(2) * ": ""},
         "Your dot products hold the cross term once, not twice. (x·z)² has 2·x₁x₂·z₁z₂, so "
         "scale that feature.",
         _gives(_with_cross_term(1))),
    Slip("two", {"np.sqrt": ""},
         "Your dot products hold the cross term four times, not twice. A factor in φ(x) meets "
         "the same factor in φ(z), so each takes √2.",
         _gives(_with_cross_term(4))),
    Slip("no_cross_term", {", np.sqrt(2) * x1 * x2": ""},
         "Your dot products lack the cross term. Besides the squares, (x·z)² has a term with "
         "x₁x₂ in it.",
         _gives(_with_cross_term(0))),
    Slip("root_of_all", {"(2) * x1 * x2": "(2 * x1 * x2)"},
         "Your cross feature acts as the root of 2x₁x₂. Only the 2 is under the root: √2 · x₁ · "
         "x₂.",
         _gives(_with_cross_term(2, power=0.5))),
    Slip("with_constant", {"])": ", 2**0.5 * x1, 2**0.5 * x2, x1**0])"},
         "Those are the features of (x·z + 1)². Here every term has degree exactly 2.",
         _gives(lambda X: (X @ X.T + 1) ** 2)),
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
)  # fmt: skip


def polynomial_kernel(X: Array, Z: Array, degree: int, c: float) -> Array:
    dots = X @ Z.T
    return (dots + c) ** degree


_TRANSPOSED = Slip("transposed", {"X: Array, Z: Array": "Z, X"},
                   "Your matrix has a row for each z. It needs a row for each x.")  # fmt: skip
_IGNORES_Z = Slip("ignores_z", {"-> Array:": "-> Array:\n    Z = X"},
                  "Your matrix is that of `X` with itself. The columns belong to the rows of "
                  "`Z`.")  # fmt: skip
POLYNOMIAL_KERNEL = made_in(
    polynomial_kernel,
    Slip("constant_outside", {" + c": "", "** degree": "** degree + c"},
         "Your c lands outside the power. It is added to x·z first, inside the brackets."),
    Slip("brackets", {"(dots": "dots", ") **": " **"},
         "Your values are x·z plus a power of c. The power is of the whole of x·z + c."),
    Slip("no_constant", {" + c": ""},
         "Your values are those of c = 0, with no terms of lower degree. Add `c` to each dot "
         "product."),
    Slip("constant_one", {"+ c": "+ 1"},
         "Your values are those of c = 1, whatever c is. Add the argument `c`."),
    Slip("root_of_constant", {"+ c": "+ c**0.5"},
         "Your dot products gain √c. Each example has the input √c, so their dot product gains c."),
    Slip("always_squared", {"** degree": "** 2"},
         "Your values are those of degree 2, whatever the degree is. The power is the argument "
         "`degree`."),
    Slip("z_not_transposed", {".T": ""},
         "Your dot products are with the *columns* of `Z`. Its examples are rows, so the matrix "
         "is `X @ Z.T`."),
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
         "Your exponent goes with the distance, and not with its square. That is the exponential "
         "kernel: the Gaussian has ‖x − z‖²."),
    Slip("no_two", {"2 * ": ""},
         "Your exponent is twice what it should be. It is −‖x − z‖² over 2σ²."),
    Slip("sigma_not_squared", {"sigma**2": "sigma"},
         "Your exponent is σ times what it should be. The denominator is 2σ²."),
    Slip("two_squared", {"2 * sigma": "(2 * sigma)"},
         "Your exponent is half what it should be. The denominator is 2σ², in which only σ is "
         "squared."),
    Slip("brackets", {"(2 * sigma**2)": "2 * sigma**2"},
         "Your exponent is *multiplied* by σ², and should be divided by it. Keep the whole "
         "denominator together: `/ (2 * sigma**2)`."),
    Slip("divided_outside", {" / ": ") / ", "))\n": ")\n"},
         "Your result is as if 2σ² divided the value, and not the exponent. It belongs inside "
         "`np.exp`, under the squared distance."),
    Slip("no_minus", {"(-": "("},
         "Your kernel grows with distance. The exponent has a minus sign."),
    Slip("sum_then_square", {"**2, axis=2)": ", axis=2) ** 2"},
         "Differences of opposite sign cancel in your distance. Square each one, and then add "
         "them up."),
    Slip("cross_term", {"axis=2)": "axis=2) + X @ Z.T"},
         "Your squared distances are out by x·z. ‖x − z‖² is x·x + z·z − 2x·z."),
    Mistake(
        "row_by_row",
        "Your result is not a matrix. It needs a value for every *pair* of a row of `X` and a "
        "row of `Z`.",
        lambda X, Z, s: np.exp(-np.sum((X - Z) ** 2, axis=1) / (2 * s**2)),
        lambda result, *_: numbers(result).ndim < 2,
    ),
    _TRANSPOSED,
    _IGNORES_Z,
)  # fmt: skip
