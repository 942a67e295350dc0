"""Take the times of handing in from Moodle's grading worksheet. Its zip has none."""

from datetime import datetime
from pathlib import Path

from autograder.folder import CourseError, write_whole
from autograder.grading.assignment import Assignment
from autograder.grading.standings import Standing
from autograder.grading.submission import TIMESTAMP
from autograder.teaching.dates import read_time, zone_of
from autograder.teaching.lms.layout import find_layout
from autograder.teaching.lms.moodle import Worksheet
from autograder.teaching.lms.sheet import Sheet


class Times:
    """The file is read whole first, so that a fault in it changes nothing."""

    def __init__(self, assignment: Assignment, path: Path) -> None:
        self._assignment, sheet, zone = assignment, Sheet(path), zone_of(assignment.rules)
        layout = find_layout(sheet, assignment.name, None, ())
        if not layout.is_moodle:
            raise CourseError(f"{path} is not Moodle's grading worksheet, so it holds no times.")
        self._worksheet = Worksheet(sheet, layout)
        self._times: dict[int, datetime] = {}
        for row in layout.students:
            try:
                if text := self._worksheet.handed_in_at(row):
                    self._times[row] = read_time(text, zone)
            except CourseError as error:
                raise CourseError(f"{path}, row {row + 1}: {error}") from error

    def enter(self) -> list[str]:
        """Write each `timestamp.txt`. Returns those who have handed in and have no time in the file.

        It keeps their addresses too, which tell two people of one name apart over the term.
        """
        assignment, timed = self._assignment, set()
        with assignment.gradebook() as book:
            known = {student.id: student for student in book.students}
            handed_in = [
                Standing(
                    id_, f"{s.first_name or ''} {s.last_name or ''}", lms_id=s.lms_user_id or ""
                )
                for id_ in assignment.students()
                if (s := known.get(id_))
            ]
            for row, owner in sorted(self._worksheet.owners(handed_in).items()):
                if row in self._times and owner.student not in timed:
                    stamp = f"{self._times[row]:%Y-%m-%d %H:%M:%S} UTC".encode()
                    write_whole(assignment.submitted(owner.student) / TIMESTAMP, stamp)
                    timed.add(owner.student)
                    known[owner.student].email = (
                        self._worksheet.email(row) or known[owner.student].email
                    )
            book.db.commit()
        return [student for student in assignment.students() if student not in timed]
