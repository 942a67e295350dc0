"""The questions."""

from autograder.checking import Choice, Mistake, Number

EXERCISES = [
    Choice(
        name="product_shape",
        right="c",
        wrong={
            "a": ("inputs_kept", "The 64 is the axis that is summed over, so it disappears."),
            "b": ("rows_last", "That is the shape of `W @ X.T`. The left matrix gives the rows."),
            "d": ("transpose_missed", "`X @ W` would fail. But `.T` swaps the two axes of `W`."),
        },
        hints=["Write the two shapes side by side, after the transpose. The inner numbers cancel."],
        insight="One row for each image and one column for each unit: 10,000 sums in one line.",
    ),
    Number(
        name="serial_steps",
        value=lambda: 0.1 / 1e-3,
        digits=0,
        hints=["The steps come one after another, and each takes one switching time."],
        mistakes=[
            Mistake("whole_second", "That many fit in a second; you have a tenth.", lambda: 1000),
            Mistake(
                "inverted", "Divide the time available by the time for one step.", lambda: 0.01
            ),
            Mistake(
                "transistor", "That is a transistor's count. Use the neuron's time.", lambda: 1e9
            ),
            Mistake(
                "multiplied", "That is the product of the two times. Divide them.", lambda: 1e-4
            ),
        ],
        insight="Few programs do anything useful in so few steps.",
    ),
    Choice(
        name="good_fit",
        right="b",
        wrong={
            "a": ("known_rule", "The rule is known exactly. Learning it could only add errors."),
            "c": ("needs_reasons", "A network's weights give no reason that a person could read."),
            "d": ("too_little_data", "Twelve examples cannot settle hundreds of weights."),
        },
        hints=[
            "Go through the list above for each task, and look for the one condition it breaks."
        ],
        insight="Raw, noisy inputs, many examples, and no known formula.",
    ),
]
