"""Chapter 11: preparing columns, cross-validating, error bars, and a study without leaks."""

from autograder.checking.exercise import explained

from . import functions, project, questions
from .solutions import SOLUTIONS

EXERCISES = explained(SOLUTIONS, *functions.EXERCISES, *questions.EXERCISES, *project.EXERCISES)
