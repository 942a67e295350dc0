"""The tables to fill in, and the questions."""

from autograder.checking import Choice, Mistake, Number, Table
from course_lib.networks import trace
from course_lib.networks.trial_table import ETA, TRIALS, starting_layers

from . import mistakes


def _trial(number: int, known: list[Mistake]) -> Table:
    return Table(
        name=f"trial_{number}",
        cells=lambda: list(trace(starting_layers(), TRIALS, ETA))[number - 1],
        digits=5,
        hints=[
            "Go in the order of the cells: forward to `o_d`, back to `delta_c`, then the weights.",
            "`net_c` is w_ca·a + w_cb·b + b_c. Unit d's only input is `o_c`.",
            "`delta_c` is o_c(1 − o_c) · w_dc · delta_d, with w_dc as it was when the trial began.",
            "Each new weight is the old one plus η · (δ of the unit it enters) · (its input).",
        ],
        mistakes=known,
    )


_EQUAL = Choice(
    name="equal_weights",
    right="c",
    wrong={
        "a": ("nothing_moves", "The outputs are wrong and the weights aren't 0, so δ isn't 0."),
        "b": ("drift_apart", "What could part them? Compare their inputs, outputs and δs."),
        "d": ("blow_up", "Steps are at most a fraction of η here. Compare the units' δs."),
    },
    hints=[
        "Two hidden units have the same weights in, and the same weights out. Compare their δs."
    ],
    insight="Equal outputs and equal δs make equal updates, so the layer acts as one unit.",
)

EXERCISES = [
    _trial(1, mistakes.TRIAL_1),
    _trial(2, mistakes.TRIAL_2),
    Choice(
        name="fastest_learner",
        right="b",
        wrong={
            "a": ("error_alone", "That unit is the most wrong, but how steep is σ where o = 0.01?"),
            "c": (
                "nearly_right",
                "There the error is tiny and the sigmoid is flat: both are small.",
            ),
            "d": ("eta_alone", "η is the same for all three, but each step is also scaled by δ."),
        },
        hints=["Work out o(1 − o)(t − o) for each of the three outputs."],
        insight="A unit that is confidently wrong barely learns. Chapter 05 mends that.",
    ),
    _EQUAL,
    _EQUAL.with_key("d", "equal_start"),
    Number(
        name="momentum_gain",
        value=lambda: 1 / (1 - 0.8),
        digits=1,
        hints=["Call the plain step s. Once the move Δ has stopped growing, Δ = s + αΔ."],
        mistakes=[
            Mistake("one_step", "That is the second move. Later ones keep growing.", lambda: 1.8),
            Mistake(
                "over_alpha",
                "That is 1/α. The series 1 + α + α² + … has another sum.",
                lambda: 1 / 0.8,
            ),
            Mistake("no_new_step", "That is the inherited part. Add the new step.", lambda: 4),
            Mistake("not_inverted", "That is 1 − α. Solve Δ = s + αΔ for Δ/s.", lambda: 0.2),
        ],
        insight="On a steady slope, momentum multiplies the step by 1/(1 − α).",
    ),
    Choice(
        name="hidden_code",
        right="a",
        wrong={
            "b": ("one_each", "Three units with one input each would leave five inputs alike."),
            "c": ("impossible", "How many patterns can three units make, each either low or high?"),
            "d": ("stored_in_outputs", "The outputs see nothing but the hidden values."),
        },
        hints=["The outputs can tell two inputs apart only if their hidden values differ."],
        insight="Three bits make eight patterns.",
    ),
]
