"""Open nbgrader's gradebook."""

from collections.abc import Iterator
from contextlib import contextmanager

from nbgrader import api
from sqlalchemy import make_url, text
from sqlalchemy.exc import DatabaseError

from autograder.folder import CourseError

_LOOKED_UP = {
    "grade": "notebook_id",
    "comment": "notebook_id",
    "submitted_notebook": "assignment_id",
}


def add_indexes(book: api.Gradebook) -> None:
    """nbgrader has none for a submission's own rows, so each look-up would read the whole term's."""
    if book.engine.name == "sqlite":
        for table, column in _LOOKED_UP.items():
            book.db.execute(
                text(f"CREATE INDEX IF NOT EXISTS course_{table} ON {table} ({column})")
            )
        book.db.commit()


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
