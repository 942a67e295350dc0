import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

RELEASES = sorted((Path(__file__).parents[1] / "released").glob("*.tar.xz"))


class Release:
    """A released commit's package and chapters, unpacked from the copy in tests/released."""

    def __init__(self, folder):
        self.folder = folder

    def python(self, *arguments, cwd=None):
        environment = os.environ | {"PYTHONPATH": str(self.folder), "PYTHONUTF8": "1"}
        command = [sys.executable, *map(str, arguments)]
        done = subprocess.run(
            command, cwd=cwd or self.folder, env=environment, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def course(self, *arguments, cwd=None):
        return self.python("-m", "autograder", *arguments, cwd=cwd)


@pytest.fixture(scope="session", params=RELEASES, ids=lambda path: path.name[:7])
def release(request, tmp_path_factory):
    release = Release(tmp_path_factory.mktemp("release"))
    with tarfile.open(request.param) as archive:
        archive.extractall(release.folder, filter="data")
    assert str(release.folder) in release.python(
        "-c", "import autograder; print(autograder.__file__)"
    )
    return release


@pytest.fixture(scope="session")
def _made_by_release(release, tmp_path_factory):
    root = tmp_path_factory.mktemp("released") / "term"
    release.course("init", root)
    return root


@pytest.fixture
def released_course(_made_by_release, tmp_path):
    """A course of this test's own, as that release's `course init` made it."""
    return shutil.copytree(_made_by_release, tmp_path / "term")
