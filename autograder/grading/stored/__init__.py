"""What is kept beside nbgrader's own tables: in `.grading/`, and in the gradebook."""
