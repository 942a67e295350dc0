"""What the class got wrong, on one page."""
