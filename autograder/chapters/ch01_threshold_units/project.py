"""The perceptron's whole loop, ending on real digits."""

from typing import Any

import numpy as np

from autograder.chapters.common.draw import Cases
from autograder.checking import Example, Function, Slip, made_in
from course_lib import datasets
from course_lib._types import Array
from course_lib.linear import perceptron_run, threshold_predict


def _reference(X: Array, t: Array, max_epochs: int) -> tuple[Array, float, int]:
    run = perceptron_run(X, t, 0.5, max_epochs)
    return run.w, run.b, len(run.mistakes)


def _cases(rng: np.random.Generator) -> Cases:
    """Every case is separable, so that a loop which ignores `max_epochs` still ends."""
    for n, max_epochs in zip([1, 2, 3, 4, 2, 3, 5, 2, 3, 4], [30, 1, 2, 3, 30, 30, 30, 2, 1, 30]):
        X = rng.integers(-3, 4, (n + 7, n))
        yield X, np.sign(X @ rng.choice([-2, -1, 1, 2], n) + rng.choice([-1.5, 1.5])), max_epochs
    digits = datasets.digit_pair()
    yield digits.X_train, digits.y_train, 50


def _on_digits(*_: Any) -> str:
    digits = datasets.digit_pair()
    w, b, mistakes = _reference(digits.X_train, digits.y_train, 50)
    right = int(np.sum(threshold_predict(w, b, digits.X_test) == digits.y_test))
    return (
        f"Every run agrees with the rule. On the digits it makes {mistakes} mistakes, and then "
        f"reads {right} of the {len(digits.y_test)} test images."
    )


def fit_perceptron(X: Array, t: Array, max_epochs: int) -> tuple[Array, float, int]:
    w, b, mistakes = np.zeros(X.shape[1]), 0.0, 0
    for _ in range(max_epochs):
        wrong = 0
        for x, target in zip(X, t):
            o = 1 if w @ x + b > 0 else -1
            if o != target:
                step = 0.5 * (target - o)
                w = w + step * x
                b = b + step
                wrong += 1
        mistakes += wrong
        if wrong == 0:
            break
    return w, b, mistakes


_MISTAKES = made_in(
    fit_perceptron,
    Slip("one_epoch", {"(max_epochs)": "(1)"},
         "Your result is that of a single epoch. Repeat, for up to `max_epochs`."),
    Slip("no_limit", {"(max_epochs)": "(10_000)"},
         "Your result is that of a run past `max_epochs`. On data that no line separates, that "
         "never ends."),
    Slip("last_count", {"mistakes +=": "mistakes ="},
         "Your count is that of the last epoch alone. Count the mistakes of all the epochs."),
    Slip("last_row", {"wrong == 0": "o == target"},
         "Your run ends as soon as an epoch's last row is right. A whole epoch must be free of "
         "mistakes."),
    Slip("stale_outputs", {" in zip(X, t": ", net in zip(X, t, X @ w + b", "w @ x + b >": "net >"},
         "Your outputs are those of the weights at the start of the epoch. Each row must meet the "
         "latest weights."),
    Slip("update_lost", {"w + step * x": "w", "b + step": "b"},
         "Your weights stay at zero. Check that you keep each update: `w, b = "
         "perceptron_update(...)`."),
    Slip("bias_lost", {"b + step": "b"},
         "Your bias stays at 0. Check that you keep the new b as well as the new w."),
    Slip("eta_one", {"0.5 * ": ""},
         "Your weights are twice the size. With η = 0.5, a mistake adds or subtracts x just once."),
    Slip("tie_is_mistake", {"o = ": "o = -target if w @ x + b == 0 else "},
         "Your count has every tie as a mistake. It gives −1, which is right if t = −1."),
    Slip("counted_afterwards", {"mistakes\n": "int(np.sum(threshold_predict(w, b, X) != t))\n"},
         "Your count is that of the rows still wrong at the end. Count the mistakes along the way."),
)  # fmt: skip


EXERCISES = [
    Function(
        name="fit_perceptron",
        reference=_reference,
        examples=[
            Example((np.array([[1.0, 2], [2, 1], [2, 2]]), np.array([1.0, -1, -1]), 10)),
            Example((np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1.0, -1, -1, 1]), 2)),
        ],
        cases=_cases,
        parts=("w", "b", "mistakes"),
        measure=_on_digits,
        hints=[
            "Use two loops: over the epochs, and inside that over `zip(X, t)`.",
            "Ask whether the unit is wrong *before* you update it. `threshold_predict` wants a "
            "matrix, and `x[None]` is a matrix of one row.",
            "Note the count when an epoch begins. If it is the same at the end, `break`.",
        ],
        mistakes=_MISTAKES,
    ),
]
