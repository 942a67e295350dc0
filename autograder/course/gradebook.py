"""Open nbgrader's gradebook."""

from collections.abc import Iterator
from contextlib import contextmanager

from nbgrader import api
from sqlalchemy import make_url
from sqlalchemy.exc import DatabaseError

from autograder.folder import CourseError


@contextmanager
def open_gradebook(url: str, course_id: str, wait_seconds: float) -> Iterator[api.Gradebook]:
    """Within the block, a locked, full or damaged database is a `CourseError`."""
    if make_url(url).get_backend_name() == "sqlite" and "timeout" not in make_url(url).query:
        url += f"{'&' if '?' in url else '?'}timeout={wait_seconds}"
    try:
        with api.Gradebook(url, course_id) as book:
            yield book
    except (DatabaseError, api.InvalidEntry) as error:
        cause = str(getattr(error, "orig", error)).partition("\n")[0]
        if "locked" in cause:
            raise CourseError(
                f"The gradebook was still locked after {wait_seconds:g} seconds. Close Formgrader, "
                "or whatever else has it open, and run this again. Nothing is lost."
            ) from error
        raise CourseError(f"The gradebook can't be used: {cause}") from error
