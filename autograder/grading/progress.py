"""Which exercises pass in a learner's saved notebooks. Copies are run; their files stay as they are."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from autograder.course.outline import is_check
from autograder.folder import notebook_in
from autograder.grading.assignment import templates_in
from autograder.grading.outcomes import CheckResult, outcomes
from autograder.grading.plan import fill, plan
from autograder.grading.rebuild import Rebuilt, rebuild
from autograder.grading.submission import Ungradable, read_cells, read_support
from autograder.running.hosts import Setting
from autograder.running.job import Job
from autograder.running.limits import Limits
from autograder.running.pool import local_workers


@dataclass
class Progress:
    """A chapter with no `outcomes` is not started, unless there is a `problem`."""

    exercises: int
    outcomes: list[CheckResult] = field(default_factory=list)
    problem: str = ""


def progress(released: Path, work: Path, chapters: Sequence[str]) -> dict[str, Progress]:
    templates = templates_in(released, chapters)
    found = {name: Progress(sum(map(is_check, t.cells))) for name, t in templates.items()}
    setting = Setting(Limits(), contained=False)

    def jobs() -> Iterator[tuple[tuple[str, Rebuilt], Job]]:
        for name, template in templates.items():
            path = notebook_in(work, name)
            try:
                cells = read_cells(path.name, path.read_bytes()) if path.is_file() else []
                if template.likeness(cells)[1]:
                    files = read_support(path.parent, 500)
                    rebuilt = rebuild(cells, template)
                    yield (name, rebuilt), Job(plan(rebuilt), files, None, setting)
            except Ungradable as problem:
                found[name].problem = str(problem)

    with local_workers() as workers:
        for (name, rebuilt), result in workers.results(jobs()):
            fill(rebuilt.notebook, result.outputs)
            found[name].problem = result.problem
            found[name].outcomes = [] if result.problem else [*outcomes(rebuilt.notebook).values()]
    return found
