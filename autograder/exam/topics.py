"""Which problems belong to which chapter, and how a user names chapters."""

import re
from collections.abc import Collection, Iterable
from itertools import groupby
from typing import NamedTuple

from autograder.exam import later, machines, networks, units
from autograder.exam.problem import Problem
from autograder.folder import CourseError


class Chapter(NamedTuple):
    folder: str
    title: str
    problems: tuple[Problem, ...]

    @property
    def number(self) -> int:
        return int(self.folder[:2])

    @property
    def heading(self) -> str:
        return f"{self.number:02} · {self.title}"

    @property
    def link(self) -> str:
        return f"[{self.heading}](../{self.folder}/{self.folder}.ipynb)"


CHAPTERS = (
    Chapter("01_threshold_units", "Threshold units", (units.PERCEPTRON, units.WINNOW)),
    Chapter("02_gd_vs_eg", "GD and EG", (units.GD, units.EG)),
    Chapter("03_xor_two_layer", "XOR and two layers", (networks.TWO_LAYERS,)),
    Chapter("04_backprop", "Backpropagation", (networks.FORWARD, networks.BACKWARD)),
    Chapter("05_overfitting", "Overfitting", (networks.STOPPING, networks.DECAY)),
    Chapter("06_kernels", "Kernels", (machines.KERNELS,)),
    Chapter("07_svm_duals", "SVM duals", (machines.MARGIN, machines.SUPPORT, machines.WEIGHTS)),
    Chapter("08_recurrent_nets", "Recurrent networks", (later.ELMAN, later.THROUGH_TIME)),
    Chapter("09_optimizers_and_structure", "Optimizers", (later.CONJUGATE, later.ADAM)),
    Chapter("10_kernel_machines", "Kernel machines", (later.CLUSTER, later.SPECTRUM)),
)
CHAPTER_OF = {problem: chapter for chapter in CHAPTERS for problem in chapter.problems}
EVERY_PROBLEM = tuple(CHAPTER_OF)
MIDTERM = tuple(problem for problem in EVERY_PROBLEM if CHAPTER_OF[problem].number <= 7)


def problems_on(chapters: str | int | Iterable[int]) -> list[Problem]:
    """The problems on chapters named as in "8-10", "2,4,8-10", 9 or [8, 9], in the course's order."""
    said = str(chapters) if isinstance(chapters, str | int) else ",".join(map(str, chapters))
    known, wanted = [chapter.number for chapter in CHAPTERS], set[int]()
    for part in said.split(","):
        if not (span := re.fullmatch(r"([0-9]{1,4})(?: *[-–] *([0-9]{1,4}))?", part.strip())):
            raise CourseError(f"{said!r} names no chapters. Write them as in 9, 8-10 or 2,4,8-10.")
        first, last = int(span[1]), int(span[2] or span[1])
        if first > last:
            raise CourseError(f"The range {span[0]} runs backwards. Write {last}-{first}.")
        wanted.update(range(first, last + 1))
    if without := wanted.difference(known):
        raise CourseError(
            f"There are no drawn problems on {_named(without)}. Choose from {_named(known)}."
        )
    return [problem for problem in EVERY_PROBLEM if CHAPTER_OF[problem].number in wanted]


def coverage(problems: Iterable[Problem]) -> str:
    """The problems' chapters, as in "chapter 9" or "chapters 2,4,8-10"."""
    return _named({CHAPTER_OF[problem].number for problem in problems})


def _named(numbers: Collection[int]) -> str:
    in_step = groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in run] for _, run in in_step]
    spans = ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"chapter{'s' * (len(numbers) > 1)} {spans}"
