"""Chapter 02: the steps of GD, EG and EG±, the relative entropy, and a batch step."""

from autograder.checking.exercise import explained

from . import functions, problems, project, questions
from .solutions import SOLUTIONS

EXERCISES = explained(
    SOLUTIONS, *functions.EXERCISES, *questions.EXERCISES, *project.EXERCISES, *problems.EXERCISES
)
