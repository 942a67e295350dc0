"""Chapter 09, growing and pruning: a candidate's score, saliency, and a small digit reader."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from autograder.chapters.common.draw import inside, shapes, signed
from autograder.checking import Choice, Example, Function, Mistake
from autograder.checking.values import WrongForm, numbers
from course_lib import datasets, optimizers
from course_lib._types import Array
from course_lib.networks import random_layers
from course_lib.optimizers import candidate_score, flatten, minimise, saliency_mask, size_mask

Cases = Iterator[tuple[Any, ...]]

SIZES, MOST_WEIGHTS, TARGET = (64, 16, 10), 250, 0.95


def _score_cases(rng: np.random.Generator) -> Cases:
    for rows, outputs in shapes(rng, 14):
        yield inside(rng, rows + 1), signed(rng, rows + 1, outputs, most=0.9)


def _products(h: Array, residuals: Array) -> Array:
    return (h - h.mean())[:, None] * (residuals - residuals.mean(axis=0))


def _mask_cases(rng: np.random.Generator) -> Cases:
    for n in [2, 3, 4, *rng.integers(5, 15, 17)]:
        w, curvature = signed(rng, n), np.round(10 ** rng.uniform(-1, 1, n), 2)
        if np.diff(np.sort(curvature * w**2)).min() > 1e-5:
            yield w, curvature, int(rng.integers(1, n))
    for keep in (0, 2, 3):
        yield np.array([0.5, -2.0, 1.0]), np.array([3.0, 0.0, 2.0]), keep


def _top(scores: Array, keep: int) -> Array:
    return 1.0 * (np.argsort(np.argsort(-scores)) < keep)


def _ranked_by(score: Callable[[Array, Array], Array]) -> Callable[..., Array]:
    return lambda w, curvature, keep: _top(score(w, curvature), keep)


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
    Choice(
        name="useful_candidate",
        right="b",
        wrong={
            "a": ("always_on", "A constant adds nothing that the output's bias can't do already."),
            "c": (
                "sign_matters",
                "That mends only a few examples. A weight into the output may be negative.",
            ),
            "d": ("copies_output", "The network has that information already."),
        },
        hints=["The output may give the new unit any weight, a negative one included."],
        insight="A negative weight turns it into just the correction that is needed.",
    ),
    Function(
        name="candidate_score",
        reference=candidate_score,
        examples=[
            Example((np.array([1.0, 0.0, 0.5]), np.array([[0.4, -0.2], [0.0, 0.6], [0.2, 0.2]])))
        ],
        cases=_score_cases,
        hints=[
            "Find one sum for each output, and only then take absolute values and add them.",
            "Each output has its own mean residual: `residuals.mean(axis=0)`.",
            "The centred `h`, `@` the centred `residuals`, gives all of the inner sums at once.",
        ],
        mistakes=[
            Mistake(
                "not_centred",
                "You don't subtract the means, so even a constant unit would score.",
                lambda h, e: np.abs(h @ e).sum(),
            ),
            Mistake(
                "signed",
                "You keep the signs. A unit that opposes the residual is just as useful.",
                lambda h, e: _products(h, e).sum(),
            ),
            Mistake(
                "outputs_cancel",
                "You add the outputs before the absolute value, so that they can cancel.",
                lambda h, e: abs(_products(h, e).sum()),
            ),
            Mistake(
                "absolute_terms",
                "You take each example's absolute value. Sum over the examples first.",
                lambda h, e: np.abs(_products(h, e)).sum(),
            ),
            Mistake(
                "averaged",
                "You average over the examples. This score adds them up.",
                lambda h, e: np.abs(_products(h, e).mean(axis=0)).sum(),
            ),
            Mistake(
                "normalised",
                "That is the correlation coefficient. Despite the method's name, S isn't scaled.",
                lambda h, e: np.abs(np.corrcoef(h, e.T)[0, 1:]).sum(),
            ),
        ],
    ),
    Choice(
        name="cheapest_weight",
        right="c",
        wrong={
            "a": ("smallest", "It is the smallest, but the error is very steep around it."),
            "b": ("not_squared", "Its curvature × |w| is the least. But saliency has w *squared*."),
            "d": ("flattest", "It has the least curvature, but a long way to go to 0."),
        },
        hints=["Work out ½ H w² for each of the four."],
        insight="It is neither the smallest weight nor the one on the flattest ground.",
    ),
    Function(
        name="saliency_mask",
        reference=saliency_mask,
        examples=[Example((np.array([0.1, -2.0, 0.5]), np.array([100.0, 1.0, 2.0]), 2))],
        cases=_mask_cases,
        hints=[
            "`np.argsort(s)` gives the positions of s, from its smallest element to its largest.",
            "Start from zeros, and set to 1 the first `keep` positions of `np.argsort(-saliency)`.",
        ],
        mistakes=[
            Mistake(
                "by_size",
                "You rank by size alone. Saliency weighs w² by the curvature.",
                _ranked_by(lambda w, H: np.abs(w)),
            ),
            Mistake(
                "not_squared",
                "You rank by curvature × |w|. The error rises with the *square* of w.",
                _ranked_by(lambda w, H: H * np.abs(w)),
            ),
            Mistake(
                "signed",
                "You rank by curvature × w, so that negative weights go first. Square w.",
                _ranked_by(lambda w, H: H * w),
            ),
            Mistake(
                "least_kept",
                "You keep the least salient weights. `np.argsort` puts the smallest first.",
                _ranked_by(lambda w, H: -H * w**2),
            ),
            Mistake(
                "keep_removed",
                "You remove `keep` weights. That is the number to be left.",
                lambda w, H, keep: _top(H * w**2, len(w) - keep),
            ),
            Mistake(
                "weights_returned",
                "You return the pruned weights. Return the mask itself, of 0s and 1s.",
                lambda w, H, keep: w * _top(H * w**2, keep),
            ),
            Mistake(
                "minus_zero",
                "With `keep = 0` you keep everything: the slice `[-0:]` is the whole array.",
                lambda w, H, keep: _top(H * w**2, keep or len(w)),
            ),
        ],
    ),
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
                "Next to nothing is pruned. Retrain the `masked` objective, from `w * mask`.",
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
                "Your network is badly damaged. Train before the first cut, and again after the last.",
                lambda X, T, rng: _pruned(X, T, rng, [250], retraining=1),
                lambda result, *_: _accuracy(result) < 0.85,
            ),
            Mistake(
                "too_abrupt",
                "Your network has partly recovered. Keep the weight decay, prune in smaller cuts, "
                "or retrain for longer.",
                lambda X, T, rng: _pruned(X, T, rng, [250], retraining=20),
                lambda result, *_: _accuracy(result) >= 0.85,
            ),
        ],
    ),
]
