"""Gradescope's autograder: the zip, and what runs inside it."""
