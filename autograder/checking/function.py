"""An exercise whose answer is a function, judged by running it on many cases."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

import course_lib
from autograder.checking import inspection, naming, wording
from autograder.checking.calling import call, forbidden, fresh
from autograder.checking.exercise import Exercise, Mistake, Verdict, not_attempted
from autograder.checking.registry import catalogue
from autograder.checking.trials import Case, Example, Trial, compare, try_on


@dataclass(kw_only=True)
class Function(Exercise):
    """Write a function that does what `reference` does.

    Args:
        reference: the course's own answer, a plain function.
        examples: hand-sized cases. A failure among these is the one shown.
        cases: yields tuples of arguments from a random generator.
        seeded: False keeps the grading seed from adding cases. Use it for a target on real data,
            where an answer near the target must not pass at home and fail in class.
        parts: names for the items of a returned tuple, such as ("w", "b").
        verify: where many results are right, takes `(result, *arguments)` and returns None for a
            right one, or else a sentence on what is wrong.
        measure: takes the first case's `(result, *arguments)`, and returns a sentence for a pass.
    """

    reference: Callable[..., Any]
    examples: Sequence[Example] = ()
    cases: Callable[[np.random.Generator], Iterable[tuple[Any, ...]]] = lambda rng: ()
    seeded: bool = True
    parts: Sequence[str] = ()
    verify: Callable[..., str | None] | None = None
    measure: Callable[..., str] | None = None

    def solution(self) -> Any:
        return self.reference

    def wrong_answer(self, mistake: Mistake) -> Any:
        return mistake.code

    def all_cases(self, seed: int) -> list[Example]:
        """The examples, then the cases that everyone sees, then those of the seed."""
        seeds = [0, seed % 2**64] if seed and self.seeded else [0]
        drawn = [case for s in seeds for case in self.cases(np.random.default_rng(s))]
        return [*self.examples, *map(Example, drawn)]

    def prepared(self, seed: int) -> list[Case]:
        """`all_cases` with their expected results, ready for any number of answers."""
        return [
            Case(
                example,
                None if self.verify else self.reference(*fresh(example.arguments)),
                self.verify,
                self.parts,
                by_hand=i < len(self.examples),
            )
            for i, example in enumerate(self.all_cases(seed))
        ]

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    def judge(self, answer: Any, seed: int) -> Verdict:
        if answer is ... or answer is None or inspection.is_empty(answer):
            return self._blank()
        if not callable(answer):
            return Verdict(False, f"`{self.name}` should be a function, not a value of one.")
        cases = self.prepared(seed)
        if not _takes(answer, cases[0]):
            call_text = f"{self.name}({', '.join(self.parameters[: len(cases[0].arguments)])})"
            return Verdict(
                False, f"The check calls `{call_text}`, and your function takes other arguments."
            )
        with forbidden(self.reference) as reference_calls:
            results = [call(answer, case.arguments) for case in cases]
        if reference_calls:
            return Verdict(
                False,
                f"This is, or calls, the course's own `{self.name}`. Write this one yourself; "
                "the references for other exercises are yours to use.",
            )
        trials = list(map(compare, cases, results))
        if not any(trial.failed for trial in trials):
            return Verdict(True, f"{self._evidence(trials)} {self.insight}".strip())
        if blamed := _earlier_fault(self, answer, catalogue()):
            return blamed
        if all(isinstance(result.error, NotImplementedError) for result in results):
            return self._blank()
        return wording.failure(
            answer, trials, naming.mistake_in(trials, self.mistakes), self.parameters
        )

    def _blank(self) -> Verdict:
        return not_attempted(f"Write the body of `{self.name}`, run its cell, then run this one.")

    def _evidence(self, trials: list[Trial]) -> str:
        if self.measure:
            return self.measure(trials[0].called.value, *fresh(trials[0].case.arguments))
        return (
            f"`{self.name}` is right on all {len(trials)} cases."
            if trials[1:]
            else f"`{self.name}` is right."
        )


def _takes(answer: Any, case: Case) -> bool:
    try:
        inspect.signature(answer, follow_wrapped=False).bind(*case.arguments)
    except TypeError:
        return False
    except ValueError:  # compiled functions may have no signature to read
        pass
    return True


def _earlier_fault(
    exercise: Function, answer: Any, known: Mapping[str, Exercise]
) -> Verdict | None:
    """Blame the first earlier answer that this one uses, if that gives wrong results."""
    used = inspection.used_by(answer)
    for name, earlier in known.items():
        theirs = used.get(name)
        if (
            earlier is exercise
            or theirs is answer
            or not callable(theirs)
            or not isinstance(earlier, Function)
        ):
            continue
        cases = earlier.prepared(0)
        # A helper of the learner's may happen to have an exercise's name.
        if not _takes(theirs, cases[0]) or not any(try_on(theirs, case).failed for case in cases):
            continue
        if overwritten := inspection.overwritten_name(answer):
            return Verdict(False, overwritten)
        summary = f"Mend your `{name}` first: it doesn't pass yet, and this answer uses it."
        if name in dir(course_lib):
            summary += f" To go on without it, call `course_lib.{name}` here instead."
        return Verdict(False, summary, blocked_by=name)
    return None
