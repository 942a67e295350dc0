"""Chapter 11: preparing columns, cross-validating, error bars, and a study without leaks."""

from . import functions, project, questions

EXERCISES = [*functions.EXERCISES, *questions.EXERCISES, *project.EXERCISES]
