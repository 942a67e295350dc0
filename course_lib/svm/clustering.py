"""Support vector clustering, after Ben-Hur, Horn, Siegelmann and Vapnik (2001)."""

from numbers import Real
from typing import Any, Self

import numpy as np
from sklearn.base import ClusterMixin
from sklearn.utils.validation import validate_data

from course_lib._types import Array
from course_lib._validation import require_count
from course_lib.kernels import RBF
from course_lib.svm.gram import Gram, KernelFunction, diagonal
from course_lib.svm.machine import KernelMachine
from course_lib.svm.problem import DualProblem
from course_lib.svm.solve import solve


class SupportVectorClustering(ClusterMixin, KernelMachine):
    """Finds the smallest sphere in feature space that holds most rows.

    Seen from the input space, the sphere falls into pieces, and these are the clusters. Two rows
    are joined if the straight segment between them stays inside.

    Args:
        nu: at most this share ν of the rows lie outside the sphere, and at least this share are
            support vectors. The price of slack is C = 1/(νn).
        kernel: a kernel on vectors. None is the RBF whose σ is 0.4 of the rows' root mean square
            distance from their mean.
        solver, tol: as for `SVM`.
        segment_points: how many points of a segment are tested.

    Attributes:
        labels_: each training row's cluster, from 0, or −1 outside the sphere.
        n_clusters_: how many clusters there are.
        alpha_: each training row's weight in the centre Σ αᵢφ(xᵢ). They sum to 1.
        radius_: the sphere's radius R.
        support_, support_vectors_, dual_coef_: where α > 0, the indices, the rows and their α.
        solver_, n_iter_: as for `SVM`.
    """

    _offset: float
    _slack: float

    def __init__(
        self,
        nu: float = 0.1,
        kernel: KernelFunction | None = None,
        solver: str = "auto",
        tol: float = 1e-3,
        segment_points: int = 15,
    ) -> None:
        self.nu = nu
        self.kernel = kernel
        self.solver = solver
        self.tol = tol
        self.segment_points = segment_points

    def fit(self, X: Any, y: Any = None) -> Self:
        """Find the sphere around the rows of X, and its pieces."""
        if not (isinstance(self.nu, Real) and 0 < float(self.nu) <= 1):
            raise ValueError(f"nu must be above 0 and at most 1, not {self.nu!r}.")
        require_count("segment_points", self.segment_points)
        if not getattr(self.kernel, "takes_vectors", True):
            raise ValueError("Clustering follows segments, so it needs a kernel on vectors.")
        rows, self._on_vectors = validate_data(self, X, dtype=np.float64), True
        self._prepare(RBF(0.4 * float(rows.var(axis=0).sum()) ** 0.5 or 1.0))
        # The variables are α/C, between 0 and 1 as in LIBSVM, so that tol means the same.
        n, total = len(rows), self.nu * len(rows)
        p = total * diagonal(self.kernel_, rows) / 2
        problem = DualProblem(p, np.zeros(n), np.ones(n), np.clip(total - np.arange(n), 0, 1))
        tol = self.tol * min(1, total)
        found = solve(Gram(self.kernel_, rows), problem, self.solver, tol)
        self.alpha_, self.solver_, self.n_iter_ = found.beta / total, found.solver, found.steps
        self._keep_support(rows, self.alpha_)
        self._offset, self._slack = 2 * found.b / total, 2 * tol / total
        self.radius_ = max(self._offset + float(self.alpha_ @ (p - found.g)) / total, 0) ** 0.5
        self.labels_ = self._pieces(rows)
        self.n_clusters_ = int(self.labels_.max()) + 1
        return self

    def decision_function(self, X: Any) -> Array:
        """R² − ‖φ(x) − centre‖² for each row: positive inside the sphere."""
        return self._depth(self._test_set(X))

    def _depth(self, X: Array) -> Array:
        return self._offset + 2 * self._kernel_sum(X) - diagonal(self.kernel_, X)

    def _inside(self, X: Array) -> Array:
        return self._depth(X) >= -self._slack

    def _pieces(self, X: Array) -> Array:
        """Flood each cluster from its first row."""
        labels, waiting = np.full(len(X), -1), np.flatnonzero(self._inside(X))
        while len(waiting):
            cluster, frontier, waiting = labels.max() + 1, [waiting[0]], waiting[1:]
            while frontier:
                labels[row := frontier.pop()] = cluster
                joined = self._joined(X[row], X[waiting])
                frontier += list(waiting[joined])
                waiting = waiting[~joined]
        return labels

    def _joined(self, start: Array, ends: Array) -> Array:
        """Whether each segment stays inside. Most that leave do so in the middle, so that is first."""
        shares = np.linspace(0, 1, self.segment_points + 2)[1:-1]
        joined = np.ones(len(ends), bool)
        for tested in (shares[[len(shares) // 2]], shares):
            if joined.any():
                along = start + tested[:, None, None] * (ends[joined] - start)
                inside = self._inside(along.reshape(-1, len(start)))
                joined[joined] = inside.reshape(len(tested), -1).all(axis=0)
        return joined
