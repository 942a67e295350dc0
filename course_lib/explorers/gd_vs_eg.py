"""The explorers of chapter 02."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from course_lib import datasets
from course_lib._types import Array
from course_lib.explorers.controls import choice, linear, logarithmic, slider, timeline
from course_lib.explorers.frame import Explorer
from course_lib.linear import eg_update, exact_eg_update, exact_gd_update, gd_update, online_errors
from course_lib.linear.descent import link
from course_lib.plots.canvas import (
    BLUE,
    GREY,
    INK,
    LINES,
    ORANGE,
    PALE,
    RED,
    grid,
    key,
    label,
    panels,
)
from course_lib.plots.gd_vs_eg import FITS, OLD, T_ONE, W_OLD, X_ONE, weight_plane

Rule = Callable[[Array, Array, float, float], Array]

_STAR: dict[str, Any] = {"marker": "*", "color": RED, "ls": "", "ms": 11, "zorder": 6}
_USUAL: dict[str, Any] = {"marker": "s", "color": BLUE, "ms": 6, "markevery": [1], "zorder": 4}


def _figure(value: float, digits: int) -> str:
    """To so many significant digits, with an exponent only if it is very large or small."""
    return f"{float(f'{value:.{digits}g}') + 0:g}".replace("-", "−")


def contours_of_u(yours: Rule | None = None) -> Explorer:
    """U for GD and for EG, its exact minimum, and where the usual step lands."""
    alt = "Contours of U over two weights, for GD and for EG, with the exact and the usual step."
    picture, axes = panels(2, height=3.6, alt=alt)
    weight_plane(axes[0], "GD: squared distance")
    weight_plane(axes[1], "EG: relative entropy")
    entries = {"old weights": OLD, "no error": FITS, "contours of U": {"color": GREY, "lw": 0.7}}
    key(picture, entries | {"exact step": _STAR, "usual step": _USUAL})
    plane = grid(axes[0], 70).reshape(70, 70, 2).clip(min=1e-9)

    def draw(eta: float, w1: float, rule: Rule) -> str:
        w, captions = np.array([w1, W_OLD[1]]), []
        sides: dict[str, tuple[Callable[[Array], Array], Rule, Rule]] = {
            "GD": (lambda new: (new - w) ** 2, exact_gd_update, gd_update),
            "EG": (lambda new: w - new + new * np.log(new / w), exact_eg_update, rule),
        }
        for ax, (name, (distance, *steps)) in zip(axes, sides.items()):
            exact, usual = (np.asarray(step(w.copy(), X_ONE.copy(), T_ONE, eta)) for step in steps)
            if usual.shape != w.shape or np.isnan(usual).any():
                raise ValueError(f"The update should return two weights, and returned {usual}.")
            least, U = (
                distance(new).sum(axis=-1) + eta * (T_ONE - new @ X_ONE) ** 2
                for new in (exact, plane)
            )
            levels = least + (1 + eta) * np.array([0.03, 0.15, 0.4, 0.8])
            ax.contour(plane[..., 0], plane[..., 1], U, levels, colors=GREY, linewidths=0.7)
            reach = max(1, np.abs(usual - w).max() / 10)  # far-off ends draw badly
            ax.plot(*np.transpose([w, w + (usual - w) / reach]), **_USUAL)
            ax.plot(*w, **OLD)
            ax.plot(*exact, **_STAR)
            worse = abs(T_ONE - usual @ X_ONE) > abs(T_ONE - w @ X_ONE) + 1e-9
            whose = "usual" if steps[1] in (gd_update, eg_update) else "yours"
            captions.append(
                f"{name}: exact {exact @ X_ONE:.2f}, {whose} {_figure(usual @ X_ONE, 3)}"
                f"{' (worse than before)' if worse else ''}."
            )
        return f"The output was {w @ X_ONE:.2f}, with t = 3. After the step, {' '.join(captions)}"

    controls = {
        "eta": logarithmic("η, learning rate", 0.01, 10, 0.2),
        "w1": linear("w₁, old first weight", 0.1, 1.5, W_OLD[0], 0.1),
    }
    return Explorer(picture, draw, controls, reference=eg_update, yours=yours)


_EPOCHS = 30
_FIRST = np.array([0.25, 0.25])


@cache
def _ten_examples() -> tuple[Array, Array]:
    rng = np.random.default_rng(3)
    X = rng.normal(size=(10, 2)) @ [[0.8, 0.6], [0.0, 0.45]]
    return X, X @ [0.9, 2.1] + 0.5 * rng.normal(size=10)


def _path(rule: str, eta: float, batch: bool) -> Array:
    """The weights at the start and after every step. Once far out, a run is stopped: NaN."""
    X, t = _ten_examples()
    weights = link(rule, _FIRST).weights
    sums = [_FIRST if rule == "gd" else np.zeros(2)]
    for inputs, target in _EPOCHS * ([(X, t)] if batch else list(zip(X, t))):
        sums.append(sums[-1] + np.dot(eta * (target - inputs @ weights(sums[-1])), inputs))
    path = weights(np.array(sums))
    path[1:][np.logical_or.accumulate(~(np.abs(path[:-1]) < 50).all(axis=1))] = np.nan
    return path.clip(-1e4, 1e4)


def _fate(rule: str, path: Array, errors: Array, batch: bool) -> str:
    """How a whole run goes wrong, if it does. Judged by one epoch, a zigzag would flicker."""
    if rule == "eg" and np.isnan(errors[-1]):  # it need not diverge: it may crash back towards 0
        return "flies off and is stopped"
    if np.isnan(errors[-1]) or (errors[-1] > errors[0] and (np.diff(errors[-10:]) > 0).all()):
        return "diverges"
    if batch and np.linalg.norm(np.diff(path[-10:], axis=0), axis=1).max() > 0.5:
        return "swings to and fro without settling"
    return ""


def error_surface() -> Explorer:
    """Online and batch descent on one bowl, at any η."""
    alt = "Two paths down an elliptical bowl, and how far each one's error is above the least."
    picture, (bowl, curve) = panels(2, height=3.3, alt=alt)
    X, t = _ten_examples()
    best = np.linalg.lstsq(X, t)[0]

    def excess(w: Array) -> Array:
        return np.sum(((w - best) @ X.T) ** 2, axis=-1) / 2

    label(bowl, "$w_1$", "$w_2$", "The error surface", xlim=(-0.6, 3.0), ylim=(-0.1, 3.0))
    plane = grid(bowl).reshape(80, 80, 2)
    levels = 0.12 * np.arange(1, 14) ** 2
    bowl.contour(plane[..., 0], plane[..., 1], excess(plane), levels, colors=PALE, linewidths=1)
    bowl.plot(*_FIRST, **OLD)
    label(curve, "epoch", "E above its minimum", "The error", xlim=(0, _EPOCHS), yscale="log")
    curve.set(ylim=(1e-6, 1e3), yticks=np.logspace(-6, 2, 5))
    styles: dict[str, dict[str, Any]] = {
        "online": {"color": ORANGE, "lw": 1.2},
        "batch": {"color": BLUE, "marker": "o", "ms": 3, "lw": 1.2},
    }
    key(picture, styles | {"start": OLD, "least error": _STAR})

    def draw(eta: float, method: str, epoch: int) -> str:
        places, fates = [], []
        for (name, style), steps in zip(styles.items(), (len(X), 1)):
            whole = _path(method.lower(), eta, batch=steps == 1)
            path = whole[: epoch * steps + 1]
            errors = excess(path)
            bowl.plot(*path.T, **style)
            curve.plot(np.arange(len(path)) / steps, errors.clip(min=1e-7), **style)
            if errors[-1] <= curve.get_ylim()[1]:
                places.append(f"{name} is {_figure(errors[-1], 2)} above the minimum")
            else:
                places.append(f"{name} has left the picture")
            if fate := _fate(method.lower(), whole, excess(whole), batch=steps == 1):
                fates.append(f"{name} {fate}")
        bowl.plot(*best, **_STAR)
        verdict = f" At this η, {', and '.join(fates)}." if fates else ""
        return f"After epoch {epoch}, {places[0]}, and {places[1]}.{verdict}"

    controls = {
        "eta": logarithmic("η, learning rate", 0.003, 3, 0.13),
        "method": choice("rule", ["GD", "EG"]),
        "epoch": timeline("epoch", range(_EPOCHS + 1), start=-1),
    }
    return Explorer(picture, draw, controls)


_INPUTS, _ROWS = 400, 1200
_RATES = {"eg_pm": [0.025, 0.04, 0.06, 0.09, 0.13, 0.18], "gd": [0.0015, 0.002, 0.0025, 0.003]}


@cache
def _best_runs(k: int) -> tuple[Array, list[tuple[float, Array]]]:
    """The target's weights, and for EG± and GD the best η and its running total of squared errors."""
    X, t, u = datasets.linear_target(_ROWS, _INPUTS, k)
    runs = []
    for rule, etas in _RATES.items():
        totals = online_errors(X, t, rule, etas).cumsum(axis=1)
        runs.append((etas[best := totals[:, -1].argmin()], totals[best]))
    return u, runs


def sparsity() -> Explorer:
    """GD against EG±, each at its best η, as the target spreads over more of 400 inputs."""
    alt = "The target's weights, and the running totals of squared error for EG± and for GD."
    picture, (target, race) = panels(2, ratios=[2, 3], alt=alt)
    label(target, "input", "u, true weight", "The target", xlim=(-8, 408), ylim=(-1.05, 1.05))
    label(race, "examples seen", "total squared error", "The race", xlim=(0, _ROWS), ylim=(0, 850))
    target.axhline(0, color=INK, lw=0.5)
    key(picture, {"EG±": LINES[0], "GD": LINES[1]})
    ks = slider("k, relevant inputs", [1, 3, 10, 20, 40, 70, 100, 200, _INPUTS], 3)
    for k in ks.values:
        _best_runs(k)

    def draw(k: int) -> str:
        u, runs = _best_runs(k)
        target.vlines(np.arange(1, k + 1), 0, u[:k], color=GREY, lw=0.6)
        target.plot(np.arange(1, k + 1), u[:k], ".", color=INK, ms=3)
        for (_, totals), style in zip(runs, LINES):
            race.plot(totals, **style)
        eg, gd = (f"{totals[-1]:.0f} (η = {eta:g})" for eta, totals in runs)
        return f"Total squared error on {_ROWS:,} examples: EG± {eg}, GD {gd}."

    return Explorer(picture, draw, {"k": ks})
