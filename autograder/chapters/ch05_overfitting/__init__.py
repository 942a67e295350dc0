"""Chapter 05: early stopping, cross-entropy, weight decay, a bump, folds, mislabelled digits."""

from . import functions, project, questions

EXERCISES = [*functions.EXERCISES, *questions.EXERCISES, *project.EXERCISES]
