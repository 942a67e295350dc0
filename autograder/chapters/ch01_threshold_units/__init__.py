"""Chapter 01: a threshold unit, weights for it by hand, and the three mistake-driven rules."""

from autograder.checking.exercise import explained

from . import functions, problems, project, questions
from .solutions import SOLUTIONS

EXERCISES = explained(
    SOLUTIONS, *functions.EXERCISES, *questions.EXERCISES, *project.EXERCISES, *problems.EXERCISES
)
