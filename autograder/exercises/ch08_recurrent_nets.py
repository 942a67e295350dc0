"""Chapter 08: an Elman network's states, δs and gradient, clipping, and the questions."""

from collections.abc import Callable, Iterator
from functools import partial
from math import ceil, log
from typing import Any

import numpy as np

from autograder.chapters.common.draw import inside, rate, shapes, signed
from autograder.checking import Choice, Example, Function, Mistake, Number, Table
from autograder.exercises import _ch08_slips as slips
from course_lib._types import Array
from course_lib.recurrent import bptt_gradients, clip_gradient, deltas_through_time, elman_states

Cases = Iterator[tuple[Any, ...]]

_SLIPS = {
    "state_not_kept": "Your state never reaches the next step. Each new h replaces the old.",
    "transposed_forward": "You multiply by Rᵀ. `R[j, i]` goes into j from i, so it is `R @ h`.",
    "sum_fed_back": "You feed back the sum from before the tanh. The state is the tanh of it.",
    "outside_tanh": "You add the old state's part after the tanh. All three terms go inside it.",
    "logistic": "You squash with the logistic sigmoid. These units use tanh.",
    "no_bias": "Your sum leaves out the bias b.",
    "no_future": "Your δ has only its own step's blame. Add what comes back from the next step.",
    "no_transpose": "You send δ back through R. Going backward, it is the transpose of R.",
    "forward_in_time": "Your δs travel forward in time. Start at the last step, and work back.",
    "slope_on_own_only": "The later step's blame skips your slope. Add the two, then multiply.",
    "one_step_back": "Your blame goes back only one step. Pass on the whole of the later δ.",
    "logistic_slope": "You use the logistic slope h(1 − h). The slope of tanh is 1 − h².",
    "tanh_twice": "You put the state through tanh again. It is tanh(net) already.",
    "no_slope": "Your δ lacks the slope of tanh, 1 − h².",
    "reversed": "Your δs come back last step first. Return them in the order of the steps.",
    "units_reversed": "Your units are in reverse order. `np.flip` turns every axis: give it `axis=0`.",
    "overwritten": "You keep only the last step's term. The weights are shared, so add up all steps.",
    "no_v": "Your blame isn't scaled by v, the weight that it comes back along.",
    "no_output_bias": "Your outputs leave out their bias: o is v·h + c.",
    "downhill": "That is minus the gradient. δ points downhill, so the gradient is −δ × input.",
    "same_step": "You pair δ with its own step's state. R carries the state of the step *before*.",
    "wrapped": "Your first step takes the last state as its past, as `H[-1]` does. It had zeros.",
    "transposed_gradient": "Your gradient for R is transposed. It has a row for each δ.",
    "averaged": "You average over the steps. E is a sum, so its gradient is one too.",
}


def _mistakes(make: Callable[..., Any], ids: str) -> list[Mistake]:
    return [Mistake(slip, _SLIPS[slip], partial(make, slip)) for slip in ids.split()]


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


def _shrunk(parts: list[Any], limit: float, length: float) -> list[Any]:
    return [part * limit / max(length, limit) for part in parts]


_STATES = Function(
    name="elman_states",
    reference=elman_states,
    examples=[Example((*slips.HAND_NET[:3], slips.HAND_X), names=["h_1", "h_2"])],
    cases=_state_cases,
    hints=[
        "Each state needs the one before it, so loop over the rows of `X`.",
        "Start with `h = np.zeros(len(b))`. In the loop, replace `h`, and append it to a list.",
        "The new state is `np.tanh(W @ x + R @ h + b)`. Return `np.array` of the list.",
    ],
    mistakes=[
        *_mistakes(
            slips.states,
            "state_not_kept transposed_forward sum_fed_back outside_tanh logistic no_bias",
        ),
        Mistake(
            "with_start",
            "Your result begins with the zero state. Return only the states after each step.",
            lambda W, R, b, X: np.vstack([0 * b, slips.states("", W, R, b, X)]),
        ),
        Mistake(
            "one_array",
            "Every row of yours is the last state, as when one array is changed in place and appended "
            "again. Make a new `h` at each step.",
            lambda W, R, b, X: np.tile(slips.states("", W, R, b, X)[-1], (len(X), 1)),
        ),
        Mistake(
            "last_only",
            "You return only the last state. Keep each step's state, as a row.",
            lambda *arguments: slips.states("", *arguments)[-1],
        ),
    ],
)

_TABLE = Table(
    name="two_steps_by_hand",
    cells=slips.hand_table,
    digits=4,
    slack=5,
    hints=[
        "Go forward for both states and both residuals. Then go back: `delta_2` comes first.",
        "`delta_2` has no later step: it is (1 − h₂²) · v · e₂. `delta_1` adds r · δ₂ to v · e₁.",
        "w was used twice, on x₁ and x₂. r was used on h₀ = 0 and on h₁. Mind the minus sign.",
    ],
    mistakes=_mistakes(
        slips.hand_table,
        "state_not_kept sum_fed_back outside_tanh logistic no_v logistic_slope tanh_twice no_slope "
        "no_future slope_on_own_only downhill same_step",
    ),
)

_DELTAS = Function(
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
    mistakes=_mistakes(
        slips.deltas,
        "no_future no_transpose forward_in_time slope_on_own_only one_step_back logistic_slope "
        "tanh_twice no_slope reversed units_reversed",
    ),
)

_GRADIENTS = Function(
    name="bptt_gradients",
    reference=bptt_gradients,
    examples=[
        Example(
            (slips.HAND_NET, slips.HAND_X, slips.HAND_T),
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
    mistakes=_mistakes(
        slips.gradients,
        "downhill same_step wrapped transposed_gradient averaged overwritten no_v no_output_bias "
        "no_future",
    ),
)

_CLIP = Function(
    name="clip_gradient",
    reference=clip_gradient,
    examples=[Example(([np.array([3.0, -4.0]), 12.0], 6.5))],
    cases=_clip_cases,
    hints=[
        "There is one length for the whole gradient, and so one factor for all of its parts.",
        "Add up `np.sum(part ** 2)` over the parts, and take one square root at the end.",
        "If that length is above the limit, multiply every part by limit / length.",
    ],
    mistakes=[
        Mistake(
            "elementwise",
            "You cap each number by itself, which turns the gradient. Scale them all alike.",
            lambda parts, limit: [np.clip(part, -limit, limit) for part in parts],
        ),
        Mistake(
            "part_by_part",
            "You clip each part by its own length. Use one length for all of them together.",
            lambda parts, limit: [_shrunk([p], limit, _length([p]))[0] for p in parts],
        ),
        Mistake(
            "always",
            "You stretch a short gradient up to the limit. Leave a short one alone.",
            lambda parts, limit: [p * np.divide(limit, _length(parts)) for p in parts],
        ),
        Mistake(
            "no_root",
            "Your length is the sum of the squares. Take its square root.",
            lambda parts, limit: _shrunk(parts, limit, _length(parts) ** 2),
        ),
        Mistake(
            "lengths_added",
            "You add the parts' lengths. Add their *squares*, and then take the root.",
            lambda parts, limit: _shrunk(parts, limit, sum(_length([p]) for p in parts)),
        ),
        Mistake(
            "unit_length",
            "You scale a long gradient to length 1. Scale it to the length `limit`.",
            lambda parts, limit: [p / n if (n := _length(parts)) > limit else p for p in parts],
        ),
    ],
)

_QUESTIONS = [
    Number(
        name="elman_weight_count",
        value=lambda: 5 * 3 + 5 * 5 + 5 + 5 + 1,
        digits=0,
        hints=["Write down the shapes of W, R, b, v and c. Does any of them depend on the steps?"],
        mistakes=[
            Mistake(
                "per_step", "Every step uses the *same* weights, so count them once.", lambda: 5100
            ),
            Mistake("no_loop", "That is the feed-forward network. Add R.", lambda: 26),
            Mistake(
                "self_loops", "In R each unit feeds *every* unit, not only itself.", lambda: 31
            ),
            Mistake("no_biases", "The biases b and c are adjustable too.", lambda: 45),
            Mistake("no_hidden_biases", "Each hidden unit has a bias too, in b.", lambda: 46),
            Mistake("no_output_bias", "The output has a bias of its own, c.", lambda: 50),
        ],
        insight="The count doesn't depend on the length, so one network reads sequences of any length.",
    ),
    Choice(
        name="echo_fate",
        right="c",
        wrong={
            "a": ("fades", "Near 0, tanh(1.5h) is about 1.5h. Does a small state shrink?"),
            "b": ("unbounded", "The state is a tanh. How large can that be?"),
            "d": ("keeps_size", "Compute the second state, tanh(1.5 · 0.1). Is it still 0.1?"),
        },
        hints=["Apply h ← tanh(1.5h) a few times from h = 0.1, and then from h = 1."],
        insight="Small states grow and large ones shrink, so both end at the same level.",
    ),
    Number(
        name="blame_horizon",
        value=lambda: ceil(log(0.001) / log(0.7)),
        digits=0,
        hints=["Find the smallest whole k with 0.7ᵏ < 0.001. Take the logarithm of both sides."],
        mistakes=[
            Mistake("rounded_down", "At that k the bound is still just above 0.001.", lambda: 19),
            Mistake(
                "lost_share",
                "Each step *keeps* 0.7 of δ. You used the 0.3 that it loses.",
                lambda: 6,
            ),
            Mistake(
                "subtracted", "δ doesn't lose a fixed amount: each step multiplies it.", lambda: 4
            ),
        ],
        insight="Whatever happened earlier than that has next to no say in the gradient.",
    ),
    Choice(
        name="truncated_memory",
        right="b",
        wrong={
            "a": ("state_cut", "Only the backward pass is cut. The state crosses every cut."),
            "c": ("same_gradient", "The whole gradient has a term for each of the 11 steps."),
            "d": ("input_weights_idle", "W is used at every step, the last three included."),
        },
        hints=["Think of the two passes apart. Which of them does truncation change?"],
        insight="A network may hold a memory that its training never asked it to store.",
    ),
]

EXERCISES = [_STATES, _TABLE, _DELTAS, _GRADIENTS, _CLIP, *_QUESTIONS]
