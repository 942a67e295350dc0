"""Where each student stands, whichever grader was used. Ungraded work has no score."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime

from autograder.grading.assignment import Assignment
from autograder.grading.freshness import OVERTAKEN, WORK_CHANGED, Freshness
from autograder.grading.marks import Marks
from autograder.grading.outcomes import fault_of_ours
from autograder.grading.stored import ledger, totals
from autograder.grading.stored.totals import Total
from autograder.grading.submission import TIMESTAMP, Ungradable, digest, timestamp_in
from autograder.running.version import code_digest

GRADED, ABSENT = "graded", "no submission"
_WAITING = "not graded: run course grade"


@dataclass(frozen=True)
class Standing:
    """`score` is after the late penalty.

    A manual mark is owed where `marks` has None, and for each cell in `to_review`. `is_older` tells
    that another version of the package gave the marks. `total` was given by hand, in place of `marks`.
    """

    student: str
    name: str = ""
    status: str = ABSENT
    score: float | None = None
    late_penalty: float = 0
    marks: dict[str, float | None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    to_review: list[str] = field(default_factory=list)
    is_older: bool = False
    lms_id: str = ""
    email: str = ""
    is_on_roster: bool = False
    total: Total | None = None

    @property
    def owed(self) -> int:
        return sum(mark is None or label in self.to_review for label, mark in self.marks.items())

    @property
    def needs_attention(self) -> bool:
        return self.status not in (GRADED, ABSENT)


@dataclass(frozen=True)
class Standings:
    points: dict[str, float]
    students: list[Standing]
    due: datetime | None = None

    @property
    def max_score(self) -> float:
        return sum(self.points.values())


def standings(assignment: Assignment) -> Standings:
    """What needs no run is brought up to date first, in the gradebook too. Stale work has no score."""
    with assignment.gradebook() as book:
        assignment.enter_in(book)
        known = {
            s.id: Standing(
                s.id,
                " ".join(filter(None, [s.first_name, s.last_name])),
                lms_id=s.lms_user_id or "",
                email=s.email or "",
                is_on_roster=bool(s.first_name),  # an import knows only whole names
            )
            for s in book.students
        }
        marks = Marks(book, assignment)
        freshness, result = Freshness(assignment, marks), []
        handed_in, marked = dict.fromkeys(assignment.students()), marks.students()
        by_hand = totals.read(book, assignment.name)
        for student in handed_in | dict.fromkeys(sorted(known)):
            standing = known.get(student, Standing(student))
            try:
                if student in handed_in or student in marked:
                    standing = _judged(assignment, marks, freshness, standing)
            except Ungradable as problem:
                marks.roll_back()
                standing = replace(standing, status=f"needs attention: {problem}")
            if student in by_hand:
                standing = _with_total(assignment, marks, standing, by_hand[student])
            result.append(standing)
    return Standings(marks.points, result, marks.due)


def work_of(assignment: Assignment, student: str) -> tuple[str, datetime | None]:
    """A digest of whatever was handed in, and its time. It needn't be anything that can be graded."""
    folder, files = assignment.submitted(student), {}
    with suppress(Ungradable):
        files = assignment.files(student) if folder.is_dir() else {}
        return digest({n: c for n, c in files.items() if n != TIMESTAMP}), timestamp_in(files)
    sizes = {
        str(path.relative_to(folder)): b"%d" % path.lstat().st_size for path in folder.rglob("*")
    }
    return digest(files or sizes), None


def _with_total(assignment: Assignment, marks: Marks, standing: Standing, total: Total) -> Standing:
    work, handed_in = work_of(assignment, standing.student)
    is_archived = not assignment.submitted(standing.student).is_dir()
    if standing.score is not None or (work != total.work and not is_archived):
        note = f"the total of {total.points:g} was given for other work, and no longer counts"
        return replace(standing, notes=[*standing.notes, note])
    try:
        penalty = marks.penalty(standing.student, total.points, handed_in, None)
    except Ungradable as problem:
        return replace(standing, status=f"needs attention: {problem}")
    score, notes = total.points - penalty, ["its total was given by hand"]
    return replace(
        standing, status=GRADED, score=score, late_penalty=penalty, notes=notes, total=total
    )


def _judged(
    assignment: Assignment, marks: Marks, freshness: Freshness, standing: Standing
) -> Standing:
    student = standing.student

    def waiting(cause: str = "") -> Standing:
        return replace(standing, status=f"{_WAITING} ({cause})" if cause else _WAITING)

    if assignment.is_excluded(student):
        return replace(standing, status="not graded: listed in student_id_exclude")
    entry, is_ours = ledger.read_any(assignment, student)
    files = assignment.files(student) if assignment.submitted(student).is_dir() else None
    if entry and is_ours and files is not None and digest(files) != entry.work:
        return waiting(WORK_CHANGED)
    if entry and is_ours and entry.problem:
        raise Ungradable(entry.problem)
    if (graded := assignment.graded_notebook(student)) is None:
        return waiting(
            f"{OVERTAKEN}, or the graded notebook is gone" if entry and entry.rules else ""
        )
    # Before the test of freshness, so that marks given from now on are known to be for these points.
    stamp = assignment.autograded(student).with_name(TIMESTAMP)
    kept = {TIMESTAMP: stamp.read_bytes()} if stamp.is_file() else {}
    tally = marks.settle(student, graded, timestamp_in(kept if files is None else files))
    if tally is None:
        return waiting()
    if cause := freshness.why_stale(student, files, graded, entry, is_ours):
        return waiting(cause)
    if fault := fault_of_ours(graded):
        raise Ungradable(fault)
    return replace(
        standing,
        status=GRADED,
        score=max(0, tally.total - tally.late_penalty),
        late_penalty=tally.late_penalty,
        marks=tally.marks,
        notes=(entry.notes if entry and is_ours else []) + tally.notes,
        to_review=tally.to_review,
        is_older=bool(entry and is_ours and files is not None and entry.code != code_digest()),
    )
