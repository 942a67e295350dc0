"""The problems on chapters 08 to 10: recurrent networks, optimizers and kernel machines.

The midterm's own notebook leaves them out, so each carries its task and its points.
"""

from collections import Counter
from itertools import product
from math import sqrt, tanh

from autograder.checking import Slip
from autograder.exam.problem import (
    Cells,
    Dice,
    Numbers,
    Problem,
    Rows,
    Task,
    Vector,
    dot,
    given,
    grid,
    matrix,
    minus,
    numbered,
)


def _elman(W: Vector, R: Rows, b: Vector, v: Vector, c: float, inputs: Vector) -> Cells:
    cells: Cells = {}
    h = [0.0, 0.0]
    for step, x in enumerate(inputs, 1):
        nets = [w * x + dot(row, h) + bias for w, row, bias in zip(W, R, b)]
        h = [tanh(net) for net in nets]
        cells |= numbered(f"h{step}", h)
    return cells | {"o2": dot(v, h) + c}


def _draw_elman(dice: Dice) -> Numbers | None:
    weights = [-1, -0.5, 0.5, 1]
    numbers: Numbers = {
        "W": dice.several(weights, 2),
        "R": [dice.several(weights, 2) for _ in range(2)],
        "b": dice.several([-0.4, -0.2, 0.1, 0.3], 2),
        "v": dice.shuffled(weights)[:2],
        "c": dice.pick([-0.5, -0.2, 0.2, 0.5]),
        "inputs": dice.shuffled([-1, -0.5, 0.5, 1, 2])[:2],
    }
    return numbers if all(0.1 < abs(x) < 0.95 for x in _elman(**numbers).values()) else None


ELMAN = Problem(
    name="midterm_elman",
    task=Task(
        "Two steps of an Elman network",
        "An Elman network has one input, two tanh hidden units and a linear output. The hidden units\n"
        "have the input weights $W$, the biases $b$ and the recurrent weights $R$, where `R[j, i]` goes\n"
        "into unit j from unit i. The output has the weights $v$ and the bias $c$. From a state of zeros,\n"
        "it reads the two inputs below. Give the state after each step (`h1_2` is unit 2 after step 1),\n"
        "and the output at step 2, to **three decimals**.",
        points=3,
    ),
    draw=_draw_elman,
    solve=_elman,
    show=lambda W, R, b, v, c, inputs: "\n\n".join([
        given({"W": W, "R": matrix(R), "b": b}),
        given({"v": v, "c": c}),
        grid("Step", {"$x$": inputs}),
    ]),
    digits=3,
    slips=[
        Slip("no_memory", {" + dot(row, h)": ""},
             "Your value fits a step without R h. The units also see the state of the step before."),
        Slip("transposed", {"(W, R, b)": "(W, zip(*R), b)"},
             "Your value fits R read by columns. Each *row* holds the weights into one unit."),
        Slip("own_state_only", {"(W, R, b)": "(W, [[R[0][0], 0], [0, R[1][1]]], b)"},
             "Your value fits units that each see only their own last output. Each sees both."),
        Slip("no_tanh", {"tanh(net)": "net"},
             "Your value equals the unit's sum. The state is the tanh of that."),
        Slip("sigmoid", {"tanh(net)": "(1 + tanh(net / 2)) / 2"},
             "Your value fits a sigmoid unit. These use tanh, which runs from −1 to 1."),
        Slip("no_bias", {" + bias for": " for"},
             "Your value fits a sum without its bias. That is added at every step."),
        Slip("squashed_output", {"dot(v, h) + c": "tanh(dot(v, h) + c)"},
             "Your value is the tanh of v·h + c. The output unit is linear."),
    ],
    hints=[
        "The state starts at zeros, so R plays no part in step 1.",
        "Unit j's new state is tanh(Wⱼx + (row j of R)·h + bⱼ), where h is the whole old state.",
    ],
    steps=[
        "At step 1 the old state is 0, so unit j's sum is Wⱼx + bⱼ. Its state is the tanh of that.",
        "At step 2 each unit also gets its row of R times the state of step 1. Work out both sums "
        "from that old state, and only then take the tanh of each.",
        "The output is linear: v·h + c, with the state of step 2.",
    ],
)  # fmt: skip


def _through_time(r: float, v: float, h: Vector, e: Vector) -> Cells:
    delta = [0.0] * 4
    for s in (2, 1, 0):
        slope = 1 - h[s] ** 2
        delta[s] = slope * (v * e[s] + r * delta[s + 1])
    gradient = -dot(delta[:3], [0, h[0], h[1]])
    return {"delta_3": delta[2], "delta_2": delta[1], "delta_1": delta[0], "dE_dr": gradient}


def _draw_through_time(dice: Dice) -> Numbers | None:
    numbers: Numbers = {
        "r": dice.pick([-0.8, -0.5, 0.5, 0.8, 1.2]),
        "v": dice.pick([-2, -0.5, 0.5, 1.5, 2]),
        "h": dice.shuffled([-0.8, -0.6, -0.5, -0.2, 0.2, 0.4, 0.5, 0.6])[:3],
        "e": dice.several([-1, -0.5, -0.2, 0.4, 0.5, 1], 3),
    }
    return numbers if min(map(abs, _through_time(**numbers).values())) > 0.0505 else None


THROUGH_TIME = Problem(
    name="midterm_through_time",
    task=Task(
        "Blame through time",
        "An Elman network has a single tanh hidden unit, with the recurrent weight $r$ and the output\n"
        "weight $v$. From $h_0 = 0$, three steps gave the states $h$ and the residuals $e = t - o$ below.\n"
        "The error is $E = \\frac12 \\sum_s e_s^2$. Give each step's error term,\n"
        "$\\delta_s = -\\partial E / \\partial\\,\\text{net}_s$, last step first, and then\n"
        "$\\partial E / \\partial r$, all to **three decimals**.",
        points=4,
    ),
    draw=_draw_through_time,
    solve=_through_time,
    show=lambda r, v, h, e: given({"r": r, "v": v}) + "\n\n" + grid("Step", {"$h$": h, "$e$": e}),
    digits=3,
    slips=[
        Slip("no_future", {" + r * delta[s + 1]": ""},
             "Your value fits blame from this step's output alone. The next step sends some back too."),
        Slip("no_r", {"r * delta": "delta"},
             "Your value fits a δ that comes back unweighted. It comes back through r."),
        Slip("no_v", {"v * e": "e"},
             "Your value fits a residual that comes back unweighted. It comes back through v."),
        Slip("no_slope", {"1 - h[s] ** 2": "1"},
             "Your value fits a δ without the slope of tanh, which is 1 − h²."),
        Slip("sigmoid_slope", {"1 - h[s] ** 2": "h[s] * (1 - h[s])"},
             "Your value fits h(1 − h), the sigmoid's slope. That of tanh is 1 − h²."),
        Slip("future_unsloped", {"(v * e[s] + r * delta[s + 1])": "v * e[s] + r * delta[s + 1]"},
             "Your value fits a slope on v e alone. The blame from the next step passes through it too."),
        Slip("same_step", {"[0, h[0], h[1]]": "h"},
             "Your value pairs each δ with its own step's state. What r multiplied was the state before."),
        Slip("sign", {"-dot(": "dot("},
             "Your gradient has the wrong sign. δ is *minus* the error's slope, so ∂E/∂r = −Σδh."),
    ],
    hints=[
        "Start at step 3, which has no future, and work backwards.",
        "δₛ = (1 − hₛ²)(v eₛ + r δₛ₊₁).",
        "At step s, r multiplied hₛ₋₁. So ∂E/∂r = −Σ δₛ hₛ₋₁, with h₀ = 0.",
    ],
    steps=[
        "The last state reaches the error only through its own output, so δ₃ = (1 − h₃²) v e₃.",
        "An earlier state also feeds the next step, through r. The two paths add, and both pass "
        "through the slope of tanh: δₛ = (1 − hₛ²)(v eₛ + r δₛ₊₁).",
        "All the steps share r, so their gradients add. Each is −δ times what r multiplied, the "
        "state before. As h₀ = 0, that leaves −(δ₂h₁ + δ₃h₂).",
    ],
)  # fmt: skip


def _conjugate(g_old: Vector, d_old: Vector, g: Vector) -> Cells:
    beta = dot(g, minus(g, g_old)) / dot(g_old, g_old)
    d = [-slope + beta * old for slope, old in zip(g, d_old)]
    return {"beta": beta} | numbered("d", d)


def _draw_conjugate(dice: Dice) -> Numbers | None:
    """As after exact searches: the old direction had the slope −g_old·g_old, and now has none."""
    g_old, kept = (dice.several(range(-2, 3), 3) for _ in range(2))
    if dot(g_old, g_old) not in (2, 4, 5, 8) or dot(g_old, kept):
        return None
    d_old = minus(kept, g_old)
    level = [v for v in product(range(-3, 4), repeat=3) if not dot(v, d_old)]
    if not any(g := list(dice.several(level, 1)[0])):
        return None
    numbers: Numbers = {"g_old": g_old, "d_old": d_old, "g": g}
    beta = _conjugate(**numbers)["beta"]
    return numbers if 0 < beta < 3 and beta != 1 else None


CONJUGATE = Problem(
    name="midterm_conjugate",
    task=Task(
        "A conjugate direction",
        "Where the gradient was $g_\\text{old}$, conjugate gradient set off along $d_\\text{old}$. Its line\n"
        "search has ended at a point where the gradient is $g$. Give $\\beta$ by Polak and Ribière's rule,\n"
        "and the next direction, $d$.",
        points=2,
    ),
    draw=_draw_conjugate,
    solve=_conjugate,
    show=lambda g_old, d_old, g: "\n\n".join([
        given({r"g_\text{old}": g_old, r"d_\text{old}": d_old}),
        given({"g": g}),
    ]),
    slips=[
        Slip("no_difference", {"minus(g, g_old)": "g"},
             "Your β fits g·g on top. Polak and Ribière's rule has g·(g − g_old) there."),
        Slip("difference_reversed", {"minus(g, g_old)": "minus(g_old, g)"},
             "Your β has the wrong sign. The change in the gradient is the new one minus the old."),
        Slip("new_below", {"dot(g_old, g_old)": "dot(g, g)"},
             "Your β fits a division by g·g. Divide by the *old* gradient's squared length."),
        Slip("not_squared", {"dot(g_old, g_old)": "sqrt(dot(g_old, g_old))"},
             "Your β fits a division by the old gradient's length. Divide by its square."),
        Slip("uphill", {"-slope": "slope"},
             "Your value fits g + β d_old. The way downhill is −g."),
        Slip("old_subtracted", {"+ beta": "- beta"},
             "Your value fits −g − β d_old. The share of the old direction is added."),
        Slip("old_gradient", {"zip(g, d_old)": "zip(g, [-x for x in g_old])"},
             "Your value fits mixing in −g_old. What is kept is the old *direction*, d_old."),
    ],
    hints=[
        "The new direction is the way downhill, plus β times the old direction.",
        "β = g·(g − g_old) / (g_old·g_old), or 0 if that is negative.",
    ],
    steps=[
        "The change in the gradient, g − g_old, is what the last move revealed of the curvature.",
        "β is g times that change, divided by g_old·g_old. Here it is positive, so it is kept.",
        "Then d = −g + β d_old. As a check, g·d_old is 0 here, so g·d must equal −g·g.",
    ],
)  # fmt: skip


def _adam(w: float, gradients: Vector, eta: float, beta1: float, beta2: float) -> Cells:
    cells: Cells = {}
    m = v = 0.0
    for k, g in enumerate(gradients, 1):
        m = beta1 * m + (1 - beta1) * g
        v = beta2 * v + (1 - beta2) * g**2
        m_hat, v_hat = m / (1 - beta1**k), v / (1 - beta2**k)
        w = w - eta * m_hat / sqrt(v_hat)
        cells |= {f"m_{k}": m, f"v_{k}": v, f"w_{k}": w}
    return cells


def _draw_adam(dice: Dice) -> Numbers | None:
    return {
        "w": dice.pick([-2, -1, 0.5, 1, 2]),
        "gradients": dice.shuffled([-4, -3, -2, 2, 3, 5])[:2],
        "eta": dice.pick([0.1, 0.2, 0.5]),
        "beta1": dice.pick([0.5, 0.6, 0.8]),
        "beta2": dice.pick([0.75, 0.9]),
    }


ADAM = Problem(
    name="midterm_adam",
    task=Task(
        "Two steps of Adam",
        "Adam trains a single weight $w$, and meets the two gradients below. Its running means $m$ and\n"
        "$v$ start at 0, and you may leave out $\\varepsilon$. After each step give $m$ and $v$,\n"
        "**uncorrected**, and the new weight, to **three decimals**.",
        points=4,
    ),
    draw=_draw_adam,
    solve=_adam,
    show=lambda w, gradients, eta, beta1, beta2: (
        given({"w": w, r"\eta": eta, r"\beta_1": beta1, r"\beta_2": beta2})
        + "\n\n"
        + grid("Step", {"$g$": gradients})
    ),
    digits=3,
    slips=[
        Slip("whole_gradient", {"(1 - beta1) * g": "g"},
             "Your m fits adding the whole gradient. In a running mean it has the share 1 − β₁."),
        Slip("not_squared", {"g**2": "abs(g)"},
             "Your v fits a running mean of the gradient's size. It is a mean of its square."),
        Slip("no_correction", {"m / (1 - beta1**k), v / (1 - beta2**k)": "m, v"},
             "Your value fits a step with the uncorrected m and v. Divide each by its 1 − βᵏ first."),
        Slip("no_power", {"beta1**k": "beta1", "beta2**k": "beta2"},
             "Your value fits step 1's correction at both steps. At step k it is 1 − βᵏ."),
        Slip("corrected_kept", {"        cells |=": "        m, v = m_hat, v_hat\n        cells |="},
             "Your value is the corrected mean. Give the uncorrected one, which the next step uses."),
        Slip("no_root", {"sqrt(v_hat)": "v_hat"},
             "Your value fits a division by the mean square. Divide by its root."),
        Slip("uphill", {"w - eta": "w + eta"},
             "Your value fits a step along the gradient. Adam steps against it."),
    ],
    hints=[
        "m ← β₁m + (1 − β₁)g, and v ← β₂v + (1 − β₂)g².",
        "At step k, divide m by 1 − β₁ᵏ and v by 1 − β₂ᵏ. Use those for this step's move only.",
        "The move is −η times the corrected m, over the root of the corrected v.",
    ],
    steps=[
        "Both means start at 0, so after step 1 they are (1 − β₁)g and (1 − β₂)g².",
        "Correcting them gives g and g² back. So the first move is just η, against the gradient.",
        "Step 2 carries on from the uncorrected means: m ← β₁m + (1 − β₁)g, and v ← β₂v + (1 − β₂)g².",
        "Now divide them by 1 − β₁² and 1 − β₂². The move is −η times the first, over the root of "
        "the second.",
    ],
)  # fmt: skip


def _cluster(K: Rows, labels: Vector, i: int) -> Cells:
    cells: Cells = {}
    for c in (1, 2):
        S = [j for j, label in enumerate(labels) if label == c]
        across = sum(K[i - 1][j] for j in S) / len(S)
        within = sum(K[j][n] for j in S for n in S) / len(S) ** 2
        distance = K[i - 1][i - 1] - 2 * across + within
        cells |= {f"dot_{c}": across, f"square_{c}": within, f"distance_{c}": distance}
    return cells


def _draw_cluster(dice: Dice) -> Numbers | None:
    features = [dice.several(range(-1, 3), 3) for _ in range(5)]
    if len(set(map(tuple, features))) < 5:
        return None
    numbers: Numbers = {
        "K": [[dot(x, z) for z in features] for x in features],
        "labels": dice.shuffled([1, 1, 1, 2, 2]),
        "i": dice.pick(range(1, 6)),
    }
    return numbers if min(map(abs, _cluster(**numbers).values())) > 0.1 else None


CLUSTER = Problem(
    name="midterm_cluster",
    task=Task(
        "Distances to the means",
        "Kernel k-means has five examples, with the Gram matrix $K$, in the two clusters below. Cluster\n"
        "$c$ has the mean $\\mu_c$ in feature space. For example number $i$, counted from 1, and for each\n"
        "cluster, give the dot product $\\phi(x_i) \\cdot \\mu_c$, the square $\\mu_c \\cdot \\mu_c$,\n"
        "and the **squared** distance $\\|\\phi(x_i) - \\mu_c\\|^2$, to **three decimals**.",
        points=4,
    ),
    draw=_draw_cluster,
    solve=_cluster,
    show=lambda K, labels, i: (
        given({"K": matrix(K), "i": i}) + "\n\n" + grid("Example", {"Cluster": labels})
    ),
    digits=3,
    slips=[
        Slip("sum_not_mean", {"for j in S) / len(S)": "for j in S)"},
             "Your value is the sum over the cluster. For its mean, divide by the number of members."),
        Slip("self_left_out", {"if label == c": "if label == c and j != i - 1"},
             "Your value fits a mean without example i. It counts in its own cluster's mean."),
        Slip("size_not_squared", {"len(S) ** 2": "len(S)"},
             "Your value fits a division by the cluster's size. There are size² pairs to average."),
        Slip("diagonal_only", {"K[j][n] for j in S for n in S": "K[j][j] * len(S) for j in S"},
             "Your value is the mean of the members' own Kⱼⱼ. μ·μ is the mean over *all* their pairs."),
        Slip("no_two", {"2 * across": "across"},
             "Your value fits φ·μ subtracted once. Multiplying out ‖φ − μ‖² gives it twice."),
        Slip("square_subtracted", {"+ within": "- within"},
             "Your value fits μ·μ subtracted. In ‖φ − μ‖² both squares are added."),
        Slip("no_own_term", {"K[i - 1][i - 1] - 2": "-2"},
             "Your value lacks Kᵢᵢ. It doesn't change which mean is nearer, but the distance has it."),
    ],
    hints=[
        "A mean is an average of members, so a dot product with it is an average of entries of K.",
        "φ(xᵢ)·μ averages row i over the members' columns. μ·μ averages over all pairs of members.",
        "The squared distance is Kᵢᵢ − 2 φ(xᵢ)·μ + μ·μ.",
    ],
    steps=[
        "μ is the average of its members' features. So φ(xᵢ)·μ is the average of Kᵢⱼ over the "
        "members j, with i among them if it belongs.",
        "Likewise μ·μ is the average of the block of K whose rows and columns are both members: "
        "nine entries for a cluster of three, and four for one of two.",
        "Multiplying out, ‖φ(xᵢ) − μ‖² = Kᵢᵢ − 2 φ(xᵢ)·μ + μ·μ. As a check, it can't be negative.",
    ],
)  # fmt: skip


def _shared(first: str, second: str, p: int) -> int:
    a, b = (Counter(x[i : i + p] for i in range(len(x) - p + 1)) for x in (first, second))
    return sum(a[run] * b[run] for run in a)


def _spectrum(s: str, t: str, p: int) -> Cells:
    st, ss, tt = _shared(s, t, p), _shared(s, s, p), _shared(t, t, p)
    return {"k_st": st, "k_ss": ss, "k_tt": tt, "normalised": st / sqrt(ss * tt)}


def _draw_spectrum(dice: Dice) -> Numbers | None:
    common, other, rare, _ = dice.shuffled("acgt")
    s, t = ("".join(dice.several([common, common, other, other, rare], n)) for n in (8, 7))
    numbers: Numbers = {"s": s, "t": t, "p": dice.pick([2, 3])}
    return numbers if 0.21 < _spectrum(**numbers)["normalised"] < 0.91 else None


SPECTRUM = Problem(
    name="midterm_spectrum",
    task=Task(
        "A kernel on strings",
        "The spectrum kernel $k$ compares strings by their runs of $p$ letters. Give $k(s, t)$, $k(s, s)$\n"
        "and $k(t, t)$, and then the normalised kernel of $s$ and $t$, to **three decimals**.",
        points=3,
    ),
    draw=_draw_spectrum,
    solve=_spectrum,
    show=lambda s, t, p: given({"s": rf"\mathtt{{{s}}}", "t": rf"\mathtt{{{t}}}", "p": p}),
    digits=3,
    slips=[
        Slip("once_each", {"a[run] * b[run]": "run in b"},
             "Your value counts each shared run once. Multiply its counts in the two strings."),
        Slip("smaller_count", {"a[run] * b[run]": "min(a[run], b[run])"},
             "Your value fits the smaller of each run's two counts. A dot product multiplies them."),
        Slip("no_overlap", {"range(len(x) - p + 1)": "range(0, len(x) - p + 1, p)"},
             "Your value fits strings cut into separate pieces. Runs overlap: one starts at each letter."),
        Slip("last_run_lost", {" - p + 1": " - p"},
             "Your value fits leaving out each string's last run. n letters hold n − p + 1 runs."),
        Slip("no_root", {"sqrt(ss * tt)": "(ss * tt)"},
             "Your value fits a division by k(s, s) k(t, t). Divide by the root of that."),
    ],
    hints=[
        "List each string's runs, one starting at each letter that leaves room, and tally them.",
        "k is the dot product of two tallies. To normalise, divide by √(k(s, s) k(t, t)).",
    ],
    steps=[
        "Slide a window of p letters along each string, a letter at a time, and tally the runs. "
        "The tally is the string's feature vector.",
        "k(s, t) is the dot product of the tallies: for each run in both, multiply its two counts.",
        "So k(s, s) is the sum of the squares of s's counts, and likewise k(t, t).",
        "Their roots are the vectors' lengths. Dividing k(s, t) by both gives a number from 0 to 1.",
    ],
)  # fmt: skip
