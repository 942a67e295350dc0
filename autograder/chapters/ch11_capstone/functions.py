"""The functions to write, their cases, and the experiments that find a study's leaks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from autograder.chapters.common.draw import Cases
from autograder.checking import Example, Function, values
from autograder.checking.calling import call
from autograder.checking.exercise import Verdict
from course_lib._types import Array
from course_lib.datasets import indicator_columns, prepare_columns
from course_lib.networks import k_folds

from . import mistakes

_REPEATS = 3


def _word_cases(rng: np.random.Generator) -> Cases:
    words = ["Dream", "Dreams", "Biscoe", "Torgersen", "Anvers", "dream", "Bis"]
    for rows, count in [(1, 2), (2, 1), (3, 3), (5, 2), (4, 5), (9, 4), (12, 6)]:
        yield rng.choice(words, rows).tolist(), rng.permutation(words)[:count].tolist()


def _table(rng: np.random.Generator, rows: int, columns: int) -> Array:
    """Skewed columns of unlike sizes, so that every subset of the rows has its own mean and spread."""
    return (rng.lognormal(0, 1, (rows, columns)) * 10.0 ** rng.permutation(columns)).round(2)


def _column_cases(rng: np.random.Generator) -> Cases:
    for rows, held, columns in [(4, 1, 2), (4, 4, 4), (5, 3, 1), (6, 2, 3), (9, 12, 4), (7, 3, 3)]:
        X = _table(rng, rows + held, columns)
        if rows > 6:
            X[:rows, 0] = rng.integers(2, 9)
        gaps = rng.random(X.shape) < 0.2
        gaps[:2] = False
        X[gaps] = np.nan
        yield X[:rows], X[rows:]


def _tested(
    model: Any, X_train: Array, y_train: Array, X_test: Array, y_test: Array
) -> tuple[Array, float]:
    """The guesses for the test rows and their accuracy, after preparing and fitting by the others."""
    Z_train, Z_test = prepare_columns(X_train, X_test)
    guesses = model.fit(Z_train, y_train).predict(Z_test)
    return guesses, np.mean(guesses == y_test)


def fold_accuracies(model: Any, X: Array, y: Array, k: int) -> Array:
    folds = k_folds(len(y), k)
    return np.array([_tested(model, X[kept], y[kept], X[held], y[held])[1] for kept, held in folds])


def _fold_cases(rng: np.random.Generator) -> Cases:
    from .cases import KernelVote

    for rows, k in [(12, 2), (17, 3), (40, 2), (43, 3), (50, 4), (61, 2), (64, 3), (72, 7)]:
        X, y = _table(rng, rows, 3), rng.choice([-1.0, 1.0], rows)
        X[rng.choice(rows, 3, replace=False), 0] = np.nan
        X[rng.integers(rows), 1] *= 100  # an outlier, whose fold changes the column's scale
        yield KernelVote(0.5), X, y, k


def accuracy_gap(y: Array, first: Array, second: Array) -> tuple[float, float]:
    d = (first == y).astype(float) - (second == y)
    return d.mean(), d.std() / np.sqrt(len(d))


def _guess_cases(rng: np.random.Generator) -> Cases:
    for rows in (3, 6, 7, 10, 25, 40, 101):
        y = rng.choice([-1.0, 1.0], rows)
        first, second = (np.where(rng.random(rows) < p, y, -y) for p in rng.uniform(0.4, 0.9, 2))
        yield y, first, second
    yield y, first, first


def careful_study(
    models: list[Any], X_train: Array, y_train: Array, X_test: Array, y_test: Array
) -> tuple[int, Array, float]:
    best = int(np.argmax([fold_accuracies(model, X_train, y_train, 5).mean() for model in models]))
    return best, *_tested(models[best], X_train, y_train, X_test, y_test)


def _study_cases(rng: np.random.Generator) -> Cases:
    """One model wins under any way of validating, and the test rows tempt towards the others."""
    from .cases import KernelVote, rings, scattered, twins

    memorises, fits, blurs = 0.001, 0.5, 100.0
    for sigmas, test_rows in [
        ((memorises, fits, blurs), scattered),
        ((blurs, memorises, fits), scattered),
        ((fits, memorises), twins),
    ]:
        yield [KernelVote(sigma) for sigma in sigmas], *rings(rng, 160), *test_rows(rng)


def _findings(answer: Callable[..., Any], arguments: tuple[Any, ...], rows: slice) -> Any:
    """The choice, and the guesses for some rows; None if the answer gives no such thing."""
    try:
        best, guesses, _ = call(answer, arguments).value
        return values.numbers(best).item(), tuple(values.numbers(guesses)[rows].flat)
    except (TypeError, ValueError, IndexError, values.WrongForm):
        return None


def _leak(answer: Callable[..., Any], case: tuple[Any, ...]) -> tuple[str, str] | None:
    """Change what an honest study can't depend on. Gives a mistake's id and what was seen."""
    *training, X_test, y_test = case
    half = len(X_test) // 2
    relabelled = [(X_test, y) for y in (-y_test, np.sort(y_test))]
    moved = [(np.vstack([X_test[:half], by * X_test[half:]]), y_test) for by in (30, 0)]
    findings = partial(_findings, answer, rows=slice(half))
    before = findings(case)
    for X, y in relabelled + moved:
        changed = (*training, X, y)
        after = findings(changed)
        if before is None or after is None or after == before:
            continue
        # An answer that draws random numbers may differ between any two runs, without a leak.
        if any((findings(case), findings(changed)) != (before, after) for _ in range(_REPEATS)):
            return None
        if X is not X_test:
            return (
                "scaled_on_test",
                "Moving half of the test rows changed your result for the rest.",
            )
        if after[0] != before[0]:
            return "tuned_on_test", "With other values in `y_test`, you chose another model."
        return "trained_on_test", "With other values in `y_test`, you made other guesses."
    return None


@dataclass(kw_only=True)
class _Audited(Function):
    """A wrong study is run again on altered test rows, which finds a leak however it is written."""

    def judge(self, answer: Any, seed: int) -> Verdict:
        verdict = super().judge(answer, seed)
        if (
            not verdict.trials or verdict.blocked_by or verdict.place
        ):  # no study of its own to audit
            return verdict
        for case in self.all_cases(0):
            if found := _leak(answer, case.arguments):
                mistake = next(m for m in self.mistakes if m.id == found[0])
                summary = f"{mistake.message} {found[1]}"
                return Verdict(False, summary, mistake=mistake.id, trials=verdict.trials)
        return verdict


EXERCISES = [
    Function(
        name="indicator_columns",
        reference=indicator_columns,
        examples=[Example((["Dream", "Biscoe", "Anvers", "Dream"], ["Dream", "Biscoe"]))],
        cases=_word_cases,
        hints=[
            "Entry [i, j] answers one question: is `values[i]` equal to `categories[j]`?",
            "Use one list comprehension inside another, with the values in the outer one.",
        ],
        mistakes=mistakes.INDICATOR_COLUMNS,
    ),
    Function(
        name="prepare_columns",
        reference=prepare_columns,
        parts=("Z_train", "Z_test"),
        examples=[
            Example((np.array([[1, 7], [5, 7]]), np.array([[9, 8], [np.nan, 7]]))),
            Example((np.array([[0], [np.nan], [6], [np.nan]]), np.array([[6], [12]]))),
        ],
        cases=_column_cases,
        hints=[
            "Work out two vectors from `X_train`, the means and the deviations. Apply them to both.",
            "`np.nanmean(X_train, axis=0)` skips the holes; `np.where(np.isnan(X), mean, X)` fills them.",
            "Take `.std(axis=0)` of the filled training rows, and replace each 0 in it by 1.",
        ],
        mistakes=mistakes.PREPARE_COLUMNS,
    ),
    Function(
        name="fold_accuracies",
        reference=fold_accuracies,
        cases=_fold_cases,
        hints=[
            "Loop with `for kept, held in networks.k_folds(len(y), k)`.",
            "Inside the loop, `X[kept]` plays the training rows and `X[held]` the test rows.",
            "Prepare the two, fit on the first with `y[kept]`, and score the second against `y[held]`.",
        ],
        mistakes=mistakes.FOLD_ACCURACIES,
    ),
    Function(
        name="accuracy_gap",
        reference=accuracy_gap,
        parts=("gap", "error"),
        examples=[
            Example((np.array([1, 1, -1, -1]), np.array([1, 1, -1, 1]), np.array([-1, 1, 1, 1])))
        ],
        cases=_guess_cases,
        hints=[
            "Make the vector d first. NumPy won't subtract booleans: use `.astype(float)`.",
            "The gap is the mean of d, and the error is `d.std()` over the square root of its length.",
        ],
        mistakes=mistakes.ACCURACY_GAP,
    ),
    _Audited(
        name="careful_study",
        reference=careful_study,
        parts=("best", "guesses", "accuracy"),
        cases=_study_cases,
        insight="Test rows that were built to tempt it did not sway it.",
        hints=[
            "There are three steps: choose, fit, test. `y_test` belongs in the last line only.",
            "To choose, take `np.argmax` of each model's mean `fold_accuracies` on the training rows.",
            "Then call `prepare_columns(X_train, X_test)`, fit `models[best]` on the first result, "
            "and predict the second.",
        ],
        mistakes=mistakes.CAREFUL_STUDY,
    ),
]
