"""The table to fill in, and the questions."""

import numpy as np

from autograder.checking import Choice, Mistake, Number, Table

from . import mistakes

_TERRITORY = Choice(
    name="perceptron_territory",
    right="b",
    wrong={
        "a": (
            "sparse_target",
            "Few inputs matter and many are on. That is Winnow's best case.",
        ),
        "c": ("xor", "Both rules train one threshold unit. Can any such unit do this?"),
    },
    hints=["The perceptron pays for R², which for bits counts the inputs that are on."],
    insight="Short inputs keep R small, and with nothing to ignore, Winnow has no edge.",
)

EXERCISES = [
    Choice(
        name="impossible_gate",
        right="c",
        wrong={
            "a": ("nand", "Take a line that works for AND. What if its two sides swap?"),
            "b": ("negation", "A weight may be negative. That function cuts off a single corner."),
            "d": ("all_possible", "Draw the square for each, and mark the corners that fire."),
        },
        hints=["Draw the four corners. Can one straight line part those that fire from the rest?"],
        insight="XOR's two positive corners lie on one diagonal, and its negative ones on the other.",
    ),
    Table(
        name="three_perceptron_steps",
        cells=mistakes.three_perceptron_steps,
        digits=0,
        hints=[
            "For each example find net, then o, and then η(t − o), which is +1, −1 or 0.",
            "A's sum is 0, so o = −1. Its target is +1, so that is a mistake.",
            "If the unit should have fired, add x to w and 1 to b. If it shouldn't have, subtract.",
        ],
        mistakes=mistakes.THREE_PERCEPTRON_STEPS,
        insight="Two mistakes, and the unit now has all three examples right.",
    ),
    Choice(
        name="eta_from_zero",
        right="d",
        wrong={
            "a": ("overshoots", "The steps are larger, but so are the weights that they add to."),
            "b": ("faster", "The weights grow faster. Does their size affect any output?"),
            "c": ("never_converges", "Multiply w and b by 100. Where is the boundary now?"),
        },
        hints=["Redo your table with η = 50. What changes in the sums, and what in the outputs?"],
        insight="From zero, η only scales w and b, and scaling them moves no boundary.",
    ),
    Number(
        name="mistake_ceiling",
        value=lambda: (2**2 + 1) / (1.5 / np.linalg.norm([2, 2, 1])) ** 2,
        digits=1,
        hints=[
            "Extend first: an input becomes (x₁, x₂, 1), and the rival becomes (2, 2, 1).",
            "R² is the greatest x₁² + x₂² + 1. γ is 1.5 divided by the extended rival's length.",
        ],
        mistakes=[
            Mistake(
                "short_radius",
                "That is the bound with R = 2. R also counts the constant input 1.",
                lambda: 4 / 0.5**2,
            ),
            Mistake(
                "short_rival",
                "That is the bound with ‖w‖ as the rival's length. Its length includes its bias.",
                lambda: 5 * 8 / 1.5**2,
            ),
            Mistake(
                "not_extended",
                "That is the bound without the constant input and the bias. R and γ are measured "
                "with them.",
                lambda: 4 * 8 / 1.5**2,
            ),
            Mistake(
                "not_normalised",
                "That is the bound with γ = 1.5. First scale the rival to length 1.",
                lambda: 5 / 1.5**2,
            ),
            Mistake(
                "as_given",
                "That is the bound with R = 2 and γ = 1.5. Extend the inputs, and scale the rival "
                "to length 1.",
                lambda: (2 / 1.5) ** 2,
            ),
            Mistake("not_squared", "That is R/γ. The bound is its square.", lambda: 5**0.5 / 0.5),
            Mistake(
                "radius_plus_one",
                "That is the bound with R = 3. The 1 is added to ‖x‖², not to ‖x‖.",
                lambda: 9 / 0.5**2,
            ),
        ],
        insight="The million played no part in it.",
    ),
    Choice(
        name="tenfold_inputs",
        right="b",
        wrong={
            "a": ("no_cost", "θ is ten times higher too. How far must a relevant weight climb?"),
            "c": ("linear", "That would be so if a weight climbed by equal steps. It doubles."),
            "d": ("fewer", "The new inputs say nothing about the target, so they cannot help."),
        },
        hints=["How many doublings take a weight from 1 to 150? How many from 1 to 1,500?"],
        insight="Ten times the threshold is only three or four more doublings for each weight.",
    ),
    _TERRITORY,
    _TERRITORY.with_key("a", "perceptron_bet"),
]
