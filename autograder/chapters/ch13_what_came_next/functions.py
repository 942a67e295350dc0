"""The functions to write."""

import numpy as np

from autograder.checking import Example, Function
from course_lib.deep.averages import attention
from course_lib.deep.rules import (
    dropout_mask,
    log_softmax,
    matmul_backward,
    relu_backward,
    unbroadcast,
)
from course_lib.deep.tape import backward_sweep

from . import cases, mistakes

_G = np.array([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]])

EXERCISES = [
    Function(
        name="matmul_backward",
        reference=matmul_backward,
        examples=[Example((np.array([[2.0]]), np.array([[1.0, 3.0]]), np.array([[4.0], [5.0]])))],
        cases=cases.products,
        parts=("share_A", "share_B"),
        hints=[
            "Each of the two sums is a matrix product of G with the *other* input.",
            "A's share has shape (m, k). Only one product of G, (m, n), and B, (k, n), has that shape.",
            "A's share is `G @ B.T`. In B's, G stands on the right.",
        ],
        mistakes=mistakes.MATMUL_BACKWARD,
    ),
    Function(
        name="unbroadcast",
        reference=unbroadcast,
        examples=[Example((_G, shape)) for shape in [(3,), (2, 1), ()]],
        cases=cases.broadcasts,
        hints=[
            "There are two stages: the axes that NumPy put in front, then those that it stretched.",
            "While `G.ndim > len(shape)`, sum over axis 0.",
            "Then go through `enumerate(shape)`. Where the length is 1, sum over that axis with "
            "`keepdims=True`.",
        ],
        mistakes=mistakes.UNBROADCAST,
    ),
    Function(
        name="backward_sweep",
        reference=backward_sweep,
        examples=[Example((cases.worked_tape(),))],
        cases=cases.tapes,
        hints=[
            "Start with a list of zeros, one array for each value, and make the last one 1.",
            "Go through `reversed(range(len(tape)))`, skipping steps without sources. A step's "
            "inputs are `[tape[s][0] for s in sources]`.",
            "`rule(grads[place], *inputs)` gives the shares. For each `s, share` in "
            "`zip(sources, shares)`, add `unbroadcast(share, grads[s].shape)` to `grads[s]`.",
        ],
        mistakes=mistakes.BACKWARD_SWEEP,
        insight="Nothing in it knows what a layer is.",
    ),
    Function(
        name="relu_backward",
        reference=relu_backward,
        examples=[Example((np.array([5.0, 6.0, -7.0]), np.array([-1.0, 0.0, 2.0])))],
        cases=cases.ramps,
        hints=[
            "The share is G times the slope, and the slope is 1 or 0.",
            "`Z > 0` is an array of True and False, which multiply as 1 and 0.",
        ],
        mistakes=mistakes.RELU_BACKWARD,
    ),
    Function(
        name="log_softmax",
        reference=log_softmax,
        examples=[Example((np.array([[0.0, 1.0], [2.0, 2.0]]),))],
        cases=cases.sums,
        hints=[
            "Subtract each row's largest element from that row. Then use the formula for ln o.",
            "`axis=1, keepdims=True` makes a row's maximum, or its sum, a column that lines up with Z.",
            "With the shifted sums S, it is `S - np.log(np.exp(S).sum(axis=1, keepdims=True))`.",
        ],
        mistakes=mistakes.LOG_SOFTMAX,
    ),
    Function(
        name="dropout_mask",
        reference=dropout_mask,
        examples=[Example((np.array([0.1, 0.2, 0.9]), 0.2))],
        cases=cases.draws,
        hints=[
            "A unit stays where `U >= p`, which happens with probability 1 − p.",
            "Divide that array of True and False by the probability of staying.",
        ],
        mistakes=mistakes.DROPOUT_MASK,
    ),
    Function(
        name="attention",
        reference=attention,
        examples=[Example((np.array([[2.0, 0.0]]), np.eye(2), np.array([[10.0], [20.0]])))],
        cases=cases.look_ups,
        hints=[
            "First make the (n, m) matrix of scores, with a row for each query.",
            "d is `keys.shape[1]`. `np.exp(log_softmax(scores))` turns each row into weights.",
            "The weights, `@` the values, are all the averages at once.",
        ],
        mistakes=mistakes.ATTENTION,
    ),
]
