"""The functions to write."""

import numpy as np

from autograder.checking import Example, Function
from course_lib.svm import dual_objective, hinge_loss, smo_pair_update, svm_bias, svm_decision

from . import mistakes
from .cases import HAND_K, HAND_Y, bias_cases, decision_cases, dual_cases, hinge_cases, pair_cases

EXERCISES = [
    Function(
        name="hinge_loss",
        reference=hinge_loss,
        examples=[
            Example(
                (np.array([1, -1]), 0.5, np.array([[2, 0], [0, 0], [1, 0]]), np.array([1, 1, -1]))
            )
        ],
        cases=hinge_cases,
        hints=[
            "First compute f for every row, and then multiply each by its own label.",
            "`np.maximum(0, v)` compares each element with 0. `max` and `np.max` do something else.",
        ],
        mistakes=mistakes.HINGE_LOSS,
    ),
    Function(
        name="dual_objective",
        reference=dual_objective,
        examples=[Example((np.array([0.5, 0.5]), np.array([1, -1]), np.array([[2, 1], [1, 3]])))],
        cases=dual_cases,
        hints=[
            "The double sum runs over every i and every j, with i = j and both orders of each pair.",
            "α and y always appear together. With `v = alpha * y`, the double sum is `v @ K @ v`.",
        ],
        mistakes=mistakes.DUAL_OBJECTIVE,
    ),
    Function(
        name="svm_decision",
        reference=svm_decision,
        examples=[
            Example(
                (np.array([0.5, 0.5]), np.array([1, -1]), 0.25, np.array([[3, 1], [0, 2], [1, 1]]))
            )
        ],
        cases=decision_cases,
        hints=[
            "Row t of `K` holds k(x, xᵢ) for test point t and every training row i.",
            "The sum over i is a matrix product of `K` with the vector `alpha * y`. Then add b once.",
        ],
        mistakes=mistakes.SVM_DECISION,
    ),
    Function(
        name="svm_bias",
        reference=svm_bias,
        examples=[
            Example(
                (
                    np.array([0.25, 1, 0.75]),
                    np.array([1, -1, 1]),
                    np.array([[2, 1, 0], [1, 2, 1], [0, 1, 3]]),
                    1.0,
                )
            )
        ],
        cases=bias_cases,
        hints=[
            "Compute g for every row, from all the αs. Only then pick the rows to average over.",
            "`(alpha > 1e-8) & (alpha < C - 1e-8)` is a mask, and `g[mask]` keeps those rows.",
        ],
        mistakes=mistakes.SVM_BIAS,
    ),
    Function(
        name="smo_pair_update",
        reference=smo_pair_update,
        examples=[Example((np.zeros(2), 0, 1, HAND_Y, HAND_K, C)) for C in (3.0, 0.25)],
        cases=pair_cases,
        hints=[
            "There are four parts: find gᵢ and gⱼ, find the top s, shorten it, and move both αs.",
            "αᵢ changes by yᵢs, and that change must lie between −αᵢ and C − αᵢ. The same goes for "
            "αⱼ and its change, −yⱼs.",
            "`s = y[i] * np.clip(y[i] * s, -alpha[i], C - alpha[i])` shortens s for αᵢ, since "
            "yᵢ² = 1. Shorten the result for αⱼ likewise, with −yⱼ for yᵢ.",
        ],
        mistakes=mistakes.SMO_PAIR_UPDATE,
    ),
]
