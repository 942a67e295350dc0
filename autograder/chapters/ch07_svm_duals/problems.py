"""The problems: a proof of weak duality, and a descent on the primal to mend."""

import numpy as np

from autograder.chapters.common.draw import Cases, shapes
from autograder.checking import Choice, Example, Proof, Repair, Slip, made_in
from autograder.checking.slips import Slipped
from course_lib._types import Array

from .cases import labels


def descend_primal(X: Array, y: Array, C: float, steps: int) -> Array:
    w, b, lines = np.zeros(X.shape[1]), 0.0, []
    for t in range(1, steps + 1):
        eta = 1 / (t + C * len(X))
        pull = C * y * (y * (X @ w + b) < 1)
        w = w - eta * (w - pull @ X)
        b = b + eta * pull.sum()
        lines.append([*w, b])
    return np.array(lines)


def _reference(X: Array, y: Array, C: float, steps: int) -> Array:
    return descend_primal(X, y, C, steps)


def _descents(rng: np.random.Generator) -> Cases:
    """No input is rounded, so that no row lands exactly on its edge.

    One row lies deep in the other class, to end up right across the street.
    """
    for m, inputs in shapes(rng, 8):
        y = labels(rng, m + 4)
        X = rng.normal(size=(m + 4, inputs)) + y[:, None]
        X[0] -= 4 * y[0]
        yield X, y, float(rng.choice([0.3, 0.7, 2.5])), int(rng.integers(4, 12))


EXERCISES = [
    Proof(
        name="weak_duality",
        needs={"h": "", "c": "", "j": "hc", "e": "", "b": "je", "g": "", "d": "bg"},
        conclusion="d",
        false={
            "a": (
                "w_is_the_sum",
                "That is so for the w that makes L least. Here w is any vector at all, and has "
                "nothing to do with α.",
            ),
            "f": (
                "bias_is_zero",
                "Σαy = 0 makes the term in b vanish, whatever b is. It says nothing about b.",
            ),
            "i": (
                "fines_are_positive",
                "A row beyond its edge has a negative shortfall, and a feasible α may be positive "
                "there. Only at the optimum must that α be 0.",
            ),
        },
        hints=[
            "Start from P, and make it smaller step by step until it is D. Three things have to "
            "go: the slack, b and w.",
            "Each of α ≥ 0, α ≤ C and Σαy = 0 is used once. Four true statements rest on no other.",
            "The claim is for *any* line and *any* feasible α. Leave out what needs the optimum.",
        ],
        insight="So any feasible α proves that no line has a P below its D, without finding the best.",
    ),
    Repair(
        name="descend_primal",
        reference=_reference,
        planted=Slipped(descend_primal, (("< 1", "<= 0"),)),
        examples=[Example((np.array([[0.5], [-0.5]]), np.array([1, -1]), 1.0, 2))],
        cases=_descents,
        hints=[
            "Compare each line with the subgradient in section 5. Which rows are in its sum?",
            "After the example's first step, both rows have yf = 1/6. Do they have slack, and do "
            "they pull?",
        ],
        mistakes=made_in(
            descend_primal,
            Slip("no_decay", {"< 1": "<= 0", "(w - pull @ X)": "(-pull @ X)"},
                 "Your w no longer shrinks, but it is now a perceptron's. P has its ½‖w‖², so "
                 "keep that term, and ask what should balance it."),
            Slip("all_pull", {"< 1": "< np.inf"},
                 "Every row pulls on your line, wherever it lies. Beyond a row's edge its hinge "
                 "is flat."),
            Slip("street_only", {"(y * (X @ w + b) < 1)": "(abs(X @ w + b) < 1)"},
                 "Only the rows inside the street pull on your line. A row right across it has "
                 "slack too."),
            Slip("no_labels", {"(y * (X @ w + b) < 1)": "(X @ w + b < 1)"},
                 "Your rows pull when f < 1, whatever their label. A row has slack when yf < 1."),
            Slip("pull_by_slack", {"(y * (X @ w + b) < 1)": "np.maximum(0, 1 - y * (X @ w + b))"},
                 "Your rows pull in proportion to their slack. The hinge is straight, so every "
                 "row with slack pulls equally hard."),
        ),
        insight="The rows inside the street are what holds w up. Without them there is no margin.",
    ),
    Choice(
        name="why_p_climbs",
        right="b",
        wrong={
            "a": (
                "steps_too_long",
                "Steps that are too long throw w to and fro across the optimum. Does ‖w‖ do that?",
            ),
            "c": (
                "no_weight_decay",
                "Without that term nothing would shorten w. Is it longer than the optimum's?",
            ),
            "d": (
                "pulls_backwards",
                "Then the line would turn the wrong way round. How many of the 40 rows are wrong?",
            ),
        },
        hints=[
            "If you have mended the code already, put the fault back to see its curves.",
            "Say what each cause would do to ‖w‖ and to the mistakes. P near 40 means about one "
            "unit of slack for every row.",
        ],
        insight="The mistakes alone looked healthy. Plot the objective that you mean to minimise.",
    ),
]  # fmt: skip
