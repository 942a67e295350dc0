"""What `course import` remembers of each student's last download, for one assignment."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from autograder.folder import write_whole
from autograder.grading.assignment import Assignment
from autograder.grading.stored import ledger


@dataclass
class Receipt:
    """`digests` has every version that was imported, the present one last. See `HandIn` for `age`.

    `system` is "canvas" or "moodle", and `reply_to` is the name under which it takes feedback back.
    """

    digests: list[str] = field(default_factory=list)
    age: list[int] = field(default_factory=list)
    downloaded: float = 0  # when the zip was saved, in seconds since 1970
    system: str = ""
    reply_to: str = ""
    late: bool = False


def read(assignment: Assignment, other: str = "") -> dict[str, Receipt]:
    """Those of the assignment, or of another in its course."""
    path = _path(assignment, other)
    stored = json.loads(path.read_bytes())["students"] if path.is_file() else {}
    return {student: Receipt(**fields) for student, fields in stored.items()}


def write(assignment: Assignment, receipts: dict[str, Receipt]) -> None:
    students = {student: asdict(receipt) for student, receipt in receipts.items()}
    write_whole(_path(assignment), json.dumps({"format": 2, "students": students}).encode())


def _path(assignment: Assignment, other: str = "") -> Path:
    return assignment.root / ledger.FOLDER / f"{other or assignment.name}.imported.json"
