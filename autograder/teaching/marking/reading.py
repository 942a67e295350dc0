"""Take a file of marks into the gradebook: all of it, or none."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from nbgrader.utils import is_solution, is_task

from autograder.grading.assignment import Assignment
from autograder.grading.marks import Marks, basis_of
from autograder.grading.standings import Standing, standings, work_of
from autograder.grading.stored import totals
from autograder.grading.stored.totals import Total
from autograder.grading.template import label_of
from autograder.teaching.marking.rows import Row, refusal, rows_in
from autograder.teaching.marking.shown import Shown

TOTAL = "total"  # in the column of cells, for work that can't be graded


class _Refused(Exception):
    """What is wrong with one row."""


@dataclass
class Taken:
    """`differing` has a line for each mark that is not the one already given."""

    entered: int = 0
    same: int = 0
    differing: list[str] = field(default_factory=list)


def read_marks(assignment: Assignment, path: Path, replace: bool) -> Taken:
    rows, reader = rows_in(path), _Reader(assignment)
    wanted: dict[str, dict[str, Row]] = defaultdict(dict)
    faults = []
    for row in rows:
        try:
            student, label = reader.checked(row)
            first = wanted[student].setdefault(label, row)
            if (first.points, first.comment) != (row.points, row.comment):
                raise _Refused(f"row {first.number} gives this answer another mark or comment")
        except _Refused as fault:
            faults.append((row.number, str(fault)))
    if faults:
        raise refusal(path, faults)
    taken = reader.enter(wanted, replace)
    standings(assignment)  # so that the gradebook's late penalties follow
    return taken


class _Reader:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment, self._shown = assignment, Shown.of(assignment)
        self._class = standings(assignment)
        self._students = {standing.student: standing for standing in self._class.students}
        self._digests: dict[str, dict[str, str]] = {}
        self._answers: set[str] = set()

    def checked(self, row: Row) -> tuple[str, str]:
        """The student and the cell that a row is about."""
        student, shown_cell, digest = self._shown.aliases.get(row.student.lower(), ["", "", ""])
        student = _one_of(self._students, student or row.student, row.student.removesuffix(".0"))
        if not student:
            raise _Refused(f"there is no student {row.student[:60]!r}")
        cells = {TOTAL: self._class.max_score} | self._class.points
        if not (label := _one_of(cells, row.cell, f"{row.cell}_check")):
            raise _Refused(f"there is no cell {row.cell[:60]!r}. There are: {', '.join(cells)}")
        if shown_cell and label != shown_cell:
            raise _Refused(f"{row.student} is an answer to {shown_cell}, and not to {label}")
        if row.points is not None and not 0 <= row.points <= cells[label]:
            raise _Refused(
                f"{row.points:g} points are out of the range for {label}, 0 to {cells[label]:g}"
            )
        standing = self._students[student]
        if label not in self._class.points:
            _check_total(standing, row)
            return student, label
        if not standing.marks:
            raise _Refused(
                f"the work of {student} has changed since, or has no marks ({standing.status}). "
                f"Grade it, or give it a {TOTAL}"
            )
        now = self._digests_of(student)[label]
        if (digest or self._shown.latest.get(student, {}).get(label, now)) != now:
            raise _Refused(
                f"the answer of {student} to {label} has changed since it was marked. "
                "Delete the row, and run course mark for the new answer"
            )
        if row.comment and not {label, label.removesuffix("_check")} & self._answers:
            raise _Refused(f"nbgrader has no place for a comment on {label}")
        return student, label

    def _digests_of(self, student: str) -> dict[str, str]:
        if student not in self._digests:
            graded = self._assignment.graded_notebook(student)
            assert graded is not None
            self._digests[student] = {label: basis[0] for label, basis in basis_of(graded).items()}
            self._answers |= {label_of(c) for c in graded.cells if is_solution(c) or is_task(c)}
        return self._digests[student]

    def enter(self, wanted: dict[str, dict[str, Row]], replace: bool) -> Taken:
        assignment, taken = self._assignment, Taken()
        with assignment.gradebook() as book:
            marks = Marks(book, assignment)
            for student, rows in wanted.items():
                standing, new = self._students[student], {}
                given = marks.given(student) | dict.fromkeys(standing.to_review, (None, ""))
                if standing.total:
                    given[TOTAL] = standing.total.points, standing.total.comment
                for label, row in rows.items():
                    points, comment = given.get(label, (None, ""))
                    if differs := _difference(row, points, comment):
                        taken.differing.append(f"row {row.number}, {student}, {label}: {differs}")
                    if row.points in (None, points) and row.comment in ("", comment):
                        taken.same += 1
                    elif replace or not differs:
                        new[label] = row.points, row.comment
                taken.entered += len(new)
                if standing.marks:
                    marks.give(student, new)
                    latest = self._shown.latest.setdefault(student, {})
                    latest |= {label: self._digests[student][label] for label in rows}
                elif new:
                    total = Total(
                        new[TOTAL][0] or 0, new[TOTAL][1], work_of(assignment, student)[0]
                    )
                    totals.write(book, assignment.name, student, total)
            self._shown.save(assignment)
            book.db.commit()
        return taken


def _check_total(standing: Standing, row: Row) -> None:
    if standing.marks:
        raise _Refused(f"the work of {standing.student} is graded, so give marks to its cells")
    if standing.status.startswith("not graded"):
        raise _Refused(f"the work of {standing.student} is {standing.status}")
    if row.points is None:
        raise _Refused(f"a {TOTAL} needs its points")


def _difference(row: Row, points: float | None, comment: str) -> str:
    if points is not None and row.points not in (None, points):
        return f"{row.points:g} in the file, and {points:g} in the gradebook"
    if comment and row.comment not in ("", comment):
        return f"the gradebook has another comment, {comment[:60]!r}"
    return ""


def _one_of(names: Collection[str], *spellings: str) -> str:
    """The name that is meant, also in another letter case; empty if none is, or several are."""
    if exact := next((spelling for spelling in spellings if spelling in names), ""):
        return exact
    found = [name for name in names if name.casefold() in {s.casefold() for s in spellings}]
    return found[0] if len(found) == 1 else ""
