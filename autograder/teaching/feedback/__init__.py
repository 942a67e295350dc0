"""Each student's page, and the zip that takes the pages back to an LMS."""
