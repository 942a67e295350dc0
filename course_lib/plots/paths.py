"""Reading the path that a learner's training function returns, whatever it turns out to be."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_lib._types import Array


def readable_path(path: Any, size: int, ax: Axes) -> Array | None:
    """The rows up to the first that has blown up. With fewer than two, `ax` says why instead."""
    try:
        rows = np.array(path, float)
    except (TypeError, ValueError, OverflowError):
        rows = np.empty(0)
    if rows.ndim != 2 or rows.shape[1] != size or len(rows) < 2:
        note = f"Nothing to draw: return a row of {size:,}\nnumbers for the start and each step."
    else:
        rows = rows[np.logical_and.accumulate((np.abs(rows) < 1e100).all(axis=1))]
        if len(rows) >= 2:
            return rows
        note = "Nothing to draw: the numbers\nblow up at once."
    ax.text(0.5, 0.5, note, ha="center", va="center", size=9, transform=ax.transAxes)
    return None
