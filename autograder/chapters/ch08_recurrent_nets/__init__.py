"""Chapter 08: an Elman network's states, δs and gradient, clipping, and a forecast of sunspots."""

from autograder.checking.exercise import explained

from . import functions, problems, project, questions
from .solutions import SOLUTIONS

EXERCISES = explained(
    SOLUTIONS, *functions.EXERCISES, *questions.EXERCISES, *project.EXERCISES, *problems.EXERCISES
)
