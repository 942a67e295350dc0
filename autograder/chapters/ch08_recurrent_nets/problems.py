"""The problems: blame through a leaky unit, and truncated training to mend."""

import numpy as np

import course_lib
from autograder.chapters.common.draw import Cases, rate, signed
from autograder.checking import Choice, Derivation, Example, Mistake, Repair, Slip, made_in
from autograder.checking.slips import Slipped
from course_lib._types import Array
from course_lib.recurrent.elman import Elman, random_elman

from .mistakes import HAND_NET


def train_in_pieces(net: Elman, X: Array, t: Array, span: int, eta: float, epochs: int) -> Array:
    residuals = np.zeros((epochs, len(X)))
    for epoch in range(epochs):
        h = np.zeros(len(net[1]))
        for start in range(0, len(X), span):
            W, R, b, v, c = net
            piece = slice(start, start + span)
            H = course_lib.elman_states(W, R, b, X[piece], h)
            residuals[epoch, piece] = t[piece] - (H @ v + c)
            gradient = course_lib.bptt_gradients(net, X[piece], t[piece], h=h)
            net = tuple(part - eta * slope for part, slope in zip(net, gradient))
            h = H[-1]
    return residuals


def _reference(net: Elman, X: Array, t: Array, span: int, eta: float, epochs: int) -> Array:
    return train_in_pieces(net, X, t, span, eta, epochs)


def _runs(rng: np.random.Generator) -> Cases:
    """Pieces that fit the sequence exactly, and a short last piece."""
    for steps, span, hidden, inputs in ((6, 3, 2, 1), (7, 3, 3, 2), (9, 4, 2, 3), (11, 5, 4, 1)):
        net, X = random_elman(inputs, hidden, rng, 0.9), signed(rng, steps, inputs, most=1)
        yield net, X, signed(rng, steps, most=1), span, rate(rng) / 10, int(rng.integers(2, 4))


def _leaky_unit(rng: np.random.Generator) -> dict[str, float]:
    drawn = {name: rng.uniform(-1, 1) for name in ("w", "x1", "x2", "h0")}
    return drawn | {"r": rng.uniform(0.3, 1.5), "u": rng.uniform(0.2, 0.8)}


def _with_factor(factor: str) -> list[str]:
    """Lines in which the second step, the first, or both have this factor; # is the step."""
    second, first = (f"({factor.replace('#', step)})" for step in "21")
    return [f"{second} * d(h1, h0)", f"d(h2, h1) * {first}", f"{second} * {first}"]


EXERCISES = [
    Derivation(
        name="leaky_blame",
        start="d(h2, h0)",
        numbers=_leaky_unit,
        let={
            "p1": "tanh(w*x1 + r*h0)",
            "h1": "(1 - u)*h0 + u*p1",
            "p2": "tanh(w*x2 + r*h1)",
            "h2": "(1 - u)*h1 + u*p2",
        },
        goal=["u", "r", "p1", "p2"],
        chain=[
            "d(h2, h1) * d(h1, h0)",
            "(1 - u + u*d(p2, h1)) * (1 - u + u*d(p1, h0))",
            "(1 - u + u*r*(1 - p2**2)) * (1 - u + u*r*(1 - p1**2))",
        ],
        hints=[
            "h₀ reaches h₂ only through h₁. Begin with the chain rule: `d(h2, h1) * d(h1, h0)`.",
            "In one step the old state takes two paths, one of them through the proposal.",
            "The slope of tanh is 1 minus its square, so `d(p1, h0)` is `r*(1 - p1**2)`.",
        ],
        mistakes=[
            Mistake(
                "steps_added",
                "That is the sum of the two steps' factors. Paths side by side add, but steps one "
                "after another multiply.",
                lambda: ["d(h2, h1) + d(h1, h0)"],
            ),
            Mistake(
                "no_kept_path",
                "That is the value without the share 1 − u of the old state, which is kept and "
                "passes through no tanh.",
                lambda: _with_factor("u*r*(1 - p#**2)"),
            ),
            Mistake(
                "no_proposal_path",
                "That is the value if the proposal stays fixed. It depends on the old state too.",
                lambda: _with_factor("1 - u"),
            ),
            Mistake(
                "no_r",
                "That is the value without r. The old state enters the tanh times r.",
                lambda: _with_factor("1 - u + u*(1 - p#**2)"),
            ),
            Mistake(
                "slope_from_state",
                "That is the value with the slope 1 − h². Here the tanh's output is p, not h.",
                lambda: _with_factor("1 - u + u*r*(1 - h#**2)"),
            ),
        ],
        insight="Even where the tanh is saturated, each step keeps 1 − u of the blame. A gate is a "
        "u that the network sets for itself at each step.",
    ),
    Repair(
        name="train_in_pieces",
        reference=_reference,
        planted=Slipped(train_in_pieces, (("H[-1]", "H[0]"),)),
        examples=[Example((HAND_NET, np.array([[1], [0], [0]]), np.zeros(3), 2, 0.0, 1))],
        cases=_runs,
        hints=[
            "Find the first residual that differs from the example's. What is special about its "
            "step?",
            "With η = 0, cutting the sequence should change no output. What crosses a cut?",
        ],
        mistakes=made_in(
            train_in_pieces,
            Slip("state_wiped", {"H[-1]": "0 * h"},
                 "Each of your pieces starts from a state of zeros. Only δ stops at a cut; the "
                 "state goes on."),
            Slip("one_step_stale", {"H[-1]": "H[max(len(H) - 2, 0)]"},
                 "The state that crosses your cuts is one step out of date. `H` has no row for "
                 "the state that the piece began with."),
            Slip("gradient_from_zeros", {", h=h": ""},
                 "Your gradient is that of a piece which starts from zeros. It needs the same "
                 "first state as the outputs."),
        ),
        insight="An error curve says that something is wrong. The residuals often say where.",
    ),
    Choice(
        name="why_the_wave_is_missed",
        right="a",
        wrong={
            "b": (
                "steps_too_long",
                "That would spoil every part of a piece alike. Where are the large residuals?",
            ),
            "c": (
                "no_memory",
                "With no memory it couldn't tell rising from falling at any step. How good are "
                "the forecasts at the end of a piece?",
            ),
            "d": (
                "targets_shifted",
                "Then the residuals would be a wave, as large at the end of a piece as at its "
                "start. Are they?",
            ),
        },
        hints=[
            "If you have mended the code already, put the fault back to see its curves.",
            "The wave repeats every 11 steps, and the cuts every 15. Which do the residuals follow?",
        ],
        insight="The network recovers within a few steps, so the fault only looked like a poor fit.",
    ),
]  # fmt: skip
