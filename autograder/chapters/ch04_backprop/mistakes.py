"""A plain right answer to each function and table, and the slips that learners make in it."""

from typing import Any

import numpy as np

import course_lib
from autograder.checking import Mistake, Slip, made_in
from course_lib._types import Array, Layers
from course_lib.networks.trial_table import ETA, TRIALS, named_weights, starting_layers


def sigmoid(z: Array) -> Array:
    return 1 / (1 + np.exp(-z))


SIGMOID = made_in(
    sigmoid,
    Slip("mirrored", {"-z": "z"}, "Your curve falls where it should rise. The exponent is −z."),
    Slip("brackets", {"1 / (": "(1 / "},
         "You divide by 1 and then add e^−z. Put the denominator in brackets."),
    Slip("minus", {"+": "-"}, "Your denominator is 1 − e^−z, which is 0 at z = 0. It is a sum."),
    Slip("negated_power", {"np.exp(-z)": "-np.exp(z)"},
         "You negate e^z. The minus sign belongs inside the exponent."),
    Mistake(
        "slope",
        "That is the sigmoid's slope, σ(1 − σ), and not the sigmoid.",
        lambda z: np.exp(-z) / (1 + np.exp(-z)) ** 2,
    ),
    Mistake("tanh", "That is tanh, which runs from −1 to 1; σ runs from 0.", lambda z: np.tanh(z)),
)  # fmt: skip


def output_delta(o: Array, t: Array) -> Array:
    slope = o * (1 - o)
    return slope * (t - o)


_UPHILL = Slip("uphill", {"t - o": "o - t"},
               "You use o − t, so the weights climb the error. δ has t − o.")  # fmt: skip
_NO_SLOPE = "Your output δ lacks the sigmoid's slope, o(1 − o)."
_SIGMOID_TWICE = Slip("sigmoid_twice", {"o * (1 - o)": "sigmoid(o) * (1 - sigmoid(o))"},
                      "You put `o` through the sigmoid again. It is σ(net) already.")  # fmt: skip
OUTPUT_DELTA = made_in(
    output_delta,
    _UPHILL,
    Slip("no_slope", {"o * (1 - o)": "1"}, _NO_SLOPE),
    _SIGMOID_TWICE,
    Slip("slope_of_target", {"o * (1 - o)": "t * (1 - t)"},
         "You take the slope at the target. It is the slope at the output, o(1 − o)."),
    Slip("half_slope", {"o * (1 - o)": "1 - o"},
         "Your slope has lost its factor o. It is o(1 − o)."),
    Slip("summed", {"slope * (t - o)": "np.sum(slope * (t - o))"},
         "You add the δs up. Each output unit keeps a δ of its own."),
)  # fmt: skip


def hidden_delta(o: Array, W_down: Array, delta_down: Array) -> Array:
    slope = o * (1 - o)
    blame = W_down.T @ delta_down
    return slope * blame


_NO_HIDDEN_SLOPE = Slip("no_hidden_slope", {"slope * blame": "blame"},
                        "Your hidden δ lacks the hidden unit's own slope, o(1 − o).")  # fmt: skip
_NO_WEIGHT = Slip("no_weight", {"W_down.T": "np.ones_like(W_down).T"},
                  "Your hidden δ isn't scaled by the weight that it comes back along.")  # fmt: skip
HIDDEN_DELTA = made_in(
    hidden_delta,
    Slip("no_transpose", {".T": ""},
         "You sum along the rows of `W_down`. The weights out of unit h are its column."),
    _NO_HIDDEN_SLOPE,
    _NO_WEIGHT,
    Slip("brackets", {"W_down.T": "slope * W_down.T", "slope * blame": "blame"},
         "`*` and `@` go from left to right, so your slope is inside the sum. Put the matrix "
         "product in brackets."),
    Slip("one_total", {"blame\n": "blame.sum()\n"},
         "You give every hidden unit the same total. Sum over k only, for each h."),
    Slip("mean", {"@ delta_down": "@ delta_down / len(delta_down)"},
         "You average over the units downstream. Their effects add up."),
    _SIGMOID_TWICE,
    Slip("negated", {"blame = ": "blame = -"},
         "You negate the sum. The downstream δs carry the minus sign already."),
)  # fmt: skip


def _step(layers: Layers, x: Array, t: Array, eta: float) -> tuple[Layers, list[Any]]:
    """The new layers, and the working for each."""
    nets, outputs = [], [x]
    for W, b in layers:
        nets.append(W @ outputs[-1] + b)
        outputs.append(sigmoid(nets[-1]))
    delta = output_delta(outputs[-1], t)
    new, working = list(layers), []
    for i in reversed(range(len(layers))):
        W, b = layers[i]
        new[i] = W + eta * np.outer(delta, outputs[i]), b + eta * delta
        working.append((nets[i], outputs[i + 1], delta))
        delta = hidden_delta(outputs[i], W, delta)
    return new, working[::-1]


def backprop_step(layers: Layers, x: Array, t: Array, eta: float) -> Layers:
    return _step(layers, x, t, eta)[0]


def _table(layers: Layers, x: Array, t: Array) -> dict[str, float]:
    layers, working = _step(layers, x, t, ETA)
    return named_weights(layers) | {
        f"{kind}_{unit}": float(value[0])
        for unit, values in zip("cd", working)
        for kind, value in zip(("net", "o", "delta"), values)
    }


def trial_1() -> dict[str, float]:
    return _table(starting_layers(), *TRIALS[0])


def trial_2() -> dict[str, float]:
    after_trial_1 = course_lib.backprop_step(starting_layers(), *TRIALS[0], ETA)
    return _table(after_trial_1, *TRIALS[1])


_IN_A_STEP = [
    Slip("no_forward_bias", {" + b)": ")"},
         "Your forward pass leaves out the bias: net is w·x + b."),
    Slip("mirrored", {"-z": "z"}, "Your sigmoid runs backwards. Its exponent is *minus* net."),
    _UPHILL,
    Slip("no_slope", {"slope * (t - o)": "(t - o)"}, _NO_SLOPE),
    _NO_HIDDEN_SLOPE,
    _NO_WEIGHT,
    Slip("fresh_weights", {"W, delta)": "new[i][0], delta)"},
         "Your hidden δ uses the output weights *after* their update. "
         "Every δ is computed before any weight moves."),
    Slip("no_eta", {"W + eta *": "W +", "b + eta *": "b +"},
         "Your update leaves out the learning rate η."),
    Slip("own_output", {"np.outer(delta, outputs[i])": "(delta * outputs[i + 1])[:, None]"},
         "You multiply δ by the unit's own output. A weight's update uses what flows "
         "*in* along that weight."),
    Slip("no_input", {"np.outer(delta, outputs[i])": "delta[:, None]"},
         "You move each weight by ηδ alone. It is scaled by that weight's input too."),
    Slip("frozen_bias", {"* delta\n": "* 0\n"},
         "Your biases never move. A bias is a weight on a constant input of 1."),
    Slip("bias_no_eta", {"b + eta *": "b +"},
         "Your biases move by δ. Like the weights, they move by η times δ."),
]  # fmt: skip
TRIAL_1 = made_in(trial_1, *_IN_A_STEP)
TRIAL_2 = made_in(
    trial_2,
    *_IN_A_STEP,
    Slip("restarted", {"(after_trial_1": "(starting_layers()"},
         "You began again from 0.1. Trial 2 uses the weights that trial 1 left."),
)  # fmt: skip
BACKPROP_STEP = made_in(
    backprop_step,
    *_IN_A_STEP,
    Slip("output_only", {"reversed(range(len(layers)))": "[len(layers) - 1]"},
         "Only your last layer learns. Pass δ back, and update every layer."),
    Slip("reversed", {"return new": "return new[::-1]"},
         "Your layers come back in reverse order. The input's layer goes first."),
)  # fmt: skip


def momentum_step(previous: Array, delta: Array, x: Array, eta: float, alpha: float) -> Array:
    return eta * np.outer(delta, x) + alpha * previous


MOMENTUM_STEP = made_in(
    momentum_step,
    Slip("no_momentum", {" + alpha * previous": ""},
         "That is the plain step. Add α times the previous move."),
    Slip("transposed", {"(delta, x)": "(x, delta)"},
         "Your outer product is x δᵀ. ΔW has a row for each unit, so δ comes first."),
    Slip("eta_on_both", {"alpha *": "eta * alpha *"},
         "You scale the previous move by η too. It holds its η already."),
    Slip("averaged", {"eta * np": "(1 - alpha) * eta * np"},
         "You scale the new step by 1 − α. Some libraries do; this rule doesn't."),
    Slip("undamped", {"alpha * ": ""},
         "You keep all of the previous move, so it never dies away. Scale it by α."),
    Slip("braking", {"+": "-"}, "You subtract the previous move, which brakes. Momentum adds it."),
    Slip("elementwise", {"np.outer(delta, x)": "delta * x"},
         "`delta * x` pairs each δ with one input. You need every pair: an outer product."),
)  # fmt: skip
