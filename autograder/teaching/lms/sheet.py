"""A CSV file in which some cells can be changed while every other byte stays as it was."""

import csv
import io
import json
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from autograder.folder import CourseError

MOST_MB = 50
_SEPARATORS = ",;\t|"


class Sheet:
    """`rows` holds the cells' text. Bytes that aren't UTF-8 pass through untouched."""

    def __init__(self, path: Path, titles: Sequence[str] = ()) -> None:
        """If the `titles` are known, the separator is the one that sets them apart."""
        self._titles = {*titles}
        if path.stat().st_size > MOST_MB * 2**20:
            raise CourseError(f"{path} is larger than {MOST_MB} MB, so it is no grade file.")
        data = path.read_bytes()
        csv.field_size_limit(MOST_MB * 2**20)  # Moodle puts a whole online text in one cell
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise CourseError(f"{path} is a workbook or a zip. Save the grade file as CSV.")
        self._encoding = json.detect_encoding(data)  # from the byte-order mark, if there is one
        try:
            text = data.decode(self._encoding, "surrogateescape")
            self._lines = io.StringIO(text, newline="").readlines()
            self.separator = max(_SEPARATORS, key=self._columns_with)
            self._read()
        except (csv.Error, UnicodeError) as error:
            raise CourseError(f"{path} can't be read as CSV: {error}") from error
        if not any(cell.strip() for row in self.rows for cell in row):
            raise CourseError(f"{path} is empty.")

    def _columns_with(self, separator: str) -> tuple[bool, int]:
        """The most cells in a row that the next row with any text has just as many of."""
        rows = [*csv.reader(self._lines[:200], delimiter=separator)]
        has_titles = any(self._titles <= {cell.strip().casefold() for cell in row} for row in rows)
        widths = [len(row) for row in rows if "".join(row).strip(' \t"' + _SEPARATORS)]
        return has_titles, max((min(pair) for pair in zip(widths, widths[1:])), default=0)

    def _read(self) -> None:
        reader, start = csv.reader(self._lines, delimiter=self.separator, strict=True), 0
        self.rows: list[list[str]] = []
        self._records: list[str] = []
        try:
            for row in reader:
                self.rows.append(row)
                self._records.append("".join(self._lines[start : reader.line_num]))
                start = reader.line_num
        except csv.Error as error:
            raise csv.Error(f"a quotation mark is out of place from line {start + 1} on") from error

    def cell(self, row: int, column: int) -> str:
        """Trimmed, and with full-width digits made plain."""
        cells = self.rows[row]
        return unicodedata.normalize("NFKC", cells[column]).strip() if column < len(cells) else ""

    def set(self, row: int, column: int, text: str) -> None:
        """The cell keeps its quotes, if it had any."""
        cells, record = self.rows[row], self._records[row]
        if (missing := column + 1 - len(cells)) > 0:
            body = record.rstrip("\r\n")
            record = body + self.separator * missing + record[len(body) :]
            cells += [""] * missing
        end = -1
        for value in cells[: column + 1]:
            start = end + 1
            quoted = record.startswith('"', start)
            end = start + len(value) + (2 + value.count('"')) * quoted
        needs_quotes = quoted or any(sign in text for sign in f'{self.separator}"\r\n')
        written = '"{}"'.format(text.replace('"', '""')) if needs_quotes else text
        cells[column], self._records[row] = text, record[:start] + written + record[end:]

    def to_bytes(self) -> bytes:
        return "".join(self._records).encode(self._encoding, "surrogateescape")
