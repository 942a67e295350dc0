"""The Problems: the δ rules derived, and a run that never slows down."""

from itertools import islice, pairwise

import numpy as np

from autograder.chapters.common.draw import Cases, inside, rate, signed
from autograder.checking import Choice, Derivation, Example, Mistake, Repair, Slip, made_in
from autograder.checking.slips import Slipped
from course_lib import networks
from course_lib._types import Array, Layers
from course_lib.networks.trial_table import starting_layers


def momentum_run(
    layers: Layers, X: Array, T: Array, eta: float, alpha: float, epochs: int
) -> tuple[Array, Array]:
    """The error after each epoch of batch descent with momentum, and the length of each move."""
    run = list(islice(networks.descend(layers, X, T, eta, momentum=alpha), epochs))
    visited = [layers, *(network for network, _, _ in run)]
    path = [np.concatenate([p.ravel() for layer in net for p in layer]) for net in visited]
    return np.array([error for _, error, _ in run]), np.linalg.norm(np.diff(path, axis=0), axis=1)


def momentum_run_mended(
    layers: Layers, X: Array, T: Array, eta: float, alpha: float, epochs: int
) -> tuple[list[float], list[float]]:
    weights = [part for layer in layers for part in layer]
    move = [np.zeros_like(part) for part in weights]
    errors, lengths = [], []
    for _ in range(epochs):
        gradient = [part for layer in networks.gradients(layers, X, T) for part in layer]
        for i, g in enumerate(gradient):
            move[i] = alpha * move[i] - eta * g
            weights[i] = weights[i] + move[i]
        layers = list(zip(weights[::2], weights[1::2]))
        errors.append(networks.squared_error(layers, X, T))
        lengths.append(np.sqrt(sum(np.sum(part**2) for part in move)))
    return errors, lengths


def _runs(rng: np.random.Generator) -> Cases:
    for sizes in [(2, 1), (2, 3, 1), (3, 2, 2), (1, 4, 3), (2, 3, 4, 2)]:
        layers = [(signed(rng, j, i), signed(rng, j, most=1)) for i, j in pairwise(sizes)]
        X, T = signed(rng, 5, sizes[0]), inside(rng, 5, sizes[-1])
        yield layers, X, T, rate(rng), rate(rng), int(rng.integers(3, 7))


def _fork(rng: np.random.Generator) -> dict[str, float]:
    numbers = {name: signed(rng, 1).item() for name in ("net_h", "w_1", "w_2", "b_1", "b_2")}
    return numbers | {name: inside(rng, 1).item() for name in ("t_1", "t_2")}


_SLOPE = "o_h * (1 - o_h)"
_DELTA_1, _DELTA_2 = (f"o_{k} * (1 - o_{k}) * (t_{k} - o_{k})" for k in (1, 2))
_BLAME = f"(w_1 * {_DELTA_1} + w_2 * {_DELTA_2})"
_MOVE = "alpha * move[i] - eta * g"

EXERCISES = [
    Derivation(
        name="delta_rules",
        start="-d(E, net_h)",
        numbers=_fork,
        let={
            "o_h": "sigmoid(net_h)",
            "net_1": "w_1 * o_h + b_1",
            "net_2": "w_2 * o_h + b_2",
            "o_1": "sigmoid(net_1)",
            "o_2": "sigmoid(net_2)",
            "E": "((t_1 - o_1)**2 + (t_2 - o_2)**2) / 2",
        },
        goal=["o_h", "o_1", "o_2", "t_1", "t_2", "w_1", "w_2"],
        chain=[
            "-d(E, o_h) * d(o_h, net_h)",
            f"-(d(E, net_1) * d(net_1, o_h) + d(E, net_2) * d(net_2, o_h)) * {_SLOPE}",
            f"-(d(E, o_1) * d(o_1, net_1) * w_1 + d(E, o_2) * d(o_2, net_2) * w_2) * {_SLOPE}",
            f"{_BLAME} * {_SLOPE}",
        ],
        hints=[
            "`net_h` acts only through `o_h`, so begin with `-d(E, o_h) * d(o_h, net_h)`.",
            "`o_h` reaches E along two paths, through `net_1` and through `net_2`. Add them up.",
            "`d(E, net_1)` is `d(E, o_1) * d(o_1, net_1)`, and `d(E, o_1)` is −(t_1 − o_1).",
        ],
        mistakes=[
            Mistake(
                "uphill",
                "Your line has the wrong sign. δ has a minus sign, and so has the slope of "
                "½(t − o)².",
                lambda: ["d(E, net_h)"],
            ),
            Mistake(
                "one_path",
                "Your line counts only one of the two paths. Unit h feeds both outputs.",
                lambda: [f"{_SLOPE} * w_1 * {_DELTA_1}", f"{_SLOPE} * w_2 * {_DELTA_2}"],
            ),
            Mistake(
                "no_hidden_slope",
                "Your line lacks the slope of h itself, which leads from `net_h` to `o_h`.",
                lambda: [_BLAME],
            ),
            Mistake(
                "no_output_slopes",
                "Your line lacks the outputs' slopes, which lead from their sums to their outputs.",
                lambda: [f"{_SLOPE} * (w_1 * (t_1 - o_1) + w_2 * (t_2 - o_2))"],
            ),
            Mistake(
                "no_weights",
                "Your line is as if both weights were 1. How fast does `net_1` rise with `o_h`?",
                lambda: [f"{_SLOPE} * ({_DELTA_1} + {_DELTA_2})"],
            ),
        ],
        insight="Both rules are in it: each output's δ, and their weighted sum times h's slope.",
    ),
    Derivation(
        name="tanh_output_delta",
        start="-d(E, net)",
        numbers=lambda rng: {"net": signed(rng, 1).item(), "t": signed(rng, 1, most=1).item()},
        let={"o": "tanh(net)", "E": "(t - o)**2 / 2"},
        goal=["o", "t"],
        chain=[
            "(t - o) * d(o, net)",
            "(t - o) * ((exp(net) + exp(-net))**2 - (exp(net) - exp(-net))**2)"
            " / (exp(net) + exp(-net))**2",
            "(t - o) * (1 - o**2)",
        ],
        hints=[
            "Only the slope changes: begin with `(t - o) * d(o, net)`.",
            "Use the quotient rule. The top and the bottom of tanh are each other's derivatives.",
            "Split the fraction in two. One part is 1, and the other is a square that you know.",
        ],
        mistakes=[
            Mistake(
                "sigmoid_slope",
                "Your line has the sigmoid's slope, o(1 − o). That of tanh is another.",
                lambda: ["(t - o) * o * (1 - o)"],
            ),
            Mistake(
                "uphill",
                "Your line has the wrong sign. tanh rises, so δ has the sign of t − o.",
                lambda: ["d(E, net)"],
            ),
            Mistake(
                "terms_added",
                "Your slope is 1 + o². The quotient rule subtracts its second term.",
                lambda: ["(t - o) * (1 + o**2)"],
            ),
        ],
        insight="This slope reaches 1, four times the sigmoid's, but it still vanishes at both ends.",
    ),
    Repair(
        name="momentum_run",
        reference=momentum_run,
        planted=Slipped(momentum_run_mended, ((_MOVE, "move[i] - alpha * eta * g"),)),
        examples=[Example((starting_layers(), np.eye(2), np.array([[1.0], [0.0]]), 0.3, 0.9, 3))],
        cases=_runs,
        parts=("errors", "lengths"),
        hints=[
            "Where the error is level, the gradient is almost 0. What should the move do there?",
            "Put g = 0 into the line that makes the move, and compare it with section 6.",
        ],
        mistakes=made_in(
            momentum_run_mended,
            Slip("no_momentum", {_MOVE: "-eta * g"},
                 "Your run is that of plain descent. Keep the share α of the previous move."),
            Slip("alpha_on_both", {_MOVE: "alpha * (move[i] - eta * g)"},
                 "Your new step is α times too short. α scales the previous move alone."),
            Slip("never_fades", {_MOVE: "move[i] - eta * g"},
                 "Your run keeps the whole of the previous move. It should keep the share α."),
            Slip("averaged", {_MOVE: "alpha * move[i] - (1 - alpha) * eta * g"},
                 "Your new step is scaled by 1 − α. The course's momentum adds the whole of it."),
            Slip("uphill", {_MOVE: "alpha * move[i] + eta * g"},
                 "Your run climbs the error. `g` is the gradient, so the step subtracts it."),
        ),
    ),
    Choice(
        name="why_momentum_stalls",
        right="c",
        wrong={
            "a": ("uphill", "Then the error would rise from the start. What does it do at first?"),
            "b": ("small_eta", "Then the moves would be tiny. How long are they at the end?"),
            "d": (
                "saturated_start",
                "Then little would happen at first. How far does the error fall in 30 epochs?",
            ),
        },
        hints=["Look at both panels where the error is level. How large is the gradient there?"],
        insight="The weights coast on until the units are saturated, and no slope is left to steer by.",
    ),
]  # fmt: skip
