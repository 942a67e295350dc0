"""Chapter 07: the hinge loss, the dual, the decision function, the bias, a move of SMO, a solver."""

from autograder.checking.exercise import explained

from . import functions, problems, project, questions
from .solutions import SOLUTIONS

EXERCISES = explained(
    SOLUTIONS, *functions.EXERCISES, *questions.EXERCISES, *project.EXERCISES, *problems.EXERCISES
)
