"""What `course import` remembers of each student's last download, for one assignment."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from autograder.folder import write_whole
from autograder.grading import ledger
from autograder.grading.assignment import Assignment


@dataclass
class Receipt:
    """`digests` has every version that was imported, the present one last. See `HandIn` for `age`."""

    digests: list[str] = field(default_factory=list)
    age: list[int] = field(default_factory=list)
    downloaded: float = 0  # when the zip was saved, in seconds since 1970


def read(assignment: Assignment) -> dict[str, Receipt]:
    path = _path(assignment)
    stored = json.loads(path.read_bytes())["students"] if path.is_file() else {}
    return {student: Receipt(**fields) for student, fields in stored.items()}


def write(assignment: Assignment, receipts: dict[str, Receipt]) -> None:
    students = {student: asdict(receipt) for student, receipt in receipts.items()}
    write_whole(_path(assignment), json.dumps({"format": 2, "students": students}).encode())


def _path(assignment: Assignment) -> Path:
    return assignment.root / ledger.FOLDER / f"{assignment.name}.imported.json"
