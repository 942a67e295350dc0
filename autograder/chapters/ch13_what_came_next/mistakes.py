"""A plain right answer to each function, and the slips that learners make in it."""

import numpy as np

import course_lib
from autograder.checking import Slip, made_in
from course_lib._types import Array
from course_lib.deep.tape import Tape


def matmul_backward(G: Array, A: Array, B: Array) -> tuple[Array, Array]:
    share_A = G @ B.T
    share_B = A.T @ G
    return share_A, share_B


MATMUL_BACKWARD = made_in(
    matmul_backward,
    Slip("swapped", {"share_A, share_B": "share_B, share_A"},
         "Your two shares are in the other order. A's comes first, and is the one made from B."),
    Slip("a_transposed", {"G @ B.T": "B @ G.T"},
         "Your share for A is the transpose of the right one. It has the shape of A."),
    Slip("b_transposed", {"A.T @ G": "G.T @ A"},
         "Your share for B is the transpose of the right one. It has the shape of B."),
    Slip("averaged", {"A.T @ G": "A.T @ G / len(A)"},
         "Your share for B is the mean over A's rows. Every use of an element adds to its share."),
    Slip("without_g", {"G @ B.T": "np.ones_like(G) @ B.T", "A.T @ G": "A.T @ np.ones_like(G)"},
         "Your shares are those for a G of ones. The chain rule multiplies each slope by G."),
)  # fmt: skip


def unbroadcast(G: Array, shape: tuple[int, ...]) -> Array:
    while G.ndim > len(shape):
        G = G.sum(axis=0)
    for axis, length in enumerate(shape):
        if length == 1:
            G = G.sum(axis=axis, keepdims=True)
    return G


UNBROADCAST = made_in(
    unbroadcast,
    Slip("averaged", {"sum(axis=0": "mean(axis=0", "sum(axis=axis": "mean(axis=axis"},
         "You return the mean of the copies' gradients. Each copy affects the error, so they add."),
    Slip("ones_not_summed", {"length == 1": "False"},
         "An axis that was stretched from length 1 stays stretched. Sum over those axes too."),
    Slip("one_axis_only", {"while": "if"},
         "Your result loses at most one axis in front. NumPy may have put several there."),
    Slip("axis_lost", {"return G": "return np.squeeze(G)"},
         "Your result has lost its axes of length 1. `keepdims=True` keeps an axis that is summed."),
    Slip("from_the_back", {"axis=0": "axis=-1"},
         "Your result is the sum over the last axes. NumPy lines shapes up from the right, so new "
         "axes are in front."),
)  # fmt: skip


def backward_sweep(tape: Tape) -> list[Array]:
    grads = [np.zeros_like(value) for value, _, _ in tape]
    grads[-1] = np.ones_like(grads[-1])
    for place in reversed(range(len(tape))):
        value, rule, sources = tape[place]
        if sources:
            inputs = [tape[s][0] for s in sources]
            shares = rule(grads[place], *inputs)
            for s, share in zip(sources, shares):
                grads[s] = grads[s] + course_lib.unbroadcast(share, grads[s].shape)
    return grads


BACKWARD_SWEEP = made_in(
    backward_sweep,
    Slip("overwritten", {"grads[s] + ": ""},
         "A value that is used twice gets only one of its shares. Add each to what is there."),
    Slip("never_seeded", {"np.ones_like": "np.zeros_like"},
         "All your gradients are 0. The sweep starts from the last value's own gradient, which is 1."),
    Slip("seeded_with_error", {"np.ones_like(grads[-1])": "tape[-1][0]"},
         "Your gradients are E times the right ones. The sweep starts from ∂E/∂E, which is 1."),
    Slip("forwards", {"reversed(range(len(tape)))": "range(len(tape))"},
         "Only the last step's shares arrive. Go from the end, so that each G is complete when used."),
    Slip("still_broadcast", {"course_lib.unbroadcast(share, grads[s].shape)": "share"},
         "A value that was broadcast gets a gradient of the larger shape. Unbroadcast each share."),
    Slip("one_share_a_source", {"zip(sources, shares)": "dict(zip(sources, shares)).items()"},
         "In a step such as x * x, your x gets one share. It is both sources, and gets both."),
    Slip("reversed_list", {"return grads": "return grads[::-1]"},
         "Your list runs from the last value to the first. Return it in the order of the tape."),
)  # fmt: skip


def relu_backward(G: Array, Z: Array) -> Array:
    slope = Z > 0
    return G * slope


RELU_BACKWARD = made_in(
    relu_backward,
    Slip("open_at_zero", {"Z > 0": "Z >= 0"},
         "Your share is G where z is exactly 0. We take the slope there to be 0."),
    Slip("gated_by_g", {"Z > 0": "G > 0"},
         "Your result is the positive elements of G. It is the sign of z that decides; G may be "
         "negative."),
    Slip("times_output", {"Z > 0": "np.maximum(Z, 0)"},
         "You return G times the ReLU's output. Multiply by its slope, which is 1 or 0."),
    Slip("slope_only", {"G * slope": "1.0 * slope"},
         "You return the slope alone. The chain rule multiplies it by G."),
)  # fmt: skip


def log_softmax(Z: Array) -> Array:
    shifted = Z - Z.max(axis=1, keepdims=True)
    total = np.exp(shifted).sum(axis=1, keepdims=True)
    return shifted - np.log(total)


LOG_SOFTMAX = made_in(
    log_softmax,
    Slip("not_shifted", {" - Z.max(axis=1, keepdims=True)": ""},
         "Your result overflows for large sums. Subtract each row's largest before any `np.exp`."),
    Slip("formula_as_written",
         {" - Z.max(axis=1, keepdims=True)": "", "shifted - np.log(": "np.log(np.exp(shifted) / "},
         "Your result is NaN for large sums, as ∞/∞ is. Shift each row, and use the formula for ln o."),
    Slip("one_shift", {"Z.max(axis=1, keepdims=True)": "Z.max()"},
         "A row far below the others comes out infinite. Shift each row by its own largest element."),
    Slip("log_of_zero", {"shifted - np.log(": "np.log(np.exp(shifted) / "},
         "A very unlikely class gets −∞, the log of an o rounded to 0. Find ln o without finding o."),
    Slip("down_columns", {"max(axis=1": "max(axis=0", "sum(axis=1": "sum(axis=0"},
         "Your probabilities add up to 1 down each column. An example is a row."),
    Slip("no_log", {"shifted - np.log(total)": "np.exp(shifted) / total"},
         "You return the probabilities. Return their logarithms."),
    Slip("half_shifted", {"return shifted": "return Z"},
         "Each row is off by its largest element. Shift both terms of the formula, or add it back."),
)  # fmt: skip


def dropout_mask(U: Array, p: float) -> Array:
    stays = p <= U
    return stays / (1 - p)


DROPOUT_MASK = made_in(
    dropout_mask,
    Slip("not_scaled", {"/ (1 - p)": "* 1.0"},
         "Your survivors get 1, so the next layer's sums shrink. Give them 1 / (1 − p)."),
    Slip("scaled_down", {"/ (1 - p)": "* (1 - p)"},
         "Your survivors get 1 − p. They stand in for the others, so they must grow."),
    Slip("over_p", {"(1 - p)": "p"},
         "Your survivors get 1 / p. Divide by the share that stays, which is 1 − p."),
    Slip("wrong_side", {"p <= U": "U < p"},
         "Your mask keeps the units where U < p. Those are the ones to drop."),
    Slip("tie_dropped", {"p <= U": "p < U"},
         "Your mask drops a unit whose U equals p. Only those below p go, so that p = 0 drops "
         "none."),
)  # fmt: skip


def attention(queries: Array, keys: Array, values: Array) -> Array:
    scores = queries @ keys.T / np.sqrt(keys.shape[1])
    weights = np.exp(course_lib.log_softmax(scores))
    return weights @ values


ATTENTION = made_in(
    attention,
    Slip("not_scaled", {" / np.sqrt(keys.shape[1])": ""},
         "Your weights are those of the plain dot products. Divide the scores by √d."),
    Slip("no_root", {"np.sqrt(keys.shape[1])": "keys.shape[1]"},
         "Your scores are divided by d. Divide by its square root."),
    Slip("count_of_keys", {"keys.shape[1]": "keys.shape[0]"},
         "Your scores are divided by the root of the number of keys. d is the length of one key."),
    Slip("over_queries", {"log_softmax(scores)": "log_softmax(scores.T).T"},
         "Your weights add up to 1 over the queries. Each query's must add up to 1 over the keys."),
    Slip("logs_as_weights", {"np.exp(course_lib.log_softmax(scores))": "course_lib.log_softmax(scores)"},
         "Your values come out weighted by the logarithms of the weights. Undo the log with "
         "`np.exp`."),
    Slip("overflow",
         {"np.exp(course_lib.log_softmax(scores))": "np.exp(scores) / np.exp(scores).sum(1)[:, None]"},
         "Your result is NaN when the scores are large. Your `log_softmax` is safe from that."),
)  # fmt: skip
