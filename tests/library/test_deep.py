"""The tape against finite differences and backpropagation; attention; the tangent kernel."""

from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special

from course_lib import datasets, deep, networks, rbf_kernel
from course_lib.deep import Node
from course_lib.networks import trial_table


def measured(function, array, epsilon=1e-6):
    slopes = np.zeros(array.shape)
    for index in np.ndindex(array.shape):
        nudge = np.zeros(array.shape)
        nudge[index] = epsilon
        slopes[index] = (function(array + nudge) - function(array - nudge)) / (2 * epsilon)
    return slopes


FORMULAS = {
    "row and column": (lambda a, b: (a + b) * (a - b) * a, [(3, 1), (4,)]),
    "number and block": (lambda a, b: (a * b).sigmoid() * b, [(), (2, 3, 2)]),
    "unused": (lambda a, b: a * a, [(2,), (3,)]),
    "layer": (lambda X, W, b: (X @ W.T + b).relu() * b, [(5, 3), (4, 3), (4,)]),
    "softmax": (lambda Z, T: Z.log_softmax() * T, [(3, 4), (3, 4)]),
    "shared weights": (lambda X, R: ((X @ R).sigmoid() @ R + X) * X.sum(), [(2, 3), (3, 3)]),
}


@pytest.mark.parametrize("name", FORMULAS)
def test_the_sweep_agrees_with_finite_differences(name):
    formula, shapes = FORMULAS[name]
    arrays = [np.random.default_rng(i).normal(size=shape) for i, shape in enumerate(shapes)]

    def record(values):
        tape = []
        formula(*[Node(tape, value) for value in values]).sum()
        return tape

    for i, (array, G) in enumerate(zip(arrays, deep.backward_sweep(record(arrays)))):
        slopes = measured(lambda a, i=i: record([*arrays[:i], a, *arrays[i + 1 :]])[-1][0], array)
        assert G.shape == array.shape
        assert_allclose(G, slopes, atol=1e-7)


def taped_step(layers, x, t, eta):
    tape = []
    pairs = [(Node(tape, W), Node(tape, b)) for W, b in layers]
    o = Node(tape, np.atleast_2d(x))
    for W, b in pairs:
        o = (o @ W.T + b).sigmoid()
    miss = Node(tape, t) - o
    (miss * miss).sum() * Node(tape, 0.5)
    grads = deep.backward_sweep(tape)
    return [(W.value - eta * grads[W.place], b.value - eta * grads[b.place]) for W, b in pairs]


def test_the_tape_gives_the_trial_table():
    start = trial_table.starting_layers(), trial_table.TRIALS, trial_table.ETA
    for taped, derived in zip(networks.trace(*start, taped_step), networks.trace(*start)):
        assert taped == pytest.approx(derived, abs=1e-15)


def test_the_tape_agrees_with_backpropagation_on_a_batch():
    rng = np.random.default_rng(0)
    case = networks.random_layers([4, 5, 3, 2], rng, 1), rng.random((6, 4)), rng.random((6, 2)), 0.7
    assert networks.gradient_gap(taped_step(*case), networks.backprop_step(*case)) < 1e-13


@pytest.mark.parametrize("unit", ["relu", "sigmoid"])
def test_a_deep_network_s_gradients_with_dropout(unit):
    rng = np.random.default_rng(0)
    layers, X = networks.random_layers([4, 5, 6, 3], rng, 1), rng.normal(size=(7, 4))
    T = datasets.one_hot(rng.integers(0, 3, 7), 3)
    masks = [deep.dropout_mask(rng.random((7, n)), 0.3) for n in (5, 6)]

    def error(nudged):
        H = X
        for (W, b), mask in zip(nudged, masks):
            H = mask * {"relu": deep.relu, "sigmoid": special.expit}[unit](H @ W.T + b)
        return -np.sum(T * special.log_softmax(H @ nudged[-1][0].T + nudged[-1][1], axis=1)) / 7

    slopes = networks.numerical_gradients(error, layers, 1e-6)
    assert networks.gradient_gap(deep.gradients(layers, X, T, masks, unit), slopes) < 1e-7


def test_log_softmax_takes_any_sums():
    Z = np.array([[1e4, 1e4 + 1, -1e4], [-900, -901, -902]])
    assert_allclose(deep.log_softmax(Z), special.log_softmax(Z, axis=1))


def test_dropout_keeps_the_mean():
    mask = deep.dropout_mask(np.random.default_rng(0).random(100_000), 0.3)
    assert (mask.mean(), np.mean(mask == 0)) == pytest.approx((1, 0.3), abs=0.01)


def test_batches_hold_each_row_once():
    batches = deep.batches(100, np.random.default_rng(0))
    assert sorted(np.concatenate(batches)) == list(range(100)) and max(map(len, batches)) <= 32


def test_a_diverged_network_scores_nothing():
    layers = [(np.full((2, 2), np.nan), np.zeros(2))]
    assert deep.accuracy(layers, np.eye(2), np.eye(2)) == 0


def test_attention_over_keys_of_one_length_is_the_rbf_average():
    rng = np.random.default_rng(0)
    queries, keys, values = (rng.normal(size=shape) for shape in [(3, 5), (7, 5), (7, 2)])
    keys *= 2 / np.linalg.norm(keys, axis=1, keepdims=True)
    average = deep.kernel_average(rbf_kernel(queries, keys, 5**0.25), values)
    assert_allclose(deep.attention(queries, keys, values), average)


def test_tangent_features_and_descent_agree_with_finite_differences():
    rng = np.random.default_rng(0)
    weights, x, t = rng.normal(size=(3, 6)), rng.normal(size=4), rng.normal(size=4)
    for i, phi in enumerate(deep.tangent_features(weights, x)):
        slopes = measured(lambda w, i=i: deep.wide_output(w, x)[i], weights)
        assert_allclose(phi, slopes.ravel(), atol=1e-8)
    _, stepped = islice(deep.wide_descent(weights, x, t, 0.1), 2)
    slopes = measured(lambda w: np.sum((t - deep.wide_output(w, x)) ** 2) / 2, weights)
    assert_allclose(stepped, weights - 0.1 * slopes, atol=1e-8)


def test_kernel_descent_is_descent_on_the_features():
    rng = np.random.default_rng(0)
    features, t, w = rng.normal(size=(4, 9)), rng.normal(size=4), np.zeros(9)
    for alpha in islice(deep.kernel_descent(features @ features.T, t, 0.02), 10):
        assert_allclose(alpha @ features, w)
        w = w + 0.02 * (t - features @ w) @ features


@pytest.mark.parametrize(
    "misuse, words",
    [
        (lambda: deep.backward_sweep([(np.ones(2), None, ())]), "single number"),
        (lambda: Node([], 1) + Node([], 1), "same tape"),
        (lambda: Node([], 1) * 0.5, "same tape"),
        (lambda: deep.unbroadcast(np.ones((2, 3)), (2,)), "Broadcasting"),
        (lambda: deep.matmul_backward(np.ones(2), np.ones(2), np.eye(2)), "two matrices"),
        (lambda: deep.dropout_mask(np.ones(2), 1), "below 1"),
        (lambda: deep.gradients([(np.eye(2), np.ones(2))], np.eye(2), np.ones(2)), "targets"),
        (lambda: deep.gradients([(np.eye(2), np.ones(2))], np.eye(2), np.eye(2), [1]), "mask"),
        (lambda: deep.twin_units(3, np.random.default_rng(0)), "even"),
    ],
)
def test_misuse_is_explained(misuse, words):
    with pytest.raises((ValueError, TypeError), match=words):
        misuse()
