"""Every declared exercise, by name."""

import pkgutil
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from typing import Any

from autograder import chapters, exercises
from autograder.checking.exercise import Exercise, Verdict


def declare(*new: Exercise) -> None:
    """Make exercises known to `check`. Declaring a name again replaces the earlier one."""
    catalogue().update({exercise.name: exercise for exercise in new})


@cache
def catalogue() -> dict[str, Exercise]:
    """Every exercise by name: the `EXERCISES` of each chapter's module, and any declared since."""
    found = [
        (m.name, p.__name__)
        for p in (chapters, exercises)
        for m in pkgutil.iter_modules(p.__path__)
    ]
    modules = [import_module(f"{p}.{name}") for name, p in sorted(found) if name.startswith("ch")]
    return {exercise.name: exercise for module in modules for exercise in module.EXERCISES}


def find(name: str) -> Exercise:
    """The exercise of that name."""
    if not isinstance(name, str):
        raise TypeError('The name comes first, in quotes: check("sigmoid", sigmoid).')
    if name not in catalogue():
        guess = "".join(f" Did you mean {n!r}?" for n in get_close_matches(name, catalogue(), n=1))
        raise LookupError(f"There is no exercise called {name!r}.{guess}")
    return catalogue()[name]


def evaluate(name: str, answer: Any, seed: int = 0) -> Verdict:
    """Judge an answer without showing anything. A seed other than 0 adds further cases."""
    return find(name).judge(answer, seed)
