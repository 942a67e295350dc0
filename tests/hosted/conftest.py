"""An environment with Colab's versions, and without the course. Making it needs the package index."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.courses import REPOSITORY


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    build = [sys.executable, "-m", "build", "--no-isolation", "--wheel", "--outdir", folder]
    subprocess.run(build, cwd=REPOSITORY, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    """Its Python. That is 3.13, as in Colab, if this machine has one."""
    home, uv = tmp_path_factory.mktemp("colab"), [sys.executable, "-m", "uv", "--quiet"]
    found = subprocess.run([*uv, "python", "find", "3.13"], capture_output=True, text=True)
    base = found.stdout.strip() or sys.executable
    subprocess.run([*uv, "venv", "--python", base, home], check=True)
    python = Path(shutil.which("python", path=home / ("Scripts" if os.name == "nt" else "bin")))
    wanted = ["--python", python, "pip", "setuptools", "-r", Path(__file__).with_name("colab.txt")]
    done = subprocess.run([*uv, "pip", "install", *wanted], capture_output=True, text=True)
    if done.returncode and not os.environ.get("COURSE_REQUIRE_TOOLS"):
        pytest.skip(f"Colab's versions could not be installed: {done.stderr}")
    assert done.returncode == 0, done.stderr
    return python
