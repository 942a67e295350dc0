"""Write the marks into the instructor's grade file, and name each row that doesn't get one."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from html import escape
from pathlib import Path

from autograder.folder import CourseError
from autograder.grading.standings import ABSENT, Standing, Standings
from autograder.teaching.lms.exporting import listed
from autograder.teaching.lms.layout import Layout, find_layout
from autograder.teaching.lms.moodle import Worksheet
from autograder.teaching.lms.numbers import is_number, value
from autograder.teaching.lms.sheet import Sheet

ANONYMOUS = (
    "Canvas's gradebook file has no anonymous ids. To fill it, turn anonymous grading off, download "
    "the submissions again and import those; or else type the scores of `course export` into SpeedGrader."
)
_OURS = "Marks:"  # begins each comment that we write
_UNTIMED = "No late penalty, since no time is known; import again with --times FILE"
_MOST_POINTS = 10_000  # the highest maximum that Moodle can be set to allow


def fill(
    path: Path,
    class_: Standings,
    assignment: str,
    column: str | None,
    others: Sequence[str] = (),
    downloaded: Mapping[str, float] | None = None,
    comment_on: Callable[[Standing], str] | None = None,
    is_untimed: Callable[[str], bool] = lambda student: False,
) -> tuple[bytes, list[str]]:
    """The grade file with the scores in it, and what the instructor should know about that.

    `others` are the course's assignments, and `downloaded` has the time of each student's download.
    `is_untimed` tells of work whose lateness would cost marks, but whose time is not known.
    """
    sheet = Sheet(path)
    layout = find_layout(sheet, assignment, column, others)
    handed_in = [s for s in class_.students if s.status != ABSENT]
    worksheet = Worksheet(sheet, layout) if layout.is_moodle else None
    owners = worksheet.owners(handed_in) if worksheet else _by_id(layout, handed_in)
    if handed_in and not owners:
        is_anonymous = not worksheet and not any(s.name for s in handed_in)
        advice = (
            f"If the download was anonymous: {ANONYMOUS}"
            if is_anonymous
            else "Is it of this assignment?"
        )
        raise CourseError(
            f"None of the ids in {path} is that of a student who handed in work. {advice}"
        )
    mark, filled = _decimal_mark(sheet, layout), 0
    events: dict[str, list[str]] = defaultdict(list)
    matched = {owner.student for owner in owners.values()}
    events["Unmatched: handed in, but not in the file"] = [
        s.student for s in handed_in if s.student not in matched
    ]
    strangers = {s.lms_id or s.student for s in handed_in if s.student not in matched}
    for row, student in layout.students.items():
        before, owner = sheet.cell(row, layout.column), owners.get(row)
        if owner is None and student in strangers:
            events["Left alone, since the work with this number bears another name"].append(student)
            continue
        if owner is None or owner.score is None:
            events["In the file with no score here, so left alone"].append(student)
            continue
        if obstacle := worksheet and worksheet.obstacle(row, owner.score > class_.max_score):
            events[f"Not filled, since Moodle would skip it: {obstacle}"].append(student)
        elif before not in ("", "-") and not is_number(before):
            events["Left alone, since the cell holds text such as EX"].append(student)
        else:
            possible = _points(sheet, layout, row) or class_.max_score
            score = round(owner.score * possible / (class_.max_score or 1), 2)
            if is_number(before) and value(before) != score:
                events["An earlier mark in the file is replaced"].append(f"{student} ({before})")
            when = (downloaded or {}).get(owner.student)
            for remark in worksheet.remarks(row, when) if worksheet else []:
                events[remark].append(student)
            sheet.set(row, layout.column, f"{score:.2f}".replace(".", mark))
            filled += 1
            if worksheet and worksheet.handed_in_at(row) and is_untimed(owner.student):
                events[_UNTIMED].append(student)
            if worksheet and comment_on and (at := worksheet.comments) is not None:
                if sheet.cell(row, at) and not sheet.cell(row, at).startswith(_OURS):
                    events["Its comment in the file is kept"].append(student)
                else:
                    sheet.set(row, at, _as_html(f"{_OURS} {comment_on(owner)}"))
    possible_points = sorted({p for p in layout.points.values() if is_number(p) and value(p)})
    scale = f"scaled to {' or '.join(possible_points)}" if possible_points else "not scaled"
    report = f"Filled {filled} of {len(layout.students)} cells under {layout.title!r}, "
    return sheet.to_bytes(), [f"{report}out of {class_.max_score:g} and {scale}.", *listed(events)]


def _as_html(text: str) -> str:
    """Moodle shows the cell as HTML. In ASCII, it fits a file in any encoding."""
    return (
        escape(text, quote=False)
        .replace("\n", "<br>")
        .encode("ascii", "xmlcharrefreplace")
        .decode()
    )


def _by_id(layout: Layout, handed_in: list[Standing]) -> dict[int, Standing]:
    by_id = {s.lms_id: s for s in handed_in} | {s.student: s for s in handed_in}
    return {row: by_id[student] for row, student in layout.students.items() if student in by_id}


def _decimal_mark(sheet: Sheet, layout: Layout) -> str:
    """The one that the file's own numbers use; with none to go by, the separator's companion."""
    cells = [*layout.points.values(), *(sheet.cell(row, layout.column) for row in layout.students)]
    cells += [cell.strip() for row in layout.students for cell in sheet.rows[row]]
    marks = (re.findall("[.,]", cell)[-1:] for cell in cells if is_number(cell))
    return next(filter(None, marks), ["," if sheet.separator == ";" else "."])[0]


def _points(sheet: Sheet, layout: Layout, row: int) -> float:
    """The points possible, or 0 if the file gives none."""
    text = layout.points[row]
    if not any(layout.points.values()):
        return 0
    if not is_number(text):
        raise CourseError(f"The points possible for row {row + 1}, {text!r}, are not a number.")
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        is_decimal = layout.is_moodle or (
            sheet.separator == "," and "." in text
        )  # as the LMS writes it
        if not is_decimal and 1000 * value(text) < _MOST_POINTS:
            raise CourseError(
                f"The points possible for row {row + 1}, {text}, can be read in two ways. "
                "Write them with two decimals, or none."
            )
    return value(text)
