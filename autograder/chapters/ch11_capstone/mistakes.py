"""A plain right answer to each function, and the slips that learners make in it."""

from typing import Any

import numpy as np

from autograder.checking import Mistake, Slip, made_in
from autograder.checking.values import same
from course_lib._types import Array
from course_lib.networks import k_folds


def indicator_columns(values: list[str], categories: list[str]) -> Array:
    rows = [[value == category for category in categories] for value in values]
    return np.array(rows, float)


INDICATOR_COLUMNS = made_in(
    indicator_columns,
    Slip("transposed", {"float)": "float).T"},
         "Your matrix has a row for each category. Each *example* has a row."),
    Slip("sorted_categories", {"in categories]": "in sorted(categories)]"},
         "Your columns come in alphabetical order. Keep them in the order that is given."),
    Slip("categories_from_values", {"in categories]": "in sorted(set(values))]"},
         "Your columns stand for the different values, not for `categories`. New rows would then "
         "get other columns than the model was trained on."),
    Slip("unknown_as_last", {"value ==": "(value if value in categories else categories[-1]) =="},
         "An unknown value gets a 1 in your last column. It should get a row of zeros."),
    Slip("signs", {"return ": "return -1 + 2 * "},
         "Your matrix has −1 where a value differs. An indicator is 0 there."),
)  # fmt: skip


def prepare_columns(X_train: Array, X_test: Array) -> tuple[Array, Array]:
    mean = np.nanmean(X_train, axis=0)
    train = np.where(np.isnan(X_train), mean, X_train)
    test = np.where(np.isnan(X_test), mean, X_test)
    deviation = np.std(train, axis=0)
    deviation = np.where(deviation == 0, 1, deviation)
    return (train - mean) / deviation, (test - mean) / deviation


def _separately(X_train: Array, X_test: Array) -> tuple[Array, Array]:
    return prepare_columns(X_train, X_train)[0], prepare_columns(X_test, X_test)[0]


def _pooled(X_train: Array, X_test: Array) -> list[Array]:
    both, _ = prepare_columns(np.vstack([X_train, X_test]), X_test)
    return np.split(both, [len(X_train)])


PREPARE_COLUMNS = made_in(
    prepare_columns,
    Slip("scaled_on_test",
         {"(X_train, ": "(np.vstack([X_train, X_test]), ", "(train, ": "(np.vstack([train, test]), "},
         "Your means and deviations include the test rows. That is a leak: take them from "
         "`X_train` alone."),
    Mistake(
        "scaled_separately",
        "Your test rows come out scaled by their own mean and deviation. The same bird would then "
        "get other inputs in other company: use the training rows' numbers for both.",
        _separately,
    ),
    Slip("zeros_for_gaps",
         {"mean = ": "X_train, X_test = map(np.nan_to_num, [X_train, X_test])\n    mean = "},
         "Your holes count as 0, and no bird weighs 0 g. Fill them with the mean of the known "
         "training values."),
    Slip("deviation_before_filling", {"std(train": "nanstd(X_train"},
         "Your deviation is that of the known values alone. Take it from the column with its "
         "holes filled."),
    Slip("variance", {"std(": "var("},
         "Your columns come out divided by the variance. Divide by its square root, the deviation."),
    Slip("n_minus_one", {")\n    deviation = np.where": ", ddof=1)\n    deviation = np.where"},
         "Your deviation is the one with n − 1 in the variance. That is common too, but here it "
         "is n, as in `np.std`."),
    Slip("nan_in_mean", {"nanmean": "mean"},
         "A hole in a training column turns all of that column to NaN. `np.nanmean` gives a mean "
         "that skips the holes."),
    Slip("one_deviation", {"(train, axis=0": "(train"},
         "All your columns come out divided by one deviation, the table's. Each column has its "
         "own: `axis=0`."),
    Slip("constant_column", {"np.where(deviation == 0, 1, deviation)": "deviation"},
         "A constant training column comes out as NaN. Its deviation is 0, so divide that one by 1."),
)  # fmt: skip


def fold_accuracies(model: Any, X: Array, y: Array, k: int) -> Array:
    accuracies = []
    for kept, held in k_folds(len(y), k):
        Z_kept, Z_held = prepare_columns(X[kept], X[held])
        model.fit(Z_kept, y[kept])
        accuracies.append(np.mean(model.predict(Z_held) == y[held]))
    return np.array(accuracies)


def _blocks(count: int, k: int) -> list[tuple[Array, Array]]:
    rows = np.arange(count)
    return [(np.delete(rows, held), held) for held in np.array_split(rows, k)]


FOLD_ACCURACIES = made_in(
    fold_accuracies,
    Slip("scaled_on_validation", {"= prepare_columns": "= _pooled"},
         "Your accuracies are those of rows prepared all together. The held-out fold then helps "
         "to scale the kept rows: prepare each time from the kept rows alone."),
    Slip("scaled_separately", {"= prepare_columns": "= _separately"},
         "Your accuracies are those of held-out folds scaled by themselves. Use the kept rows' "
         "mean and deviation."),
    Slip("not_scaled", {"np.std(train, axis=0)": "1"},
         "Your accuracies are those of filled but unscaled columns. Give the model both results "
         "of `prepare_columns`."),
    Slip("scored_on_training", {"(Z_held) == y[held]": "(Z_kept) == y[kept]"},
         "Your accuracies are those on the rows that the model was fitted to. Score the held-out fold."),
    Slip("swapped", {"kept, held": "held, kept"},
         "Your accuracies are those of fitting one fold and scoring the rest. It is the other way round."),
    Slip("averaged", {"np.array(": "np.mean("},
         "You return the mean of the folds. Return each fold's own accuracy."),
    Slip("blocks", {"k_folds": "_blocks"},
         "Your accuracies are those of folds made of neighbouring rows. Here row i goes to fold i % k."),
)  # fmt: skip


def accuracy_gap(y: Array, first: Array, second: Array) -> tuple[float, float]:
    first_right = (first == y).astype(float)
    second_right = (second == y).astype(float)
    d = first_right - second_right
    error = d.std() / np.sqrt(len(d))
    return d.mean(), error


ACCURACY_GAP = made_in(
    accuracy_gap,
    Slip("unpaired", {"d.std()": "np.sqrt(first_right.var() + second_right.var())"},
         "Your error is that of two models tested on separate rows. They met the same rows, so "
         "take the deviation of the row-by-row differences."),
    Slip("deviation", {" / np.sqrt(len(d))": ""},
         "That is the deviation of one row. The mean of n rows has that over √n."),
    Slip("over_n", {"np.sqrt(len(d))": "len(d)"},
         "Your error is √n times too small. It is the variance that falls with n, so the "
         "deviation is divided by √n."),
    Slip("n_minus_one", {"std()": "std(ddof=1)"},
         "Your error is the one with n − 1 for n. That is common too, but here it is n, as in `np.std`."),
    Slip("reversed", {"first_right - second_right": "second_right - first_right"},
         "Your gap is the second's lead. It is positive when the *first* is better."),
    Slip("guesses_subtracted", {"first == y": "first", "second == y": "second"},
         "Your result compares the two models' guesses, and not their hits. Compare each with y first."),
)  # fmt: skip


def careful_study(
    models: list[Any], X_train: Array, y_train: Array, X_test: Array, y_test: Array
) -> tuple[int, Array, float]:
    Z_train, Z_test = prepare_columns(X_train, X_test)
    scores = [np.mean(fold_accuracies(model, X_train, y_train, 5)) for model in models]
    best = int(np.argmax(scores))
    winner = models[best]
    winner.fit(Z_train, y_train)
    guesses = winner.predict(Z_test)
    return best, guesses, np.mean(guesses == y_test)


def _only_the_accuracy_differs(result: Any, *case: Any) -> bool:
    return len(result) == 3 and same(result[:2], careful_study(*case)[:2])


_VALIDATED = "fold_accuracies(model, X_train, y_train, 5)"
_FITTED = "winner.fit(Z_train, y_train)"
CAREFUL_STUDY = made_in(
    careful_study,
    # A poor choice can match this one by chance, so only a run with other labels may name it.
    Slip("tuned_on_test", {_VALIDATED: "model.fit(Z_train, y_train).predict(Z_test) == y_test"},
         "Your choice of model depends on the test labels. Its test score is then a winner's "
         "score: choose within the training rows.",
         lambda *_: False),
    Slip("scaled_on_test", {"Z_test = prepare_columns": "Z_test = _pooled"},
         "Your result for one test row depends on the other test rows. Check that every mean and "
         "deviation, and the choice, come from training rows alone."),
    Slip("trained_on_test",
         {_FITTED: "winner.fit(np.vstack([Z_train, Z_test]), np.hstack([y_train, y_test]))"},
         "Your guesses depend on the test labels. Fit to the training rows alone, or the model is "
         "tested on what it has seen."),
    Slip("chosen_on_training", {_VALIDATED: "model.fit(Z_train, y_train).predict(Z_train) == y_train"},
         "Your choice is the model that best fits its own training rows. That rewards memorising: "
         "score each model on rows held out from it."),
    Slip("lowest_score", {"argmax": "argmin"},
         "Your choice is the model that validates worst. Take the highest accuracy."),
    Slip("last_model", {"models[best]": "models[-1]"},
         "Your guesses are those of the list's last model, not of your choice. Fit "
         "`models[best]`, and predict with it."),
    Slip("not_refitted", {_FITTED: ""},
         "Your guesses are those of the winner as the last fold left it. Fit it again on all the "
         "training rows."),
    Slip("wrong_accuracy", {"np.mean(guesses == y_test)": "scores[best]"},
         "Your choice and guesses are right, but the accuracy is not theirs. Report the share of "
         "`guesses` that equal `y_test`.",
         _only_the_accuracy_differs),
)  # fmt: skip
