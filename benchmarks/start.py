"""From a fresh clone and an empty cache to a JupyterLab that answers, against the first release."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter
from unittest.mock import patch

import psutil

from benchmarks.timing import Row
from tests.support.browser import jupyter_server
from tests.support.courses import REPOSITORY

FIRST_RELEASE = "01cdb52"


def _seconds_to_lab(commit: str) -> float:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        clone = Path(scratch, "clone")
        subprocess.run(["git", "clone", "--quiet", REPOSITORY, clone], check=True)
        subprocess.run(["git", "checkout", "--quiet", commit], cwd=clone, check=True)
        caches = {f"{tool}_CACHE_DIR": str(Path(scratch, tool)) for tool in ("PIP", "UV")}
        python = getattr(sys, "_base_executable", sys.executable)
        with patch.dict(os.environ, caches | {"PYTHONDONTWRITEBYTECODE": ""}):
            start = perf_counter()
            with jupyter_server(clone, [python, "start.py"], patience=600):
                took = perf_counter() - start
                for process in psutil.Process().children(recursive=True):
                    process.kill()
    return took


def rows() -> Iterator[Row]:
    ours, theirs = map(_seconds_to_lab, ("HEAD", FIRST_RELEASE))
    yield Row("`python start.py`, to JupyterLab", ours, theirs, FIRST_RELEASE, 0.33)
