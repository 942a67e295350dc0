"""Who is who over a term. Canvas's and a hub's ids are people; Moodle numbers them anew each time."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from autograder.folder import chapters
from autograder.grading.assignment import Assignment
from autograder.grading.standings import ABSENT, Standing, Standings
from autograder.grading.stored import receipts


@dataclass
class Person:
    """`work` has their standing in each assignment that they have handed in."""

    student: str
    name: str
    work: dict[str, Standing] = field(default_factory=dict)
    has_namesake: bool = False


def _name(standing: Standing) -> str:
    return " ".join(unicodedata.normalize("NFC", standing.name).casefold().split())


def _from_moodle(assignment: Assignment, students: list[Standing]) -> set[str]:
    """Work that format 1 imported has no receipt. There, only Moodle's names hold a space."""
    systems = {
        student: receipt.system
        for name in chapters(assignment.root / "solutions")
        for student, receipt in receipts.read(assignment, name).items()
    }

    def is_likely(s: Standing) -> bool:
        return s.student.isdigit() and " " in s.name and not (s.email or s.is_on_roster)

    return {s.student for s in students if systems.get(s.student, is_likely(s)) in ("moodle", True)}


def people(assignment: Assignment, classes: Mapping[str, Standings]) -> list[Person]:
    """Moodle's participants go by their address where that is known, and else by their name.

    Those who share a name and have no address can't be followed, and get a row for each number.
    """
    everyone = {s.student: s for class_ in classes.values() for s in class_.students}
    moodle = _from_moodle(assignment, [*everyone.values()])
    addresses, shared = defaultdict(set), set()
    for standing in (everyone[student] for student in moodle if everyone[student].email):
        addresses[_name(standing)].add(standing.email)
    for class_ in classes.values():
        names = Counter(
            _name(s) for s in class_.students if s.student in moodle and s.status != ABSENT
        )
        shared |= {name for name, count in names.items() if count > 1}
    shared |= {name for name, found in addresses.items() if len(found) > 1}
    found: dict[tuple[str, str], Person] = {}
    for student, standing in everyone.items():
        name, key = _name(standing), ("id", student)
        if student in moodle and standing.email:
            key = "address", standing.email
        elif student in moodle and name and name not in shared:
            key = ("address", min(addresses[name])) if addresses[name] else ("name", name)
        person = found.setdefault(key, Person(student, standing.name))
        person.has_namesake = student in moodle and key[0] == "id" and name in shared
        found["id", student] = person
    for title, class_ in classes.items():
        for standing in (s for s in class_.students if s.status != ABSENT):
            found["id", standing.student].work[title] = standing
    return [*{id(person): person for person in found.values()}.values()]


def without_aliases(assignment: Assignment, class_: Standings) -> Standings:
    """Nobody is absent under a number that Moodle gave them in another assignment."""
    kept = {p.work[""].student if p.work else p.student for p in people(assignment, {"": class_})}
    return replace(
        class_, students=[s for s in class_.students if s.status != ABSENT or s.student in kept]
    )
