"""Totals given by hand to work that can't be graded, in a table of our own in the gradebook."""

from typing import NamedTuple

from nbgrader import api
from sqlalchemy import Column, Float, MetaData, String, Table, Text, inspect, select

_TABLE = Table(
    "course_total",
    MetaData(),
    Column("assignment", String(128), primary_key=True),
    Column("student", String(128), primary_key=True),
    Column("points", Float()),
    Column("comment", Text()),
    Column("work", String(64)),
)


class Total(NamedTuple):
    """`work` is a digest of what it was given for."""

    points: float
    comment: str
    work: str


def read(book: api.Gradebook, assignment: str) -> dict[str, Total]:
    if not inspect(book.db.connection()).has_table(_TABLE.name):
        return {}
    rows = book.db.execute(select(_TABLE).where(_TABLE.c.assignment == assignment))
    return {row.student: Total(row.points, row.comment, row.work) for row in rows}


def write(book: api.Gradebook, assignment: str, student: str, total: Total) -> None:
    """Doesn't commit."""
    _TABLE.create(book.db.connection(), checkfirst=True)
    key = {"assignment": assignment, "student": student}
    book.db.execute(_TABLE.delete().filter_by(**key))
    book.db.execute(_TABLE.insert(), key | total._asdict())
