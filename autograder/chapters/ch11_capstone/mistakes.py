"""A plain right answer to each function, and the slips that learners make in it."""

from dataclasses import replace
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
         "You make a row for each category. Each *example* has a row."),
    Slip("sorted_categories", {"in categories]": "in sorted(categories)]"},
         "You sort the categories. Keep the columns in the order that is given."),
    Slip("categories_from_values", {"in categories]": "in sorted(set(values))]"},
         "You take the categories from the values. New rows would then get other columns than the "
         "model was trained on: use `categories`."),
    Slip("unknown_as_last", {"value ==": "(value if value in categories else categories[-1]) =="},
         "You put an unknown value in the last category. It gets a row of zeros."),
    Slip("signs", {"return ": "return -1 + 2 * "},
         "You write −1 where a value differs. An indicator is 0 there."),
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
        "You scale the test rows by their own mean and deviation. The same bird would then "
        "get other inputs in other company: use the training rows' numbers for both.",
        _separately,
    ),
    Slip("zeros_for_gaps",
         {"mean = ": "X_train, X_test = map(np.nan_to_num, [X_train, X_test])\n    mean = "},
         "You fill the holes with 0, and no bird weighs 0 g. Use the training mean."),
    Slip("deviation_before_filling", {"std(train": "nanstd(X_train"},
         "You take the deviation before the holes are filled. Fill them first."),
    Slip("variance", {"std(": "var("},
         "You divide by the variance. Divide by its square root, the deviation."),
    Slip("n_minus_one", {")\n    deviation = np.where": ", ddof=1)\n    deviation = np.where"},
         "Your variance divides by n − 1. That is common too, but here it is n, as in `np.std`."),
    Slip("nan_in_mean", {"nanmean": "mean"},
         "One NaN makes a whole column's mean NaN. `np.nanmean` skips the holes."),
    Slip("one_deviation", {"(train, axis=0": "(train"},
         "You take one deviation for the whole table. Each column has its own: `axis=0`."),
    Slip("constant_column", {"np.where(deviation == 0, 1, deviation)": "deviation"},
         "You divide a constant column by its deviation, 0. Divide that one by 1."),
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
         "You prepare all the rows before you split them. Each fold then helps to scale its own "
         "training rows: prepare inside the loop."),
    Slip("scaled_separately", {"= prepare_columns": "= _separately"},
         "You scale each held-out fold by its own mean and deviation. Use the kept rows'."),
    Slip("not_scaled", {"np.std(train, axis=0)": "1"},
         "You fill the holes, but leave the columns unscaled. Use `prepare_columns`."),
    Slip("scored_on_training", {"(Z_held) == y[held]": "(Z_kept) == y[kept]"},
         "You score the model on the rows that it was fitted to. Score the held-out fold."),
    Slip("swapped", {"kept, held": "held, kept"},
         "You fit on the one fold and score on the rest. It is the other way round."),
    Slip("averaged", {"np.array(": "np.mean("},
         "You return the mean of the folds. Return each fold's own accuracy."),
    Slip("blocks", {"k_folds": "_blocks"},
         "Your folds are blocks of neighbouring rows. Here row i goes to fold i % k."),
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
         "You combine the two models' separate errors. They met the same rows, so take the "
         "deviation of the row-by-row differences."),
    Slip("deviation", {" / np.sqrt(len(d))": ""},
         "That is the deviation of one row. The mean of n rows has that over √n."),
    Slip("over_n", {"np.sqrt(len(d))": "len(d)"},
         "You divide the deviation by n. It is the variance that falls with n: use √n."),
    Slip("n_minus_one", {"std()": "std(ddof=1)"},
         "Your variance divides by n − 1. That is common too, but here it is n, as in `np.std`."),
    Slip("reversed", {"first_right - second_right": "second_right - first_right"},
         "Your gap is the second's lead. It is positive when the *first* is better."),
    Slip("guesses_subtracted", {"first == y": "first", "second == y": "second"},
         "You subtract the guesses themselves. Compare each with y first."),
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
    return same(result[:2], careful_study(*case)[:2])


_VALIDATED = "fold_accuracies(model, X_train, y_train, 5)"
_FITTED = "winner.fit(Z_train, y_train)"
*_WRONG_STUDIES, _WRONG_ACCURACY = made_in(
    careful_study,
    Slip("tuned_on_test", {_VALIDATED: "model.fit(Z_train, y_train).predict(Z_test) == y_test"},
         "You use the test labels to choose the model. Its test score is then a winner's score: "
         "choose within the training rows."),
    Slip("scaled_on_test", {"Z_test = prepare_columns": "Z_test = _pooled"},
         "The test rows take part in your preparation. Take every mean and deviation from "
         "training rows alone."),
    Slip("trained_on_test",
         {_FITTED: "winner.fit(np.vstack([Z_train, Z_test]), np.hstack([y_train, y_test]))"},
         "You fit the model on test rows. It would then be tested on what it has seen."),
    Slip("chosen_on_training", {_VALIDATED: "model.fit(Z_train, y_train).predict(Z_train) == y_train"},
         "You choose by accuracy on the rows that were fitted. That rewards memorising: score "
         "each model on rows held out from it."),
    Slip("lowest_score", {"argmax": "argmin"},
         "You choose the lowest score. These are accuracies, so take the highest."),
    Slip("last_model", {"models[best]": "models[-1]"},
         "Your guesses come from the last model of the list, not from the one you chose."),
    Slip("not_refitted", {_FITTED: ""},
         "Your winner is still fitted to its last fold. Fit it again on all the training rows."),
    Slip("wrong_accuracy", {"np.mean(guesses == y_test)": "scores[best]"},
         "Your choice and guesses are right, but the accuracy is not theirs. Report the share of "
         "`guesses` that equal `y_test`."),
)  # fmt: skip
CAREFUL_STUDY = [*_WRONG_STUDIES, replace(_WRONG_ACCURACY, recognise=_only_the_accuracy_differs)]
