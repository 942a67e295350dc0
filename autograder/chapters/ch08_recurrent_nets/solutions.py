"""The worked solutions, and other good ways to write each function."""

import math
from typing import Any

import numpy as np

import course_lib
from autograder.checking import Solution
from course_lib._types import Array
from course_lib.recurrent.elman import Elman

from . import mistakes, problems


def states_unit_by_unit(W: Array, R: Array, b: Array, X: Array) -> list[list[float]]:
    """Plain loops show that every unit reads the *old* state, so the new one needs its own list."""
    h, states = [0.0] * len(b), []
    for x in X:
        new = []
        for j in range(len(b)):
            net = b[j]
            for i in range(len(x)):
                net += W[j, i] * x[i]
            for i in range(len(b)):
                net += R[j, i] * h[i]
            new.append(math.tanh(net))
        states.append(new)
        h = new
    return states


def states_in_a_table(W: Array, R: Array, b: Array, X: Array) -> Array:
    """A first row of zeros stands for h₀, so the first step is like all the others."""
    H = np.zeros((len(X) + 1, len(b)))
    for s in range(len(X)):
        H[s + 1] = np.tanh(W @ X[s] + R @ H[s] + b)
    return H[1:]


def deltas_unit_by_unit(H: Array, R: Array, blame: Array) -> Array:
    """The sum over k runs down a column of R, which shows where the transpose comes from."""
    steps, hidden = H.shape
    D = np.zeros((steps, hidden))
    for s in range(steps - 1, -1, -1):
        for j in range(hidden):
            total = blame[s, j]
            if s + 1 < steps:
                for k in range(hidden):
                    total += R[k, j] * D[s + 1, k]
            D[s, j] = (1 - H[s, j] ** 2) * total
    return D


def deltas_in_a_table(H: Array, R: Array, blame: Array) -> Array:
    """A last row of zeros stands for the step after the end, as in the boxed formula."""
    D = np.zeros((len(H) + 1, len(R)))
    for s in reversed(range(len(H))):
        D[s] = (1 - H[s] ** 2) * (blame[s] + R.T @ D[s + 1])
    return D[:-1]


def gradients_by_products(net: Elman, X: Array, t: Array) -> Elman:
    W, R, b, v, c = net
    H = course_lib.elman_states(W, R, b, X)
    e = t - (H @ v + c)
    D = course_lib.deltas_through_time(H, R, np.outer(e, v))
    earlier = np.vstack([np.zeros(len(b)), H[:-1]])
    return -D.T @ X, -D.T @ earlier, -D.sum(axis=0), -e @ H, -e.sum()


def gradients_step_by_step(net: Elman, X: Array, t: Array) -> Elman:
    """Each step adds its own term, which shows what sharing the weights means."""
    W, R, b, v, c = net
    H = course_lib.elman_states(W, R, b, X)
    e = t - (H @ v + c)
    D = course_lib.deltas_through_time(H, R, np.outer(e, v))
    dW, dR, db, dv, dc = np.zeros(W.shape), np.zeros(R.shape), 0 * b, 0 * v, 0.0
    for s in range(len(X)):
        dW -= np.outer(D[s], X[s])
        if s > 0:
            dR -= np.outer(D[s], H[s - 1])
        db -= D[s]
        dv -= e[s] * H[s]
        dc -= e[s]
    return dW, dR, db, dv, dc


def clip_in_loops(gradient: list[Any], limit: float) -> list[Any]:
    """A running total shows that every number counts alike, whichever part it is in."""
    total = 0.0
    for part in gradient:
        for number in np.ravel(part):
            total += number**2
    length = math.sqrt(total)
    factor = limit / length if length > limit else 1.0
    return [factor * part for part in gradient]


def clip_as_one_vector(gradient: list[Any], limit: float) -> list[Any]:
    """The parts really are joined into one vector, and `max` takes the place of the test."""
    length = float(np.linalg.norm(np.concatenate([np.ravel(part) for part in gradient])))
    return [part * limit / max(length, limit) for part in gradient]


def fit_forecaster(X: Array, t: Array, rng: np.random.Generator) -> Elman:
    eta, alpha = 0.1, 0.9
    net = course_lib.recurrent.random_elman(1, 8, rng)
    moves = [0 * part for part in net]
    for _ in range(150):
        mean = [part / len(X) for part in course_lib.bptt_gradients(net, X, t)]
        gradient = course_lib.clip_gradient(mean, 1.0)
        moves = [alpha * move - eta * slope for move, slope in zip(moves, gradient)]
        net = tuple(part + move for part, move in zip(net, moves))
    return net


SOLUTIONS = {
    "elman_weight_count": Solution(
        [
            "Every step uses the same weights, so the 100 steps play no part.",
            "Each of the 5 hidden units reads 3 inputs and all 5 old states, and has a bias. So W "
            "has 15 numbers, R has 25 and b has 5.",
            "The output reads the 5 states and has a bias, so v has 5 and c is 1.",
            "In all, 15 + 25 + 5 + 5 + 1 = 51.",
        ]
    ),
    "elman_states": Solution(
        [
            "Each state needs the one before it, so the steps must be taken in a loop. The first "
            "has no past, so the state starts as zeros.",
            "To a hidden unit the old state is just more inputs. So `R @ h` joins `W @ x` and the "
            "bias inside the tanh. Row j of R holds the weights into unit j, so there is no "
            "transpose.",
            "The backward pass needs every state, so we keep them all. `np.tanh` makes a new array "
            "each time, which leaves the earlier ones as they were.",
        ],
        [mistakes.elman_states, states_in_a_table, states_unit_by_unit],
    ),
    "echo_fate": Solution(
        [
            "Near 0, tanh(1.5h) is about 1.5h, so a small state grows: 0.1 becomes 0.149.",
            "A tanh stays below 1, so the growth must end, and a state near 1 shrinks.",
            "From either side the state comes to rest where h = tanh(1.5h), at about 0.859. The "
            "size of the first input is not in that equation. The answer is c.",
        ]
    ),
    "two_steps_by_hand": Solution(
        [
            "The first step has no past, so h₁ = tanh(0.8 · 1) = 0.6640. The second reads it: h₂ = "
            "tanh(0.8 · (−1.2) + 0.6 · 0.6640) = tanh(−0.5616) = −0.5091.",
            "Each residual is t − v·h. Keeping a fifth decimal, e₁ = 0.5 − 1.5 · 0.66404 = "
            "−0.4961, and e₂ = 1 + 1.5 · 0.50915 = 1.7637.",
            "The last step has no future, so we start there: δ₂ = (1 − h₂²) · v · e₂ = 0.74077 · "
            "2.64558 = 1.9598.",
            "h₁ feeds its own output and the next step, so the two blames add: δ₁ = (1 − h₁²)(v · "
            "e₁ + r · δ₂) = 0.55906 · (−0.74408 + 1.17586) = 0.2414.",
            "w was used at both steps, so ∂E/∂w = −(δ₁x₁ + δ₂x₂) = −(0.24139 − 2.35172) = 2.1103.",
            "r carried the *earlier* state, and h₀ = 0. So ∂E/∂r = −δ₂h₁ = −1.95976 · 0.66404 = "
            "−1.3014.",
        ]
    ),
    "deltas_through_time": Solution(
        [
            "Each δ needs the one after it, so we start at the last step. That has no future, so "
            "`later` starts as zeros.",
            "A state feeds its own output and the next state, and the chain rule adds the two "
            "paths. Unit j feeds unit k through `R[k, j]`, so its blame comes back down column j, "
            "which is `R.T @ later`.",
            "Both paths pass through the same tanh, so its slope multiplies their sum. `H` holds "
            "tanh(net) already, so the slope is 1 − h².",
            "Writing each δ into row s leaves them first step first, though they were found in the "
            "other order.",
        ],
        [mistakes.deltas_through_time, deltas_in_a_table, deltas_unit_by_unit],
    ),
    "bptt_gradients": Solution(
        [
            "The δs need the states and the residuals, so the forward pass comes first. A residual "
            "goes back to the hidden units along v, so step s has the blame v · eₛ.",
            "The weights are shared, so their gradient adds up a term for each step. `D.T @ X` is "
            "that sum of δ xᵀ, and a bias has the input 1.",
            "What flows along R is the *earlier* state. So we shift the states down by one row, "
            "with zeros for the first step.",
            "v and c belong to a linear output, whose δ is e itself. With e = t − o every δ points "
            "downhill, so all five sums are negated.",
        ],
        [gradients_by_products, gradients_step_by_step],
    ),
    "blame_horizon": Solution(
        [
            "Each step back multiplies the bound by 0.7, so we need 0.7ᵏ < 0.001.",
            "Take logarithms. ln 0.7 is negative, so dividing by it turns the sign round: k > ln "
            "0.001 / ln 0.7 = 19.37.",
            "0.7¹⁹ = 0.00114 is still too large, and 0.7²⁰ = 0.00080 is not. So k = 20.",
        ]
    ),
    "clip_gradient": Solution(
        [
            "The parts together are one long vector, so we add all their squares, and take one "
            "root at the end. `np.sum` serves for an array of any shape, and for a plain number.",
            "A short gradient does no harm, so it is left alone. That also keeps us from dividing "
            "by a length of 0.",
            "One factor for every part keeps the direction, and limit / length makes the new "
            "length exactly the limit.",
        ],
        [mistakes.clip_gradient, clip_in_loops, clip_as_one_vector],
    ),
    "truncated_memory": Solution(
        [
            "Truncation leaves the forward pass alone, so the state can still carry the sign to "
            "the output.",
            "δ stops after 3 steps, so the terms of the earlier steps are missing from the "
            "gradient. The step that read the sign is one of them.",
            "W is used in the last 3 steps too, so it still gets a gradient, but none from the "
            "step that matters. The answer is b.",
        ]
    ),
    "fit_sunspots": Solution(
        [
            "The network is made once, so that each epoch builds on the last. Its state can "
            "remember whether the cycle is rising or falling, which one year's number doesn't say.",
            "The gradient is a sum over the steps. Dividing by `len(X)` gives a mean, so that η "
            "needn't depend on the length.",
            "Clipping comes before the move, so that a cliff can't throw the weights far, or "
            "linger in the momentum.",
            "Each of the five parts keeps its own last move. Momentum builds up speed where the "
            "gradients agree, which is why 150 epochs are enough.",
        ],
        [fit_forecaster],
    ),
    "leaky_blame": Solution(
        [
            "h₀ reaches h₂ only through h₁, so the chain rule gives `d(h2, h1) * d(h1, h0)`.",
            "Within a step, the old state takes two paths: it is kept, with the weight 1 − u, and "
            "it feeds the proposal, which has the weight u. The two add.",
            "The proposal is a tanh, with the slope 1 − p², and the old state enters it times r. So "
            "a step's factor is 1 − u + ur(1 − p²), each with its own p.",
            "The last line is `(1 - u + u*r*(1 - p2**2)) * (1 - u + u*r*(1 - p1**2))`.",
        ]
    ),
    "train_in_pieces": Solution(
        [
            "The residuals are large just after each cut, so look at what crosses a cut: `h`.",
            "The next piece goes on from the *last* state of this one, `H[-1]`. The given code "
            "hands over `H[0]`, which is 14 steps out of date.",
            "The gradient was right for the state that it was given, so a gradient check would not "
            "have found this.",
        ],
        [problems.train_in_pieces],
    ),
    "why_the_wave_is_missed": Solution(
        [
            "The error falls smoothly and levels off, so the steps are not too long.",
            "In the later part of each piece the forecasts are nearly exact, on the way up and on "
            "the way down. So the network has a memory, and it has learned the right targets.",
            "The residuals leap at every cut, and die away as new inputs wash the state clean. So "
            "the state is wrong when a piece begins. The answer is a.",
        ]
    ),
}
