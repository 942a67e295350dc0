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
             "Your value fits a unit that fires when net is exactly 0. It fires only above 0."),
        Slip("half_step", {"step = ": "step = 0.5 * "},
             "Your value fits steps of half the size. With labels ±1, t − o is ±2 on a mistake."),
        Slip("uphill", {"target - o": "o - target"},
             "Your value fits weights that move the wrong way. The step is +η(t − o)x."),
        Slip("no_eta", {"eta * ": ""},
             "Your value fits steps taken with η = 1. Each is scaled by the learning rate."),
        Slip("frozen_bias", {"b += step": ""},
             "Your value fits a bias that never moves. It is a weight on a constant input of 1."),
        Slip("stale_weights", {"nets = []": "nets, w0, b0 = [], w, b", "(w, x) + b": "(w0, x) + b0"},
             "Your value fits judging each example by the first weights. Use the latest ones."),
    ],
    hints=[
        "For each example: compute net, threshold it, compare with t, and only then move on.",
        "On a mistake, w moves by η(t − o)x and b by η(t − o). Otherwise nothing moves.",
    ],
    steps=[
        "The perceptron learns as it goes, so each net = w·x + b uses the weights that the "
        "example before left.",
        "The output o is +1 only if net is above 0. A net of exactly 0 gives −1.",
        "If o = t, then t − o is 0 and nothing moves. Otherwise it is ±2, and adding η(t − o)x to "
        "w pushes this example's net towards its target.",
        "The bias is a weight on a constant input of 1, so it moves by η(t − o). The last cells "
        "hold w and b after all four examples.",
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
             "Your value fits a unit that fires when w·x equals θ. It fires only above θ."),
        Slip("uphill", {"target - o": "o - target"},
             "Your value fits weights that move the wrong way. A missed positive raises them, and "
             "a false alarm lowers them."),
        Slip("always_updates", {"target - o": "2 * target - 1"},
             "Your value fits an update after a right answer too. Winnow moves only on a mistake."),
        Slip("eliminates", {"factor = ": "factor = 0 if error < 0 else "},
             "Your value fits weights that drop to 0 after a false alarm. They are divided by α."),
        Slip("additive", {"* factor": "+ alpha * error"},
             "Your value fits adding and subtracting α. Winnow multiplies and divides by it."),
        Slip("every_weight", {" if xi else wi": ""},
             "Your value fits an update of every weight. Only those whose input is 1 take part."),
    ],
    hints=[
        "Each sum adds the present weights of the inputs that are 1. Compare it with θ.",
        "Each weight is multiplied by α to the power (t − o)xᵢ, which is α, 1 or 1/α.",
    ],
    steps=[
        "The inputs are 0 or 1, so each sum adds the present weights of the inputs that are 1. "
        "The unit fires only if that is above θ.",
        "After a right answer, t − o is 0 and nothing moves.",
        "A missed positive means that the sum was too small, so those weights are multiplied by "
        "α. A false alarm means that it was too large, so they are divided by α.",
        "A weight whose input is 0 had no part in the sum, and stays. The next example meets the "
        "new weights.",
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
             "Your weight moves the wrong way, up the error. The step is +η(t − o)x."),
        Slip("doubled", {"step = ": "step = 2 * "},
             "Your step is twice too long. GD's is η(t − o)x: only EG's keeps a 2."),
        Slip("no_eta", {"eta * ": ""},
             "Your step is the one for η = 1. It is scaled by the learning rate."),
        Slip("thresholded", {"- o": "- (1 if o > 0 else -1)"},
             "Your step fits an output of ±1, as a perceptron's is. A linear unit's o is w·x."),
        Slip("no_input", {" * xi": ""},
             "Your step is the one for an input of 1. Each step is scaled by that weight's input."),
    ],
    hints=[
        "Work out the one number η(t − o) first. Each weight moves by that times its input.",
        "`o_after` should lie between `o` and t.",
    ],
    steps=[
        "A linear unit has no threshold, so o = w·x.",
        "The error ½(t − o)² has the slope −(t − o)xᵢ along wᵢ. Descent goes against that, so wᵢ "
        "moves by η(t − o)xᵢ, with the same o for every weight.",
        "`o_after` is the new w times the same x. As a check, it equals o + η(t − o)‖x‖², which "
        "lies between o and t.",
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
        Slip("no_two", {"2 * ": ""},
             "Your factor fits an exponent of half the size. It is 2η(t − o)xᵢ."),
        Slip("uphill", {"t - o": "o - t"},
             "Your factor moves the weight the wrong way, up the error. The exponent is +2η(t − o)xᵢ."),
        Slip("no_input", {" * xi": ""},
             "Your factor is the one for an input of 1. Each exponent is scaled by that weight's input."),
        Slip("additive", {"wi * ": "wi + "},
             "Your value is the weight plus its factor. EG multiplies."),
        Slip("normalised", {"new)": "[wi / sum(new) for wi in new])"},
             "Your value fits weights rescaled to sum to 1. This EG is not normalised."),
    ],
    hints=[
        "A weight grows when its input has the sign of t − o, and shrinks otherwise.",
        "Each factor is e to the power 2η(t − o)xᵢ.",
    ],
    steps=[
        "The unit is linear, so o = w·x, as in gradient descent.",
        "The error (t − o)² has the slope −2(t − o)xᵢ along wᵢ. EG puts −η times that in an "
        "exponent, so the factor is e to the power 2η(t − o)xᵢ.",
        "A factor is above 1 when xᵢ has the sign of t − o, since a larger weight then moves o towards t.",
        "Each weight is multiplied by its own factor, which keeps it positive. This EG is not "
        "normalised, so that is the end.",
    ],
)  # fmt: skip
