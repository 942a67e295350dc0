"""Chapter 00: a first check, NumPy's shapes, and what networks are for."""

from autograder.checking.exercise import explained

from . import functions, questions
from .solutions import SOLUTIONS

EXERCISES = explained(SOLUTIONS, *functions.EXERCISES, *questions.EXERCISES)
