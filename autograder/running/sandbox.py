"""The bubblewrap command line: Python and the course's code to read, one folder to write."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import autograder
import course_lib

SCRATCH = "/scratch"
WRITABLE = (SCRATCH, "/dev/shm", "/dev/mqueue")
PACKAGES = [Path(package.__file__ or "").parent for package in (autograder, course_lib)]
_SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"]
_SYSTEM += ["/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts", "/etc/localtime"]
_REMEDY = (
    "On Ubuntu 24.04, install apparmor-profiles, copy bwrap-userns-restrict from "
    "/usr/share/apparmor/extra-profiles to /etc/apparmor.d, and reload AppArmor. In Docker, grade "
    "on the host, or let the container make user namespaces (docs/grading.md)"
)


def python(statement: str) -> list[str]:
    """The command that runs a statement in this Python, with this copy of the course's code."""
    path = [*filter(None, sys.path), *(str(package.parent) for package in PACKAGES)]
    return [sys.executable, "-P", "-c", f"import sys; sys.path[:] = {path!a}; {statement}"]


def environment() -> dict[str, str]:
    """All that student code inherits: none of the instructor's tokens or keys."""
    kept = {name: os.environ[name] for name in ["LD_LIBRARY_PATH"] if name in os.environ}
    path = f"{Path(sys.executable).parent}:/usr/bin:/bin"
    return kept | {"PATH": path, "HOME": SCRATCH, "USER": "student", "LANG": "C.UTF-8"}


def wrapped(private: Sequence[str], scratch_bytes: int) -> list[str]:
    """What goes before a command to contain it. `private` folders stay hidden wherever they lie."""
    sites = [entry for entry in sys.path if Path(entry).name in ("site-packages", "dist-packages")]
    programs = Path(sys.executable).resolve().parent
    readable = _both_forms(sys.prefix, sys.base_prefix, programs, *sites, *PACKAGES)
    readable |= set(map(Path, _SYSTEM))
    secret = _both_forms(*private, PACKAGES[0] / "_template")
    hidden = {p for p in secret if p.is_dir() and not readable.isdisjoint(p.parents)}
    hidden = {p.resolve() for p in hidden if hidden.isdisjoint(p.parents)}

    command = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--as-pid-1", "--new-session"]
    command += ["--cap-drop", "ALL"]
    for path in sorted(readable | hidden):  # parents first: a venv may lie inside the course
        command += ["--tmpfs", str(path)] if path in hidden else ["--ro-bind-try", *[str(path)] * 2]
    size = ["--size", str(scratch_bytes)] if _can_limit_size() else []
    command += ["--proc", "/proc", "--dev", "/dev", "--mqueue", "/dev/mqueue"]
    command += [*size, "--tmpfs", "/dev/shm", *size, "--tmpfs", SCRATCH, "--chdir", SCRATCH]
    for folder in [*sorted(map(str, hidden)), "/proc", "/dev", "/"]:
        command += ["--remount-ro", folder]
    return command


def _both_forms(*paths: str | Path) -> set[Path]:
    return {form for path in paths for form in (Path(path).absolute(), Path(path).resolve())}


@cache
def _can_limit_size() -> bool:
    return b"--size" in subprocess.run(["bwrap", "--help"], capture_output=True).stdout


@cache
def obstacle() -> str:
    """Why there is no sandbox on this machine; empty if there is one."""
    if sys.platform != "linux":
        return "bubblewrap is not installed (it needs Linux)"
    if not shutil.which("bwrap"):
        return "bubblewrap is not installed"
    command = [*wrapped([], 2**20), *python("import autograder.running.limits")]
    trial = subprocess.run(command, env=environment(), capture_output=True, text=True)
    complaint = trial.stderr.strip().rpartition("\n")[2]
    if trial.returncode and re.search("namespace|[ug]id map|not permitted|denied", complaint):
        return f"bubblewrap may not make namespaces here ({complaint}). {_REMEDY}"
    return f"bubblewrap does not work here ({complaint})" if trial.returncode else ""
