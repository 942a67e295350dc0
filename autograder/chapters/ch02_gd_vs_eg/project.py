"""Ten real measurements, hidden among 490 useless ones."""

from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Any

import numpy as np

from autograder.checking import Function, Mistake
from autograder.checking.values import WrongForm, numbers
from course_lib import datasets
from course_lib._types import Array
from course_lib.linear import eg_pm_update

TARGET = 0.57
_INPUTS, _FITTED = 500, 250


def fit_diabetes(X: Array, t: Array) -> Array:
    settings = [(0.01, 0.01), (1e-4, 0.003), (1e-4, 0.01)]
    runs = (_epochs(X[:_FITTED], t[:_FITTED], start, eta, 8) for start, eta in settings)
    return min(chain(*runs), key=lambda w: _error(w, X[_FITTED:], t[_FITTED:]))


def _eg_pm(X: Array, t: Array, eta: float = 0.01, epochs: int = 5) -> Array:
    return list(_epochs(X, t, 1e-4, eta, epochs))[-1]


def _epochs(X: Array, t: Array, start: float, eta: float, epochs: int) -> Iterator[Array]:
    """EG±'s weights after each epoch."""
    w_pos = w_neg = np.full(X.shape[1], start)
    for _ in range(epochs):
        for x, target in zip(X, t):
            w_pos, w_neg = eg_pm_update(w_pos, w_neg, x, target, eta)
        yield w_pos - w_neg


def _gd(X: Array, t: Array, eta: float, epochs: int) -> Array:
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        for x, target in zip(X, t):
            w = w + eta * (target - w @ x) * x
    return w


@cache
def _shuffled() -> datasets.Split:
    X_train, X_test, t_train, t_test = datasets.diabetes(irrelevant=_INPUTS - 10)
    order = np.random.default_rng(0).permutation(_INPUTS)
    return datasets.Split(X_train[:, order], X_test[:, order], t_train, t_test)


def _weights(result: Any) -> Array:
    w = numbers(result)
    if w.shape != (_INPUTS,):
        raise WrongForm(
            f"Return one vector of shape ({_INPUTS},), such as `w_pos - w_neg`. "
            f"Yours has shape {w.shape}."
        )
    return w


def _error(result: Any, X: Array, t: Array) -> float:
    error = float(np.mean((t - X @ _weights(result)) ** 2))
    return error if error < np.inf else np.inf


def _test_error(result: Any) -> float:
    return _error(result, _shuffled().X_test, _shuffled().y_test)


def _score(result: Any, X: Array, t: Array) -> str:
    return (
        f"Your mean squared error is {_test_error(result):.3g} on the test set, and "
        f"{_error(result, X, t):.3g} on the training rows."
    )


def _verify(result: Any, X: Array, t: Array) -> str | None:
    if _test_error(result) == np.inf:
        return "Your weights hold NaN or numbers too large to use."
    return (
        None if _test_error(result) <= TARGET else f"{_score(result, X, t)} The target is {TARGET}."
    )


def _share_of_ten_largest(result: Any) -> float:
    sizes = np.sort(np.abs(_weights(result)))
    return float(sizes[-10:].sum() / sizes.sum())


EXERCISES = [
    Function(
        name="fit_diabetes",
        reference=fit_diabetes,
        cases=lambda rng: [(_shuffled().X_train, _shuffled().y_train)],
        seeded=False,
        verify=_verify,
        measure=_score,
        insight="The first is a fair estimate for new patients only if it guided none of your choices.",
        hints=[
            "Few of the inputs matter, and their weights may have either sign. Which rule is that?",
            "Start `w_pos` and `w_neg` equal and tiny. Loop over epochs, and inside over `zip(X, t)`.",
            "Train on `X[:250]`. After each epoch, find the error of `w_pos - w_neg` on `X[250:]`, "
            "and keep the best weights so far.",
            "Put that inside a loop over settings: first weights from 0.01 down to 0.0001, and η "
            "from 0.003 to 0.01.",
        ],
        mistakes=[
            Mistake(
                "diverged",
                "Your weights do far worse than answering 0, even in training. If the run "
                "diverged, lower η; with EG±, try smaller first weights too.",
                lambda X, t: _gd(X, t, 0.05, 3),
                lambda result, X, t: _error(result, X, t) > 5,
            ),
            Mistake(
                "not_learning",
                "Your weights are all very close to 0. Check that you keep what each update "
                "returns. EG± can't start at 0 itself, and may need a larger η.",
                lambda X, t: np.zeros(X.shape[1]),
                lambda result, *_: np.abs(_weights(result)).max() < 0.003,
            ),
            Mistake(
                "negated",
                "Your predictions run opposite to the targets. Check the sign of the step, and "
                "with EG± that you return w⁺ − w⁻.",
                lambda X, t: -_eg_pm(X, t, epochs=2),
                lambda result, X, t: t @ X @ _weights(result) < 0,
            ),
            Mistake(
                "spread_thin",
                "Your weight is spread thinly: the ten largest hold under 15 % of it. Only ten "
                "inputs matter, so try EG± with tiny first weights.",
                lambda X, t: _gd(X, t, 0.0003, 3),
                lambda result, *_: _share_of_ten_largest(result) < 0.15,
            ),
            Mistake(
                "fitted_the_noise",
                "Your weights fit the training rows much better than the test set. Hold some rows "
                "back, and let their error choose the epochs and η.",
                lambda X, t: _eg_pm(X, t, eta=0.03, epochs=6),
                lambda result, X, t: _error(result, X, t) < 0.45,
            ),
            Mistake(
                "undertrained",
                "Your unit doesn't yet fit even the training rows closely. Let held-back rows choose "
                "among more epochs, and other values of η.",
                lambda X, t: _eg_pm(X, t, epochs=1),
                lambda result, X, t: _error(result, X, t) >= 0.45,
            ),
        ],
    )
]
