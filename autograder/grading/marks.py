"""One assignment's marks in the gradebook, kept true to what each of them was made from."""

import hashlib
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from nbformat import NotebookNode
from nbgrader import api
from nbgrader.utils import compute_checksum, determine_grade, is_grade, is_solution, is_task

from autograder.course.outline import is_check
from autograder.course.records import Record, Records
from autograder.grading.assignment import Assignment
from autograder.grading.stored import extensions, receipts
from autograder.grading.submission import TIMESTAMP, Ungradable
from autograder.grading.template import label_of


@dataclass(frozen=True)
class Tally:
    """What counts of a submission. `marks` has None where no mark is given yet.

    `to_review` names the cells whose manual mark was given for something else, and doesn't count.
    """

    marks: dict[str, float | None]
    automatic: dict[str, float | None]
    late_penalty: float = 0
    to_review: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def total(self) -> float:
        return sum(filter(None, self.marks.values()))


class Marks:
    """Does what nbgrader's `SaveAutoGrades` and `AssignLatePenalties` do, but commits only once."""

    def __init__(self, book: api.Gradebook, assignment: Assignment) -> None:
        self._db, self._assignment, self._records = book.db, assignment, Records(book)
        self._db().expire_on_commit = False
        stored = book.find_notebook(assignment.name, assignment.name)
        self._assignment_id, self._notebook_id = stored.assignment_id, stored.id
        self.due: datetime | None = stored.assignment.duedate
        self._extensions = extensions.read(assignment)
        self._flagged = {s for s, receipt in receipts.read(assignment).items() if receipt.late}
        graded = stored.grade_cells + stored.task_cells
        self._labels = {cell.id: cell.name for cell in graded}
        self._commented = {c.name: c.id for c in stored.solution_cells + stored.task_cells}
        self.points: dict[str, float] = {cell.name: cell.max_score for cell in graded}
        self.locked_code = {
            cell.name: cell.source
            for cell in stored.source_cells
            if cell.locked and cell.cell_type == "code" and cell.name not in self._commented
        }

    def students(self) -> set[str]:
        query = self._db.query(api.SubmittedAssignment.student_id)
        return {student for (student,) in query.filter_by(assignment_id=self._assignment_id)}

    def find(self, student: str) -> api.SubmittedAssignment | None:
        self._db.expunge_all()  # Formgrader may have changed what an earlier query saw
        query = self._db.query(api.SubmittedAssignment)
        return query.filter_by(assignment_id=self._assignment_id, student_id=student).one_or_none()

    def record(
        self,
        student: str,
        notebook: NotebookNode,
        earlier: NotebookNode | None,
        timestamp: datetime | None,
    ) -> Tally:
        """Enter a notebook that has just run, in place of `earlier`. Manual marks and comments stay."""
        submission = self.find(student) or self._new_submission(student)
        known = self._records.read(submission.notebooks[0])
        record = self._completed(known, student, earlier)
        self._settle_doubts(submission, record)
        if timestamp or record.stamped:  # else the instructor may have entered one by hand
            submission.timestamp, record.stamped = timestamp, timestamp is not None
        grades = self._grades(submission)
        for cell in filter(is_grade, notebook.cells):
            grade = grades[label_of(cell)]
            grade.auto_score = automatic_mark(cell)
            if grade.manual_score is None and label_of(cell) not in record.doubted:
                grade.needs_manual_grade = grade.auto_score is None
        comments = {comment.cell_id: comment for comment in submission.notebooks[0].comments}
        for cell in filter(is_solution, notebook.cells):
            untouched = cell.metadata.nbgrader.checksum == compute_checksum(cell)
            comment = comments[self._commented[label_of(cell)]]
            comment.auto_comment = "No response." if untouched else None
        self._rebase(submission, record, basis_of(notebook), is_marked_since=False)
        return self._commit(submission, record, known)

    def settle(
        self, student: str, notebook: NotebookNode, timestamp: datetime | None
    ) -> Tally | None:
        """Bring the marks for a graded notebook up to date with the points, dates and manual marks."""
        if (submission := self.find(student)) is None or not submission.notebooks:
            return None
        known = self._records.read(submission.notebooks[0])
        record = self._completed(known, student, notebook)
        self._settle_doubts(submission, record)
        if timestamp or record.stamped:
            submission.timestamp, record.stamped = timestamp, timestamp is not None
        seen, grades = basis_of(notebook), self._grades(submission)
        basis = {label: [seen[label][0], self.points[label]] for label in grades if label in seen}
        for cell in filter(is_check, notebook.cells):
            label = label_of(cell)
            points = {seen[label][1], record.basis.get(label, seen[label])[1]}
            if label in grades and points != {self.points[label]}:
                grades[label].auto_score = automatic_mark(cell, self.points[label])
        self._rebase(submission, record, basis, is_marked_since=True)
        return self._commit(submission, record, known)

    def given(self, student: str) -> dict[str, tuple[float | None, str]]:
        """Each graded cell's manual mark, and the comment on it."""
        if (submission := self.find(student)) is None or not submission.notebooks:
            return {}
        comments = {c.cell_id: c.manual_comment or "" for c in submission.notebooks[0].comments}
        return {
            label: (grade.manual_score, comments.get(self._comment_cell(label), ""))
            for label, grade in self._grades(submission).items()
        }

    def give(self, student: str, marks: Mapping[str, tuple[float | None, str]]) -> None:
        """As Formgrader does. A part that is None or empty stays as it is. Doesn't commit."""
        submission = self.find(student)
        assert submission is not None
        grades = self._grades(submission)
        comments = {comment.cell_id: comment for comment in submission.notebooks[0].comments}
        for label, (points, comment) in marks.items():
            if points is not None:
                grades[label].manual_score, grades[label].needs_manual_grade = points, False
            if comment:
                comments[self._comment_cell(label)].manual_comment = comment
        self._db.flush()

    def _comment_cell(self, label: str) -> str:
        """nbgrader has no place for a comment on a check, so that goes with the answer."""
        return self._commented.get(label) or self._commented.get(label.removesuffix("_check"), "")

    def roll_back(self) -> None:
        self._db.rollback()

    def _grades(self, submission: api.SubmittedAssignment) -> dict[str, api.Grade]:
        return {self._labels[grade.cell_id]: grade for grade in submission.notebooks[0].grades}

    def _completed(self, known: Record, student: str, graded: NotebookNode | None) -> Record:
        """A copy. For marks that have no record, the graded folder shows what they were made from."""
        record = deepcopy(known)
        if graded is not None:
            record.basis = basis_of(graded) | record.basis
            record.stamped |= self._assignment.autograded(student).with_name(TIMESTAMP).is_file()
        return record

    def _settle_doubts(self, submission: api.SubmittedAssignment, record: Record) -> None:
        """A doubt ends when the marker changes the mark, or resolves it in Formgrader."""
        for label, grade in self._grades(submission).items():
            given = record.doubted.get(label, [])[:2]
            if given != [grade.manual_score, grade.extra_credit] or not grade.needs_manual_grade:
                record.doubted.pop(label, None)

    def _rebase(
        self,
        submission: api.SubmittedAssignment,
        record: Record,
        basis: dict[str, list[Any]],
        is_marked_since: bool,
    ) -> None:
        """Doubt each manual mark whose answer or points have changed.

        With `is_marked_since`, the other grader put the new answer there, and flagged its mark. So a
        mark without that flag was given to the new answer.
        """
        for label, grade in self._grades(submission).items():
            if label not in basis or (grade.manual_score is None and not grade.extra_credit):
                continue
            given_for = record.basis.get(label, basis[label])
            if label in record.doubted:
                given_for = record.doubted.pop(label)[2]
                grade.needs_manual_grade = grade.manual_score is None and grade.auto_score is None
            elif is_marked_since and not grade.needs_manual_grade:
                given_for = [basis[label][0], given_for[1]]
            if given_for != basis[label]:
                record.doubted[label] = [grade.manual_score, grade.extra_credit, given_for]
                grade.needs_manual_grade = True
        record.basis |= basis

    def _commit(self, submission: api.SubmittedAssignment, record: Record, known: Record) -> Tally:
        grades, notebook = self._grades(submission), submission.notebooks[0]
        student = submission.student_id
        if submission.extension is None and self.due and student in self._extensions:
            submission.extension = self._extension(student)
        to_review = [label for label in self.points if label in record.doubted]
        given = {label: _mark(grade) for label, grade in grades.items()}
        automatic = {label: grade.auto_score for label, grade in grades.items()}
        marks = given | {label: automatic[label] for label in to_review}
        penalty = self._penalty(submission, marks)
        stored = self._penalty(submission, given) if to_review else penalty  # nbgrader counts all
        if (notebook.late_submission_penalty or 0) != stored:
            notebook.late_submission_penalty = stored
        if record != known:
            self._records.write(notebook, record)
        self._db.commit()
        notes = self._notes(record, to_review)
        if penalty and submission.timestamp is None:
            notes.append("Canvas marks it late and gives no time, so it counts as under a day late")
        return Tally(marks, automatic, penalty, to_review, notes)

    def _penalty(
        self, submission: api.SubmittedAssignment, marks: dict[str, float | None]
    ) -> float:
        total = sum(filter(None, marks.values()))
        return self.penalty(
            submission.student_id, total, submission.timestamp, submission.extension
        )

    def penalty(
        self, student: str, score: float, handed_in: datetime | None, extension: timedelta | None
    ) -> float:
        """Work that Canvas marks late, with no time and no extension, is just past any grace."""
        extension = self._extension(student) if extension is None else extension
        if handed_in is None and student in self._flagged and not extension:
            seconds = 60 * self._assignment.rules.grace_minutes + 1
        elif handed_in is None or self.due is None:
            return 0
        else:
            seconds = (handed_in - self.due - extension).total_seconds()
        return self._assignment.stock.penalty(student, score, seconds)

    def _extension(self, student: str) -> timedelta:
        if self.due is None or student not in self._extensions:
            return timedelta()
        return max(timedelta(), self._extensions[student] - self.due)

    def _notes(self, record: Record, to_review: list[str]) -> list[str]:
        notes = []
        for label in to_review:
            answer, points = record.doubted[label][2]
            is_same = answer == record.basis[label][0]
            cause = (
                f"out of {points:g}, not {self.points[label]:g}"
                if is_same
                else "for another answer"
            )
            notes.append(f"{label} was marked by hand {cause}: review those marks in Formgrader")
        return notes + [
            f"the manual mark of {sum(filter(None, given)):g} on {label} went with its cell"
            for label, given in record.dropped.items()
        ]

    def _new_submission(self, student: str) -> api.SubmittedAssignment:
        if self._db.get(api.Student, student) is None:
            if not self._assignment.stock.autograde.create_student:
                raise Ungradable("the gradebook has no such student, and create_student is off")
            self._db.add(api.Student(id=student))
        notebook = api.SubmittedNotebook(
            notebook_id=self._notebook_id,
            grades=[api.Grade(cell_id=cell) for cell in self._labels],
            comments=[api.Comment(cell_id=cell) for cell in self._commented.values()],
        )
        submission = api.SubmittedAssignment(
            assignment_id=self._assignment_id, student_id=student, notebooks=[notebook]
        )
        self._db.add(submission)
        self._db.flush()
        return submission


def automatic_mark(cell: NotebookNode, points: float | None = None) -> float | None:
    """nbgrader's mark for a graded cell that has run, if need be out of other points."""
    if points is not None:
        cell = deepcopy(cell)
        cell.metadata.nbgrader.points = points
    try:
        return determine_grade(cell)[0]
    except (ValueError, KeyError) as error:
        raise Ungradable(f"a check's last value is no partial credit: {error}") from error


def _mark(grade: api.Grade) -> float | None:
    score = grade.auto_score if grade.manual_score is None else grade.manual_score
    return None if score is None else score + (grade.extra_credit or 0)


def basis_of(notebook: NotebookNode) -> dict[str, list[Any]]:
    """For each graded cell, a digest of the answer that it judges, and its points."""
    basis, answer = {}, ""
    for cell in notebook.cells:
        if is_solution(cell):
            answer = f"{cell.source.strip()}{cell.get('attachments') or ''}"
        if is_grade(cell) or is_task(cell):
            own = (c.source for c in notebook.cells if "nbgrader" not in c.metadata)
            text = "".join(own) if is_task(cell) else answer  # a task may be answered anywhere
            digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
            basis[label_of(cell)] = [digest, float(cell.metadata.nbgrader.get("points", 0))]
    return basis
