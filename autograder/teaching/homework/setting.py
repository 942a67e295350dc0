"""Add homework to a course. If it can't be proved, the course is left as it was."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import nbformat

from autograder.course.leaks import solution_copies
from autograder.course.sitting import require_new_name
from autograder.folder import CourseError, notebook_in, write_whole
from autograder.grading.submission import read_support
from autograder.teaching.homework.assembling import assembled
from autograder.teaching.homework.parts import choose_parts


@contextmanager
def drafted(root: Path, name: str, parts: Sequence[str], due: str) -> Iterator[float]:
    """Within the block it is in solutions/, where it stays unless the block fails. Gives its points."""
    require_new_name(root, name, "homework", 50, "week_3. The name comes before the parts.")
    chosen = choose_parts(root, parts)
    if not (points := sum(chapter.points(cells) for chapter, cells in chosen)):
        raise CourseError("Those parts have no points. See: course homework --list")
    files = {f"{name}.ipynb": (nbformat.writes(assembled(name, chosen, due)) + "\n").encode()}
    for folder in (root / "solutions" / chapter.name for chapter, _ in chosen):
        for path, content in read_support(folder).items():
            if path not in solution_copies(folder) and files.setdefault(path, content) != content:
                raise CourseError(f"Two of the chapters have a file {path}. Rename one of them.")
    folder = notebook_in(root / "solutions", name).parent
    try:
        for path, content in files.items():
            write_whole(folder / path, content)
        yield points
    except BaseException:
        for made in (folder, root / "notebooks" / name):
            shutil.rmtree(made, ignore_errors=True)
        raise
