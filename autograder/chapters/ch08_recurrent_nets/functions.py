"""The functions to write, and the cases that they are tried on."""

from typing import Any

import numpy as np

from autograder.chapters.common.draw import Cases, inside, rate, shapes, signed
from autograder.checking import Example, Function
from course_lib._types import Array
from course_lib.recurrent import bptt_gradients, clip_gradient, deltas_through_time, elman_states

from . import mistakes
from .mistakes import HAND_NET, HAND_T, HAND_X


def _layer(rng: np.random.Generator, hidden: int, inputs: int) -> list[Array]:
    """W, R and b."""
    return [signed(rng, *s, most=0.8) for s in [(hidden, inputs), (hidden, hidden), (hidden,)]]


def _sizes(rng: np.random.Generator) -> list[tuple[int, ...]]:
    """(steps, hidden, inputs), with a 1 in each place and one long sequence."""
    return [*shapes(rng, 12, axes=3), (4, 1, 2), (14, 3, 2)]


def _state_cases(rng: np.random.Generator) -> Cases:
    for steps, hidden, inputs in _sizes(rng):
        yield *_layer(rng, hidden, inputs), signed(rng, steps, inputs, most=1)


def _delta_cases(rng: np.random.Generator) -> Cases:
    for steps, hidden, _ in _sizes(rng):
        H = inside(rng, steps, hidden) * rng.choice([-1, 1], (steps, hidden))
        yield H, signed(rng, hidden, hidden, most=1.2), signed(rng, steps, hidden)


def _gradient_cases(rng: np.random.Generator) -> Cases:
    for W, R, b, X in _state_cases(rng):
        yield (W, R, b, signed(rng, len(b)), rate(rng)), X, signed(rng, len(X))


def _clip_cases(rng: np.random.Generator) -> Cases:
    for j, i in shapes(rng, 8):
        parts = [signed(rng, j, i), signed(rng, j, j), signed(rng, j), signed(rng, j), -rate(rng)]
        for share in (0.3, 0.9, 1.4):
            chosen = parts[: rng.choice([1, 2, 3, 5, 5])]
            yield chosen, round(share * _length(chosen), 2)
    yield [np.array([0.03, -0.04]), 0.12], 0.1
    yield [np.zeros((2, 1)), np.zeros(2), 0.0], 0.7


def _length(parts: list[Any]) -> float:
    return float(np.linalg.norm(np.concatenate([np.ravel(part) for part in parts])))


EXERCISES = [
    Function(
        name="elman_states",
        reference=elman_states,
        examples=[Example((*HAND_NET[:3], HAND_X), names=["h_1", "h_2"])],
        cases=_state_cases,
        hints=[
            "Each state needs the one before it, so loop over the rows of `X`.",
            "Start with `h = np.zeros(len(b))`. In the loop, replace `h`, and append it to a list.",
            "The new state is `np.tanh(W @ x + R @ h + b)`. Return `np.array` of the list.",
        ],
        mistakes=mistakes.ELMAN_STATES,
    ),
    Function(
        name="deltas_through_time",
        reference=deltas_through_time,
        examples=[
            Example(
                (np.array([[0.5], [-0.2]]), np.array([[0.5]]), np.array([[0.1], [1.0]])),
                names=["delta_1", "delta_2"],
            )
        ],
        cases=_delta_cases,
        hints=[
            "Each δ needs the one after it, so loop with `for s in reversed(range(len(H)))`.",
            "Keep the later step's δ in a variable, which starts as a vector of zeros.",
            "Row s of the result is `(1 - H[s] ** 2) * (blame[s] + R.T @ later)`.",
        ],
        mistakes=mistakes.DELTAS_THROUGH_TIME,
    ),
    Function(
        name="bptt_gradients",
        reference=bptt_gradients,
        examples=[
            Example(
                (HAND_NET, HAND_X, HAND_T),
                "The network of your table",
                ["dE_dw", "dE_dr", "dE_db", "dE_dv", "dE_dc"],
            )
        ],
        cases=_gradient_cases,
        parts=("dW", "dR", "db", "dv", "dc"),
        hints=[
            "Find the states `H`, the residuals `e = t - (H @ v + c)`, and then the δs, `D`.",
            "The blame has a row v · e for each step: `np.outer(e, v)`.",
            "`D.T @ X` adds up δ xᵀ over the steps. For R, put the *earlier* states in place of `X`: "
            "a row of zeros on top of `H[:-1]`. Then negate all five parts.",
        ],
        mistakes=mistakes.BPTT_GRADIENTS,
    ),
    Function(
        name="clip_gradient",
        reference=clip_gradient,
        examples=[Example(([np.array([3.0, -4.0]), 12.0], 6.5))],
        cases=_clip_cases,
        hints=[
            "There is one length for the whole gradient, and so one factor for all of its parts.",
            "Add up `np.sum(part ** 2)` over the parts, and take one square root at the end.",
            "If that length is above the limit, multiply every part by limit / length.",
        ],
        mistakes=mistakes.CLIP_GRADIENT,
    ),
]
