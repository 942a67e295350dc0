"""The table to fill in, and the questions."""

from math import ceil, log

from autograder.checking import Choice, Mistake, Number, Table

from . import mistakes

EXERCISES = [
    Number(
        name="elman_weight_count",
        value=lambda: 5 * 3 + 5 * 5 + 5 + 5 + 1,
        digits=0,
        hints=["Write down the shapes of W, R, b, v and c. Does any of them depend on the steps?"],
        mistakes=[
            Mistake(
                "per_step",
                "That is a count for all 100 steps. Every step uses the *same* weights, so count them "
                "once.",
                lambda: 5100,
            ),
            Mistake(
                "no_loop", "That is the count without R, as in a feed-forward network.", lambda: 26
            ),
            Mistake(
                "self_loops",
                "That is the count if R has one weight for each unit. In R each unit feeds *every* "
                "unit, not only itself.",
                lambda: 31,
            ),
            Mistake(
                "no_biases",
                "That is the count without b and c. The biases are adjustable too.",
                lambda: 45,
            ),
            Mistake(
                "no_hidden_biases",
                "That is the count without b, or v, or the diagonal of R. Each of these has a number "
                "for every hidden unit.",
                lambda: 46,
            ),
            Mistake(
                "no_output_bias",
                "That is the count without c. The output has a bias of its own.",
                lambda: 50,
            ),
        ],
        insight="The count doesn't depend on the length, so one network reads sequences of any length.",
    ),
    Choice(
        name="echo_fate",
        right="c",
        wrong={
            "a": ("fades", "Near 0, tanh(1.5h) is about 1.5h. Does a small state shrink?"),
            "b": ("unbounded", "The state is a tanh. How large can that be?"),
            "d": ("keeps_size", "Compute the second state, tanh(1.5 · 0.1). Is it still 0.1?"),
        },
        hints=["Apply h ← tanh(1.5h) a few times from h = 0.1, and then from h = 1."],
        insight="Small states grow and large ones shrink, so both end at the same level.",
    ),
    Table(
        name="two_steps_by_hand",
        cells=mistakes.two_steps_by_hand,
        digits=4,
        slack=5,
        hints=[
            "Go forward for both states and both residuals. Then go back: `delta_2` comes first.",
            "`delta_2` has no later step: it is (1 − h₂²) · v · e₂. `delta_1` adds r · δ₂ to v · e₁.",
            "w was used twice, on x₁ and x₂. r was used on h₀ = 0 and on h₁. Mind the minus sign.",
        ],
        mistakes=mistakes.TWO_STEPS_BY_HAND,
    ),
    Number(
        name="blame_horizon",
        value=lambda: ceil(log(0.001) / log(0.7)),
        digits=0,
        hints=["Find the smallest whole k with 0.7ᵏ < 0.001. Take the logarithm of both sides."],
        mistakes=[
            Mistake("rounded_down", "At that k the bound is still just above 0.001.", lambda: 19),
            Mistake(
                "lost_share",
                "That is the answer for a gain of 0.3. Each step *keeps* 0.7 of δ.",
                lambda: 6,
            ),
            Mistake(
                "subtracted",
                "After 4 steps the bound is still 0.7⁴, about 0.24. Each step multiplies it, and takes "
                "away no fixed amount.",
                lambda: 4,
            ),
        ],
        insight="Whatever happened earlier than that has next to no say in the gradient.",
    ),
    Choice(
        name="truncated_memory",
        right="b",
        wrong={
            "a": ("state_cut", "Only the backward pass is cut. The state crosses every cut."),
            "c": ("same_gradient", "The whole gradient has a term for each of the 11 steps."),
            "d": ("input_weights_idle", "W is used at every step, the last three included."),
        },
        hints=["Think of the two passes apart. Which of them does truncation change?"],
        insight="A network may hold a memory that its training never asked it to store.",
    ),
]
