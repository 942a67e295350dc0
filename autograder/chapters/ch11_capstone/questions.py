"""The questions."""

from autograder.checking import Choice, Mistake, Number

_WINNERS_SCORE = Choice(
    name="winners_score",
    right="c",
    insight="The winner was chosen partly for its luck, and luck does not carry over.",
    wrong={
        "a": ("improves", "It is the same model on the new birds. What could make it better?"),
        "b": (
            "held_out_is_fair",
            "That would hold for a model named in advance. This one was picked *because* its "
            "score was high.",
        ),
        "d": ("worthless", "All 40 are sensible models. Picking one can't unteach it."),
    },
    hints=["Suppose that all 40 are equally good. Would they all get the same score?"],
)

EXERCISES = [
    Choice(
        name="raw_distance",
        right="b",
        insight="A kernel sees only numbers, and grams make the largest.",
        wrong={
            "a": (
                "most_useful",
                "The kernel never sees the labels, so it can't know what is useful.",
            ),
            "c": ("indicators", "Two species add 2 to the squared distance. What do 500 g add?"),
            "d": ("all_alike", "Each column is one term of the sum, but how large is each term?"),
        },
        hints=["Take two birds that differ by 2 mm of bill and 500 g. Work out ‖x − z‖²."],
    ),
    _WINNERS_SCORE,
    _WINNERS_SCORE.with_key("d", "winners_next_score"),
    Number(
        name="birds_needed",
        value=lambda: 900,
        digits=0,
        insight="A third of the error costs nine times the birds.",
        hints=["Set √(p(1 − p) / n) equal to 0.01, and square both sides."],
        mistakes=[
            Mistake("no_root", "The error falls with √n, not with n.", lambda: 300),
            Mistake(
                "not_squared",
                "That makes the *variance* 0.01. The standard error is its root.",
                lambda: 9,
            ),
            Mistake("root_of_n", "That is √n. Square it.", lambda: 30),
            Mistake("two_errors", "That makes *two* standard errors 0.01.", lambda: 3600),
            Mistake("coin", "That is for p = 0.5. This model has p = 0.9.", lambda: 2500),
        ],
    ),
]
