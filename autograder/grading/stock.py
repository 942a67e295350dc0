"""nbgrader's own settings for autograding: those that `course grade` obeys, and the rest by name."""

import logging
import math
from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import Any

from nbgrader.converters import Autograde
from nbgrader.preprocessors import AssignLatePenalties
from traitlets import TraitError
from traitlets.config import Config

from autograder.course.config import inside
from autograder.course.settings import SeededExecute, configure
from autograder.folder import CONFIG_FILE, CourseError
from autograder.grading.submission import Ungradable

_OBEYED = {"timeout", "create_student", "exclude_overwriting", "plugin_class"}
_OF_THE_FOLDERS = {"student_id", "notebook_id", "groupshared"}  # all others are obeyed, or not ours
_FORMER_SECTIONS = [
    "NbGraderConfig",
    "BasicConfig",
    "BaseNbGraderApp",
    "BaseApp",
    "BaseNbConvertApp",
]


class Stock:
    """Each setting is read by the class of nbgrader's that owns it, so it means what it does there."""

    def __init__(self, root: Path, config: Config) -> None:
        self._root, self._config = root, config
        try:
            with inside(root):
                self.autograde = Autograde(config=config, log=logging.Logger("", logging.CRITICAL))
                self.timeout = SeededExecute(parent=self.autograde).timeout
        except TraitError as error:
            raise CourseError(f"{CONFIG_FILE}: {error}") from error

    @cached_property
    def late_plugin(self) -> Any:
        """None if late penalties are switched off."""
        try:
            with inside(self._root):
                step = AssignLatePenalties(parent=self.autograde, log=self.autograde.log)
                step.init_plugin()
        except Exception as error:
            raise CourseError(f"The late-penalty plug-in can't be loaded: {error}") from error
        return step.plugin_inst if self._config.AssignLatePenalties.get("enabled", True) else None

    def penalty(self, student: str, score: float, seconds_late: float) -> float:
        if seconds_late <= 0 or self.late_plugin is None:
            return 0
        try:
            with inside(self._root):
                penalty = (
                    self.late_plugin.late_submission_penalty(student, score, seconds_late) or 0
                )
        except Exception as error:
            raise Ungradable(f"the late-penalty plug-in failed: {error!r}") from error
        if not isinstance(penalty, Real) or math.isnan(penalty):
            raise Ungradable(f"the late-penalty plug-in gave {penalty!r}, which is no number")
        return min(max(float(penalty), 0), score)

    def not_obeyed(self) -> list[str]:
        """The instructor's settings that `nbgrader autograde` follows, and `course grade` doesn't."""
        ours = Config()
        configure(ours, self._root)
        steps = [
            *ours.Autograde.autograde_preprocessors,
            *Autograde.sanitize_preprocessors.default(),
        ]
        sections = {base.__name__ for step in [Autograde, *steps] for base in step.mro()}
        found = [
            f"CourseDirectory.{name}" for name in _OF_THE_FOLDERS & {*self._config.CourseDirectory}
        ]
        found += [
            f"NbGrader.{name}"
            for name in self._config.get("NbGrader", {})
            if not name.startswith(("log", "show_"))
        ]
        for section in sorted({*sections, *_FORMER_SECTIONS} & {*self._config}):
            found += _others(section, self._config[section], ours.get(section, {}))
        return [f"c.{name}" for name in found if name != "AssignLatePenalties.enabled"]


def _others(section: str, given: Config, ours: Any) -> list[str]:
    found = []
    for name, value in given.items():
        if isinstance(value, Config):
            found += [] if "Late" in name else _others(f"{section}.{name}", value, {})
        elif name not in _OBEYED and (name not in ours or ours[name] != value):
            found.append(f"{section}.{name}")
    return found
