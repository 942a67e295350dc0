"""The questions."""

from collections import Counter
from collections.abc import Hashable

from autograder.checking import Choice, Mistake, Number
from course_lib.kernels.structures import Graph, neighbourhoods, subtrees

from .mistakes import KINDS, LESSER


def _shared(left: Counter[Hashable], right: Counter[Hashable]) -> float:
    return sum(count * right[part] for part, count in left.items())


def _two_formulas() -> float:
    both = ("+", "a", "b")
    return _shared(subtrees(("*", both, "a")), subtrees(("*", both, both)))


def _two_alcohols() -> float:
    ethanol, propanol = Graph("CCO", [(0, 1), (1, 2)]), Graph("CCCO", [(0, 1), (1, 2), (2, 3)])
    names: dict[Hashable, int] = {}
    return _shared(neighbourhoods(ethanol, 1, names), neighbourhoods(propanol, 1, names))


_PLAIN = Choice(
    name="plain_k_means",
    right="b",
    wrong={
        "a": (
            "finds_ring",
            "Where is the mean of the ring, and where is the mean of the disc?",
        ),
        "c": (
            "curved",
            "Each point goes to the nearer of two means. Where are both equally near?",
        ),
        "d": ("one_cluster", "Each of two different means is the nearer one for some points."),
    },
    hints=["What shape is the set of points that are equally far from two means?"],
    insight="The border between two means is always flat, in whatever space they lie.",
)

EXERCISES = [
    Choice(
        name="widest_tube",
        right="d",
        wrong={
            "a": ("interpolates", "Following the points would need a large w. What would it gain?"),
            "b": ("inside_counts", "A row strictly inside the tube has no loss. What is its β?"),
            "c": ("no_solution", "A wider tube is easier to satisfy, not harder. Try w = 0."),
        },
        hints=["What is the least that ½‖w‖² can be, and does any row then have a loss?"],
        insight="With nothing to pull on it, f is as flat as it can be.",
    ),
    _PLAIN,
    _PLAIN.with_key("a", "k_means_without_a_kernel"),
    Number(
        name="most_outside",
        value=lambda: 1 / 0.04,
        digits=0,
        hints=["What is α for a row outside the sphere, and what do all the αs add up to?"],
        mistakes=[
            Mistake("c_as_share", "C is not a share of the rows. It caps each α.", lambda: 8),
            Mistake("all", "Then the αs would add up to 8. What must they add up to?", lambda: 200),
            Mistake("inside", "That is how many must be inside, or on the surface.", lambda: 175),
            Mistake("nu", "That is ν, the share. How many rows is it?", lambda: 0.125),
        ],
        insight="Each row outside takes C of a total of 1, so there can be at most 1/C of them.",
    ),
    Number(
        name="shared_subtrees",
        value=_two_formulas,
        digits=0,
        hints=[
            "Each node is the top of one subtree. List the five on the left, and seven on the right."
        ],
        mistakes=[
            Mistake("kinds", KINDS, lambda: 3),
            Mistake("lesser", LESSER, lambda: 4),
            Mistake(
                "leaves_only",
                "That is what the leaves alone give. A larger subtree is shared too.",
                lambda: 6,
            ),
            Mistake("no_leaves", "A leaf is a subtree too.", lambda: 2),
            Mistake("labels", "The roots match only if all that is below them does.", lambda: 9),
        ],
        insight="The leaf a gives 2 · 2, the leaf b gives 1 · 2, and a + b gives 1 · 2.",
    ),
    Number(
        name="shared_neighbourhoods",
        value=_two_alcohols,
        digits=0,
        hints=["After one round, propanol's atoms are C(C), C(C, C), C(C, O) and O(C)."],
        mistakes=[
            Mistake(
                "round_0_only",
                "That is what round 0 alone gives. Add the pairs from round 1.",
                lambda: 7,
            ),
            Mistake(
                "round_1_only",
                "That is what round 1 alone gives. The plain labels count too.",
                lambda: 3,
            ),
            Mistake("kinds", KINDS, lambda: 5),
            Mistake("lesser", LESSER, lambda: 6),
        ],
        insight="Ethanol scores 10 with propanol, and only 5 with the ether that has its own atoms.",
    ),
]
