"""A package of exercises for each chapter."""
