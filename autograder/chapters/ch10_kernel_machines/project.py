"""Finding promoters in DNA, and the folds on which to choose a kernel for it."""

from typing import Any

import numpy as np

import course_lib
from autograder.chapters.common.draw import Cases
from autograder.chapters.common.held_out import HeldOut
from autograder.checking import Example, Function, Mistake
from autograder.checking.slips import Slip, made_in
from autograder.checking.values import WrongForm
from course_lib import datasets, kernels
from course_lib._types import Array

from .ways import folds_by_comparing

_PROMOTERS = HeldOut(lambda: datasets.promoters().y_test, "sequences", 0.8)


def family_folds(families: Array) -> list[tuple[Array, Array]]:
    return [
        (np.flatnonzero(families != f), np.flatnonzero(families == f)) for f in np.unique(families)
    ]


def _families(rng: np.random.Generator) -> Cases:
    for count in (2, 2, 3, 4, 5, 7):
        names = rng.choice(12, count, replace=False).astype(float)
        yield (rng.permutation([*names, *rng.choice(names, count)]),)


def _rows(part: Any) -> list[int]:
    rows = np.array(list(part))
    if rows.ndim != 1 or rows.dtype.kind not in "iuf" or np.any(rows % 1):
        raise WrongForm("Each part of a pair should list row numbers, as `np.flatnonzero` does.")
    return sorted(map(int, rows))


def _verify_folds(result: Any, families: Array) -> str | None:
    got, right = (
        [(_rows(training), _rows(validation)) for training, validation in folds]
        for folds in (result, family_folds(families))
    )
    if len(got) != len(right):
        return f"There are {len(right)} families, so there should be as many pairs, not {len(got)}."
    for training, validation in right:
        if (training, validation) not in got:
            return f"No pair trains on the rows {training} and validates on {validation}."
    return None


def _sequences(rng: np.random.Generator) -> list[tuple[Any, ...]]:
    X_train, X_test, y_train, _ = datasets.promoters()
    return [(X_train.tolist(), y_train, X_test.tolist())]


def find_promoters(train: list[str], y: Array, test: list[str]) -> Array:
    return _scores(train, y, test, 4)


def _scores(train: list[str], y: Array, test: list[str], p: int) -> Array:
    return course_lib.SVM(1.0, kernels.Spectrum(p)).fit(train, y).decision_function(test)


EXERCISES = [
    Function(
        name="family_folds",
        reference=family_folds,
        examples=[Example((np.array([7.0, 2, 7, 4]),))],
        cases=_families,
        verify=_verify_folds,
        hints=[
            "Loop over the different families. `np.unique(families)` lists each once.",
            "`np.flatnonzero(families == family)` gives one family's rows, and `!=` the others.",
        ],
        mistakes=made_in(
            folds_by_comparing,
            Slip(
                "swapped",
                {"families == family": "families != family"},
                "Your pairs train on one family, and validate on the rest. The training rows "
                "come first.",
            ),
            Slip(
                "pair_for_each_row",
                {"np.unique(families)": "families"},
                "A family is held out once for each of its members. Once is enough.",
            ),
            Slip(
                "empty_families",
                {"np.unique(families)": "range(int(families.max()) + 1)"},
                "Some of your pairs have nothing to validate on. The families' numbers have gaps.",
            ),
            Slip(
                "trains_on_all",
                {"np.flatnonzero(~held_out)": "np.arange(len(families))"},
                "Your training rows include the family that is held out.",
            ),
            Slip(
                "row_by_row",
                {
                    "np.unique(families)": "range(len(families))",
                    "families == family": "np.arange(len(families)) == family",
                },
                "Each of your pairs holds out one row, so its relatives stay in training.",
            ),
        ),
        insight="The same goes for several scans of one patient, or recordings of one speaker.",
    ),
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
            "Cross-validation that keeps overlapping strings in one fold does best at p = 4.",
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
                "Too few of your signs are right. If your `gram` is right, look at p. Short runs "
                "occur in every sequence, and long ones validate well only if overlapping strings "
                "fall in different folds.",
                lambda train, y, test: _scores(train, y, test, 1),
                lambda result, *_: _PROMOTERS.accuracy(result) >= 0.3,
            ),
        ],
    ),
]
