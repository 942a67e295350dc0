"""The two curves that a learner's training function returns."""

from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from course_lib.plots.canvas import Picture, curves, label, panels


def two_curves(result: Any, names: list[str], measure: str, top: float | None = None) -> Picture:
    """Plot a pair of lists by epoch. Any other result gives empty axes, with a title that says so."""
    picture, (ax,) = panels(height=2.9, width=6.5, alt=f"By epoch, the {' and the '.join(names)}.")
    try:
        series = {name: np.asarray(y, float).ravel() for name, y in zip(names, result, strict=True)}
    except (TypeError, ValueError):
        label(ax, "epoch", measure, "Your function did not return two lists of numbers")
        return picture
    curves(ax, series)
    label(ax, "epoch", measure, ylim=(-0.03, top))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    return picture
