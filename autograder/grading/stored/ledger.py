"""What `course grade` remembers beside the gradebook: one small file for each submission.

It is written last, after the gradebook and the graded notebook. So work that was interrupted
anywhere has no valid entry, and is graded again.
"""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from autograder.folder import write_whole
from autograder.grading.assignment import Assignment

FOLDER = ".grading"


@dataclass(frozen=True)
class Entry:
    """Digests of what a submission's marks were made from, and what the grader had to say.

    Args:
        work: of the files handed in.
        rules: of all else. If it changes, `course grade` runs the work again.
        settings: of the part of that which makes the marks stale; see `Assignment.settings_digest`.
        code: of the package.
        lost: the checks that failed. Format 1 has neither this, `settings` nor `code`.
    """

    work: str = ""
    rules: str = ""
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    settings: str = ""
    code: str = ""
    lost: list[str] | None = None


def read(assignment: Assignment, student: str) -> Entry | None:
    """The entry, unless stock nbgrader has graded this student since."""
    entry, is_current = read_any(assignment, student)
    return entry if is_current else None


def read_any(assignment: Assignment, student: str) -> tuple[Entry | None, bool]:
    """The entry, and whether the graded notebook is still the one that it was written beside."""
    try:
        stored = json.loads(_path(assignment, student).read_bytes())
        return Entry(**stored["entry"]), stored["beside"] == _graded(assignment, student)
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None, False


def write(assignment: Assignment, student: str, entry: Entry) -> None:
    stored = {"format": 2, "entry": asdict(entry), "beside": _graded(assignment, student)}
    write_whole(_path(assignment, student), json.dumps(stored).encode())


def _path(assignment: Assignment, student: str) -> Path:
    return assignment.root / FOLDER / assignment.name / f"{student}.json"


def _graded(assignment: Assignment, student: str) -> str:
    path = assignment.autograded(student)
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
