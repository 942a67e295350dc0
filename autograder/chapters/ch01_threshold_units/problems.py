"""The Problems: both mistake bounds to prove, and a run of Winnow to mend."""

from typing import Any

import numpy as np

from autograder.chapters.common.draw import Cases
from autograder.checking import Choice, Example, Mistake, Proof, Repair, Slip, made_in
from autograder.checking.slips import Slipped
from course_lib import datasets
from course_lib._types import Array
from course_lib.linear import winnow_update

Counts = tuple[list[int], list[int]]


def winnow_epochs(X: Array, t: Array, epochs: int) -> Counts:
    n = X.shape[1]
    w = np.ones(n)
    theta, alpha = float(n), 2.0
    misses, false_alarms = [0] * epochs, [0] * epochs
    for epoch in range(epochs):
        for x, target in zip(X, t):
            fires = w @ x > theta
            misses[epoch] += int(target == 1 and not fires)
            false_alarms[epoch] += int(target == 0 and fires)
            w = winnow_update(w, theta, x, target, alpha)
    return misses, false_alarms


def _reference(X: Array, t: Array, epochs: int) -> tuple[Array, ...]:
    return tuple(map(np.array, winnow_epochs(X, t, epochs)))


def _from(start: float) -> Slipped:
    return Slipped(winnow_epochs, (("np.ones(n)", f"np.full(n, {start})"),))


def _starts_elsewhere(result: Any, *arguments: Any) -> bool:
    starts = (1e-6, 0.001, 0.01, 0.1, 0.5)
    return any(np.array_equal(result, _from(start)(*arguments)) for start in starts)


def _cases(rng: np.random.Generator) -> Cases:
    for n, k, epochs in [(4, 1, 2), (6, 2, 3), (8, 3, 1), (15, 2, 4), (16, 3, 3)]:
        yield *datasets.disjunction(20, n, range(1, k + 1), int(rng.integers(2**31))), epochs


EXERCISES = [
    Proof(
        name="perceptron_proof",
        needs={"f": "", "b": "f", "i": "", "d": "", "j": "d", "a": "j", "g": "bia", "c": "g"},
        conclusion="c",
        false={
            "e": (
                "length_always_grows",
                "A step against v makes it shorter. What grows with every mistake is u·v.",
            ),
            "h": (
                "one_update_is_enough",
                "A step may fall short, and a later one may undo it. Two points took 103 mistakes.",
            ),
            "k": (
                "rival_errs",
                "The mistake is the learner's. The rival is right on every example.",
            ),
        },
        hints=[
            "Three statements are false. Try each on a v that points the wrong way.",
            "Build the floor under u·v, and the ceiling over ‖v‖: first one mistake, then M of them.",
            "The floor is about u·v and the ceiling about ‖v‖. One statement links those two.",
        ],
        insight="η scales the floor and the ceiling alike, so any η > 0 will do.",
    ),
    Proof(
        name="winnow_proof",
        needs={"g": "", "c": "", "j": "gc", "a": "", "h": "", "e": "ah", "k": "e", "d": "jk"},
        conclusion="d",
        false={
            "b": (
                "irrelevant_never_promoted",
                "A promotion raises the weight of every input that is on, relevant or not.",
            ),
            "f": (
                "all_relevant_promoted",
                "An OR needs only one of its inputs to be on. The other weights stay as they are.",
            ),
            "i": (
                "total_never_grows",
                "The very first promotion takes the total above n.",
            ),
        },
        hints=[
            "Three statements are false. Ask of each which inputs are on, and whose weights move.",
            "Limit P by following the relevant weights. Limit D by following the total of all weights.",
            "The claim needs two things before it: a limit on P, and a limit on D in terms of P.",
        ],
        insight="A larger α needs fewer promotions, but each can cost more demotions.",
    ),
    Repair(
        name="winnow_epochs",
        reference=_reference,
        planted=_from(0.0),
        examples=[Example((np.array([[1.0, 1], [0, 1], [1, 0]]), np.array([1.0, 0, 1]), 3))],
        cases=_cases,
        parts=("misses", "false_alarms"),
        hints=[
            "Print `w` after each epoch. What has all that promoting done to it?",
            "Compare the lines above the loops with section 4. What does multiplying do to 0?",
        ],
        mistakes=[
            Mistake(
                "other_start",
                "Your unit learns now, but from other first weights than section 4's.",
                _from(0.1),
                _starts_elsewhere,
            ),
            *made_in(
                winnow_epochs,
                Slip(
                    "threshold_halved",
                    {"float(n)": "n / 2"},
                    "Your counts are those of θ = n/2, or of first weights of 2. See section 4.",
                ),
                Slip(
                    "forgets",
                    {"range(epochs):": "range(epochs):\n        w = np.ones(n)"},
                    "Every epoch repeats your first. Set the weights once, before the loops.",
                ),
            ),
        ],
        insight="Zero is a natural start for a rule that adds, and a trap for one that multiplies.",
    ),
    Choice(
        name="winnow_cause",
        right="a",
        wrong={
            "b": ("low_threshold", "Then the unit would fire wrongly. Are there any false alarms?"),
            "c": (
                "no_demotions",
                "Weights that only rose would end the misses, and bring false alarms.",
            ),
            "d": (
                "restarts",
                "That would give level curves too. But each epoch would learn something, and so "
                "not miss every “yes”.",
            ),
        },
        hints=["Compare the misses with the number of “yes” examples. Does the unit ever fire?"],
        insight="Every “yes” is missed and brings a promotion, and still the unit never fires.",
    ),
]
