"""The functions to write."""

import numpy as np

from autograder.chapters.common.draw import rate, shapes, signed
from autograder.checking import Example, Function
from course_lib.networks import bump, cross_entropy, early_stop, k_folds, weight_decay_update

from . import mistakes
from .cases import bump_cases, entropy_cases, stopping_cases, unfair

EXERCISES = [
    Function(
        name="early_stop",
        reference=early_stop,
        examples=[
            Example((np.array([9.0, 6, 7, 5, 5, 8, 2]), 2)),
            Example((np.array([9.0, 6, 7, 5, 5, 8, 2]), 3)),
        ],
        cases=stopping_cases,
        hints=[
            "Walk through the errors, remembering the index of the best so far.",
            "A strictly lower error is the new best. Otherwise, how many epochs ago was the best?",
            "`break` once `epoch - best` reaches `patience`. Return `best` after the loop, so that it is "
            "returned when the errors run out too.",
        ],
        mistakes=mistakes.EARLY_STOP,
    ),
    Function(
        name="cross_entropy",
        reference=cross_entropy,
        examples=[Example((np.array([1.0, 0.0]), np.array([0.8, 0.4])))],
        cases=entropy_cases,
        hints=[
            "`np.log` is the natural logarithm, and works on every element at once.",
            "Add the two terms, sum over the outputs, and put the minus sign in front of it all.",
        ],
        mistakes=mistakes.CROSS_ENTROPY,
    ),
    Function(
        name="weight_decay_update",
        reference=weight_decay_update,
        examples=[Example((np.array([[2.0, -1.0]]), np.array([[0.5, 0.0]]), 0.1, 0.25))],
        cases=lambda rng: [
            (signed(rng, *shape), signed(rng, *shape), rate(rng), rate(rng) / 10)
            for shape in shapes(rng, 14)
        ],
        hints=[
            "The slope of the penalised error is `gradient` plus the slope of γw².",
            "That second slope is 2γw. Step *against* the sum of the two, times η.",
        ],
        mistakes=mistakes.WEIGHT_DECAY_UPDATE,
    ),
    Function(
        name="bump",
        reference=bump,
        examples=[Example((np.array([0.0, 1.0, 2.0, 4.0]), 1.0, 3.0, 5.0))],
        cases=bump_cases,
        hints=[
            "Sketch the step at `left` and the step at `right`. Where do the two differ?",
            "Beyond `right` both are 1, and the bump must be 0 again. So subtract one from the other.",
        ],
        mistakes=mistakes.BUMP,
    ),
    Function(
        name="k_folds",
        reference=k_folds,
        examples=[Example((5, 3)), Example((6, 3)), Example((4, 4)), Example((4, 2))],
        cases=lambda rng: [
            (int(k * rng.integers(1, 6) + rng.integers(k)), k) for k in range(2, 11)
        ],
        verify=unfair,
        hints=[
            "Give each row a fold number, from 0 to k − 1. Then each pair is two selections of rows.",
            "Deal them out like cards: with `rows = np.arange(n)`, the fold numbers are `rows % k`.",
            "Pair i is `(rows[rows % k != i], rows[rows % k == i])`.",
        ],
        mistakes=mistakes.K_FOLDS,
    ),
]
