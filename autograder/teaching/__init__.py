"""A term's work around the marks: the LMS's files, the report, and a class to try them on."""
