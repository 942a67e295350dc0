"""Finds where a wrong answer is wrong, by experiment. `finding.explain` is the way in."""
