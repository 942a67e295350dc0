"""Pages on which written answers are marked, and the way back into the gradebook."""
