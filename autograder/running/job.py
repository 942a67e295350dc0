"""Run a notebook's cells in order. After a cell that ends the process, carry on in a new one."""

import json
import threading
from base64 import b64encode
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from autograder.folder import CourseError
from autograder.notebook.rules import grader_variables
from autograder.running import sandbox
from autograder.running.clock import TICK, Clock
from autograder.running.hosts import Host, Setting
from autograder.running.limits import MB

STOPPED = "CellStopped"  # the `ename` of the error that a stopped cell is given
_GRACE_SECONDS = 3  # between the interrupt and the kill
_REPLAY_SECONDS = 2  # for a cell that has run out of time once: enough to define its names again
_START_SECONDS = 120  # for a new Python's imports
_PATIENCE = 10  # times its limit that a cell may be kept waiting by the machine
_STARVED = "the machine was too busy, or paused, to run it in time: run course grade again"
_CRASHED = "It ended the Python process, by a crash or by an exit."

CellOutputs = list[dict[str, Any]]


@dataclass(frozen=True)
class Step:
    """One cell to run. `cell` is its index in the notebook, or None if its output isn't wanted.

    A `second_chance` runs only if the same cell has failed, and counts only if it passes.
    """

    cell: int | None
    role: Literal["student", "setup", "check"]
    source: str
    second_chance: bool = False


@dataclass(frozen=True)
class Job:
    """All that a machine needs to run one submission. It refers to no file.

    `seed` is the grader's, and None where the work is not being graded.
    """

    steps: list[Step]
    files: dict[str, bytes]
    seed: int | None
    setting: Setting


@dataclass
class Result:
    """Each cell's outputs, by its index. With a `problem`, the notebook didn't run to its end."""

    outputs: dict[int, CellOutputs] = field(default_factory=dict)
    problem: str = ""
    no_sandbox: str = ""
    passed_later: list[int] = field(default_factory=list)  # cells that used a second chance


@dataclass(frozen=True)
class _Reply:
    outputs: CellOutputs
    trouble: str = ""
    usable: bool = True  # whether the process can go on


class _Process:
    """The conversation with one process. Nothing that it says is trusted to be well formed."""

    def __init__(self, host: Host, job: Job) -> None:
        if host.retired:
            raise CancelledError
        self._host, self._limits = host, job.setting.limits
        self._requests, self._replies = host.start()
        files = {name: b64encode(content).decode() for name, content in job.files.items()}
        is_forgiving = job.setting.one_slip_costs_once
        variables = {} if job.seed is None else grader_variables(job.seed, is_forgiving)
        self._unsent = json.dumps({"files": files, "variables": variables}).encode() + b"\n"
        self._number, self._running = 0, True
        self.run(Step(None, "student", ""), _START_SECONDS, 1000)

    def run(self, step: Step, seconds: float, room: int) -> _Reply:
        self._number += 1
        request = {"role": step.role, "source": step.source, "room": room, "number": self._number}
        message, self._unsent = self._unsent + json.dumps(request).encode() + b"\n", b""
        self.clock, done = Clock(), threading.Event()
        watchdog = threading.Thread(target=self._watch, args=[seconds, done])
        watchdog.start()
        try:
            self._requests.write(message)
            self._requests.flush()
            return self._understood(self._replies.readline(12 * room + MB))
        except (OSError, ValueError, TypeError, LookupError, RecursionError):
            if self.clock.used >= seconds:
                cause = self._limits.out_of_time
            else:
                cause = _STARVED if self._is_starved(seconds) else _CRASHED
            return _Reply([], self.stop() or cause, usable=False)
        finally:
            done.set()
            watchdog.join()

    def _watch(self, seconds: float, done: threading.Event) -> None:
        """Interrupt the cell when its time is used, as Jupyter does. If that fails, end the process."""
        interrupted = False
        while not done.wait(TICK):
            self.clock.look(self._host.family())
            if self.clock.used >= seconds + _GRACE_SECONDS or self._is_starved(seconds):
                self._host.cut()
            elif self.clock.used >= seconds and not interrupted:
                interrupted = True
                self._host.interrupt()

    def _is_starved(self, seconds: float) -> bool:
        return self.clock.watched > _PATIENCE * (seconds + _GRACE_SECONDS)

    def _understood(self, line: bytes) -> _Reply:
        reply = json.loads(line, parse_constant=str)
        if reply["number"] != self._number:
            raise ValueError("This answers another cell.")
        outputs = [dict(output) for output in reply["outputs"]]
        if reply["grown"] > self._limits.memory_mb * MB:
            return _Reply(outputs, self._limits.out_of_memory, usable=False)
        if reply["timed_out"]:
            kept = [output for output in outputs if output["output_type"] != "error"]
            return _Reply(kept, self._limits.out_of_time)
        return _Reply(outputs)

    def stop(self) -> str:
        if not self._running:
            return ""
        self._running = False
        cause = self._host.stop()
        for stream in (self._requests, self._replies):
            with suppress(OSError):
                stream.close()
        return cause


def run(host: Host, job: Job) -> Result:
    limits = job.setting.limits
    result = Result(no_sandbox=sandbox.obstacle() if job.setting.contained else "")
    if result.no_sandbox and limits.require_sandbox:
        raise CourseError(
            f"No sandbox, and c.CourseGrade.require_sandbox is set: {result.no_sandbox}."
        )
    cell_room = int(1000 * limits.output_kb)
    room_left, seconds_left = 20 * cell_room, limits.notebook_seconds
    process = _Process(host, job)
    pending = [(step, limits.cell_seconds) for step in job.steps]
    replayable: list[tuple[Step, float]] = []
    crashed: set[Step] = set()
    try:
        while pending:
            if seconds_left < 0:
                problem = f"the notebook ran for more than {limits.notebook_seconds:g} seconds"
                return replace(result, problem=problem)
            step, seconds = pending.pop(0)
            if step.second_chance and not _errors(result.outputs.get(step.cell or 0, [])):
                continue
            room = max(cell_room, 50_000) if step.role == "check" else min(cell_room, room_left)
            reply = process.run(step, seconds, max(room, 1000))
            seconds_left -= process.clock.used
            if reply.trouble == _STARVED:
                return replace(result, problem=_STARVED)
            if reply.trouble == _CRASHED and step not in crashed:  # the system may have killed it
                crashed.add(step)
                pending.insert(0, (step, seconds))
            else:
                outputs = reply.outputs + _stopped(reply.trouble)
                errors = _errors(outputs)
                if errors and step is job.steps[0] and step.role == "setup":  # no student's doing
                    return replace(result, problem=f"the course's setup cell failed: {errors[0]}")
                if step.cell is not None and not (step.second_chance and errors):
                    result.outputs[step.cell] = outputs
                    room_left -= len(str(reply.outputs))
                    if step.second_chance:
                        result.passed_later.append(step.cell)
            if not reply.usable or (reply.trouble and step.role == "check"):
                process.stop()
                process, pending, replayable = _Process(host, job), replayable + pending, []
            elif step.role != "check":
                again = min(seconds, _REPLAY_SECONDS) if reply.trouble else seconds
                replayable.append((replace(step, cell=None), again))
    finally:
        process.stop()
    return result


def _errors(outputs: CellOutputs) -> list[str]:
    return [output["evalue"] for output in outputs if "evalue" in output]


def _stopped(trouble: str) -> CellOutputs:
    text = f"This cell was stopped. {trouble}"
    error = {"output_type": "error", "ename": STOPPED, "evalue": text, "traceback": [text]}
    return [error] if trouble else []
