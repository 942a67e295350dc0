"""Chapter 10: kernels on sequences, sets, trees and graphs, and finding promoters in DNA."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import course_lib
from autograder.chapters.common.draw import shapes, signed
from autograder.chapters.common.held_out import HeldOut
from autograder.checking import Example, Function, Mistake, Number
from course_lib import datasets, kernels
from course_lib._types import Array
from course_lib.kernels import Graph, rbf_kernel, spectrum_kernel

Cases = Iterator[tuple[Any, ...]]


def _runs(s: str, p: int, step: int = 1) -> list[str]:
    return [s[i : i + p] for i in range(0, len(s) - p + 1, step)]


def _matches(these: list[str], those: list[str]) -> int:
    return sum(map(those.count, these))


def _string_cases(rng: np.random.Generator) -> Cases:
    yield from [("aaaa", "aaa", 2), ("ab", "abab", 3), ("abab", "a", 3), ("abc", "abc", 3)]
    for n in range(16):
        letters = list(["ab", "acgt", "xyz"][n % 3])
        s, t = ("".join(rng.choice(letters, rng.integers(5, 9 + 2 * n))) for _ in range(2))
        yield s, t, 1 + n % 4


def point_set_kernel(A: Array, B: Array, sigma: float) -> float:
    return float(rbf_kernel(A, B, sigma).mean())


def _set_cases(rng: np.random.Generator) -> Cases:
    for these, those, inputs in shapes(rng, 12, axes=3):
        A, B = signed(rng, these, inputs, most=1.5), signed(rng, those, inputs, most=1.5)
        yield A, B, float(rng.choice([0.7, 1.3, 3.0]))


_PROMOTERS = HeldOut(lambda: datasets.promoters().y_test, "sequences", 0.8)


def _sequences(rng: np.random.Generator) -> list[tuple[Any, ...]]:
    X_train, X_test, y_train, _ = datasets.promoters()
    return [(X_train.tolist(), y_train, X_test.tolist())]


def find_promoters(train: list[str], y: Array, test: list[str]) -> Array:
    return _scores(train, y, test, 4)


def _scores(train: list[str], y: Array, test: list[str], p: int) -> Array:
    return course_lib.SVM(1.0, kernels.Spectrum(p)).fit(train, y).decision_function(test)


def _two_formulas() -> float:
    both = ("+", "a", "b")
    return float(kernels.Subtree()([("*", both, "a")], [("*", both, both)])[0, 0])


def _two_alcohols() -> float:
    ethanol, propanol = Graph("CCO", [(0, 1), (1, 2)]), Graph("CCCO", [(0, 1), (1, 2), (2, 3)])
    return float(kernels.WeisfeilerLehman(1)([ethanol], [propanol])[0, 0])


_KINDS = "You count the kinds that they share. Multiply the two counts of each."
_LESSER = "You take the lesser of two counts. A dot product multiplies them."

_SPECTRUM_KERNEL = Function(
    name="spectrum_kernel",
    reference=spectrum_kernel,
    examples=[Example(("banana", "ananas", 3))],
    cases=_string_cases,
    hints=[
        "List the runs of each string. One of length n has n − p + 1 of them, each `s[i : i + p]`.",
        "`Counter(runs)` counts them, and gives 0 for a run that it has not seen.",
        "For each *different* run of s, multiply its two counts, and add the products up.",
    ],
    mistakes=[
        Mistake("kinds", _KINDS, lambda s, t, p: len(set(_runs(s, p)) & set(_runs(t, p)))),
        Mistake(
            "lesser",
            _LESSER,
            lambda s, t, p: sum(
                min(_runs(s, p).count(u), _runs(t, p).count(u)) for u in set(_runs(s, p))
            ),
        ),
        Mistake(
            "last_run",
            "You miss the last run. A string of length n has n − p + 1 of them.",
            lambda s, t, p: _matches(_runs(s, p)[:-1], _runs(t, p)[:-1]),
        ),
        Mistake(
            "short_runs",
            "You count the short slices at the end too. The last run starts at n − p.",
            lambda s, t, p: _matches(*([u[i : i + p] for i in range(len(u))] for u in (s, t))),
        ),
        Mistake(
            "str_count",
            '`str.count` skips overlaps: it finds "aa" once in "aaa", where there are two.',
            lambda s, t, p: sum(s.count(u) * t.count(u) for u in set(_runs(s, p))),
        ),
        Mistake(
            "str_count_in_one",
            '`str.count` skips overlaps: it finds "aa" once in "aaa". List the runs of t too.',
            lambda s, t, p: sum(map(t.count, _runs(s, p))),
        ),
        Mistake(
            "repeats",
            "You add a run's product once for each time that it occurs in s. Add it once.",
            lambda s, t, p: sum(_runs(s, p).count(u) * _runs(t, p).count(u) for u in _runs(s, p)),
        ),
        Mistake(
            "one_length",
            "You use the length of s for both strings. They may differ.",
            lambda s, t, p: _matches(_runs(s, p), _runs(t[: len(s)], p)),
        ),
        Mistake(
            "present_only",
            "You ask whether a run occurs in t. It counts once for each time that it does.",
            lambda s, t, p: sum(u in t for u in _runs(s, p)),
        ),
        Mistake(
            "same_place",
            "You compare runs only at the same position. They match wherever they are.",
            lambda s, t, p: sum(u == v for u, v in zip(_runs(s, p), _runs(t, p))),
        ),
        Mistake(
            "chunks",
            "You cut the string into pieces. Runs overlap: one starts at every letter.",
            lambda s, t, p: _matches(_runs(s, p, p), _runs(t, p, p)),
        ),
    ],
)

_POINT_SET_KERNEL = Function(
    name="point_set_kernel",
    reference=point_set_kernel,
    examples=[Example((np.array([[0.0, 0], [2, 0]]), np.array([[0.0, 0]]), 2.0))],
    cases=_set_cases,
    hints=["`course_lib.rbf_kernel(A, B, sigma)` has one entry for each pair of points."],
    mistakes=[
        Mistake(
            "summed",
            "You add the pairs up, so larger sets resemble everything more. Take the mean.",
            lambda A, B, s: rbf_kernel(A, B, s).sum(),
        ),
        Mistake(
            "one_size",
            "You divide by the size of one set. There are len(A) × len(B) pairs.",
            lambda A, B, s: rbf_kernel(A, B, s).sum() / len(A),
        ),
        Mistake(
            "brackets",
            "`/ len(A) * len(B)` *multiplies* by len(B). Put the denominator in brackets.",
            lambda A, B, s: rbf_kernel(A, B, s).sum() / len(A) * len(B),
        ),
        Mistake(
            "size",
            "`A.size` counts every coordinate. The number of points is `len(A)`.",
            lambda A, B, s: rbf_kernel(A, B, s).sum() / (A.size * B.size),
        ),
        Mistake(
            "centres",
            "You compare the sets' centres, which forgets their shapes. Apply the kernel first.",
            lambda A, B, s: rbf_kernel(A.mean(axis=0)[None], B.mean(axis=0)[None], s).item(),
        ),
        Mistake(
            "in_order",
            "You pair first with first, and so on. A set has no order: take every pair.",
            lambda A, B, s: np.diag(rbf_kernel(A, B, s)).mean(),
        ),
        Mistake(
            "best_match",
            "You match each point with its nearest. That is not even symmetric: take every pair.",
            lambda A, B, s: rbf_kernel(A, B, s).max(axis=1).mean(),
        ),
        Mistake(
            "matrix",
            "That compares points with points. Two sets get one number, the mean of these.",
            lambda A, B, s: rbf_kernel(A, B, s),
        ),
    ],
)

_FIND_PROMOTERS = Function(
    name="find_promoters",
    reference=find_promoters,
    cases=_sequences,
    seeded=False,
    verify=_PROMOTERS.verify,
    measure=_PROMOTERS.measure,
    hints=[
        "Inside your function, define `gram(S, T)`: a row for each string of S, and in it "
        "`spectrum_kernel(s, t, p)` for each string of T.",
        "Fit `course_lib.SVM(kernel=gram)` on the lists, and return its `decision_function(test)`.",
        "With p = 4 there are 256 possible runs, and two sequences share about a dozen.",
    ],
    mistakes=[
        Mistake(
            "one_class",
            "Nearly all your scores have one sign. Long runs are too rare to be shared: lower p.",
            lambda train, y, test: _scores(train, y, test, 9),
            lambda result, *_: _PROMOTERS.one_sided(result),
        ),
        Mistake(
            "flipped",
            "Your signs are the wrong way round. A score above 0 means a promoter.",
            lambda train, y, test: -_scores(train, y, test, 4),
            lambda result, *_: _PROMOTERS.accuracy(result) < 0.3,
        ),
        Mistake(
            "other_length",
            "Try another p. Short runs occur in every sequence, and long ones in hardly any two.",
            lambda train, y, test: _scores(train, y, test, 1),
            lambda result, *_: _PROMOTERS.accuracy(result) >= 0.3,
        ),
    ],
)

_QUESTIONS = [
    Number(
        name="shared_subtrees",
        value=_two_formulas,
        digits=0,
        hints=[
            "Each node is the top of one subtree. List the five on the left, and seven on the right."
        ],
        mistakes=[
            Mistake("kinds", _KINDS, lambda: 3),
            Mistake("lesser", _LESSER, lambda: 4),
            Mistake(
                "leaves_only", "Those are the leaves. A larger subtree is shared too.", lambda: 6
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
            Mistake("round_0_only", "That is round 0. Add the pairs from round 1.", lambda: 7),
            Mistake("round_1_only", "That is round 1. The plain labels count too.", lambda: 3),
            Mistake("kinds", _KINDS, lambda: 5),
            Mistake("lesser", _LESSER, lambda: 6),
        ],
        insight="Ethanol scores 10 with propanol, and only 5 with the ether that has its own atoms.",
    ),
]

EXERCISES = [_SPECTRUM_KERNEL, _POINT_SET_KERNEL, _FIND_PROMOTERS, *_QUESTIONS]
