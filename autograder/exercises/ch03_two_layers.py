"""Chapter 03, two layers: XOR's table, the forward pass, XOR's weights and any truth table."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from autograder.chapters.common.draw import shapes
from autograder.checking import Choice, Example, Function, Mistake, Number, Table
from autograder.checking.values import WrongForm, numbers
from course_lib import datasets
from course_lib._types import Array
from course_lib.networks import boolean_inputs, truth_table_weights, two_layer_predict, xor_weights
from course_lib.networks.threshold import TwoLayers

Cases = Iterator[tuple[Any, ...]]
Unit = Callable[[Array], Array]
_X, _T = datasets.xor()


def _above(net: Array) -> Array:
    return (net > 0) * 1.0


def _at_least(net: Array) -> Array:
    return (net >= 0) * 1.0


def _signs(net: Array) -> Array:
    return 2 * _above(net) - 1


def _network_of(hidden: Unit = _above, output: Unit = _above) -> Callable[..., Array]:
    """`two_layer_predict`, with other kinds of unit."""
    return lambda W, b, v, c, X: output(hidden(X @ W.T + b) @ v + c)


_predict = _network_of()


def _table(hidden: Unit = _above, output: Unit = _above, **changed: Any) -> dict[str, float]:
    W, b, v, c = (changed.get(name, value) for name, value in zip("Wbvc", xor_weights()))
    cells: dict[str, float] = {}
    for row, x in (("B", _X[1]), ("D", _X[3])):
        (g1, g2), (h1, h2) = W @ x + b, hidden(W @ x + b)
        g = v @ [h1, h2] + c
        values = {"g1": g1, "h1": h1, "g2": g2, "h2": h2, "g": g, "o": output(g)}
        cells |= {f"{row}_{name}": float(value) for name, value in values.items()}
    return cells


_NO_THRESHOLD = "You pass the hidden sums on as they are. Each is first turned into 0 or 1."
_SIGNED = "Your hidden units give −1 when they don't fire. In a network they give 0."
_SIGNED_OUTPUT = "Your output is −1 when it doesn't fire. In a network it is 0."
_SUBTRACTED = "You subtract the bias, as if it were a threshold. A bias is added."
_NO_OUTPUT_BIAS = "Your output unit has lost its bias, c."

_XOR_TABLE = Table(
    name="xor_table",
    cells=_table,
    digits=1,
    slack=0.5,
    hints=[
        "Each g is a weighted sum plus a bias. Each h, and o, is 1 if its g is above 0, or else 0.",
        "The output unit never sees x. Its sum is g = h₁ − 2h₂ − 0.5.",
    ],
    mistakes=[
        Mistake("no_threshold", _NO_THRESHOLD, lambda: _table(hidden=lambda net: net)),
        Mistake("signed_hidden", _SIGNED, lambda: _table(hidden=_signs)),
        Mistake("signed_output", _SIGNED_OUTPUT, lambda: _table(output=_signs)),
        Mistake("subtracted", _SUBTRACTED, lambda: _table(b=np.array([0.5, 1.5]))),
        Mistake("no_output_bias", _NO_OUTPUT_BIAS, lambda: _table(c=0)),
        Mistake(
            "inputs_again",
            "You put x₁ and x₂ into g. The output unit sees only h₁ and h₂.",
            lambda: _table() | {"B_g": _X[1] @ [1, -2] - 0.5, "B_o": 0},
        ),
    ],
    insight="At D, the weight −2 lets the second unit overrule the first.",
)


def _predict_cases(rng: np.random.Generator) -> Cases:
    for units, inputs in shapes(rng, 16):
        W, v = rng.integers(-3, 4, (units, inputs)), rng.choice([-2, -1, 1, 2], units)
        X = rng.integers(-4, 5, (int(rng.integers(7, 13)), inputs)) / 2
        b = np.where(rng.random(units) < 0.5, -W @ X[0], rng.integers(-4, 5, units) / 2)
        # The output's sum is 0 or ±½ on one row, so that ties and both answers are common.
        c = -float(_above(W @ X[1] + b) @ v) + rng.choice([-0.5, 0, 0, 0.5])
        yield W, b, v, c, X


_TWO_LAYER_PREDICT = Function(
    name="two_layer_predict",
    reference=two_layer_predict,
    examples=[
        Example((*xor_weights(), _X), "XOR", [f"row {name}" for name in "ABCD"]),
        Example((np.ones((1, 1)), -np.ones(1), np.ones(1), -0.5, np.array([[1.0], [2.0]]))),
        Example((np.ones((1, 1)), -np.ones(1), np.ones(1), 0.0, np.array([[0.0], [2.0]]))),
        Example((*xor_weights(), _X[1:2])),
    ],
    cases=_predict_cases,
    hints=[
        "Go a layer at a time. The hidden sums of all the rows are `X @ W.T + b`, as in chapter 00.",
        "`np.where(sums > 0, 1, 0)` turns sums into outputs. Call the result `H`.",
        "`H @ v + c` is the output unit's sum for each row. Threshold that too.",
    ],
    mistakes=[
        Mistake("no_threshold", _NO_THRESHOLD, _network_of(hidden=lambda net: net)),
        Mistake("signed_hidden", _SIGNED, _network_of(hidden=_signs)),
        Mistake("signed_output", _SIGNED_OUTPUT, _network_of(output=_signs)),
        Mistake(
            "raw_output",
            "You return the output unit's sum. It has a threshold too.",
            _network_of(output=lambda net: net),
        ),
        Mistake(
            "ties",
            "Your units fire on a sum of exactly 0. They fire only above it.",
            _network_of(_at_least, _at_least),
        ),
        Mistake(
            "hidden_tie",
            "Your hidden units fire on a sum of exactly 0. They fire only above it.",
            _network_of(hidden=_at_least),
        ),
        Mistake(
            "output_tie",
            "Your output fires on a sum of exactly 0. It fires only above it.",
            _network_of(output=_at_least),
        ),
        Mistake(
            "no_transpose",
            "You read `W` by columns. Each *row* of `W` is one hidden unit.",
            lambda W, b, v, c, X: _predict(W.T, b, v, c, X),
        ),
        Mistake("subtracted", _SUBTRACTED, lambda W, b, v, c, X: _predict(W, -b, v, -c, X)),
        Mistake("no_output_bias", _NO_OUTPUT_BIAS, lambda W, b, v, c, X: _predict(W, b, v, 0, X)),
        Mistake(
            "no_hidden_bias",
            "Your hidden units have lost their biases, b.",
            lambda W, b, v, c, X: _predict(W, 0, v, c, X),
        ),
    ],
)


def _read(result: Any, inputs: int) -> TwoLayers:
    if not isinstance(result, list | tuple) or len(result) != 4:
        raise WrongForm("Your result should hold four items: `(W, b, v, c)`.")
    W, b, v, c = (numbers(part, f"`{name}`") for part, name in zip(result, "Wbvc"))
    if b.ndim != 1 or W.shape != (len(b), inputs) or v.shape != b.shape or c.size != 1:
        raise WrongForm(
            f"With h hidden units, `W` needs shape (h, {inputs}), `b` and `v` shape (h,), and `c` is "
            f"a number. Yours have shapes {W.shape}, {b.shape}, {v.shape} and {c.shape}."
        )
    return W, b, v, c.item()


def _wrong_row(result: Any, X: Array = _X, t: Array = _T) -> str | None:
    """What the network does on the first row that it gets wrong."""
    W, b, v, c = _read(result, X.shape[1])
    for x, target, o in zip(X, t, _predict(W, b, v, c, X)):
        if o != target:
            h = _above(W @ x + b)
            fired = f"give {h.astype(int).tolist()}" if len(h) <= 8 else f"have {h.sum():g} firing"
            return (
                f"For x = {x.astype(int).tolist()} your hidden units {fired}, so the output's sum "
                f"is {v @ h + c:g} and o = {o:g}. The target is {target:g}."
            )
    return None


def _right_with(network: Callable[..., Array]) -> Callable[..., bool]:
    """Recognises weights that would be right, if `network` were how they are run."""
    return lambda result, X=_X, t=_T: np.array_equal(network(*_read(result, X.shape[1]), X), t)


def _classes_collide(result: Any) -> bool:
    W, b, _, _ = _read(result, 2)
    H = _above(_X @ W.T + b)
    return bool((H[_T == 1, None] == H[_T == 0]).all(axis=2).any())


def _diagonals_cross(result: Any) -> bool:
    W, b, _, _ = _read(result, 2)
    return not np.any((2 * _T - 1) @ _above(_X @ W.T + b))


_ON_A_TIE = "You count on a sum of exactly 0 to fire, and it doesn't. Raise that bias by ½."

_XOR_WEIGHTS = Function(
    name="xor_weights",
    reference=xor_weights,
    examples=[Example(())],
    verify=_wrong_row,
    measure=lambda result: "Your network computes XOR on all four rows.",
    hints=[
        "Say XOR in words with AND, OR and NOT. Give each bracket of your sentence a hidden unit.",
        "One way: (x₁ and not x₂) or (x₂ and not x₁). For “not”, use a negative weight.",
        "x₁ − x₂ − 0.5 is above 0 on row C alone. Make its mirror image, and OR the two.",
    ],
    mistakes=[
        Mistake(
            "tie",
            _ON_A_TIE,
            lambda: ([[1, 1], [1, 1]], [-1, -2], [1, -2], -1),
            _right_with(_network_of(_at_least, _at_least)),
        ),
        Mistake(
            "thresholds",
            "Your biases have the sign of thresholds. To fire above ½, the bias is −½.",
            lambda: ([[1, 1], [1, 1]], [0.5, 1.5], [1, -2], 0.5),
            _right_with(lambda W, b, v, c, X: _predict(W, -b, v, -c, X)),
        ),
        Mistake(
            "transposed",
            "Your `W` is transposed. Each *row* holds the weights into one hidden unit.",
            lambda: ([[1, -1], [1, -1]], [-0.5, 1.5], [1, 1], -1.5),
            _right_with(lambda W, b, v, c, X: _predict(W.T, b, v, c, X)),
        ),
        Mistake(
            "opposite",
            "Your network computes the opposite of XOR. Negate `v` and `c`.",
            lambda: ([[1, 1], [1, 1]], [-0.5, -1.5], [-1, 2], 0.5),
            _right_with(lambda *arguments: 1 - _predict(*arguments)),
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
            lambda result: not _classes_collide(result),
        ),
    ],
)


def _table_cases(rng: np.random.Generator) -> Cases:
    for bits in (1, 2, 2, 3, 3, 3, 4, 4, 5, 6):
        X = rng.permutation(boolean_inputs(bits))
        yield X, np.arange(len(X)) < rng.integers(1, len(X))
    X = boolean_inputs(3)
    yield from ((X, t) for t in (X.sum(axis=1) == 0, X.sum(axis=1) % 2, np.ones(8)))


def _detectors(
    W: Unit = lambda true: 2 * true - 1,
    b: Unit = lambda true: 0.5 - true.sum(axis=1),
    c: Callable[[Array], float] = lambda true: -0.5,
) -> Callable[[Array, Array], TwoLayers]:
    """The usual construction, unless W, b or c is made otherwise from the rows with t = 1."""
    return lambda X, t: (W(true := X[t == 1]), b(true), np.ones(len(true)), c(true))


def _hidden_layer_is_right(result: Any, X: Array, t: Array) -> bool:
    W, b, _, _ = _read(result, X.shape[1])
    return np.array_equal((X @ W.T + b > 0).any(axis=1), t)


_TRUTH_TABLE_WEIGHTS = Function(
    name="truth_table_weights",
    reference=truth_table_weights,
    examples=[Example((_X, _T)), Example((_X, 1 - _T))],
    cases=_table_cases,
    verify=_wrong_row,
    hints=[
        "`X[t == 1]` holds the rows that need a detector. Each becomes one row of `W`.",
        "`2 * row - 1` turns 1 into +1 and 0 into −1. Each detector's bias depends on its own row.",
        "The bias is ½ minus the number of 1s in the row. The output is an OR: weights 1, bias −½.",
    ],
    mistakes=[
        Mistake(
            "tie",
            _ON_A_TIE,
            _detectors(b=lambda true: -true.sum(axis=1)),
            _right_with(_network_of(_at_least, _at_least)),
        ),
        Mistake(
            "not_an_or",
            "Your detectors are right, but your output is not their OR. One firing is enough.",
            _detectors(c=lambda true: 0.5 - len(true)),
            _hidden_layer_is_right,
        ),
        Mistake(
            "zeros_ignored",
            "Your detectors ignore the bits that should be 0. Give those the weight −1.",
            _detectors(W=lambda true: true),
            lambda result, X, t: bool(np.all(_read(result, X.shape[1])[0] >= 0)),
        ),
        Mistake(
            "bias_from_weights",
            "Your biases count the −1s too. On its own row, a detector's sum is its number of 1s.",
            _detectors(b=lambda true: 0.5 - (2 * true - 1).sum(axis=1)),
            lambda result, X, t: np.allclose(np.sum(result[0], axis=1) + result[1], 0.5),
        ),
        Mistake(
            "thresholds",
            "Your hidden biases have the sign of thresholds. They are added to the sum.",
            _detectors(b=lambda true: true.sum(axis=1) - 0.5),
            _right_with(lambda W, b, v, c, X: _predict(W, -b, v, -abs(c), X)),
        ),
        Mistake(
            "every_row",
            "Your network fires on every row. Only rows with t = 1 may reach the output.",
            lambda X, t: _detectors()(X, np.ones(len(X))),
            lambda result, X, t: all(_predict(*_read(result, X.shape[1]), X)),
        ),
        Mistake(
            "one_bias",
            "All your detectors have one bias. Each needs its own, from its row's number of 1s.",
            _detectors(b=lambda true: np.full(len(true), 0.5 - true.shape[1])),
            lambda result, X, t: np.ptp(_read(result, X.shape[1])[1]) == 0,
        ),
    ],
)

_QUESTIONS = [
    Choice(
        name="beyond_one_unit",
        right="c",
        wrong={
            "a": (
                "negation",
                "One corner is 0, and a line can cut a corner off. Weights may be negative.",
            ),
            "b": ("asymmetry", "Only (1, 0) has the target 1, and a line can cut one corner off."),
            "d": ("ignored_input", "A weight of 0 ignores an input. Try a horizontal line."),
        },
        hints=["Mark each function's 1s on the square. Which has them on a diagonal?"],
        insight="It is XOR with the classes swapped.",
    ),
    Choice(
        name="linear_hidden_units",
        right="b",
        wrong={
            "a": (
                "depth_is_enough",
                "Put h = Wx + b into v·h + c, and multiply out. What is left?",
            ),
            "c": (
                "width_is_enough",
                "Add up a thousand linear functions of x. What kind is the sum?",
            ),
            "d": (
                "nothing_at_all",
                "With W the identity and b = 0, the output unit sees x itself.",
            ),
        },
        hints=["Write the output's sum, v·h + c, in terms of x."],
    ),
    Number(
        name="parity_detectors",
        value=lambda: np.sum(boolean_inputs(10).sum(axis=1) % 2),
        digits=0,
        hints=["Count the table's rows. What does flipping the last bit do to a row's target?"],
        mistakes=[
            Mistake(
                "all_rows", "That is every row. Only those with t = 1 get a unit.", lambda: 1024
            ),
            Mistake(
                "one_each_bit", "The construction has a unit for a row, not a bit.", lambda: 10
            ),
            Mistake("odd_counts", "There are five odd counts, but many rows have each.", lambda: 5),
        ],
        insight="Each further bit doubles it.",
    ),
    Choice(
        name="threshold_nudge",
        right="d",
        wrong={
            "a": (
                "nearer_is_better",
                "Nearer is not enough. Does h₂ change on any of the four rows?",
            ),
            "b": ("further_is_worse", "E depends only on the outputs. Does any of them change?"),
            "c": ("jumps_at_once", "At B and C the sum g₂ is 0.35 now. How far must it fall?"),
        },
        hints=["Work out g₂ and h₂ for each row, before the nudge and after it."],
    ),
]

EXERCISES = [_XOR_TABLE, _TWO_LAYER_PREDICT, _XOR_WEIGHTS, _TRUTH_TABLE_WEIGHTS, *_QUESTIONS]
