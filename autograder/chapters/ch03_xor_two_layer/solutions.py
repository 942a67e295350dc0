"""The worked solutions, and other good ways to write each function."""

import numpy as np

import course_lib
from autograder.checking import Solution
from course_lib._types import Array, Layers
from course_lib.networks.threshold import Region, TwoLayers

from . import mistakes, problems


def predict_in_loops(W: Array, b: Array, v: Array, c: float, X: Array) -> list[int]:
    """One row and one unit at a time, as in the table by hand."""
    outputs = []
    for x in X:
        g = c
        for j in range(len(W)):
            net = sum(W[j][i] * x[i] for i in range(len(x))) + b[j]
            h = 1 if net > 0 else 0
            g += v[j] * h
        outputs.append(1 if g > 0 else 0)
    return outputs


def predict_by_rows(W: Array, b: Array, v: Array, c: float, X: Array) -> Array:
    """For one example the hidden sums are `W @ x + b`, with no transpose."""
    outputs = []
    for x in X:
        h = (W @ x + b > 0).astype(int)
        outputs.append(int(v @ h + c > 0))
    return np.array(outputs)


def xor_from_or_and_nand() -> TwoLayers:
    """Three familiar gates: XOR is the AND of an OR and a NAND."""
    W = np.array([[1, 1], [-1, -1]])
    b = np.array([-0.5, 1.5])
    return W, b, np.array([1, 1]), -1.5


def xor_by_counting() -> TwoLayers:
    """At least one input, but not two: the idea carries over to the parity of more bits."""
    return np.ones((2, 2)), np.array([-0.5, -1.5]), np.array([1, -1]), -0.5


def detectors_in_a_loop(X: Array, t: Array) -> TwoLayers:
    """One detector at a time, as in the proof."""
    W, b = [], []
    for row, target in zip(X, t):
        if target == 1:
            W.append([1 if bit == 1 else -1 for bit in row])
            b.append(0.5 - sum(row))
    return np.array(W), np.array(b), np.ones(len(W)), -0.5


def a_detector_for_every_row(X: Array, t: Array) -> TwoLayers:
    """The hidden layer suits every table, and the output's weights are the targets themselves."""
    return np.where(X == 1, 1, -1), 0.5 - np.sum(X, axis=1), t, -0.5


def union_in_a_loop(regions: list[Region]) -> Layers:
    """A running `start` shows which columns belong to each region."""
    W1 = np.vstack([W for W, b in regions])
    b1 = np.concatenate([b for W, b in regions])
    W2, b2 = np.zeros((len(regions), len(b1))), np.zeros(len(regions))
    start = 0
    for r, (_, b) in enumerate(regions):
        W2[r, start : start + len(b)] = 1
        b2[r] = 0.5 - len(b)
        start += len(b)
    return [(W1, b1), (W2, b2), (np.ones((1, len(regions))), np.array([-0.5]))]


def union_by_owners(regions: list[Region]) -> Layers:
    """Plain lists. Each side notes its region, so no columns need counting."""
    W1, b1, owners = [], [], []
    for r, (W, b) in enumerate(regions):
        for i in range(len(b)):
            W1.append(W[i])
            b1.append(b[i])
            owners.append(r)
    W2 = [[1 if owner == r else 0 for owner in owners] for r in range(len(regions))]
    b2 = [0.5 - sum(row) for row in W2]
    return [
        (np.array(W1), np.array(b1)),
        (np.array(W2), np.array(b2)),
        (np.array([[1] * len(regions)]), np.array([-0.5])),
    ]


def half_space_from_the_midpoint(p: Array, q: Array) -> tuple[Array, float]:
    """No algebra: w points from q to p, and the boundary goes through the point half-way."""
    w = p - q
    return w, -np.dot(w, (p + q) / 2)


def half_space_in_a_loop(p: Array, q: Array) -> tuple[list[float], float]:
    """One coordinate at a time, straight from the expansion, with nothing halved."""
    w, b = [], 0.0
    for i in range(len(p)):
        w.append(2 * (p[i] - q[i]))
        b += q[i] ** 2 - p[i] ** 2
    return w, b


def fence_from_the_parts(X: Array, t: Array) -> Layers:
    regions = []
    for p in X[t == 1]:
        sides = [course_lib.networks.closer_half_space(p, q) for q in X[t == 0]]
        regions.append((np.array([w for w, b in sides]), np.array([b for w, b in sides])))
    return course_lib.networks.union_layers(regions)


def fence_by_broadcasting(X: Array, t: Array) -> Layers:
    """Broadcasting makes all the sides of a region at once."""
    Q = X[t == 0]
    regions = [(p - Q, (np.sum(Q**2, axis=1) - p @ p) / 2) for p in X[t == 1]]
    return course_lib.networks.union_layers(regions)


SOLUTIONS = {
    "beyond_one_unit": Solution(
        [
            "In a and b one corner differs from the other three, and a line can cut a corner off. "
            "In d the line x₂ = ½ will do.",
            "In c the 1s lie on one diagonal and the 0s on the other. That is XOR with the classes "
            "swapped, and a line that parted them would part XOR's too. The answer is c.",
        ]
    ),
    "xor_table": Solution(
        [
            "Row B has x₁ + x₂ = 1. So g₁ = 1 − 0.5 = 0.5 and h₁ = 1, while g₂ = 1 − 1.5 = −0.5 "
            "and h₂ = 0.",
            "The output unit sees only h₁ and h₂: g = 1 − 2·0 − 0.5 = 0.5, so o = 1.",
            "Row D has x₁ + x₂ = 2. So g₁ = 1.5 and h₁ = 1, while g₂ = 0.5 and h₂ = 1.",
            "Now the AND unit overrules the OR unit: g = 1 − 2·1 − 0.5 = −1.5, so o = 0.",
        ]
    ),
    "two_layer_predict": Solution(
        [
            "Examples are rows of `X` and units are rows of `W`. So it takes `W.T` for the inputs "
            "to meet, and `G` has a sum for each example and hidden unit.",
            "The hidden sums become 0 or 1 before they go on. Without that threshold, the two "
            "layers would collapse into one unit.",
            "The output unit takes the rows of `H` as its inputs, and has a bias and a threshold "
            "of its own. Both tests are strict, because a tie doesn't fire.",
        ],
        [mistakes.two_layer_predict, predict_in_loops, predict_by_rows],
    ),
    "xor_weights": Solution(
        [
            "XOR is (x₁ and not x₂) or (x₂ and not x₁). Each bracket is a single corner, so one "
            "unit can detect it.",
            "x₁ − x₂ is 1 on row C, and at most 0 on the others. With the bias −0.5, the first "
            "unit fires on C alone. Its mirror image fires on B alone.",
            "The output is their OR. With weights of 1 and the bias −0.5, one firing is enough.",
        ],
        [mistakes.xor_weights, xor_from_or_and_nand, xor_by_counting],
    ),
    "linear_hidden_units": Solution(
        [
            "Put h = Wx + b into the output's sum: v·(Wx + b) + c = (Wᵀv)·x + (v·b + c).",
            "That is one unit, with the weights Wᵀv and the bias v·b + c, however many hidden "
            "units there are.",
            "And with W the identity and b = 0, it can be any unit at all. So the network "
            "computes exactly what one threshold unit can.",
        ]
    ),
    "truth_table_weights": Solution(
        [
            "The function is 1 when the input is one of the rows with t = 1. So each of those "
            "gets a detector, and the other rows need nothing.",
            "With +1 for the row's 1s and −1 for its 0s, the row itself scores its number of 1s. "
            "Every bit that differs costs 1.",
            "So the threshold goes ½ below that score, and the bias is ½ minus the number of 1s. "
            "It differs from row to row.",
            "At most one detector fires, and one must be enough. So the output is an OR: weights "
            "of 1, and the bias −½.",
        ],
        [mistakes.truth_table_weights, detectors_in_a_loop, a_detector_for_every_row],
    ),
    "parity_detectors": Solution(
        [
            "There is a detector for each row with t = 1, and 10 bits make 2¹⁰ = 1,024 rows.",
            "Flipping the last bit pairs each odd row with an even one. So half of them are odd: "
            "512.",
        ]
    ),
    "and_bias": Solution(
        [
            "Inside the pentagon all five units fire, and the weighted sum is 5. Just outside, one "
            "side fails, and it is 4.",
            "Equal room puts the threshold half-way, at 4.5. The bias is minus the threshold, "
            "−4.5, and the two sums become +0.5 and −0.5.",
        ]
    ),
    "union_layers": Solution(
        [
            "Each side of each region is already a unit. So layer 1 is all their rows, one below "
            "another.",
            "A region's unit must hear only its own sides. The identity matrix has a column for "
            "each region, and repeating that column once for each side puts the 1s in place.",
            "An AND of k sides must fire at k and not at k − 1, so its bias is ½ − k.",
            "One region is enough for the union, so layer 3 is an OR. It is a layer like the "
            "others, so its `W` is a matrix of one row, and its `b` a vector.",
        ],
        [mistakes.union_layers, union_in_a_loop, union_by_owners],
    ),
    "threshold_nudge": Solution(
        [
            "The nudge takes g₂ from −0.65 to −0.66 at A, from 0.35 to 0.34 at B and C, and from "
            "1.35 to 1.34 at D.",
            "None of these crosses 0, so h₂ is as before on every row, and so is the output. E "
            "stays exactly 1: the answer is d.",
        ]
    ),
    "closer_half_space": Solution(
        [
            "Multiply out ‖x − p‖² < ‖x − q‖². The x·x cancels, and leaves "
            "−2p·x + p·p < −2q·x + q·q.",
            "A unit tests whether something is above 0, so bring it all to the right: "
            "2(p − q)·x + q·q − p·p > 0.",
            "Halving both parts moves no boundary, and gives w = p − q and b = (q·q − p·p) / 2. "
            "If p = q both are 0, as the task asks.",
        ],
        [mistakes.closer_half_space, half_space_from_the_midpoint, half_space_in_a_loop],
    ),
    "fence_versicolor": Solution(
        [
            "A point belongs to a versicolor p if it is nearer to p than to *every* flower q of "
            "the other species. That is a region, with a side for each q.",
            "Other versicolors get no side, since it doesn't matter which of them is nearest.",
            "The union of the regions is where the nearest training flower is a versicolor. New "
            "flowers tend to lie near their own kind, so the fence works on the test set too.",
        ],
        [fence_from_the_parts, fence_by_broadcasting],
    ),
    "detector_sum": Solution(
        [
            "Put in w = 2r − 1 and b = ½ − Σr. Under one sum, that is ½ − Σ(x − 2rx + r).",
            "A bit is its own square, so x − 2rx + r = x² − 2rx + r² = (x − r)².",
            "That is 1 where the bits differ and 0 where they agree. So the sum is ½ − m.",
        ]
    ),
    "train_output": Solution(
        [
            "Majority is learned, so the perceptron rule is sound. Parity is not, at any width, "
            "which is how a single unit behaves.",
            "The hidden units passed on their sums, `W @ x + b`, and so the two layers collapsed "
            "into one. With their thresholds back, 50 random units are enough.",
        ],
        [problems.train_output_mended],
    ),
    "why_parity_fails": Solution(
        [
            "Majority is learned without a mistake. So the updates go the right way, and the "
            "hidden outputs do differ from row to row.",
            "On parity, 800 units do no better than 50, so it is not a lack of units.",
            "A line separates majority, and none separates parity. The network can do what one "
            "unit can do on the inputs, and no more. The answer is b.",
        ]
    ),
}
