"""Principal component analysis in a kernel's feature space."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from course_lib._types import Array
from course_lib.kernels._examples import finite_gram, own_kernel, read_centred, warn_if_rounded
from course_lib.kernels.base import Kernel
from course_lib.kernels.geometry import principal_axes


class KernelPCA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Describe each example by its place along the directions in which φ(x) varies most.

    Args:
        n_components: the directions to keep. Any in which the data don't vary give zeros.
        kernel: None means the linear one, which gives ordinary PCA.

    Attributes:
        eigenvalues_: of the centred Gram matrix, largest first: each is rows × a variance.
        eigenvectors_: their unit eigenvectors, shape (rows, n_components).
    """

    def __init__(self, n_components: int = 2, kernel: Kernel | None = None) -> None:
        self.n_components = n_components
        self.kernel = kernel

    def fit(self, X: Any, y: Any = None) -> Self:
        """Find the principal axes of examples X. `y` is ignored."""
        self.kernel_ = own_kernel(self.kernel)
        X = read_centred(self, X, reset=True)
        K = finite_gram(self.kernel_, X, X)
        warn_if_rounded(K)
        self.eigenvalues_, self.eigenvectors_ = principal_axes(K, self.n_components)
        self._kept, self._means, self._n_features_out = X, K.mean(axis=0), self.n_components
        return self

    def transform(self, X: Any) -> Array:
        """The coordinates of φ(x) − μ, where μ is the mean of the *training* examples."""
        check_is_fitted(self, "eigenvalues_")
        K = finite_gram(self.kernel_, read_centred(self, X, reset=False), self._kept)
        centred = K - self._means - K.mean(axis=1, keepdims=True) + self._means.mean()
        lengths = np.sqrt(np.where(self.eigenvalues_ > 0, self.eigenvalues_, np.inf))
        return centred @ self.eigenvectors_ / lengths
