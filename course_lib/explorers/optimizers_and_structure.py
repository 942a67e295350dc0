"""The explorers of chapter 09."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cache
from itertools import islice
from typing import Any

import numpy as np

from course_lib import datasets, optimizers
from course_lib._types import Array
from course_lib.explorers.controls import choice, logarithmic, slider, timeline
from course_lib.explorers.frame import Explorer
from course_lib.networks import random_layers
from course_lib.optimizers import Run, minimise
from course_lib.optimizers.cascade import features
from course_lib.optimizers.objectives import curved_valley
from course_lib.plots.canvas import (
    GREY,
    INK,
    LINES,
    NEGATIVE,
    POSITIVE,
    grid,
    key,
    label,
    panels,
    points,
    shade,
)
from course_lib.plots.optimizers_and_structure import BOWL_START, draw_contours, draw_landscape


def fixed_step() -> Explorer:
    """Gradient descent on a bowl with the curvatures 1 and κ."""
    alt = "The path of gradient descent across a bowl's contours, and each weight's size by step."
    picture, (plane, sizes) = panels(2, ratios=[3, 2], height=2.8, alt=alt)
    label(plane, "$w_1$", "$w_2$", "The first 60 steps", xlim=(-4.4, 1), ylim=(-1.5, 1.5))
    label(sizes, "step", "distance from 0", xlim=(0, 60), ylim=(1e-4, 100), yscale="log")
    key(picture, {"$w_1$, the flat direction": LINES[0], "$w_2$, the steep direction": LINES[1]})
    plane.plot(0, 0, "*", color=INK, ms=10)
    squares = grid(plane, 50) ** 2

    def draw(kappa: float, eta: float) -> str:
        bowl = optimizers.quadratic(np.diag([1.0, kappa]))
        path = np.array(minimise(bowl, BOWL_START, "descent", 61, eta=eta).path)
        draw_contours(plane, np.sqrt(squares @ [1, kappa]), np.arange(0.5, 16))
        plane.plot(*path.T, "o-", color=INK, ms=3, lw=0.8)
        for weight, style in zip(path.T, LINES):
            sizes.plot(np.maximum(np.abs(weight), 1e-9), **style)
        flat, steep = 1 - eta, 1 - eta * kappa
        slowest = max(abs(flat), abs(steep))
        if np.isclose(slowest, 1):
            fate = "It bounces for ever."
        elif slowest > 1:
            fate = "It diverges."
        else:
            steps = np.ceil(np.log(0.001) / np.log(max(slowest, 1e-9)))
            fate = f"Steps to shrink both a thousandfold: {steps:,.0f}."
        factors = f"w₁ by {flat:.3g}, and w₂ by {steep:.3g}".replace("-", "−")
        return f"Each step multiplies {factors}. {fate}"

    controls = {
        "kappa": slider("κ, condition number", [1, 2, 3, 5, 10, 20, 30, 50, 100], 10),
        "eta": logarithmic("η, learning rate", 0.01, 1, 0.056, per_decade=16),
    }
    return Explorer(picture, draw, controls)


_METHODS = ("gradient descent", "momentum 0.9", "conjugate gradient", "L-BFGS", "Adam")
_BUDGET = 100


def _valley_runs(eta: float, update: Callable[..., Any]) -> dict[str, Run]:
    settings: list[tuple[str, dict[str, Any]]] = [
        ("descent", {"eta": eta}),
        ("descent", {"eta": eta, "momentum": 0.9}),
        ("conjugate", {"eta": eta}),
        ("lbfgs", {}),
        ("adam", {"eta": eta, "update": update}),
    ]
    return {
        name: minimise(curved_valley, [-1.2, 1.0], method, _BUDGET, **keywords)
        for name, (method, keywords) in zip(_METHODS, settings)
    }


def optimizer_paths(yours: Callable[..., Any] | None = None) -> Explorer:
    """Five optimizers in a curved valley, each with the same number of gradients."""
    alt = (
        "One optimizer's path along a curved valley, and the errors of all five by gradients used."
    )
    picture, (plane, curve) = panels(2, height=3.0, alt=alt)
    label(plane, "$w_1$", "$w_2$", "The chosen method", xlim=(-1.7, 1.7), ylim=(-0.7, 1.9))
    label(curve, "gradients computed", "error E", "All five", yscale="log")
    curve.set(xlim=(0, _BUDGET), ylim=(1e-8, 1e3))
    draw_landscape(plane, curved_valley, np.geomspace(0.1, 100, 8), (1, 1))
    styles = dict(zip(_METHODS, LINES))
    key(picture, styles)
    runs = cache(_valley_runs)

    def draw(method: str, eta: float, gradients: int, rule: Callable[..., Any]) -> str:
        for name, run in runs(eta, rule).items():
            n = bisect_right(run.costs, gradients)
            errors = np.maximum(run.errors[:n], 1e-12)
            curve.plot(run.costs[:n], errors, lw=2.4 if name == method else 1, **styles[name])
        run = runs(eta, rule)[method]
        n = bisect_right(run.costs, gradients)
        path = np.array(run.path[:n])
        plane.plot(*path.T, "o-", color=styles[method]["color"], ms=3, lw=1)
        if run.outcome == "diverged" and n == len(run.path):
            return f"With this η, {method} diverges."
        error = float(f"{run.errors[n - 1]:.2g}")
        where = f"has reached step {n - 1}" if n > 1 else "is still searching for its first step"
        return (
            f"With {gradients} of its {_BUDGET} gradients, {method} {where}, and the error is "
            + ("below 1e-08, off the foot of the plot." if error < 1e-8 else f"{error:,g}.")
        )

    controls = {
        "method": choice("method", _METHODS),
        "eta": logarithmic("η, learning rate", 0.001, 1, 0.01, per_decade=6),
        "gradients": timeline("gradients computed", range(2, _BUDGET + 1, 2), -1),
    }
    return Explorer(picture, draw, controls, reference=optimizers.adam_update, yours=yours)


def growing() -> Explorer:
    """Cascade-correlation on two spirals, one hidden unit at a time."""
    alt = "Two spirals, with the newest hidden unit's output and the whole network's output behind them."
    picture, axes = panels(2, height=3.5, width=7.0, alt=alt)
    for ax, title in zip(axes, ("The newest hidden unit", "The network's output")):
        label(ax, "$x_1$", "$x_2$", title, xlim=(-2.7, 2.7), ylim=(-2.7, 2.7), aspect="equal")
    wrong_style: dict[str, Any] = {"marker": "x", "color": INK, "ls": "", "ms": 7}
    key(picture, {"t = 1": POSITIVE, "t = 0": NEGATIVE, "misclassified": wrong_style})
    (X, t), inputs = datasets.spirals(60, turns=2), grid(axes[0], 70)
    X = 2.4 * X
    stages, mistakes = [], []
    for stage in islice(optimizers.grow_cascade(X, t[:, None], np.random.default_rng(0)), 20):
        stages.append(stage)
        mistakes.append((stage.outputs(X)[:, 0] > 0.5) != t)
        if not mistakes[-1].any():
            break

    def draw(units: int) -> str:
        stage, wrong = stages[units], mistakes[units]
        if units:
            shade(axes[0], features(stage.units, inputs)[:, -1] - 0.5, reach=0.5, boundary=False)
        else:
            axes[0].text(0, 2.4, "none yet", ha="center", color=GREY)
        shade(axes[1], stage.outputs(inputs)[:, 0] - 0.5, reach=0.5, boundary=False)
        for ax in axes:
            points(ax, X, t, size=4.5)
        axes[1].plot(*X[wrong].T, zorder=4, **wrong_style)
        return f"Hidden units: {units}. Points misclassified: {wrong.sum()} of {len(X)}."

    return Explorer(picture, draw, {"units": timeline("hidden units", range(len(stages)), 1)})


_SIZES = [64, 16, 10]
_PERCENTS = (0, 20, 40, 50, 60, 70, 75, 80, 85, 90, 95)
_CRITERIA = ("size", "saliency")


@cache
def _pruned_readers() -> dict[str, tuple[Array, ...]]:
    """For each criterion and percentage: the mask, and the accuracy before and after retraining."""
    X, X_test, y, y_test = datasets.digits()
    objective = optimizers.network_objective(_SIZES, X, datasets.one_hot(y, 10), 1e-4)
    start = optimizers.flatten(random_layers(_SIZES, np.random.default_rng(0), 0.3))
    w = minimise(objective, start, "lbfgs", 150).w
    curvature = optimizers.curvatures(w, _SIZES, X)

    def outcome(criterion: str, percent: int) -> tuple[Array, float, float]:
        keep = round(len(w) * (1 - percent / 100))
        by_size, by_saliency = (
            optimizers.size_mask(w, keep),
            optimizers.saliency_mask(w, curvature, keep),
        )
        mask = by_size if criterion == "size" else by_saliency
        mended = minimise(optimizers.masked(objective, mask), w * mask, "lbfgs", 40).w
        before, after = (
            100 * optimizers.accuracy(v, _SIZES, X_test, y_test) for v in (w * mask, mended)
        )
        return mask, before, after

    return {
        criterion: tuple(map(np.array, zip(*(outcome(criterion, p) for p in _PERCENTS))))
        for criterion in _CRITERIA
    }


def pruning() -> Explorer:
    """Prune a digit reader by size or by saliency, with and without retraining."""
    alt = "Test accuracy against the share of weights removed, and the weights left at each pixel."
    picture, (curve, pixels) = panels(2, ratios=[5, 3], height=3.2, alt=alt)
    label(curve, "weights removed, %", "test accuracy, %", xlim=(0, 97), ylim=(0, 102))
    label(pixels, "column", "row", "Weights left at each pixel")
    pixels.set(xlim=(-0.5, 7.5), ylim=(7.5, -0.5), xticks=range(8), yticks=range(8), aspect="equal")
    results, entries = _pruned_readers(), {}
    for (criterion, (_, before, after)), line, marker in zip(results.items(), LINES, "os"):
        for name, accuracies, dashes in (
            (criterion, before, "-"),
            (f"{criterion}, retrained", after, ":"),
        ):
            entries[name] = {"color": line["color"], "ls": dashes, "marker": marker, "ms": 3}
            curve.plot(_PERCENTS, accuracies, **entries[name])
    key(picture, entries)

    def draw(percent: int, criterion: str) -> str:
        mask, before, after = (column[_PERCENTS.index(percent)] for column in results[criterion])
        curve.axvline(percent, color=GREY, lw=0.8)
        curve.plot([percent] * 2, [before, after], "o", color=INK, mfc="none", ms=9)
        left = optimizers.unflatten(mask, _SIZES)[0][0].sum(axis=0).reshape(8, 8)
        edges = np.arange(9) - 0.5
        pixels.pcolormesh(edges, edges, left, cmap="Blues", vmin=0, vmax=16)
        return (
            f"{mask.sum():,.0f} of {len(mask):,} weights are left: {before:.1f} % right, and "
            f"{after:.1f} % after retraining. The bluer a pixel, the more of its 16 weights are left."
        )

    controls = {
        "percent": slider("weights removed, %", _PERCENTS, 50),
        "criterion": choice("prune by", _CRITERIA),
    }
    return Explorer(picture, draw, controls)
