"""Move all the variables that are between their bounds at once.

With a large C or a nearly singular K, pairs zigzag for thousands of steps along a ridge that one
linear solve crosses.
"""

import numpy as np
from scipy.linalg.lapack import dposv

from course_lib._types import Array
from course_lib.svm.problem import FLAT, DualProblem, kernel_scale


def newton_steps(K: Array, problem: DualProblem, beta: Array, g: Array, most: int) -> int:
    """Climb towards the top of the face that β is on, changing β and g in place.

    A step that meets a bound leaves that variable there, and the next goes on without it. Returns
    the number of steps, at most `most`.
    """
    free = np.flatnonzero(problem.free(beta))
    H, x, slope = K[free[:, None], free], beta[free], g[free]
    lower, upper = problem.lower[free], problem.upper[free]
    flat, moving, steps = FLAT * kernel_scale(K.diagonal()), np.arange(len(free)), 0
    while len(moving) > 1 and steps < most:
        steps += 1
        d = np.zeros(len(free))
        d[moving] = _direction(H[moving][:, moving], slope[moving], flat)
        rise, bend = slope @ d, H @ d
        if not rise > 0:
            break
        wall = np.where(d > 0, upper, lower)
        room = np.divide(wall - x, d, out=np.full(len(d), np.inf), where=d != 0)
        first = room.argmin()
        s = min(rise / max(d @ bend, flat * (d @ d) / 100), room[first])
        x, slope = np.clip(x + s * d, lower, upper), slope - s * bend
        if s < room[first]:
            break
        x[first] = wall[first]
        moving = moving[moving != first]
    g -= (x - beta[free]) @ K[free]
    beta[free] = x
    return steps


def _direction(H: Array, g: Array, flat: float) -> Array:
    """The d with Σd = 0 that maximises g·d − ½ dᵀHd; zero if H curves the wrong way."""
    # The last variable takes up what the others move. A ridge makes flat directions long, not endless.
    reduced = H[:-1, :-1] - H[-1, :-1] - (H[:-1, -1:] - H[-1, -1])
    for ridge in (flat, 1e3 * flat):
        reduced.flat[:: len(reduced) + 1] += ridge
        _, d, failed = dposv(reduced, g[:-1] - g[-1], lower=True)
        if not failed:
            return np.append(d, -d.sum())
    return np.zeros(len(g))
