"""What one submission may use."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from typing import Any

import psutil

from autograder.folder import CONFIG_FILE, CourseError

MB = 2**20


@dataclass(frozen=True)
class Limits:
    """Each is set as `c.CourseGrade.<name>`, except that `cell_seconds` is `c.Execute.timeout`."""

    cell_seconds: float = 90
    notebook_seconds: float = 1200
    memory_mb: float = 1024
    output_kb: float = 500
    processes: float = 32
    file_mb: float = 64
    submission_mb: float = 50
    archive_mb: float = 5000
    gradebook_wait_seconds: float = 30
    require_sandbox: bool = False

    @classmethod
    def from_config(cls, config: Mapping[str, Any], timeout: float | None = 30) -> "Limits":
        given = dict(config.get("CourseGrade", {}))
        known = [field.name for field in fields(cls) if field.name != "cell_seconds"]
        for name, value in given.items():
            if name not in known:
                raise CourseError(
                    f"{CONFIG_FILE}: c.CourseGrade has no {name}. It has: {', '.join(known)}"
                )
            if name == "require_sandbox":
                if not isinstance(value, bool):
                    raise CourseError(f"{CONFIG_FILE}: c.CourseGrade.{name} must be True or False.")
            elif not isinstance(value, int | float) or not 0 < value < 1e6:
                raise CourseError(
                    f"{CONFIG_FILE}: c.CourseGrade.{name} must be a number above 0 and below a million."
                )
        if timeout is None or timeout <= 0:  # nbgrader's "no limit"
            timeout = given.get("notebook_seconds", cls.notebook_seconds)
        return cls(cell_seconds=timeout, **given)

    @property
    def on_marks(self) -> list[float]:
        """Those that can decide a mark."""
        return [*map(float, [self.cell_seconds, self.memory_mb, self.processes, self.file_mb])]

    @property
    def out_of_time(self) -> str:
        return f"It ran for more than {self.cell_seconds:g} seconds. Is there an endless loop?"

    @property
    def out_of_memory(self) -> str:
        return f"It needed more than {self.memory_mb:g} MB of memory."

    def exceeded_by(self, processes: list[psutil.Process], baseline: int) -> str:
        """A sentence if the processes are too many or too large. Each began with `baseline` bytes."""
        if len(processes) > self.processes:
            return f"It started more than {self.processes:g} processes."
        grown = 0
        for process in processes:
            with suppress(psutil.Error):
                grown += max(0, process.memory_info().rss - baseline)
        return self.out_of_memory if grown > self.memory_mb * MB else ""
