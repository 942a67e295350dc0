"""A plain right answer to each function and table, and the slips that learners make in it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

import course_lib
from autograder.checking import Mistake, Slip, made_in
from autograder.checking.slips import Slipped
from course_lib._types import Array, Layers
from course_lib.networks.threshold import Region, TwoLayers

from . import cases
from .cases import XOR_T, XOR_X, above, predict, read_weights


def two_layer_predict(W: Array, b: Array, v: Array, c: float, X: Array) -> Array:
    G = X @ W.T + b
    H = np.where(G > 0, 1, 0)
    g = H @ v + c
    return np.where(g > 0, 1, 0)


_IN_A_UNIT = [
    Slip("no_threshold", {"np.where(G > 0, 1, 0)": "G"},
         "Your hidden units give their sums, and not 0 or 1. Each has a threshold."),
    Slip("signed_hidden", {"G > 0, 1, 0": "G > 0, 1, -1"},
         "Your result is that of hidden units that give −1 when quiet. In a network they give 0."),
    Slip("signed_output", {"g > 0, 1, 0": "g > 0, 1, -1.0"},
         "Your output is −1 when it doesn't fire. In a network it is 0."),
]  # fmt: skip
_SUBTRACTED = "Your result is what subtracting the bias gives. A bias is added to the sum."
_NO_OUTPUT_BIAS = Slip(
    "no_output_bias",
    {" + c": ""},
    "Your result is that of an output unit with no bias. Its sum is v·h + c.",
)
_TIES = {"G >": "G >=", "g >": "g >="}
TWO_LAYER_PREDICT = made_in(
    two_layer_predict,
    *_IN_A_UNIT,
    Slip("raw_output", {"np.where(g > 0, 1, 0)": "g"},
         "You return the output unit's sum. It has a threshold too."),
    Slip("ties", _TIES, "Your units fire on a sum of exactly 0. They fire only above it."),
    Slip("hidden_tie", {"G >": "G >="},
         "Your hidden units fire on a sum of exactly 0. They fire only above it."),
    Slip("output_tie", {"g >": "g >="},
         "Your output fires on a sum of exactly 0. It fires only above it."),
    Slip("no_transpose", {".T": ""},
         "Your hidden units take their weights from the columns of `W`. Each unit is a *row*."),
    Slip("subtracted", {"+ b": "- b", "+ c": "- c"}, _SUBTRACTED),
    _NO_OUTPUT_BIAS,
    Slip("no_hidden_bias", {" + b": ""},
         "The hidden biases have no effect on your result. The hidden sums are Wx + b."),
)  # fmt: skip


def xor_table() -> dict[str, float]:
    W, b, v, c = course_lib.xor_weights()
    cells: dict[str, float] = {}
    for row, x in [("B", np.array([0, 1])), ("D", np.array([1, 1]))]:
        G = W @ x + b
        H = np.where(G > 0, 1, 0)
        g = H @ v + c
        o = np.where(g > 0, 1, 0)
        values = {"g1": G[0], "h1": H[0], "g2": G[1], "h2": H[1], "g": g, "o": o}
        cells |= {f"{row}_{name}": float(value) for name, value in values.items()}
    return cells


XOR_TABLE = made_in(
    xor_table,
    *_IN_A_UNIT,
    Slip("subtracted", {"+ b": "- b"}, _SUBTRACTED),
    _NO_OUTPUT_BIAS,
    Slip("inputs_again", {"H @": "x @"},
         "That is what g comes to with x₁ and x₂ as its inputs. The output unit sees only h₁ and "
         "h₂."),
)  # fmt: skip


def xor_weights() -> TwoLayers:
    W = np.array([[1, -1], [-1, 1]])
    b = np.array([-0.5, -0.5])
    v = np.array([1, 1])
    c = -0.5
    return W, b, v, c


def _right_with(changes: Mapping[str, str]) -> Callable[..., bool]:
    """Recognises weights that would be right, if the forward pass had these changes."""
    network = Slipped(two_layer_predict, (*changes.items(),))
    return lambda result, X=XOR_X, t=XOR_T: np.array_equal(
        network(*read_weights(result, X.shape[1]), X), t
    )


def _classes_collide(result: Any) -> bool:
    W, b, _, _ = read_weights(result, 2)
    H = above(XOR_X @ W.T + b)
    return bool((H[XOR_T == 1, None] == H[XOR_T == 0]).all(axis=2).any())


def _diagonals_cross(result: Any) -> bool:
    W, b, _, _ = read_weights(result, 2)
    return not np.any((2 * XOR_T - 1) @ above(XOR_X @ W.T + b))


_ON_A_TIE = (
    "Your network would be right if a sum of exactly 0 fired. It doesn't, so raise that unit's "
    "bias a little."
)
XOR_WEIGHTS = [
    Mistake(
        "tie", _ON_A_TIE, lambda: ([[1, 1], [1, 1]], [-1, -2], [1, -2], -1), _right_with(_TIES)
    ),
    Mistake(
        "thresholds",
        "Your network would be right with every bias negated. To fire above ½, the bias is −½.",
        lambda: ([[1, 1], [1, 1]], [0.5, 1.5], [1, -2], 0.5),
        _right_with({"+ b": "- b", "+ c": "- c"}),
    ),
    Mistake(
        "transposed",
        "Your network would be right with `W` transposed. Each *row* holds the weights into one "
        "hidden unit.",
        lambda: ([[1, -1], [1, -1]], [-0.5, 1.5], [1, 1], -1.5),
        _right_with({".T": ""}),
    ),
    Mistake(
        "opposite",
        "Your network computes the opposite of XOR. Try negating `v` and `c`.",
        lambda: ([[1, 1], [1, 1]], [-0.5, -1.5], [-1, 2], 0.5),
        _right_with({"return": "return 1 -"}),
    ),
    Mistake(
        "classes_collide",
        "Your hidden layer sends rows of different targets to one point. No output unit can "
        "part them again.",
        lambda: ([[1, 1]], [-0.5], [1], -0.5),
        _classes_collide,
    ),
    Mistake(
        "xor_again",
        "In your hidden space the classes still lie on crossing diagonals. Make a hidden unit "
        "that depends on both inputs.",
        lambda: ([[1, 0], [0, 1]], [-0.5, -0.5], [1, 1], -0.5),
        _diagonals_cross,
    ),
    Mistake(
        "output_unit",
        "Your hidden layer makes the classes separable, so look at `v` and `c`.",
        lambda: ([[1, 1], [1, 1]], [-0.5, -1.5], [1, 1], -0.5),
        lambda result: not (_classes_collide(result) or _diagonals_cross(result)),
    ),
]


def truth_table_weights(X: Array, t: Array) -> TwoLayers:
    true_rows = X[t == 1]
    W = 2 * true_rows - 1
    b = 0.5 - true_rows.sum(axis=1)
    v = np.ones(len(true_rows))
    c = -0.5
    return W, b, v, c


def _hidden_layer_is_right(result: Any, X: Array, t: Array) -> bool:
    W, b, _, _ = read_weights(result, X.shape[1])
    return np.array_equal((X @ W.T + b > 0).any(axis=1), t)


def _detectors_share_a_bias(result: Any, X: Array, t: Array) -> bool:
    _, b, _, _ = read_weights(result, X.shape[1])
    return bool(len(b) == t.sum() and np.ptp(b) == 0)


TRUTH_TABLE_WEIGHTS = made_in(
    truth_table_weights,
    Slip("tie", {"0.5 - ": "-"}, _ON_A_TIE, _right_with(_TIES)),
    Slip("not_an_or", {"c = -0.5": "c = 0.5 - len(v)"},
         "The OR of your hidden units is right, but your output is not that OR. One firing should "
         "be enough.",
         _hidden_layer_is_right),
    Slip("zeros_ignored", {"2 * true_rows - 1": "true_rows"},
         "No hidden weight of yours is negative, so no unit can insist on a 0. In a detector, "
         "the bits that should be 0 get the weight −1.",
         lambda result, X, t: bool(np.all(read_weights(result, X.shape[1])[0] >= 0))),
    Slip("bias_from_weights", {"true_rows.sum": "W.sum"},
         "Each of your hidden biases is ½ minus the sum of that unit's weights. On its own row, a "
         "detector's sum is the row's number of 1s.",
         lambda result, X, t: np.allclose(np.sum(result[0], axis=1) + result[1], 0.5)),
    Slip("thresholds", {"0.5 - ": "-0.5 + "},
         "Your hidden layer would work with its biases negated. A bias is added to the sum, so it "
         "is *minus* the threshold.",
         _right_with({"+ b": "- b", "+ c": "- abs(c)"})),
    Slip("every_row", {"[t == 1]": ""},
         "Your network fires on every row. It should fire only on those with t = 1.",
         lambda result, X, t: all(predict(*read_weights(result, X.shape[1]), X))),
    Slip("one_bias", {"true_rows.sum": "np.ones_like(W).sum"},
         "All your hidden units have the same bias. Check it: a detector's bias comes from its own "
         "row's number of 1s.",
         _detectors_share_a_bias),
)  # fmt: skip


def union_layers(regions: list[Region]) -> Layers:
    sides = np.array([len(b) for _, b in regions])
    W1 = np.vstack([W for W, _ in regions])
    b1 = np.concatenate([b for _, b in regions])
    W2 = np.repeat(np.eye(len(regions)), sides, axis=1)
    b2 = 0.5 - sides
    W3 = np.ones((1, len(regions)))
    b3 = np.array([-0.5])
    return [(W1, b1), (W2, b2), (W3, b3)]


def _acts_as(**logic: Any) -> Callable[..., bool]:
    """Recognises a network that combines the half-spaces by other logic."""
    return lambda result, regions: np.array_equal(
        cases.fires(result, X := cases.probes(regions)), cases.in_union(regions, X, **logic)
    )


def _on_a_tie(result: Any, regions: list[Region]) -> bool:
    first, *later = result
    return cases.wrong_point([first, *((W, np.add(b, 1e-9)) for W, b in later)], regions) is None


def _regions_share_a_bias(result: Any, regions: list[Region]) -> bool:
    biases, sides = result[1][1], [len(b) for _, b in regions]
    return bool(len(biases) == len(regions) and np.ptp(biases) == 0 < np.ptp(sides))


UNION_LAYERS = made_in(
    union_layers,
    Slip("tie", {"0.5 - ": "0.0 - "}, _ON_A_TIE, _on_a_tie),
    Slip("every_side", {"(W2,": "(np.ones_like(W2),"},
         "Each unit in your second layer hears the whole first layer. A region's unit should give "
         "the others' sides the weight 0.",
         lambda result, regions: len(regions) > 1 and all(np.ravel(result[1][0]))),
    Slip("or_of_sides", {"- sides": "- np.ones_like(sides)"},
         "Your network fires wherever *any* one side holds. A region needs all of its sides.",
         _acts_as(sides=np.any)),
    Slip("and_of_regions", {"[-0.5]": "[0.5 - len(regions)]"},
         "Your network fires only on points that lie in *every* region. A union needs only one.",
         _acts_as(union=np.all)),
    Slip("same_columns", {"(W2,": "(np.sort(W2)[:, ::-1],"},
         "Each unit in your second layer has a weight in column 0. Check that a region's 1s start "
         "where those of the one before end.",
         lambda result, regions: len(regions) > 1 and all(row[0] for row in result[1][0])),
    Slip("one_bias", {"b2)": "np.full(len(b2), b2[0]))"},
         "All the units in your second layer have the same bias. Check it: the regions differ in "
         "their number of sides.",
         _regions_share_a_bias),
)  # fmt: skip


def closer_half_space(p: Array, q: Array) -> tuple[Array, float]:
    w = p - q
    b = (q @ q - p @ p) / 2
    return w, b


_HALF_SPACE_SLIPS = made_in(
    closer_half_space,
    Slip("flipped", {"p: Array, q": "q: Array, p"},
         "That is the half-space nearer to q. Negate both w and b."),
    Slip("lost_two", {" / 2": ""},
         "Your b is twice the size that goes with your w. Follow the 2 of the cross term, −2p·x."),
    Slip("bias_sign", {"q @ q - p @ p": "p @ p - q @ q"},
         "Your bias has the wrong sign for your w. Half-way between p and q, w·x + b must be 0."),
    Slip("no_bias", {"w, b": "w, 0.0"},
         "Your boundary goes through the origin. It should go half-way between p and q."),
    Slip("lengths", {"q @ q": "np.linalg.norm(q)", "p @ p": "np.linalg.norm(p)"},
         "Your bias is what the lengths of p and q give. The expansion has their squares."),
)  # fmt: skip
CLOSER_HALF_SPACE = [replace(m, recognise=cases.same_half_space(m.code)) for m in _HALF_SPACE_SLIPS]
