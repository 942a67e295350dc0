"""A network of one input and any width, and the kernel machine that it becomes when wide.

The network is f(x) = Σₕ vₕ relu(wₕ x + bₕ) / √n. Its weights are the rows (w, b, v) of one array.
"""

from collections.abc import Iterator

import numpy as np

from course_lib._types import Array
from course_lib.deep.rules import relu


def twin_units(width: int, rng: np.random.Generator) -> Array:
    """Standard normal weights, shape (3, width), in pairs of opposite v, so that f starts at 0."""
    if width < 2 or width % 2:
        raise ValueError(f"The units come in pairs, so the width must be even, not {width}.")
    half = rng.normal(size=(width // 2, 3)).T
    return np.hstack([half, half * [[1], [1], [-1]]])


def wide_output(weights: Array, x: Array) -> Array:
    """f at each of the numbers x."""
    w, b, v = weights
    return relu(np.outer(x, w) + b) @ v / np.sqrt(len(v))


def tangent_features(weights: Array, x: Array) -> Array:
    """A row φ(x) for each x: the gradient of f(x), in the order of `weights.ravel()`."""
    w, b, v = weights
    net = np.outer(x, w) + b
    by_bias = (net > 0) * v
    return np.hstack([by_bias * x[:, None], by_bias, relu(net)]) / np.sqrt(len(v))


def tangent_kernel(weights: Array, x: Array, z: Array) -> Array:
    """The matrix of φ(x)·φ(z), with a row for each x."""
    return tangent_features(weights, x) @ tangent_features(weights, z).T


def wide_descent(weights: Array, x: Array, t: Array, eta: float) -> Iterator[Array]:
    """The weights at the start, and after each batch step down ½ Σ (t − f)²."""
    inputs, root = np.array([x, np.ones_like(x)]), np.sqrt(weights.shape[1])
    while True:
        yield weights
        hidden, v = relu(inputs.T @ weights[:2]), weights[2]
        residuals = t - hidden @ v / root
        downhill = np.vstack([(inputs * residuals) @ (hidden > 0) * v, residuals @ hidden])
        weights = weights + eta / root * downhill


def kernel_descent(K: Array, t: Array, eta: float) -> Iterator[Array]:
    """The α of f(x) = Σⱼ αⱼ k(xⱼ, x): zeros, and then after each step α + η (t − K α)."""
    alpha = np.zeros(len(t))
    while True:
        yield alpha
        alpha = alpha + eta * (t - K @ alpha)
