"""The explorers of chapter 01."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np

from course_lib import datasets
from course_lib._types import Array
from course_lib.explorers.controls import choice, linear, logarithmic, slider, timeline
from course_lib.explorers.frame import Explorer
from course_lib.linear import (
    perceptron_run,
    perceptron_update,
    threshold_predict,
    winnow_bound,
    winnow_run,
)
from course_lib.plots.canvas import (
    BLUE,
    GREY,
    INK,
    LINES,
    NEGATIVE,
    POSITIVE,
    RED,
    grid,
    key,
    label,
    panels,
    points,
    shade,
)
from course_lib.plots.diagrams import blank
from course_lib.plots.threshold_units import BOUND

Rule = Callable[[Array, float, Array, float, float], tuple[Array, float]]

_RING: dict[str, Any] = {"marker": "o", "mfc": "none", "mec": RED, "mew": 2, "ls": "", "ms": 17}
_GATES = {
    "AND": (-1, -1, -1, 1),
    "OR": (-1, 1, 1, 1),
    "x₁ AND NOT x₂": (-1, -1, 1, -1),
    "NAND": (1, 1, 1, -1),
    "XOR": (-1, 1, 1, -1),
}


def _minus(text: str) -> str:
    return text.replace("-", "−")


def _where_it_fires(fires: Array) -> str:
    if fires.all() or not fires.any():
        return f"The unit fires {'everywhere' if fires.all() else 'nowhere'} in the picture."
    return "The unit fires on the blue side."


def weights_by_hand() -> Explorer:
    """Set a unit's two weights and its bias, to make it compute a logical function."""
    alt = "The four corners of a square, a line that the sliders move, and a table of the outputs."
    picture, (plane, table) = panels(2, height=3.0, alt=alt)
    label(plane, "$x_1$", "$x_2$", xlim=(-0.7, 1.7), ylim=(-0.5, 1.5), xticks=[0, 1], yticks=[0, 1])
    blank(table, (-0.6, 4.6), (4.8, -0.8))
    X, inputs = datasets.xor()[0], grid(plane, 20)

    def write(row: int, cells: list[str], first: int = 0, **style: Any) -> None:
        for column, text in enumerate(cells, first):
            table.text(column, row, _minus(text), ha="center", va="center", size=11, **style)

    write(0, ["$x_1$", "$x_2$", "net", "$o$", "$t$"])
    table.axhline(0.5, color=GREY, lw=0.8)
    for row, x in enumerate(X, 1):
        write(row, [f"{bit:g}" for bit in x])
    key(picture, {"t = +1": POSITIVE, "t = −1": NEGATIVE, "wrong": _RING})

    def draw(gate: str, w1: float, w2: float, b: float) -> str:
        w, t = np.array([w1, w2]), np.array(_GATES[gate])
        o = threshold_predict(w, b, X)
        shade(plane, inputs @ w + b, reach=2)
        points(plane, X, t, size=10)
        plane.plot(*X[o != t].T, **_RING)
        for row, (net, output, target) in enumerate(zip(X @ w + b, o, t), 1):
            style = {"color": INK} if output == target else {"color": RED, "weight": "bold"}
            write(row, [f"{net + 0:g}", f"{output:+g}", f"{target:+g}"], 2, **style)
        if (o == t).all():
            return f"All four corners are right: this unit computes {gate}."
        return f"{np.sum(o == t)} of the 4 corners right. {_where_it_fires(inputs @ w + b > 0)}"

    controls = {
        "gate": choice("target function", _GATES),
        "w1": linear("w₁, weight", -2, 2, 1, 0.25),
        "w2": linear("w₂, weight", -2, 2, -0.5, 0.25),
        "b": linear("b, bias", -3, 3, -0.25, 0.25),
    }
    return Explorer(picture, draw, controls)


_UPDATES = 40
_STARTS = {"zero": ((0.0, 0.0), 0.0), "a bad guess": ((-1.0, 0.5), 0.3)}


def _updates(rule: Rule, X: Array, t: Array, eta: float, start: str) -> Iterator[tuple[Any, ...]]:
    """The first weights, then (w, b, row) after each change, until an epoch brings none."""
    w, b = np.array(_STARTS[start][0]), _STARTS[start][1]
    yield w, b, None
    changed = True
    while changed:
        changed = False
        for row, (x, target) in enumerate(zip(X, t)):
            new_w, new_b = rule(w.copy(), b, x.copy(), float(target), eta)
            if new_b != b or not np.array_equal(new_w, w):
                w, b, changed = np.array(new_w, dtype=float), float(new_b), True
                if not np.isfinite([*w, b]).all():
                    raise ValueError("The update returned NaN or infinity.")
                yield w, b, row


def perceptron_steps(yours: Rule | None = None) -> Explorer:
    """Watch the perceptron's boundary move, one update at a time."""
    alt = "A boundary among labelled points, and the number of wrong points after each update."
    picture, (plane, curve) = panels(2, height=3.3, alt=alt)
    X, t, _, _ = datasets.split_disc(24, 0.06, seed=5)
    label(plane, "$x_1$", "$x_2$", xlim=(-1.3, 1.3), ylim=(-1.1, 1.1))
    label(curve, "updates", "points on the wrong side", xlim=(-1, _UPDATES + 1), ylim=(-1, 25))
    before: dict[str, Any] = {"color": GREY, "ls": "--"}
    entries = {"t = +1": POSITIVE, "t = −1": NEGATIVE, "learnt from": _RING}
    key(picture, entries | {"boundary before": before, "after": {"color": INK}})
    inputs = grid(plane, 20)

    def draw(update: int, eta: float, start: str, rule: Rule) -> str:
        states = list(islice(_updates(rule, X, t, eta, start), _UPDATES + 2))
        wrong = [int(np.sum(threshold_predict(w, b, X) != t)) for w, b, _ in states]
        now = min(update, len(states) - 1)
        w, b, row = states[now]
        shade(plane, (inputs @ w + b) / (np.linalg.norm(w) or 1), reach=1.5)
        points(plane, X, t)
        if now:
            (w1, w2), old_b, _ = states[now - 1]
            if w1 or w2:
                foot = -old_b * np.array([w1, w2]) / (w1**2 + w2**2)
                plane.axline(tuple(foot), tuple(foot + [-w2, w1]), **before)
            plane.plot(*X[row], **_RING)
        curve.plot(wrong[: _UPDATES + 1], color=GREY, lw=1)
        curve.plot(wrong[: now + 1], "o-", color=BLUE, ms=3)
        unit = _minus("w = ({:.3g}, {:.3g}), b = {:.3g}.".format(*np.round([*w, b], 9) + 0))
        tally = f"Wrong: {wrong[now]} of {len(X)} points"
        if now < len(states) - 1:
            return f"After update {now}: {unit} {tally}."
        if wrong[now]:
            return f"Stuck after update {now}: {unit} {tally}, and yet nothing moves again."
        return f"Done after update {now}: {unit} Every point is right, so nothing moves again."

    controls = {
        "update": timeline("update", range(_UPDATES + 1), start=1),
        "eta": logarithmic("η, learning rate", 0.001, 100, 0.1, per_decade=3),
        "start": choice("first weights", _STARTS),
    }
    return Explorer(picture, draw, controls, reference=perceptron_update, yours=yours)


_ROWS = 1500


@lru_cache(maxsize=1)
def _task(n: int, k: int) -> tuple[Array, Array, Array]:
    """Examples of an OR of the first k of n inputs, and when the perceptron errs on them."""
    X, t = datasets.disjunction(_ROWS, n, range(1, k + 1))
    return X, t, perceptron_run(X, t).mistakes


def _tally(mistakes: Array) -> str:
    return f"{len(mistakes)}{', and counting' if mistakes[-1] >= _ROWS - 100 else ''}"


def winnow_race() -> Explorer:
    """Winnow against the perceptron on an OR of k among n inputs, at any α."""
    alt = "Mistakes so far for both rules under Winnow's bound, and Winnow's final weights."
    picture, (race, weights) = panels(2, alt=alt)
    label(race, "examples seen", "mistakes so far", xlim=(0, _ROWS), yscale="log", ylim=(1, 4000))
    label(weights, "input (log scale)", "Winnow's last weights", xscale="log", yscale="log")
    weights.set(xlim=(0.8, 1200), ylim=(1e-5, 1e4))
    relevant: dict[str, Any] = {"color": BLUE, "marker": "o", "ls": "", "ms": 5}
    others: dict[str, Any] = {"color": GREY, "marker": ".", "ls": "", "ms": 3}
    threshold: dict[str, Any] = {"color": INK, "lw": 0.8}
    entries = {"Winnow": LINES[0], "perceptron": LINES[1], "Winnow's bound": BOUND}
    key(picture, entries | {"relevant input": relevant, "θ": threshold})
    seen = np.arange(0, _ROWS + 1, 5)

    def draw(alpha: float, n: int, k: int) -> str:
        X, t, additive = _task(n, k)
        run, bound = winnow_run(X, t, alpha), winnow_bound(n, k, alpha)
        for mistakes, style in zip((run.mistakes, additive), LINES):
            race.plot(seen, np.searchsorted(mistakes, seen), **style)
        race.axhline(bound, **BOUND)
        weights.plot(np.arange(1, k + 1), run.w[:k], **relevant)
        weights.plot(np.arange(k + 1, n + 1), run.w[k:].clip(min=1e-5), clip_on=False, **others)
        weights.axhline(n, **threshold)
        return (
            f"Mistakes in {_ROWS:,} examples: Winnow {_tally(run.mistakes)}; the perceptron "
            f"{_tally(additive)}. Winnow's bound is {int(bound):,}."
        )

    controls = {
        "alpha": slider("α, Winnow's factor", [1.1, 1.2, 1.3, 1.5, 1.75, 2, 2.5, 3, 4, 6, 8], 2),
        "n": slider("n, inputs", [20, 30, 50, 75, 100, 150, 200, 300, 500, 700, 1000], 150),
        "k": slider("k, relevant inputs", [1, 2, 3, 4, 6, 8, 12, 16, 20], 3),
    }
    return Explorer(picture, draw, controls)
