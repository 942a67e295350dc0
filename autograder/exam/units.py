"""The problems on chapters 01 and 02: one unit and its four learning rules."""

from math import exp

from autograder.checking import Slip
from autograder.exam.problem import (
    Cells,
    Dice,
    Numbers,
    Problem,
    Rows,
    Vector,
    dot,
    given,
    grid,
    numbered,
)


def _perceptron(w: Vector, b: float, eta: float, X: Rows, t: Vector) -> Cells:
    nets = []
    for x, target in zip(X, t):
        net = dot(w, x) + b
        o = 1 if net > 0 else -1
        step = eta * (target - o)
        w = [wi + step * xi for wi, xi in zip(w, x)]
        b += step
        nets.append(net)
    return numbered("net", nets) | numbered("w", w) | {"b": b}


def _draw_perceptron(dice: Dice) -> Numbers | None:
    numbers: Numbers = {
        "w": dice.several([-2, -1, 1, 2], 2),
        "b": dice.pick([-2, -1, 1, 2]),
        "eta": dice.pick([0.25, 0.75, 1.5]),  # exact in binary, so a tie is a tie
        "X": [dice.several(range(-2, 3), 2) for _ in range(4)],
        "t": dice.several([-1, 1], 4),
    }
    cells = _perceptron(**numbers)
    errors = sum((cells[f"net_{i}"] > 0) != (t > 0) for i, t in enumerate(numbers["t"], 1))
    distinct = len({(0, 0), *map(tuple, numbers["X"])}) == 5
    return numbers if distinct and errors in (2, 3) and len(set(numbers["t"])) == 2 else None


PERCEPTRON = Problem(
    name="midterm_perceptron",
    draw=_draw_perceptron,
    solve=_perceptron,
    show=lambda w, b, eta, X, t: (
        given({"w": w, "b": b, r"\eta": eta}) + "\n\n" + grid("Example", {"$x$": X, "$t$": t})
    ),
    slips=[
        Slip("tie_fires", {"net > 0": "net >= 0"},
             "Your unit fires when net is exactly 0. It fires only above 0."),
        Slip("half_step", {"step = ": "step = 0.5 * "},
             "Your steps are half the size. With labels ±1, t − o is ±2 on a mistake."),
        Slip("uphill", {"target - o": "o - target"},
             "You use o − t, which moves the weights the wrong way. The rule has t − o."),
        Slip("no_eta", {"eta * ": ""}, "Your update leaves out the learning rate η."),
        Slip("frozen_bias", {"b += step": ""},
             "Your bias never moves. It is a weight on a constant input of 1."),
        Slip("stale_weights", {"nets = []": "nets, w0, b0 = [], w, b", "(w, x) + b": "(w0, x) + b0"},
             "You judge each example by the first weights. Use the latest ones."),
    ],
    hints=[
        "For each example: compute net, threshold it, compare with t, and only then move on.",
        "On a mistake, w moves by η(t − o)x and b by η(t − o). Otherwise nothing moves.",
    ],
)  # fmt: skip


def _winnow(w: Vector, theta: float, alpha: float, X: Rows, t: Vector) -> Cells:
    sums = []
    for x, target in zip(X, t):
        total = dot(w, x)
        o = 1 if total > theta else 0
        error = target - o
        factor = alpha**error
        w = [wi * factor if xi else wi for wi, xi in zip(w, x)]
        sums.append(total)
    return numbered("sum", sums) | numbered("w", w)


def _draw_winnow(dice: Dice) -> Numbers | None:
    alpha = dice.pick([2, 4])  # dividing by these is exact
    numbers: Numbers = {
        "w": dice.several([1, 2, 3, 4, 6], 4),
        "theta": dice.pick(range(4, 10)),
        "alpha": alpha,
        "X": [dice.shuffled([1, 1, 0, dice.pick([0, 1])]) for _ in range(4)],
        "t": dice.shuffled([0, 0, 1, 1]),
    }
    if len(set(map(tuple, numbers["X"]))) < 4:
        return None
    short = all(v * 4 % 1 == 0 and v < 50 for v in _winnow(**numbers).values())
    return numbers if short else None


WINNOW = Problem(
    name="midterm_winnow",
    draw=_draw_winnow,
    solve=_winnow,
    show=lambda w, theta, alpha, X, t: (
        given({"w": w, r"\theta": theta, r"\alpha": alpha})
        + "\n\n"
        + grid("Example", {"$x$": X, "$t$": t})
    ),
    slips=[
        Slip("tie_fires", {"> theta": ">= theta"},
             "Your unit fires when w·x equals θ. It fires only above θ."),
        Slip("uphill", {"target - o": "o - target"},
             "You divide where you should multiply. A missed positive raises the weights."),
        Slip("always_updates", {"target - o": "2 * target - 1"},
             "You update after a right answer too. Winnow moves only on a mistake."),
        Slip("eliminates", {"factor = ": "factor = 0 if error < 0 else "},
             "You set weights to 0 after a false alarm. They are divided by α."),
        Slip("additive", {"* factor": "+ alpha * error"},
             "You add and subtract α. Winnow multiplies and divides by it."),
        Slip("every_weight", {" if xi else wi": ""},
             "You change every weight. Only those whose input is 1 take part."),
    ],
    hints=[
        "Each sum adds the present weights of the inputs that are 1. Compare it with θ.",
        "Each weight is multiplied by α to the power (t − o)xᵢ, which is α, 1 or 1/α.",
    ],
)  # fmt: skip


def _gd(w: Vector, x: Vector, t: float, eta: float) -> Cells:
    o = dot(w, x)
    step = eta * (t - o)
    new = [wi + step * xi for wi, xi in zip(w, x)]
    return {"o": o} | numbered("w", new) | {"o_after": dot(new, x)}


def _draw_linear(dice: Dice, weights: Vector, etas: Vector, inputs: int) -> Numbers | None:
    w, x = dice.several(weights, inputs), dice.shuffled([-2, -1, 1, 2, 3])[:inputs]
    t, eta = dice.pick(range(-4, 6)), dice.pick(etas)
    sensible = 0 < abs(t - dot(w, x)) <= 3 and eta * dot(x, x) < 0.99 and min(x) < 0 < max(x)
    return {"w": w, "x": x, "t": t, "eta": eta} if sensible else None


def _show_linear(w: Vector, x: Vector, t: float, eta: float) -> str:
    return given({"w": w, "x": x, "t": t, r"\eta": eta})


GD = Problem(
    name="midterm_gd_step",
    draw=lambda dice: _draw_linear(dice, [-2, -1, -0.5, 0.5, 1, 2], [0.02, 0.04, 0.1], 3),
    solve=_gd,
    show=_show_linear,
    slips=[
        Slip("uphill", {"t - o": "o - t"},
             "You use o − t, so the error grows. The step has t − o."),
        Slip("doubled", {"step = ": "step = 2 * "},
             "Your step is twice too long. GD's is η(t − o)x: only EG's keeps a 2."),
        Slip("no_eta", {"eta * ": ""}, "Your update leaves out the learning rate η."),
        Slip("thresholded", {"- o": "- (1 if o > 0 else -1)"},
             "You threshold the output, as a perceptron does. A linear unit's o is w·x."),
        Slip("no_input", {" * xi": ""},
             "You move every weight alike. Each step is scaled by that weight's input."),
    ],
    hints=[
        "Work out the one number η(t − o) first. Each weight moves by that times its input.",
        "`o_after` should lie between `o` and t.",
    ],
)  # fmt: skip


def _eg(w: Vector, x: Vector, t: float, eta: float) -> Cells:
    o = dot(w, x)
    rate = 2 * eta * (t - o)
    factors = [exp(rate * xi) for xi in x]
    new = [wi * factor for wi, factor in zip(w, factors)]
    return {"o": o} | numbered("factor", factors) | numbered("w", new)


def _draw_eg(dice: Dice) -> Numbers | None:
    numbers = _draw_linear(dice, [0.5, 1, 1.5, 2], [0.02, 0.03, 0.05], 2)
    if numbers is None:
        return None
    cells, t = _eg(**numbers), numbers["t"]
    after = dot([cells["w_1"], cells["w_2"]], numbers["x"])
    return numbers if abs(t - after) < abs(t - cells["o"]) else None


EG = Problem(
    name="midterm_eg_step",
    draw=_draw_eg,
    solve=_eg,
    show=_show_linear,
    digits=3,
    slips=[
        Slip("no_two", {"2 * ": ""}, "Your exponent lacks its 2. It is 2η(t − o)xᵢ."),
        Slip("uphill", {"t - o": "o - t"},
             "You use o − t, so the error grows. The exponent has t − o."),
        Slip("no_input", {" * xi": ""},
             "Your factors are all alike. Each exponent is scaled by that weight's input."),
        Slip("additive", {"wi * ": "wi + "}, "You add the factor to the weight. EG multiplies."),
        Slip("normalised", {"new)": "[wi / sum(new) for wi in new])"},
             "You rescale the weights to sum to 1. This EG is not normalised."),
    ],
    hints=[
        "A weight grows when its input has the sign of t − o, and shrinks otherwise.",
        "Each factor is e to the power 2η(t − o)xᵢ.",
    ],
)  # fmt: skip
