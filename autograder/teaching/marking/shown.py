"""Which answers have been shown to markers, and under which aliases."""

import hmac
import json
from dataclasses import dataclass, field
from pathlib import Path

from autograder.course.settings import course_secret
from autograder.folder import write_whole
from autograder.grading.assignment import Assignment
from autograder.grading.stored import ledger


@dataclass
class Shown:
    """`aliases` gives the student, the cell and the digest of the answer that each stands for.

    `latest` has the digest that a mark under the student's own id is taken to be for, by cell.
    """

    aliases: dict[str, list[str]] = field(default_factory=dict)
    latest: dict[str, dict[str, str]] = field(default_factory=dict)

    @classmethod
    def of(cls, assignment: Assignment) -> "Shown":
        stored = json.loads(path.read_bytes()) if (path := _path(assignment)).is_file() else {}
        return cls(stored.get("aliases", {}), stored.get("latest", {}))

    def note(self, secret: bytes, student: str, label: str, digest: str) -> str:
        """Returns the alias. It begins with letters, so that no spreadsheet takes it for a number."""
        alias = (
            "answer-"
            + hmac.digest(secret, f"{student}\0{label}\0{digest}".encode(), "sha256").hex()[:10]
        )
        self.aliases[alias] = [student, label, digest]
        self.latest.setdefault(student, {})[label] = digest
        return alias

    def save(self, assignment: Assignment) -> None:
        write_whole(_path(assignment), json.dumps({"format": 2, **vars(self)}).encode())


def secret_of(assignment: Assignment) -> bytes:
    return course_secret(assignment.root) + assignment.name.encode()


def _path(assignment: Assignment) -> Path:
    return assignment.root / ledger.FOLDER / f"{assignment.name}.marking.json"
