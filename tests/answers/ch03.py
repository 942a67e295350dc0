"""Right answers to chapter 03, written unlike the references."""

import numpy as np
from scipy.linalg import block_diag

from course_lib import networks


def predict_in_loops(W, b, v, c, X):
    answers = []
    for x in X:
        hidden = [sum(w * x) + bias > 0 for w, bias in zip(W, b)]
        answers.append(sum(weight for weight, on in zip(v, hidden) if on) + c > 0)
    return answers


def a_detector_for_every_row(X, t):
    W = [[1 if bit else -1 for bit in row] for row in X]
    return W, [1 - sum(row) for row in X], list(t), 0


def an_and_of_clauses(X, t):
    false = X[t == 0]
    return 1 - 2 * false, false.sum(axis=1) - 0.5, np.ones(len(false)), 0.5 - len(false)


def union_by_blocks(regions):
    first = np.concatenate([W for W, _ in regions]), [bias for _, b in regions for bias in b]
    second = block_diag(*(np.ones(len(b)) for _, b in regions)), [1 - len(b) for _, b in regions]
    return first, second, ([[1] * len(regions)], [0])


def union_by_de_morgan(regions):
    first, (W, b), _ = union_by_blocks(regions)
    return [first, (-W, 0.5 - np.array(b)), (-np.ones((1, len(b))), [len(b) - 0.5])]


def a_box(X, t):
    low, high = X[t == 1].min(axis=0) - 0.3, np.quantile(X[t == 1], 0.95, axis=0) + 0.05
    return networks.union_layers([(np.vstack([np.eye(2), -np.eye(2)]), np.append(-low, high))])


def a_stripe(X, t):
    return [([[1, 2], [1, 2]], [-4, -8.2]), ([[1, -2]], [-0.5])]


def train_in_lists(W, b, X, t, epochs):
    rows = [[1, *(int(sum(w * x) > -bias) for w, bias in zip(W, b))] for x in X]
    v, misses = [0] * len(rows[0]), []
    for h, target in list(zip(rows, t)) * epochs:
        misses.append(target - (np.dot(v, h) > 0))
        v = [weight + misses[-1] * on for weight, on in zip(v, h)]
    return [np.count_nonzero(epoch) for epoch in np.reshape(misses, (epochs, -1))]


TABLE = dict(
    zip(
        [f"{row}_{cell}" for row in "BD" for cell in ("g1", "h1", "g2", "h2", "g", "o")],
        [1 / 2, 1, -1 / 2, 0, 1 / 2, 1, 3 / 2, 1, 1 / 2, 1, -3 / 2, 0],
    )
)

RIGHT = {
    "xor_table": [TABLE, TABLE | {"B_h1": True, "D_g1": "3/2"}],
    "two_layer_predict": [
        predict_in_loops,
        lambda W, b, v, c, X: np.heaviside(v @ np.heaviside(W @ X.T + b[:, None], 0) + c, 0),
    ],
    "xor_weights": [
        lambda: ([[1, -1], [-1, 1]], [0, 0], [1, 1], 0),
        lambda: [np.array([[1, 0], [0, 1], [1, 1]]), (-0.5, -0.5, -1.5), (1, 1, -2), [-0.5]],
    ],
    "truth_table_weights": [a_detector_for_every_row, an_and_of_clauses],
    "parity_detectors": [512, "512"],
    "and_bias": [-4.5, "-9/2"],
    "union_layers": [union_by_blocks, union_by_de_morgan],
    "closer_half_space": [
        lambda p, q: (2 * (p - q), sum(q**2) - sum(p**2)),
        lambda p, q: [list(p - q), -np.dot(p - q, (p + q) / 2)],
    ],
    "fence_versicolor": [a_box, a_stripe],
    "detector_sum": [["0.5 - sum(abs(x - r))", "0.5 - m"], "w @ x + b = (1 - 2*m) / 2"],
    "train_output": [train_in_lists, lambda *given: np.array(train_in_lists(*given), float)],
}
