"""A plain right answer to each function and table, and the slips that learners make in it."""

from typing import Any

import numpy as np

from autograder.checking import Slip, made_in
from course_lib._types import Array
from course_lib.recurrent.elman import Elman

HAND_NET = (np.array([[0.8]]), np.array([[0.6]]), np.zeros(1), np.array([1.5]), 0.0)
HAND_X, HAND_T = np.array([[1.0], [-1.2]]), np.array([0.5, 1.0])


def elman_states(W: Array, R: Array, b: Array, X: Array) -> Array:
    h, states = np.zeros(len(b)), []
    for x in X:
        net = W @ x + R @ h + b
        h = np.tanh(net)
        states.append(h)
    return np.array(states)


_STATE_NOT_KEPT = Slip("state_not_kept", {"@ h": "@ (0 * h)"},
         "The old state has no effect on your new one. Each step's sum holds the state before "
         "it, times its recurrent weights.")  # fmt: skip
_SUM_FED_BACK = Slip("sum_fed_back", {"append(h)": "append(h); h = net"},
         "Your next step sees the sum from before the tanh. The state is the tanh of it.")  # fmt: skip
_OUTSIDE_TANH = Slip("outside_tanh", {" + R @ h": "", "(net)": "(net) + R @ h"},
         "The old state's part lands outside your tanh. All three terms go inside it.")  # fmt: skip
_LOGISTIC = Slip("logistic", {"np.tanh(net)": "1 / (1 + np.exp(-net))"},
                 "Your states are those of the logistic sigmoid. These units use tanh.")  # fmt: skip
ELMAN_STATES = made_in(
    elman_states,
    _STATE_NOT_KEPT,
    Slip("transposed_forward", {"R @": "R.T @"},
         "Your old state goes through the transpose of R. `R[j, i]` goes into j from i, so the "
         "term is `R @ h`."),
    _SUM_FED_BACK, _OUTSIDE_TANH, _LOGISTIC,
    Slip("no_bias", {" + b": ""},
         "The bias has no effect on your states. b is part of every step's sum."),
    Slip("with_start", {"[]": "[0 * b]"},
         "Your result begins with the zero state. Return only the states after each step."),
    Slip("one_array", {"(states)": "([h for _ in states])"},
         "Every row of yours is the last state. That can happen if one array is changed and "
         "appended again. Make a new `h` at each step."),
    Slip("last_only", {"(states)": "(states)[-1]"},
         "You return only the last state. Keep each step's state, as a row."),
)  # fmt: skip


def deltas_through_time(H: Array, R: Array, blame: Array) -> Array:
    D = np.zeros(H.shape)
    later = np.zeros(len(R))
    for s in reversed(range(len(H))):
        slope = 1 - H[s] ** 2
        D[s] = slope * (blame[s] + R.T @ later)
        later = D[s]
    return D


_NO_FUTURE = Slip("no_future", {" + R.T @ later": ""},
         "Your δ has only its own step's blame. Add what comes back from the next step.")  # fmt: skip
_SLOPE_ON_OWN_ONLY = Slip("slope_on_own_only", {"slope * (": "(slope * "},
                          "The later step's blame skips your slope. Add the two, then multiply.")  # fmt: skip
_LOGISTIC_SLOPE = Slip("logistic_slope", {"1 - H[s] ** 2": "H[s] * (1 - H[s])"},
                       "Your δ has the logistic slope, h(1 − h). The slope of tanh is 1 − h².")  # fmt: skip
_TANH_TWICE = Slip("tanh_twice", {"H[s] **": "np.tanh(H[s]) **"},
         "Your δ has the slope 1 − tanh(h)², with one tanh too many. The state is tanh(net) "
         "already, so the slope is 1 − h².")  # fmt: skip
_NO_SLOPE = Slip("no_slope", {"1 - H[s] ** 2": "1"},
                 "Your δ lacks the slope of tanh, 1 − h².")  # fmt: skip
DELTAS_THROUGH_TIME = made_in(
    deltas_through_time,
    _NO_FUTURE,
    Slip("no_transpose", {"R.T": "R"},
         "Your δ goes back through R the same way as the state goes forward. Going backward, the "
         "term is `R.T @ later`."),
    Slip("forward_in_time", {"reversed": ""},
         "Your δs travel forward in time. Start at the last step, and work back."),
    _SLOPE_ON_OWN_ONLY,
    Slip("one_step_back", {"= D[s]": "= slope * blame[s]"},
         "Your blame goes back only one step. Pass on the whole of the later δ."),
    _LOGISTIC_SLOPE, _TANH_TWICE, _NO_SLOPE,
    Slip("reversed", {"return D": "return D[::-1]"},
         "Your δs come back last step first. Return them in the order of the steps."),
    Slip("units_reversed", {"return D": "return D[:, ::-1]"},
         "Your units are in reverse order. If you use `np.flip`, give it `axis=0`, or it turns "
         "every axis."),
)  # fmt: skip


def _both_passes(net: Elman, X: Array, t: Array) -> tuple[Array, Array, Array]:
    W, R, b, v, c = net
    H = elman_states(W, R, b, X)
    e = t - (H @ v + c)
    D = deltas_through_time(H, R, np.outer(e, v))
    return H, e, D


def bptt_gradients(net: Elman, X: Array, t: Array) -> Elman:
    H, e, D = _both_passes(net, X, t)
    before = np.vstack([np.zeros_like(H[0]), H[:-1]])
    downhill = D.T @ X, D.T @ before, D.sum(axis=0), e @ H, e.sum()
    return tuple(-part for part in downhill)


def two_steps_by_hand() -> dict[str, float]:
    H, e, D = _both_passes(HAND_NET, HAND_X, HAND_T)
    dW, dR, *_ = bptt_gradients(HAND_NET, HAND_X, HAND_T)
    names = ["h_1", "h_2", "e_1", "e_2", "delta_2", "delta_1", "dE_dw", "dE_dr"]
    return dict(zip(names, [*H[:, 0], *e, *D[::-1, 0], dW.item(), dR.item()]))


_DOWNHILL = Slip("downhill", {"-part": "part"},
         "That is minus the gradient. With e = t − o, δ points downhill, so the gradient is −δ × "
         "input.")  # fmt: skip
_SAME_STEP = Slip("same_step", {"np.vstack([np.zeros_like(H[0]), H[:-1]])": "H"},
         "Your recurrent gradient pairs each δ with its own step's state. R carries the state of "
         "the step *before*.")  # fmt: skip
_NO_V = Slip("no_v", {"(e, v)": "(e, np.ones_like(v))"},
             "Your blame isn't scaled by v, the weight that it comes back along.")  # fmt: skip
BPTT_GRADIENTS = made_in(
    bptt_gradients,
    _DOWNHILL, _SAME_STEP,
    Slip("wrapped", {"np.zeros_like(H[0])": "H[-1]"},
         "Your first step takes the last state as its past. Its past is zeros, and an index of "
         "−1 would wrap round to the end."),
    Slip("transposed_gradient", {"D.T @ before": "before.T @ D"},
         "Your gradient for R is transposed. It has a row for each δ."),
    Slip("averaged", {"part for": "part / len(t) for"},
         "Your gradient is the mean over the steps. E is a sum, so its gradient is one too."),
    Slip("overwritten",
         {"downhill =": "D, X, e, H, before = (a[-1:] for a in (D, X, e, H, before)); downhill ="},
         "Your gradient holds only the last step's term. The weights are shared, so add up all "
         "steps."),
    _NO_V,
    Slip("no_output_bias", {" + c": ""},
         "The bias c has no effect on your gradient. The output is v·h + c."),
    _NO_FUTURE,
)  # fmt: skip
TWO_STEPS_BY_HAND = made_in(
    two_steps_by_hand,
    _STATE_NOT_KEPT, _SUM_FED_BACK, _OUTSIDE_TANH, _LOGISTIC,
    _NO_V, _LOGISTIC_SLOPE, _TANH_TWICE, _NO_SLOPE, _NO_FUTURE, _SLOPE_ON_OWN_ONLY,
    _DOWNHILL, _SAME_STEP,
)  # fmt: skip


def clip_gradient(gradient: list[Any], limit: float) -> list[Any]:
    squares = [np.sum(part**2) for part in gradient]
    length = np.sqrt(sum(squares))
    if length <= limit:
        return list(gradient)
    return [part * limit / length for part in gradient]


CLIP_GRADIENT = made_in(
    clip_gradient,
    Slip("elementwise", {"part * limit / length": "np.clip(part, -limit, limit)"},
         "Each of your numbers is capped by itself, which turns the gradient. Scale them all "
         "alike."),
    Slip("part_by_part", {"/ length": "/ max(np.linalg.norm(part), limit)"},
         "Each of your parts is clipped by its own length. Use one length for all of them "
         "together."),
    Slip("always", {"length <= limit": "False"},
         "A short gradient comes back stretched to the limit. Leave a short one alone."),
    Slip("no_root", {"np.sqrt": ""},
         "Your result is scaled as if the length were the sum of the squares. The length is the "
         "square root of that."),
    Slip("lengths_added", {"np.sqrt(sum(": "sum(np.sqrt("},
         "Your result is scaled as if the parts' lengths added up. Add their *squares*, and then "
         "take the root."),
    Slip("unit_length", {" * limit": ""},
         "A long gradient comes back with length 1. Scale it to the length `limit`."),
)  # fmt: skip
