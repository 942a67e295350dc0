"""Add homework to a course. If it can't be proved, the course is left as it was."""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import nbformat

from autograder.course.leaks import solution_copies
from autograder.course.sitting import assignments_in
from autograder.folder import CourseError, notebook_in, write_whole
from autograder.grading.submission import read_support
from autograder.teaching.homework.assembling import assembled
from autograder.teaching.homework.parts import choose_parts


@contextmanager
def drafted(root: Path, name: str, parts: Sequence[str], due: str) -> Iterator[float]:
    """Within the block it is in solutions/, where it stays unless the block fails. Gives its points."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,49}", name):
        raise CourseError(
            f"{name!r} can't name homework. Begin with a letter, and use up to 50 letters, digits, "
            "_ and -, as in week_3. The name comes before the parts."
        )
    if name.lower() in assignments_in(root):
        raise CourseError(f"The course has an assignment called {name} already. Choose a new name.")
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
