"""Deep classifiers: hidden layers of ReLUs or sigmoids, then a softmax, trained on a tape."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from course_lib._types import Array, Layers
from course_lib.deep.rules import dropout_mask, relu
from course_lib.deep.tape import Node, Tape, backward_sweep
from course_lib.networks.backprop import require_a_target_each
from course_lib.networks.sigmoid_unit import sigmoid

UNITS: dict[str, Callable[[Array], Array]] = {"relu": relu, "sigmoid": sigmoid}


def scaled_layers(sizes: Sequence[int], rng: np.random.Generator, gain: float = 2**0.5) -> Layers:
    """Biases of 0, and normal weights of deviation gain / √(the layer's inputs). √2 is He's."""
    return [
        (rng.normal(0, gain / np.sqrt(n_in), (n_out, n_in)), np.zeros(n_out))
        for n_in, n_out in pairwise(sizes)
    ]


def centred(layers: Layers) -> Layers:
    """The layers, with biases that cancel the ½ which every sigmoid before them outputs at rest."""
    return [layers[0], *((W, b - W.sum(axis=1) / 2) for W, b in layers[1:])]


def sums(layers: Layers, X: Array, unit: str = "relu") -> list[Array]:
    """Every layer's weighted sums, without dropout. The last are those that the softmax takes."""
    found: list[Array] = []
    for W, b in layers:
        found.append((UNITS[unit](found[-1]) if found else X) @ W.T + b)
    return found


def accuracy(layers: Layers, X: Array, T: Array, unit: str = "relu") -> float:
    """The share of rows whose largest output is that of their one-hot target."""
    last = sums(layers, X, unit)[-1]
    require_a_target_each(last, T)
    return float(np.mean((last.argmax(axis=1) == T.argmax(axis=1)) & np.isfinite(last).all(axis=1)))


def gradients(
    layers: Layers, X: Array, T: Array, masks: Sequence[Array] = (), unit: str = "relu"
) -> Layers:
    """(∂E/∂W, ∂E/∂b) for each layer, where E is the softmax's mean cross-entropy over the rows.

    `masks` is empty, or holds for each hidden layer an array that multiplies its outputs.
    """
    if len(masks) not in (0, len(layers) - 1):
        raise ValueError(f"Give a mask for each of the {len(layers) - 1} hidden layers, or none.")
    tape: Tape = []
    weights = [(Node(tape, W), Node(tape, b)) for W, b in layers]
    H = Node(tape, X)
    for i, (W, b) in enumerate(weights[:-1]):
        H = getattr(H @ W.T + b, unit)()
        if len(masks):
            H = H * Node(tape, masks[i])
    W, b = weights[-1]
    logs = (H @ W.T + b).log_softmax()
    require_a_target_each(logs.value, T)
    (logs * Node(tape, -T / len(X))).sum()
    grads = backward_sweep(tape)
    return [(grads[W.place], grads[b.place]) for W, b in weights]


def descend(
    layers: Layers,
    X: Array,
    T: Array,
    eta: float,
    rng: np.random.Generator,
    p: float = 0.0,
    unit: str = "relu",
    batch: int = 32,
) -> Iterator[Layers]:
    """The layers after each epoch of steps on shuffled batches, dropping the share p of units."""
    while True:
        for rows in batches(len(X), rng, batch):
            masks = [dropout_mask(rng.random((len(rows), len(b))), p) for _, b in layers[:-1] if p]
            with np.errstate(over="ignore", invalid="ignore"):  # a diverged run scores 0
                slopes = gradients(layers, X[rows], T[rows], masks, unit)
                layers = [(W - eta * dW, b - eta * db) for (W, b), (dW, db) in zip(layers, slopes)]
        yield layers


def batches(count: int, rng: np.random.Generator, size: int = 32) -> list[Array]:
    """The row numbers below `count`, shuffled, in near-equal batches of at most `size`."""
    return np.array_split(rng.permutation(count), -(-count // size))
