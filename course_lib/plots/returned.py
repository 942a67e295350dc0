"""What a learner's training function returns, in a figure that must be drawn whatever it is."""

from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from course_lib._types import Array
from course_lib.plots.canvas import RED, Picture, curves, label, panels

_HUGE = 1e100  # an axis can't span much more


def _numbers(result: Any) -> Array:
    try:
        return np.array(result, float)
    except (TypeError, ValueError, OverflowError):
        return np.empty(0)


def table(result: Any, columns: int, picture: Picture, wanted: str = "") -> Array:
    """The result's rows, up to the first that has blown up. The picture says why any are missing."""
    rows = _numbers(result)
    if rows.shape[1:] != (columns,) or not len(rows):
        wanted = wanted or f"rows of {columns:,} numbers"
        picture.suptitle(f"The function should return {wanted}.", color=RED)
        return np.empty((0, columns))
    sound = np.logical_and.accumulate((np.abs(rows) < _HUGE).all(axis=1))
    if not sound.all():
        picture.suptitle("The curves stop where the numbers become huge or NaN.", color=RED)
    return rows[sound]


def two_curves(result: Any, names: list[str], measure: str, top: float | None = None) -> Picture:
    """A pair of lists, by epoch."""
    picture, (ax,) = panels(height=2.9, width=6.5, alt=f"By epoch, the {' and the '.join(names)}.")
    epochs = table(_numbers(result).T, 2, picture, "two equally long lists of numbers")
    curves(ax, dict(zip(names, epochs.T, strict=True)))
    label(ax, "epoch", measure, ylim=(-0.03, top))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    return picture
