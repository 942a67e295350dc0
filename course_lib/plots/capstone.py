"""The figures of chapter 11."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from sklearn import config_context

from course_lib import datasets
from course_lib.plots.canvas import (
    BLUE,
    GREEN,
    GREY,
    NEGATIVE,
    PALE,
    POSITIVE,
    RED,
    Picture,
    key,
    label,
    panels,
    points,
)

_FAMILY_STYLES = [(RED, "^"), (BLUE, "o"), (GREEN, "s")]


def birds() -> Picture:
    """Two measurements of the training birds, a panel for each species."""
    alt = "In each species, males tend to be heavier and deeper-billed, but the sexes overlap."
    picture, axes = panels(3, alt=alt, height=3.1)
    X, _, y, _ = datasets.penguin_split()
    for ax, name, rows in zip(axes, ("Adélie", "Chinstrap", "Gentoo"), X[:, 6:9].T == 1):
        label(ax, "body mass (g)", "bill depth (mm)", name, xlim=(2500, 6500), ylim=(12.5, 22))
        points(ax, X[rows][:, [3, 1]], y[rows], size=5)
        ax.label_outer()
    key(picture, {"male": POSITIVE, "female": NEGATIVE})
    return picture


def validation_scores(
    shortlist: Mapping[str, Sequence[Any]], accuracies: Mapping[str, Sequence[float]], rows: int
) -> Picture:
    """Each candidate's accuracy on `rows` validation rows, by family, with two standard errors."""
    alt = "The cross-validated accuracy of every candidate, with a bar of two standard errors."
    count = sum(map(len, shortlist.values()))
    picture, (ax,) = panels(alt=alt, height=1.3 + 0.25 * count)
    names: list[str] = []
    legend = {}
    for (family, models), (colour, marker) in zip(shortlist.items(), _FAMILY_STYLES):
        p = np.asarray(accuracies[family])
        _bars(ax, len(names), np.column_stack([p, np.sqrt(p * (1 - p) / rows)]), colour, marker)
        names += _differences(models)
        legend[family] = {"color": colour, "marker": marker}
    _name_rows(ax, names, "cross-validated accuracy (%), ± 2 standard errors")
    key(picture, legend)
    return picture


def final_scores(
    accuracies: Mapping[str, tuple[float, float]], gaps: Mapping[str, tuple[float, float]]
) -> Picture:
    """Test accuracies and paired gaps, each given as (value, standard error)."""
    alt = "Each family's test accuracy, and the gap within each pair, with two standard errors."
    ranges = {name: (p, p - 2 * error, p + 2 * error) for name, (p, error) in accuracies.items()}
    return _final(ranges, gaps, "Each model, ± 2 standard errors", alt)


def final_intervals(
    accuracies: Mapping[str, tuple[float, float, float]], gaps: Mapping[str, tuple[float, float]]
) -> Picture:
    """Test accuracies as (value, low, high), and paired gaps as (value, standard error)."""
    alt = "Each family's test accuracy with Wilson's interval, and each pair's gap with its bar."
    return _final(accuracies, gaps, "Each model, with Wilson's interval", alt)


def _final(
    accuracies: Mapping[str, tuple[float, float, float]],
    gaps: Mapping[str, tuple[float, float]],
    title: str,
    alt: str,
) -> Picture:
    picture, (left, right) = panels(2, alt=alt, height=2.3)
    for row, (scores, (colour, marker)) in enumerate(zip(accuracies.values(), _FAMILY_STYLES)):
        value, *ends = 100 * np.array(scores)
        reach = np.abs(np.subtract(ends, value))[:, None]
        left.errorbar(value, row, xerr=reach, fmt=marker, color=colour, capsize=3, ms=5)
    _name_rows(left, list(accuracies), "test accuracy (%)", title)
    _bars(right, 0, list(gaps.values()), GREY, "D")
    right.axvline(0, color="black", lw=1)
    _name_rows(right, list(gaps), "gap (percentage points)", "Each pair, ± 2 standard errors")
    return picture


def _bars(ax: Axes, first_row: int, estimates: ArrayLike, colour: str, marker: str) -> None:
    values, errors = np.transpose(estimates)
    rows = first_row + np.arange(len(values))
    ax.errorbar(100 * values, rows, xerr=200 * errors, fmt=marker, color=colour, capsize=3, ms=5)


def _name_rows(ax: Axes, names: list[str], quantity: str, title: str = "") -> None:
    label(ax, quantity, "", title, ylim=(len(names) - 0.4, -0.6))
    ax.set_yticks(range(len(names)), names)
    ax.locator_params(axis="x", integer=True, steps=[1, 2, 5, 10])
    ax.grid(axis="x", color=PALE)
    ax.set_axisbelow(True)


def _differences(models: Sequence[Any]) -> list[str]:
    """For each model, the settings in which the models of its family differ."""
    with config_context(print_changed_only=False):  # or RBF(1) would read RBF()
        settings = [{k: repr(v) for k, v in m.get_params(deep=False).items()} for m in models]
    varied = [name for name in settings[0] if len({each.get(name) for each in settings}) > 1]
    return [", ".join(f"{name}={each.get(name)}" for name in varied) for each in settings]
