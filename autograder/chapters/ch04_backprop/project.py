"""A network that reads digits."""

from typing import Any

import numpy as np

from autograder.chapters.common.layers import read_layers
from autograder.checking import Function, Mistake
from course_lib import datasets
from course_lib._types import Array, Layers
from course_lib.networks import forward, random_layers, train_online

TARGET = 0.95


def fit_digits(X: Array, T: Array, rng: np.random.Generator) -> Layers:
    return _trained(X, T, random_layers([64, 32, 10], rng, 0.5))


def _trained(X: Array, T: Array, layers: Layers, eta: float = 0.5, epochs: int = 8) -> Layers:
    return train_online(layers, X, T, eta, epochs)


def _training_rows(rng: np.random.Generator) -> list[tuple[Any, ...]]:
    digits = datasets.digits()
    return [(digits.X_train, datasets.one_hot(digits.y_train, 10), rng)]


def _network(result: Any) -> Layers:
    return read_layers(result, 64, 10)


def _accuracy(result: Any) -> float:
    digits = datasets.digits()
    answers = forward(_network(result), digits.X_test)[-1].argmax(axis=1)
    return float(np.mean(answers == digits.y_test))


def _score(result: Any, *_: Any) -> str:
    return f"Your network reads {100 * _accuracy(result):.1f} % of the 450 test digits."


def _verify(result: Any, *_: Any) -> str | None:
    if _accuracy(result) >= TARGET:
        return None
    return (
        f"{_score(result)} The target is 95 %. Compare settings on rows that you hold out from "
        "`X`, and not by this score."
    )


def _spread(result: Any) -> float:
    """The typical size of a first-layer weight."""
    return float(np.abs(_network(result)[0][0]).mean())


def _is_saturated(result: Any, X: Array, *_: Any) -> bool:
    """Whether the first weights are huge, or the first hidden layer is flat for most inputs."""
    hidden = forward(_network(result), X)[1:-1]
    return _spread(result) > 1.5 or any(np.mean(o * (1 - o) < 0.01) > 0.7 for o in hidden[:1])


def _equal_layers() -> Layers:
    return [(np.full((32, 64), 0.1), np.zeros(32)), (np.full((10, 32), 0.1), np.zeros(10))]


EXERCISES = [
    Function(
        name="fit_digits",
        reference=fit_digits,
        cases=_training_rows,
        seeded=False,
        verify=_verify,
        measure=_score,
        insight="That is a fair estimate for new digits, unless it guided your settings.",
        hints=[
            "Make the layers once. Then loop over epochs, and inside that over `zip(X, T)`.",
            "`backprop_step` *returns* the new layers: keep them with `layers = backprop_step(...)`.",
            "32 hidden units, first weights within ±0.5 and η = 0.5 get there in eight epochs.",
        ],
        mistakes=[
            Mistake(
                "equal_weights",
                "The units of your first layer all have the same weights. Check that they start "
                "at random values.",
                lambda X, T, rng: _trained(X, T, _equal_layers(), epochs=1),
                lambda result, *_: len(W := _network(result)[0][0]) > 1 and np.allclose(W, W[0]),
            ),
            Mistake(
                "saturated",
                "Your first layer has large weights, or sigmoids that are mostly flat. Try "
                "smaller first weights, or a lower η.",
                lambda X, T, rng: _trained(X, T, random_layers([64, 32, 10], rng, 0.1), 10, 2),
                _is_saturated,
            ),
            Mistake(
                "too_narrow",
                "One of your layers has fewer than eight units. That is little room for ten "
                "digits, so try more.",
                lambda X, T, rng: _trained(X, T, random_layers([64, 3, 10], rng), epochs=2),
                lambda result, *_: min(len(b) for _, b in _network(result)) < 8,
            ),
            Mistake(
                "not_learning",
                "Your network gets most of the digits wrong. Check that you keep what "
                "`backprop_step` returns and loop over every row, and try η near 0.5.",
                lambda X, T, rng: random_layers([64, 32, 10], rng),
                lambda result, *_: _accuracy(result) < 0.3,
            ),
            Mistake(
                "undertrained",
                "Your network does better than guessing, but isn't there yet. Try more epochs, or "
                "another η.",
                lambda X, T, rng: _trained(X, T, random_layers([64, 32, 10], rng), epochs=1),
                lambda result, *_: _accuracy(result) >= 0.3,
            ),
        ],
    )
]
