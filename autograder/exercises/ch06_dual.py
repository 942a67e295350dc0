"""Chapter 06: the dual perceptron, by hand, in code, and on handwritten digits."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from autograder.chapters.common.held_out import HeldOut
from autograder.checking import Example, Function, Mistake, Table
from course_lib import datasets
from course_lib._types import Array
from course_lib.kernels import dual_perceptron, rbf_kernel

_K, _Y = np.array([[5.0, 1, 1], [1, 1, -1], [1, -1, 2]]), np.array([1.0, -1, -1])

_BY_HAND = {
    "tie_passes": "You let a score of 0 pass. A tie is a mistake, or learning would never start.",
    "tie_is_negative": "You read a score of 0 as the label −1. Here it is a mistake for either label.",
    "no_bias": "Your score leaves out the bias b.",
    "no_labels": "Your sum leaves out the labels. Example j adds αⱼ·yⱼ·K[i, j] to the score.",
    "own_label": "Your sum uses yᵢ. Each term takes the label yⱼ of the example that it is for.",
    "stale": "You score a whole epoch at once. Each row must see the updates made before it.",
    "always": "You update on every row. Only a mistake changes α and b.",
    "signed_counts": "You add yᵢ to αᵢ. It counts mistakes, so it goes up by 1 for either label.",
}
_IN_CODE = {
    "eta_in_counts": "Your α grows by η. It counts mistakes, so it grows by 1.",
    "eta_twice": "Your α grows by η, and your score multiplies it by η again. It grows by 1.",
    "flag_not_count": "You set αᵢ to 1. It counts every mistake on row i, so add 1 to it.",
    "bias_in_sum": "You add b to every term of the sum. It is added once, after the sum.",
    "last_row_decides": "You stop when an epoch's *last* row is right. All its rows must be.",
    "eta_misplaced": "In your score, η must multiply the sum, and not b, which holds its η already.",
    "eta_ignored": "You never use η. It scales the sum in the score, and each move of b.",
    "bias_no_eta": "Your bias moves by yᵢ. It moves by η·yᵢ.",
    "frozen_bias": "Your bias never moves. Each mistake adds η·yᵢ to it.",
    "one_epoch": "You stop after one epoch. Go on until one has no mistake, or `max_epochs` are done.",
    "no_limit": "You run past `max_epochs`. Stop there, even if there are still mistakes.",
    "extra_epoch": "You run one epoch too many. `max_epochs` is the most that may run.",
    "first_only": "You leave the epoch at its first mistake. Carry on with the next row.",
}


def _run(
    K: Array, y: Array, eta: float, epochs: int, slip: str
) -> tuple[Array, float, list[float]]:
    """α, b and every score in turn, from a dual perceptron that makes the named slip."""
    alpha, b, scores = np.zeros(len(y)), 0.0, []
    epochs = {"one_epoch": 1, "no_limit": 200, "extra_epoch": epochs + 1}.get(slip, epochs)
    scale = 1 if slip in ("eta_misplaced", "eta_ignored", "eta_in_counts") else eta
    for _ in range(epochs):
        at_start = alpha.copy(), b
        for i in range(len(y)):
            counts, bias = at_start if slip == "stale" else (alpha, b)
            signs = {"no_labels": 1, "own_label": y[i]}.get(slip, y)
            bias *= {"no_bias": 0, "bias_in_sum": eta * len(y)}.get(slip, 1)
            scores.append(scale * K[i] @ (counts * signs) + bias)
            ties_count = {"tie_passes": False, "tie_is_negative": y[i] > 0}.get(slip, True)
            wrong = y[i] * scores[-1] < 0 or (scores[-1] == 0 and ties_count)
            if wrong or slip == "always":
                steps = {"signed_counts": y[i], "eta_in_counts": eta, "eta_twice": eta}
                alpha[i] = 1 if slip == "flag_not_count" else alpha[i] + steps.get(slip, 1)
                b += y[i] * {"bias_no_eta": 1, "eta_ignored": 1, "frozen_bias": 0}.get(slip, eta)
                if slip == "first_only":
                    break
        if slip == "no_limit" and np.array_equal(alpha, at_start[0]):
            break
        if slip == "last_row_decides" and not wrong:
            break
    return alpha, b, scores


def _perceptron_with(slip: str) -> Callable[..., tuple[Array, float]]:
    return lambda K, y, eta, max_epochs: _run(K, y, eta, max_epochs, slip)[:2]


def _table_with(slip: str) -> Callable[[], dict[str, float]]:
    def cells() -> dict[str, float]:
        alpha, b, scores = _run(_K, _Y, 1.0, 2, slip)
        names = [f"epoch_{epoch}_score_{i}" for epoch in (1, 2) for i in (1, 2, 3)]
        return dict(zip([*names, "alpha_1", "alpha_2", "alpha_3", "b"], [*scores, *alpha, b]))

    return cells


def _cases(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    """Whole numbers make exact ties. All are separable, so a loop without a limit ends too."""
    for n in range(18):
        X = rng.integers(-2, 3, (3 + n // 2, 2 + n % 2)).astype(float)
        side = X @ rng.choice([-2, -1, 1, 2], X.shape[1]) + rng.choice([-1.5, -0.5, 0.5, 1.5])
        K = X @ X.T if n % 3 else (X @ X.T + 1) ** 2
        yield K, np.sign(side), float(rng.choice([0.25, 0.75, 1.5, 4])), [1, 2, 3, 30][n % 4]


_TRAINING_ROWS = 500
_PARITY = HeldOut(lambda: _parity(datasets.digits().y_test), "digits", 0.96)


def _parity(digits: Array) -> Array:
    return np.where(digits % 2 == 0, 1.0, -1.0)


def _digits(rng: np.random.Generator) -> list[tuple[Any, ...]]:
    X_train, X_test, y_train, _ = datasets.digits()
    return [(X_train[:_TRAINING_ROWS], _parity(y_train[:_TRAINING_ROWS]), X_test)]


def even_or_odd(X_train: Array, y_train: Array, X_test: Array) -> Array:
    return _scores(X_train, y_train, X_test)


def _scores(X: Array, y: Array, X_test: Array, sigma: float = 1.0, signed: bool = True) -> Array:
    alpha, b = dual_perceptron(rbf_kernel(X, X, sigma), y, 1.0, 20)
    return rbf_kernel(X_test, X, sigma) @ (alpha * y if signed else alpha) + b


EXERCISES = [
    Table(
        name="dual_by_hand",
        cells=_table_with(""),
        digits=0,
        hints=[
            "Keep α₁, α₂, α₃ and b on paper, and change them straight after each mistake.",
            "With these labels, the score of row i is α₁·K[i, 1] − α₂·K[i, 2] − α₃·K[i, 3] + b.",
            "The first score is 0, which is a mistake. So α₁ and b are both 1 when you reach row 2.",
        ],
        mistakes=[Mistake(slip, message, _table_with(slip)) for slip, message in _BY_HAND.items()],
        insight="You trained a perceptron without ever seeing its inputs.",
    ),
    Function(
        name="dual_perceptron",
        reference=dual_perceptron,
        examples=[Example((_K, _Y, 0.5, 1)), Example((_K, _Y, 0.5, 3))],
        cases=_cases,
        parts=("alpha", "b"),
        hints=[
            "Use two loops: one over at most `max_epochs` epochs, and inside it one over the rows.",
            "The sum over j for row i is `K[i] @ (alpha * y)`. Multiply it by η, and then add b.",
            "If `y[i] * score <= 0`, add 1 to `alpha[i]` and `eta * y[i]` to b. Count each epoch's "
            "mistakes, and `break` after one that has none.",
        ],
        mistakes=[
            Mistake(slip, message, _perceptron_with(slip))
            for slip, message in (_BY_HAND | _IN_CODE).items()
        ],
    ),
    Function(
        name="even_or_odd",
        reference=even_or_odd,
        cases=_digits,
        seeded=False,
        verify=_PARITY.verify,
        measure=_PARITY.measure,
        hints=[
            "You need two matrices from one kernel: training against training to learn, and test "
            "against training to predict.",
            "With η = 1 the scores are `K_test @ (alpha * y_train) + b`.",
            "The RBF kernel with σ = 1 needs only a few epochs. Allow it 20.",
        ],
        mistakes=[
            Mistake(
                "one_class",
                "You give nearly every digit one class. Weight each kernel value by αⱼ *and* yⱼ, "
                "and keep σ near the distances between digits.",
                lambda X, y, X_test: _scores(X, y, X_test, signed=False),
                lambda result, *_: _PARITY.one_sided(result),
            ),
            Mistake(
                "flipped",
                "Your signs are the wrong way round. A score above 0 means even.",
                lambda X, y, X_test: -_scores(X, y, X_test),
                lambda result, *_: _PARITY.accuracy(result) < 0.25,
            ),
            Mistake(
                "guessing",
                "Your scores are little better than guesses. Use one kernel, with the same "
                "settings, for training and for predicting.",
                lambda X, y, X_test: _scores(X, y, X_test)[::-1],
                lambda result, *_: _PARITY.accuracy(result) < 0.7,
            ),
            Mistake(
                "too_flat",
                "A straight boundary does as well. Try a narrower or higher-degree kernel, and "
                "enough epochs.",
                lambda X, y, X_test: _scores(X, y, X_test, sigma=10),
                lambda result, *_: _PARITY.accuracy(result) < 0.9,
            ),
            Mistake(
                "nearly",
                "You are close. Train until an epoch has no mistake, or adjust the kernel.",
                lambda X, y, X_test: _scores(X, y, X_test, sigma=0.1),
                lambda result, *_: _PARITY.accuracy(result) >= 0.9,
            ),
        ],
    ),
]
