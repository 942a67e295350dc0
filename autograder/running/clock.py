"""Time a cell by the time that it was given, so that a busy or paused machine costs no marks."""

import time
from collections.abc import Sequence
from contextlib import suppress

import psutil

TICK = 0.2  # seconds between two looks
_HELD_UP = {psutil.STATUS_RUNNING, psutil.STATUS_STOPPED, psutil.STATUS_DISK_SLEEP}


class Clock:
    """`used` counts computing and sleeping, and not the wait for a core, a disk or a resume.

    `watched` counts all the time for which the grader itself was awake.
    """

    def __init__(self) -> None:
        self.used = self.watched = 0.0
        self._last = time.monotonic()
        self._cpu: dict[int, float] = {}

    def look(self, processes: Sequence[psutil.Process]) -> None:
        now = time.monotonic()
        elapsed, self._last = now - self._last, now
        cpu, asleep = {}, True
        for process in processes:
            with suppress(psutil.Error), process.oneshot():
                cpu[process.pid] = sum(process.cpu_times()[:2])
                asleep &= process.status() not in _HELD_UP
        computed = sum(total - self._cpu.get(pid, total) for pid, total in cpu.items())
        awake = min(elapsed, 2 * TICK)
        # Windows calls every process running, so there sleep can't be told from waiting.
        self.used += awake if asleep or psutil.WINDOWS else min(computed, elapsed)
        self.watched += awake
        self._cpu = cpu
