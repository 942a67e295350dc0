"""The explorer of chapter 11."""

from functools import cache
from itertools import product
from typing import Any

import numpy as np

from course_lib import RBF, SVM, datasets, networks
from course_lib._types import Array
from course_lib.explorers.controls import linear, slider
from course_lib.explorers.frame import Explorer
from course_lib.plots.canvas import BLUE, GREY, INK, RED, key, label, panels

_DRAWS = 1000
_SIZES = (20, 30, 50, 75, 100, 150)


@cache
def _verdicts() -> Array:
    """For 40 SVMs and each training bird: 1 if it is sexed rightly when its fold is held out."""
    X, _, y, _ = datasets.penguin_split()
    settings = list(product((1, 3, 10, 30, 100), np.geomspace(0.6, 6, 8)))
    right = np.zeros((len(settings), len(y)))
    for kept, held in networks.k_folds(len(y), 5):
        Z_kept, Z_held = datasets.prepare_columns(X[kept], X[held])
        for row, (C, sigma) in enumerate(settings):
            right[row, held] = SVM(C, RBF(sigma)).fit(Z_kept, y[kept]).predict(Z_held) == y[held]
    return right


@cache
def _contests(judges: int) -> tuple[Array, Array]:
    """Accuracies in %, on `judges` random birds and on the rest. Each row is a draw, in random order."""
    right, rng = _verdicts(), np.random.default_rng(0)
    models, birds = right.shape
    judging = rng.permuted(np.tile(np.arange(birds) < judges, (_DRAWS, 1)), axis=1)
    order = rng.random((_DRAWS, models)).argsort(axis=1)
    seen, unseen = (
        100 * np.take_along_axis(rows @ right.T, order, axis=1) / rows[0].sum()
        for rows in (judging, ~judging)
    )
    return seen, unseen


@cache
def _winners(judges: int) -> Array:
    """The winner's two mean accuracies, with a row for each number of candidates."""
    seen, unseen = _contests(judges)
    draws = np.arange(_DRAWS)
    winners = (seen[:, :count].argmax(axis=1) for count in range(1, seen.shape[1] + 1))
    return np.array([(seen[draws, best].mean(), unseen[draws, best].mean()) for best in winners])


def winners_curse() -> Explorer:
    """Pick the best of several SVMs on some birds, and see how it does on the others."""
    alt = (
        "With more candidates, the winner's score rises on the birds that chose it, not on others."
    )
    picture, (one, average) = panels(2, alt=alt)
    most = len(_verdicts())
    label(one, "accuracy on the judging birds (%)", "accuracy on the others (%)", "One contest")
    one.set(xlim=(78, 101), ylim=(78, 101))
    one.plot([78, 101], [78, 101], color=GREY, lw=0.8, ls=":")
    label(average, "candidates", "the winner's accuracy (%)", f"The mean of {_DRAWS:,} contests")
    average.set(xlim=(0, most + 1), ylim=(88, 98))
    styles: dict[str, dict[str, Any]] = {
        "a candidate": {"marker": "o", "ls": "", "color": GREY, "ms": 4, "alpha": 0.6},
        "the winner": {"marker": "*", "ls": "", "color": INK, "ms": 13},
        "on the judging birds": {"color": RED, "ls": "--"},
        "on the others": {"color": BLUE},
    }
    key(picture, styles)

    def draw(candidates: int, judges: int) -> str:
        seen, unseen = (scores[0, :candidates] for scores in _contests(judges))
        one.plot(seen, unseen, **styles["a candidate"])
        one.plot(seen.max(), unseen[seen.argmax()], **styles["the winner"])
        means = _winners(judges)
        for curve, name in zip(means.T, ("on the judging birds", "on the others")):
            average.plot(np.arange(1, most + 1), curve, **styles[name])
            average.plot(candidates, curve[candidates - 1], "o", color=styles[name]["color"])
        claimed, real = means[candidates - 1]
        winner = f"the best of {candidates}" if candidates > 1 else "a lone candidate"
        return (
            f"On average, {winner} scores {claimed:.1f} % on the {judges} birds that judge it, "
            f"and {real:.1f} % on the others."
        )

    controls = {
        "candidates": linear("candidates compared", 1, most, 10, 1),
        "judges": slider("birds that judge them", _SIZES, 50),
    }
    return Explorer(picture, draw, controls)
