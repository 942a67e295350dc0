"""Grade a class: many workers run notebooks, and this one writer records them."""

import json
import shutil
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.utils import is_grade, is_solution, rmtree
from sqlalchemy.exc import DatabaseError

from autograder.course.gradebook import add_indexes
from autograder.course.names import names_in
from autograder.folder import CourseError
from autograder.grading.assignment import Assignment
from autograder.grading.choose import prepared
from autograder.grading.marks import Marks, Tally, automatic_mark
from autograder.grading.outcomes import failed, fault_of_ours
from autograder.grading.plan import fill, plan
from autograder.grading.proof import Proof
from autograder.grading.stored import ledger
from autograder.grading.submission import Ungradable, digest, printable, timestamp_in
from autograder.grading.template import label_of
from autograder.running.job import STOPPED, Job, Result
from autograder.running.pool import Workers
from autograder.running.version import code_digest

_DOCUMENTS = (".pdf", ".doc", ".docx", ".odt", ".md", "onlinetext.html")


@dataclass(frozen=True)
class _Work:
    """A submission between its reading and its recording."""

    student: str
    digest: str
    notebook: NotebookNode
    files: dict[str, bytes]
    notes: list[str]


class Grader:
    """`say` gets what the instructor should read, and `done` is called once for each student.

    Afterwards `moved` has the points before and after, for each student whose regrade changed them.
    """

    def __init__(
        self,
        assignment: Assignment,
        book: Gradebook,
        say: Callable[[str], None],
        done: Callable[[], None],
    ) -> None:
        assignment.enter_in(book)
        self.assignment, self._book, self._say, self._done = assignment, book, say, done
        self.counts: Counter[str] = Counter()
        self._templates = assignment.templates(book)
        self.moved: dict[str, tuple[float, float]] = {}
        self.notes: dict[str, list[str]] = {}
        self._digests: dict[str, str] = {}
        self._marks = Marks(book, assignment)
        self._setting = assignment.setting
        rules = [self._templates[assignment.name].notebook, repr(assignment.limits), code_digest()]
        self._rules = digest({assignment.settings_digest: str(rules).encode()})
        assignment.stock.late_plugin  # noqa: B018 (a plug-in that can't be loaded stops us now)
        if ignored := assignment.stock.not_obeyed():
            say(f"course grade does not obey {', '.join(ignored)}. nbgrader autograde does.")

    def grade(self, students: Sequence[str], workers: Workers, force: bool) -> None:
        warned = False
        proof = Proof(self.assignment, self._templates[self.assignment.name], workers)
        with _only_grader(self.assignment.root):
            add_indexes(self._book)
            for work, result in workers.results(self._jobs(students, force)):
                if result.no_sandbox and not warned:
                    warned = True
                    self._say(
                        f"No sandbox: {result.no_sandbox}. Student code runs within the limits, "
                        "but can reach your files and the network. To refuse that, set "
                        "c.CourseGrade.require_sandbox = True."
                    )
                with self._kept_apart(work.student):
                    fill(work.notebook, result.outputs)
                    problem = result.problem or fault_of_ours(work.notebook)
                    if problem := problem or proof.broken_check(work.notebook):
                        raise Ungradable(problem)
                    self._record(work, result)

    def _jobs(self, students: Sequence[str], force: bool) -> Iterator[tuple[_Work, Job]]:
        for student in students:
            ready = None
            with self._kept_apart(student):
                ready = self._prepare(student, force)
            if ready:
                yield ready

    def _prepare(self, student: str, force: bool) -> tuple[_Work, Job] | None:
        files = self.assignment.files(student)
        work_digest = self._digests[student] = digest(files)
        if not force and self._stands(student, files, work_digest):
            self._count("unchanged")
            return None
        name, given = self.assignment.name, self.assignment.given_files
        rebuilt, files, notes = prepared(files, name, self._templates, given)
        work = _Work(student, work_digest, rebuilt.notebook, files, notes)
        return work, Job(plan(rebuilt), files, self.assignment.seed, self._setting)

    @contextmanager
    def _kept_apart(self, student: str) -> Iterator[None]:
        """Whatever is wrong with one submission, the others are graded. Faults of the machine stop us."""
        try:
            yield
        except (OSError, DatabaseError, CourseError):
            raise
        except Exception as error:
            self._marks.roll_back()
            problem = (
                str(error) if isinstance(error, Ungradable) else f"the grader failed: {error!r}"
            )
            work = self._digests.get(student, "")
            ledger.write(self.assignment, student, ledger.Entry(work, problem=printable(problem)))
            self._count("attention")

    def _stands(self, student: str, files: dict[str, bytes], work_digest: str) -> bool:
        entry = ledger.read(self.assignment, student)
        if (
            entry is None
            or entry.problem
            or (entry.work, entry.rules) != (work_digest, self._rules)
        ):
            return False
        graded = self.assignment.graded_notebook(student)
        tally = graded and self._marks.settle(student, graded, timestamp_in(files))
        if tally:
            self.notes[student] = entry.notes + tally.notes
        return bool(tally)

    def _record(self, work: _Work, result: Result) -> None:
        notes = [printable(note) for note in work.notes + _remarks(work, result)]
        target = self.assignment.autograded(work.student)
        text = json.dumps(work.notebook, indent=1, ensure_ascii=False)
        files = work.files | {target.name: printable(text).encode()}
        draft = self.assignment.root / ledger.FOLDER / ".draft"
        _write_folder(draft, files)  # first, so that a full disk stops us before the gradebook
        earlier = self.assignment.graded_notebook(work.student)
        tally = self._marks.record(work.student, work.notebook, earlier, timestamp_in(work.files))
        entry = ledger.read_any(self.assignment, work.student)[0]
        is_marked = any(tally.marks[label] != mark for label, mark in tally.automatic.items())
        if entry and entry.work != work.digest and is_marked:
            notes.append(
                "handed in again, with the answers that were marked by hand unchanged: review those "
                "marks if the rest bears on them"
            )
        if target.parent.exists():
            rmtree(str(target.parent))
        target.parent.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(draft, target.parent)
        made_from = {"settings": self.assignment.settings_digest, "code": code_digest()}
        entry = ledger.Entry(
            work.digest, self._rules, "", notes, **made_from, lost=failed(work.notebook)
        )
        ledger.write(self.assignment, work.student, entry)
        self.notes[work.student] = notes + tally.notes
        if earlier and (before := _total_before(earlier, tally)) != tally.total:
            self.moved[work.student] = before, tally.total
        self._count("graded")

    def _count(self, kind: str) -> None:
        self.counts[kind] += 1
        self._done()


def _total_before(earlier: NotebookNode, now: Tally) -> float:
    """The earlier notebook's automatic marks, under the manual marks that still count."""
    by_hand = {label: mark for label, mark in now.marks.items() if mark != now.automatic[label]}
    with suppress(Ungradable):
        automatic = {
            label_of(cell): automatic_mark(cell) for cell in earlier.cells if is_grade(cell)
        }
        return sum(filter(None, (automatic | by_hand).values()))
    return now.total


def _remarks(work: _Work, result: Result) -> list[str]:
    """What the run showed that an instructor would want to know."""
    cells, lost = work.notebook.cells, failed(work.notebook)
    remarks = [
        f"{label_of(cells[i])} passes with code from a cell below it" for i in result.passed_later
    ]
    for cell in cells:
        label = label_of(cell)
        for output in cell.get("outputs", []):
            if output.get("ename") == STOPPED:
                remarks.append(f"{label} was stopped. {output.evalue.partition('. ')[2]}")
            elif output.get("ename") == "ModuleNotFoundError" and is_solution(cell):
                remarks.append(f"{label} ran on without an import: {output.evalue}")
        if f"{label}_check" in lost:
            code = (c.source for c in cells if c.cell_type == "code")
            if sum(label in names_in(source).bound for source in code) > 1:
                remarks.append(
                    f"{label} is defined in several cells, and fails as the notebook runs"
                )
        if is_grade(cell) and is_solution(cell) and automatic_mark(cell) == 0:
            documents = [name for name in work.files if name.lower().endswith(_DOCUMENTS)]
            remarks += [f"{label} is blank, but {name} was handed in" for name in documents[:1]]
    return remarks[:5]


def _write_folder(folder: Path, files: dict[str, bytes]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in reversed(files.items()):
        with suppress(FileExistsError, NotADirectoryError, IsADirectoryError):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)  # a name may clash with ours
            (folder / name).write_bytes(content)


@contextmanager
def _only_grader(root: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with the process however that ends."""
    (root / ledger.FOLDER).mkdir(exist_ok=True)
    with closing(sqlite3.connect(root / ledger.FOLDER / ".lock", timeout=0)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = MEMORY")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise CourseError("Another `course grade` is at work in this course.") from error
        yield
