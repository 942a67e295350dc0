"""`SVM` against scikit-learn's `SVC`: the time to fit and predict, and our memory on many rows."""

import subprocess
import sys
from collections.abc import Iterator
from statistics import geometric_mean
from typing import Any, NamedTuple

import numpy as np
import psutil
from sklearn.datasets import make_classification
from sklearn.svm import SVC

from benchmarks.timing import Row, print_rows, seconds
from course_lib import RBF, SVM, datasets
from course_lib._types import Array


class Case(NamedTuple):
    name: str
    X: Array
    y: Array
    X_test: Array
    C: float
    sigma: float
    repeats: int = 15


def _made_up(rows: int, columns: int) -> tuple[Array, Array]:
    """Overlapping classes, with each column standardised."""
    X, y = make_classification(rows, columns, n_informative=15, class_sep=1.5, random_state=0)
    return X / X.std(axis=0), y


def _cases() -> Iterator[Case]:
    axes = np.meshgrid(np.linspace(-1.5, 2.5, 150), np.linspace(-1.2, 1.7, 150))
    grid = np.column_stack([axis.ravel() for axis in axes])
    for C in (1, 1000):
        yield Case(f"200 moons, 150 × 150 grid, C = {C}", *datasets.moons(200), grid, C, 0.7)
    X, X_test, y, _ = datasets.breast_cancer()
    yield Case("breast cancer", X, y, X_test, 1, 15**0.5)
    X, X_test, y, _ = datasets.digits()
    yield Case("digits, odd against even", X, y % 2, X_test, 1, 2)
    X, y = _made_up(5000, 784)
    yield Case("4,000 × 784, made up", X[:4000], y[:4000], X[4000:], 1, 392**0.5, repeats=1)


def _race(case: Case) -> Row:
    """Both at tol = 0.001, in turns. Their labels may differ only within the solvers' tolerance."""
    models = SVM(case.C, RBF(case.sigma)), SVC(C=case.C, gamma=1 / (2 * case.sigma**2))
    labels: dict[Any, Array] = {}

    def timed(model: Any) -> float:
        return seconds(
            lambda: labels.update({model: model.fit(case.X, case.y).predict(case.X_test)})
        )

    ours, theirs = np.min([list(map(timed, models)) for _ in range(case.repeats)], axis=0)
    disputed = case.X_test[labels[models[0]] != labels[models[1]]]
    if len(disputed) and np.abs(models[0].decision_function(disputed)).max() > 0.02:
        raise AssertionError(f"SVM and SVC predict differently on {case.name}.")
    return Row(f"SVM, {case.name}", ours, theirs, "SVC", 1)


def _fit_and_print_peak(rows: int) -> None:
    X, y = _made_up(rows, 20)
    SVM(1, RBF(10**0.5)).fit(X, y).predict(X)
    print(_own_peak_bytes() / 1e6)


def _own_peak_bytes() -> int:
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    if sys.platform == "linux":  # here getrusage would count the parent's peak too
        with open("/proc/self/status") as status:
            return next(1024 * int(line.split()[1]) for line in status if "VmHWM" in line)
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def peak_megabytes(rows: int) -> float:
    """The peak resident memory of a fresh process that fits and predicts so many rows."""
    command = [sys.executable, "-m", "benchmarks.svm", str(rows)]
    return float(subprocess.run(command, capture_output=True, check=True).stdout)


def rows() -> Iterator[Row]:
    races = []
    for case in _cases():
        races.append(_race(case))
        yield races[-1]
    ours, theirs = geometric_mean(r.ours for r in races), geometric_mean(r.theirs for r in races)
    yield Row("SVM, geometric mean of the five", ours, theirs, "SVC", 0.4)
    large, small = peak_megabytes(20_000), peak_megabytes(2000)
    yield Row("SVM, peak memory on 20,000 rows", large, small, "on 2,000 rows", unit="MB")
    yield Row("SVM, the same against its limit", large, 1000, "limit", 1, unit="MB")


if __name__ == "__main__":
    if sys.argv[1:]:
        _fit_and_print_peak(int(sys.argv[1]))
    else:
        print_rows(rows())
