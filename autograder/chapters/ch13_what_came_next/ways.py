"""Good ways to write each function. Learners read their source, so each stands alone."""

import numpy as np

import course_lib
from course_lib import deep
from course_lib._types import Array, Layers
from course_lib.deep.tape import Tape


def matmul_backward_in_loops(G: Array, A: Array, B: Array) -> tuple[Array, Array]:
    """Each term A[i, j] * B[j, k] is a plain product, and gets the rule for products."""
    share_A, share_B = np.zeros_like(A), np.zeros_like(B)
    for i, k in np.ndindex(G.shape):
        for j in range(len(B)):
            share_A[i, j] += G[i, k] * B[j, k]
            share_B[j, k] += G[i, k] * A[i, j]
    return share_A, share_B


def unbroadcast_in_one_sum(G: Array, shape: tuple[int, ...]) -> Array:
    """It pads the shape with ones in front, as NumPy does, so that one rule covers both cases."""
    padded = (1,) * (G.ndim - len(shape)) + shape
    copied = tuple(axis for axis, length in enumerate(padded) if length == 1)
    return G.sum(axis=copied).reshape(shape)


def sweep_in_place(tape: Tape) -> list[Array]:
    """Every gradient is an array of its own from the start, so `+=` is safe, and saves memory."""
    values = [value for value, _, _ in tape]
    grads = [np.zeros(value.shape) for value in values]
    grads[-1] += 1
    for (_, rule, sources), G in zip(tape[::-1], grads[::-1]):
        if rule is not None:
            for s, share in zip(sources, rule(G, *[values[s] for s in sources])):
                grads[s] += course_lib.unbroadcast(share, values[s].shape)
    return grads


def relu_backward_as_a_gate(G: Array, Z: Array) -> Array:
    """It reads as what happens: the gradient passes, or it doesn't."""
    return np.where(Z > 0, G, 0.0)


def log_softmax_by_numpy(Z: Array) -> Array:
    """`np.logaddexp` finds ln(eᵃ + eᵇ) safely, and `reduce` carries it along a row."""
    return Z - np.logaddexp.reduce(Z, axis=1, keepdims=True)


def dropout_mask_by_cases(U: Array, p: float) -> Array:
    """Both of the mask's values can be seen."""
    return np.where(p > U, 0.0, 1 / (1 - p))


def attention_query_by_query(queries: Array, keys: Array, values: Array) -> Array:
    """It shows each answer as a weighted average, with the kernel's values as the weights."""
    answers = []
    for q in queries:
        scores = keys @ q / np.sqrt(len(q))
        answers.append(np.average(values, axis=0, weights=np.exp(scores - scores.max())))
    return np.array(answers)


def choose_network(
    X: Array, T: Array, X_val: Array, T_val: Array, rng: np.random.Generator
) -> tuple[Layers, list[float]]:
    seen, scores = [], []
    for p in (0.0, 0.2):
        layers = deep.scaled_layers([64, 64, 64, 64, 10], rng)
        for _ in range(20):
            for rows in deep.batches(len(X), rng):
                masks = [course_lib.dropout_mask(rng.random((len(rows), 64)), p) for _ in range(3)]
                slopes = deep.gradients(layers, X[rows], T[rows], masks)
                layers = [(W - 0.1 * dW, b - 0.1 * db) for (W, b), (dW, db) in zip(layers, slopes)]
            seen.append(layers)
            scores.append(deep.accuracy(layers, X_val, T_val))
    return seen[np.argmax(scores)], scores
