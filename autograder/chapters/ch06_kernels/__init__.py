"""Chapter 06: the dual perceptron, feature maps, two kernels, valid kernels, even or odd digits."""

from . import functions, project, questions

EXERCISES = [*functions.EXERCISES, *questions.EXERCISES, *project.EXERCISES]
