"""Grade the one submission that Gradescope has laid out, and write its results.json."""

import json
import sys
from pathlib import Path
from typing import Any

from nbformat import NotebookNode, from_dict
from nbgrader.utils import is_grade, is_solution, is_task

from autograder.course.outline import is_check
from autograder.grading.choose import prepared
from autograder.grading.marks import automatic_mark
from autograder.grading.outcomes import CheckResult, fault_of_ours, outcomes
from autograder.grading.plan import fill, plan
from autograder.grading.submission import Ungradable, read_files
from autograder.grading.template import Template, label_of
from autograder.running.hosts import Setting
from autograder.running.job import Job
from autograder.running.limits import Limits
from autograder.running.pool import local_workers


def results(top: Path) -> dict[str, Any]:
    settings = json.loads((top / "source" / "assignment.json").read_bytes())
    name, limits = settings["name"], Limits(**settings["limits"])
    templates = {
        title: Template(from_dict(cells)) for title, cells in settings["notebooks"].items()
    }
    templates[name].as_released = settings["as_released"]
    given = top / "source" / "given"
    try:
        files = read_files(top / "submission", settings["ignore"], limits.submission_mb)
        given_files = read_files(given, [], float("inf")) if given.is_dir() else {}
        rebuilt, files, notes = prepared(files, name, templates, given_files)
        setting = Setting(limits, one_slip_costs_once=settings["one_slip_costs_once"])
        with local_workers(1) as workers:
            result = workers.submit(Job(plan(rebuilt), files, settings["seed"], setting)).result()
        fill(rebuilt.notebook, result.outputs)
        if problem := result.problem or fault_of_ours(rebuilt.notebook):
            raise Ungradable(problem)
        verdicts = outcomes(rebuilt.notebook)
        tests = [_test(c, verdicts[label_of(c)]) for c in rebuilt.notebook.cells if is_check(c)]
    except Ungradable as problem:
        said = f"NOT GRADED: {problem}. This 0 is no mark, but Gradescope must have a number. Hand in again."
        return {"score": 0, "output": said, "output_format": "text", "tests": []}
    cells = rebuilt.notebook.cells
    if by_hand := [label_of(c) for c in cells if is_task(c) or (is_grade(c) and is_solution(c))]:
        notes.append(f"Marked by hand, and not in this score: {', '.join(by_hand)}")
    score = sum(test["score"] for test in tests)
    return {"score": score, "output": "\n".join(notes), "output_format": "text", "tests": tests}


def _test(check: NotebookNode, verdict: CheckResult) -> dict[str, Any]:
    cards = [o for o in check.outputs if "course_check" in o.get("metadata", {})]
    said = cards[-1].data.get("text/plain", "") if cards else verdict.summary
    return {
        "name": verdict.exercise,
        "score": automatic_mark(check) or 0,
        "max_score": check.metadata.nbgrader.points,
        "status": "passed" if verdict.passed else "failed",
        "output": said,
        "output_format": "text",
        "visibility": "visible",
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    content = json.dumps(results(folder), indent=1)
    (folder / "results").mkdir(exist_ok=True)
    (folder / "results" / "results.json").write_text(content)
