"""Write a paper's numbers into the midterm's notebook.

The numbers are Markdown, not the output of a cell, so that they show in feedback and in print.
"""

import hashlib
import re
from copy import deepcopy
from typing import Any

from autograder.exam.paper import PROBLEMS, Paper
from autograder.exam.problem import Problem
from autograder.folder import CourseError

_OPENING = re.compile(r"^exam\.(practice|sitting)\(\d+\)$", re.M)
_SEALED = """\
# Midterm

**This is a sealed sitting.** A check tells you only whether a table is filled in with numbers, not
whether they are right, and there are no hints. Your marks and the reasons for them come after
grading. When you have finished, restart the kernel, run all cells, save, and hand in this file."""


def answer_key(paper: Paper, problem: Problem) -> str:
    """The source of a problem's answer cell, as solutions/ holds it."""
    rows = [
        f'    "{name}": {round(value, problem.digits or 6) + 0:g},'
        for name, value in paper.cells(problem).items()
    ]
    return "\n".join(["### BEGIN SOLUTION", f"{problem.name} = {{", *rows, "}", "### END SOLUTION"])


def printed(original: dict[str, Any], paper: Paper, solved: bool) -> Any:
    """A copy of the midterm with this paper's numbers, and with its answers if `solved`."""
    notebook = deepcopy(original)
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    cells = {cell.get("id"): cell for cell in notebook["cells"]}
    problems = [problem for problem in PROBLEMS if problem.name in cells]
    needed = ["setup", "rules", *(f"{problem.name}_numbers" for problem in problems)]
    if lost := [name for name in needed if name not in cells]:
        raise CourseError(f"The midterm has lost the cell with the id {lost[0]!r}.")
    setup = cells["setup"]
    setup["source"], found = _OPENING.subn(f"exam.{paper.kind}({paper.seed})", setup["source"])
    if found != 1:
        raise CourseError("The midterm's setup cell needs one line such as: exam.practice(1)")
    for problem in problems:
        blanks = "".join(f'    "{name}": ...,\n' for name in paper.cells(problem))
        blank = f"# YOUR ANSWER HERE\n{problem.name} = {{\n{blanks}}}"
        cells[problem.name]["source"] = answer_key(paper, problem) if solved else blank
        cells[f"{problem.name}_numbers"]["source"] = problem.show(**paper.numbers(problem))
    if paper.sealed:
        cells["rules"]["source"] = _SEALED
        notebook["cells"] = [c for c in notebook["cells"] if not c["id"].startswith("practice_")]
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        if "checksum" in cell["metadata"].get("nbgrader", {}):
            cell["metadata"]["nbgrader"]["checksum"] = _checksum(cell)
    return notebook


def _checksum(cell: dict[str, Any]) -> str:
    """The one that nbgrader's Validate compares."""
    marks = cell["metadata"]["nbgrader"]
    is_locked = not marks["solution"] and (marks["grade"] or marks["locked"])
    parts = [cell["source"], cell["cell_type"], marks["grade"], marks["solution"], is_locked]
    parts += [marks["grade_id"], float(marks["points"]) if marks["grade"] else ""]
    return hashlib.md5("".join(map(str, parts)).encode(), usedforsecurity=False).hexdigest()
