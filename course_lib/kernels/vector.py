"""The kernels on vectors, as objects that an estimator can hold."""

import numpy as np
from numpy.typing import ArrayLike

from course_lib._types import Array
from course_lib._validation import require_above, require_count, require_finite
from course_lib.kernels.base import Kernel
from course_lib.kernels.gram import as_rows, polynomial_kernel, rbf_kernel


class Linear(Kernel):
    """k(x, z) = x·z."""

    def __call__(self, X: ArrayLike, Z: ArrayLike) -> Array:
        X, Z = as_rows(X, Z)
        return X @ Z.T


class Polynomial(Kernel):
    """k(x, z) = (x·z + c)^degree."""

    def __init__(self, degree: int = 2, c: float = 1.0) -> None:
        require_count("degree", degree)
        require_finite(c=c)
        self.degree = degree
        self.c = c

    def __call__(self, X: ArrayLike, Z: ArrayLike) -> Array:
        require_count("degree", self.degree)  # set_params goes around __init__
        require_finite(c=self.c)
        return polynomial_kernel(X, Z, self.degree, self.c)


class RBF(Kernel):
    """k(x, z) = exp(−‖x − z‖² / (2σ²)). scikit-learn's gamma is 1 / (2σ²)."""

    def __init__(self, sigma: float = 1.0) -> None:
        require_above("sigma", sigma)
        self.sigma = sigma

    def __call__(self, X: ArrayLike, Z: ArrayLike) -> Array:
        return rbf_kernel(X, Z, self.sigma)


class Tanh(Kernel):
    """k(x, z) = tanh(κ x·z + θ). Its Gram matrix need not be positive semi-definite."""

    def __init__(self, kappa: float = 1.0, theta: float = 0.0) -> None:
        require_finite(kappa=kappa, theta=theta)
        self.kappa = kappa
        self.theta = theta

    def __call__(self, X: ArrayLike, Z: ArrayLike) -> Array:
        require_finite(kappa=self.kappa, theta=self.theta)
        X, Z = as_rows(X, Z)
        return np.tanh(self.kappa * (X @ Z.T) + self.theta)
