"""Reverse-mode differentiation: record every operation, then read the record backwards."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from course_lib._types import Array
from course_lib.deep import rules
from course_lib.deep.rules import unbroadcast
from course_lib.networks.sigmoid_unit import sigmoid

Tape = list[tuple[Array, Any, tuple[int, ...]]]
"""A (value, rule, sources) for each step. A given value has the rule None, and no sources."""


def backward_sweep(tape: Tape) -> list[Array]:
    """The gradient of the tape's last value, a single number, with respect to every value."""
    if not tape or np.size(tape[-1][0]) != 1:
        raise ValueError("The last value on the tape must be a single number, such as an error.")
    grads = [np.zeros(np.shape(value)) for value, _, _ in tape]
    grads[-1] += 1
    for place in reversed(range(len(tape))):
        _, rule, sources = tape[place]
        if sources:
            shares = rule(grads[place], *(tape[source][0] for source in sources))
            for source, share in zip(sources, shares):
                grads[source] += unbroadcast(share, grads[source].shape)
    return grads


def recorded(operation: Callable[..., Any], rule: Callable[..., Any]) -> Callable[..., "Node"]:
    """An operation on arrays, as one on nodes that also writes itself on their tape."""

    def on_nodes(*nodes: "Node") -> "Node":
        tape = nodes[0].tape
        if not all(isinstance(node, Node) and node.tape is tape for node in nodes):
            raise TypeError("Every input must be on the same tape: wrap it, as `Node(tape, 0.5)`.")
        value = operation(*(node.value for node in nodes))
        return Node(tape, value, rule, [node.place for node in nodes])

    return on_nodes


class Node:
    """An array that is on a tape, at `place`. Computing with nodes adds to the tape."""

    def __init__(
        self, tape: Tape, value: ArrayLike, rule: Any = None, sources: Sequence[int] = ()
    ) -> None:
        self.tape, self.place, self.value = tape, len(tape), np.asarray(value, dtype=float)
        tape.append((self.value, rule, tuple(sources)))

    __add__ = recorded(np.add, rules.add_backward)
    __sub__ = recorded(np.subtract, rules.subtract_backward)
    __mul__ = recorded(np.multiply, rules.multiply_backward)
    __matmul__ = recorded(np.matmul, rules.matmul_backward)
    T = property(recorded(np.transpose, rules.transpose_backward))
    sum = recorded(np.sum, rules.sum_backward)
    sigmoid = recorded(sigmoid, rules.sigmoid_backward)
    relu = recorded(rules.relu, lambda G, Z: (rules.relu_backward(G, Z),))
    log_softmax = recorded(rules.log_softmax, rules.log_softmax_backward)
