"""A slider move, against a redraw through `ipywidgets.interact`."""

import gc
import re
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from itertools import count
from statistics import median
from typing import Any

import ipywidgets
import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from matplotlib import pyplot
from matplotlib_inline.backend_inline import configure_inline_support

from benchmarks.timing import Row, print_rows, seconds
from course_lib.explorers.controls import linear
from course_lib.explorers.frame import Explorer
from course_lib.networks import sigmoid
from course_lib.plots.canvas import grid, label, panels, points, shade
from tests.support.explorers import EXPLORERS

_X = np.random.default_rng(0).normal(size=(100, 2))


def _scenery(left: Any, right: Any) -> None:
    label(left, "x1", "x2", "A boundary", xlim=(-3, 3), ylim=(-3, 3))
    label(right, "x1", "output", "A sigmoid", xlim=(-3, 3), ylim=(0, 1))


def _drawing(left: Any, right: Any, w: float) -> str:
    shade(left, grid(left) @ [w, 1.0])
    points(left, _X, _X @ [1.0, 1.0])
    right.plot(x := np.linspace(-3, 3, 200), sigmoid(w * x))
    return f"w = {w}"


@cache
def interact_seconds() -> float:
    """One redraw of a two-panel figure by `interact`, through the inline backend's own hooks."""
    shell = InteractiveShell.instance()
    pyplot.switch_backend("module://matplotlib_inline.backend_inline")
    configure_inline_support(shell, "inline")
    shell.display_formatter.active_types = shell.display_formatter.format_types

    def redraw(w: float) -> None:
        _, axes = pyplot.subplots(1, 2, figsize=(8, 3.2), layout="constrained")
        _scenery(*axes)
        _drawing(*axes, w)
        pyplot.show()

    slider, moves = ipywidgets.FloatSlider(min=0, max=4), count(1)
    with redirect_stdout(StringIO()):
        ipywidgets.interact(redraw, w=slider)
        time = median(
            seconds(lambda: slider.set_trait("value", next(moves) / 8)) for _ in range(21)
        )
    InteractiveShell.clear_instance()
    return time


def _sweep(explorer: Explorer, name: str) -> list[float]:
    """The time of a move to each position of one control, with the others where they start."""
    explorer.reset()
    gc.freeze()  # or else one move pays for a collection of every earlier explorer
    positions = np.unique(np.linspace(0, len(explorer.controls[name].values) - 1, 25).round())
    return [seconds(lambda p=int(p): explorer.move(**{name: p})) for p in positions]


def rows(pattern: str = "") -> Iterator[Row]:
    peer = interact_seconds()
    picture, axes = panels(2, alt="The same figure")
    _scenery(*axes)
    same = Explorer(picture, lambda w: _drawing(*axes, w), {"w": linear("w", 0, 4, 1, 0.125)})
    yield Row("Slider move, the same figure", median(_sweep(same, "w")), peer, "interact", 0.07)
    sweeps = {
        f"{name}: {control}": _sweep(explorer, control)
        for name, make in EXPLORERS.items()
        if re.search(pattern, name)
        for explorer in [make()]
        for control in explorer.controls
    }
    if pattern:
        for name, times in sweeps.items():
            yield Row(f"{name}, median", median(times), peer, "interact", 0.07)
            yield Row(f"{name}, slowest", max(times), peer, "interact", 0.2)
    slowest = max(sweeps, key=lambda name: max(sweeps[name]))
    typical = median(map(median, sweeps.values()))
    yield Row(f"All {len(sweeps)} controls, median", typical, peer, "interact", 0.07)
    yield Row(f"Slowest move ({slowest})", max(sweeps[slowest]), peer, "interact", 0.2)


if __name__ == "__main__":
    print_rows(rows(*sys.argv[1:]))
