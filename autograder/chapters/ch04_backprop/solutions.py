"""The worked solutions, and other good ways to write each function."""

import math

import numpy as np

import course_lib
from autograder.checking import Solution
from course_lib._types import Array, Layers

from . import mistakes, problems


def sigmoid_in_a_loop(z: Array) -> Array:
    """One number at a time, as on a calculator, and then back into the shape of z."""
    outputs = [1 / (1 + math.exp(-net)) for net in z.ravel()]
    return np.array(outputs).reshape(z.shape)


def sigmoid_without_overflow(z: Array) -> Array:
    """For z below 0 it uses the equal form e^z / (1 + e^z), so no power can overflow."""
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1 / (1 + small), small / (1 + small))


def output_delta_in_a_loop(o: Array, t: Array) -> list[float]:
    """One unit at a time, which shows that no output depends on another."""
    deltas = []
    for k in range(len(o)):
        deltas.append(o[k] * (1 - o[k]) * (t[k] - o[k]))
    return deltas


def hidden_delta_in_loops(o: Array, W_down: Array, delta_down: Array) -> list[float]:
    """One unit at a time, with the indices of the formula."""
    deltas = []
    for h in range(len(o)):
        blame = 0.0
        for k in range(len(delta_down)):
            blame += W_down[k, h] * delta_down[k]
        deltas.append(o[h] * (1 - o[h]) * blame)
    return deltas


def hidden_delta_from_the_left(o: Array, W_down: Array, delta_down: Array) -> Array:
    """A vector on the left of `@` sums down the columns, so no transpose is needed."""
    return o * (1 - o) * (delta_down @ W_down)


def step_in_three_passes(layers: Layers, x: Array, t: Array, eta: float) -> Layers:
    outputs = [x]
    for W, b in layers:
        outputs.append(course_lib.sigmoid(W @ outputs[-1] + b))

    deltas = [course_lib.output_delta(outputs[-1], t)]
    for i in range(len(layers) - 1, 0, -1):
        deltas.insert(0, course_lib.hidden_delta(outputs[i], layers[i][0], deltas[0]))

    new = []
    for (W, b), delta, inputs in zip(layers, deltas, outputs):
        new.append((W + eta * np.outer(delta, inputs), b + eta * delta))
    return new


def step_in_two_passes(layers: Layers, x: Array, t: Array, eta: float) -> Layers:
    """Only one δ is kept at a time. The update makes a new matrix, so `W` is still the old one."""
    outputs = [x]
    for W, b in layers:
        outputs.append(1 / (1 + np.exp(-(W @ outputs[-1] + b))))
    o = outputs[-1]
    delta = o * (1 - o) * (t - o)
    new = list(layers)
    for i in reversed(range(len(layers))):
        W, b = layers[i]
        new[i] = (W + eta * np.outer(delta, outputs[i]), b + eta * delta)
        delta = outputs[i] * (1 - outputs[i]) * (W.T @ delta)
    return new


def step_in_loops(layers: Layers, x: Array, t: Array, eta: float) -> Layers:
    """One weight at a time: slow, but it is the working of the trial tables."""
    outputs = [list(x)]
    for W, b in layers:
        inputs = outputs[-1]
        nets = [sum(W[j, i] * inputs[i] for i in range(len(inputs))) + b[j] for j in range(len(b))]
        outputs.append([1 / (1 + math.exp(-net)) for net in nets])
    delta = [o * (1 - o) * (target - o) for o, target in zip(outputs[-1], t)]
    new = []
    for n in reversed(range(len(layers))):
        W, b = layers[n]
        inputs = outputs[n]
        new_W, new_b, blame = W.copy(), b.copy(), [0.0] * len(inputs)
        for j in range(len(b)):
            new_b[j] += eta * delta[j]
            for i in range(len(inputs)):
                new_W[j, i] += eta * delta[j] * inputs[i]
                blame[i] += W[j, i] * delta[j]
        new.append((new_W, new_b))
        delta = [o * (1 - o) * share for o, share in zip(inputs, blame)]
    return new[::-1]


def momentum_in_loops(previous: Array, delta: Array, x: Array, eta: float, alpha: float) -> Array:
    """One weight at a time, which shows that each remembers only its own last move."""
    move = np.zeros((len(delta), len(x)))
    for j in range(len(delta)):
        for i in range(len(x)):
            move[j, i] = eta * delta[j] * x[i] + alpha * previous[j, i]
    return move


def momentum_by_broadcasting(
    previous: Array, delta: Array, x: Array, eta: float, alpha: float
) -> Array:
    """A column times a row broadcasts to every pair, just as δ xᵀ is written."""
    return eta * delta[:, None] * x + alpha * previous


def fit_online(X: Array, T: Array, rng: np.random.Generator) -> Layers:
    layers = course_lib.networks.random_layers([64, 32, 10], rng, 0.5)
    for _ in range(8):
        for x, t in zip(X, T):
            layers = course_lib.backprop_step(layers, x, t, 0.5)
    return layers


SOLUTIONS = {
    "sigmoid": Solution(
        [
            "As z rises, e^−z falls towards 0. So 1 over 1 + e^−z rises from 0 to 1, and is ½ at "
            "z = 0.",
            "Division binds more tightly than addition, so the denominator needs its brackets.",
            "`np.exp` works on every element, so the result has the shape of `z` without a loop.",
        ],
        [mistakes.sigmoid, sigmoid_in_a_loop, sigmoid_without_overflow],
    ),
    "fastest_learner": Solution(
        [
            "The input and η are the same, so the steps differ only in δ = o(1 − o)(t − o).",
            "For o = 0.01 it is 0.01 · 0.99 · 0.99 = 0.0098. For o = 0.4 it is "
            "0.4 · 0.6 · 0.6 = 0.144. For o = 0.95 it is 0.95 · 0.05 · 0.05 = 0.0024.",
            "The first unit is the most wrong, but it is saturated. The answer is b.",
        ]
    ),
    "output_delta": Solution(
        [
            "δ is how fast the error falls as net rises. Net acts through o, so the chain rule "
            "gives two factors.",
            "The first is the sigmoid's slope. `o` is σ(net) already, so that is o(1 − o).",
            "The second is how fast ½(t − o)² falls as o rises, which is t − o.",
            "Each output has its own term of the error, so we multiply element by element, and "
            "add nothing up.",
        ],
        [mistakes.output_delta, output_delta_in_a_loop],
    ),
    "hidden_delta": Solution(
        [
            "A hidden unit has no target. It affects the error through every unit that it feeds, "
            "so its blame is the sum of their δs, each times the weight between them.",
            "The weights out of unit h are *column* h of `W_down`. `@` sums along rows, so it "
            "takes the transpose.",
            "The slope is the hidden unit's own, and is the same on every path. So it multiplies "
            "the finished sum.",
        ],
        [mistakes.hidden_delta, hidden_delta_in_loops, hidden_delta_from_the_left],
    ),
    "trial_1": Solution(
        [
            "Go forward first, since every δ needs the outputs. `net_c` = 0.1·1 + 0.1·0 + 0.1 = "
            "0.2, and `o_c` = σ(0.2) = 0.54983.",
            "Unit d's only input is `o_c`. So `net_d` = 0.1 · 0.54983 + 0.1 = 0.15498, and "
            "`o_d` = σ(0.15498) = 0.53867.",
            "Unit d has a target, so its δ is o(1 − o)(t − o): `delta_d` = "
            "0.53867 · 0.46133 · (1 − 0.53867) = 0.11464.",
            "Unit c takes its blame from d, along the *old* `w_dc`: `delta_c` = "
            "0.54983 · 0.45017 · 0.1 · 0.11464 = 0.00284.",
            "Each weight moves by η · δ · its input, and a bias's input is 1. So `w_dc` = "
            "0.1 + 0.3 · 0.11464 · 0.54983 = 0.11891, and `b_d` = 0.1 + 0.3 · 0.11464 = 0.13439.",
            "As a = 1, both `w_ca` and `b_c` become 0.1 + 0.3 · 0.00284 = 0.10085. As b = 0, "
            "`w_cb` had no part in the error, and stays at 0.1.",
        ]
    ),
    "trial_2": Solution(
        [
            "Start from the weights that trial 1 left. `net_c` = 0.10085·0 + 0.1·1 + 0.10085 = "
            "0.20085, and `o_c` = σ(0.20085) = 0.55004.",
            "`net_d` = 0.11891 · 0.55004 + 0.13439 = 0.19980, and `o_d` = σ(0.19980) = 0.54978.",
            "The target is now 0, so the output is too high, and δ is negative: `delta_d` = "
            "0.54978 · 0.45022 · (0 − 0.54978) = −0.13608.",
            "The blame goes back along `w_dc` as this trial found it: `delta_c` = "
            "0.55004 · 0.44996 · 0.11891 · (−0.13608) = −0.00400.",
            "`w_dc` = 0.11891 − 0.3 · 0.13608 · 0.55004 = 0.09646, or 0.09645 if nothing is "
            "rounded on the way. `b_d` = 0.13439 − 0.3 · 0.13608 = 0.09357.",
            "This time a = 0, so `w_ca` stays at 0.10085. The other two fall by 0.3 · 0.00400: "
            "`w_cb` = 0.09880 and `b_c` = 0.09965.",
        ]
    ),
    "backprop_step": Solution(
        [
            "The forward pass keeps every output, because the slopes and the updates need them. "
            "With `x` at the front, `outputs[i]` is the input of layer i.",
            "Only the last layer has targets, so the δs start there and go backward. Layer i − 1 "
            "is blamed through the weights of layer i, which it feeds.",
            "The gradient belongs to the weights that made these outputs. So every δ is found "
            "before any weight moves.",
            "The weight from i into j moves by η · δⱼ · input i, and `np.outer` makes all those "
            "products. A bias has the input 1, so it moves by ηδ.",
        ],
        [step_in_three_passes, step_in_two_passes, step_in_loops],
    ),
    "equal_weights": Solution(
        [
            "The three units have the same weights in, so they give the same output. They have the "
            "same weight out, so they get the same δ.",
            "That δ is not 0, so they move. But equal δs and equal inputs make equal updates, and "
            "the same holds at every later step. So the three stay identical.",
        ]
    ),
    "momentum_gain": Solution(
        [
            "Call the plain step s. Each move is s plus 0.8 of the last, so they go s, 1.8s, "
            "2.44s, and so on.",
            "They settle where a move equals the one before: Δ = s + 0.8Δ. So Δ = s / 0.2, which "
            "is 5.0 times the plain step.",
        ]
    ),
    "momentum_step": Solution(
        [
            "The plain step has an entry for each unit and each input. That is the outer product, "
            "with δ first so that the units are the rows.",
            "The previous move holds its η already, so it is scaled by α alone. With α below 1, "
            "old steps die away.",
            "We return the move and not the weights, since it is the next call's `previous`.",
        ],
        [mistakes.momentum_step, momentum_in_loops, momentum_by_broadcasting],
    ),
    "hidden_code": Solution(
        [
            "The outputs see nothing but the three hidden values. So two inputs can be told apart "
            "only if their hidden values differ.",
            "One unit for each input would cover only three. But three units, each low or high, "
            "make 2³ = 8 patterns: one for every input. The answer is a.",
        ]
    ),
    "fit_digits": Solution(
        [
            "The data fix the 64 inputs and the 10 outputs. Between them, 32 hidden units are "
            "enough, and still quick to train.",
            "The first weights are random, so that the units can take different jobs. They are "
            "small, so that none starts saturated.",
            "Online learning makes 1,347 updates in an epoch, so eight epochs at η = 0.5 will do.",
            "Such settings are compared on rows held out from the training set. The test digits "
            "have no say in them, so their score is a fair estimate for new digits.",
            "`backprop_step` returns new layers, so each result must be kept for the next row.",
        ],
        [fit_online],
    ),
    "delta_rules": Solution(
        [
            "`net_h` acts only through `o_h`, whose slope is o_h(1 − o_h).",
            "`o_h` reaches E through both outputs' sums, so the two paths add up. It raises "
            "`net_1` at the rate w_1, and `net_2` at the rate w_2.",
            "Each sum acts through its own output, which is in just one term of E. So "
            "−∂E/∂net_1 = o_1(1 − o_1)(t_1 − o_1), and likewise for the second: the output δs.",
            "Together they give o_h(1 − o_h)(w_1 δ_1 + w_2 δ_2), the hidden δ.",
        ]
    ),
    "tanh_output_delta": Solution(
        [
            "The chain rule gives (t − o) times the unit's slope, whatever the unit is.",
            "Write tanh as u / v. Then u′ = v and v′ = u, so the quotient rule gives "
            "(v² − u²) / v².",
            "That is 1 − (u / v)², which is 1 − o². So δ = (1 − o²)(t − o).",
        ]
    ),
    "momentum_run": Solution(
        [
            "The moves stay long where the error is level. So they come from old gradients, "
            "which ought to have faded.",
            "α stood on the new step, and the previous move was kept whole. It is the previous "
            "move that α must scale: `alpha * move[i] - eta * g`.",
        ],
        [problems.momentum_run_mended],
    ),
    "why_momentum_stalls": Solution(
        [
            "The error halves within 30 epochs. So the steps go downhill, and the units don't "
            "start saturated.",
            "The moves grow and stay long, so the steps are not too small.",
            "They stay long even where the error is level, and the gradient has nothing to add. "
            "They are old moves that never fade. The answer is c.",
        ]
    ),
}
