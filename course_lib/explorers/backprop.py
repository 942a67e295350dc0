"""The explorers of chapter 04."""

from functools import cache
from itertools import product
from typing import Any

import numpy as np

from course_lib import datasets
from course_lib.explorers.controls import linear, logarithmic, slider, timeline
from course_lib.explorers.frame import Explorer
from course_lib.networks import backprop_step, forward, random_layers, sigmoid, trace
from course_lib.networks.side_by_side import descend_together
from course_lib.networks.training import Step
from course_lib.networks.trial_table import ETA, TRIALS, named_weights, starting_layers
from course_lib.plots.backprop import TRIAL_UNITS, TRIAL_WEIGHTS, draw_trial_network
from course_lib.plots.canvas import (
    BLUE,
    GREEN,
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


def sigmoid_slope() -> Explorer:
    """One sigmoid unit with one input: its output, and the slope o(1 − o) that it learns by."""
    picture, (left, right) = panels(
        2, height=2.9, alt="An S-shaped output curve, and its bell-shaped slope, against the input."
    )
    label(left, "x, input", "o = σ(wx + b)", "The output", xlim=(-4, 4), ylim=(-0.05, 1.05))
    label(right, "x, input", "o(1 − o)", "The sigmoid's slope", xlim=(-4, 4), ylim=(-0.01, 0.27))
    key(picture, {"sigmoid unit": LINES[0], "threshold unit": {"color": GREY, "ls": ":"}})
    x = np.linspace(-4, 4, 401)

    def draw(w: float, b: float) -> str:
        o = sigmoid(w * x + b)
        slope = o * (1 - o)
        left.plot(x, w * x + b > 0, color=GREY, ls=":")
        left.plot(x, o, color=BLUE)
        right.plot(x, slope, color=BLUE)
        return f"The slope is below 0.01 for {np.mean(slope < 0.01):.0%} of the inputs shown."

    controls = {"w": logarithmic("w, weight", 0.1, 30, 1), "b": linear("b, bias", -6, 6, 0, 0.5)}
    return Explorer(picture, draw, controls)


_FORMULAS = {
    "net_c": "w_ca·a + w_cb·b + b_c",
    "o_c": "σ(net_c)",
    "net_d": "w_dc·o_c + b_d",
    "o_d": "σ(net_d)",
    "delta_d": "o_d (1 − o_d)(t − o_d)",
    "delta_c": "o_c (1 − o_c) · w_dc · delta_d",
    "w_dc": "w_dc + η · delta_d · o_c",
    "b_d": "b_d + η · delta_d",
    "w_ca": "w_ca + η · delta_c · a",
    "w_cb": "w_cb + η · delta_c · b",
    "b_c": "b_c + η · delta_c",
}


def _by_formula(name: str, cell: dict[str, float], trial: int, eta: float) -> float:
    """What a δ's or a weight's formula gives, from the cells so far and the old weights."""
    (a, b), (t,) = TRIALS[trial]
    if name == "delta_d":
        return cell["o_d"] * (1 - cell["o_d"]) * (t - cell["o_d"])
    if name == "delta_c":
        return cell["o_c"] * (1 - cell["o_c"]) * cell["w_dc"] * cell["delta_d"]
    carried = {"w_dc": cell["o_c"], "w_ca": a, "w_cb": b}.get(name, 1)
    return cell[name] + eta * cell[f"delta_{name[2]}"] * carried


def _decimals(value: float) -> str:
    return f"{value:z.5f}".replace("-", "−")


def _remark(name: str, value: float, expected: float) -> str:
    """What to add to the caption, if a cell of the learner's is not what its formula gives."""
    if abs(value - expected) < 1e-5:
        return ""
    theirs = f"moves b_{name[-1]} as if it were" if name.startswith("delta") else "gives"
    return f". That makes {_decimals(expected)}, but your function {theirs} {_decimals(value)}."


def trial_table(yours: Step | None = None) -> Explorer:
    """Step through the two trials on the drawn network, one cell of the table at a time.

    A step returns only weights, so each δ on show is read from them: its bias's move, over η.
    """
    alt = (
        "The network a, b, c, d with the numbers found so far, and where each trial lies on the "
        "sigmoid of unit d."
    )
    picture, (ax, curve) = panels(2, ratios=[3.3, 1], height=2.7, alt=alt)
    draw_trial_network(ax)
    ax.set_xlim(-0.5, 4.1)
    nets = np.linspace(-6, 6, 121)
    curve.plot(nets, sigmoid(nets), color=GREY)
    label(curve, "net_d", "o_d", "Unit d's output", xlim=(-6.5, 6.5), ylim=(-0.05, 1.05))
    marks: list[dict[str, Any]] = [
        {"marker": "o", "ms": 10, "mfc": "none", "color": INK, "ls": ""},
        {"marker": "D", "ms": 5, "color": GREEN, "ls": ""},
    ]
    for number, mark in enumerate(marks, 1):
        curve.plot([], [], label=f"trial {number}", **mark)
    curve.legend(frameon=False, fontsize=8, loc="lower right", handletextpad=0, borderpad=0)
    places = TRIAL_WEIGHTS | {
        f"{kind}_{unit}": (TRIAL_UNITS[unit][0] + 0.15, -0.62 - 0.3 * row)
        for unit in "cd"
        for row, kind in enumerate(("net", "o", "delta"))
    }
    places |= {
        "w_ca": (0.85, 0.78),
        "w_cb": (0.62, -1.2),
        "b_c": (2.08, 1.15),
        "b_d": (3.68, 1.15),
    }

    def draw(step: int, eta: float, rule: Step) -> str:
        columns = list(trace(starting_layers(), TRIALS, eta, rule))
        trial, done = divmod(step - 1, len(_FORMULAS)) if step else (0, -1)
        names = list(_FORMULAS)[: done + 1]
        before = named_weights(starting_layers()) if trial == 0 else columns[0]
        old = {name: before[name] for name in TRIAL_WEIGHTS}
        cells = columns[trial] | {
            f"delta_{unit}": (columns[trial][f"b_{unit}"] - old[f"b_{unit}"]) / eta for unit in "cd"
        }
        shown = old | {name: cells[name] for name in names}
        for column, mark in zip(columns, marks):
            curve.plot(np.clip(column["net_d"], -6, 6), column["o_d"], **mark)
        for name, value in shown.items():
            is_new = name in names[-1:]
            colour = RED if is_new else BLUE if name in TRIAL_WEIGHTS else INK
            style: dict[str, Any] = {
                "color": colour,
                "weight": "bold" if is_new else "normal",
                "size": 9.5,
            }
            ax.text(
                *places[name], f"{name} = {_decimals(value)}", ha="center", va="center", **style
            )
        (a, b), (t,) = TRIALS[trial]
        for at, text in (
            ((-0.4, 0.75), f"{a:g}"),
            ((-0.4, -0.75), f"{b:g}"),
            ((3.5, 0), f"t = {t:g}"),
        ):
            ax.text(at[0], at[1], text, va="center", size=11)
        if not names:
            return f"Before trial 1, with η = {eta:g}. Step on to compute the first cell."
        phase, name = "forward" if done < 4 else "backward" if done < 6 else "update", names[-1]
        caption = f"Trial {trial + 1}, {phase}: {name} ← {_FORMULAS[name]}"
        if phase == "forward":
            return caption
        return caption + _remark(name, cells[name], _by_formula(name, cells | old, trial, eta))

    controls = {
        "step": timeline("step, cell of the table", range(2 * len(_FORMULAS) + 1)),
        "eta": logarithmic("η, learning rate", 0.03, 30, ETA),
    }
    return Explorer(picture, draw, controls, reference=backprop_step, yours=yours)


_ETAS = logarithmic("η, learning rate", 0.1, 100, 1, per_decade=4)
_MOMENTA = slider("α, momentum", [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99], 0)
_EPOCHS = 2000


@cache
def _xor_runs() -> dict[tuple[float, float], tuple]:
    """The trained network and its errors, for every position of the two sliders."""
    X, t = datasets.xor()
    settings = list(product(_ETAS.values, _MOMENTA.values))
    starts = [random_layers([2, 3, 1], np.random.default_rng(0), 0.5)] * len(settings)
    etas, momenta = zip(*settings)
    return dict(
        zip(settings, zip(*descend_together(starts, X, t[:, None], etas, momenta, _EPOCHS)))
    )


def xor_training() -> Explorer:
    """Train a 2-3-1 network on XOR from one starting point, at any η and momentum."""
    picture, (curve, plane) = panels(
        2, ratios=[3, 2], alt="The error by epoch, and the trained network's output over the plane."
    )
    label(curve, "epoch", "error E", "Training", xlim=(0, _EPOCHS), ylim=(-0.03, 1.05))
    label(plane, "$x_1$", "$x_2$", "The output at the end", xlim=(-0.3, 1.3), ylim=(-0.3, 1.3))
    plane.set(xticks=[0, 1], yticks=[0, 1])
    entries = {"this run": LINES[0], "same η, no momentum": {"color": GREY, "ls": "--"}}
    key(picture, entries | {"t = 1": POSITIVE, "t = 0": NEGATIVE})
    (X, t), inputs = datasets.xor(), grid(plane, 50)

    def draw(eta: float, alpha: float) -> str:
        layers, errors = _xor_runs()[eta, alpha]
        curve.plot(_xor_runs()[eta, 0][1], color=GREY, ls="--", lw=1)
        curve.plot(errors, color=BLUE)
        shade(plane, forward(layers, inputs)[-1][:, 0] - 0.5, reach=0.5)
        points(plane, X, t, size=10)
        if errors[-1] < 0.01:
            return f"Solved: the error falls below 0.01 at epoch {np.argmax(errors < 0.01):,}."
        overshot = errors.max() > errors[0] + 0.01
        cause = (
            "the steps overshot, into a region where the sigmoids are flat"
            if overshot
            else ("the steps are too small to get there in time")
        )
        return f"Not solved: the error is {errors[-1]:.3g} after {_EPOCHS:,} epochs; {cause}."

    return Explorer(picture, draw, {"eta": _ETAS, "alpha": _MOMENTA})
