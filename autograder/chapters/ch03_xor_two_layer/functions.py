"""The functions to write."""

import numpy as np

from autograder.chapters.common.draw import signed
from autograder.checking import Example, Function
from course_lib.networks import (
    closer_half_space,
    truth_table_weights,
    two_layer_predict,
    union_layers,
    xor_weights,
)

from . import cases, mistakes
from .cases import XOR_T, XOR_X

EXERCISES = [
    Function(
        name="two_layer_predict",
        reference=two_layer_predict,
        examples=[
            Example((*xor_weights(), XOR_X), "XOR", [f"row {name}" for name in "ABCD"]),
            Example((np.ones((1, 1)), -np.ones(1), np.ones(1), -0.5, np.array([[1.0], [2.0]]))),
            Example((np.ones((1, 1)), -np.ones(1), np.ones(1), 0.0, np.array([[0.0], [2.0]]))),
            Example((*xor_weights(), XOR_X[1:2])),
            Example(
                (np.ones((1, 1)), np.zeros(1), np.full(1, 1e-12), 0.0, np.array([[1e-12], [0.0]]))
            ),
        ],
        cases=cases.predict_cases,
        hints=[
            "Go a layer at a time. The hidden sums of all the rows are `X @ W.T + b`, as in chapter 00.",
            "`np.where(sums > 0, 1, 0)` turns sums into outputs. Call the result `H`.",
            "`H @ v + c` is the output unit's sum for each row. Threshold that too.",
        ],
        mistakes=mistakes.TWO_LAYER_PREDICT,
    ),
    Function(
        name="xor_weights",
        reference=xor_weights,
        examples=[Example(())],
        verify=cases.wrong_row,
        measure=lambda result: "Your network computes XOR on all four rows.",
        hints=[
            "Say XOR in words with AND, OR and NOT. Give each bracket of your sentence a hidden unit.",
            "One way: (x₁ and not x₂) or (x₂ and not x₁). For “not”, use a negative weight.",
            "x₁ − x₂ − 0.5 is above 0 on row C alone. Make its mirror image, and OR the two.",
        ],
        mistakes=mistakes.XOR_WEIGHTS,
    ),
    Function(
        name="truth_table_weights",
        reference=truth_table_weights,
        examples=[Example((XOR_X, XOR_T)), Example((XOR_X, 1 - XOR_T))],
        cases=cases.table_cases,
        verify=cases.wrong_row,
        hints=[
            "`X[t == 1]` holds the rows that need a detector. Each becomes one row of `W`.",
            "`2 * row - 1` turns 1 into +1 and 0 into −1. Each detector's bias depends on its own row.",
            "The bias is ½ minus the number of 1s in the row. The output is an OR: weights 1, bias −½.",
        ],
        mistakes=mistakes.TRUTH_TABLE_WEIGHTS,
    ),
    Function(
        name="union_layers",
        reference=union_layers,
        examples=[
            Example(
                (
                    [
                        (np.array([[1.0], [-1]]), np.array([0.0, 1])),
                        (np.ones((1, 1)), np.array([-3.0])),
                    ],
                )
            )
        ],
        cases=cases.union_cases,
        verify=cases.wrong_point,
        hints=[
            "Layer 1 is all the regions' rows, one below another: `np.vstack` and `np.concatenate`.",
            "Start layer 2 as zeros, with a row for each region and a column for each half-space.",
            "Keep a running `start`. A region with k sides gets 1s in the columns `start : start + k`, "
            "and the bias ½ − k. Layer 3 is one row of 1s, with the bias `[-0.5]`.",
        ],
        mistakes=mistakes.UNION_LAYERS,
    ),
    Function(
        name="closer_half_space",
        reference=closer_half_space,
        examples=[
            Example((np.array([3.0, 1.0]), np.array([1.0, 1.0]))),
            Example((np.array([2.0, 1.0]), np.array([2.0, 1.0]))),
        ],
        cases=lambda rng: [
            (signed(rng, n), signed(rng, n) + 0.05) for n in (1, 2, 2, 2, 3, 3, 4, 7)
        ],
        verify=cases.wrong_side,
        hints=[
            "Expand both sides of ‖x − p‖² < ‖x − q‖², with ‖x − p‖² = x·x − 2p·x + p·p.",
            "The x·x cancels. Bring the rest to the right: w is what multiplies x, and b is what is left.",
        ],
        mistakes=mistakes.CLOSER_HALF_SPACE,
    ),
]
