"""Write the pages, and pack them for an LMS's bulk upload."""

import zipfile
from datetime import timedelta
from io import BytesIO
from pathlib import Path

from autograder.folder import CourseError, chapters, write_whole
from autograder.grading.assignment import Assignment
from autograder.grading.marks import Marks
from autograder.grading.standings import ABSENT, Standing, Standings
from autograder.grading.stored import receipts
from autograder.grading.submission import TIMESTAMP
from autograder.teaching.feedback.items import Items, in_brief
from autograder.teaching.lms.filling import fill
from autograder.teaching.pages import page

_FOR_THE_EXCHANGE = TIMESTAMP, "submission_secret.txt"


def write_pages(assignment: Assignment, class_: Standings) -> list[Standing]:
    """Work with no score gets a page that says so, in place of any that showed an earlier one."""
    handed_in = [
        s for s in class_.students if s.status != ABSENT and not assignment.is_excluded(s.student)
    ]
    with assignment.gradebook() as book:
        items = Items(assignment, Marks(book, assignment))
        for standing in handed_in:
            path = assignment.feedback(standing.student)
            content = page(
                "feedback/feedback.html",
                assignment=assignment.name,
                standing=standing,
                most=class_.max_score,
                items=items.of(standing),
            )
            write_whole(path, content)
            for name in _FOR_THE_EXCHANGE:
                if (kept := assignment.submitted(standing.student) / name).is_file():
                    write_whole(path.with_name(name), kept.read_bytes())
    return handed_in


def packed(assignment: Assignment, students: list[str]) -> tuple[bytes, str, list[str]]:
    """The zip, the system that takes it, and the students for whom that has no place."""
    known = receipts.read(assignment)
    replies = {s: known[s] for s in students if s in known and known[s].reply_to}
    systems = {receipt.system for receipt in replies.values()}
    if not systems:
        raise CourseError(
            "No graded work is known to come from Canvas or Moodle. If it does, run course import "
            "on its zip again, which changes no work."
        )
    if len(systems) > 1:
        raise CourseError("The work comes from both Canvas and Moodle, and no zip suits both.")
    content = BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for student, receipt in replies.items():
            archive.write(assignment.feedback(student), receipt.reply_to)
    return content.getvalue(), systems.pop(), [s for s in students if s not in replies]


def filled(
    assignment: Assignment, class_: Standings, path: Path, column: str | None
) -> tuple[bytes, list[str]]:
    """An LMS's grade file with the scores, and Moodle's with the reasons too. See `fill`."""
    downloaded = {student: r.downloaded for student, r in receipts.read(assignment).items()}
    others = chapters(assignment.root / "solutions")
    with assignment.gradebook() as book:
        marks = Marks(book, assignment)
        items, year = Items(assignment, marks), timedelta(365).total_seconds()

        def comment_on(standing: Standing) -> str:
            return in_brief(standing, class_.max_score, items.of(standing))

        def is_untimed(student: str) -> bool:
            submission = marks.find(student) if class_.due else None
            is_bare = submission is not None and submission.timestamp is None
            return is_bare and assignment.stock.penalty(student, 1, year) > 0

        return fill(
            path, class_, assignment.name, column, others, downloaded, comment_on, is_untimed
        )
