"""Chapter 04: the sigmoid, the two δ rules, the trial table, a whole step, momentum, digits."""

from . import functions, project, questions

EXERCISES = [*functions.EXERCISES, *questions.EXERCISES, *project.EXERCISES]
