"""Due dates and extensions. nbgrader keeps times in UTC, and people type them in their own zone."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import dateparser
from nbgrader.api import MissingEntry
from tzlocal import get_localzone

from autograder.course.rules import Course
from autograder.folder import CourseError
from autograder.grading.assignment import Assignment
from autograder.grading.stored import extensions


def zone_of(rules: Course) -> tzinfo:
    name = rules.timezone
    try:
        return ZoneInfo(name) if name else get_localzone()
    except (ZoneInfoNotFoundError, ValueError) as error:
        raise CourseError(
            f"c.Course.timezone is {name!r}. Name one such as 'Europe/Berlin'."
        ) from error


def read_time(text: str, zone: tzinfo) -> datetime:
    """In UTC. A day without a time means its last minute."""
    readings = set(_readings(text.strip())) if len(text) < 100 else set()
    if len(readings) != 1:
        cause = "can be read in two ways" if readings else "is not a whole date"
        raise CourseError(f"{text[:100]!r} {cause}. Write it as 2027-03-04 17:00.")
    (found,) = readings
    if found.time() == time() and not re.search(r"(?i)\d:\d\d|\d ?[ap]\.?m\b", text):
        found = found.replace(hour=23, minute=59, second=59)
    return found.replace(tzinfo=found.tzinfo or zone).astimezone(UTC).replace(tzinfo=None)


def _readings(text: str) -> list[datetime]:
    with suppress(ValueError):
        return [datetime.fromisoformat(text)]
    orders = (
        ["YMD"]
        if re.match(r"\d{4}\D", text)
        else ["DMY"]
        if re.match(r"\d+\.\d+\.", text)
        else ["DMY", "MDY"]
    )
    options = (
        {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "DATE_ORDER": order}
        for order in orders
    )
    return [*filter(None, (dateparser.parse(text, settings=option) for option in options))]


def shown(when: datetime, zone: tzinfo) -> str:
    return when.replace(tzinfo=UTC).astimezone(zone).strftime("%Y-%m-%d %H:%M %Z")


def set_due(assignment: Assignment, due: datetime) -> None:
    with assignment.gradebook() as book:
        assignment.enter_in(book)
        book.find_assignment(assignment.name).duedate = due
        extensions.follow(book, assignment.name, extensions.read(assignment))
        book.db.commit()


def extend(assignment: Assignment, student: str, until: datetime) -> bool:
    """Returns whether the student is known. One who isn't gets it when their work comes."""
    with assignment.gradebook() as book:
        assignment.enter_in(book)
        if (due := book.find_assignment(assignment.name).duedate) is None:
            raise CourseError(f"{assignment.name} has no due date to extend. Set that first.")
        if until < due:
            raise CourseError(
                f"That is before the due date, {shown(due, zone_of(assignment.rules))}."
            )
        granted = extensions.read(assignment) | {student: until}
        extensions.follow(book, assignment.name, granted)
        extensions.write(assignment, granted)
        book.db.commit()
        with suppress(MissingEntry):
            return bool(book.find_student(student))
    return student in assignment.students()


def calendar(assignment: Assignment) -> list[str]:
    """The due date and the extensions, a line each."""
    zone = zone_of(assignment.rules)
    with assignment.gradebook() as book:
        assignment.enter_in(book)
        stored = book.find_assignment(assignment.name)
        if (due := stored.duedate) is None:
            return [f"{assignment.name} has no due date."]
        until = {s.student_id: due + s.extension for s in stored.submissions if s.extension}
    lines = [f"{assignment.name} is due at {shown(due, zone)}."]
    until = extensions.read(assignment) | until
    late = sorted((s, when) for s, when in until.items() if when - due > timedelta())
    return lines + [f"  {student} has until {shown(when, zone)}." for student, when in late]
