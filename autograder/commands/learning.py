"""The commands for someone who studies the course."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.commands.output import say
from autograder.course import lab as workspace
from autograder.folder import (
    CourseError,
    chapters,
    find_chapter,
    notebook_in,
    numbered_chapters,
    released,
)

WorkOption = Annotated[
    Path | None, typer.Option("--dir", help="The folder that holds your work.", show_default="work")
]


def lab(
    context: typer.Context,
    folder: WorkOption = None,
    fresh: Annotated[
        str | None,
        typer.Option(metavar="CHAPTER", help="Open a blank copy of a chapter, beside your own."),
    ] = None,
    launch: Annotated[bool, typer.Option(help="Start JupyterLab, or only copy files.")] = True,
) -> None:
    """Open the course in JupyterLab. Adds new chapters, and never changes your work.

    Other options, such as --no-browser and --port=8890, go to JupyterLab.
    """
    source, options = released(), list(context.args)
    if not chapters(source):
        raise CourseError(f"{source} holds no chapters. Run: course build")
    wanted = options.pop(0) if options and not options[0].startswith("-") else None
    chapter = find_chapter(source, fresh or wanted or chapters(source)[0])
    work = workspace.work_folder(folder)
    if added := workspace.add_missing(work):
        print(f"Added to {work}: {', '.join(added)}")
    notebook = notebook_in(work, chapter)
    if fresh:
        notebook = workspace.fresh_copy(work, chapter)
        print(f"Made a fresh copy: {notebook}")
    if launch:
        workspace.launch(work, notebook, options)


def status(
    chapter: Annotated[
        str | None, typer.Argument(help="One chapter, with each check's verdict.")
    ] = None,
    folder: WorkOption = None,
) -> None:
    """Show which exercises pass in your saved notebooks, chapter by chapter."""
    source, work = released(), workspace.work_folder(folder)
    names = [find_chapter(source, chapter)] if chapter else numbered_chapters(source)
    if not chapters(work):
        raise CourseError(f"There is no work in {work}. Start with: course lab")
    from autograder.grading.progress import progress

    width = max(map(len, names))
    for name, found in progress(source, work, names).items():
        passed = [outcome.exercise for outcome in found.outcomes if outcome.passed]
        wrong = [o.exercise for o in found.outcomes if o.attempted and not o.passed]
        remark = found.problem or ("not started" if not found.outcomes else "")
        remark = "done" if len(passed) == found.exercises else remark
        say(f"{name:{width}}  {len(passed):2} of {found.exercises:2}  {remark}".rstrip())
        if chapter:
            for o in found.outcomes:
                verdict = (
                    "passes" if o.passed else f"not yet. {o.summary}" if o.attempted else "to do"
                )
                say(f"    {o.exercise}: {verdict}")
        elif found.outcomes and remark != "done":
            blank = [outcome.exercise for outcome in found.outcomes if not outcome.attempted]
            for heading, exercises in {"passes": passed, "not yet": wrong, "to do": blank}.items():
                if exercises:
                    say(f"    {heading}: {', '.join(exercises)}")
