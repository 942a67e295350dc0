"""The explorers of chapter 08."""

from collections.abc import Callable
from functools import cache
from itertools import islice

import numpy as np

from course_lib import datasets, recurrent
from course_lib._types import Array
from course_lib.explorers.controls import linear, slider
from course_lib.explorers.frame import Explorer
from course_lib.plots.canvas import BLUE, GREY, LINES, RED, key, label, panels


def echo(yours: Callable[..., Array] | None = None) -> Explorer:
    """One unit hears a single pulse. What is left of it, for each recurrent weight?"""
    alt = "A unit's state at each step after one pulse, and the curve from each state to the next."
    picture, (trace, rule_map) = panels(2, ratios=[2, 1], height=2.9, alt=alt)
    steps, h = np.arange(1, 31), np.linspace(-1, 1, 81)
    label(trace, "s, step", "$h_s$, state", "After one pulse", xlim=(0, 31), ylim=(-1.05, 1.05))
    label(rule_map, "$h_{s-1}$", "$h_s$", "One silent step", xlim=(-1.05, 1.05), ylim=(-1.05, 1.05))
    trace.axhline(0, color=GREY, lw=0.6)
    rule_map.plot(h, h, color=GREY, ls=":")
    entries = {"tanh(r h)": {"color": RED}, "no change": {"color": GREY, "ls": ":"}}
    key(picture, {"the state": {"color": BLUE, "marker": "o", "ms": 4}} | entries)

    def draw(r: float, pulse: float, rule: Callable[..., Array]) -> str:
        X = pulse * (steps == 1)[:, None]
        unit = np.ones((1, 1)), np.array([[r]]), np.zeros(1)
        right = recurrent.elman_states(*unit, X).ravel()
        states = np.reshape(rule(*unit, X), len(steps))
        trace.plot(steps, states, "o-", color=BLUE, ms=4, lw=1)
        rule_map.plot(h, np.tanh(r * h), color=RED)
        rule_map.plot(states[:-1], states[1:], "o", color=BLUE, ms=4)
        if not np.allclose(states, right, atol=1e-6):
            fate = "Your states are not the reference's: compare the two."
        elif not pulse:
            fate = "With no pulse, there is nothing to remember."
        elif r > 1:
            fate = "The unit latches: it keeps the pulse's sign for ever, but not its size."
        elif r < -1:
            fate = "The state flips its sign at each step, and never dies away."
        else:
            fate = "The echo fades" + (", but very slowly." if abs(r) == 1 else ".")
        last = f"{states[-1] + 0:.2g}".replace("-", "−")
        return f"At step 30 the state is {last}. {fate}"

    controls = {
        "r": linear("r, recurrent weight", -2, 2, 0.7, 0.1),
        "pulse": linear("x₁, the pulse", -1, 1, 1, 0.1),
    }
    return Explorer(picture, draw, controls, reference=recurrent.elman_states, yours=yours)


def blame_over_time() -> Explorer:
    """How much of the last step's δ reaches each earlier step, beside the bound on it."""
    alt = "The length of delta against the steps travelled back, on a log scale, under its bound."
    picture, (ax,) = panels(height=2.9, alt=alt)
    label(ax, "k, steps back", "length of δ, relative", yscale="log")
    ax.set(xlim=(0, 50), ylim=(1e-16, 1e10))
    ax.axhline(1, color=GREY, lw=0.6)
    key(picture, {"measured": LINES[0], "the bound, $g^k$": LINES[1]})
    back, noise = np.arange(51), np.random.default_rng(1).normal(size=(51, 1))

    def draw(gain: float, loudness: float) -> str:
        W, R, b, v, _ = recurrent.random_elman(1, 40, np.random.default_rng(0), gain)
        H = recurrent.elman_states(W, R, b, loudness * noise)
        deltas = recurrent.deltas_through_time(H, R, np.outer(back == 50, v))
        lengths = np.linalg.norm(deltas[::-1], axis=1) / np.linalg.norm(deltas[-1])
        ax.plot(back, lengths, **LINES[0])
        ax.plot(back, gain**back, **LINES[1])
        fate = "vanished" if lengths[-1] < 0.01 else "exploded" if lengths[-1] > 100 else "survived"
        return (
            f"After 50 steps, δ's length is multiplied by {lengths[-1]:.3g}: it has {fate}. "
            f"The mean slope 1 − h² is {np.mean(1 - H**2):.2f}."
        )

    controls = {
        "gain": linear("g, gain of R", 0.3, 3, 0.7, 0.1),
        "loudness": slider("size of the inputs", [0, 0.001, 0.01, 0.1, 0.3, 1, 3, 10], 0.3),
    }
    return Explorer(picture, draw, controls)


_EPOCHS = np.arange(0, 101, 10)


@cache
def _memory_run(lag: int, gain: float) -> tuple[list[float], Array, Array]:
    """The error at each of `_EPOCHS`, and then the outputs and signs of new sequences."""
    rng = np.random.default_rng(0)
    X, t, scored = recurrent.last_step_only(*datasets.first_sign(16, lag, rng))
    start = recurrent.random_elman(1, 6, np.random.default_rng(0), gain)
    run = recurrent.descend(start, X, t, 0.1, scored=scored, momentum=0.9, limit=1.0)
    nets = [start, *islice(run, _EPOCHS[-1])]
    errors = [recurrent.sequence_error(nets[epoch], X, t, scored) / 32 for epoch in _EPOCHS]
    rows, signs = datasets.first_sign(100, lag, rng)
    return errors, recurrent.elman_outputs(nets[-1], rows.T[:, :, None]), signs


def memory_task() -> Explorer:
    """Train a network to recall the sign of its first input, after any lag, from any gain."""
    alt = "The training error by epoch, and the trained network's outputs along 20 new sequences."
    picture, (curve, trace) = panels(2, ratios=[2, 3], height=3.0, alt=alt)
    label(curve, "epoch", "mean error", "Training", xlim=(0, 100), ylim=(-0.03, 0.9))
    label(trace, "steps since the sign", "output", "Afterwards, on new sequences")
    trace.set(xlim=(-0.3, 20.5), ylim=(-1.8, 1.8), xticks=range(0, 21, 5))
    curve.axhline(0.5, color=GREY, ls=":")
    entries = {"began with +1": LINES[0], "began with −1": LINES[1]}
    key(picture, {"error of always answering 0": {"color": GREY, "ls": ":"}} | entries)

    def draw(lag: int, gain: float) -> str:
        errors, outputs, signs = _memory_run(lag, gain)
        curve.plot(_EPOCHS, errors, color=RED)
        for first, style in enumerate(LINES[:2]):
            shown = np.vstack([outputs[:, first:20:2], np.full(10, np.nan)])  # NaN lifts the pen
            trace.plot(np.tile(np.arange(lag + 2), 10), shown.T.ravel(), lw=0.8, **style)
        trace.axvline(lag, color=GREY, lw=0.8)
        return (
            f"It recalls the sign in {np.mean(np.sign(outputs[-1]) == signs):.0%} of 200 new "
            f"sequences. Before training, the way back to the sign multiplied δ's length by at most "
            f"{gain**lag:.2g}."
        )

    controls = {
        "lag": linear("lag, steps of noise", 1, 20, 7, 1),
        "gain": slider("g, gain of the first R", [0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1], 0.5),
    }
    return Explorer(picture, draw, controls)
