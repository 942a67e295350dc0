"""The problems: what an exact search gains, and an Adam that never settles."""

from typing import Any

import numpy as np

import course_lib
from autograder.chapters.common.draw import Cases, rate, signed
from autograder.checking import Choice, Derivation, Example, Mistake, Repair
from autograder.checking.slips import Slip, Slipped, made_in
from course_lib._types import Array
from course_lib.optimizers.objectives import Objective

from .ways import adam_with_its_means_kept


def _bowl_and_line(rng: np.random.Generator) -> dict[str, Any]:
    root = rng.integers(-2, 3, (2, 2))
    return {"w": signed(rng, 2), "d": signed(rng, 2), "H": root @ root.T + np.eye(2)}


def train_with_adam(objective: Objective, w: Array, eta: float, steps: int) -> Array:
    m, v, path = np.zeros(len(w)), np.zeros(len(w)), [w]
    for k in range(1, steps + 1):
        _, g = objective(w)
        w, m, v = course_lib.adam_update(w, g, m, v, k, eta, 0.9, 0.999)
        path.append(w)
    return np.array(path)


class _Bowl:
    """The objective ½ Σ λᵢwᵢ², which a failed check prints as code."""

    def __init__(self, *curvatures: float) -> None:
        self.curvatures = np.array(curvatures, float)

    def __call__(self, w: Array) -> tuple[float, Array]:
        g = self.curvatures * w
        return float(g @ w / 2), g

    def __repr__(self) -> str:
        return f"optimizers.quadratic(np.diag({self.curvatures.tolist()}))"


def _runs(rng: np.random.Generator) -> Cases:
    for n, steps in zip(rng.integers(1, 5, 6), (2, 3, 4, 6, 9, 12)):
        yield _Bowl(*rng.integers(1, 30, n)), signed(rng, n) + 0.0137, rate(rng), steps


_KEPT = "w, m, v = stepped"

EXERCISES = [
    Derivation(
        name="exact_search_gain",
        start="(w + eta*d) @ H @ (w + eta*d) / 2 - w @ H @ w / 2",
        numbers=_bowl_and_line,
        let={"g": "H @ w", "s": "g @ d", "q": "d @ H @ d", "eta": "-s / q"},
        goal=["eta", "s"],
        chain=[
            "eta * (w @ H @ d + d @ H @ w) / 2 + eta**2 * (d @ H @ d) / 2",
            "eta * s + eta**2 * q / 2",
            "eta * s - eta * s / 2",
            "eta * s / 2",
        ],
        hints=[
            "Multiply out the first product. It has four terms, and one of them cancels.",
            "H is symmetric, so `w @ H @ d` and `d @ H @ w` are both s.",
            "In the term with η², replace one of the two ηs by −s/q.",
        ],
        mistakes=[
            Mistake(
                "nothing_gained",
                "It comes to 0. Check that there are two mixed terms, and that the term with η² "
                "keeps its ½.",
                lambda: ["eta * s + eta**2 * q"],
            ),
            Mistake(
                "no_curvature",
                "It is all that the slope promises. On a bowl, a term with η² takes some back.",
                lambda: ["eta * s"],
            ),
            Mistake(
                "eta_once",
                "It has η only once beside q. Each of the two brackets brings one.",
                lambda: ["eta * s + eta * q / 2"],
            ),
            Mistake(
                "more_than_promised",
                "It falls further than the slope promises. Check the sign in η = −s/q, and the ½ "
                "on the mixed terms.",
                lambda: ["3 * eta * s / 2"],
            ),
            Mistake(
                "rises",
                "It has the right size, but is above 0. The search lowers the error.",
                lambda: ["-eta * s / 2"],
            ),
        ],
        insight="The bottom of the line delivers half of the promise, so Armijo's condition "
        "accepts it only if c ≤ ½.",
    ),
    Repair(
        name="train_with_adam",
        reference=train_with_adam,
        planted=Slipped(adam_with_its_means_kept, ((_KEPT, "w, _, _ = stepped"),)),
        examples=[Example((_Bowl(1), np.array([1.0]), 0.4, 2))],
        cases=_runs,
        hints=[
            "In section 4, when did two weights with very different gradients move equally far?",
            "Print `m` and `v` at the top of the loop.",
            "`adam_update` returns three things, and the next step needs them all.",
        ],
        mistakes=made_in(
            adam_with_its_means_kept,
            Slip(
                "only_m_kept",
                {_KEPT: "w, m, _ = stepped"},
                "Your steps are those of a v that starts from 0 every time. Keep it, as you keep m.",
            ),
            Slip(
                "only_v_kept",
                {_KEPT: "w, _, v = stepped"},
                "Your steps are those of an m that starts from 0 every time. Keep it, as you keep v.",
            ),
            Slip(
                "always_first",
                {_KEPT: "w, _, _ = stepped", "v, k, eta": "v, 1, eta"},
                "Every move is η long, as in a first step. The means must carry over from one "
                "step to the next, and k must count.",
            ),
        ),
        insight="Adam's means are its memory. Without them it knows only the sign of each slope.",
    ),
    Choice(
        name="why_adam_stalls",
        right="c",
        wrong={
            "a": (
                "eta_too_large",
                "η multiplies every move alike. Would it make the median move equal the largest?",
            ),
            "b": ("uphill", "Then the error would rise from the first step. Does it?"),
            "d": (
                "uncorrected",
                "Then the first move would be 3.2 times η. Read it off the right-hand panel.",
            ),
        },
        hints=["Compare the two lines on the right. At which step of a healthy Adam do they meet?"],
        insight="A plot of the moves can show what a plot of the error hides.",
    ),
]
