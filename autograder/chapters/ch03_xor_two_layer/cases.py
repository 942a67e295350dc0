"""The cases that the functions are tried on, and the judges of their results."""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

from autograder.chapters.common.draw import Cases, shapes
from autograder.chapters.common.layers import read_layers
from autograder.checking.values import WrongForm, close, numbers
from course_lib import datasets
from course_lib._types import Array
from course_lib.networks import boolean_inputs, closer_half_space, threshold_forward
from course_lib.networks.threshold import Region, TwoLayers

XOR_X, XOR_T = datasets.xor()


def above(net: Array) -> Array:
    return np.where(net > 0, 1.0, 0.0)


def predict(W: Array, b: Array, v: Array, c: float, X: Array) -> Array:
    return above(above(X @ W.T + b) @ v + c)


def predict_cases(rng: np.random.Generator) -> Cases:
    for units, inputs in shapes(rng, 16):
        W, v = rng.integers(-3, 4, (units, inputs)), rng.choice([-2, -1, 1, 2], units)
        X = rng.integers(-4, 5, (int(rng.integers(7, 13)), inputs)) / 2
        b = np.where(rng.random(units) < 0.5, -W @ X[0], rng.integers(-4, 5, units) / 2)
        # The output's sum is 0 or ±½ on one row, so that ties and both answers are common.
        c = -float(above(W @ X[1] + b) @ v) + rng.choice([-0.5, 0, 0, 0.5])
        yield W, b, v, c, X


def read_weights(result: Any, inputs: int) -> TwoLayers:
    if not isinstance(result, list | tuple) or len(result) != 4:
        raise WrongForm("Your result should hold four items: `(W, b, v, c)`.")
    W, b, v, c = (numbers(part, f"`{name}`") for part, name in zip(result, "Wbvc"))
    if b.ndim != 1 or W.shape != (len(b), inputs) or v.shape != b.shape or c.size != 1:
        raise WrongForm(
            f"With h hidden units, `W` needs shape (h, {inputs}), `b` and `v` shape (h,), and `c` is "
            f"a number. Yours have shapes {W.shape}, {b.shape}, {v.shape} and {c.shape}."
        )
    return W, b, v, c.item()


def wrong_row(result: Any, X: Array = XOR_X, t: Array = XOR_T) -> str | None:
    """What the network does on the first row that it gets wrong."""
    W, b, v, c = read_weights(result, X.shape[1])
    for x, target, o in zip(X, t, predict(W, b, v, c, X)):
        if o != target:
            h = above(W @ x + b)
            fired = f"give {h.astype(int).tolist()}" if len(h) <= 8 else f"have {h.sum():g} firing"
            return (
                f"For x = {x.astype(int).tolist()} your hidden units {fired}, so the output's sum "
                f"is {v @ h + c:zg} and o = {o:g}. The target is {target:g}."
            )
    return None


def table_cases(rng: np.random.Generator) -> Cases:
    for bits in (1, 2, 2, 3, 3, 3, 4, 4, 5, 6):
        X = rng.permutation(boolean_inputs(bits))
        yield X, np.arange(len(X)) < rng.integers(1, len(X))
    X = boolean_inputs(3)
    yield from ((X, t) for t in (X.sum(axis=1) == 0, X.sum(axis=1) % 2, np.ones(8)))


def fires(result: Any, X: Array) -> Array:
    return threshold_forward(read_layers(result, X.shape[1], 1), X)[-1][:, 0] == 1


def probes(regions: list[Region]) -> Array:
    """A lattice around the origin, nearest points first. Some lie exactly on the regions' sides."""
    inputs = regions[0][0].shape[1]
    X = np.array(list(product(np.arange(-5, 5.5, 0.5 if inputs < 3 else 1), repeat=inputs)))
    return X[np.argsort(np.abs(X).sum(axis=1), kind="stable")]


def in_union(regions: list[Region], X: Array, sides: Any = np.all, union: Any = np.any) -> Array:
    return union([sides(X @ W.T + b > 0, axis=1) for W, b in regions], axis=0)


def wrong_point(result: Any, regions: list[Region]) -> str | None:
    X = probes(regions)
    inside = in_union(regions, X)
    for n in np.flatnonzero(fires(result, X) != inside):
        fault = (
            "in the union, but your network gives 0" if inside[n] else "in no region, but it fires"
        )
        return f"The point {X[n].tolist()} is {fault}."
    return None


def union_cases(rng: np.random.Generator) -> Cases:
    layouts = [
        (2, [3]),
        (2, [2, 2]),
        (2, [3, 1]),
        (1, [1, 2, 2]),
        (2, [2, 5, 3]),
        (3, [4, 2, 3, 5]),
    ]
    for inputs, sides in 2 * layouts:
        Ws = [rng.choice([-2, -1, 1, 2], (count, inputs)) for count in sides]
        yield ([(W, rng.integers(1, 4, len(W)) - W @ rng.integers(-3, 4, inputs)) for W in Ws],)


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


def same_half_space(code: Callable[..., Any]) -> Callable[..., bool]:
    return lambda result, p, q: bool(
        close(_direction(result, len(p)), _direction(code(p, q), len(p))).all()
    )


def wrong_side(result: Any, p: Array, q: Array) -> str | None:
    if np.array_equal(p, q):  # no x is nearer to either
        nowhere = not np.any(result[0]) and result[1] <= 0
        return None if nowhere else "When p = q no point is nearer to p, so `w` and `b` are 0."
    if same_half_space(closer_half_space)(result, p, q):
        return None
    at_p, half_way, at_q = (np.dot(result[0], x) + np.sum(result[1]) for x in (p, (p + q) / 2, q))
    return (
        f"Your w·x + b is {at_p:zg} at p, {half_way:zg} half-way and {at_q:zg} at q. It should be "
        "positive, 0 and negative, with w pointing straight from q to p."
    )
