"""New papers on disk: a learner's practice paper, and an instructor's sitting."""

import re
import secrets
import shutil
from pathlib import Path

import nbformat
from nbgrader.api import Gradebook
from nbgrader.coursedir import CourseDirectory

from autograder.course import build, lab
from autograder.course.config import load_config
from autograder.course.folder import CourseError, notebook_in, unused_name, write_whole
from autograder.exam.paper import Paper
from autograder.exam.printing import printed

CHAPTER = "12_midterm"


def _notebook(folder: Path, paper: Paper, solved: bool) -> bytes:
    original = notebook_in(folder, CHAPTER)
    if not original.is_file():
        raise CourseError(f"Papers are made from {original}, which is missing.")
    return (nbformat.writes(printed(build.read_notebook(original), paper, solved)) + "\n").encode()


def write_practice(folder: Path, number: int | None = None) -> Path:
    """Write a blank practice paper into `folder`, under a name that no file has."""
    paper = Paper(2 + secrets.randbelow(999_998) if number is None else number)
    path = folder / f"practice-{paper.seed}.ipynb"
    path = unused_name(path, "again") if path.exists() else path
    write_whole(path, _notebook(lab.released(), paper, solved=False))
    return path


def another_paper(number: int | None = None) -> None:
    """Write a new practice paper beside the running notebook, and show a link to it."""
    from IPython.display import display

    name = write_practice(Path.cwd(), number).name
    link = {"text/markdown": f"Your new paper: [{name}]({name})", "text/plain": f"Wrote {name}"}
    display(link, raw=True)


def _assignments(root: Path) -> set[str]:
    """Every name that the course's folders or its gradebook know, in lower case."""
    places = ("solutions/*", "notebooks/*", "submitted/*/*", "autograded/*/*")
    names = [path.name for place in places for path in root.glob(place)]
    if build.has_gradebook(root):
        course = CourseDirectory(config=load_config(root))
        with Gradebook(course.db_url, course.course_id) as book:
            names += [assignment.name for assignment in book.assignments]
    return {name.lower() for name in names}


def write_sitting(root: Path, name: str, number: int | None = None) -> Paper:
    """Add a sealed sitting to a course as a new assignment, and release it."""
    # A leading digit would make a chapter's number ambiguous, as in `course grade 12`.
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,59}", name):
        raise CourseError(
            f"{name!r} can't name a sitting. Begin with a letter, and use up to 60 letters, "
            "digits, _ and -, as in midterm_spring."
        )
    if name.lower() in _assignments(root):
        raise CourseError(f"The course has an assignment called {name} already. Choose a new name.")
    paper = Paper(1 + secrets.randbelow(10**9) if number is None else number, sealed=True)
    content = _notebook(root / "solutions", paper, solved=True)
    source = notebook_in(root / "solutions", name)
    source.parent.mkdir()
    try:
        write_whole(source, content)
        build.build(root, [name])
    except BaseException:
        shutil.rmtree(source.parent)
        raise
    return paper
