"""Chapter 09: backtracking, conjugate directions, Adam, growing and pruning."""

from . import functions, project, questions

EXERCISES = [*functions.EXERCISES, *questions.EXERCISES, *project.EXERCISES]
