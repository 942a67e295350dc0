"""The command that draws midterm papers."""

from typing import Annotated

import typer

from autograder.commands.learning import WorkOption
from autograder.course import lab as workspace
from autograder.folder import CourseError, course_root, notebook_in


def exam(
    sitting: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Release a sealed sitting, as a new assignment."),
    ] = None,
    paper: Annotated[
        int | None,
        typer.Option(metavar="NUMBER", help="The paper's seed.", show_default="random"),
    ] = None,
    folder: WorkOption = None,
) -> None:
    """Draw a fresh midterm: a practice paper for yourself, or a sitting for a class."""
    if paper is not None and paper < 1:
        raise CourseError(f"There is no paper {paper}. Papers are numbered from 1 up.")
    from autograder.exam import copies

    if sitting is None:
        work = workspace.work_folder(folder)
        workspace.add_missing(work)
        path = copies.write_practice(work / copies.CHAPTER, paper)
        print(f"Wrote {path}\nOpen it from JupyterLab's file browser, in `course lab`.")
        return
    if folder is not None:
        raise CourseError("--dir is for practice papers. A sitting goes into the course folder.")
    root = course_root()
    from autograder.course.sitting import write_sitting

    number = write_sitting(root, sitting, paper).seed
    handout, key = (notebook_in(root / name, sitting) for name in ("notebooks", "solutions"))
    print(f"Made the sitting {sitting}, with paper {number}.")
    print(f"Hand out: {handout}\nKeep to yourself: {key}")
