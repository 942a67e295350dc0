"""Tell a broken check from a wrong answer: a sound check passes the instructor's own solution."""

from copy import deepcopy
from functools import cached_property

from nbformat import NotebookNode
from nbgrader.utils import is_solution

from autograder.course.build import read_notebook
from autograder.folder import notebook_in
from autograder.grading.assignment import Assignment
from autograder.grading.outcomes import outcomes
from autograder.grading.plan import fill, plan
from autograder.grading.rebuild import Rebuilt
from autograder.grading.submission import read_files
from autograder.grading.template import Template, is_required, label_of
from autograder.running.job import Job
from autograder.running.pool import Workers


class Proof:
    """The solution is run at most once, and only for a check that no student has passed so far."""

    def __init__(self, assignment: Assignment, template: Template, workers: Workers) -> None:
        self._assignment, self._template, self._workers = assignment, template, workers
        self._passed: set[str] = set()

    def broken_check(self, graded: NotebookNode) -> str:
        """A sentence if this notebook failed a check that the solution fails too."""
        found = outcomes(graded)
        self._passed |= {label for label, outcome in found.items() if outcome.passed}
        for label in found:
            if label not in self._passed and label in self._failures:
                return f"the check {label} fails on your own solution too: {self._failures[label]}"
        return ""

    @cached_property
    def _failures(self) -> dict[str, str]:
        assignment = self._assignment
        source = notebook_in(assignment.root / "solutions", assignment.name)
        solutions = {label_of(c): c.source for c in read_notebook(source).cells if is_solution(c)}
        notebook = deepcopy(self._template.notebook)
        for cell in filter(is_solution, notebook.cells):
            cell.source = solutions.get(label_of(cell), cell.source)
        demonstrations = {i for i, cell in enumerate(notebook.cells) if not is_required(cell)}
        steps = plan(Rebuilt(notebook, demonstrations, self._template.setup, [], set()))
        files = read_files(source.parent, [*assignment.directory.ignore, "*.ipynb"], float("inf"))
        result = self._workers.submit(
            Job(steps, files, assignment.seed, assignment.setting)
        ).result()
        fill(notebook, result.outputs)
        failures = {
            label: o for label, o in outcomes(notebook).items() if o.attempted and not o.passed
        }
        return {label: outcome.summary[:200] for label, outcome in failures.items()}
