"""Good ways to write each function. Learners read their source, so each stands alone."""

import math
from typing import Any

import numpy as np

import course_lib
from course_lib._types import Array


def indicators_in_loops(values: list[str], categories: list[str]) -> Array:
    """It starts from zeros, so only the matches need writing."""
    matrix = np.zeros((len(values), len(categories)))
    for i in range(len(values)):
        for j in range(len(categories)):
            if values[i] == categories[j]:
                matrix[i, j] = 1
    return matrix


def indicators_by_broadcasting(values: list[str], categories: list[str]) -> Array:
    """A column of values against a row of categories makes every comparison at once."""
    return (np.array(values)[:, None] == np.array(categories)).astype(float)


def prepare_column_by_column(X_train: Array, X_test: Array) -> tuple[Array, Array]:
    """One column at a time, so the mean and the deviation are plain numbers."""
    Z_train, Z_test = X_train.copy(), X_test.copy()
    for j in range(X_train.shape[1]):
        mean = np.nanmean(X_train[:, j])
        Z_train[np.isnan(Z_train[:, j]), j] = mean
        Z_test[np.isnan(Z_test[:, j]), j] = mean
        deviation = Z_train[:, j].std()
        if deviation == 0:
            deviation = 1
        Z_train[:, j] = (Z_train[:, j] - mean) / deviation
        Z_test[:, j] = (Z_test[:, j] - mean) / deviation
    return Z_train, Z_test


def prepare_by_centring_first(X_train: Array, X_test: Array) -> tuple[Array, Array]:
    """Once the mean is subtracted, filling a hole is just writing 0."""
    mean = np.nanmean(X_train, axis=0)
    train = np.nan_to_num(X_train - mean)
    test = np.nan_to_num(X_test - mean)
    deviation = train.std(axis=0)
    deviation[deviation == 0] = 1
    return train / deviation, test / deviation


def fold_accuracies(model: Any, X: Array, y: Array, k: int) -> Array:
    accuracies = []
    for kept, held in course_lib.networks.k_folds(len(y), k):
        Z_kept, Z_held = course_lib.datasets.prepare_columns(X[kept], X[held])
        model.fit(Z_kept, y[kept])
        accuracies.append(np.mean(model.predict(Z_held) == y[held]))
    return np.array(accuracies)


def folds_by_remainders(model: Any, X: Array, y: Array, k: int) -> Array:
    """It deals the folds itself, with a mask that is True for the held-out rows."""
    accuracies = np.zeros(k)
    for fold in range(k):
        held = np.arange(len(y)) % k == fold
        Z_kept, Z_held = course_lib.datasets.prepare_columns(X[~held], X[held])
        model.fit(Z_kept, y[~held])
        guesses = model.predict(Z_held)
        accuracies[fold] = np.sum(guesses == y[held]) / len(guesses)
    return accuracies


def gap_in_loops(y: Array, first: Array, second: Array) -> tuple[float, float]:
    """Plain lists, with the variance written out as the mean of the squared departures."""
    n = len(y)
    d = []
    for i in range(n):
        d.append(int(first[i] == y[i]) - int(second[i] == y[i]))
    gap = sum(d) / n
    variance = sum((difference - gap) ** 2 for difference in d) / n
    return gap, math.sqrt(variance / n)


def gap_by_counting(y: Array, first: Array, second: Array) -> tuple[float, float]:
    """It shows that only the rows on which the two models differ can tell them apart."""
    gap = np.mean(first == y) - np.mean(second == y)
    variance = np.mean(first != second) - gap**2  # d² is 1 on those rows, and 0 on the others
    return gap, np.sqrt(variance / len(y))


def study_by_five_folds(
    models: list[Any], X_train: Array, y_train: Array, X_test: Array, y_test: Array
) -> tuple[int, Array, float]:
    scores = [np.mean(fold_accuracies(model, X_train, y_train, 5)) for model in models]
    best = int(np.argmax(scores))
    Z_train, Z_test = course_lib.datasets.prepare_columns(X_train, X_test)
    models[best].fit(Z_train, y_train)
    guesses = models[best].predict(Z_test)
    return best, guesses, np.mean(guesses == y_test)


def study_by_one_split(
    models: list[Any], X_train: Array, y_train: Array, X_test: Array, y_test: Array
) -> tuple[int, Array, float]:
    """One validation set is noisier than five folds, but it fits each candidate only once."""
    held = np.arange(len(y_train)) % 3 == 0
    Z_kept, Z_held = course_lib.datasets.prepare_columns(X_train[~held], X_train[held])
    best, best_score = 0, -1.0
    for i, model in enumerate(models):
        model.fit(Z_kept, y_train[~held])
        score = np.mean(model.predict(Z_held) == y_train[held])
        if score > best_score:
            best, best_score = i, score
    Z_train, Z_test = course_lib.datasets.prepare_columns(X_train, X_test)
    guesses = models[best].fit(Z_train, y_train).predict(Z_test)
    return best, guesses, np.sum(guesses == y_test) / len(y_test)


def a_few_of_each() -> dict[str, list[Any]]:
    kernels = [None, course_lib.RBF(1), course_lib.RBF(3)]
    return {
        "perceptron": [course_lib.Perceptron(max_epochs=epochs) for epochs in (5, 20)],
        "network": [
            course_lib.NetworkClassifier((units,), max_epochs=60, tol=None, random_state=0)
            for units in (2, 8)
        ],
        "svm": [course_lib.SVM(C, kernel) for kernel in kernels for C in (1, 10)],
    }
