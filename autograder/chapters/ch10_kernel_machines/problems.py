"""The problems: why k-means stops, and a regression that floats above its data."""

import numpy as np

from autograder.chapters.common.draw import Cases, signed
from autograder.checking import Choice, Example, Proof, Repair
from autograder.checking.slips import Slip, Slipped, made_in
from course_lib._types import Array
from course_lib.kernels import rbf_kernel

from .ways import pulls_from_both_sides


def train_in_tube(K: Array, t: Array, C: float, epsilon: float, eta: float, steps: int) -> Array:
    beta = np.zeros(len(t))
    path = [beta]
    for _ in range(steps):
        misses = t - K @ beta
        pulls = np.sign(misses) * (np.abs(misses) > epsilon)
        beta = (1 - eta) * beta + eta * C * pulls
        path.append(beta)
    return np.array(path)


def _fits(rng: np.random.Generator) -> Cases:
    for rows in range(2, 10):
        X, t = rng.normal(size=(rows, 2)), signed(rng, rows)
        # No target has ε's third decimal, so none starts on the tube's edge.
        C, epsilon = rng.choice([0.7, 1.5, 3.0]), rng.choice([0.213, 0.437])
        yield rbf_kernel(X, X, 1.0), t, C, epsilon, rng.uniform(0.05, 0.3), rows + 1


_OUTSIDE = "np.abs(misses) > epsilon"

EXERCISES = [
    Proof(
        name="k_means_stops",
        needs={"a": "", "b": "", "c": "", "e": "", "f": "ah", "h": "be", "i": "f", "k": "ci"},
        conclusion="k",
        false={
            "d": (
                "best_division",
                "A division in which nothing moves may be only a local minimum. The explorer "
                "ends in one at σ = 0.75.",
            ),
            "g": (
                "bounded_below",
                "1, ½, ¼, … never goes below 0, and falls for ever.",
            ),
            "j": (
                "every_example",
                "When a mean shifts towards a newcomer, it may move away from an old member. "
                "Only the sum is sure to fall.",
            ),
        },
        hints=[
            "Three statements are false. Try each on a few numbers along a line.",
            "First show that neither half of a round can raise J. Then ask what could happen twice.",
            "Four statements rest on no other. Each of the rest begins by naming what it needs.",
        ],
        insight="It uses only dot products, so it holds for every valid kernel.",
    ),
    Repair(
        name="train_in_tube",
        reference=train_in_tube,
        planted=Slipped(pulls_from_both_sides, ((_OUTSIDE, "misses > epsilon"),)),
        examples=[Example((np.eye(3), np.array([2.0, -2.0, 0.25]), 3.0, 0.5, 0.25, 1))],
        cases=_fits,
        hints=[
            "Which rows should pull? Which do?",
            "Follow a row whose target is 2 below f through the loop, with ε = 0.5.",
            "A row is outside the tube when the *size* of its miss is above ε.",
        ],
        mistakes=made_in(
            pulls_from_both_sides,
            Slip(
                "only_below",
                {_OUTSIDE: "misses < -epsilon"},
                "Now only the targets below the tube pull. Both sides should.",
            ),
            Slip(
                "no_tube",
                {_OUTSIDE: "np.abs(misses) > 0"},
                "The rows inside the tube pull too. They have no loss, and so no slope.",
            ),
            Slip(
                "always_up",
                {"np.sign(misses) * ": ""},
                "Every row outside the tube pulls f up. A target below it should pull f down.",
            ),
        ),
        insight="Each β stays between −C and C, as the dual says that it must.",
    ),
    Choice(
        name="why_the_tube_misses",
        right="d",
        wrong={
            "a": ("swings", "Then the two counts would keep changing places. Do they?"),
            "b": ("too_flat", "A flat f would leave many rows on both sides. How many are above?"),
            "c": ("pushes", "Then the rows above the tube would push f down, and grow in number."),
        },
        hints=["The loss treats the two sides of the tube alike. Do the curves?"],
        insight="The total alone would have hidden it. Count the two kinds of error apart.",
    ),
]
