"""Chapter 09, the optimizers: backtracking, conjugate directions, Adam, and their questions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from autograder.chapters.common.draw import inside, rate, signed
from autograder.checking import Choice, Example, Function, Mistake, Number
from course_lib._types import Array
from course_lib.optimizers import adam_update, backtrack, conjugate_direction

Cases = Iterator[tuple[Any, ...]]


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


def _search(
    slip: str, error: Callable[[Array], float], w: Array, g: Array, d: Array, eta: float, c: float
) -> float:
    d = -g if slip == "along_gradient" else d
    share = {"any_decrease": 0, "wrong_sign": -c}.get(slip, c)
    here, slope = error(w), -g @ g if slip == "gradient_slope" else g @ d
    eta = eta / 2 if slip == "first_skipped" else eta
    for _ in range(1 if slip == "halved_once" else 60):
        excess = error(w + eta * d) - (here + share * eta * slope)
        if excess < 0 or (excess == 0 and slip != "strict"):
            break
        eta /= 2
    return 2 * eta if slip == "one_too_early" else eta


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
        if _search("", error, w, g, d, eta, c - 1e-4) == _search("", error, w, g, d, eta, c + 1e-4):
            yield error, w, g, d, eta, c


def _direction_cases(rng: np.random.Generator) -> Cases:
    for n in [1, 2, 2, *rng.integers(2, 7, 9)]:
        g_old = signed(rng, n)
        yield signed(rng, n), g_old, signed(rng, n)
        yield g_old * inside(rng, n), g_old, signed(rng, n)  # a negative β


def _direction_with(beta: Callable[..., float], sign: int = -1) -> Callable[..., Array]:
    return lambda g, g_old, d_old: sign * g + beta(g, g_old) * d_old


def _beta(g: Array, g_old: Array) -> float:
    return g @ (g - g_old) / (g_old @ g_old)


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


def _adam(slip: str, *arguments: Any) -> tuple[Array, Array, Array]:
    w, g, m_old, v_old, k, eta, beta1, beta2 = arguments
    m = beta1 * m_old + (1 if slip == "plain_momentum" else 1 - beta1) * g
    v = beta2 * v_old + (1 - beta2) * (g @ g if slip == "one_scale" else g**2)
    power = {"no_correction": np.inf, "no_power": 1, "counted_from_zero": k + 1}.get(slip, k)
    m_hat, v_hat = m / (1 - beta1**power), v / (1 - beta2**power)
    scale = (v_hat if slip == "no_root" else np.sqrt(v_hat)) + 1e-8 * (slip != "no_epsilon")
    w = w + (eta if slip == "uphill" else -eta) * m_hat / scale
    return (w, m_hat, v_hat) if slip == "corrected_kept" else (w, m, v)


_SEARCH_SLIPS = {
    "any_decrease": "You accept any step that lowers the error. It must fall by c η |g·d|.",
    "wrong_sign": "You subtract c η g·d, which allows a rise. g·d is negative already: add it.",
    "strict": "You refuse a step that meets the condition exactly. The test is ≤.",
    "along_gradient": "You step along −g. Search along the direction `d` that you are given.",
    "gradient_slope": "You take the slope to be −g·g. Along d, it is g·d.",
    "halved_once": "You halve η at most once. Keep halving until the condition holds.",
    "first_skipped": "You halve η before the first test. Try the given η first.",
    "one_too_early": "You return twice the η that passed. Return the one that you tested.",
}
_ADAM_SLIPS = {
    "no_correction": "You step with m and v as they are. Divide each by its 1 − βᵏ first.",
    "no_power": "Your correction is 1 − β at every step. It is 1 − β to the power k.",
    "counted_from_zero": "You add 1 to k. It is the number of this step already.",
    "corrected_kept": "You return the corrected m̂ and v̂. The next step needs the plain m and v.",
    "no_root": "You divide by v̂. Divide by its square root, which has the units of g.",
    "one_scale": "You use g·g, one number for all. Each weight has its own g².",
    "plain_momentum": "Your m takes the whole of g. A running mean takes 1 − β₁ of it.",
    "uphill": "Your weights climb. g is the gradient, so subtract the step.",
    "no_epsilon": "A weight whose gradient has always been 0 gets 0/0. Add ε to the root.",
}
_PARABOLA = _Powers(np.ones(1), 2), np.array([1.0]), np.array([2.0]), np.array([-2.0])

EXERCISES = [
    Number(
        name="largest_stable_eta",
        value=lambda: 2 / 50,
        digits=3,
        hints=["Each direction's factor 1 − ηλ has to stay above −1. Which λ gets there first?"],
        mistakes=[
            Mistake(
                "overshoot", "There it starts to overshoot, but still converges.", lambda: 1 / 50
            ),
            Mistake(
                "fastest",
                "That η converges fastest. A slightly larger one still converges.",
                lambda: 2 / 52,
            ),
            Mistake("flattest", "That suits the flat direction. What of the steep one?", lambda: 1),
            Mistake(
                "flat_overshoot", "The steep direction diverges long before that.", lambda: 0.5
            ),
            Mistake(
                "mean_curvature", "Every direction must converge, not their mean.", lambda: 2 / 26
            ),
        ],
        insight="At that η, the flat direction still loses only 8 % a step.",
    ),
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
        mistakes=[
            *(Mistake(s, message, partial(_search, s)) for s, message in _SEARCH_SLIPS.items()),
            Mistake(
                "weights_returned",
                "You return the weights after the step. Return the η that passed.",
                lambda error, w, g, d, *rest: w + _search("", error, w, g, d, *rest) * d,
            ),
        ],
    ),
    Choice(
        name="turn_after_search",
        right="b",
        wrong={
            "a": (
                "same_way",
                "If the old direction still led downhill, was that the line's bottom?",
            ),
            "c": ("straight_back", "Going back would lead uphill: you are at the line's bottom."),
            "d": ("at_the_minimum", "That happens only in a round bowl, or by luck."),
        },
        hints=["The slope along the line is g·d. What is it at the lowest point of the line?"],
        insight="The new gradient has no part along the old direction.",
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
        mistakes=[
            Mistake(
                "no_restart",
                "You keep a negative β. Replace it by 0, which starts afresh downhill.",
                _direction_with(_beta),
            ),
            Mistake(
                "fletcher_reeves",
                "Your numerator is g·g. That is Fletcher and Reeves's β; ours has g·(g − g_old).",
                _direction_with(lambda g, old: g @ g / (old @ old)),
            ),
            Mistake(
                "new_denominator",
                "You divide by the new gradient's squared length. It is the old one's.",
                _direction_with(lambda g, old: max(0, g @ (g - old) / (g @ g))),
            ),
            Mistake(
                "no_brackets",
                "Your denominator needs brackets: `a / g_old @ g_old` divides first.",
                _direction_with(lambda g, old: max(0, g @ (g - old) / old @ old)),
            ),
            Mistake(
                "elementwise",
                "You make a β for each weight. It is one number: use `@` for the dot products.",
                lambda g, old, d_old: -g + np.maximum(0, g * (g - old) / old**2) * d_old,
            ),
            Mistake(
                "not_squared",
                "You divide by the length of g_old. The denominator is its square.",
                _direction_with(lambda g, old: max(0, g @ (g - old) / np.linalg.norm(old))),
            ),
            Mistake(
                "uphill",
                "Your direction starts from +g, which is uphill. Start from −g.",
                _direction_with(lambda g, old: max(0, _beta(g, old)), sign=1),
            ),
            Mistake(
                "old_gradient",
                "You add β times the old *gradient's* way down. Add β times the old direction.",
                lambda g, old, d_old: -g - max(0, _beta(g, old)) * old,
            ),
        ],
    ),
    Choice(
        name="adam_first_step",
        right="c",
        wrong={
            "a": ("proportional", "That is gradient descent. Adam divides by the root of v̂."),
            "b": ("inverse", "That would be dividing by v̂. Adam divides by its root."),
            "d": ("uncorrected", "That is m/√v. Correct both for their start at 0 first."),
        },
        hints=["With k = 1 and m = v = 0 before it, work out m̂ and v̂ in terms of g."],
        insight="Adam's η is a distance: about how far a weight moves while its gradient is steady.",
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
        mistakes=[Mistake(s, message, partial(_adam, s)) for s, message in _ADAM_SLIPS.items()],
    ),
]
