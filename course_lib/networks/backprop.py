"""Backpropagation through sigmoid layers of any depth.

Where a function takes `x` and `t`, they are one example, or matrices with an example in each row.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from course_lib._types import Array, Layers
from course_lib.networks.sigmoid_unit import sigmoid


def random_layers(sizes: Sequence[int], rng: np.random.Generator, scale: float = 0.1) -> Layers:
    """A network of the given widths, inputs first, with weights uniform in ±scale."""
    return [
        (rng.uniform(-scale, scale, (n_out, n_in)), rng.uniform(-scale, scale, n_out))
        for n_in, n_out in pairwise(sizes)
    ]


def forward(layers: Layers, x: Array) -> list[Array]:
    """The input, then every layer's output σ(Wx + b). The last is the network's answer."""
    outputs = [x]
    for W, b in layers:
        outputs.append(sigmoid(outputs[-1] @ W.T + b))
    return outputs


def squared_error(layers: Layers, x: Array, t: Array) -> float:
    """E = ½ Σ (t − o)², summed over outputs and examples."""
    o = forward(layers, x)[-1]
    require_a_target_each(o, t)
    return float(np.sum((t - o) ** 2) / 2)


def require_a_target_each(o: Array, t: Array) -> None:
    """Refuse targets that NumPy would broadcast, such as a vector against a column of outputs."""
    if np.shape(t) != np.shape(o) and not np.size(t) == np.size(o) == 1:
        raise ValueError(
            f"The outputs have shape {np.shape(o)} and the targets {np.shape(t)}. Each example "
            "needs a row of targets, with one for each output unit."
        )


def output_delta(o: Array, t: Array) -> Array:
    """δ = o(1 − o)(t − o), for each output unit."""
    return o * (1 - o) * (t - o)


def hidden_delta(o: Array, W_down: Array, delta_down: Array) -> Array:
    """δₕ = oₕ(1 − oₕ) Σₖ W_down[k, h] δₖ. Shapes: o (h,), W_down (k, h), delta_down (k,)."""
    return o * (1 - o) * (delta_down @ W_down)


def deltas(layers: Layers, outputs: list[Array], last: Array) -> list[Array]:
    """Every layer's δ = −∂E/∂net, passed back from the output layer's δ, `last`."""
    result = [last]
    for i in reversed(range(1, len(layers))):
        W_down, _ = layers[i]  # outputs[i] goes into layer i, from the hidden layer before it
        result.insert(0, hidden_delta(outputs[i], W_down, result[0]))
    return result


def gradients(
    layers: Layers, x: Array, t: Array, last_delta: Callable[[Array, Array], Array] = output_delta
) -> Layers:
    """(∂E/∂W, ∂E/∂b) = (−δ xᵀ, −δ) for each layer, summed over the examples.

    E is the squared error, unless `last_delta(o, t)` gives the output δ of another.
    """
    outputs = forward(layers, np.atleast_2d(x))
    require_a_target_each(outputs[-1], np.atleast_2d(t))
    all_deltas = deltas(layers, outputs, last_delta(outputs[-1], t))
    return [(-delta.T @ inputs, -delta.sum(axis=0)) for delta, inputs in zip(all_deltas, outputs)]


def backprop_step(layers: Layers, x: Array, t: Array, eta: float) -> Layers:
    """The layers after one step down the gradient: W + η δ xᵀ and b + η δ."""
    return [
        (W - eta * dW, b - eta * db) for (W, b), (dW, db) in zip(layers, gradients(layers, x, t))
    ]


def momentum_step(previous: Array, delta: Array, x: Array, eta: float, alpha: float) -> Array:
    """ΔW = η δ xᵀ + α · previous. Shapes: previous (j, i), delta (j,), x (i,)."""
    return eta * np.outer(delta, x) + alpha * previous
