"""Add to a verdict what experiments on the answer have proved."""

import hashlib
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from autograder.checking import inspection, naming
from autograder.checking.calling import Called, call
from autograder.checking.exercise import Exercise, Mistake, Verdict
from autograder.checking.function import Function
from autograder.checking.inspection import Place
from autograder.checking.patience import Stopped, watching
from autograder.checking.questions import Table
from autograder.checking.registry import catalogue, find
from autograder.checking.trials import Trial, compare
from autograder.tutor import tables
from autograder.tutor.bench import Bench
from autograder.tutor.evidence import flat
from autograder.tutor.places import joined, place_of
from autograder.tutor.program import Program, of_learner
from autograder.tutor.search import Draft, mend

_LAST_RESORT = 8  # seconds, for a search whose time goes into a library's code, which has no steps

Finding = tuple[Place, list[Mistake]]


def explained(exercise: Exercise, answer: Any, verdict: Verdict) -> Verdict:
    """The same verdict, with the faulty lines if they can be found. It never changes a mark."""
    if verdict.passed or not verdict.attempted:
        return verdict
    if isinstance(exercise, Table):
        return tables.followed(exercise, answer, verdict)
    if not isinstance(exercise, Function):
        return verdict
    stand_ins = {name: find(name).solution() for name in verdict.earlier}
    found = _found(exercise, answer, verdict.trials, stand_ins, bool(verdict.mistakes))
    if found and not verdict.mistakes and found[1]:
        summary = f"{verdict.summary} {_behind(found[1])}"
        verdict = replace(verdict, summary=summary, mistakes=tuple(m.id for m in found[1]))
    places = [found[0]] if found else []
    if name := verdict.blocked_by:
        earlier, theirs = find(name), inspection.used_by(answer)[name]
        assert isinstance(earlier, Function)
        others = {other: right for other, right in stand_ins.items() if other != name}
        if found := _found(earlier, theirs, verdict.earlier[name], others, False, is_earlier=True):
            places.insert(0, found[0])
    return replace(verdict, place=joined(places, verdict.place))


def _behind(mistakes: Sequence[Mistake]) -> str:
    told = " ".join(
        f"({i}) {m.message}" if mistakes[1:] else m.message for i, m in enumerate(mistakes, 1)
    )
    if mistakes[1:]:
        return f"Two changes mend it. Taken one at a time: {told}"
    return f"Two changes mend it. With only one of them made, you would be told: {told}"


def _found(
    exercise: Function,
    answer: Any,
    trials: Sequence[Trial],
    stand_ins: Mapping[str, Any],
    is_named: bool,
    is_earlier: bool = False,
) -> Finding | None:
    is_worth = any(trial.failed and trial.case.is_small for trial in trials)
    if not is_worth or (program := of_learner(answer, stand_ins)) is None:
        return None
    checked = {name for name, other in catalogue().items() if isinstance(other, Function)}
    program = replace(program, trusted=checked - {exercise.name, program.entry})
    states = np.random.get_state(), random.getstate()  # noqa: NPY002
    with watching() as watch:

        def search() -> Called:
            return call(lambda: [_searched(exercise, program, trials, is_named, is_earlier)], ())

        searched = watch.within(_LAST_RESORT, search)
    np.random.set_state(states[0])  # noqa: NPY002
    random.setstate(states[1])
    return searched.value[0] if searched.error is None else None


def _searched(
    exercise: Function, program: Program, trials: Sequence[Trial], is_named: bool, is_earlier: bool
) -> Finding | None:
    if isinstance(trials[-1].called.error, Stopped | MemoryError):  # the rest weren't tried
        untried = exercise.prepared(0)[len(trials) :]
        trials = [*trials, *(Trial(case, Called(), None) for case in untried)]
    bench = Bench(exercise, program, trials)
    if (draft := mend(bench, exercise.mistakes, is_named)) is None:
        return None
    count, kind = len(bench.cases), "" if len(bench.cases) == len(trials) else "small "
    cases = f"all {count} {kind}cases" if count > 1 else f"the {kind}case"
    cases += f" of `{exercise.name}`" if is_earlier else ""
    place = place_of(draft, program, cases, is_earlier)
    return (place, _named(bench, draft, exercise.mistakes)) if place else None


def behaviour(verdict: Verdict) -> str:
    """The same for two wrong functions that give the same results, unless they give none."""
    results = [trial.called.value for trial in verdict.trials if trial.called.error is None]
    if not any(trial.failed and trial.called.value is not None for trial in verdict.trials):
        return ""
    with np.errstate(all="ignore"):
        return hashlib.sha256((flat(results) + 0).tobytes()).hexdigest()[:16]


def _named(bench: Bench, draft: Draft, mistakes: Sequence[Mistake]) -> list[Mistake]:
    """Of two slips, the catalogued ones. Each shows itself when only the other is mended."""
    named = []
    for edit in draft.edits[::-1] if draft.edits[1:] else ():
        try:
            function = bench.load(edit.made_in(bench.program.tree))
        except (
            AttributeError,
            IndexError,
            TypeError,
        ):  # it was an edit of what the first edit made
            continue
        if function and edit.changes and not edit.kind.endswith("less"):
            trials = [compare(case, bench.run(function, case)) for case in bench.cases]
            if (mistake := naming.mistake_in(trials, mistakes)) and mistake not in named:
                named.append(mistake)
    return named
