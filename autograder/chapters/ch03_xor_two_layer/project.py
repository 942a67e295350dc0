"""A fence round one species of iris."""

from typing import Any

import numpy as np

from autograder.checking import Function, Mistake
from course_lib import datasets
from course_lib._types import Array, Layers
from course_lib.networks import closer_half_space, union_layers
from course_lib.networks.threshold import Region

from .cases import fires

TARGET = 0.9


def _regions(inside: Array, outside: Array) -> list[Region]:
    sides = ([closer_half_space(p, q) for q in outside] for p in inside)
    return [(np.array([w for w, _ in own]), np.array([b for _, b in own])) for own in sides]


def fence_versicolor(X: Array, t: Array) -> Layers:
    return union_layers(_regions(X[t == 1], X[t == 0]))


def _on_the_test_set(result: Any) -> tuple[Array, Array]:
    """Where the network fires, and where it should."""
    irises = datasets.versicolor()
    return fires(result, irises.X_test), irises.y_test == 1


def _accuracy(result: Any) -> float:
    return float(np.mean(np.equal(*_on_the_test_set(result))))


def _score(result: Any, *_: Any) -> str:
    return f"Your network is right on {100 * _accuracy(result):.0f} % of the 50 test flowers."


def _misses(result: Any) -> tuple[int, int]:
    """How many versicolors are left out, and how many others are let in."""
    fired, wanted = _on_the_test_set(result)
    return int(np.sum(wanted & ~fired)), int(np.sum(fired & ~wanted))


EXERCISES = [
    Function(
        name="fence_versicolor",
        reference=fence_versicolor,
        cases=lambda rng: [datasets.versicolor()[::2]],
        seeded=False,
        verify=lambda result, *_: (
            None if _accuracy(result) >= TARGET else f"{_score(result)} The target is 90 %."
        ),
        measure=_score,
        hints=[
            "Loop over the rows p of `X[t == 1]`. Each gives one region, with a side for each row of "
            "`X[t == 0]`.",
            "For one p, `sides = [closer_half_space(p, q) for q in X[t == 0]]` is a list of (w, b).",
            "Its region is `(np.array([w for w, b in sides]), np.array([b for w, b in sides]))`. Hand the "
            "list of regions to `union_layers`.",
        ],
        mistakes=[
            Mistake(
                "inverted",
                "Your network is wrong on nearly every test flower. Check that it fires on t = 1, "
                "and not on t = 0.",
                lambda X, t: union_layers(_regions(X[t == 0], X[t == 1])),
                lambda result, *_: _accuracy(result) < 0.15,
            ),
            Mistake(
                "never_fires",
                "Your network fires on none of the test flowers. Check the order of p and q, and "
                "that q comes only from t = 0.",
                lambda X, t: union_layers(_regions(X[t == 1], X)),
                lambda result, *_: not _on_the_test_set(result)[0].any(),
            ),
            Mistake(
                "open_fence",
                "Most of your errors are flowers of other species that get in. Check that each "
                "region has a side against *every* such flower.",
                lambda X, t: union_layers(_regions(X[t == 1], X[t == 0][-1:])),
                lambda result, *_: _misses(result)[1] > _misses(result)[0],
            ),
            Mistake(
                "tight_fence",
                "At least half of your errors are versicolors that are left out. Check that each "
                "has a region, with sides only against the other species.",
                lambda X, t: union_layers(_regions(X[t == 1][:1], X[t == 1][1:])),
                lambda result, *_: _misses(result)[1] <= _misses(result)[0],
            ),
        ],
    ),
]
