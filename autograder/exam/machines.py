"""The problems on chapters 06 and 07: kernels, margins and support vectors."""

from math import exp, hypot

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
    minus,
    numbered,
)


def _kernels(x: Vector, z: Vector, c: float, degree: int, sigma: float) -> Cells:
    product = dot(x, z)
    polynomial = (product + c) ** degree
    squared = dot(minus(x, z), minus(x, z))
    rbf = exp(-squared / (2 * sigma**2))
    return {"linear": product, "polynomial": polynomial, "rbf": rbf}


def _draw_kernels(dice: Dice) -> Numbers | None:
    numbers: Numbers = {
        "x": dice.several([-2, -1, 1, 2, 3], 3),
        "z": dice.several(range(-2, 3), 3),
        "c": dice.pick([1, 2, 3]),
        "degree": dice.pick([2, 3]),
        "sigma": dice.pick([1.5, 2, 3]),
    }
    cells = _kernels(**numbers)
    sized = 1 < abs(cells["polynomial"]) <= 216 and 0.1 < cells["rbf"] < 0.9
    return numbers if sized and cells["linear"] else None


KERNELS = Problem(
    name="midterm_kernels",
    draw=_draw_kernels,
    solve=_kernels,
    show=lambda x, z, c, degree, sigma: given(
        {"x": x, "z": z, "c": c, "d": degree, r"\sigma": sigma}
    ),
    digits=3,
    slips=[
        Slip("c_outside", {" + c) ** degree": ") ** degree + c"},
             "Your value fits adding c after the power. It goes inside the brackets."),
        Slip("no_c", {" + c": ""},
             "Your value is the polynomial kernel for c = 0. Add c before the power."),
        Slip("not_squared", {"squared /": "squared**0.5 /"},
             "Your value fits ‖x − z‖ in the exponent. The Gaussian has its square."),
        Slip("no_two", {"2 * ": ""},
             "Your value fits an exponent of twice the size. The Gaussian divides by 2σ²."),
        Slip("sigma_not_squared", {"**2": ""},
             "Your value fits an exponent divided by 2σ. The Gaussian divides by 2σ²."),
        Slip("no_minus", {"exp(-": "exp("},
             "Your value is above 1, and fits a positive exponent. An RBF kernel *falls* with "
             "distance, from 1."),
    ],
    hints=[
        "The first two need only x·z, and the third only ‖x − z‖².",
        "They are x·z, (x·z + c)^d and exp(−‖x − z‖² / (2σ²)).",
    ],
    steps=[
        "The linear kernel is x·z: multiply the matching entries, and add.",
        "The polynomial kernel is (x·z + c)^d. The c is inside the power, which is what brings in "
        "the terms of lower degree.",
        "The RBF kernel depends only on distance. ‖x − z‖² is the sum of the squared differences, "
        "so no root is needed.",
        "Divide that by 2σ², and take e to the power of minus the result. As a check, it lies "
        "between 0 and 1.",
    ],
)  # fmt: skip


def _point(dice: Dice, reach: int) -> Vector:
    return [*dice.several(range(-reach, reach + 1), 2)]


def _widest(positive: Vector, negative: Vector) -> tuple[Vector, float]:
    across = minus(positive, negative)
    w = [2 * d / dot(across, across) for d in across]
    return w, -(dot(w, positive) + dot(w, negative)) / 2


def _margin(X: Rows, y: Vector) -> Cells:
    pairs = [(p, n) for p, s in zip(X, y) for n, t in zip(X, y) if s > t]
    positive, negative = min(pairs, key=lambda pair: hypot(*minus(*pair)))
    w, b = _widest(positive, negative)
    return numbered("w", w) | {"b": b, "margin": 1 / hypot(*w)}


def _draw_margin(dice: Dice) -> Numbers | None:
    positive, negative = _point(dice, 3), _point(dice, 3)
    across = minus(positive, negative)
    if dot(across, across) not in (5, 8, 10, 20):  # w then has two decimals at most
        return None
    w, b = _widest(positive, negative)
    rows = [(positive, 1), (negative, -1)]
    for label in (1, -1, dice.pick([1, -1])):
        x = _point(dice, 4)
        if label * (dot(w, x) + b) < 1.19 or (x, label) in rows:
            return None
        rows.append((x, label))
    X, y = zip(*dice.shuffled(rows))
    return {"X": list(X), "y": list(y)}


MARGIN = Problem(
    name="midterm_margin",
    draw=_draw_margin,
    solve=_margin,
    show=lambda X, y: grid("Point", {"$x$": X, "$y$": y}),
    digits=3,
    slips=[
        Slip("flipped", {"w = [": "w = [-"},
             "Your value fits a w that points at the negative class. It points at the positive one."),
        Slip("unscaled", {"2 * d": "hypot(*across) ** 2 * d"},
             "Your value fits w = x₊ − x₋, unscaled. Scale that so that w·x + b = ±1 at the edges."),
        Slip("half_scale", {"2 * d": "d"},
             "Your value fits a w of half the length. From edge to edge, w·x rises by 2."),
        Slip("bias_sign", {": b,": ": -b,"},
             "Your b has the wrong sign. The boundary is w·x + b = 0."),
        Slip("street", {"1 / ": "2 / "},
             "That is the width of the whole street. The margin is half of it, 1/‖w‖."),
        Slip("norm_squared", {"hypot(*w)": "dot(w, w)"},
             "Your value equals 1/‖w‖². The margin is 1/‖w‖."),
    ],
    hints=[
        "Sketch the points. The support vectors are the closest pair with different labels.",
        "w is a multiple of their difference, x₊ − x₋, and w·(x₊ − x₋) must be 2.",
        "Then b follows from w·x₊ + b = 1.",
    ],
    steps=[
        "No street can be wider than the distance between two points with different labels. So "
        "find the closest such pair, x₊ and x₋.",
        "A street of just that width lies at right angles to x₊ − x₋, so w is a multiple of that. "
        "Here no other point falls inside it, so it is the widest.",
        "From edge to edge, w·x + b rises from −1 to 1. So w·(x₊ − x₋) = 2, and w = 2(x₊ − x₋) / "
        "‖x₊ − x₋‖².",
        "x₊ lies on its edge, so b = 1 − w·x₊.",
        "The margin is half of the street: 1/‖w‖, which is half the distance between the pair.",
    ],
)  # fmt: skip


def _support(alpha: Vector, y: Vector, C: float, hidden: int) -> Cells:
    rest = dot(alpha, y) - alpha[hidden] * y[hidden]
    free = sum(0 < a < C for a in alpha)
    capped = sum(a == C for a in alpha)
    return {
        "missing_alpha": -rest * y[hidden],
        "support_vectors": free + capped,
        "on_the_edge": free,
        "may_be_wrong": capped,
    }


def _draw_support(dice: Dice) -> Numbers | None:
    cap = dice.pick([5, 10, 20])  # C and every α, in tenths
    tenths = [dice.pick([0, cap, dice.pick(range(1, cap))]) for _ in range(9)]
    y, hidden = dice.several([-1, 1], 9), dice.pick(range(9))
    tenths[hidden] = 0
    tenths[hidden] = int(-y[hidden] * dot(tenths, y))
    free = sum(0 < a < cap for a in tenths)
    if not (0 < tenths[hidden] <= cap and free >= 2 and 0 in tenths and cap in tenths):
        return None
    return {"alpha": [a / 10 for a in tenths], "y": y, "C": cap / 10, "hidden": hidden}


SUPPORT = Problem(
    name="midterm_support_vectors",
    draw=_draw_support,
    solve=_support,
    show=lambda alpha, y, C, hidden: (
        given({"C": C})
        + "\n\n"
        + grid("Row", {"$y$": y, r"$\alpha$": [*alpha[:hidden], "?", *alpha[hidden + 1 :]]})
    ),
    slips=[
        Slip("sign", {"-rest": "rest"},
             "No α is negative. The constraint is Σαy = 0, and this row has a y too."),
        Slip("hidden_left_out",
             {"free = ": "alpha = alpha[:hidden] + alpha[hidden + 1 :]\n    free = "},
             "Your count is one short. Check that it includes the row whose α you have just found."),
        Slip("free_only", {'vectors": free + capped': 'vectors": free'},
             "Your count equals that of the rows with 0 < α < C. Every row with α > 0 is a "
             "support vector."),
        Slip("zeros", {'vectors": free + capped': 'vectors": alpha.count(0)'},
             "Your count equals that of the rows with α = 0. Those are the ones that can be thrown away."),
        Slip("all_on_edge", {'edge": free': 'edge": free + capped'},
             "A row with α = C may lie inside the street. Only 0 < α < C pins it to the edge."),
        Slip("swapped", {'edge": free': 'edge": capped', 'wrong": capped': 'wrong": free'},
             "Your count equals that of the other kind of support vector. It is α = C that allows "
             "a row some slack."),
        Slip("any_support", {'wrong": capped': 'wrong": free + capped'},
             "A row with 0 < α < C lies on its own edge, so it is classified rightly."),
    ],
    hints=[
        "The αs of the positive rows add up to the same as those of the negative rows.",
        "α = 0: on or outside the edge. 0 < α < C: on the edge. α = C: on it, or anywhere past it.",
    ],
    steps=[
        "The dual requires Σαy = 0, so the αs of the two classes have equal totals. The missing α "
        "is what its own class lacks.",
        "A row has a part in w just when its α is above 0. Those rows are the support vectors, "
        "and the one just found is among them.",
        "A row with 0 < α < C has no slack, and yet it pulls on w. So it lies exactly on its edge.",
        "Only α = C allows a row some slack, so only those rows may be on the wrong side.",
    ],
)  # fmt: skip


def _combination(alpha: Vector, y: Vector, X: Rows) -> Vector:
    return [dot(column, (a * label for a, label in zip(alpha, y))) for column in zip(*X)]


def _weights(X: Rows, y: Vector, alpha: Vector, C: float, z: Vector) -> Cells:
    w = _combination(alpha, y, X)
    edge = [0 < a < C for a in alpha].index(True)
    b = y[edge] - dot(w, X[edge])
    shortfalls = [1 - label * (dot(w, x) + b) for x, label in zip(X, y)]
    total_slack = sum(max(shortfall, 0) for shortfall in shortfalls)
    return numbered("w", w) | {"b": b, "score": dot(w, z) + b, "total_slack": total_slack}


def _draw_weights(dice: Dice) -> Numbers | None:
    """Two rows on the edges, two at α = C and one at α = 0: the KKT conditions, built in."""
    X, y = [_point(dice, 2) for _ in range(4)], [1.0, -1.0, 1.0, -1.0]
    C, across = dice.pick([0.5, 1, 2]), minus(X[0], X[1])
    if len(set(map(tuple, X))) < 4:
        return None
    # With this α on both edge rows, w·(X[0] − X[1]) = 2.
    free = (2 - C * dot(minus(X[2], X[3]), across)) / dot(across, across)
    if not 0 < free < C or abs(free - round(free, 1)) > 1e-9:
        return None
    alpha = [round(free, 1), round(free, 1), C, C]
    w = _combination(alpha, y, X)
    b, far, z = 1 - dot(w, X[0]), _point(dice, 3), _point(dice, 3)
    inside = all(label * (dot(w, x) + b) < 0.95 for x, label in zip(X[2:], y[2:]))
    if not inside or abs(dot(w, far) + b) < 1.05 or min(map(abs, w)) < 0.05 or z in [*X, far]:
        return None
    rows = [*zip(X, y, alpha), (far, 1 if dot(w, far) + b > 0 else -1, 0)]
    columns = map(list, zip(*dice.shuffled(rows)))
    return dict(zip(("X", "y", "alpha"), columns)) | {"C": C, "z": z}


WEIGHTS = Problem(
    name="midterm_dual_to_primal",
    draw=_draw_weights,
    solve=_weights,
    show=lambda X, y, alpha, C, z: (
        given({"C": C, "z": z}) + "\n\n" + grid("Row", {"$x$": X, "$y$": y, r"$\alpha$": alpha})
    ),
    slips=[
        Slip("no_labels", {" * label for": " for"},
             "Your value fits Σαx, without the labels. w is Σαyx."),
        Slip("no_alpha", {"(a *": "(float(a > 0) *"},
             "Your value fits support vectors that all weigh 1. w is Σαyx."),
        Slip("free_only", {"(alpha, y, X)": "([a if a < C else 0 for a in alpha], y, X)"},
             "Your value fits a sum without the rows with α = C. They count the most of all."),
        Slip("b_from_capped", {"0 < a < C": "a == C"},
             "Your b fits a row with α = C lying on its edge. Only 0 < α < C pins a row to the edge."),
        Slip("bias_sign", {"y[edge] - dot(w, X[edge])": "dot(w, X[edge]) - y[edge]"},
             "Your b has the wrong sign. On the edge w·x + b = y, so b = y − w·x."),
        Slip("no_bias", {"z) + b": "z)"},
             "Your score equals w·z alone. It has b too."),
        Slip("negative_slack", {"max(shortfall, 0)": "shortfall"},
             "A row outside the street has slack 0, never less."),
    ],
    hints=[
        "w is the sum of the rows, each multiplied by its α and its y.",
        "A row with 0 < α < C lies on its edge, where w·x + b = y. That gives b.",
        "A row's slack is max(0, 1 − y(w·x + b)), and only rows with α = C can have any.",
    ],
    steps=[
        "At the optimum w = Σαyx: each row pulls towards its own class, with the strength α. A "
        "row with α = 0 adds nothing.",
        "A row with 0 < α < C lies exactly on its edge, where w·x + b = y. So b = y − w·x, from "
        "either such row.",
        "The score of z is w·z + b. Its sign would be the predicted class.",
        "A row's slack is how far it falls short of its edge, max(0, 1 − y(w·x + b)). Only rows "
        "with α = C can have any, so add up theirs.",
    ],
)  # fmt: skip
