"""Find the students, the grade column and the points possible in a Canvas or Moodle grade file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from autograder.folder import CourseError
from autograder.teaching.lms.numbers import is_number
from autograder.teaching.lms.sheet import Sheet

_CANVAS_ID = re.compile(r"\s*[(（]\d+[)）]$")  # ends the title of each assignment's column
_PARTICIPANT = re.compile(r"[^\W\d][^\d]*?([0-9]+)")  # "Participant 12", in any language
_POSSIBLE = re.compile(r"p[ouü]i?n[tk]|poäng|poeng|poss?ib|балл|[得满滿配][点分]|^\s|\(.+\)", re.I)
_STATISTIC = re.compile("average|mean|median|total|sum|mittel|moyenne|promedio|m[eé]dia", re.I)


@dataclass(frozen=True)
class Layout:
    """`students` maps a row to its student's id, and `points` to the points possible as written."""

    title: str
    column: int
    students: dict[int, str]
    points: dict[int, str]
    header: int
    ids: int
    is_moodle: bool = False
    has_scale: bool = False


def find_layout(sheet: Sheet, assignment: str, wanted: str | None, others: Sequence[str]) -> Layout:
    """`others` are the course's assignments: a column of one of those is not taken for this one."""
    filled = [i for i, row in enumerate(sheet.rows) if sum(bool(c.strip()) for c in row) > 1]
    for place, header in enumerate(filled[:50]):
        titles, body = [title.strip() for title in sheet.rows[header]], filled[place + 1 :]
        names = [title.casefold() for title in titles]
        first = next(column for column, title in enumerate(titles) if title)
        if "identifier" in names:
            return _moodle(sheet, header, names.index("identifier"), wanted)
        if "id" in names and not (body and _PARTICIPANT.fullmatch(sheet.cell(body[0], first))):
            return _canvas(sheet, header, names.index("id"), assignment, wanted, others)
        if any(map(_CANVAS_ID.search, titles[first + 2 :])):
            return _canvas(sheet, header, first + 1, assignment, wanted, others)
        ids = [sheet.cell(row, first) for row in body[:3]]
        if ids and all(map(_PARTICIPANT.fullmatch, ids)) and not re.search("[0-9]", titles[first]):
            return _moodle(sheet, header, first, wanted)
    raise CourseError(
        "This is neither Canvas's gradebook, with its ID column, nor Moodle's grading worksheet, "
        'with its "Participant 12" column.'
    )


def _canvas(
    sheet: Sheet, header: int, ids: int, assignment: str, wanted: str | None, others: Sequence[str]
) -> Layout:
    titles = [title.strip() for title in sheet.rows[header]]
    graded = [column for column, title in enumerate(titles) if _CANVAS_ID.search(title)]
    if wanted is not None:
        column = _named(titles, wanted)
    else:
        column = _the_one(_likeliest(titles, graded, assignment, others), titles, graded)
    below = range(header + 1, len(sheet.rows))
    students = {row: _id(sheet, row, ids) for row in below if sheet.cell(row, ids)}
    rest = [row for row in below if row not in students and is_number(sheet.cell(row, column))]
    points = _points_possible(sheet, rest, column, students)
    return Layout(titles[column], column, students, dict.fromkeys(students, points), header, ids)


def _points_possible(sheet: Sheet, rows: list[int], column: int, students: dict[int, str]) -> str:
    """Of the rows with a number but no id, Canvas's own: in any language, and wherever a sort put it."""
    labels = {row: next(cell for cell in sheet.rows[row] if cell.strip()) for row in rows}
    named = [row for row in rows if "points possible" in labels[row].casefold()]
    rows = [row for row in rows if not _STATISTIC.search(labels[row])]
    above = [row for row in rows if row < min(students, default=0)]
    is_empty = not any(sheet.cell(row, column) for row in students)  # so the row is no statistic
    likely = [row for row in rows if is_empty or any(map(_POSSIBLE.search, sheet.rows[row]))]
    found = {sheet.cell(row, column) for row in named[:1] or above[:1] or likely}
    if rows and len(found) != 1:
        raise CourseError(
            f"Row {rows[0] + 1} has a number but no ID. If it holds the points possible, move it to "
            "just below the titles; if not, delete it."
        )
    return found.pop() if found else ""


def _id(sheet: Sheet, row: int, column: int) -> str:
    text = sheet.cell(row, column)
    if re.fullmatch(r"[0-9]([.,][0-9]+)?E\+[0-9]+", text, re.IGNORECASE):
        raise CourseError(
            f"A spreadsheet has rounded the ID in row {row + 1} to {text}. Download the file again."
        )
    return text.removesuffix(".0")


def _likeliest(
    titles: list[str], graded: list[int], assignment: str, others: Sequence[str]
) -> list[int]:
    """The columns whose title is most like the assignment, of those that are not more like another."""
    likeness = {column: _likeness(titles[column], assignment) for column in graded}
    free = [
        c for c in graded if all(_likeness(titles[c], other) <= likeness[c] for other in others)
    ]
    if graded and not free:
        raise CourseError(
            f"The file has no column for {assignment}, only for other assignments: "
            f"{_listed(titles, graded)}. To fill one of those all the same, add --column TITLE."
        )
    return [column for column in free if likeness[column] == max(likeness[c] for c in free)]


def _likeness(title: str, assignment: str) -> int:
    """3 for the assignment's name, 2 for its topic, 1 for its chapter's number, and else 0."""
    number, topic = re.findall("^([0-9]*)(.*)", _squeezed(assignment))[0]
    if _squeezed(title) == number + topic:
        return 3
    if topic and topic in _squeezed(title):
        return 2
    chapter = re.match(r"(?:.*\bch(?:ap(?:ter)?)?\W*|(?=0))([0-9]{1,2})(?![0-9])", title, re.I)
    return int(bool(number and chapter and int(chapter[1]) == int(number)))


def _moodle(sheet: Sheet, header: int, ids: int, wanted: str | None) -> Layout:
    titles = [title.strip() for title in sheet.rows[header]]
    names = [title.casefold() for title in titles]
    found = {row: _PARTICIPANT.fullmatch(sheet.cell(row, ids)) for row in range(len(sheet.rows))}
    students = {row: match[1] for row, match in found.items() if match and row > header}

    def values(column: int) -> set[str]:
        return {sheet.cell(row, column) for row in students}

    def is_maximum(column: int) -> bool:
        return len(values(column)) == 1 and is_number(*values(column))

    def is_scale(column: int) -> bool:
        """Its grades are listed a line each, alike in every row."""
        return len(values(column)) == 1 and bool(re.search("[\r\n]", values(column).pop()))

    if wanted is not None:
        column = _named(titles, wanted)
    elif "grade" in names:
        column = names.index("grade")
    else:  # translated: the grade comes just before the maximum, which is the same in every row
        columns = range(ids + 1, len(titles))
        before = [c for c in columns if is_maximum(c + 1) and all(map(is_number, values(c) - {""}))]
        column = _the_one(before or [c for c in columns if is_scale(c + 1)], titles, list(columns))
    maximum = names.index("maximum grade") if "maximum grade" in names else column + 1
    has_maximum = "maximum grade" in names or is_maximum(maximum)
    points = {row: sheet.cell(row, maximum) if has_maximum else "" for row in students}
    return Layout(titles[column], column, students, points, header, ids, True, is_scale(column + 1))


def _squeezed(title: str) -> str:
    return re.sub(r"[\W_]", "", _CANVAS_ID.sub("", title)).casefold()


def _named(titles: list[str], wanted: str) -> int:
    columns = [column for column, title in enumerate(titles) if title]
    exact = [c for c in columns if titles[c].casefold() == wanted.strip().casefold()]
    near = [c for c in columns if _squeezed(titles[c]) == _squeezed(wanted)]
    if not exact and not near:
        raise CourseError(f"No column is called {wanted!r}. There are: {_listed(titles, columns)}")
    return _the_one(exact or near, titles, columns)


def _the_one(found: list[int], titles: list[str], others: list[int]) -> int:
    if len(found) != 1:
        choices = _listed(titles, found or others or list(range(len(titles))))
        raise CourseError(f"Say which column to fill, with --column TITLE: {choices}")
    return found[0]


def _listed(titles: list[str], columns: list[int]) -> str:
    return ", ".join(repr(titles[column]) for column in columns[:40])
