"""Chapter 07: the hinge loss, the dual objective, the decision function, the bias, questions."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from autograder.chapters.common.draw import inside, shapes, signed
from autograder.checking import Choice, Example, Function, Mistake, Number
from autograder.exercises._ch07_problems import feasible_point, gram, labels
from course_lib._types import Array
from course_lib.svm import dual_objective, hinge_loss, svm_bias, svm_decision
from course_lib.svm.rules import WALL

Cases = Iterator[tuple[Any, ...]]


def _hinge_cases(rng: np.random.Generator) -> Cases:
    for n, d in shapes(rng, 14):
        yield signed(rng, d), signed(rng, 1)[0], signed(rng, n, d), labels(rng, n)
    yield np.array([0.5]), -1.0, np.array([[4.0], [0], [2], [2]]), np.array([1, -1, 1, -1])


def _dual_cases(rng: np.random.Generator) -> Cases:
    for n in [1, 2, *rng.integers(3, 8, 6)]:
        yield 3 * inside(rng, n), labels(rng, n), gram(rng, n)
        yield feasible_point(rng, n + 2)[:3]


def _decision_cases(rng: np.random.Generator) -> Cases:
    for m, n in shapes(rng, 14):
        alpha = 3 * inside(rng, n) * (rng.random(n) < 0.8)
        yield alpha, labels(rng, n), signed(rng, 1)[0], signed(rng, m, n)


def _bias_cases(rng: np.random.Generator) -> Cases:
    for n in [3, 4, 5, *rng.integers(6, 10, 9)]:
        yield feasible_point(rng, n)
    alpha = np.array([1e-12, 3 - 1e-12, 0.5, 2.5, 1e-4, 1e-4])
    yield alpha, np.array([1, 1, -1, -1, 1, -1]), gram(rng, 6), 3.0


def _edge(alpha: Array, C: float) -> Array:
    return (alpha > WALL) & (alpha < C - WALL)


def _g(alpha: Array, y: Array, K: Array) -> Array:
    return y - K @ (alpha * y)


_HINGE_LOSS = Function(
    name="hinge_loss",
    reference=hinge_loss,
    examples=[
        Example((np.array([1, -1]), 0.5, np.array([[2, 0], [0, 0], [1, 0]]), np.array([1, 1, -1])))
    ],
    cases=_hinge_cases,
    hints=[
        "First compute f for every row, and then multiply each by its own label.",
        "`np.maximum(0, v)` compares each element with 0. `max` and `np.max` do something else.",
    ],
    mistakes=[
        Mistake(
            "bias_outside",
            "Your label multiplies w·x but not b. It multiplies the whole of w·x + b.",
            lambda w, b, X, y: np.maximum(0, 1 - y * (X @ w) - b),
        ),
        Mistake(
            "no_brackets",
            "You compute 1 − y w·x + b. The bias belongs in the brackets: y(w·x + b).",
            lambda w, b, X, y: np.maximum(0, 1 - y * (X @ w) + b),
        ),
        Mistake(
            "no_bias",
            "You leave out the bias: f is w·x + b.",
            lambda w, b, X, y: np.maximum(0, 1 - y * (X @ w)),
        ),
        Mistake(
            "no_label",
            "You treat every row as positive. Multiply f by the row's label.",
            lambda w, b, X, y: np.maximum(0, 1 - (X @ w + b)),
        ),
        Mistake(
            "no_floor",
            "Your loss goes negative. A row beyond its edge earns no credit: it pays 0.",
            lambda w, b, X, y: 1 - y * (X @ w + b),
        ),
        Mistake(
            "no_margin",
            "You charge only for mistakes. A row pays as soon as yf falls below 1.",
            lambda w, b, X, y: np.maximum(0, -y * (X @ w + b)),
        ),
        Mistake(
            "summed",
            "You add the losses up. Return one for each row.",
            lambda w, b, X, y: np.maximum(0, 1 - y * (X @ w + b)).sum(),
        ),
        Mistake(
            "averaged",
            "You average the losses. Return one for each row.",
            lambda w, b, X, y: np.maximum(0, 1 - y * (X @ w + b)).mean(),
        ),
        Mistake(
            "largest",
            "You return only the largest loss. `np.maximum` works element by element.",
            lambda w, b, X, y: np.max(1 - y * (X @ w + b), 0),
        ),
    ],
)

_DUAL_OBJECTIVE = Function(
    name="dual_objective",
    reference=dual_objective,
    examples=[Example((np.array([0.5, 0.5]), np.array([1, -1]), np.array([[2, 1], [1, 3]])))],
    cases=_dual_cases,
    hints=[
        "The double sum runs over every i and every j, with i = j and both orders of each pair.",
        "α and y always appear together. With `v = alpha * y`, the double sum is `v @ K @ v`.",
    ],
    mistakes=[
        Mistake(
            "no_half",
            "Your double sum has lost its ½, which is what ½‖w‖² − ‖w‖² leaves.",
            lambda a, y, K: a.sum() - (a * y) @ K @ (a * y),
        ),
        Mistake(
            "no_labels",
            "Your double sum leaves out the labels: each term has yᵢyⱼ too.",
            lambda a, y, K: a.sum() - a @ K @ a / 2,
        ),
        Mistake(
            "labels_in_first_sum",
            "Your first sum is Σαy. It is Σα, with no labels.",
            lambda a, y, K: a @ y - (a * y) @ K @ (a * y) / 2,
        ),
        Mistake(
            "negated",
            "That is −D, which a library would minimise. Return D itself.",
            lambda a, y, K: (a * y) @ K @ (a * y) / 2 - a.sum(),
        ),
        Mistake(
            "added",
            "You add the double sum. It is subtracted, so that D has a top.",
            lambda a, y, K: a.sum() + (a * y) @ K @ (a * y) / 2,
        ),
        Mistake(
            "diagonal_only",
            "You use only the terms with i = j. The double sum takes every pair.",
            lambda a, y, K: a.sum() - a**2 @ np.diag(K) / 2,
        ),
        Mistake(
            "brackets",
            "`@` and `*` are taken from left to right. Put each `alpha * y` in brackets.",
            lambda a, y, K: a.sum() - a * y @ K @ a * y / 2,
        ),
        Mistake(
            "one_index",
            "You use αy of one row twice. Each term has αᵢyᵢ and αⱼyⱼ: try `@` for `*`.",
            lambda a, y, K: a.sum() - np.sum(a**2 * K) / 2,
        ),
    ],
)

_SVM_DECISION = Function(
    name="svm_decision",
    reference=svm_decision,
    examples=[
        Example((np.array([0.5, 0.5]), np.array([1, -1]), 0.25, np.array([[3, 1], [0, 2], [1, 1]])))
    ],
    cases=_decision_cases,
    hints=[
        "Row t of `K` holds k(x, xᵢ) for test point t and every training row i.",
        "The sum over i is a matrix product of `K` with the vector `alpha * y`. Then add b once.",
    ],
    mistakes=[
        Mistake(
            "sign",
            "You return the predicted label. Return f itself, before the sign is taken.",
            lambda a, y, b, K: np.sign(K @ (a * y) + b),
        ),
        Mistake(
            "transposed",
            "You sum down the columns of `K`. Each test point has a row.",
            lambda a, y, b, K: (a * y) @ K + b,
        ),
        Mistake(
            "no_labels",
            "You leave out the labels, so every support vector pulls f upward.",
            lambda a, y, b, K: K @ a + b,
        ),
        Mistake("no_bias", "You leave out the bias b.", lambda a, y, b, K: K @ (a * y)),
        Mistake(
            "brackets",
            "`K @ alpha * y` is read as `(K @ alpha) * y`. Put `alpha * y` in brackets.",
            lambda a, y, b, K: K @ a * y + b,
        ),
        Mistake(
            "bias_subtracted",
            "You subtract b, as if it were a threshold. A bias is added.",
            lambda a, y, b, K: K @ (a * y) - b,
        ),
        Mistake(
            "bias_in_sum",
            "You add b for every training row. It is added once, after the sum.",
            lambda a, y, b, K: (K * a * y + b).sum(axis=1),
        ),
    ],
)

_SVM_BIAS = Function(
    name="svm_bias",
    reference=svm_bias,
    examples=[
        Example(
            (
                np.array([0.25, 1, 0.75]),
                np.array([1, -1, 1]),
                np.array([[2, 1, 0], [1, 2, 1], [0, 1, 3]]),
                1.0,
            )
        )
    ],
    cases=_bias_cases,
    hints=[
        "Compute g for every row, from all the αs. Only then pick the rows to average over.",
        "`(alpha > 1e-8) & (alpha < C - 1e-8)` is a mask, and `g[mask]` keeps those rows.",
    ],
    mistakes=[
        Mistake(
            "all_support_vectors",
            "You include the rows with α = C. They need not lie on an edge.",
            lambda a, y, K, C: _g(a, y, K)[a > WALL].mean(),
        ),
        Mistake(
            "all_rows",
            "You average over every row. Only those with 0 < α < C lie on an edge.",
            lambda a, y, K, C: _g(a, y, K).mean(),
        ),
        Mistake(
            "first_only",
            "You take b from the first row on an edge. Average over all of them.",
            lambda a, y, K, C: _g(a, y, K)[_edge(a, C)][0],
        ),
        Mistake(
            "negated",
            "You have −b. From Σαyk + b = y, it is the label minus the sum.",
            lambda a, y, K, C: -_g(a, y, K)[_edge(a, C)].mean(),
        ),
        Mistake(
            "brackets",
            "Your sum takes the label yᵢ, where each term needs its own yⱼ. "
            "In `K @ (alpha * y)` the brackets matter.",
            lambda a, y, K, C: (y - K @ a * y)[_edge(a, C)].mean(),
        ),
        Mistake(
            "one_for_label",
            "Your g starts from 1. On its edge a row has f = y, so start from its label.",
            lambda a, y, K, C: (1 - K @ (a * y))[_edge(a, C)].mean(),
        ),
        Mistake(
            "exact_ceiling",
            "You compare α with C exactly. Within 1e-8 of either wall counts as on it.",
            lambda a, y, K, C: _g(a, y, K)[(a > WALL) & (a < C)].mean(),
        ),
        Mistake(
            "edge_rows_in_sum",
            "Your inner sum drops the rows with α = C. They are part of f too.",
            lambda a, y, K, C: _g(a * _edge(a, C), y, K)[_edge(a, C)].mean(),
        ),
        Mistake(
            "exact_walls",
            "You compare α with 0 and C exactly. Within 1e-8 of a wall counts as on it.",
            lambda a, y, K, C: _g(a, y, K)[(a > 0) & (a < C)].mean(),
        ),
    ],
)

_QUESTIONS = [
    Number(
        name="street_width",
        value=lambda: 2 / np.hypot(3, 4),
        digits=2,
        hints=["From one edge to the other, f changes by 2. How far must you walk along w?"],
        mistakes=[
            Mistake("one_side", "That is the margin, from the centre to one edge.", lambda: 1 / 5),
            Mistake("squared", "You divide by ‖w‖². Distances go with ‖w‖.", lambda: 2 / 25),
            Mistake("summed", "‖w‖ is the root of the sum of squares, not 3 + 4.", lambda: 2 / 7),
            Mistake(
                "length",
                "That is ‖w‖, how fast f changes. Over what distance does f change by 2?",
                lambda: 5,
            ),
            Mistake("in_f", "f changes by 2 across the street. How far is that in x?", lambda: 2),
            Mistake("inverted", "A longer w makes f steeper, and the street narrower.", lambda: 10),
        ],
        insight="The street is 2/‖w‖ wide. The bias moves it, and has no part in its width.",
    ),
    Choice(
        name="raising_the_price",
        right="b",
        wrong={
            "a": ("backwards", "C is the price of slack. Does one buy more of what gets dearer?"),
            "c": ("separates", "No slack would mean a line with no mistake. Is there one here?"),
            "d": ("scales_all", "C multiplies only one of P's two terms."),
        },
        hints=["P has two terms that pull against each other. Which one does a large C favour?"],
        insight="A large C gives up width to save slack, as far as the overlap allows.",
    ),
    Number(
        name="two_point_alpha",
        value=lambda: 2 / (3**2 + 4**2),
        digits=3,
        hints=[
            "Call the common value a. The first sum is 2a, and the double sum has four terms.",
            "The double sum is a²(K₁₁ − 2K₁₂ + K₂₂). Set the derivative of D in a to zero.",
        ],
        mistakes=[
            Mistake(
                "factor_two",
                "You are out by a factor of 2. Σα has two terms, and the double sum a ½.",
                lambda: 1 / 25,
            ),
            Mistake(
                "twice", "You are out by a factor of 2. The derivative of ½a² is a.", lambda: 4 / 25
            ),
            Mistake("no_labels", "The two mixed terms have y₁y₂ = −1 in them.", lambda: 2 / 61),
            Mistake("diagonal_only", "You leave out the terms with K₁₂ and K₂₁.", lambda: 2 / 43),
            Mistake("one_mixed_term", "K₁₂ and K₂₁ each have a term.", lambda: 2 / 34),
            Mistake("unsquared", "The double sum is ‖w‖², with its square.", lambda: 2 / 5),
        ],
        insight="So w = α(x₂ − x₁) has length 0.4, and the street is 5 wide: from point to point.",
    ),
    Choice(
        name="reading_alpha",
        right="c",
        wrong={
            "a": ("at_c_is_wrong", "α = C means yf ≤ 1. Could such a row still have yf > 0?"),
            "b": (
                "alpha_is_distance",
                "Both αs lie strictly between 0 and C. Where are such rows?",
            ),
            "d": ("move_anywhere", "Move one into the street. Does its KKT condition still hold?"),
        },
        hints=["For each change, ask whether the same αs still meet all the KKT conditions."],
        insight="Deleting a row with α = 0 changes neither w nor any other row's condition.",
    ),
    Choice(
        name="tiny_sigma",
        right="c",
        wrong={
            "a": ("few_vectors", "k between different rows is almost 0. Can one row help another?"),
            "b": ("straight", "That is a very large σ, whose bumps are almost flat."),
            "d": ("cannot_fit", "Each row has a bump to itself, and C lets its α be large enough."),
        },
        hints=["K is almost the identity matrix. What is f at a training row, and far from all?"],
        insight="Each row holds up a bump of its own, and everywhere else f is just b.",
    ),
]

EXERCISES = [_HINGE_LOSS, _DUAL_OBJECTIVE, _SVM_DECISION, _SVM_BIAS, *_QUESTIONS]
