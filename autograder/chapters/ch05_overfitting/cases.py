"""The cases that the functions are tried on, and the judge of folds."""

from typing import Any

import numpy as np

from autograder.chapters.common.draw import Cases, inside, rate, signed
from autograder.chapters.common.layers import is_list_of_pairs
from autograder.checking.values import WrongForm, numbers

Folds = list[tuple[list[float], list[float]]]


def stopping_cases(rng: np.random.Generator) -> Cases:
    for patience in [1, 2, 3, 4, 5] * 8:
        walk = np.cumsum(rng.integers(-3, 3, int(rng.integers(4, 25))))
        yield (walk - walk.min() + 1) / 8, patience
    yield np.array([0.5]), 2
    yield np.array([0.25, 0.5, 0.75]), 5
    yield np.array([4e9, 3e9, 2e9, 2.5e9]), 1
    yield 1 - np.arange(5) / 2**20, 2


def entropy_cases(rng: np.random.Generator) -> Cases:
    for n in [1, *rng.integers(2, 7, 7)]:
        yield rng.integers(0, 2, n), inside(rng, n)
        yield inside(rng, n), inside(rng, n)


def bump_cases(rng: np.random.Generator) -> Cases:
    for n in range(1, 11):
        left = float(signed(rng, 1)[0])
        yield signed(rng, n, most=3), left, left + 2 * rate(rng), 1.5 + 6 * rate(rng)


def read_folds(result: Any) -> Folds:
    if not is_list_of_pairs(result):
        raise WrongForm("Your result should be a list of pairs, `(training, validation)`.")
    if any(np.asarray(list(held)).dtype == bool for _, held in result):
        raise WrongForm("You return masks of True and False. Use them to pick out row numbers.")
    return [
        (sorted(numbers(list(train)).tolist()), sorted(numbers(list(held)).tolist()))
        for train, held in result
    ]


def validating_rows(result: Any) -> list[float]:
    return sorted(row for _, held in read_folds(result) for row in held)


def unfair(result: Any, n: int, k: int) -> str | None:
    folds, validating = read_folds(result), validating_rows(result)
    if len(folds) != k:
        return f"There should be {k} pairs, and you return {len(folds)}."
    if not set(validating) <= set(range(n)):
        return f"Your folds should hold only the row numbers 0 to {n - 1}."
    for row in range(n):
        if (times := validating.count(row)) != 1:
            return (
                f"Row {row} appears {times} times in your validation sets, and should appear once."
            )
    for number, (train, held) in enumerate(folds):
        if sorted(train + held) != list(range(n)):
            return f"Pair {number} should train on every row that it doesn't validate on, and no other."
    sizes = [len(held) for _, held in folds]
    return None if np.ptp(sizes) <= 1 else f"Your validation sets have the sizes {sizes}."
