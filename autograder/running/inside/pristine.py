"""Undo what a student's cells have changed in the checker, NumPy and the built-ins."""

import sys
from collections.abc import Mapping
from operator import is_
from types import ModuleType
from typing import Any

from autograder.checking import Function
from autograder.checking.registry import CATALOGUE, catalogue

_GONE = object()
_set, _delete, _all, _map, _len = setattr, delattr, all, map, len  # they may be among the changed


def _is_same(now: Mapping[str, Any], before: Mapping[str, Any]) -> bool:
    """By identity, so that no `__eq__` of a student's has a say."""
    return (
        _len(now) == _len(before)
        and _all(_map(is_, now.values(), before.values()))
        and _all(_map(is_, now, before))
    )


class Pristine:
    """The attributes of the modules that a check runs on, and of their classes, as they are now."""

    def __init__(self) -> None:
        self.accept_exercises()  # first, since that loads the chapters
        ours = [
            m for name, m in sys.modules.items() if name.startswith(("autograder", "course_lib"))
        ]
        classes = [
            value
            for module in ours
            for value in vars(module).values()
            if isinstance(value, type) and value.__module__ == module.__name__
        ]
        names = ("builtins", "math", "numpy", "numpy.linalg", "numpy.random", "IPython.display")
        owners = [*ours, *classes, *(sys.modules[name] for name in names if name in sys.modules)]
        self._attributes: list[tuple[Any, dict[str, Any]]] = [(o, dict(vars(o))) for o in owners]

    def accept_exercises(self) -> None:
        """Take the exercises as they are now declared: an instructor's cell may add some."""
        self._exercises = [(e, dict(vars(e))) for e in catalogue().values()]
        self._declared, self._shipped = dict(CATALOGUE.declared), CATALOGUE.shipped

    def hide_answers(self) -> None:
        """Until `restore`, the checker knows no question, so a cell can't ask it for the answer."""
        CATALOGUE.hidden = frozenset(
            e.name for e, _ in self._exercises if not isinstance(e, Function)
        )

    def restore(self) -> None:
        for owner, attributes in self._attributes:
            now = owner.__dict__
            if _is_same(now, attributes):
                continue
            if getattr(owner, "__module__", owner.__name__).startswith("autograder"):
                for name in now.keys() - attributes.keys():  # it may hide a lazy or a built-in name
                    if not isinstance(now[name], ModuleType):
                        _delete(owner, name)
            for name, value in attributes.items():
                if now.get(name, _GONE) is not value:
                    _set(owner, name, value)
        vars(CATALOGUE).update(
            declared=dict(self._declared), shipped=self._shipped, hidden=frozenset()
        )
        for exercise, attributes in self._exercises:
            exercise.__dict__ = dict(attributes)
