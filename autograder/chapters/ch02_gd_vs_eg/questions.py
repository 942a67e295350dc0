"""The questions."""

from math import exp, log, log10

from autograder.checking import Choice, Mistake, Number

_THRESHOLD = Choice(
    name="threshold_gradient",
    right="b",
    wrong={
        "a": ("sound", "Nudge a weight by a millionth. How much does any output change?"),
        "c": ("negative_error", "The error is a sum of squares, so it is never below 0."),
        "d": ("too_steep", "It does jump, but only at a few places. What about between them?"),
    },
    hints=["An output changes only at the moment when the boundary crosses that example."],
    insight="Flat ground gives no direction. We need an error that responds to small changes.",
)

EXERCISES = [
    _THRESHOLD,
    _THRESHOLD.with_key("a", "threshold_descent"),
    Number(
        name="exact_step_output",
        value=lambda: 6 - 3 / (1 + 0.4 * 5),
        digits=1,
        hints=[
            "Find the old output, the old error and ‖x‖².",
            "The new error is the old one divided by 1 + η‖x‖². The output is t minus the error.",
        ],
        mistakes=[
            Mistake("usual_step", "That is the usual step's. Use the exact one.", lambda: 9),
            Mistake("no_error_left", "The exact step is a compromise: it stops short.", lambda: 6),
            Mistake("new_error", "That is the new error. The question asks for w′·x.", lambda: 1),
            Mistake("old_output", "That is the output before the step.", lambda: 3),
            Mistake(
                "length_not_squared",
                "That is what ‖x‖ gives in place of ‖x‖². The formula has the square.",
                lambda: 6 - 3 / (1 + 0.4 * 5**0.5),
            ),
        ],
        insight="The usual step would have gone to 9: as far beyond the target as it was short.",
    ),
    Number(
        name="gd_breaking_point",
        value=lambda: 2 / 25,
        digits=3,
        hints=[
            "The usual step multiplies the error by 1 − η‖x‖². When is that larger than 1 in size?"
        ],
        mistakes=[
            Mistake(
                "overshoot",
                "There the step lands on the target. A little overshoot still helps.",
                lambda: 1 / 25,
            ),
            Mistake(
                "length_not_squared",
                "That is 2/‖x‖. The error's factor, 1 − η‖x‖², has the square.",
                lambda: 2 / 5,
            ),
            Mistake(
                "both",
                "That is 1/‖x‖. The error's factor is 1 − η‖x‖², and it may go down to −1.",
                lambda: 1 / 5,
            ),
            Mistake("no_length", "That is η‖x‖². Now solve for η.", lambda: 2),
        ],
        insight="Double the inputs, and the safe η falls to a quarter. That is why we scale them.",
    ),
    Number(
        name="eta_for_doubling",
        value=lambda: log(2) / 2,
        digits=3,
        hints=["Set e^(2η) equal to 2, and take the natural logarithm of both sides."],
        mistakes=[
            Mistake("no_two", "That is 2η. One step remains.", lambda: log(2)),
            Mistake(
                "two_on_top",
                "That is 2 ln 2, four times too large. Solve 2η = ln 2 for η.",
                lambda: 2 * log(2),
            ),
            Mistake(
                "base_ten",
                "That is what log₁₀ gives. The inverse of exp is ln.",
                lambda: log10(2) / 2,
            ),
            Mistake("inverse", "That is α for η = 2. Go the other way.", lambda: exp(4)),
        ],
        insight="α = e^(2η): Winnow's factor was a learning rate all along.",
    ),
    Choice(
        name="who_settles",
        right="b",
        wrong={
            "a": ("both", "At the best weights the *sum* of the steps is 0. Is each step 0?"),
            "c": (
                "online_only",
                "Online, each example pulls in turn, and some error always remains.",
            ),
            "d": ("neither", "At the bottom of the bowl the gradient is 0. Which step is that?"),
        },
        hints=[
            "Put the unit at the best weights, where errors remain. What does each rule do next?"
        ],
        insight="At the minimum the examples' pulls cancel, but only if they act together.",
    ),
    Choice(
        name="whose_steps_vanish",
        formerly="who_settles",
        right="b",
        wrong={
            "a": ("both", "At the best weights the *sum* of the steps is 0. Is each step 0?"),
            "c": ("online_only", "An online step is 0 only if its example is fitted. Can all be?"),
            "d": ("neither", "Near the bottom the gradient shrinks to 0. Whose step is that?"),
        },
        hints=[
            "Put the unit at the best weights, where errors remain. What does each rule do next?"
        ],
        insight="At the minimum the examples' pulls cancel, but only if they act together.",
    ),
    Choice(
        name="spreading_the_target",
        right="c",
        wrong={
            "a": ("neither", "The sum of the |uᵢ| is √k. Does either bound depend on it?"),
            "b": ("gd_suffers", "GD's bound sees the target only through ‖u‖, which stays at 1."),
            "d": ("both", "One of the bounds sees the target only through ‖u‖, which stays at 1."),
        },
        hints=["Work out ‖u‖² and S² for k weights of size 1/√k, and put them into the bounds."],
        insight="‖u‖² stays at 1, while S² = k.",
    ),
]
