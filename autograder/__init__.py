"""What judges the course's exercises: `check`, `evaluate`, `hint`, `solution` and `working`."""

import lazy_loader

from autograder.checking.exercise import Exercise
from autograder.checking.registry import CATALOGUE

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _shipped() -> list[Exercise]:
    """The chapters' exercises, and practice paper 1, which any other paper declares its own over."""
    from autograder.chapters.shipped import EXERCISES
    from autograder.exam.paper import Paper

    return [*EXERCISES, *Paper(1).exercises()]


CATALOGUE.load = _shipped
