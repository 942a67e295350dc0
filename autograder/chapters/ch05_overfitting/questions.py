"""The questions."""

from autograder.checking import Choice, Mistake, Number

EXERCISES = [
    Choice(
        name="best_snapshot",
        right="b",
        wrong={
            "a": (
                "simplest_wins",
                "The classes really do curve round each other. Can that line follow?",
            ),
            "c": (
                "training_score",
                "That score is on the points it learned from. Will new noise fall in the same places?",
            ),
            "d": (
                "all_alike",
                "They label large parts of the plane differently. New points fall there.",
            ),
        },
        hints=["Which bends follow the crescents, and which only reach for a single point?"],
    ),
    Choice(
        name="honest_score",
        right="c",
        wrong={
            "a": ("training_error", "The weights were chosen to make that number small."),
            "b": (
                "validation_error",
                "No weight saw those rows, but you chose the lowest of many errors on them. Was some "
                "of it luck?",
            ),
            "d": ("average_of_both", "Each of the two is too hopeful, and so is their mean."),
        },
        hints=["For each set of rows, ask whether any choice was made by looking at it."],
        insight="Whatever you choose by, you can't also judge by.",
    ),
    Number(
        name="delta_ratio",
        value=lambda: 1 / (0.02 * 0.98),
        digits=1,
        hints=["Write down both δs, t − o and o(1 − o)(t − o), and divide. One factor cancels."],
        mistakes=[
            Mistake(
                "inverted",
                "That is far below 1, as the ratio upside down is. Divide the cross-entropy's δ by the "
                "squared error's.",
                lambda: 0.02 * 0.98,
            ),
            Mistake(
                "half_slope",
                "That is 1 / 0.02. The slope is o(1 − o): keep both factors, and don't round it.",
                lambda: 1 / 0.02,
            ),
            Mistake("delta_alone", "That is about t − o. Divide by the other δ.", lambda: 0.98),
            Mistake(
                "no_error",
                "That is 1 over the squared error's δ. The factor t − o is in both δs.",
                lambda: 1 / (0.02 * 0.98**2),
            ),
        ],
        insight="The surer the wrong answer, the larger the ratio.",
    ),
    Number(
        name="unused_weight",
        value=lambda: 3 * (1 - 2 * 0.5 * 0.1) ** 10,
        digits=2,
        hints=["With ∂E/∂w = 0, each step multiplies w by the same number. Find it."],
        mistakes=[
            Mistake(
                "no_two",
                "That is what a decay half as strong would leave. The slope of γw² is 2γw, and η "
                "multiplies it once.",
                lambda: 3 * 0.95**10,
            ),
            Mistake(
                "no_eta",
                "That is what a decay twice as strong would leave. Each step takes away η times 2γw.",
                lambda: 3 * 0.8**10,
            ),
            Mistake(
                "linear",
                "The weight never gets to 0. Each step takes a share of what is *left*.",
                lambda: 0,
            ),
            Mistake("one_step", "That is after one step. Take ten.", lambda: 2.7),
            Mistake("from_one", "That is the share that is left. It began at 3.", lambda: 0.9**10),
        ],
        insight="A weight lasts only while the data keep pushing it back up.",
    ),
    Choice(
        name="what_universality_promises",
        right="d",
        wrong={
            "a": (
                "learnable",
                "We placed every bump ourselves. Did the argument mention a gradient?",
            ),
            "b": ("generalises", "We used f's value everywhere. A training set gives only a few."),
            "c": (
                "fixed_size",
                "To shrink the gap we added bumps. Would one number do for every f?",
            ),
        },
        hints=["Look at what the construction had to know, and at how it made the gap smaller."],
    ),
]
