"""Read a course's settings from every place where nbgrader reads them."""

import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from jupyter_core.paths import jupyter_config_path
from traitlets.config import Application, Config

from autograder.course.rules import rules_in
from autograder.folder import CONFIG_FILE, CourseError


def load_config(root: Path) -> Config:
    """The course's nbgrader_config.py, on top of those in Jupyter's own folders."""
    reader = Application(raise_config_file_errors=True)
    try:
        with inside(root):
            for name in ("jupyter_config", CONFIG_FILE):
                reader.load_config_file(name, [str(root), *jupyter_config_path()])
    except Exception as error:
        raise CourseError(f"{CONFIG_FILE} failed: {type(error).__name__}: {error}") from error
    folders = reader.config.CourseDirectory
    for setting, name in {
        "source_directory": "solutions",
        "release_directory": "notebooks",
    }.items():
        if folders.get(setting, name) != name:
            raise CourseError(f"The course command needs c.CourseDirectory.{setting} = {name!r}.")
    rules_in(reader.config)
    return reader.config


@contextmanager
def inside(root: Path) -> Iterator[None]:
    """As under nbgrader's commands, the course folder is current, and its modules can be imported."""
    before, wrote = set(sys.modules), sys.dont_write_bytecode
    sys.path.insert(0, str(root))
    sys.dont_write_bytecode = True
    try:
        with chdir(root):
            yield
    finally:
        sys.path.remove(str(root))
        sys.dont_write_bytecode = wrote
        for name in set(sys.modules) - before:
            if (root / f"{name}.py").is_file():
                del sys.modules[name]
