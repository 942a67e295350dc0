"""The table to fill in, and the questions."""

import numpy as np

from autograder.checking import Choice, Mistake, Number, Table
from course_lib.networks import boolean_inputs

from . import mistakes

_LINEAR = Choice(
    name="linear_hidden_units",
    right="b",
    wrong={
        "a": (
            "depth_is_enough",
            "Put h = Wx + b into v·h + c, and multiply out. What is left?",
        ),
        "c": (
            "width_is_enough",
            "Add up a thousand linear functions of x. What kind is the sum?",
        ),
        "d": (
            "nothing_at_all",
            "With W the identity and b = 0, the output unit sees x itself.",
        ),
    },
    hints=["Write the output's sum, v·h + c, in terms of x."],
)

EXERCISES = [
    Choice(
        name="beyond_one_unit",
        right="c",
        wrong={
            "a": (
                "negation",
                "One corner is 0, and a line can cut a corner off. Weights may be negative.",
            ),
            "b": ("asymmetry", "Only (1, 0) has the target 1, and a line can cut one corner off."),
            "d": ("ignored_input", "A weight of 0 ignores an input. Try a horizontal line."),
        },
        hints=["Mark each function's 1s on the square. Which has them on a diagonal?"],
        insight="It is XOR with the classes swapped.",
    ),
    Table(
        name="xor_table",
        cells=mistakes.xor_table,
        digits=1,
        slack=0.5,
        hints=[
            "Each g is a weighted sum plus a bias. Each h, and o, is 1 if its g is above 0, or else 0.",
            "The output unit never sees x. Its sum is g = h₁ − 2h₂ − 0.5.",
        ],
        mistakes=mistakes.XOR_TABLE,
        insight="At D, the weight −2 lets the second unit overrule the first.",
    ),
    _LINEAR,
    _LINEAR.with_key("a", "linear_hidden_layer"),
    Number(
        name="parity_detectors",
        value=lambda: np.sum(boolean_inputs(10).sum(axis=1) % 2),
        digits=0,
        hints=["Count the table's rows. What does flipping the last bit do to a row's target?"],
        mistakes=[
            Mistake(
                "all_rows", "That is every row. Only those with t = 1 get a unit.", lambda: 1024
            ),
            Mistake(
                "one_each_bit", "The construction has a unit for a row, not a bit.", lambda: 10
            ),
            Mistake("odd_counts", "There are five odd counts, but many rows have each.", lambda: 5),
        ],
        insight="Each further bit doubles it.",
    ),
    Number(
        name="and_bias",
        value=lambda: -(5 + 4) / 2,
        digits=1,
        hints=["Inside the region the weighted sum is 5. What is the most that it can be outside?"],
        mistakes=[
            Mistake(
                "threshold", "That is the threshold. The bias is added to the sum.", lambda: 4.5
            ),
            Mistake("tie", "Then five 1s give exactly 0, which doesn't fire.", lambda: -5),
            Mistake("no_room", "That works, but four 1s give exactly 0. Go half-way.", lambda: -4),
            Mistake("an_or", "Then a single 1 is enough: that is an OR.", lambda: -0.5),
            Mistake("majority", "Then three 1s are enough. All five are needed.", lambda: -2.5),
        ],
        insight="With k sides it is ½ − k.",
    ),
    Choice(
        name="threshold_nudge",
        right="d",
        wrong={
            "a": (
                "nearer_is_better",
                "Nearer is not enough. Does h₂ change on any of the four rows?",
            ),
            "b": ("further_is_worse", "E depends only on the outputs. Does any of them change?"),
            "c": ("jumps_at_once", "At B and C the sum g₂ is 0.35 now. How far must it fall?"),
        },
        hints=["Work out g₂ and h₂ for each row, before the nudge and after it."],
    ),
]
