"""Chapter 10: regression, components and clusters with kernels, and kernels on structures."""

from . import functions, project, questions

EXERCISES = [*functions.EXERCISES, *questions.EXERCISES, *project.EXERCISES]
