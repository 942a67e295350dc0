"""A digit reader, pruned to a fifth of its weights."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from autograder.checking import Function, Mistake
from autograder.checking.values import WrongForm, numbers
from course_lib import datasets, optimizers
from course_lib._types import Array
from course_lib.networks import random_layers
from course_lib.optimizers import flatten, minimise, saliency_mask, size_mask

SIZES, MOST_WEIGHTS, TARGET = (64, 16, 10), 250, 0.95


def fit_pruned_digits(X: Array, T: Array, rng: np.random.Generator) -> Array:
    return _pruned(X, T, rng, (700, 450, 330, 250))


def _start(rng: np.random.Generator) -> Array:
    return flatten(random_layers(SIZES, rng, 0.3))


def _pruned(
    X: Array, T: Array, rng: np.random.Generator, keeps: Sequence[int], retraining: int = 60
) -> Array:
    objective = optimizers.network_objective(SIZES, X, T, 1e-4)
    w = minimise(objective, _start(rng), "lbfgs", 150).w
    for keep in keeps:
        mask = saliency_mask(w, optimizers.curvatures(w, SIZES, X), keep)
        w = minimise(optimizers.masked(objective, mask), w * mask, "lbfgs", retraining).w
    return w


def _digit_rows(rng: np.random.Generator) -> list[tuple[Any, ...]]:
    X, _, y, _ = datasets.digits()
    return [(X, datasets.one_hot(y, 10), rng)]


def _weights(result: Any) -> Array:
    if isinstance(result, optimizers.Run):
        raise WrongForm("You return the whole run. Its last weights are its `.w`.")
    w = numbers(result)
    if w.shape != (1210,) or not np.isfinite(w).all():
        raise WrongForm("Return one vector of 1,210 finite numbers, with 0 for each pruned weight.")
    return w


def _count(result: Any) -> int:
    return int(np.count_nonzero(_weights(result)))


def _accuracy(result: Any) -> float:
    _, X, _, y = datasets.digits()
    return optimizers.accuracy(_weights(result), SIZES, X, y)


def _measure(result: Any, *_: Any) -> str:
    return (
        f"With {_count(result):,} weights, your network reads {100 * _accuracy(result):.1f} % "
        "of the test digits."
    )


def _verify(result: Any, *_: Any) -> str | None:
    if _count(result) <= MOST_WEIGHTS and _accuracy(result) >= TARGET:
        return None
    return f"{_measure(result)} The target is 95 % with at most {MOST_WEIGHTS}."


EXERCISES = [
    Function(
        name="fit_pruned_digits",
        reference=fit_pruned_digits,
        cases=_digit_rows,
        seeded=False,
        verify=_verify,
        measure=_measure,
        hints=[
            "Train the whole network first. Then loop: curvatures, mask, retrain.",
            "Retrain with `optimizers.masked(objective, mask)`, starting from `w * mask`.",
            "L-BFGS with 150 gradients, and then 60 after each of the cuts to 700, 450, 330 and "
            "250 weights, gets there.",
        ],
        mistakes=[
            Mistake(
                "grown_back",
                "More than 1,100 of your weights are not 0. If you did prune, check that you "
                "retrain the `masked` objective, from `w * mask`.",
                lambda X, T, rng: _start(rng),
                lambda result, *_: _count(result) > 1100,
            ),
            Mistake(
                "too_many",
                "Too many weights are left. `keep` counts those that stay, biases included.",
                lambda X, T, rng: (w := _start(rng)) * size_mask(w, 960),
                lambda result, *_: _count(result) > MOST_WEIGHTS,
            ),
            Mistake(
                "not_retrained",
                "Your network reads less than 85 % of the test digits. Check that you train "
                "before the first cut, and again after the last.",
                lambda X, T, rng: _pruned(X, T, rng, [250], retraining=1),
                lambda result, *_: _accuracy(result) < 0.85,
            ),
            Mistake(
                "too_abrupt",
                "Your network is small enough, and within 10 points of the target. Try smaller "
                "cuts or longer retraining, and check that the weight decay is on.",
                lambda X, T, rng: _pruned(X, T, rng, [250], retraining=20),
                lambda result, *_: _count(result) <= MOST_WEIGHTS and _accuracy(result) >= 0.85,
            ),
        ],
    ),
]
