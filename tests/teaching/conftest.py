import shutil

import pytest

from tests.support.courses import course
from tests.support.term import PARTS, WEEK


@pytest.fixture(scope="session")
def course_with_homework(pristine_course, tmp_path_factory):
    root = shutil.copytree(pristine_course, tmp_path_factory.mktemp("homework") / "course")
    course("homework", WEEK, *PARTS, cwd=root)
    return root


@pytest.fixture
def term(course_with_homework, tmp_path):
    """A course of this test's own, with one homework set."""
    return shutil.copytree(course_with_homework, tmp_path / "mon cours é")
