"""In and out of Canvas and Moodle: their zip of submissions, and their grade file."""
