"""Finding promoters in DNA."""

from typing import Any

import numpy as np

import course_lib
from autograder.chapters.common.held_out import HeldOut
from autograder.checking import Function, Mistake
from course_lib import datasets, kernels
from course_lib._types import Array

_PROMOTERS = HeldOut(lambda: datasets.promoters().y_test, "sequences", 0.8)


def _sequences(rng: np.random.Generator) -> list[tuple[Any, ...]]:
    X_train, X_test, y_train, _ = datasets.promoters()
    return [(X_train.tolist(), y_train, X_test.tolist())]


def find_promoters(train: list[str], y: Array, test: list[str]) -> Array:
    return _scores(train, y, test, 4)


def _scores(train: list[str], y: Array, test: list[str], p: int) -> Array:
    return course_lib.SVM(1.0, kernels.Spectrum(p)).fit(train, y).decision_function(test)


EXERCISES = [
    Function(
        name="find_promoters",
        reference=find_promoters,
        cases=_sequences,
        seeded=False,
        verify=_PROMOTERS.verify,
        measure=_PROMOTERS.measure,
        hints=[
            "Inside your function, define `gram(S, T)`: a row for each string of S, and in it "
            "`spectrum_kernel(s, t, p)` for each string of T.",
            "Fit `course_lib.SVM(kernel=gram)` on the lists, and return its `decision_function(test)`.",
            "With p = 4 there are 256 possible runs, and two sequences share about a dozen.",
        ],
        mistakes=[
            Mistake(
                "one_class",
                "Nearly all your scores have one sign. If p is large, lower it: long runs are too "
                "rare to be shared.",
                lambda train, y, test: _scores(train, y, test, 9),
                lambda result, *_: _PROMOTERS.one_sided(result),
            ),
            Mistake(
                "flipped",
                "More than 70 % of your signs are wrong. Check that a score above 0 means a promoter.",
                lambda train, y, test: -_scores(train, y, test, 4),
                lambda result, *_: _PROMOTERS.accuracy(result) < 0.3,
            ),
            Mistake(
                "other_length",
                "Too few of your signs are right. If your `gram` is right, try another p: short "
                "runs occur in every sequence, and long ones in hardly any two.",
                lambda train, y, test: _scores(train, y, test, 1),
                lambda result, *_: _PROMOTERS.accuracy(result) >= 0.3,
            ),
        ],
    ),
]
