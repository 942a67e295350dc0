"""Chapter 06: feature maps, the polynomial and RBF kernels, and what makes a kernel valid."""

from collections.abc import Callable, Iterator
from math import comb
from typing import Any

import numpy as np

from autograder.chapters.common.draw import shapes, signed
from autograder.checking import Choice, Example, Function, Mistake, Number
from autograder.checking.values import close, numbers
from course_lib._types import Array
from course_lib.kernels import monomial_count, polynomial_kernel, quadratic_features, rbf_kernel
from course_lib.kernels.gram import squared_distances

Cases = Iterator[tuple[Any, ...]]

_X, _Z = np.array([[1.0, 2.0], [0.0, -1.0]]), np.array([[3.0, -1.0], [1.0, 1.0], [1.0, 2.0]])


def _two_sets(rng: np.random.Generator) -> Iterator[tuple[Array, Array]]:
    for rows, others, inputs in shapes(rng, 14, axes=3):
        yield signed(rng, rows, inputs, most=1.5), signed(rng, others, inputs, most=1.5)
    yield signed(rng, 3, 1), signed(rng, 1, 1)
    yield signed(rng, 2, 3), signed(rng, 3, 3)
    same = signed(rng, 4, 3)
    yield same, same


def _polynomial_cases(rng: np.random.Generator) -> Cases:
    for n, (X, Z) in enumerate(_two_sets(rng)):
        yield X, Z, 1 + (n + 2) % 5, [0.5, 0.0, 1.5, 3.0][n % 4]


def _rbf_cases(rng: np.random.Generator) -> Cases:
    for X, Z in _two_sets(rng):
        yield X, Z, float(rng.choice([0.6, 0.8, 1.3, 1.7, 3.0]))


def _verify_features(result: Any, X: Array) -> str | None:
    phi = numbers(result)
    if phi.ndim != 2 or len(phi) != len(X):
        return (
            f"Your result has shape {phi.shape}. It needs a row of features for each of the "
            f"{len(X)} rows of `X`; `np.column_stack` makes one from a list of columns."
        )
    got, expected = phi @ phi.T, (X @ X.T) ** 2
    for i, j in np.argwhere(~close(got, expected)):
        return (
            f"For x = `X[{i}]` and z = `X[{j}]`, (x·z)² is {expected[i, j]:.6g}, "
            f"but your φ(x)·φ(z) is {got[i, j]:.6g}."
        )
    return None


def _wrong_map(name: str, message: str, columns: Callable[[Array, Array], list[Array]]) -> Mistake:
    """A mistake that is known by its dot products, in whatever order the features come."""

    def code(X: Array) -> Array:
        return np.column_stack(columns(*X.T))

    def recognise(result: Any, X: Array) -> bool:
        got, made = numbers(result), code(X)
        return np.allclose(got @ got.T, made @ made.T, equal_nan=True)

    return Mistake(name, message, code, recognise)


_QUADRATIC_FEATURES = Function(
    name="quadratic_features",
    reference=quadratic_features,
    examples=[Example((np.array([[1.0, 2.0], [3.0, -1.0]]),))],
    cases=lambda rng: ((signed(rng, rows, 2, most=3),) for rows in (1, 3, 4, 5, 8, 12)),
    verify=_verify_features,
    hints=[
        "The first inputs of all the rows are the column `X[:, 0]`, and the second are `X[:, 1]`.",
        "The cross term 2·x₁x₂·z₁z₂ is shared equally between φ(x) and φ(z), its 2 included.",
        "Build three columns, and join them with `np.column_stack([..., ..., ...])`.",
    ],
    mistakes=[
        _wrong_map(
            "no_root_two",
            "Your cross term counts once, and (x·z)² holds it twice. Scale that feature.",
            lambda a, b: [a * a, b * b, a * b],
        ),
        _wrong_map(
            "two",
            "A factor 2 in φ(x) meets a factor 2 in φ(z), and makes 4. Each takes √2.",
            lambda a, b: [a * a, b * b, 2 * a * b],
        ),
        _wrong_map(
            "no_cross_term",
            "You square each input, but (x·z)² has a cross term too, with x₁x₂ in it.",
            lambda a, b: [a * a, b * b],
        ),
        _wrong_map(
            "root_of_all",
            "Your square root covers too much. Only the 2 is under it: √2 · x₁ · x₂.",
            lambda a, b: [a * a, b * b, np.sqrt(np.where(a * b < 0, np.nan, 2 * a * b))],
        ),
        _wrong_map(
            "with_constant",
            "Those are the features of (x·z + 1)². Here every term has degree exactly 2.",
            lambda a, b: [a * a, b * b, 2**0.5 * a * b, 2**0.5 * a, 2**0.5 * b, a**0],
        ),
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
            lambda result, X: _verify_features(numbers(result).T, X) is None,
        ),
    ],
)

_TRANSPOSED = "Your matrix has a row for each z. It needs a row for each x."
_IGNORES_Z = "You compare `X` with itself. The columns belong to the rows of `Z`."

_POLYNOMIAL_KERNEL = Function(
    name="polynomial_kernel",
    reference=polynomial_kernel,
    examples=[Example((_X, _Z, 2, 1.0))],
    cases=_polynomial_cases,
    hints=[
        "First make the matrix of all the dot products. It has shape (len(X), len(Z)).",
        "That matrix is `X @ Z.T`. Add `c`, and then raise each element to the power with `**`.",
    ],
    mistakes=[
        Mistake(
            "constant_outside",
            "You add c after taking the power. It goes inside the brackets.",
            lambda X, Z, d, c: (X @ Z.T) ** d + c,
        ),
        Mistake(
            "brackets",
            "Only c is raised to the power. Put x·z + c in brackets.",
            lambda X, Z, d, c: X @ Z.T + c**d,
        ),
        Mistake(
            "no_constant",
            "You leave out c, and with it all the terms of lower degree.",
            lambda X, Z, d, c: (X @ Z.T) ** d,
        ),
        Mistake(
            "constant_one",
            "You always add 1. Add the argument `c`.",
            lambda X, Z, d, c: (X @ Z.T + 1) ** d,
        ),
        Mistake(
            "root_of_constant",
            "You add √c. Each example has the input √c, so their dot product gains c.",
            lambda X, Z, d, c: (X @ Z.T + c**0.5) ** d,
        ),
        Mistake(
            "always_squared",
            "You always square. Use the argument `degree`.",
            lambda X, Z, d, c: (X @ Z.T + c) ** 2,
        ),
        Mistake(
            "z_not_transposed",
            "`X @ Z` takes dot products with the *columns* of `Z`. Its examples are rows: use `Z.T`.",
            lambda X, Z, d, c: (X @ Z + c) ** d,
        ),
        Mistake("transposed", _TRANSPOSED, lambda X, Z, d, c: (Z @ X.T + c) ** d),
        Mistake("ignores_z", _IGNORES_Z, lambda X, Z, d, c: (X @ X.T + c) ** d),
    ],
)


def _of_distance(formula: Callable[[Array, float], Array]) -> Callable[..., Array]:
    """A kernel from a formula in the squared distances and σ."""
    return lambda X, Z, sigma: formula(squared_distances(X, Z), sigma)


_gaussian = _of_distance(lambda D, s: np.exp(-D / (2 * s**2)))

_RBF_KERNEL = Function(
    name="rbf_kernel",
    reference=rbf_kernel,
    examples=[Example((_X, _Z, 2.0))],
    cases=_rbf_cases,
    hints=[
        "First make the matrix of squared distances, with a row for each x. Two loops will do.",
        "Without loops: `X[:, None, :] - Z[None, :, :]` holds every difference, in shape (m, n, ℓ). "
        "Square it, and sum over the last axis.",
        "Divide by `(2 * sigma**2)`, brackets included, negate, and apply `np.exp`.",
    ],
    mistakes=[
        Mistake(
            "not_squared",
            "You use the distance, which gives the exponential kernel. The Gaussian squares it.",
            _of_distance(lambda D, s: np.exp(-np.sqrt(D) / (2 * s**2))),
        ),
        Mistake(
            "no_two",
            "You divide by σ². The denominator is 2σ².",
            _of_distance(lambda D, s: np.exp(-D / s**2)),
        ),
        Mistake(
            "sigma_not_squared",
            "You divide by 2σ. The denominator is 2σ².",
            _of_distance(lambda D, s: np.exp(-D / (2 * s))),
        ),
        Mistake(
            "two_squared",
            "You square the 2 as well as σ. The denominator is 2σ², not (2σ)².",
            _of_distance(lambda D, s: np.exp(-D / (2 * s) ** 2)),
        ),
        Mistake(
            "brackets",
            "`/ 2 * sigma**2` *multiplies* by σ². Put the denominator in brackets.",
            _of_distance(lambda D, s: np.exp(-D / 2 * s**2)),
        ),
        Mistake(
            "divided_outside",
            "You divide after `np.exp`. The 2σ² belongs inside it, under the squared distance.",
            _of_distance(lambda D, s: np.exp(-D) / (2 * s**2)),
        ),
        Mistake(
            "no_minus",
            "Your kernel grows with distance. The exponent has a minus sign.",
            _of_distance(lambda D, s: np.exp(D / (2 * s**2))),
        ),
        Mistake(
            "sum_then_square",
            "You add the differences up and then square. Square each one first.",
            lambda X, Z, s: np.exp(-((X[:, None] - Z).sum(axis=2) ** 2) / (2 * s**2)),
        ),
        Mistake(
            "cross_term",
            "Your squared distance has lost a 2: ‖x − z‖² is x·x + z·z − 2x·z.",
            lambda X, Z, s: np.exp(-(squared_distances(X, Z) + X @ Z.T) / (2 * s**2)),
        ),
        Mistake(
            "row_by_row",
            "You need a distance for every *pair* of rows. `X - Z` pairs only first with first, "
            "and so on.",
            lambda X, Z, s: np.exp(-np.sum((X - Z) ** 2, axis=1) / (2 * s**2)),
            lambda result, *_: numbers(result).ndim < 2,
        ),
        Mistake("transposed", _TRANSPOSED, lambda X, Z, s: _gaussian(Z, X, s)),
        Mistake("ignores_z", _IGNORES_Z, lambda X, Z, s: _gaussian(X, X, s)),
    ],
)

_QUESTIONS = [
    Number(
        name="cubic_feature_count",
        value=lambda: monomial_count(5, 3),
        digits=0,
        hints=[
            "Here ℓ = 5 and d = 3. How many stars are there, and how many bars?",
            "The top of the fraction has three factors, from 5 upward. The bottom is 1 · 2 · 3.",
        ],
        mistakes=[
            Mistake(
                "ordered", "That counts x₁x₂x₃ and x₂x₁x₃ apart. They are equal.", lambda: 5**3
            ),
            Mistake("no_repeats", "You left out products such as x₁²x₂.", lambda: comb(5, 3)),
            Mistake("bar_too_many", "Five inputs need only four bars.", lambda: comb(8, 3)),
            Mistake(
                "no_division",
                "That counts each order of three different inputs. Use the stars and bars.",
                lambda: 5 * 4 * 3,
            ),
            Mistake("swapped", "You have swapped ℓ and d.", lambda: monomial_count(3, 5)),
        ],
        insight="Five inputs have become seven times as many, and it soon gets worse.",
    ),
    Choice(
        name="narrow_kernel",
        right="b",
        wrong={
            "a": ("wide", "That happens when σ is huge, and every distance is small beside it."),
            "c": ("diagonal_too", "Not every entry: how far is an example from itself?"),
            "d": ("linear", "x·z can be negative, or above 1. What values can this kernel take?"),
        },
        hints=["Work out the kernel for a distance of 0, and then for a distance of 100σ."],
        insight="Each example then resembles only itself, so learning it says little about others.",
    ),
    Choice(
        name="possible_gram",
        right="c",
        wrong={
            "a": ("positive_entries", "Positive entries aren't enough. Try v = (1, −1) in vᵀKv."),
            "b": ("asymmetric", "φ(x)·φ(z) and φ(z)·φ(x) are one number. Compare the corners."),
            "d": ("zero_length", "There φ(x)·φ(x) = 0, so φ(x) = 0. What must φ(x)·φ(z) be?"),
        },
        hints=[
            "The diagonal holds two squared lengths. Can a dot product exceed the product of the lengths?"
        ],
        insight="φ(x) = (1, 1) and φ(z) = (−1, 0) give it. A dot product may well be negative.",
    ),
    Choice(
        name="sine_claim",
        right="b",
        wrong={
            "a": ("identity_doubted", "Line 1 is the usual formula for the sine of a difference."),
            "c": ("negative_values", "Kernels may be negative: x·z often is."),
            "d": ("accepted", "Put z = x. Then k(x, x) = ‖φ(x)‖² is 0 for every x. Can that be?"),
        },
        hints=["A kernel is φ(x)·φ(z). Write down the φ of line 2, and apply it to z."],
        insight="A kernel applies the *same* map to both, which is why it must be symmetric.",
    ),
]

EXERCISES = [_QUADRATIC_FEATURES, _POLYNOMIAL_KERNEL, _RBF_KERNEL, *_QUESTIONS]
