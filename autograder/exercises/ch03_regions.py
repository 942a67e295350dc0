"""Chapter 03, three layers: unions of regions, the line between two points, and a fence of irises."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np

from autograder.chapters.common.draw import signed
from autograder.chapters.common.layers import read_layers
from autograder.checking import Example, Function, Mistake, Number
from autograder.checking.values import WrongForm, close, numbers
from course_lib import datasets
from course_lib._types import Array, Layers
from course_lib.networks import closer_half_space, threshold_forward, union_layers
from course_lib.networks.threshold import Region

Cases = Iterator[tuple[Any, ...]]
TARGET = 0.9


def _fires(result: Any, X: Array) -> Array:
    return threshold_forward(read_layers(result, X.shape[1], 1), X)[-1][:, 0] == 1


def _probes(regions: list[Region]) -> Array:
    """A lattice around the origin, nearest points first. Some lie exactly on the regions' sides."""
    inputs = regions[0][0].shape[1]
    X = np.array(list(product(np.arange(-5, 5.5, 0.5 if inputs < 3 else 1), repeat=inputs)))
    return X[np.argsort(np.abs(X).sum(axis=1), kind="stable")]


def _inside(regions: list[Region], X: Array, sides: Any = np.all, union: Any = np.any) -> Array:
    return union([sides(X @ W.T + b > 0, axis=1) for W, b in regions], axis=0)


def _wrong_point(result: Any, regions: list[Region]) -> str | None:
    X = _probes(regions)
    inside = _inside(regions, X)
    for n in np.flatnonzero(_fires(result, X) != inside):
        fault = (
            "in the union, but your network gives 0" if inside[n] else "in no region, but it fires"
        )
        return f"The point {X[n].tolist()} is {fault}."
    return None


def _union_cases(rng: np.random.Generator) -> Cases:
    shapes = [(2, [3]), (2, [2, 2]), (2, [3, 1]), (1, [1, 2, 2]), (2, [2, 5, 3]), (3, [4, 2, 3, 5])]
    for inputs, sides in 2 * shapes:
        Ws = [rng.choice([-2, -1, 1, 2], (count, inputs)) for count in sides]
        yield ([(W, rng.integers(1, 4, len(W)) - W @ rng.integers(-3, 4, inputs)) for W in Ws],)


def _union_with(layer: int, change: Callable[[Array, Array], tuple[Array, Array]]) -> Any:
    """The usual construction, with one layer's (W, b) changed."""

    def build(regions: list[Region]) -> Layers:
        owners = [r for r, (_, b) in enumerate(regions) for _ in b]
        half_spaces = np.vstack([W for W, _ in regions]), np.hstack([b for _, b in regions])
        ands = np.eye(len(regions))[:, owners], 0.5 - np.bincount(owners)
        layers = [half_spaces, ands, (np.ones((1, len(regions))), np.array([-0.5]))]
        layers[layer] = change(*layers[layer])
        return layers

    return build


def _acts_as(**logic: Any) -> Callable[..., bool]:
    """Recognises a network that combines the half-spaces by other logic."""
    return lambda result, regions: np.array_equal(
        _fires(result, X := _probes(regions)), _inside(regions, X, **logic)
    )


def _on_a_tie(result: Any, regions: list[Region]) -> bool:
    first, *later = result
    return _wrong_point([first, *((W, np.add(b, 1e-9)) for W, b in later)], regions) is None


_UNION_LAYERS = Function(
    name="union_layers",
    reference=union_layers,
    examples=[
        Example(
            ([(np.array([[1.0], [-1]]), np.array([0.0, 1])), (np.ones((1, 1)), np.array([-3.0]))],)
        )
    ],
    cases=_union_cases,
    verify=_wrong_point,
    hints=[
        "Layer 1 is all the regions' rows, one below another: `np.vstack` and `np.concatenate`.",
        "Start layer 2 as zeros, with a row for each region and a column for each half-space.",
        "Keep a running `start`. A region with k sides gets 1s in the columns `start : start + k`, "
        "and the bias ½ − k. Layer 3 is one row of 1s, with the bias `[-0.5]`.",
    ],
    mistakes=[
        Mistake(
            "tie",
            "You count on a sum of exactly 0 to fire, and it doesn't. Raise that bias by ½.",
            _union_with(1, lambda W, b: (W, b - 0.5)),
            _on_a_tie,
        ),
        Mistake(
            "every_side",
            "Each region's unit hears all the half-spaces. Give the others' sides the weight 0.",
            _union_with(1, lambda W, b: (np.ones_like(W), b)),
            lambda result, regions: len(regions) > 1 and all(np.ravel(result[1][0])),
        ),
        Mistake(
            "or_of_sides",
            "Your second layer fires when *any* side holds. A region needs all of them.",
            _union_with(1, lambda W, b: (W, np.full(len(b), -0.5))),
            _acts_as(sides=np.any),
        ),
        Mistake(
            "and_of_regions",
            "Your output needs *every* region to fire. A union needs only one.",
            _union_with(2, lambda W, b: (W, 0.5 - W.sum(axis=1))),
            _acts_as(union=np.all),
        ),
        Mistake(
            "same_columns",
            "Every region's 1s start in column 0. Move on by each region's number of sides.",
            _union_with(1, lambda W, b: (np.sort(W)[:, ::-1], b)),
            lambda result, regions: len(regions) > 1 and all(row[0] for row in result[1][0]),
        ),
        Mistake(
            "one_bias",
            "All your regions have one bias. Each needs its own, from its number of sides.",
            _union_with(1, lambda W, b: (W, np.full(len(b), b[0]))),
            lambda result, regions: (
                np.ptp(result[1][1]) == 0 < np.ptp([len(b) for _, b in regions])
            ),
        ),
    ],
)


def _direction(result: Any, inputs: int) -> Array:
    """(w, b) as one vector of length 1, since any positive multiple is the same half-space."""
    if not isinstance(result, list | tuple) or len(result) != 2:
        raise WrongForm("Your result should hold two items: `(w, b)`.")
    w, b = numbers(result[0], "`w`"), numbers(result[1], "`b`")
    if w.shape != (inputs,) or b.size != 1:
        raise WrongForm(
            f"`w` needs shape ({inputs},) and `b` is a number. Yours have {w.shape} and {b.shape}."
        )
    return np.append(w, b) / np.linalg.norm(np.append(w, b))


def _same_half_space(code: Callable[..., Any]) -> Callable[..., bool]:
    return lambda result, p, q: bool(
        close(_direction(result, len(p)), _direction(code(p, q), len(p))).all()
    )


def _wrong_side(result: Any, p: Array, q: Array) -> str | None:
    if np.array_equal(p, q):  # no x is nearer to either
        nowhere = not np.any(result[0]) and result[1] <= 0
        return None if nowhere else "When p = q no point is nearer to p, so `w` and `b` are 0."
    if _same_half_space(closer_half_space)(result, p, q):
        return None
    at_p, half_way, at_q = (np.dot(result[0], x) + np.sum(result[1]) for x in (p, (p + q) / 2, q))
    return (
        f"Your w·x + b is {at_p:g} at p, {half_way:g} half-way and {at_q:g} at q. It should be "
        "positive, 0 and negative, with w pointing straight from q to p."
    )


def _slipped(id: str, message: str, code: Callable[..., Any]) -> Mistake:
    return Mistake(id, message, code, _same_half_space(code))


_CLOSER_HALF_SPACE = Function(
    name="closer_half_space",
    reference=closer_half_space,
    examples=[
        Example((np.array([3.0, 1.0]), np.array([1.0, 1.0]))),
        Example((np.array([2.0, 1.0]), np.array([2.0, 1.0]))),
    ],
    cases=lambda rng: [(signed(rng, n), signed(rng, n) + 0.05) for n in (1, 2, 2, 2, 3, 3, 4, 7)],
    verify=_wrong_side,
    hints=[
        "Expand both sides of ‖x − p‖² < ‖x − q‖², with ‖x − p‖² = x·x − 2p·x + p·p.",
        "The x·x cancels. Bring the rest to the right: w is what multiplies x, and b is what is left.",
    ],
    mistakes=[
        _slipped(
            "flipped",
            "That is the half-space nearer to q. Negate both w and b.",
            lambda p, q: (q - p, (p @ p - q @ q) / 2),
        ),
        _slipped(
            "lost_two",
            "You have lost a factor of 2 between w and b. The cross term is −2p·x.",
            lambda p, q: (p - q, q @ q - p @ p),
        ),
        _slipped(
            "bias_sign",
            "Your bias has the wrong sign. Both p·p and q·q cross to the same side.",
            lambda p, q: (p - q, (p @ p - q @ q) / 2),
        ),
        _slipped(
            "no_bias",
            "Your boundary goes through the origin. It should go half-way between p and q.",
            lambda p, q: (p - q, 0.0),
        ),
        _slipped(
            "lengths",
            "Your bias uses the lengths of p and q. The expansion has their squares.",
            lambda p, q: (p - q, (np.linalg.norm(q) - np.linalg.norm(p)) / 2),
        ),
    ],
)


def _regions(inside: Array, outside: Array) -> list[Region]:
    sides = ([closer_half_space(p, q) for q in outside] for p in inside)
    return [(np.array([w for w, _ in own]), np.array([b for _, b in own])) for own in sides]


def fence_versicolor(X: Array, t: Array) -> Layers:
    return union_layers(_regions(X[t == 1], X[t == 0]))


def _on_the_test_set(result: Any) -> tuple[Array, Array]:
    """Where the network fires, and where it should."""
    irises = datasets.versicolor()
    return _fires(result, irises.X_test), irises.y_test == 1


def _accuracy(result: Any) -> float:
    return float(np.mean(np.equal(*_on_the_test_set(result))))


def _score(result: Any, *_: Any) -> str:
    return f"Your network is right on {100 * _accuracy(result):.0f} % of the 50 test flowers."


def _misses(result: Any) -> tuple[int, int]:
    """How many versicolors are left out, and how many others are let in."""
    fired, wanted = _on_the_test_set(result)
    return int(np.sum(wanted & ~fired)), int(np.sum(fired & ~wanted))


_FENCE_VERSICOLOR = Function(
    name="fence_versicolor",
    reference=fence_versicolor,
    cases=lambda rng: [datasets.versicolor()[::2]],
    seeded=False,
    verify=lambda result, *_: (
        None if _accuracy(result) >= TARGET else f"{_score(result)} The target is 90 %."
    ),
    measure=_score,
    hints=[
        "Loop over the rows p of `X[t == 1]`. Each gives one region, with a side for each row of "
        "`X[t == 0]`.",
        "For one p, `sides = [closer_half_space(p, q) for q in X[t == 0]]` is a list of (w, b).",
        "Its region is `(np.array([w for w, b in sides]), np.array([b for w, b in sides]))`. Hand the "
        "list of regions to `union_layers`.",
    ],
    mistakes=[
        Mistake(
            "inverted",
            "Your network fires on the other species. Build regions round the rows with t = 1.",
            lambda X, t: union_layers(_regions(X[t == 0], X[t == 1])),
            lambda result, *_: _accuracy(result) < 0.15,
        ),
        Mistake(
            "never_fires",
            "Your regions are empty. Check the order of p and q, and take q only from t = 0.",
            lambda X, t: union_layers(_regions(X[t == 1], X)),
            lambda result, *_: not _on_the_test_set(result)[0].any(),
        ),
        Mistake(
            "open_fence",
            "Your regions let other species in. Each needs a side against *every* such flower.",
            lambda X, t: union_layers(_regions(X[t == 1], X[t == 0][-1:])),
            lambda result, *_: _misses(result)[1] > _misses(result)[0],
        ),
        Mistake(
            "tight_fence",
            "Your regions leave versicolors out. Each needs a region, with sides only against the "
            "other species.",
            lambda X, t: union_layers(_regions(X[t == 1][:1], X[t == 1][1:])),
            lambda result, *_: _misses(result)[1] <= _misses(result)[0],
        ),
    ],
)

_AND_BIAS = Number(
    name="and_bias",
    value=lambda: -(5 + 4) / 2,
    digits=1,
    hints=["Inside the region the weighted sum is 5. What is the most that it can be outside?"],
    mistakes=[
        Mistake("threshold", "That is the threshold. The bias is added to the sum.", lambda: 4.5),
        Mistake("tie", "Then five 1s give exactly 0, which doesn't fire.", lambda: -5),
        Mistake("no_room", "That works, but four 1s give exactly 0. Go half-way.", lambda: -4),
        Mistake("an_or", "Then a single 1 is enough: that is an OR.", lambda: -0.5),
        Mistake("majority", "Then three 1s are enough. All five are needed.", lambda: -2.5),
    ],
    insight="With k sides it is ½ − k.",
)

EXERCISES = [_AND_BIAS, _UNION_LAYERS, _CLOSER_HALF_SPACE, _FENCE_VERSICOLOR]
