"""Under both graders, every chapter earns all its automatic marks solved and none blank."""

import re

import pytest
from nbgrader.utils import is_locked, is_solution

from autograder.checking.registry import catalogue
from autograder.course.names import idle, names_in
from tests.support.courses import (
    CHAPTERS,
    autograded,
    automatic_points,
    blank,
    course,
    gradebook,
    marks,
    solved,
    submit,
)
from tests.support.stock import nbgrader

TRAINERS = {name for name, e in catalogue().items() if not getattr(e, "seeded", True)}


def without_repeats(notebook):
    """Less the demonstrations that use no answer, or only train: the blank notebook runs those."""
    code = {i: c for i, c in enumerate(notebook.cells) if c.cell_type == "code"}
    from_answers, repeats = {"globals"}, set()
    for i, cell in code.items():
        names = names_in(cell.source)
        if is_solution(cell):
            from_answers |= names.bound - TRAINERS
        elif names.read & from_answers:
            from_answers |= names.bound
        elif not is_locked(cell):
            repeats.add(i)
    spare = idle({i: cell.source for i, cell in code.items()}, repeats)
    notebook.cells = [cell for i, cell in enumerate(notebook.cells) if i not in spare]
    return notebook


def without_swept(notebook):
    """Less the cells that only show an explorer as `test_explorers.py` makes it, with no arguments."""
    notebook.cells = [c for c in notebook.cells if not re.fullmatch(r"explore\.\w+\(\)", c.source)]
    return notebook


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_full_and_zero_marks(root, chapter):
    submit(root, "solved", chapter, without_repeats(solved(chapter)))
    submit(root, "blank", chapter, without_swept(blank(chapter)))
    course("grade", chapter, "--jobs=1", cwd=root)
    ours = {student: marks(root, student, chapter) for student in ("solved", "blank")}
    with gradebook(root) as book:
        for student in ours:
            book.remove_submission(chapter, student)
    nbgrader("autograde", chapter, "--force", cwd=root)

    points = automatic_points(blank(chapter))
    stock = {student: marks(root, student, chapter) for student in ours}
    assert stock == ours
    assert {name: stock["solved"][name] for name in points} == points
    assert set(stock["blank"].values()) == {0}
    for student in stock:
        for cell in autograded(root, student, chapter).cells:
            for output in cell.get("outputs", []):
                assert output.get("name") != "stderr", (cell.source, output.text)
                assert "course-fault" not in output.get("data", {}).get("text/html", "")
                if output.output_type == "error":
                    assert cell.id in points and output.ename == "CheckFailed", cell.source
                    assert output.evalue.startswith("Not attempted."), output.evalue
