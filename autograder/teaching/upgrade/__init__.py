"""Bring a course folder, or a learner's, up to the installed edition."""
