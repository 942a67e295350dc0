"""What every chapter's two notebooks hold."""

import re
import sys

import pytest
from nbgrader.utils import is_grade, is_solution

from autograder.checking.registry import catalogue
from autograder.course.build import stale
from autograder.exam.topics import EVERY_PROBLEM
from tests.support.courses import CHAPTERS, REPOSITORY, automatic_points, blank, cell, source

each_chapter = pytest.mark.parametrize("chapter", CHAPTERS)


@each_chapter
def test_the_student_notebook_is_up_to_date(chapter):
    assert stale(REPOSITORY, [chapter]) == [], "Run: course build"
    for folder in ("solutions", "notebooks"):
        files = [p.name for p in (REPOSITORY / folder / chapter).iterdir() if p.is_file()]
        assert files == [f"{chapter}.ipynb"]


@each_chapter
def test_the_student_notebook_holds_no_solution_or_answer(chapter):
    student = blank(chapter)
    assert not any(c.get("outputs") or "SOLUTION" in c.source for c in student.cells)
    for solution in filter(is_solution, source(chapter).cells):
        released = cell(student, solution.id).source
        if solution.cell_type == "markdown":
            assert released == "YOUR ANSWER HERE"
        elif "# planted: " in solution.source:
            assert "planted" not in released and released != solution.source
        elif "raise NotImplementedError()" in released:
            assert not re.search(r"^\s+return\b", released, re.M)
            assert not re.search(r"^raise", released, re.M)
        else:
            assert re.fullmatch(r'(#.*\n)+\w+ = (\.\.\.|\{\n(    ".*": \.\.\.,\n)+\})', released)


@each_chapter
def test_each_answer_is_followed_by_its_check(chapter):
    cells = source(chapter).cells
    answers = [
        (c, after) for c, after in zip(cells, cells[1:]) if is_solution(c) and not is_grade(c)
    ]
    assert answers and len(answers) == len(automatic_points(source(chapter)))
    for answer, check in answers:
        assert answer.id in catalogue()
        assert check.id == f"{answer.id}_check"
        assert check.source == f'check("{answer.id}", {answer.id})'
        assert "raises-exception" in check.metadata.tags


@each_chapter
def test_links_lead_to_chapters(chapter):
    text = "\n".join(c.source for c in source(chapter).cells if c.cell_type == "markdown")
    for target in re.findall(r"\]\((\.\./[^)#]+)", text):
        assert (REPOSITORY / "notebooks" / chapter / target).is_file()


@each_chapter
def test_the_wrong_kernel_is_told_what_to_do(chapter, monkeypatch):
    first = next(c for c in blank(chapter).cells if c.cell_type == "code")
    monkeypatch.setitem(sys.modules, "autograder", None)
    with pytest.raises(ImportError, match="Wrong kernel: .*course lab"):
        exec(first.source, {})


def test_every_exercise_is_in_exactly_one_chapter():
    checks = [name for chapter in CHAPTERS for name in automatic_points(source(chapter))]
    checks += [f"{problem.name}_check" for problem in EVERY_PROBLEM if problem.task]
    retired = {exercise.formerly for exercise in catalogue().values()}
    assert retired <= {None, *catalogue()}
    assert sorted(checks) == sorted(f"{name}_check" for name in catalogue().keys() - retired)
