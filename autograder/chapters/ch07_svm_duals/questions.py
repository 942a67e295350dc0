"""The questions."""

import numpy as np

from autograder.checking import Choice, Mistake, Number

_PRICE = Choice(
    name="raising_the_price",
    right="b",
    wrong={
        "a": ("backwards", "C is the price of slack. Does one buy more of what gets dearer?"),
        "c": ("separates", "No slack would mean a line with no mistake. Is there one here?"),
        "d": ("scales_all", "C multiplies only one of P's two terms."),
    },
    hints=["P has two terms that pull against each other. Which one does a large C favour?"],
    insight="A large C gives up width to save slack, as far as the overlap allows.",
)

_SIGMA = Choice(
    name="tiny_sigma",
    right="c",
    wrong={
        "a": ("few_vectors", "k between different rows is almost 0. Can one row help another?"),
        "b": ("straight", "That is a very large σ, whose bumps are almost flat."),
        "d": ("cannot_fit", "Each row has a bump to itself, and C lets its α be large enough."),
    },
    hints=["K is almost the identity matrix. What is f at a training row, and far from all?"],
    insight="Each row holds up a bump of its own, and everywhere else f is just b.",
)

EXERCISES = [
    Number(
        name="street_width",
        value=lambda: 2 / np.hypot(3, 4),
        digits=2,
        hints=["From one edge to the other, f changes by 2. How far must you walk along w?"],
        mistakes=[
            Mistake("one_side", "That is the margin, from the centre to one edge.", lambda: 1 / 5),
            Mistake(
                "squared",
                "That is 2/‖w‖². Distances go with ‖w‖, not with its square.",
                lambda: 2 / 25,
            ),
            Mistake(
                "summed",
                "That is 2/(3 + 4). ‖w‖ is the root of the sum of the squares.",
                lambda: 2 / 7,
            ),
            Mistake(
                "length",
                "That is ‖w‖, how fast f changes. Over what distance does f change by 2?",
                lambda: 5,
            ),
            Mistake(
                "in_f",
                "That is how much f changes across the street. How far is that in x?",
                lambda: 2,
            ),
            Mistake(
                "inverted",
                "That is 2‖w‖. A longer w makes f steeper, and the street narrower.",
                lambda: 10,
            ),
        ],
        insight="The street is 2/‖w‖ wide. The bias moves it, and has no part in its width.",
    ),
    _PRICE,
    _PRICE.with_key("a", "dearer_slack"),
    Number(
        name="two_point_alpha",
        value=lambda: 2 / (3**2 + 4**2),
        digits=3,
        hints=[
            "Call the common value a. The first sum is 2a, and the double sum has four terms.",
            "The double sum is a²(K₁₁ − 2K₁₂ + K₂₂). Set the derivative of D in a to zero.",
        ],
        mistakes=[
            Mistake(
                "factor_two",
                "You are out by a factor of 2. Check that Σα has two terms, and the double sum "
                "its ½.",
                lambda: 1 / 25,
            ),
            Mistake(
                "twice",
                "You are out by a factor of 2. Check the derivative: that of ½a² is a, and that of 2a "
                "is 2.",
                lambda: 4 / 25,
            ),
            Mistake(
                "no_labels",
                "That is the value if the two mixed terms are added. They have y₁y₂ = −1 in them.",
                lambda: 2 / 61,
            ),
            Mistake(
                "diagonal_only",
                "That is the value without the terms in K₁₂ and K₂₁. The double sum has four terms.",
                lambda: 2 / 43,
            ),
            Mistake(
                "one_mixed_term",
                "That is the value with only one mixed term. K₁₂ and K₂₁ each have one.",
                lambda: 2 / 34,
            ),
            Mistake(
                "unsquared",
                "That is 2 over the distance between the points, which is ‖w‖. For α, remember that the "
                "double sum is ‖w‖², with its square.",
                lambda: 2 / 5,
            ),
        ],
        insight="So w = α(x₂ − x₁) has length 0.4, and the street is 5 wide: from point to point.",
    ),
    Choice(
        name="reading_alpha",
        right="c",
        wrong={
            "a": ("at_c_is_wrong", "α = C means yf ≤ 1. Could such a row still have yf > 0?"),
            "b": (
                "alpha_is_distance",
                "Both αs lie strictly between 0 and C. Where are such rows?",
            ),
            "d": ("move_anywhere", "Move one into the street. Does its KKT condition still hold?"),
        },
        hints=["For each change, ask whether the same αs still meet all the KKT conditions."],
        insight="Deleting a row with α = 0 changes neither w nor any other row's condition.",
    ),
    _SIGMA,
    _SIGMA.with_key("d", "narrow_rbf"),
]
