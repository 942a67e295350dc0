"""Chapter 00: a first check, NumPy's shapes, and what networks are for."""

from . import functions, questions

EXERCISES = [*functions.EXERCISES, *questions.EXERCISES]
