"""Operations on arrays, and the backward rule of each.

A rule takes G, the gradient of the error with respect to the operation's result, and then the
operation's inputs. It returns each input's share of the gradient.
"""

import numpy as np

from course_lib._types import Array
from course_lib.networks.sigmoid_unit import sigmoid


def add_backward(G: Array, A: Array, B: Array) -> tuple[Array, Array]:
    """The shares of A and B in A + B."""
    return G, G


def subtract_backward(G: Array, A: Array, B: Array) -> tuple[Array, Array]:
    """The shares of A and B in A − B."""
    return G, -G


def multiply_backward(G: Array, A: Array, B: Array) -> tuple[Array, Array]:
    """The shares of A and B in A * B."""
    return G * B, G * A


def matmul_backward(G: Array, A: Array, B: Array) -> tuple[Array, Array]:
    """The shares (G Bᵀ, Aᵀ G) of A and B in A @ B. Shapes: G (m, n), A (m, k), B (k, n)."""
    if np.ndim(A) != 2 or np.ndim(B) != 2:
        raise ValueError("This rule is for two matrices. Make a vector a row, with `x[None]`.")
    return G @ B.T, A.T @ G


def transpose_backward(G: Array, A: Array) -> tuple[Array]:
    """The share of A in Aᵀ."""
    return (G.T,)


def sum_backward(G: Array, A: Array) -> tuple[Array]:
    """The share of A in the sum of all its elements."""
    return (G * np.ones_like(A),)


def sigmoid_backward(G: Array, Z: Array) -> tuple[Array]:
    """The share of Z in σ(Z)."""
    o = sigmoid(Z)
    return (G * o * (1 - o),)


def relu(Z: Array) -> Array:
    """max(0, z), for each element."""
    return np.maximum(Z, 0)


def relu_backward(G: Array, Z: Array) -> Array:
    """The share of Z in relu(Z), as a bare array: G where z > 0, and 0 elsewhere."""
    return G * (Z > 0)


def log_softmax(Z: Array) -> Array:
    """z − ln Σ e^z along each row, for sums of any size."""
    shifted = Z - Z.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


def log_softmax_backward(G: Array, Z: Array) -> tuple[Array]:
    """The share of Z in log_softmax(Z)."""
    return (G - np.exp(log_softmax(Z)) * G.sum(axis=-1, keepdims=True),)


def unbroadcast(G: Array, shape: tuple[int, ...]) -> Array:
    """G, summed over every axis along which an array of `shape` was copied to match it."""
    while np.ndim(G) > len(shape):
        G = G.sum(axis=0)
    for axis, length in enumerate(shape):
        if length == 1:
            G = G.sum(axis=axis, keepdims=True)
    if np.shape(G) != tuple(shape):
        raise ValueError(f"Broadcasting the shape {shape} can't have given this gradient's.")
    return G


def dropout_mask(U: Array, p: float) -> Array:
    """0 where U < p, and 1 / (1 − p) elsewhere. For U uniform in [0, 1), its mean is 1."""
    if not 0 <= p < 1:
        raise ValueError(f"p is the share of units to drop, at least 0 and below 1, not {p}.")
    return (p <= U) / (1 - p)
