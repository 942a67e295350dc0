"""New papers on disk."""

import json
import secrets
from pathlib import Path

from autograder.exam.paper import Paper
from autograder.exam.printing import printed
from autograder.folder import CourseError, notebook_in, released, unused_name, write_whole

CHAPTER = "12_midterm"


def paper_from(folder: Path, paper: Paper, solved: bool) -> bytes:
    original = notebook_in(folder, CHAPTER)
    if not original.is_file():
        raise CourseError(f"Papers are made from {original}, which is missing.")
    try:
        notebook = printed(json.loads(original.read_bytes()), paper, solved)
    except (ValueError, KeyError, TypeError) as error:
        raise CourseError(f"{original} is not a readable notebook.") from error
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


def write_practice(folder: Path, number: int | None = None) -> Path:
    """Write a blank practice paper into `folder`, under a name that no file has."""
    paper = Paper(2 + secrets.randbelow(999_998) if number is None else number)
    path = folder / f"practice-{paper.seed}.ipynb"
    path = unused_name(path, "again") if path.exists() else path
    write_whole(path, paper_from(released(), paper, solved=False))
    return path


def another_paper(number: int | None = None) -> None:
    """Write a new practice paper beside the running notebook, and show a link to it."""
    from IPython.display import display

    name = write_practice(Path.cwd(), number).name
    link = {"text/markdown": f"Your new paper: [{name}]({name})", "text/plain": f"Wrote {name}"}
    display(link, raw=True)
