"""The cases that the functions are tried on."""

import numpy as np

from autograder.chapters.common.draw import Cases, inside, shapes, signed
from course_lib.deep import Node
from course_lib.deep.tape import Tape


def products(rng: np.random.Generator) -> Cases:
    for m, k, n in shapes(rng, 12, axes=3):
        yield signed(rng, m, n), signed(rng, m, k), signed(rng, k, n)


def broadcasts(rng: np.random.Generator) -> Cases:
    for m, n in shapes(rng, 6):
        for shape in [(n,), (1, n), (m, 1), (m, n), (1,), (1, 1), ()]:
            yield signed(rng, m, n), shape
    for shape in [(4,), (3, 1), (2, 1, 4), (1, 3, 1)]:
        yield signed(rng, 2, 3, 4), shape
    yield signed(rng, 3), ()
    yield np.array(1.5), ()


def worked_tape() -> Tape:
    """E = (xy + x) y, at x = 3 and y = 2."""
    tape: Tape = []
    x, y = Node(tape, 3), Node(tape, 2)
    _ = (x * y + x) * y
    return tape


def tapes(rng: np.random.Generator) -> Cases:
    tape: Tape = []
    x, y = Node(tape, signed(rng, 2)), Node(tape, signed(rng, 2))
    (x * x - y).sum()  # one step uses x twice
    yield (tape,)
    tape = []
    x, y, _ = (Node(tape, signed(rng, 3)) for _ in range(3))
    _ = x - y  # a step that leads nowhere
    ((x * y + (x + y)) * x).sum()  # `+` hands the same array to both of its sources
    yield (tape,)
    for m, k, n in shapes(rng, 6, axes=3):
        tape = []
        X, W, b, c = (Node(tape, signed(rng, *s)) for s in [(m, k), (n, k), (n,), (m, 1)])
        H = (X @ W.T + b).sigmoid()
        ((H * c - b) @ W + X).sum() * Node(tape, 0.3)
        yield (tape,)


def ramps(rng: np.random.Generator) -> Cases:
    for shape in [(3,), *shapes(rng, 9), (2, 3, 2)]:
        yield signed(rng, *shape), signed(rng, *shape) * (rng.random(shape) > 0.2)


def sums(rng: np.random.Generator) -> Cases:
    for m, n in shapes(rng, 10):
        yield (signed(rng, m, n, most=4),)
    yield (np.array([[1000.0, 1001.0]]),)
    yield (np.array([[-900.0, -902.0, -901.0], [2.0, 0.0, 1.0]]),)
    yield (np.array([[400.0, -400.0, 399.0]]),)


def draws(rng: np.random.Generator) -> Cases:
    for shape, p in zip([(4,), *shapes(rng, 9)], [0.105, 0.305, 0.605, 0.805, 0.0] * 2):
        yield inside(rng, *shape), p
    yield np.array([0.0, 0.5]), 0.0


def look_ups(rng: np.random.Generator) -> Cases:
    for n, m, d, c in shapes(rng, 12, axes=4):
        yield signed(rng, n, d), signed(rng, m, d), signed(rng, m, c)
    yield np.array([[40.0, 30.0]]), np.array([[30.0, 0.0], [0.0, 40.1]]), np.array([[1.0], [3.0]])
