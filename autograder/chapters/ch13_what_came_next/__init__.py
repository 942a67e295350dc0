"""Chapter 13: reverse-mode differentiation, deep networks, attention and the tangent kernel."""

from autograder.checking.exercise import explained

from . import functions, project, questions
from .solutions import SOLUTIONS

EXERCISES = explained(SOLUTIONS, *functions.EXERCISES, *questions.EXERCISES, *project.EXERCISES)
