"""The table to fill in, and the questions."""

from math import comb

from autograder.checking import Choice, Mistake, Number, Table
from course_lib.kernels import monomial_count

from . import mistakes

_NARROW = Choice(
    name="narrow_kernel",
    right="b",
    wrong={
        "a": ("wide", "That happens when σ is huge, and every distance is small beside it."),
        "c": ("diagonal_too", "Not every entry: how far is an example from itself?"),
        "d": ("linear", "x·z can be negative, or above 1. What values can this kernel take?"),
    },
    hints=["Work out the kernel for a distance of 0, and then for a distance of 100σ."],
    insight="Each example then resembles only itself, so learning it says little about others.",
)

EXERCISES = [
    Number(
        name="cubic_feature_count",
        value=lambda: monomial_count(5, 3),
        digits=0,
        hints=[
            "Here ℓ = 5 and d = 3. How many stars are there, and how many bars?",
            "The top of the fraction has three factors, from 5 upward. The bottom is 1 · 2 · 3.",
        ],
        mistakes=[
            Mistake(
                "ordered",
                "That is 5³, which counts x₁x₂x₃ and x₂x₁x₃ apart. They are equal.",
                lambda: 5**3,
            ),
            Mistake(
                "no_repeats",
                "That is the count with no repeats. Products such as x₁²x₂ count too.",
                lambda: comb(5, 3),
            ),
            Mistake(
                "bar_too_many",
                "That is the count for six inputs, or for all degrees up to 3. Five inputs need only "
                "four bars, and degree 3 has three stars.",
                lambda: comb(8, 3),
            ),
            Mistake(
                "no_division",
                "That is 5 · 4 · 3, which counts each order of three different inputs. Use the "
                "stars and bars.",
                lambda: 5 * 4 * 3,
            ),
            Mistake(
                "swapped",
                "That is the count for three inputs and degree 5. Here ℓ = 5 and d = 3: choose the "
                "places of the d stars.",
                lambda: monomial_count(3, 5),
            ),
        ],
        insight="Five inputs have become seven times as many, and it soon gets worse.",
    ),
    Table(
        name="dual_by_hand",
        cells=mistakes.dual_by_hand,
        digits=0,
        hints=[
            "Keep α₁, α₂, α₃ and b on paper, and change them straight after each mistake.",
            "With these labels, the score of row i is α₁·K[i, 1] − α₂·K[i, 2] − α₃·K[i, 3] + b.",
            "The first score is 0, which is a mistake. So α₁ and b are both 1 when you reach row 2.",
        ],
        mistakes=mistakes.DUAL_BY_HAND,
        insight="You trained a perceptron without ever seeing its inputs.",
    ),
    _NARROW,
    _NARROW.with_key("a", "narrow_gram"),
    Choice(
        name="possible_gram",
        right="c",
        wrong={
            "a": ("positive_entries", "Positive entries aren't enough. Try v = (1, −1) in vᵀKv."),
            "b": ("asymmetric", "φ(x)·φ(z) and φ(z)·φ(x) are one number. Compare the corners."),
            "d": ("zero_length", "There φ(x)·φ(x) = 0, so φ(x) = 0. What must φ(x)·φ(z) be?"),
        },
        hints=[
            "The diagonal holds two squared lengths. Can a dot product exceed the product of the lengths?"
        ],
        insight="φ(x) = (1, 1) and φ(z) = (−1, 0) give it. A dot product may well be negative.",
    ),
    Choice(
        name="sine_claim",
        right="b",
        wrong={
            "a": ("identity_doubted", "Line 1 is the usual formula for the sine of a difference."),
            "c": ("negative_values", "Kernels may be negative: x·z often is."),
            "d": ("accepted", "Put z = x. Then k(x, x) = ‖φ(x)‖² is 0 for every x. Can that be?"),
        },
        hints=["A kernel is φ(x)·φ(z). Write down the φ of line 2, and apply it to z."],
        insight="A kernel applies the *same* map to both, which is why it must be symmetric.",
    ),
]
