"""Problems that one unit can solve: a split disc, two digits, and a real-valued target.

The diabetes data ships with scikit-learn, and comes from Efron, Hastie, Johnstone and Tibshirani.
"""

import numpy as np

from course_lib._types import Array
from course_lib._validation import require_count
from course_lib.datasets._stored import stored
from course_lib.datasets.bundled import Split, digits


def split_disc(rows: int, gap: float, seed: int = 0) -> tuple[Array, Array, Array, float]:
    """(X, t, w, b): points in the unit disc, labelled ±1 by the line w·x + b = 0.

    No point is nearer to the line than `gap`, which is at most ½.
    """
    if not 0 <= gap <= 0.5:
        raise ValueError(f"gap must be from 0 to 0.5, not {gap!r}.")
    rng, w, b = np.random.default_rng(seed), np.array([0.6, 0.8]), -0.25
    X = np.empty((0, 2))
    while len(X) < rows:
        drawn = rng.uniform(-1, 1, (2 * rows, 2))
        X = np.vstack([X, drawn[(np.hypot(*drawn.T) <= 1) & (np.abs(drawn @ w + b) > gap)]])
    return X[:rows], np.sign(X[:rows] @ w + b), w, b


def digit_pair(positive: int = 3, negative: int = 8) -> Split:
    """The rows of `digits()` that show one of two digits, labelled +1 and −1."""
    if positive == negative or not {positive, negative} <= set(range(10)):
        raise ValueError(f"Name two different digits, not {positive!r} and {negative!r}.")
    X_train, X_test, y_train, y_test = digits()
    train, test = (np.isin(y, (positive, negative)) for y in (y_train, y_test))
    t_train, t_test = (np.where(y == positive, 1.0, -1.0) for y in (y_train[train], y_test[test]))
    return Split(X_train[train], X_test[test], t_train, t_test)


@stored
def _patients() -> list[Array]:
    from sklearn import datasets, model_selection

    X, y = datasets.load_diabetes(return_X_y=True)
    return model_selection.train_test_split(X, y, random_state=1)


def diabetes(irrelevant: int = 0) -> Split:
    """Patients: 331 to train and 111 to test. The target scores the disease a year later.

    The ten measurements and the target are standardised by the training rows' mean and deviation.
    After the measurements come `irrelevant` columns of Gaussian noise.
    """
    require_count("irrelevant", irrelevant, 0)
    X_train, X_test, y_train, y_test = _patients()
    rng = np.random.default_rng(0)

    def inputs(X: Array) -> Array:
        measured = (X - X_train.mean(axis=0)) / X_train.std(axis=0)
        return np.hstack([measured, rng.normal(size=(len(X), irrelevant))])

    t_train, t_test = ((y - y_train.mean()) / y_train.std() for y in (y_train, y_test))
    return Split(inputs(X_train), inputs(X_test), t_train, t_test)
