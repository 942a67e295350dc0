"""Good ways to write each function. Learners read their source, so each stands alone."""

import math

import numpy as np

import course_lib
from course_lib._types import Array


def tube_in_a_loop(t: Array, f: Array, epsilon: float) -> list[float]:
    """One row at a time, with Python's own `abs` and `max`."""
    losses = []
    for i in range(len(t)):
        losses.append(max(0, abs(t[i] - f[i]) - epsilon))
    return losses


def tube_by_two_hinges(t: Array, f: Array, epsilon: float) -> Array:
    """It shows the tube as two hinges, one for each edge."""
    above = np.maximum(0, t - f - epsilon)
    below = np.maximum(0, f - t - epsilon)
    return above + below


def centre_in_loops(K: Array) -> Array:
    """One entry at a time, with the indices of the formula and no broadcasting."""
    m = len(K)
    grand_mean = np.sum(K) / m**2
    centred = np.zeros((m, m))
    for i in range(m):
        for j in range(m):
            centred[i, j] = K[i, j] - np.mean(K[i]) - np.mean(K[:, j]) + grand_mean
    return centred


def centre_by_a_matrix(K: Array) -> Array:
    """One matrix subtracts a mean, and it is used once for each of the two φs."""
    m = len(K)
    centring = np.eye(m) - np.ones((m, m)) / m
    return centring @ K @ centring


def coordinates_in_a_loop(K: Array, count: int) -> Array:
    """One axis at a time: a single index keeps each eigenvalue with its eigenvector."""
    values, vectors = np.linalg.eigh(course_lib.centre_gram(K))
    coordinates = np.zeros((len(K), count))
    for a in range(count):
        index = len(K) - 1 - a
        coordinates[:, a] = math.sqrt(values[index]) * vectors[:, index]
    return coordinates


def coordinates_by_projection(K: Array, count: int) -> Array:
    """It finds each axis's coefficients c first, which is what placing a new example needs."""
    centred = course_lib.centre_gram(K)
    values, vectors = np.linalg.eigh(centred)
    largest = np.argsort(values)[::-1][:count]
    coefficients = vectors[:, largest] / np.sqrt(values[largest])
    return centred @ coefficients


def distances_in_loops(K: Array, labels: Array, clusters: int) -> Array:
    """The sums and their divisors are those of the formula."""
    distances = np.zeros((len(K), clusters))
    for c in range(clusters):
        members = [j for j in range(len(K)) if labels[j] == c]
        size = len(members)
        within = sum(K[j, n] for j in members for n in members)
        for i in range(len(K)):
            to_members = sum(K[i, j] for j in members)
            distances[i, c] = K[i, i] - 2 * to_members / size + within / size**2
    return distances


def distances_by_shares(K: Array, labels: Array, clusters: int) -> Array:
    """All the clusters at once: a column of `shares` is each example's part in one mean."""
    members = labels[:, None] == np.arange(clusters)
    shares = members / members.sum(axis=0)
    return np.diag(K)[:, None] - 2 * K @ shares + np.diag(shares.T @ K @ shares)


def spectrum_by_counters(s: str, t: str, p: int) -> int:
    from collections import Counter

    in_s = Counter(s[i : i + p] for i in range(len(s) - p + 1))
    in_t = Counter(t[i : i + p] for i in range(len(t) - p + 1))
    return sum(in_s[run] * in_t[run] for run in in_s)


def spectrum_in_loops(s: str, t: str, p: int) -> int:
    """Slower, but with no counts to keep: their product is the number of matching pairs."""
    total = 0
    for i in range(len(s) - p + 1):
        for j in range(len(t) - p + 1):
            if s[i : i + p] == t[j : j + p]:
                total += 1
    return total


def spectrum_by_lists(s: str, t: str, p: int) -> int:
    """Plain lists are enough, since a list's `count` sees overlapping runs as separate items."""
    runs_s = [s[i : i + p] for i in range(len(s) - p + 1)]
    runs_t = [t[i : i + p] for i in range(len(t) - p + 1)]
    return sum(runs_s.count(run) * runs_t.count(run) for run in set(runs_s))


def mean_of_the_matrix(A: Array, B: Array, sigma: float) -> float:
    pairs = course_lib.rbf_kernel(A, B, sigma)
    return pairs.mean()


def sets_in_loops(A: Array, B: Array, sigma: float) -> float:
    """The two loops are the two sums of the formula, and no matrix is stored."""
    total = 0.0
    for a in A:
        for b in B:
            total += math.exp(-np.sum((a - b) ** 2) / (2 * sigma**2))
    return total / (len(A) * len(B))


def sets_by_broadcasting(A: Array, B: Array, sigma: float) -> float:
    """NumPy alone: broadcasting makes the difference of every pair at once."""
    squared = np.sum((A[:, None] - B[None, :]) ** 2, axis=2)
    return np.mean(np.exp(-squared / (2 * sigma**2)))


def folds_by_comparing(families: Array) -> list[tuple[Array, Array]]:
    folds = []
    for family in np.unique(families):
        held_out = families == family
        folds.append((np.flatnonzero(~held_out), np.flatnonzero(held_out)))
    return folds


def folds_by_a_dictionary(families: Array) -> list[tuple[list[int], list[int]]]:
    """One pass gathers each family's rows, and plain lists are enough."""
    members: dict[float, list[int]] = {}
    for row, family in enumerate(families):
        members.setdefault(family, []).append(row)
    everyone = range(len(families))
    return [([row for row in everyone if row not in held], held) for held in members.values()]


def promoters_by_runs_of_four(train: list[str], y: Array, test: list[str]) -> Array:
    def gram(S: list[str], T: list[str]) -> np.ndarray:
        return np.array([[course_lib.spectrum_kernel(s, t, 4) for t in T] for s in S])

    machine = course_lib.SVM(C=1.0, kernel=gram).fit(train, y)
    return machine.decision_function(test)


def pulls_from_both_sides(
    K: Array, t: Array, C: float, epsilon: float, eta: float, steps: int
) -> Array:
    beta = np.zeros(len(t))
    path = [beta]
    for _ in range(steps):
        misses = t - K @ beta
        outside = np.abs(misses) > epsilon
        pulls = np.sign(misses) * outside
        beta = (1 - eta) * beta + eta * C * pulls
        path.append(beta)
    return np.array(path)
