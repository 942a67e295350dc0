"""k-means in a kernel's feature space."""

import warnings
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from course_lib._types import Array
from course_lib._validation import require_count
from course_lib.kernels._examples import finite_gram, own_kernel, read_centred, warn_if_rounded
from course_lib.kernels.base import Kernel
from course_lib.kernels.geometry import cluster_distances, membership


class _Run(NamedTuple):
    labels: Array
    inertias: list[float]
    settled: bool


class KernelKMeans(ClusterMixin, BaseEstimator):
    """Split the examples so that each φ(x) is near the mean of its cluster.

    Args:
        n_clusters: how many clusters. None is ever left empty.
        kernel: None means the linear one, which gives ordinary k-means.
        n_init: the runs from different starts; the one with the least inertia is kept.
        max_iter: the most rounds in a run; a best run that needs more gives a `ConvergenceWarning`.
        random_state: seeds the starts.

    Attributes:
        labels_: the cluster of each training example.
        inertia_: Σ ‖φ(x) − its cluster's mean‖².
        inertias_: the inertia at each round of the best run, and `n_iter_` their number.
    """

    def __init__(
        self,
        n_clusters: int = 2,
        kernel: Kernel | None = None,
        *,
        n_init: int = 10,
        max_iter: int = 100,
        random_state: Any = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.kernel = kernel
        self.n_init = n_init
        self.max_iter = max_iter
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Cluster examples X. `y` is ignored."""
        for name in ("n_clusters", "n_init", "max_iter"):
            require_count(name, getattr(self, name))
        self.kernel_ = own_kernel(self.kernel)
        X = read_centred(self, X, reset=True)
        if len(X) < self.n_clusters:
            raise ValueError(f"n_clusters={self.n_clusters} is more than n_samples={len(X)}.")
        K, rng = finite_gram(self.kernel_, X, X), np.random.default_rng(self.random_state)
        warn_if_rounded(K)
        runs = [self._run(K, _spread_start(K, self.n_clusters, rng)) for _ in range(self.n_init)]
        self.labels_, self.inertias_, settled = min(runs, key=lambda run: run.inertias[-1])
        if not settled:
            message = f"Examples were still changing cluster after max_iter={self.max_iter}."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        self.inertia_, self.n_iter_ = self.inertias_[-1], len(self.inertias_)
        self._kept, self._shares = X, membership(self.labels_, self.n_clusters)
        self._squared_lengths = np.sum(self._shares * (K @ self._shares), axis=0)
        return self

    def predict(self, X: Any) -> Array:
        """The cluster whose mean is nearest. k(x, x) is the same for all, so it is left out."""
        check_is_fitted(self, "labels_")
        K = finite_gram(self.kernel_, read_centred(self, X, reset=False), self._kept)
        return np.argmin(self._squared_lengths - 2 * K @ self._shares, axis=1)

    def _run(self, K: Array, moved: Array) -> _Run:
        inertias, rows, rounding = [], np.arange(len(K)), 1e-14 * np.abs(K).max()
        for _ in range(self.max_iter):
            labels = moved
            D = cluster_distances(K, labels, self.n_clusters)
            inertias.append(float(D[rows, labels].sum()))
            if settled := bool(np.all(D[rows, labels] <= D.min(axis=1) + rounding)):
                break
            moved = _nearest(D)
        return _Run(labels, inertias, settled)


def _nearest(D: Array) -> Array:
    """Each row's nearest cluster. An empty cluster takes the worst-served row that can be spared."""
    labels, clusters = D.argmin(axis=1), D.shape[1]
    for empty in np.setdiff1d(np.arange(clusters), labels):
        spare = np.bincount(labels, minlength=clusters)[labels] > 1
        labels[np.where(spare, D.min(axis=1), -np.inf).argmax()] = empty
    return labels


def _spread_start(K: Array, clusters: int, rng: np.random.Generator) -> Array:
    """Labels by k-means++: each seed is drawn in proportion to its squared distance from the rest."""
    columns, odds = [], np.ones(len(K))
    for _ in range(clusters):
        seed = rng.choice(len(K), p=odds / odds.sum() if odds.any() else None)
        columns.append(np.maximum(np.diag(K) - 2 * K[seed] + K[seed, seed], 0))
        odds = np.min(columns, axis=0)
    return _nearest(np.column_stack(columns))
