"""A process with the imports loaded, which forks one copy for each notebook and clears up after it.

It never reads a student's code or output. In the sandbox it is process 1, which the others can
neither signal nor, once it is marked undumpable, inspect.
"""

import ctypes
import gc
import json
import os
import pkgutil
import resource
import select
import shutil
import signal
import socket
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

import psutil

import course_lib
from autograder.running.inside.session import Session, silence
from autograder.running.limits import MB, Limits
from autograder.running.sandbox import WRITABLE
from course_lib import datasets

_SET_DUMPABLE, _SET_CHILD_SUBREAPER = 4, 36
_WATCH_SECONDS = 0.05
_SANDBOXED = os.getpid() == 1


def main() -> None:
    control, limits = socket.socket(fileno=int(sys.argv[1])), Limits(**json.loads(sys.argv[2]))
    folders = [Path(folder) for folder in (WRITABLE if _SANDBOXED else [os.getcwd()])]
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGALRM, signal.SIG_IGN)  # the grader's interrupt is for the notebook
    _prctl(_SET_DUMPABLE, 0)
    _prctl(_SET_CHILD_SUBREAPER, 1)
    session = warm_session()
    silence()
    _wipe(folders)
    state = _state(folders)
    control.sendall(b"\n")
    while descriptors := socket.recv_fds(control, 1, 1)[1]:
        child = os.fork()
        if child == 0:
            control.close()
            _become_notebook(session, descriptors[0], limits)
        os.close(descriptors[0])
        cause = _watch(child, control, limits)
        _kill_all(child)
        _wipe(folders)
        clean = _state(folders) == state
        if not control.recv(1):  # the grader's word that it has done with this notebook
            break
        control.sendall(json.dumps({"cause": cause, "clean": clean}).encode() + b"\n")
    os._exit(0)


def warm_session() -> Session:
    for module in pkgutil.walk_packages(course_lib.__path__, "course_lib."):
        import_module(module.name)
    for name in ("sklearn.datasets", "sklearn.model_selection", "autograder.notebook.calls"):
        import_module(name)
    for load in (datasets.digits, datasets.breast_cancer, datasets.diabetes):
        load()  # each is read and split once
    session = Session()
    session.shell.run_cell("pass")
    gc.freeze()  # or else each child's collector would touch, and so copy, every page
    return session


def _prctl(option: int, value: int) -> None:
    ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value), 0, 0, 0)


def _become_notebook(session: Session, descriptor: int, limits: Limits) -> NoReturn:
    try:
        os.setsid()
        _prctl(_SET_DUMPABLE, 1)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        caps = {
            resource.RLIMIT_FSIZE: limits.file_mb * MB,
            resource.RLIMIT_CORE: 0,
        }
        if _SANDBOXED:  # elsewhere it would count all of the instructor's processes
            caps[resource.RLIMIT_NPROC] = 2 * limits.processes + 2
        for kind, cap in caps.items():
            with suppress(ValueError):  # the system's own limit is lower already
                resource.setrlimit(kind, (int(cap), int(cap)))
        channel = socket.socket(fileno=descriptor)
        channel.set_inheritable(False)
        session.serve(channel.makefile("rb"), channel.makefile("wb"))
    finally:
        os._exit(0)


def _watch(child: int, control: socket.socket, limits: Limits) -> str:
    """Wait until the grader speaks, the child ends or a limit is passed; say which limit."""
    zygote = psutil.Process()
    baseline = zygote.memory_info().rss
    while not select.select([control], [], [], _WATCH_SECONDS)[0]:
        if psutil.Process(child).status() == psutil.STATUS_ZOMBIE:
            break
        if cause := limits.exceeded_by(zygote.children(recursive=True), baseline):
            return cause
    return ""


def _kill_all(child: int) -> None:
    with suppress(OSError):
        os.kill(-1 if _SANDBOXED else -child, signal.SIGKILL)
    while descendants := psutil.Process().children(recursive=True):
        for process in descendants:
            with suppress(psutil.Error):
                process.kill()
        with suppress(ChildProcessError):
            os.wait()
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass


def _wipe(folders: list[Path]) -> None:
    with suppress(OSError, RecursionError):  # what is left shows in `_state`
        for path in [path for folder in folders for path in folder.iterdir()]:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()


def _state(folders: list[Path]) -> list[Any]:
    """All that a notebook could leave changed for the next one. If any is, we are replaced."""
    kinds = [getattr(resource, name) for name in dir(resource) if name.startswith("RLIMIT_")]
    state: list[Any] = [*map(resource.getrlimit, kinds), os.getpriority(os.PRIO_PROCESS, 0)]
    try:
        state += [(folder.stat().st_mode, os.listdir(folder)) for folder in folders]
        if _SANDBOXED:
            state += [
                os.sched_getaffinity(0),
                os.sched_getscheduler(0),
                *map(os.listxattr, folders),
            ]
            state += [path.read_text() for path in sorted(Path("/proc/sysvipc").glob("*"))]
    except OSError as error:
        state.append(error)
    return state
