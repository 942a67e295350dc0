"""Chapter 07: the hinge loss, the dual, the decision function, the bias, a move of SMO, a solver."""

from . import functions, project, questions

EXERCISES = [*functions.EXERCISES, *questions.EXERCISES, *project.EXERCISES]
