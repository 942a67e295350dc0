"""Count the passes and the misconceptions in a graded class."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import ceil

from autograder.checking.registry import catalogue
from autograder.grading.assignment import Assignment
from autograder.grading.outcomes import CheckResult, outcomes
from autograder.grading.standings import Standings

MOST_BARS = 20


@dataclass
class Misconception:
    exercise: str
    id: str
    message: str
    students: list[str] = field(default_factory=list)


@dataclass
class Findings:
    """`tallies` counts, for each exercise, the outcomes of each `_kind`."""

    tallies: dict[str, Counter[str]]
    misconceptions: list[Misconception]
    undiagnosed: dict[
        str, list[tuple[str, str]]
    ]  # by exercise: the student, and what they were told


def findings(assignment: Assignment, class_: Standings) -> Findings:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    held: dict[tuple[str, str], Misconception] = {}
    undiagnosed = defaultdict(list)
    for standing in class_.students:
        if standing.score is None:
            continue
        for outcome in _outcomes(assignment, standing.student):
            kind = _kind(outcome)
            tallies[outcome.exercise][kind] += 1
            if outcome.mistake:
                key = outcome.exercise, outcome.mistake
                found = held.setdefault(key, Misconception(*key, _message(outcome)))
                found.students.append(standing.student)
            elif kind == "other":
                undiagnosed[outcome.exercise].append((standing.student, outcome.summary[:300]))
    ranked = sorted(held.values(), key=lambda m: (-len(m.students), m.exercise, m.id))
    return Findings(dict(tallies), ranked, dict(undiagnosed))


def _outcomes(assignment: Assignment, student: str) -> list[CheckResult]:
    notebook = assignment.graded_notebook(student)
    return list(outcomes(notebook).values()) if notebook else []


def _kind(outcome: CheckResult) -> str:
    if outcome.passed or not outcome.attempted:
        return "passed" if outcome.passed else "blank"
    return "diagnosed" if outcome.mistake else "blocked" if outcome.blocked else "other"


def _message(outcome: CheckResult) -> str:
    """The catalogue's sentence; for an instructor's own exercise, what the first student read."""
    known = catalogue()[outcome.exercise].mistakes if outcome.exercise in catalogue() else []
    return next((m.message for m in known if m.id == outcome.mistake), outcome.summary[:300])


def histogram(scores: list[float], max_score: float) -> list[tuple[str, int]]:
    """A label and a count for each band of whole points."""
    top = int(max([max_score, *scores]))
    width = ceil((top + 1) / MOST_BARS)
    counts = Counter(int(score) // width for score in scores)
    bands = [(low, min(low + width - 1, top)) for low in range(0, top + 1, width)]
    return [(f"{a}–{b}" if b > a else str(a), counts[a // width]) for a, b in bands]
