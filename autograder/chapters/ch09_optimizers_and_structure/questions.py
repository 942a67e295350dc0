"""The questions."""

from autograder.checking import Choice, Mistake, Number

_FIRST_STEP = Choice(
    name="adam_first_step",
    right="c",
    wrong={
        "a": ("proportional", "That is gradient descent. Adam divides by the root of v̂."),
        "b": ("inverse", "That would be dividing by v̂. Adam divides by its root."),
        "d": ("uncorrected", "That is m/√v. Correct both for their start at 0 first."),
    },
    hints=["With k = 1 and m = v = 0 before it, work out m̂ and v̂ in terms of g."],
    insight="Adam's η is a distance: about how far a weight moves while its gradient is steady.",
)

_CANDIDATE = Choice(
    name="useful_candidate",
    right="b",
    wrong={
        "a": ("always_on", "A constant adds nothing that the output's bias can't do already."),
        "c": (
            "sign_matters",
            "That mends only a few examples. A weight into the output may be negative.",
        ),
        "d": ("copies_output", "The network has that information already."),
    },
    hints=["The output may give the new unit any weight, a negative one included."],
    insight="A negative weight turns it into just the correction that is needed.",
)

EXERCISES = [
    Number(
        name="largest_stable_eta",
        value=lambda: 2 / 50,
        digits=3,
        hints=["Each direction's factor 1 − ηλ has to stay above −1. Which λ gets there first?"],
        mistakes=[
            Mistake(
                "overshoot", "There it starts to overshoot, but still converges.", lambda: 1 / 50
            ),
            Mistake(
                "fastest",
                "That η converges fastest. A slightly larger one still converges.",
                lambda: 2 / 52,
            ),
            Mistake("flattest", "That suits the flat direction. What of the steep one?", lambda: 1),
            Mistake(
                "flat_overshoot", "The steep direction diverges long before that.", lambda: 0.5
            ),
            Mistake(
                "mean_curvature", "Every direction must converge, not their mean.", lambda: 2 / 26
            ),
        ],
        insight="At that η, the flat direction still loses only 8 % a step.",
    ),
    Choice(
        name="turn_after_search",
        right="b",
        wrong={
            "a": (
                "same_way",
                "If the old direction still led downhill, was that the line's bottom?",
            ),
            "c": ("straight_back", "Going back would lead uphill: you are at the line's bottom."),
            "d": ("at_the_minimum", "That happens only in a round bowl, or by luck."),
        },
        hints=["The slope along the line is g·d. What is it at the lowest point of the line?"],
        insight="The new gradient has no part along the old direction.",
    ),
    _FIRST_STEP,
    _FIRST_STEP.with_key("d", "first_step_of_adam"),
    _CANDIDATE,
    _CANDIDATE.with_key("a", "best_candidate"),
    Choice(
        name="cheapest_weight",
        right="c",
        wrong={
            "a": ("smallest", "It is the smallest, but the error is very steep around it."),
            "b": ("not_squared", "Its curvature × |w| is the least. But saliency has w *squared*."),
            "d": ("flattest", "It has the least curvature, but a long way to go to 0."),
        },
        hints=["Work out ½ H w² for each of the four."],
        insight="It is neither the smallest weight nor the one on the flattest ground.",
    ),
]
