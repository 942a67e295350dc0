"""The problems on chapters 03 to 05: layers, backpropagation and overfitting."""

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
    matrix,
    numbered,
)


def _two_layers(W: Rows, b: Vector, v: Vector, c: float, X: Rows) -> Cells:
    nets = []
    for x in X:
        sums = [dot(row, x) + bias for row, bias in zip(W, b)]
        hidden = [1 if total > 0 else 0 for total in sums]
        nets.append(dot(v, hidden) + c)
    return numbered("net", nets)


def _draw_two_layers(dice: Dice) -> Numbers | None:
    numbers: Numbers = {
        "W": [dice.several([-2, -1, 1, 2], 2) for _ in range(2)],
        "b": dice.several([-2, -1, 1, 2], 2),
        "v": dice.shuffled([-3, -2, 1, 4])[:2],
        "c": dice.pick([-1.5, -0.5, 0.5]),
        "X": [dice.several(range(-1, 3), 2) for _ in range(3)],
    }
    return numbers if len(set(_two_layers(**numbers).values())) == 3 else None


def _show_two_layers(W: Rows, b: Vector, v: Vector, c: float, X: Rows) -> str:
    weights = {"W": matrix(W), "b": b, "v": v, "c": c}
    return given(weights) + "\n\n" + grid("Point", {"$x$": X})


TWO_LAYERS = Problem(
    name="midterm_two_layers",
    draw=_draw_two_layers,
    solve=_two_layers,
    show=_show_two_layers,
    slips=[
        Slip("tie_fires", {"> 0": ">= 0"},
             "Your value fits a hidden unit that fires on a sum of exactly 0. It fires only above 0."),
        Slip("no_threshold", {"(v, hidden)": "(v, sums)"},
             "Your value fits hidden sums that are passed straight on. Threshold them to 0 or 1 first."),
        Slip("minus_one", {"else 0": "else -1"},
             "Your value fits silent hidden units that output −1. In a network they output 0."),
        Slip("transposed", {"(W, b)": "(zip(*W), b)"},
             "Your value fits W read by columns. Each *row* holds one hidden unit's weights."),
        Slip("bias_as_threshold", {"+ bias": "- bias"},
             "Your value fits hidden biases that are subtracted. A unit's sum is w·x + b."),
        Slip("no_output_bias", {" + c": ""},
             "Your value is v·h alone. The output unit has a bias too, c."),
    ],
    hints=[
        "For each point, find the two hidden outputs first. Each is 0 or 1.",
        "Hidden unit j fires if row j of W, times x, plus bⱼ, is above 0. Then net is v·h + c.",
    ],
    steps=[
        "Row j of W holds the weights into hidden unit j, so that unit's sum is the row times x, plus bⱼ.",
        "A hidden unit outputs 1 if its sum is above 0. Otherwise it outputs 0, on a tie too.",
        "The output unit sees only those outputs, h. So net = v·h + c is c, plus the v of each "
        "hidden unit that fires.",
    ],
)  # fmt: skip


def _sigmoid(net: float) -> float:
    return 1 / (1 + exp(-net))


def _forward(x: Vector, W: Rows, b: Vector, v: Vector, c: float) -> Cells:
    net_c, net_d = (dot(row, x) + bias for row, bias in zip(W, b))
    o_c, o_d = _sigmoid(net_c), _sigmoid(net_d)
    net_e = dot(v, (o_c, o_d)) + c
    o_e = _sigmoid(net_e)
    return {"net_c": net_c, "o_c": o_c, "net_d": net_d, "o_d": o_d, "net_e": net_e, "o_e": o_e}


def _draw_forward(dice: Dice) -> Numbers | None:
    weights = [-1.2, -0.8, -0.5, -0.3, 0.2, 0.4, 0.7, 1.1]
    numbers: Numbers = {
        "x": dice.shuffled([-1, 0.5, 1, 2])[:2],
        "W": [dice.several(weights, 2) for _ in range(2)],
        "b": dice.several(weights, 2),
        "v": dice.several(weights, 2),
        "c": dice.pick(weights),
    }
    cells = _forward(**numbers)
    sized = all(0.049 < abs(cells[f"net_{unit}"]) < 2.51 for unit in "cde")
    return numbers if sized and len({*numbers["W"][0], *numbers["W"][1]}) == 4 else None


def _show_forward(x: Vector, W: Rows, b: Vector, v: Vector, c: float) -> str:
    lines = [
        {"a": x[0], "b": x[1]},
        {"w_{ca}": W[0][0], "w_{cb}": W[0][1], "b_c": b[0]},
        {"w_{da}": W[1][0], "w_{db}": W[1][1], "b_d": b[1]},
        {"w_{ec}": v[0], "w_{ed}": v[1], "b_e": c},
    ]
    return "\n\n".join(map(given, lines))


FORWARD = Problem(
    name="midterm_forward",
    draw=_draw_forward,
    solve=_forward,
    show=_show_forward,
    digits=3,
    slips=[
        Slip("mirrored", {"-net": "net"},
             "Your output is 1 minus the right one, as if the sigmoid ran backwards. It is 1 / (1 "
             "+ e^−net)."),
        Slip("transposed", {"(W, b)": "(zip(*W), b)"},
             "Your value fits w_cb and w_da changing places. w_cb is the weight *into* c *from* b."),
        Slip("no_bias", {" + bias": "", " + c": ""},
             "Your value is the sum without its bias. A unit's sum is w·x + b."),
        Slip("no_output_bias", {" + c": ""},
             "Your value is e's sum without its bias. The output unit has one too."),
        Slip("sums_passed_on", {"(o_c, o_d)": "(net_c, net_d)"},
             "Your value fits e being fed the hidden sums. Its inputs are the hidden *outputs*."),
    ],
    hints=[
        "`net_c` is w_ca·a + w_cb·b + b_c, and each output is 1 / (1 + e^−net).",
        "Unit e is a unit like the others, whose inputs are `o_c` and `o_d`.",
    ],
    steps=[
        "A weight is named by the unit it enters, and then by its source. So `net_c` is w_ca·a + "
        "w_cb·b + b_c, and `net_d` is w_da·a + w_db·b + b_d.",
        "Each unit passes on the sigmoid of its sum, 1 / (1 + e^−net). As a check, that is above "
        "½ just when net is above 0.",
        "Unit e sees the hidden outputs, and not their sums. So `net_e` is w_ec·o_c + w_ed·o_d + "
        "b_e, and `o_e` is its sigmoid.",
    ],
)  # fmt: skip


def _backward(
    a: float, o: Vector, v: Vector, w_ca: float, b_c: float, t: float, eta: float
) -> Cells:
    *hidden, o_e = o
    slope_c, slope_d, slope_e = (output * (1 - output) for output in o)
    delta_e = slope_e * (t - o_e)
    new_v = [weight + eta * delta_e * h for weight, h in zip(v, hidden)]
    w_ec, w_ed = v
    delta_c = slope_c * w_ec * delta_e
    delta_d = slope_d * w_ed * delta_e
    return {
        "delta_e": delta_e,
        "delta_c": delta_c,
        "delta_d": delta_d,
        "w_ec": new_v[0],
        "w_ca": w_ca + eta * delta_c * a,
        "b_c": b_c + eta * delta_c,
    }


def _draw_backward(dice: Dice) -> Numbers:
    return {
        "a": dice.pick([-2, -1, 2, 3]),
        "o": dice.shuffled([0.2, 0.3, 0.4, 0.6, 0.7, 0.8])[:3],
        "v": dice.shuffled([-2, -1.5, -0.5, 0.5, 1.5, 2])[:2],
        "w_ca": dice.pick([-0.6, -0.3, 0.2, 0.5]),
        "b_c": dice.pick([-0.4, -0.1, 0.3, 0.7]),
        "t": dice.pick([0, 1]),
        "eta": dice.pick([0.4, 0.5, 0.8]),
    }


BACKWARD = Problem(
    name="midterm_backward",
    draw=_draw_backward,
    solve=_backward,
    show=lambda a, o, v, w_ca, b_c, t, eta: (
        given({"a": a, "o_c": o[0], "o_d": o[1], "o_e": o[2], "t": t})
        + "\n\n"
        + given({"w_{ec}": v[0], "w_{ed}": v[1], "w_{ca}": w_ca, "b_c": b_c, r"\eta": eta})
    ),
    digits=4,
    slips=[
        Slip("uphill", {"t - o_e": "o_e - t"},
             "Your δ has the wrong sign, so the weights would climb the error. It is o(1 − o)(t − o)."),
        Slip("no_slope", {"slope_e * ": ""},
             "Your output δ equals t − o alone. It has the sigmoid's slope too, o(1 − o)."),
        Slip("no_hidden_slope", {"slope_c * ": "", "slope_d * ": ""},
             "Your hidden δ equals the weight times `delta_e` alone. It has the unit's own slope "
             "too, o(1 − o)."),
        Slip("shared_slope", {"= slope_d": "= slope_c"},
             "Your δ for d fits the slope of c. Each unit has its own o(1 − o)."),
        Slip("moves_only", {"new_v[0]": "new_v[0] - v[0]", "w_ca + ": "", "b_c + ": ""},
             "Your value is the change in the weight. Add it to the old weight."),
        Slip("no_weight", {"w_ec * ": "", "w_ed * ": ""},
             "Your hidden δ is the one for a weight of 1 into e. It is scaled by the weight that "
             "it comes back along."),
        Slip("fresh_weights", {"w_ed = v": "w_ed = new_v"},
             "Your hidden δ fits the output weights *after* their update. Every δ is computed "
             "before any weight moves."),
        Slip("own_output", {"* h ": "* o_e "},
             "Your step fits δ times the unit's own output. A weight's update uses what flows "
             "*in* along that weight."),
        Slip("no_input", {" * a,": ","},
             "Your weight moves by ηδ alone. The step is scaled by that weight's input too."),
        Slip("frozen_bias", {"eta * delta_c,": "0,"},
             "Your bias has not moved. It is a weight on a constant input of 1."),
    ],
    hints=[
        "Every δ has the factor o(1 − o), with that unit's own o.",
        "The output's other factor is t − o. A hidden unit's is its weight into e, times `delta_e`.",
        "Each new weight is the old one plus η · (δ of the unit it enters) · (its input).",
    ],
    steps=[
        "A unit's δ says how fast the error falls as its net rises. For the output, that is the "
        "miss times the sigmoid's slope: o_e(1 − o_e)(t − o_e).",
        "A hidden unit reaches the error only through its weight into e. So `delta_c` is o_c(1 − "
        "o_c) · w_ec · `delta_e`, and likewise for d.",
        "Those use the old w_ec and w_ed, because the old weights made the outputs.",
        "A weight changes its unit's net in proportion to its input. So w_ec gains η · `delta_e` "
        "· o_c, and w_ca gains η · `delta_c` · a.",
        "A bias has the input 1, so b_c gains η · `delta_c`.",
    ],
)  # fmt: skip


def _stopping(errors: Vector, patience: int) -> Cells:
    best = 0
    for epoch in range(1, len(errors)):
        if errors[epoch] < errors[best]:
            best = epoch
        elif epoch - best == patience:
            break
    return {"last_epoch": epoch + 1, "kept_epoch": best + 1}


def _draw_stopping(dice: Dice) -> Numbers | None:
    errors = [dice.pick(range(30, 46))]
    for move in [-dice.pick([4, 5, 6]), *dice.several([-3, -2, -1, 0, 1, 2], 10)]:
        errors.append(errors[-1] + move)
    numbers: Numbers = {"errors": errors, "patience": dice.pick([2, 3])}
    return numbers if min(errors) > 0 and _stopping(**numbers)["kept_epoch"] > 2 else None


STOPPING = Problem(
    name="midterm_early_stop",
    draw=_draw_stopping,
    solve=_stopping,
    show=lambda errors, patience: (
        given({r"\text{patience}": patience}) + "\n\n" + grid("Epoch", {"Errors": errors})
    ),
    slips=[
        Slip("waits_too_long", {"== patience": "== patience + 1"},
             "Your value fits a patience that is one epoch longer. Stop as soon as the patience "
             "is used up."),
        Slip("stops_too_soon", {"== patience": "== patience - 1"},
             "Your value fits a patience that is one epoch shorter. The best epoch uses up none of it."),
        Slip("tie_improves", {" < ": " <= "},
             "Your value fits counting a tie as an improvement. Only a strictly lower error is one."),
        Slip("never_stops", {"break": "pass"},
             "Your value fits reading to the end of the table. Training stops before it sees all of it."),
        Slip("keeps_last", {"best + 1": "epoch + 1"},
             "Your kept epoch is the last one. Early stopping goes back to the best epoch's weights."),
    ],
    hints=[
        "Read from the left, and keep two notes: the lowest error so far, and the epochs since it.",
        "Stop when the second note reaches the patience.",
    ],
    steps=[
        "Training can't see ahead, so read from the left. Note the lowest error so far, and count "
        "the epochs since it.",
        "Only a strictly lower error is an improvement, and sets the count back to 0. A tie adds "
        "1, as a rise does.",
        "`last_epoch` is the one at which the count reaches the patience. What comes after it is "
        "never seen, however low.",
        "`kept_epoch` is the best one up to there, since the later weights did no better on the "
        "validation set.",
    ],
)  # fmt: skip


def _decay(w: Vector, gradient: Vector, eta: float, gamma: float) -> Cells:
    pull = 2 * gamma
    slopes = [g + pull * wi for wi, g in zip(w, gradient)]
    return numbered("w", (wi - eta * slope for wi, slope in zip(w, slopes)))


DECAY = Problem(
    name="midterm_weight_decay",
    draw=lambda dice: {
        "w": dice.shuffled([-4, -3, -2, 2, 3, 5])[:2],
        "gradient": dice.shuffled([-2, -1, -0.5, 0.5, 1, 3])[:2],
        "eta": dice.pick([0.1, 0.2]),
        "gamma": dice.pick([0.05, 0.1, 0.15, 0.25]),
    },
    solve=_decay,
    show=lambda w, gradient, eta, gamma: given(
        {"w": w, r"\partial E / \partial w": gradient, r"\eta": eta, r"\gamma": gamma}
    ),
    slips=[
        Slip("no_two", {"2 * ": ""},
             "Your value fits a penalty with half the slope. The derivative of γw² is 2γw."),
        Slip("grows", {"+ pull": "- pull"},
             "Your value fits a penalty that pushes the weight away from 0. It should shrink it."),
        Slip("no_eta", {"gamma\n": "gamma / eta\n"},
             "Your value fits a penalty's slope that isn't scaled by η. It is part of the gradient."),
        Slip("no_decay", {" + pull * wi": ""},
             "Your value is that of a plain step. The penalty has a slope too."),
        Slip("uphill", {"[g ": "[-g "},
             "Your value fits a step up the gradient of E. Descent subtracts it."),
    ],
    hints=[
        "Differentiate the penalty with respect to one weight, and add that to the given gradient.",
        "Each weight w becomes w − η(gradient + 2γw).",
    ],
    steps=[
        "The penalty adds γw² to the error for each weight, and so adds 2γw to that weight's gradient.",
        "Descent goes against the whole slope, so w becomes w − η(gradient + 2γw).",
        "As a check, that is (1 − 2ηγ)w − η · gradient: the weight shrinks towards 0, and takes "
        "its usual step.",
    ],
)  # fmt: skip
