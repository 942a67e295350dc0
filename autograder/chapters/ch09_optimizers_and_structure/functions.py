"""The functions to write, and the cases that they are tried on."""

from dataclasses import dataclass

import numpy as np

from autograder.chapters.common.draw import Cases, inside, rate, shapes, signed
from autograder.checking import Example, Function
from course_lib._types import Array
from course_lib.optimizers import (
    adam_update,
    backtrack,
    candidate_score,
    conjugate_direction,
    saliency_mask,
)

from . import mistakes


@dataclass(repr=False)
class _Powers:
    """The error Σ aᵢ wᵢᵖ. It raises in a search that would never end."""

    factors: Array
    power: int
    calls: int = 0

    def __call__(self, w: Array) -> float:
        self.calls += 1
        if self.calls > 2000:
            raise RuntimeError("error was called 2,000 times. Does your test use the halved eta?")
        return float(self.factors @ np.asarray(w) ** self.power)

    def __repr__(self) -> str:
        terms = (f"{a:g} * w[{i}]**{self.power}" for i, a in enumerate(self.factors))
        return f"lambda w: {' + '.join(terms)}"


def _line_cases(rng: np.random.Generator) -> Cases:
    # No halving, one halving and many: these keep the slips apart whatever the seed.
    square, one = _Powers(np.ones(1), 2), np.ones(1)
    yield square, one, 2 * one, -2 * one, 0.3, 0.1
    yield square, one, 2 * one, -2 * one, 1.1, 0.3
    yield _Powers(np.ones(1), 4), one, 4 * one, -one, 5000.0, 0.3
    for n in rng.integers(1, 5, 30):
        error, w = _Powers(rng.integers(1, 9, n), int(rng.choice([2, 4]))), signed(rng, n)
        g = error.power * error.factors * w ** (error.power - 1)
        d = -np.sign(g) * np.abs(signed(rng, n))
        eta, c = float(rng.choice([0.3, 1.7, 3.0, 11.0])), rate(rng)
        if backtrack(error, w, g, d, eta, c - 1e-4) == backtrack(error, w, g, d, eta, c + 1e-4):
            yield error, w, g, d, eta, c


def _direction_cases(rng: np.random.Generator) -> Cases:
    for n in [1, 2, 2, *rng.integers(2, 7, 9)]:
        g_old = signed(rng, n)
        yield signed(rng, n), g_old, signed(rng, n)
        yield g_old * inside(rng, n), g_old, signed(rng, n)  # a negative β


def _adam_cases(rng: np.random.Generator) -> Cases:
    for n, k in zip(rng.integers(1, 6, 12), [1, 2, 3, 4, 7, 40] * 2):
        betas = rng.permutation([0.3, 0.6, 0.7, 0.8, 0.9, 0.95])[:2]
        yield (
            signed(rng, n),
            signed(rng, n),
            signed(rng, n),
            0.5 + inside(rng, n),
            k,
            rate(rng),
            *betas,
        )
    yield signed(rng, 2), np.array([0.0, 3.0]), np.zeros(2), np.zeros(2), 1, 0.1, 0.9, 0.999
    # Tiny gradients show whether ε is under the root. Adam's paper also adds it to the uncorrected
    # root, and a small η lets that form pass.
    yield np.ones(1), np.array([1e-4]), np.zeros(1), np.zeros(1), 1, 0.001, 0.9, 0.99
    yield *np.array([[-2, 1.5], [-2e-4, 1e-3], [-1e-4, 5e-4], [3e-8, 8e-7]]), 7, 0.002, 0.8, 0.9
    # The size of ε shows beside a gradient as small as itself. By step 40 the two forms agree.
    yield np.ones(1), np.array([2e-8]), np.zeros(1), np.zeros(1), 40, 0.1, 0.6, 0.5


def _score_cases(rng: np.random.Generator) -> Cases:
    for rows, outputs in shapes(rng, 14):
        yield inside(rng, rows + 1), signed(rng, rows + 1, outputs, most=0.9)


def _mask_cases(rng: np.random.Generator) -> Cases:
    for n in [2, 3, 4, *rng.integers(5, 15, 17)]:
        w, curvature = signed(rng, n), np.round(10 ** rng.uniform(-1, 1, n), 2)
        if np.diff(np.sort(curvature * w**2)).min() > 1e-5:
            yield w, curvature, int(rng.integers(1, n))
    for keep in (0, 2, 3):
        yield np.array([0.5, -2.0, 1.0]), np.array([3.0, 0.0, 2.0]), keep


_PARABOLA = _Powers(np.ones(1), 2), np.array([1.0]), np.array([2.0]), np.array([-2.0])

EXERCISES = [
    Function(
        name="backtrack",
        reference=backtrack,
        examples=[Example((*_PARABOLA, 1.5, 0.4)), Example((*_PARABOLA, 1.0, 0.5), "An exact tie")],
        cases=_line_cases,
        hints=[
            "Use a `while` loop that goes on for as long as the condition *fails*.",
            "`error(w)` and `g @ d` never change. Both sides of the test depend on η, though.",
            "While `error(w + eta * d) > error(w) + c * eta * (g @ d)`, halve `eta`.",
        ],
        mistakes=mistakes.BACKTRACK,
    ),
    Function(
        name="conjugate_direction",
        reference=conjugate_direction,
        examples=[Example((np.array([1.0, 2.0]), np.array([2.0, 0.0]), np.array([-2.0, 1.0])))],
        cases=_direction_cases,
        hints=[
            "β is one number, the ratio of two dot products.",
            "`max(0, g @ (g - g_old) / (g_old @ g_old))` is β. Mind the brackets.",
        ],
        mistakes=mistakes.CONJUGATE_DIRECTION,
    ),
    Function(
        name="adam_update",
        reference=adam_update,
        examples=[Example((*np.array([[1.0], [2.0], [1.0], [2.0]]), 2, 0.1, 0.5, 0.75))],
        cases=_adam_cases,
        parts=("w", "m", "v"),
        hints=[
            "There are three stages: update the two means, correct them, and step.",
            "Give the corrected means names of their own, since you return the uncorrected ones.",
            "`m_hat = m / (1 - beta1**k)`, with the *new* m. The step is "
            "`eta * m_hat / (np.sqrt(v_hat) + 1e-8)`.",
        ],
        mistakes=mistakes.ADAM_UPDATE,
    ),
    Function(
        name="candidate_score",
        reference=candidate_score,
        examples=[
            Example((np.array([1.0, 0.0, 0.5]), np.array([[0.4, -0.2], [0.0, 0.6], [0.2, 0.2]])))
        ],
        cases=_score_cases,
        hints=[
            "Find one sum for each output, and only then take absolute values and add them.",
            "Each output has its own mean residual: `residuals.mean(axis=0)`.",
            "The centred `h`, `@` the centred `residuals`, gives all of the inner sums at once.",
        ],
        mistakes=mistakes.CANDIDATE_SCORE,
    ),
    Function(
        name="saliency_mask",
        reference=saliency_mask,
        examples=[Example((np.array([0.1, -2.0, 0.5]), np.array([100.0, 1.0, 2.0]), 2))],
        cases=_mask_cases,
        hints=[
            "`np.argsort(s)` gives the positions of s, from its smallest element to its largest.",
            "Start from zeros, and set to 1 the first `keep` positions of `np.argsort(-saliency)`.",
        ],
        mistakes=mistakes.SALIENCY_MASK,
    ),
]
