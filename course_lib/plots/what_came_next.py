"""The figures of chapter 13."""

from collections.abc import Mapping, Sequence

import numpy as np

from course_lib.plots.canvas import GREY, INK, Picture, curves, label, panels
from course_lib.plots.diagrams import arrow, blank, unit


def tangled_network() -> Picture:
    """A transformer's block, much simplified: paths that split, multiply and rejoin."""
    alt = (
        "An input feeds three layers. Two are multiplied and go through a softmax, which multiplies "
        "the third. The input is added back, and then a last layer leads to the error."
    )
    picture, (ax,) = panels(1, height=2.6, alt=alt)
    blank(ax, (-0.4, 7.4), (-1.75, 1.5))
    steps = {
        "x": (0, 0), "$W_1$": (1, 1.1), "$W_2$": (1, 0.3), "$W_3$": (1, -0.5), "@": (2, 0.7),
        "soft\nmax": (3, 0.7), " @ ": (4, 0), "+": (5, 0), "$W_4$": (6, 0), "E": (7, 0),
    }  # fmt: skip
    places = list(steps.values())
    for name, at in steps.items():
        unit(ax, at, size=33, fill="#FBE7BD" if "W" in name else "white")
        ax.text(*at, name, ha="center", va="center", size=9 if "\n" in name else 11, zorder=5)
    for source, targets in enumerate([(1, 2, 3), (4,), (4,), (6,), (5,), (6,), (7,), (8,), (9,)]):
        for target in targets:
            arrow(ax, places[source], places[target], gap=17)
    ax.plot([0, 0, 5], [0, -1.3, -1.3], color=GREY, lw=1.2)
    ax.annotate("", (5, -0.35), (5, -1.34), arrowprops={"arrowstyle": "-|>", "color": GREY})
    ax.text(2.5, -1.65, "a short cut, round all of that", ha="center", color=INK, size=9)
    return picture


def accuracies(runs: Mapping[str, Sequence[float]], alt: str, lowest: float = 0) -> Picture:
    """Each run's accuracy on the validation digits after each epoch, from `lowest` per cent up."""
    picture, (ax,) = panels(1, alt=alt)
    curves(ax, {name: 100 * np.array(run) for name, run in runs.items()})
    label(ax, "epoch", "validation accuracy, %", ylim=(lowest, 100))
    ax.locator_params(axis="x", integer=True)
    ax.legend(frameon=False, fontsize=9, loc="center left", bbox_to_anchor=(1, 0.5))
    return picture
