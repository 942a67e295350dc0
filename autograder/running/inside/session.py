"""One notebook's process. It reads a line of JSON for each cell, runs it, and answers in a line."""

import ast
import json
import os
import random
import signal
import sys
import traceback
import warnings
from base64 import b64decode
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import IO, Any

import numpy as np
import psutil

from autograder.notebook.calls import CheckFailed
from autograder.notebook.rules import SEED_VARIABLE
from autograder.running.inside.capture import OUTPUTS, Stream, new_shell, to_json
from autograder.running.inside.pristine import Pristine


class Session:
    """Made before any student code runs, so it knows how things ought to be."""

    def __init__(self) -> None:
        self.shell = new_shell()
        self.pristine = Pristine()
        self.given: dict[str, Any] = {}  # the functions and modules from the instructor's cells
        self.set_up: set[str] = set()
        self.timed_out = False
        self.baseline = psutil.Process().memory_info().rss

    def serve(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        opening = json.loads(requests.readline())
        for name, content in opening["files"].items():
            with suppress(OSError):  # a student's file whose name this system can't hold
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                Path(name).write_bytes(b64decode(content))
        sys.path.append(os.getcwd())
        random.seed(0)  # so that a regrade gives the same marks
        np.random.seed(0)  # noqa: NPY002
        process = psutil.Process()
        for line in requests:
            request = json.loads(line)
            outputs = self._run(request, opening["variables"])
            if os.getpid() != process.pid:  # the cell forked, and this is the copy
                os._exit(0)
            reply = {
                "number": request["number"],
                "outputs": outputs,
                "timed_out": self.timed_out,
                "grown": process.memory_info().rss - self.baseline,
            }
            replies.write(to_json(reply).encode() + b"\n")
            replies.flush()

    def _run(self, request: dict[str, Any], variables: dict[str, str]) -> list[dict[str, Any]]:
        role, source = request["role"], request["source"]
        if role == "student":
            self.pristine.hide_answers()
        else:
            self.pristine.restore()
        self.shell.goes_on = role == "student"
        os.environ.pop(SEED_VARIABLE, None)
        os.environ.update(variables)
        sys.stdout, sys.stderr = Stream("stdout"), Stream("stderr")
        OUTPUTS.begin(request["room"])
        self.timed_out = False
        before = dict(self.shell.user_ns)
        try:
            self._allow_interrupt(True)
            if role == "check":
                self._check(source)
            else:
                self.shell.run_cell(source, store_history=True)
            self._allow_interrupt(False)
        except BaseException as error:
            self._allow_interrupt(False)
            self._report(error)
        if role == "setup" and source not in self.set_up:  # the first run is the untouched one
            self.set_up.add(source)
            self.pristine.accept_exercises()
            self.given |= {
                name: value
                for name, value in self.shell.user_ns.items()
                if value is not before.get(name) and (callable(value) or type(value) is ModuleType)
            }
        outputs = OUTPUTS.take()
        if role == "check":  # nbgrader gives no marks to a check that has written to stderr
            return [
                output | {"name": "stdout"} if "name" in output else output for output in outputs
            ]
        return outputs

    def _check(self, source: str) -> None:
        """Run a check outside IPython's hooks, with the names that the instructor's cells gave."""
        scope = self.shell.user_ns | self.given
        try:
            tree = ast.parse(source)
        except SyntaxError:
            tree = ast.parse(self.shell.transform_cell(source))
        last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
        try:
            with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
                exec(compile(tree, "<check>", "exec"), scope)
                if isinstance(last, ast.Expr):
                    value = eval(compile(ast.Expression(last.value), "<check>", "eval"), scope)
                    if value is not None:  # nbgrader reads a last value as partial credit
                        OUTPUTS.room = max(OUTPUTS.room, 1000)
                        OUTPUTS.show("execute_result", {"text/plain": repr(value)[:100]}, {})
        finally:
            self.shell.user_ns.update({n: v for n, v in scope.items() if n not in self.given})

    def _report(self, error: BaseException) -> None:
        if isinstance(error, CheckFailed):
            lines = error._render_traceback_()
        else:
            frames = traceback.extract_tb(error.__traceback__)
            theirs = [frame for frame in frames if frame.filename != __file__]
            lines = traceback.format_list(theirs) + traceback.format_exception_only(error)
        OUTPUTS.fail(type(error).__name__, str(error), lines)

    def _allow_interrupt(self, allowed: bool) -> None:
        """The grader keeps the time, and sends SIGALRM when the cell has used it."""

        def ring(*_: object) -> None:
            self.timed_out = True
            raise KeyboardInterrupt

        if sys.platform != "win32":
            signal.signal(signal.SIGALRM, ring if allowed else signal.SIG_IGN)


def main() -> None:
    """Serve one notebook over standard input and output, where there is no fork."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    silence()
    Session().serve(requests, replies)


def silence() -> None:
    """Cut the standard streams, so that nothing below Python can reach the grader's."""
    for descriptor in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
