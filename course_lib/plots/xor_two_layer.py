"""The figures of chapter 03."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_lib import datasets
from course_lib._types import Array
from course_lib.networks import threshold_forward, union_layers, xor_weights
from course_lib.networks.threshold import Region
from course_lib.plots.canvas import (
    BLUE,
    GREEN,
    GREY,
    INK,
    NEGATIVE,
    POSITIVE,
    PURPLE,
    Picture,
    grid,
    key,
    label,
    panels,
    points,
)
from course_lib.plots.diagrams import arrow, blank, network, unit

FIRES = "#CFE4F3"
TARGETS = {"t = 1": POSITIVE, "t = 0": NEGATIVE}
FIRING = {"the output is 1": {"color": FIRES, "lw": 9, "solid_capstyle": "butt"}}
HIDDEN: list[dict[str, Any]] = [{"color": GREEN, "ls": "--"}, {"color": PURPLE, "ls": "-."}]


def unit_square(ax: Axes, letter: str, title: str) -> None:
    """Axes around the four corners that two bits can take."""
    label(ax, f"${letter}_1$", f"${letter}_2$", title, xlim=(-0.6, 1.6), ylim=(-0.6, 1.6))
    ax.set(xticks=[0, 1], yticks=[0, 1], aspect="equal")


def name_corners(ax: Axes, places: Array) -> None:
    """Write A, B, C and D beside the places of XOR's four rows."""
    for name, (x, y) in zip("ABCD", places):
        ax.text(x, y - 0.12, name, ha="center", va="top", size=10, zorder=4)


def tint(ax: Axes, fired: Array, colour: str = FIRES) -> None:
    """Colour the points of `grid(ax)` where `fired` is 1."""
    n = round(len(fired) ** 0.5)
    sides = np.linspace(*ax.get_xlim(), n), np.linspace(*ax.get_ylim(), n)
    ax.contourf(*sides, np.reshape(fired, (n, n)) * 1.0, [0.5, 1.5], colors=[colour], zorder=0)


def edge(ax: Axes, w: Array, b: float, **style: Any) -> None:
    """The line w·x + b = 0, if there is one."""
    if np.any(w):
        foot, along = -b * w / (w @ w), 50 * np.array([-w[1], w[0]]) / np.hypot(*w)
        ax.plot(*np.transpose([foot - along, foot + along]), scalex=False, scaley=False, **style)


def three_gates() -> Picture:
    """AND and OR, each split by a line, and XOR."""
    alt = "A line separates AND, and another OR. XOR's two classes lie on crossing diagonals."
    picture, axes = panels(3, height=3.3, alt=alt)
    X, t = datasets.xor()
    for ax, name, b in zip(axes, ("AND", "OR"), (-1.5, -0.5)):
        unit_square(ax, "x", name)
        tint(ax, grid(ax, 300).sum(axis=1) + b > 0)
        edge(ax, np.ones(2), b, color=INK)
        points(ax, X, X.sum(axis=1) + b, size=11)
    unit_square(axes[2], "x", "XOR")
    points(axes[2], X, t, size=11)
    axes[2].text(0.5, 0.5, "?", size=26, ha="center", va="center", color=GREY)
    key(picture, TARGETS | FIRING)
    return picture


def two_lines() -> Picture:
    """The stripe between XOR's two lines, and the network that fires on it."""
    alt = "Two parallel lines enclose B and C. Beside them, the network with its nine numbers."
    picture, (plane, ax) = panels(2, ratios=[2, 3], height=3.3, alt=alt)
    (X, t), (W, b, v, c) = datasets.xor(), xor_weights()
    unit_square(plane, "x", "")
    tint(plane, np.abs(grid(plane, 300).sum(axis=1) - 1) < 0.5)
    for w, bias, style in zip(W, b, HIDDEN):
        edge(plane, w, bias, **style)
    points(plane, X, t, size=11)
    name_corners(plane, X)
    blank(ax, (-0.3, 3.7), (-1.6, 1.6))
    heights, output = (0.85, -0.85), (3.2, 0.0)
    written: dict[str, Any] = {"ha": "center", "va": "center", "color": BLUE}
    for j, y in enumerate(heights):
        unit(ax, (0, y), f"$x_{j + 1}$", size=30)
        unit(ax, (1.7, y), f"$h_{j + 1}$", size=30)
        for i, source in enumerate(heights):
            arrow(ax, (0, source), (1.7, y), gap=16)
            ax.text(1.1, y * (1.18 if i == j else 0.56), f"{W[j, i]:g}", **written)
        arrow(ax, (1.7, y), output, gap=16)
        ax.text(2.55, 0.7 * y, f"{v[j]:g}".replace("-", "−"), **written)
        ax.text(1.7, 1.58 * y, f"bias −{-b[j]:g}", **written)
    unit(ax, output, "$o$", size=30)
    ax.text(3.3, -0.5, f"bias −{-c:g}", **written)
    key(picture, TARGETS | {"$g_1 = 0$": HIDDEN[0], "$g_2 = 0$": HIDDEN[1]} | FIRING)
    return picture


def three_stages(regions: Sequence[Region]) -> Picture:
    """What each layer of `union_layers(regions)` fires on, for regions within ±3."""
    alt = "Lines cross the plane; they enclose several convex pieces; the pieces merge into one shape."
    picture, (*planes, ax) = panels(4, ratios=[1, 1, 1, 1.15], height=2.3, alt=alt)
    layers = union_layers(regions)
    titles = ("Layer 1: half-spaces", "Layer 2: an AND each", "Layer 3: one OR")
    for plane, title in zip(planes, titles):
        label(plane, "", "", title, xlim=(-3, 3), ylim=(-3, 3), aspect="equal")
    _, _, pieces, union = threshold_forward(layers, grid(planes[0], 400))
    for w, b in zip(*layers[0]):
        edge(planes[0], w, b, color=GREY, lw=1)
    for r, piece in enumerate(pieces.T):
        tint(planes[1], piece, (GREEN, PURPLE, BLUE)[r % 3] + "70")
    tint(planes[2], union[:, 0], BLUE + "70")
    sizes = [2, *(len(b) for _, b in layers)]
    network(ax, sizes, size=9)
    ax.set_title("-".join(map(str, sizes)) + " units", size=10.5)
    return picture


def petals(predictors: dict[str, Callable[[Array], Array]] | None = None) -> Picture:
    """The training irises; or, given named classifiers, where each fires, under the test irises."""
    X_train, X_test, t_train, t_test = datasets.versicolor()
    alt = "Versicolor's petals lie between those of a smaller and of a larger species."
    if predictors:
        alt += " Each panel is tinted where its classifier says versicolor."
    picture, axes = panels(len(predictors or [None]), height=3.0, alt=alt)
    for ax in axes:
        label(ax, "petal length, cm", "petal width, cm", xlim=(0.5, 7.2), ylim=(-0.1, 2.8))
        points(ax, *((X_test, t_test) if predictors else (X_train, t_train)), size=5)
    for ax, (name, predict) in zip(axes, (predictors or {}).items()):
        # In pieces, since a network with thousands of units would fill the memory.
        tint(ax, np.concatenate([predict(part) for part in np.split(grid(ax, 120), 20)]))
        ax.set_title(f"{name}: {np.mean(predict(X_test) == t_test):.0%}", size=10.5)
        ax.label_outer()
    key(picture, {"versicolor": POSITIVE, "other": NEGATIVE} | (FIRING if predictors else {}))
    return picture
