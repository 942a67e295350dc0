"""The questions."""

from autograder.checking import Choice

EXERCISES = [
    Choice(
        name="used_twice",
        right="d",
        wrong={
            "a": ("direct_share_only", "That is the share from the sum alone. x also feeds xy."),
            "b": ("product_share_only", "That is the share from xy alone. x also feeds the sum."),
            "c": ("shares_multiplied", "That is the product of x's two shares. Paths add."),
        },
        hints=[
            "Start with 1 at E. The last product hands y to s, and the sum hands that on unchanged.",
            "x gets one share from s = u + x, and another from u = xy.",
        ],
        insight="Slopes multiply along a path, and paths add.",
    ),
    Choice(
        name="deep_start",
        right="a",
        wrong={
            "b": ("no_root", "That is the mean square. The typical size is its root."),
            "c": ("one_layer", "That is what one layer does. Each of the ten does it again."),
            "d": ("not_squared", "That comes from ½ n s. The factor has s *squared*."),
        },
        hints=[
            "One layer multiplies the mean square by ½ n s². Work that out, and apply it ten times."
        ],
        insight="The mean square shrinks by 0.16 a layer, and 0.16¹⁰ is about 10⁻⁸.",
    ),
    Choice(
        name="long_query",
        right="c",
        wrong={
            "a": (
                "plain_mean",
                "That is what a query of length 0 gives: all its scores are equal.",
            ),
            "b": ("grows", "The weights add up to 1, so the answer stays among the values."),
            "d": (
                "length_cancels",
                "The softmax ignores a number added to the scores, not a factor.",
            ),
        },
        hints=["Multiply the scores 1, 2 and 3 by 100. What is their softmax?"],
        insight="A long query is a narrow kernel.",
    ),
    Choice(
        name="wide_limit",
        right="b",
        wrong={
            "a": (
                "nothing_learnt",
                "Each weight moves little, but very many of them move together.",
            ),
            "c": (
                "linear_in_x",
                "It is linear in the weights. The features φ(x) still bend with x.",
            ),
            "d": ("features_learnt", "The features depend on the weights, and those hardly move."),
        },
        hints=["Each unit's move changes f by about 1/n. How many units are there?"],
        insight="Many small moves add up to a large change in f, and to hardly any in φ.",
    ),
]
