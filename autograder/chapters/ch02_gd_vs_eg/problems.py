"""The Problems: a third rule to derive, and a run of GD to mend."""

import numpy as np

from autograder.chapters.common.draw import Cases, inside, rate, shapes, signed
from autograder.checking import Choice, Derivation, Example, Mistake, Repair, Slip, made_in
from autograder.checking.slips import Slipped
from course_lib._types import Array
from course_lib.linear import gd_update

Curves = tuple[list[float], list[float]]


def cooling_gd(X: Array, t: Array, eta: float, epochs: int) -> Curves:
    w, rate = np.zeros(X.shape[1]), eta
    errors, travels = [], []
    for epoch in range(1, epochs + 1):
        rate = eta / np.sqrt(epoch)
        travel = 0.0
        for x, target in zip(X, t):
            new = gd_update(w, x, target, rate)
            travel += float(np.linalg.norm(new - w))
            w = new
        errors.append(float(np.mean((t - X @ w) ** 2)))
        travels.append(travel)
    return errors, travels


def _reference(X: Array, t: Array, eta: float, epochs: int) -> tuple[Array, ...]:
    return tuple(map(np.array, cooling_gd(X, t, eta, epochs)))


def _cases(rng: np.random.Generator) -> Cases:
    for (rows, n), epochs in zip(shapes(rng, 6), [3, 4, 5, 1, 6, 4]):
        yield signed(rng, rows, n), signed(rng, rows), rate(rng) / 10, epochs


def _numbers(rng: np.random.Generator) -> dict[str, Array | float]:
    vectors = {"v": 2 * inside(rng, 3), "w": 2 * inside(rng, 3), "x": signed(rng, 3)}
    return {**vectors, "t": signed(rng, 1)[0], "eta": rate(rng)}


def _slope(distance: str = "2 * (v - w) / w", error: str = "- 2 * eta * (t - v @ x) * x") -> str:
    return f"{distance} {error}"


EXERCISES = [
    Derivation(
        name="third_rule",
        start="d(sum((v - w)**2 / w) + eta * (t - v @ x)**2, v)",
        numbers=_numbers,
        goal=["v", "w", "x", "t", "eta", "dot", "sum"],
        chain=[
            "d(sum((v - w)**2 / w), v) + eta * d((t - v @ x)**2, v)",
            "2 * (v - w) / w + 2 * eta * (t - v @ x) * d(t - v @ x, v)",
            _slope(),
        ],
        hints=[
            "The slope of a sum is the sum of the slopes. Take the distance and the error in turn.",
            "Only one term of the distance holds vᵢ, and the old weight wᵢ is a constant in it.",
            "For the error use the chain rule. The slope of t − v·x by vᵢ is −xᵢ.",
        ],
        mistakes=[
            Mistake(
                "error_sign",
                "The error's term has the wrong sign. Raising v·x lowers t − v·x.",
                lambda: [_slope(error="+ 2 * eta * (t - v @ x) * x")],
            ),
            Mistake(
                "no_input",
                "The error's term lacks the factor x, which the chain rule brings.",
                lambda: [_slope(error=f"{sign} 2 * eta * (t - v @ x)") for sign in "+-"],
            ),
            Mistake(
                "not_divided",
                "The distance's term is that of squared distance. The divisor w stays.",
                lambda: [_slope(distance="2 * (v - w)")],
            ),
            Mistake(
                "approximated",
                "Your error is that of the old weights. That approximation comes afterwards.",
                lambda: [_slope(error="- 2 * eta * (t - w @ x) * x")],
            ),
            Mistake(
                "two_lost",
                "A factor of 2 is missing. Each square brings one.",
                lambda: [
                    _slope(distance="(v - w) / w"),
                    _slope(error="- eta * (t - v @ x) * x"),
                    _slope("(v - w) / w", "- eta * (t - v @ x) * x"),
                ],
            ),
        ],
        insight="Set it to 0, with o for v·x: vᵢ = wᵢ(1 + η(t − o)xᵢ). This rule multiplies too.",
    ),
    Repair(
        name="cooling_gd",
        reference=_reference,
        planted=Slipped(cooling_gd, (("eta / np", "rate / np"),)),
        examples=[Example((np.array([[1.0]]), np.array([1.0]), 0.5, 4))],
        cases=_cases,
        parts=("errors", "travels"),
        hints=[
            "Print `rate` in each epoch. In epoch 4 it should be half of η.",
            "Which number is divided by the square root: the first rate, or the latest?",
        ],
        mistakes=made_in(
            cooling_gd,
            Slip(
                "never_lowered",
                {"eta / np.sqrt(epoch)": "eta"},
                "Your rate stays at η, so the jitter would never die down. It should be η/√epoch.",
            ),
            Slip(
                "no_root",
                {"np.sqrt(epoch)": "epoch"},
                "Your rate is η/epoch, which falls faster than the η/√epoch that was asked for.",
            ),
            Slip(
                "rising",
                {"eta / np": "eta * np"},
                "Your rate rises from epoch to epoch. It should fall, as η/√epoch.",
            ),
        ),
        insight="A rate must fall slowly enough to leave time for the journey.",
    ),
    Choice(
        name="cooling_cause",
        right="d",
        wrong={
            "a": ("overshoots", "Steps that overshoot are long. How far do these weights travel?"),
            "b": (
                "jitters",
                "Jittering weights keep travelling, though they get nowhere. Do these?",
            ),
            "c": (
                "noise_floor",
                "The dotted line is what the best weights achieve. Is it reached?",
            ),
        },
        hints=[
            "The error levels off. Are the weights still moving then? Is there room to improve?"
        ],
        insight="A level error may mean that the weights have arrived, or only that they have stopped.",
    ),
]
