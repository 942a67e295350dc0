"""Put an LMS's submissions into submitted/, without losing any that are there."""

import errno
import os
import shutil
import tempfile
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from nbgrader.api import Student

from autograder.folder import CourseError, unused_name
from autograder.grading.assignment import Assignment
from autograder.grading.stored import ledger, receipts
from autograder.grading.submission import TIMESTAMP, Ungradable, digest, read_cells, read_files
from autograder.teaching.lms.archive import HandIn, sort_out
from autograder.teaching.lms.names import may_be_same, words

REPLACED = "replaced"
_BAD_NAME = {
    errno.ENAMETOOLONG,
    errno.ENOTDIR,
    errno.EISDIR,
    errno.EEXIST,
    errno.EINVAL,
    errno.EILSEQ,
}


@dataclass
class Imported:
    """Student ids, but for `strays` and `unwritable`, which are files.

    `kept` have work in submitted/ that is newer than the zip's, or a repair of it.
    """

    strays: list[str] = field(default_factory=list)
    unwritable: list[str] = field(default_factory=list)
    late: list[str] = field(default_factory=list)
    anonymous: list[str] = field(default_factory=list)
    new: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    namesakes: list[str] = field(default_factory=list)


def import_zip(assignment: Assignment, path: Path) -> Imported:
    """The whole zip is unpacked beside the course first, so a damaged one changes nothing."""
    done = Imported()
    with tempfile.TemporaryDirectory(dir=assignment.root, prefix=".import-") as staging:
        hand_ins = _unpack(assignment, path, Path(staging), done)
        students, known = _enrol(assignment, hand_ins), receipts.read(assignment)
        for lms_id, hand_in in sorted(hand_ins.items()):
            student = students[lms_id]
            receipt = known.setdefault(student, receipts.Receipt())
            _place(assignment, student, Path(staging, lms_id), receipt, hand_in.age, done)
            receipt.downloaded = max(receipt.downloaded, path.stat().st_mtime)
            if hand_in.age >= receipt.age or not receipt.system:
                receipt.system = "moodle" if hand_in.from_moodle else "canvas"
                receipt.reply_to, receipt.late = hand_in.reply_to, hand_in.late
            lists = done.late, done.anonymous, done.namesakes
            for which, holds in zip(lists, (hand_in.late, hand_in.anonymous, student != lms_id)):
                if holds:
                    which.append(student)
        receipts.write(assignment, known)
    return done


def _place(
    assignment: Assignment,
    student: str,
    fresh: Path,
    receipt: receipts.Receipt,
    age: list[int],
    done: Imported,
) -> None:
    """Move one student's files into submitted/, unless what is there came after them."""
    target, incoming = assignment.submitted(student), _contents(assignment, fresh)
    version = digest(incoming)
    if not target.exists():
        done.new.append(student)
    elif incoming == (present := _contents(assignment, target)):
        done.unchanged.append(student)
    elif version in receipt.digests and age < receipt.age:
        done.kept.append(student)
        return
    elif receipt.digests[-1:] == [version] or (
        not receipt.digests and _has_notebook(present) and _is_damaged(incoming)
    ):
        done.kept.append(student)
    else:
        _retire(assignment, student)
        done.replaced.append(student)
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(fresh, target)
    receipt.digests = [*(other for other in receipt.digests if other != version), version]
    receipt.age = max(age, receipt.age)


def _has_notebook(files: dict[str, bytes]) -> bool:
    for name, content in files.items():
        with suppress(Ungradable):
            return bool(read_cells(name, content))
    return False


def _is_damaged(files: dict[str, bytes]) -> bool:
    return any(name.endswith(".ipynb") for name in files) and not _has_notebook(files)


def _unpack(assignment: Assignment, path: Path, to: Path, done: Imported) -> dict[str, HandIn]:
    try:
        with zipfile.ZipFile(path) as archive:
            hand_ins, done.strays = sort_out(
                archive, assignment.directory.ignore, assignment.limits
            )
            for lms_id, hand_in in hand_ins.items():
                for name, entry in hand_in.files.items():
                    try:
                        (to / lms_id / name).parent.mkdir(parents=True, exist_ok=True)
                        with archive.open(entry) as source, (to / lms_id / name).open("wb") as copy:
                            shutil.copyfileobj(source, copy)
                    except OSError as error:
                        if error.errno not in _BAD_NAME:
                            raise
                        done.unwritable.append(entry.filename[:100])
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError) as error:
        cause = "it has a password" if "password" in str(error) else error
        raise CourseError(f"{path} can't be read as a zip: {cause}") from error
    if not (hand_ins := {i: hand_in for i, hand_in in hand_ins.items() if os.path.isdir(to / i)}):
        example = f", such as {done.strays[0]!r}," if done.strays else ""
        raise CourseError(f"No file in {path}{example} is named as Canvas or Moodle names them.")
    return hand_ins


def _enrol(assignment: Assignment, hand_ins: dict[str, HandIn]) -> dict[str, str]:
    """The student for each of the LMS's ids.

    Canvas's ids are people. Moodle's number participants or groups, so one that somebody else has had
    makes a new student, as 11-2.
    """
    students, handed_in = {}, set(assignment.students())
    with assignment.gradebook() as book:
        known = {student.id: student for student in book.students}

        def is_free_or_theirs(student: str, hand_in: HandIn) -> bool:
            if student not in known or not hand_in.from_moodle:
                return True
            name = " ".join(filter(None, [known[student].first_name, known[student].last_name]))
            is_renamed = student in handed_in and words(name) & words(hand_in.name)
            return may_be_same(name, hand_in.name) or bool(is_renamed)

        for lms_id, hand_in in hand_ins.items():
            candidates = (lms_id if n == 1 else f"{lms_id}-{n}" for n in count(1))
            student = students[lms_id] = next(
                s for s in candidates if is_free_or_theirs(s, hand_in)
            )
            if student not in known:
                book.db.add(Student(id=student, last_name=hand_in.name or None, lms_user_id=lms_id))
            elif hand_in.from_moodle and not known[student].first_name:
                known[student].last_name = hand_in.name
        book.db.commit()
    return students


def _contents(assignment: Assignment, folder: Path) -> dict[str, bytes]:
    return read_files(folder, [*assignment.directory.ignore, TIMESTAMP], float("inf"))


def _retire(assignment: Assignment, student: str) -> None:
    """Keep the earlier submission in replaced/, and let its marks no longer pass for current."""
    if ledger.read(assignment, student) is None:
        ledger.write(assignment, student, ledger.Entry(work="replaced"))
    kept = assignment.root / REPLACED / student / assignment.name
    kept.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(assignment.submitted(student), unused_name(kept, "version"))
