"""The worked solutions, and other good ways to write each function."""

import math
from itertools import islice

import numpy as np

import course_lib
from autograder.checking import Solution
from course_lib._types import Array, Layers

from . import mistakes


def stop_by_distance(errors: Array, patience: int) -> int:
    """No counter is needed: every epoch since the best one is a failure."""
    best = 0
    for epoch in range(len(errors)):
        if errors[epoch] < errors[best]:
            best = epoch
        elif epoch - best >= patience:
            break
    return best


def stop_by_argmin(errors: Array, patience: int) -> int:
    """`np.argmin` gives the first of equal errors, so a tie is never a new best."""
    for epoch in range(len(errors)):
        best = int(np.argmin(errors[: epoch + 1]))
        if epoch - best >= patience:
            break
    return best


def entropy_in_a_loop(t: Array, o: Array) -> float:
    """A loop shows what each output costs."""
    total = 0.0
    for k in range(len(t)):
        total -= t[k] * math.log(o[k]) + (1 - t[k]) * math.log(1 - o[k])
    return total


def entropy_in_one_line(t: Array, o: Array) -> float:
    """It reads just like the formula."""
    return -np.sum(t * np.log(o) + (1 - t) * np.log(1 - o))


def shrink_and_step(W: Array, gradient: Array, eta: float, gamma: float) -> Array:
    """This form shows the decay: each weight keeps a fixed share of itself."""
    return (1 - 2 * eta * gamma) * W - eta * gradient


def decay_in_loops(W: Array, gradient: Array, eta: float, gamma: float) -> Array:
    """One weight at a time, which shows that no weight's decay depends on another."""
    new = np.zeros(W.shape)
    for j in range(len(W)):
        for i in range(len(W[j])):
            new[j, i] = W[j, i] - eta * (gradient[j, i] + 2 * gamma * W[j, i])
    return new


def bump(x: Array, left: float, right: float, steepness: float) -> Array:
    up = course_lib.sigmoid(steepness * (x - left))
    down = course_lib.sigmoid(steepness * (x - right))
    return up - down


def bump_in_a_loop(x: Array, left: float, right: float, steepness: float) -> list[float]:
    """One point at a time, with each sigmoid written out."""
    heights = []
    for point in x:
        up = 1 / (1 + math.exp(-steepness * (point - left)))
        down = 1 / (1 + math.exp(-steepness * (point - right)))
        heights.append(up - down)
    return heights


def bump_as_a_network(x: Array, left: float, right: float, steepness: float) -> Array:
    """The weights and biases show that a bump is a network with two hidden units."""
    w, b = np.array([steepness, steepness]), -steepness * np.array([left, right])
    return course_lib.sigmoid(np.outer(x, w) + b) @ np.array([1, -1])


def folds_in_lists(n: int, k: int) -> list[tuple[list[int], list[int]]]:
    """Plain lists show the rule: a row trains wherever it doesn't validate."""
    pairs = []
    for fold in range(k):
        validation = list(range(fold, n, k))
        training = [row for row in range(n) if row not in validation]
        pairs.append((training, validation))
    return pairs


def folds_in_blocks(n: int, k: int) -> list[tuple[Array, Array]]:
    """`np.array_split` keeps neighbouring rows together, and shares out the left-over ones."""
    rows = np.arange(n)
    return [(np.setdiff1d(rows, held), held) for held in np.array_split(rows, k)]


def fit_mislabelled(X: Array, T: Array, rng: np.random.Generator) -> Layers:
    eta, gamma, size = 0.5, 0.001, 20
    layers = course_lib.networks.random_layers([64, 32, 10], rng, 0.5)
    history, errors = [], []
    for _ in range(100):
        for start in range(0, 720, size):
            batch = slice(start, start + size)
            slopes = course_lib.networks.gradients(
                layers, X[batch], T[batch], course_lib.networks.cross_entropy_delta
            )
            layers = [
                (course_lib.weight_decay_update(W, dW / size, eta, gamma), b - eta * db / size)
                for (W, b), (dW, db) in zip(layers, slopes)
            ]
        outputs = course_lib.networks.forward(layers, X[720:])[-1]
        history.append(layers)
        errors.append(course_lib.cross_entropy(T[720:].ravel(), outputs.ravel()))
    return history[course_lib.early_stop(errors, 20)]


def both_errors(
    layers: Layers, X: Array, T: Array, held: int, epochs: int
) -> tuple[list[float], list[float]]:
    rows = np.arange(len(X))
    validation = rows[:held]
    training = rows[held:]
    run = course_lib.networks.descend(
        layers, X[training], T[training], 0.05, batch_size=20, loss="cross_entropy"
    )
    on_training, on_validation = [], []
    for network, error, _ in islice(run, epochs):
        on_training.append(error / len(training))
        error = course_lib.networks.cross_entropy_error(network, X[validation], T[validation])
        on_validation.append(error / len(validation))
    return on_training, on_validation


SOLUTIONS = {
    "best_snapshot": Solution(
        [
            "New points share the crescents with the training set, but not its noise.",
            "The first network is still almost a straight line, so it misses the curve on old and "
            "new points alike.",
            "The third bends to reach single stray points. New points stray elsewhere, so those "
            "bends cost it.",
            "The second follows the crescents and little else. The answer is b.",
        ]
    ),
    "early_stop": Solution(
        [
            "We go back to the best epoch at the end, so we must remember its index as well as its "
            "error. The lowest error starts at infinity, so that the first epoch beats it.",
            "An equal error is no progress, so the test is `<`. It is against the best so far, "
            "because a fall after a rise may still leave us worse off.",
            "Only failures *in a row* count, so a new best sets the count back to 0.",
            "Once the count reaches `patience`, training would have ended, and later errors would "
            "not exist. The `return` stands after the loop, so that it also serves when the errors "
            "run out.",
        ],
        [mistakes.early_stop, stop_by_distance, stop_by_argmin],
    ),
    "honest_score": Solution(
        [
            "An error is too hopeful on any rows that guided a choice, because the choice favours "
            "whatever was lucky on them.",
            "The training rows chose the weights. The validation rows chose each stopping epoch, "
            "and then one network of twenty. A mean of two hopeful numbers is hopeful too.",
            "Only a third set has chosen nothing. The answer is c.",
        ]
    ),
    "cross_entropy": Solution(
        [
            "The network gives the probability o to a target of 1, and 1 − o to a target of 0. The "
            "factors t and 1 − t pick the one that applies, and weigh both for a target in "
            "between.",
            "The outputs' probabilities multiply, so their logarithms add. That makes it a sum, "
            "and not a mean.",
            "The logarithm of a probability is negative. The minus sign, in front of both terms, "
            "makes an error that is small when the outputs are good.",
        ],
        [mistakes.cross_entropy, entropy_in_a_loop, entropy_in_one_line],
    ),
    "delta_ratio": Solution(
        [
            "Under the cross-entropy, δ = t − o = 0.98.",
            "Under the squared error, δ keeps the sigmoid's slope: o(1 − o)(t − o) = 0.02 · 0.98 · "
            "0.98 = 0.019208.",
            "The factor t − o cancels, so the ratio is 1 / (0.02 · 0.98) = 1 / 0.0196, which is "
            "51.0.",
        ]
    ),
    "unused_weight": Solution(
        [
            "With ∂E/∂w = 0 only the penalty acts, so a step is w ← (1 − 2ηγ)w.",
            "That factor is 1 − 2 · 0.5 · 0.1 = 0.9, and each step applies it to what is left.",
            "Ten steps leave 3 · 0.9¹⁰ = 3 · 0.3487, which is 1.05.",
        ]
    ),
    "weight_decay_update": Solution(
        [
            "A weight appears in just one term of the penalty, γw², so the penalty's slope for it "
            "is 2γw.",
            "We descend the error plus the penalty, and the slope of a sum is the sum of the "
            "slopes. Both are taken at the old W.",
            "A slope points uphill, so we subtract it. η scales the whole step, the decay "
            "included.",
        ],
        [mistakes.weight_decay_update, shrink_and_step, decay_in_loops],
    ),
    "bump": Solution(
        [
            "A sigmoid rises where its sum is 0. To put that at an edge, the sum is the steepness "
            "times the whole of x − edge.",
            "Before `left` both steps are near 0, and beyond `right` both are near 1. They differ "
            "only between the edges.",
            "So the first step minus the second is near 1 there, and near 0 elsewhere. A linear "
            "output unit can do that, with the weights +1 and −1.",
        ],
        [bump, bump_in_a_loop, bump_as_a_network],
    ),
    "what_universality_promises": Solution(
        [
            "We built the network by placing each bump ourselves. No gradient came into it, so "
            "nothing is promised of backpropagation.",
            "We used the value of f wherever we liked, so nothing is promised from a few samples.",
            "A smaller tolerance took more bumps, so no fixed number of units will do.",
            "What is left is that some network, of some size, is close enough. The answer is d.",
        ]
    ),
    "k_folds": Solution(
        [
            "Give each row one fold number. Then it validates exactly once, and the validation "
            "sets can't overlap.",
            "`rows % k` deals the rows out like cards, so left-over rows go one to a fold, and the "
            "sizes differ by at most 1.",
            "A pair trains on the rows with any other number. So no row is wasted, and none is "
            "judged by a network that has seen it.",
        ],
        [mistakes.k_folds, folds_in_lists, folds_in_blocks],
    ),
    "fit_mislabelled": Solution(
        [
            "The digits are a pattern that many rows share, and each wrong label is an accident. A "
            "network learns the pattern first, so we must hold it back from the rest.",
            "The last 180 rows are never trained on. Memorising can't lower their error, so that "
            "error shows when learning has ended.",
            "The cross-entropy's δ is t − o, which stays large when an output is confidently "
            "wrong. Dividing by the batch's size gives a mean gradient, which is the scale that η "
            "and γ were chosen for.",
            "Fitting one wrong label takes large weights, and decay charges for them. The biases "
            "only move a bend, so they don't decay.",
            "Each step makes new arrays, so the layers kept from earlier epochs stay as they were. "
            "`early_stop` can then go back to the best of them.",
        ],
        [fit_mislabelled],
    ),
    "bias_and_variance": Solution(
        [
            "Multiply out (1 − o)² and take the mean of each term: 1 − 2m + mean(o²).",
            "mean(o²) now stands p times and 1 − p times, so once in all: p − 2pm + mean(o²).",
            "The variance is mean(o²) − 2m · m + m², so mean(o²) is m² + variance.",
            "m² − 2pm is (m − p)² − p². That leaves bias² + variance + p(1 − p).",
        ]
    ),
    "both_errors": Solution(
        [
            "The validation error falls nearly to 0, though a third of its labels are random. So "
            "the network must have seen them.",
            "The first `held` rows validate, but `rows[:-held]` leaves out the last ones. It has "
            "the right length, which is why nothing complained.",
            "`rows[held:]` begins where `rows[:held]` ends, so each row is in just one set.",
        ],
        [both_errors],
    ),
    "too_good_to_be_true": Solution(
        [
            "The training error falls smoothly, and nearly to 0. So the steps are not too large, "
            "and the network is not too small.",
            "The validation error falls with it, so those labels do belong to their rows.",
            "But a third of them are random, and can only be remembered, never predicted. The "
            "network has trained on them. The answer is a.",
        ]
    ),
}
