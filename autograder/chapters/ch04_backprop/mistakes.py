"""A plain right answer to each function and table, and the slips that learners make in it."""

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
         "Your result is 1 + e^−z, and not 1 over it. The whole sum is the denominator, in "
         "brackets."),
    Slip("minus", {"+": "-"},
         "Your result is 1 / (1 − e^−z), which is infinite at z = 0. The denominator is a sum."),
    Slip("negated_power", {"np.exp(-z)": "-np.exp(z)"},
         "Your result is 1 / (1 − e^z). The minus sign belongs inside the exponent."),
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
               "Your δ has the wrong sign, so the weights would climb the error. "
               "It is o(1 − o)(t − o).")  # fmt: skip
_SIGMOID_TWICE = Slip("sigmoid_twice", {"o * (1 - o)": "sigmoid(o) * (1 - sigmoid(o))"},
                      "Your slope is σ(o)(1 − σ(o)). `o` is σ(net) already, "
                      "so the slope is o(1 − o).")  # fmt: skip
OUTPUT_DELTA = made_in(
    output_delta,
    _UPHILL,
    Slip("no_slope", {"o * (1 - o)": "1"}, "Your output δ lacks the sigmoid's slope, o(1 − o)."),
    _SIGMOID_TWICE,
    Slip("slope_of_target", {"o * (1 - o)": "t * (1 - t)"},
         "Your slope comes out as t(1 − t), the slope at the target. It is the slope at the "
         "output, o(1 − o)."),
    Slip("half_slope", {"o * (1 - o)": "1 - o"},
         "Your slope has lost its factor o. It is o(1 − o)."),
    Slip("summed", {"slope * (t - o)": "np.sum(slope * (t - o))"},
         "Your result is the total of the δs. Each output unit keeps a δ of its own."),
)  # fmt: skip


def hidden_delta(o: Array, W_down: Array, delta_down: Array) -> Array:
    slope = o * (1 - o)
    blame = W_down.T @ delta_down
    return slope * blame


_NO_HIDDEN_SLOPE = Slip("no_hidden_slope", {"slope * blame": "blame"},
                        "Your result is that of a hidden δ without its slope. Multiply the blame "
                        "by the hidden unit's own o(1 − o).")  # fmt: skip
_NO_WEIGHT = Slip("no_weight", {"W_down.T": "np.ones_like(W_down).T"},
                  "Your result is as if δ came back along weights of 1. Scale it by the weight "
                  "that it comes back along.")  # fmt: skip
HIDDEN_DELTA = made_in(
    hidden_delta,
    Slip("no_transpose", {".T": ""},
         "Your sums run along the rows of `W_down`. The weights out of unit h are its column."),
    _NO_HIDDEN_SLOPE,
    _NO_WEIGHT,
    Slip("brackets", {"W_down.T": "slope * W_down.T", "slope * blame": "blame"},
         "Your slopes go with the units downstream, inside the sum. Sum first, then multiply: `*` "
         "and `@` go from left to right, so the product needs brackets."),
    Slip("one_total", {"blame\n": "blame.sum()\n"},
         "You give every hidden unit the same total. Sum over k only, for each h."),
    Slip("mean", {"@ delta_down": "@ delta_down / len(delta_down)"},
         "Your δs are divided by the number of units downstream. Their effects add up, with no "
         "mean."),
    _SIGMOID_TWICE,
    Slip("negated", {"blame = ": "blame = -"},
         "Your δs have the wrong sign. The downstream δs carry the minus sign already."),
)  # fmt: skip


def _step(
    layers: Layers, x: Array, t: Array, eta: float
) -> tuple[Layers, list[tuple[Array, Array, Array]]]:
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


_FORWARD = [
    Slip("no_forward_bias", {" + b)": ")"},
         "Your result is that of sums without their bias. Each net is w·x + b."),
    Slip("mirrored", {"-z": "z"},
         "Your result is that of a sigmoid that runs backwards. σ(net) is 1 / (1 + e^−net)."),
]  # fmt: skip
_BACKWARD = [
    Slip("no_slope", {"slope * (t - o)": "(t - o)"},
         "Your result is that of an output δ without its slope. δ is o(1 − o)(t − o)."),
    _NO_HIDDEN_SLOPE,
    _NO_WEIGHT,
    Slip("fresh_weights", {"W, delta)": "new[i][0], delta)"},
         "Your result is that of δ sent back through *updated* weights. Every δ is computed "
         "before any weight moves."),
    Slip("no_eta", {"W + eta *": "W +", "b + eta *": "b +"},
         "Your weights move as if η were 1. The step is η δ x."),
    Slip("own_output", {"np.outer(delta, outputs[i])": "(delta * outputs[i + 1])[:, None]"},
         "Your weights move by ηδ times the unit's own output. A weight's update uses what flows "
         "*in* along that weight."),
    Slip("no_input", {"np.outer(delta, outputs[i])": "delta[:, None]"},
         "Your weights move by ηδ alone, as a bias does. Each step is scaled by that weight's "
         "input too."),
    Slip("frozen_bias", {"* delta\n": "* 0\n"},
         "Your biases don't move. A bias is a weight on a constant input of 1."),
    Slip("bias_no_eta", {"b + eta *": "b +"},
         "Your biases move by δ. Like the weights, they move by η times δ."),
]  # fmt: skip
# A table is diagnosed by its first wrong cell, so these speak of that cell alone.
_OF_ONE_CELL = {
    "no_eta": "That is what a step with η = 1 gives. The step is η δ x.",
    "own_output": "That is what ηδ times the unit's own output gives. A weight's update uses what "
    "flows *in* along that weight.",
    "no_input": "That is what a step of ηδ alone gives. It is scaled by that weight's input too.",
    "frozen_bias": "That is the bias from before the step. It moves too, as a weight on a constant "
    "input of 1.",
    "bias_no_eta": "That is what a step of δ alone gives. Like a weight, a bias moves by η times δ.",
}
_IN_A_TABLE = [
    slip._replace(message=_OF_ONE_CELL.get(slip.id, slip.message))
    for slip in (*_FORWARD, _UPHILL, *_BACKWARD)
]
TRIAL_1 = made_in(trial_1, *_IN_A_TABLE)
TRIAL_2 = made_in(
    trial_2,
    *_IN_A_TABLE,
    Slip("restarted", {"(after_trial_1": "(starting_layers()"},
         "That is what the first weights, all 0.1, give. Trial 2 uses the weights that trial 1 "
         "left."),
)  # fmt: skip
BACKPROP_STEP = made_in(
    backprop_step,
    *_FORWARD,
    _UPHILL._replace(
        message="Your weights move the wrong way, up the error. The step is +η δ x, with t − o "
        "in δ."),
    *_BACKWARD,
    Slip("output_only", {"reversed(range(len(layers)))": "[len(layers) - 1]"},
         "Only your last layer comes back changed. Pass δ back, and update every layer."),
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
         "Your new step is transposed. ΔW has a row for each unit: it holds δ xᵀ, with δ first."),
    Slip("eta_on_both", {"alpha *": "eta * alpha *"},
         "Your previous move is scaled by η as well as α. It holds its η already."),
    Slip("averaged", {"eta * np": "(1 - alpha) * eta * np"},
         "Your new step comes out scaled by 1 − α. Some libraries do; this rule doesn't."),
    Slip("undamped", {"alpha * ": ""},
         "Your result holds all of the previous move, so it never dies away. Scale it by α."),
    Slip("braking", {"+": "-"},
         "Your previous move counts against the new step, and brakes it. Momentum adds it."),
    Slip("elementwise", {"np.outer(delta, x)": "delta * x"},
         "Your step is what δ and x give element by element. You need every pair: an outer "
         "product."),
)  # fmt: skip
