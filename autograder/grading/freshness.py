"""Whether a graded notebook still speaks for the work and the assignment as they are now."""

from functools import cached_property

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_locked, is_solution, is_task

from autograder.grading.assignment import Assignment, templates_in
from autograder.grading.choose import choose
from autograder.grading.marks import Marks
from autograder.grading.outcomes import failed
from autograder.grading.rebuild import rebuild
from autograder.grading.stored import ledger
from autograder.grading.submission import Cell, Ungradable, digest, may_be_notebook, read_cells
from autograder.grading.template import Template, label_of, same_text

WORK_CHANGED = "the submission has changed"
_ASSIGNMENT_CHANGED = "the assignment has changed"
_SETTINGS_CHANGED = "the assignment's files, limits or secret have changed"
OVERTAKEN = "nbgrader's own autograde has replaced its result"


class Freshness:
    def __init__(self, assignment: Assignment, marks: Marks) -> None:
        self._assignment, self._marks = assignment, marks

    def why_stale(
        self,
        student: str,
        files: dict[str, bytes] | None,
        graded: NotebookNode,
        entry: ledger.Entry | None,
        is_ours: bool,
    ) -> str:
        """Empty if the marks stand. `files` is None for work that was archived after grading."""
        is_same_work = entry is not None and files is not None and entry.work == digest(files)
        is_same_rule = entry is not None and entry.settings == self._assignment.settings_digest
        if entry and not is_ours and is_same_work:
            loses_more = entry.lost is not None and not {*failed(graded)} <= {*entry.lost}
            if is_same_rule and loses_more:
                return OVERTAKEN
        if files is not None and not is_ours and (cause := self._of_stock(student, files, graded)):
            return cause
        if not self._has_present_cells(graded):
            return _ASSIGNMENT_CHANGED
        if files is None:
            return ""
        if entry and is_ours and entry.settings:
            return "" if is_same_rule else _SETTINGS_CHANGED
        return "" if self._holds(student, self._assignment.given_files) else _SETTINGS_CHANGED

    def _has_present_cells(self, graded: NotebookNode) -> bool:
        scored = {label_of(cell) for cell in graded.cells if is_grade(cell) or is_task(cell)}
        locked = {
            label_of(c): c.source for c in graded.cells if is_locked(c) and not is_solution(c)
        }
        return scored == self._marks.points.keys() and all(
            same_text(locked.get(label, ""), source)
            for label, source in self._marks.locked_code.items()
        )

    def _holds(self, student: str, files: dict[str, bytes]) -> bool:
        """Whether the graded folder has these files, as they are now."""
        paths = {self._assignment.autograded(student).parent / name: files[name] for name in files}
        return all(path.is_file() and path.read_bytes() == data for path, data in paths.items())

    def _of_stock(self, student: str, files: dict[str, bytes], graded: NotebookNode) -> str:
        """Stock nbgrader keeps no record, and mends nothing. So look at the work itself."""
        name, template = self._assignment.name, self._templates[self._assignment.name]
        try:
            _, cells, notes = choose(files, name, self._templates)
            ran = read_cells(name, self._assignment.autograded(student).read_bytes())
        except Ungradable as problem:
            return str(problem)

        def own(notebook: list[Cell]) -> list[str]:
            origins = ((template.recognise(cell), cell) for cell in notebook)
            return [
                cell.source.strip()
                for origin, cell in origins
                if origin is None or not is_locked(template.cells[origin])
            ]

        if not any(map(is_grade, graded.cells)):
            return "nbgrader's own autograde found no graded cell in it"
        if mended := notes + rebuild(cells, template).notes:
            return f"nbgrader's own autograde can't mend this: {mended[0]}"
        others = {
            name: content
            for name, content in files.items()
            if not may_be_notebook(name, content) and name not in self._assignment.given_files
        }
        return "" if own(cells) == own(ran) and self._holds(student, others) else WORK_CHANGED

    @cached_property
    def _templates(self) -> dict[str, Template]:
        return templates_in(self._assignment.root / "notebooks")
