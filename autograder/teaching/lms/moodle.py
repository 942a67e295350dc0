"""What Moodle's grading worksheet says of each row: whose it is, and whether Moodle will take a mark.

Its titles are translated, but their order is fixed: identifier, name, identity fields, status, group,
marker, grade, maximum or scale, workflow, "can be changed", the time of the submission, online text,
and the time of the grade.
"""

import re
from collections import defaultdict
from contextlib import suppress

from dateutil.parser import parse

from autograder.grading.standings import Standing
from autograder.teaching.lms.layout import Layout
from autograder.teaching.lms.names import may_be_same, words
from autograder.teaching.lms.sheet import Sheet

_NO = {
    "no",
    "nein",
    "non",
    "não",
    "nee",
    "nej",
    "nei",
    "nie",
    "ne",
    "nem",
    "ei",
    "hayır",
    "нет",
    "否",
    "いいえ",
}
_DRAFT = re.compile(
    r"draft|entwurf|brouillon|borrador|bozza|rascunho|concept|utkast|черновик|草稿|下書き", re.I
)
_COMMENTS = re.compile("feedback|komment|comm?ent|palaute|коммент|コメント|评语")
_TIME = re.compile(r"[0-9][:.][0-9]{2}\b")


class Worksheet:
    def __init__(self, sheet: Sheet, layout: Layout) -> None:
        self._sheet, self._layout = sheet, layout
        self._titles = [title.strip().casefold() for title in sheet.rows[layout.header]]

    def owners(self, handed_in: list[Standing]) -> dict[int, Standing]:
        """Whose work each row stands for.

        A group's work bears the group's name and number, and so goes by the name. A person's goes by
        the number, unless the row bears somebody else's name.
        """
        sheet, rows = self._sheet, self._layout.students
        by_name, by_id = defaultdict(list), defaultdict(list)
        for standing in handed_in:
            by_name[words(standing.name)].append(standing)
            for number in {standing.student, standing.lms_id}:
                by_id[number].append(standing)
        by_name.pop(frozenset(), None)
        first = self._column("full name", self._layout.ids + 1)
        later = range(self._layout.ids + 2, self._layout.column)
        found = (
            c for c in later if c != first and any(words(sheet.cell(r, c)) in by_name for r in rows)
        )
        group = self._column("group", next(found, -1))
        has_names = "full name" in self._titles or any(
            words(sheet.cell(r, first)) in by_name for r in rows
        )
        owners = {}
        for row, number in rows.items():
            matches = by_name.get(words(sheet.cell(row, group)), []) if group >= 0 else []
            if not matches and (has_names or group < 0):
                names = [sheet.cell(row, first), sheet.cell(row, self._layout.ids)]
                matches = [
                    standing
                    for standing in by_id[number]
                    if not has_names or any(may_be_same(standing.name, name) for name in names)
                ]
            if len(matches) == 1:
                owners[row] = matches[0]
        return owners

    def obstacle(self, row: int, is_above_maximum: bool) -> str:
        """Why Moodle would pass over a mark in this row."""
        grade = self._layout.column
        after = [self._sheet.cell(row, column) for column in range(grade + 1, grade + 4)]
        if "grade can be changed" in self._titles:
            after[1:] = [self._cell(row, "grade can be changed")]
        if "scale" in self._titles or (
            self._layout.has_scale and "maximum grade" not in self._titles
        ):
            return "it is graded on a scale, and not in points"
        if _NO & {cell.casefold() for cell in after[1:]}:
            return "the grade is locked, or overridden in the gradebook"
        return "the score is above the maximum" if is_above_maximum else ""

    def remarks(self, row: int, downloaded: float | None) -> list[str]:
        """What is worth knowing about a row that is filled."""
        cells, grade, remarks = self._sheet.rows[row], self._layout.column, []
        status = (
            [self._cell(row, "status")]
            if "status" in self._titles
            else cells[self._layout.ids + 1 : grade]
        )
        if any(_DRAFT.match(cell.strip()) for cell in status):
            remarks.append("Filled, but Moodle has it as a draft that was never submitted")
        submitted, graded = self._times(row)
        if _TIME.search(graded):
            remarks.append(
                "Graded in Moodle before. Moodle skips the row if that grade has changed since the "
                "download, or if it can't read the date, unless you allow updating newer records"
            )
        with suppress(ValueError, OverflowError):  # a translated date
            if downloaded and _TIME.search(submitted) and parse(submitted).timestamp() > downloaded:
                remarks.append("Filled, but the work has changed since your zip was downloaded")
        return remarks

    def handed_in_at(self, row: int) -> str:
        """As Moodle wrote it; empty if there is no such time."""
        submitted = self._times(row)[0]
        return submitted if re.search("[0-9]", submitted) else ""

    def email(self, row: int) -> str:
        cells = self._sheet.rows[row][: self._layout.column]
        return next(
            (cell.strip().lower() for cell in cells if re.fullmatch(r"\s*\S+@\S+\s*", cell)), ""
        )

    @property
    def comments(self) -> int | None:
        """The column of feedback comments, which Moodle has only if they are switched on."""
        later = range(self._layout.column + 2, len(self._titles))
        return next((c for c in later[::-1] if _COMMENTS.search(self._titles[c])), None)

    def _times(self, row: int) -> tuple[str, str]:
        """Of the submission, and of the grade."""
        if "last modified (submission)" in self._titles:
            return self._cell(row, "last modified (submission)"), self._cell(
                row, "last modified (grade)"
            )
        cells = self._sheet.rows[row][self._layout.column + 2 :]
        times = [c for c in cells if c.strip() == "-" or (len(c) < 60 and _TIME.search(c))]
        submitted, graded = [*times, "", ""][:2]
        return submitted, graded

    def _column(self, title: str, otherwise: int) -> int:
        return self._titles.index(title) if title in self._titles else otherwise

    def _cell(self, row: int, title: str) -> str:
        return self._sheet.cell(row, self._titles.index(title)) if title in self._titles else ""
