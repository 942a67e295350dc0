"""How each practice problem went at its first check. The record stays in the work folder.

A saved paper can't tell: by then its wrong answers have usually been mended.
"""

import re
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from autograder.folder import enclosing_work

RECORD = ".first-tries.txt"
_LINE = re.compile(r"^([0-9]+) (\w+) (right|wrong) ([0-9]+\.[0-9]+)$", re.M)


class Try(NamedTuple):
    passed: bool
    when: float


def first_tries(work: Path) -> dict[tuple[int, str], Try]:
    """By the paper's number and the problem's name. A damaged line is passed over."""
    path = work / RECORD
    lines = _LINE.findall(path.read_text("utf-8", "replace")) if path.is_file() else []
    return {
        (int(paper), name): Try(verdict == "right", float(when))
        for paper, name, verdict, when in reversed(lines)
    }


def note_try(paper: int, name: str, passed: bool) -> None:
    """Record a verdict, if it is the problem's first and we are in a work folder."""
    with suppress(OSError):  # a check must work in a folder that can't be written to
        if (work := enclosing_work()) and (paper, name) not in first_tries(work):
            with (work / RECORD).open("a", encoding="utf-8") as record:
                record.write(f"{paper} {name} {'right' if passed else 'wrong'} {time.time():f}\n")
