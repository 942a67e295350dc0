"""Reading what a learner's function returns, for a figure that must be drawn whatever it is."""

from typing import Any

import numpy as np

from course_lib._types import Array
from course_lib.plots.canvas import RED, Picture


def table(result: Any, columns: int, picture: Picture) -> Array:
    """The result as rows of numbers. If it is not that, no rows, and the picture says why."""
    try:
        rows = np.asarray(result, float)
    except (TypeError, ValueError):
        rows = np.empty(0)
    if rows.shape[1:] == (columns,):
        return rows
    picture.suptitle(f"The function should return rows of {columns} numbers.", color=RED)
    return np.empty((0, columns))
