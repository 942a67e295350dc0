"""Assignments that are put together from parts of the chapters."""
