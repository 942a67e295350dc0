"""Read the zip of all submissions that Canvas or Moodle gives."""

import re
import unicodedata
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from autograder.folder import CourseError
from autograder.grading.submission import TIMESTAMP, is_litter
from autograder.running.limits import MB, Limits

MOST_ENTRIES = 50_000
_NAME_BYTES = 200  # file systems allow 255
_UTF8_FLAG = 0x800
_FOLDERS = r"(?:[^/]*/)*?"  # someone may have unpacked the download and zipped its folder
_NAMINGS = [
    re.compile(_FOLDERS + pattern, re.IGNORECASE)
    for pattern in (
        r"(?P<name>[^/]*?)(?:_(?P<id>[0-9]+))?_(?P<moodle>assignsubmission)_[a-z]+(?:_?/|_)(?P<file>.+)",
        r"(?P<late>late_)?anon_(?P<id>[a-z0-9]+)_(?:(?P<upload>[0-9]+)_)?(?P<file>[^/]+)",
        r"(?P<name>[^/]*?)(?P<late>_late)?_(?P<id>[0-9]+)_(?P<upload>[0-9]+)_(?P<file>[^/]+)",
        r"(?P<name>[^/]*?)(?P<late>_late)?_(?P<id>[0-9]+)_(?P<file>(?:text|link)\.html)",
    )
]


@dataclass
class HandIn:
    """One student's part of the zip, with each file by the name that they gave it.

    `age` is greater for a later download: Canvas's number for the upload, or else the files' date.
    """

    name: str = ""
    from_moodle: bool = False
    anonymous: bool = False
    late: bool = False
    reply_to: str = ""
    age: list[int] = field(default_factory=list)
    files: dict[str, zipfile.ZipInfo] = field(default_factory=dict)


def sort_out(
    archive: zipfile.ZipFile, ignore: Sequence[str], limits: Limits
) -> tuple[dict[str, HandIn], list[str]]:
    """The files by student id, and the names that fit no student. Unpacks nothing."""
    entries = archive.infolist()
    _refuse_oversize(entries, limits)
    matches, strays = [], []
    for entry in entries:
        path = _name_of(entry).replace("\\", "/")
        _refuse_escape(path, entry)
        if path.endswith("/") or any(is_litter(part, ignore) for part in path.split("/")):
            continue
        if match := next(filter(None, (naming.fullmatch(path) for naming in _NAMINGS)), None):
            _refuse_escape(match["file"], entry)
            matches.append((match.groupdict(), entry))
        else:
            strays.append(path)
    hand_ins: dict[str, HandIn] = {}
    for parts, entry in sorted(matches, key=lambda m: (m[0].get("upload") or "").zfill(20))[::-1]:
        new = HandIn(parts.get("name", ""), "moodle" in parts, "name" not in parts)
        hand_in = hand_ins.setdefault(parts["id"] or "0", new)  # Moodle's default group has no id
        hand_in.age = max(hand_in.age, [int((parts.get("upload") or "0")[:20]), *entry.date_time])
        if not hand_in.reply_to:
            hand_in.reply_to = _reply_to(parts)
        hand_in.late |= bool(parts.get("late"))
        hand_in.files[_free_name(parts["file"], hand_in)] = entry
    return hand_ins, strays


def _reply_to(parts: dict[str, Any]) -> str:
    """The name that the LMS's bulk upload takes for this student's feedback.

    Both systems split it at `_`. Canvas then takes the first two numbers for the user and the upload.
    """
    name = re.sub(r"[^\w ]|[_0-9]", "", parts.get("name") or "").strip()[:60] or "student"
    if "moodle" in parts:
        return f"{name}_{parts['id'] or 0}_assignsubmission_file/feedback.html"
    who = name if "name" in parts else "anon"
    return f"{who}_{parts['id']}_{parts['upload']}_feedback.html" if parts.get("upload") else ""


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Many tools write UTF-8 without the flag that says so, and Python then reads code page 437."""
    name = entry.filename
    if not entry.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name)


def _shortened(part: str) -> str:
    """The middle goes, so that the ending stays."""
    if len(part.encode()) <= _NAME_BYTES:
        return part
    return part.encode()[: _NAME_BYTES - 80].decode(errors="ignore") + "~" + part[-16:]


def _free_name(name: str, hand_in: HandIn) -> str:
    """The latest upload keeps its name. No upload may pose as nbgrader's record of the time."""
    path = PurePosixPath(*map(_shortened, re.sub(r'[\x00-\x1f<>:"|?*]', "_", name).split("/")))
    taken = {name.casefold() for name in [*hand_in.files, TIMESTAMP]}
    while str(path).casefold() in taken:
        path = path.with_stem(f"{path.stem}-earlier")
    return str(path)


def _refuse_escape(path: str, entry: zipfile.ZipInfo) -> None:
    if re.match(r"/|[A-Za-z]:/", path) or ".." in path.split("/") or not path.strip("./"):
        if path.endswith("./") and ".." not in path:  # the entry that some tools make for the top
            return
        raise CourseError(f"The zip has a path that leaves its folder: {entry.filename!r}")


def _refuse_oversize(entries: list[zipfile.ZipInfo], limits: Limits) -> None:
    """Python's zipfile never unpacks more than an entry declares, so these sizes bind."""
    if len(entries) > MOST_ENTRIES:
        raise CourseError(f"The zip has more than {MOST_ENTRIES:,} files.")
    if sum(entry.file_size for entry in entries) > limits.archive_mb * MB:
        raise CourseError(
            f"The zip unpacks to more than {limits.archive_mb:g} MB (c.CourseGrade.archive_mb)."
        )
    for entry in entries:
        if entry.file_size > 4 * limits.submission_mb * MB:
            raise CourseError(
                f"{entry.filename!r} unpacks to more than {4 * limits.submission_mb:g} MB "
                "(four times c.CourseGrade.submission_mb)."
            )
