"""Every declared exercise, by name."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from types import MappingProxyType

from autograder.checking.exercise import Exercise


@dataclass
class Catalogue:
    """The package's exercises, under those that a notebook has `declared`, less any `hidden` ones."""

    load: Callable[[], Iterable[Exercise]] = tuple
    declared: dict[str, Exercise] = field(default_factory=dict)
    hidden: frozenset[str] = frozenset()

    @cached_property
    def shipped(self) -> Mapping[str, Exercise]:
        return MappingProxyType({exercise.name: exercise for exercise in self.load()})


CATALOGUE = Catalogue()
"""The one that `check` uses. `autograder` tells it what to load."""


def catalogue() -> dict[str, Exercise]:
    """The exercises in force, in the course's order. This is a copy: `declare` is what changes them."""
    known = {**CATALOGUE.shipped, **CATALOGUE.declared}
    return {name: exercise for name, exercise in known.items() if name not in CATALOGUE.hidden}


def declare(*new: Exercise) -> None:
    """Make exercises known to `check`. Declaring a name again replaces the earlier one."""
    CATALOGUE.declared.update({exercise.name: exercise for exercise in new})


def find(name: str) -> Exercise:
    """The exercise of that name."""
    if not isinstance(name, str):
        raise TypeError('The name comes first, in quotes: check("sigmoid", sigmoid).')
    if name not in (known := catalogue()):
        guess = "".join(f" Did you mean {n!r}?" for n in get_close_matches(name, known, n=1))
        raise LookupError(f"There is no exercise called {name!r}.{guess}")
    return known[name]
