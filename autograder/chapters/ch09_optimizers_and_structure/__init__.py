"""Chapter 09: backtracking, conjugate directions, Adam, growing and pruning."""

from autograder.checking.exercise import explained

from . import functions, problems, project, questions
from .solutions import SOLUTIONS

EXERCISES = explained(
    SOLUTIONS, *functions.EXERCISES, *questions.EXERCISES, *project.EXERCISES, *problems.EXERCISES
)
