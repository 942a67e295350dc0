"""Try edited copies of a wrong answer on its cases."""

import ast
from collections.abc import Callable, Sequence
from typing import Any

from autograder.checking.calling import Called
from autograder.checking.function import Function
from autograder.checking.trials import Case, Trial, compare
from autograder.checking.values import size
from autograder.tutor.evidence import MOST_STEPS, RightAnswers, flat, largest
from autograder.tutor.program import Program
from autograder.tutor.stepping import Notes, OverBudget, Runner

Loaded = Callable[..., Any]


class Bench:
    """`cases` are the small ones. `probe` is one that the answer fails, and is tried first.

    Raises `LookupError` if the answer fails none of them.
    """

    def __init__(self, exercise: Function, program: Program, trials: Sequence[Trial]) -> None:
        self.program, self.runner = program, Runner()
        self.right = RightAnswers(exercise, self.runner)
        self.cases = [trial.case for trial in trials if trial.case.is_small or not trial.case.arguments]
        self.probe = self._telling([t.case for t in trials if t.failed and _has(self.cases, t.case)])
        self._order = sorted(self.cases, key=lambda case: size(case.arguments))
        self._steps = self.right.on(self.probe).steps
        self.known = self.right.numbers(self.probe)

    def _telling(self, failed: list[Case]) -> Case:
        """A small case, but one with enough different numbers that they tell where they came from."""

        def rank(case: Case) -> tuple[bool, int]:
            return len({*flat(case.arguments).tolist()}) < 6 or case.by_hand, size(case.arguments)

        for case in sorted(failed, key=rank)[:3]:
            if self.right.on(case).steps < MOST_STEPS:
                return case
        raise LookupError

    def load(self, tree: ast.Module, closely: bool = False) -> Loaded | None:
        try:
            return self.runner.load(self.program, tree, closely)
        except (Exception, OverBudget):  # such as a `break` that has been moved out of its loop
            return None

    def run(self, function: Loaded, case: Case, notes: Notes | None = None) -> Called:
        steps = 500 + 50 * size(case.arguments) + 10 * self._steps
        called = self.runner.run(function, case.arguments, steps, largest(case), notes)
        if isinstance(called.error, OverBudget) and case is not self.probe and not self.runner.read:
            steps += 10 * self.right.on(case).steps
            called = self.runner.run(function, case.arguments, steps, largest(case), notes)
        return called

    def is_right(self, case: Case, called: Called) -> bool:
        if called.error is not None:
            return False
        self.runner.work += 300 if case.verify else 40
        return not compare(case, called).failed

    def passes(self, attempt: Callable[[Case], Called]) -> bool:
        """Whether every result is right. A case that has just caught one edit will catch the next."""
        for i, case in enumerate(self._order):
            if not self.is_right(case, attempt(case)):
                self._order.insert(0, self._order.pop(i))
                return False
        return True

    def numbers_in(self, values: Sequence[Any]) -> set[float]:
        numbers = flat(values).tolist()
        self.runner.work += 10 + len(numbers) // 2
        return set(numbers)

    def strange(self, notes: Notes) -> list[int]:
        """The keys of the notes that hold a number which no right answer has."""
        return [key for key, values in notes.items() if not self.numbers_in(values) <= self.known]


def _has(cases: Sequence[Case], case: Case) -> bool:
    return any(case is other for other in cases)
