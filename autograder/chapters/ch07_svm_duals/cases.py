"""Small random SVM problems, and the cases that the functions are tried on."""

from itertools import product

import numpy as np

from autograder.chapters.common.draw import Cases, inside, shapes, signed
from course_lib._types import Array

HAND_K, HAND_Y = np.array([[2, 1], [1, 4]]), np.array([1, -1])


def labels(rng: np.random.Generator, n: int) -> Array:
    """n labels ±1 in random order, with both present if there is room."""
    return rng.permutation(np.append([-1.0, 1.0], rng.choice([-1.0, 1.0], n))[:n])


def gram(rng: np.random.Generator, n: int) -> Array:
    """A positive definite matrix with two decimals, whose diagonal varies."""
    X = signed(rng, n, 2, most=1.5)
    return np.round(X @ X.T + np.diag(rng.uniform(0.2, 1, n)), 2)


def feasible_point(rng: np.random.Generator, n: int) -> tuple[Array, Array, Array, float]:
    """(α, y, K, C) for n ≥ 3, with Σαy = 0. Some α are at a wall, and at least one is not."""
    C = float(rng.choice([0.5, 1.5, 3.0]))
    while True:
        y, eighths = labels(rng, n), rng.integers(-2, 11, (200, n)).clip(0, 8)
        for found in eighths[(eighths @ y == 0) & (eighths % 8).any(axis=1)]:
            return C * found / 8, y, gram(rng, n), C


def hinge_cases(rng: np.random.Generator) -> Cases:
    for n, d in shapes(rng, 14):
        yield signed(rng, d), signed(rng, 1)[0], signed(rng, n, d), labels(rng, n)
    yield np.array([0.5]), -1.0, np.array([[4.0], [0], [2], [2]]), np.array([1, -1, 1, -1])


def dual_cases(rng: np.random.Generator) -> Cases:
    for n in [1, 2, *rng.integers(3, 8, 6)]:
        yield 3 * inside(rng, n), labels(rng, n), gram(rng, n)
        yield feasible_point(rng, n + 2)[:3]


def decision_cases(rng: np.random.Generator) -> Cases:
    for m, n in shapes(rng, 14):
        alpha = 3 * inside(rng, n) * (rng.random(n) < 0.8)
        yield alpha, labels(rng, n), signed(rng, 1)[0], signed(rng, m, n)


def bias_cases(rng: np.random.Generator) -> Cases:
    for n in [3, 4, 5, *rng.integers(6, 10, 9)]:
        yield feasible_point(rng, n)
    alpha = np.array([1e-12, 3 - 1e-12, 0.5, 2.5, 1e-4, 1e-4])
    yield alpha, np.array([1, 1, -1, -1, 1, -1]), gram(rng, 6), 3.0


def pair_cases(rng: np.random.Generator) -> Cases:
    """For each pair of labels: each α stopped by each wall, a free move each way, and no move."""
    for y_i, y_j in product((1, -1), repeat=2):
        for size, direction in product((1 / 64, 64), (1, -1)):
            for tight in (0, 1) if size > 1 else (0,):
                yield _pair_case(rng, y_i, y_j, direction * size, tight)
    for n in rng.integers(3, 7, 8):
        alpha, y, K, C = feasible_point(rng, n)
        yield alpha, *rng.permutation(n)[:2], y, K, C
    yield np.zeros(3), 2, 0, np.array([1, -1, 1]), gram(rng, 3), 1.5
    yield np.array([1.5, 1.5]), 0, 1, HAND_Y, HAND_K / 8, 1.5


def _pair_case(rng: np.random.Generator, y_i: int, y_j: int, s: float, tight: int) -> tuple:
    """A move in the direction of s. If s is large, α number `tight` of the pair meets a wall first."""
    C, signs = float(rng.choice([0.5, 1.5, 3.0])), np.sign(s) * np.array([y_i, -y_j])
    room = np.roll([0.25, 0.625], tight) * C
    pair = np.where(signs > 0, C - room, room)
    # Rows 2 and 3 balance Σαy; row 4 is left at 0.
    rest = -(pair @ [y_i, y_j]) / 2
    alpha = np.array([*pair, abs(rest), abs(rest), 0])
    y = np.array([y_i, y_j, np.sign(rest) or 1, np.sign(rest) or -1, -y_i])
    while True:
        Ks = np.array([gram(rng, 5) * scale for scale in (0.125, 1, 8)])
        g = y - Ks @ (alpha * y)
        top = np.sign(s) * (g[:, 0] - g[:, 1]) / (Ks[:, 0, 0] + Ks[:, 1, 1] - 2 * Ks[:, 0, 1])
        fits = top > 0.3 * C if abs(s) > 1 else (top > 0.01) & (top < 0.2 * C)
        if fits.any():
            order = rng.permutation(5)
            i, j = np.argsort(order)[:2]
            return alpha[order], i, j, y[order], Ks[fits][0][np.ix_(order, order)], C
