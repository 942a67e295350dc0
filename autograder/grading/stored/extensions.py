"""Extensions, as the time that each ends. nbgrader can hold one only once the work has been graded."""

import json
from collections.abc import Mapping
from datetime import datetime, timedelta
from pathlib import Path

from nbgrader import api

from autograder.folder import write_whole
from autograder.grading.assignment import Assignment
from autograder.grading.stored import ledger


def read(assignment: Assignment) -> dict[str, datetime]:
    path = _path(assignment)
    stored = json.loads(path.read_bytes())["students"] if path.is_file() else {}
    return {student: datetime.fromisoformat(until) for student, until in stored.items()}


def write(assignment: Assignment, granted: Mapping[str, datetime]) -> None:
    students = {student: until.isoformat() for student, until in granted.items()}
    write_whole(_path(assignment), json.dumps({"format": 2, "students": students}).encode())


def follow(book: api.Gradebook, name: str, granted: Mapping[str, datetime]) -> None:
    """Enter them for the work that the gradebook has. Doesn't commit."""
    stored = book.find_assignment(name)
    for submission in stored.submissions:
        if submission.student_id in granted:
            submission.extension = max(timedelta(), granted[submission.student_id] - stored.duedate)


def _path(assignment: Assignment) -> Path:
    return assignment.root / ledger.FOLDER / f"{assignment.name}.extensions.json"
