"""Try a function on cases. What comes back is plain data, which `naming` and `wording` read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from autograder.checking import values
from autograder.checking.calling import Called, call, fresh


@dataclass(frozen=True)
class Example:
    """A case that can be worked by hand. `names` may name each element of its result, in order."""

    arguments: tuple[Any, ...]
    title: str = ""
    names: Sequence[str] = ()


@dataclass(frozen=True)
class Case:
    """An example with all that judging a result takes: the `expected` one, or else `verify`."""

    example: Example
    expected: Any
    verify: Callable[..., str | None] | None
    parts: Sequence[str]
    by_hand: bool

    @property
    def arguments(self) -> tuple[Any, ...]:
        return self.example.arguments


@dataclass(frozen=True)
class Trial:
    """`fault` is None for a right result, and "" for an exception or for other values."""

    case: Case
    called: Called
    fault: str | None

    @property
    def failed(self) -> bool:
        return self.fault is not None


def try_on(answer: Callable[..., Any], case: Case) -> Trial:
    return compare(case, call(answer, case.arguments))


def compare(case: Case, called: Called) -> Trial:
    return Trial(case, called, _fault(case, called))


def _fault(case: Case, called: Called) -> str | None:
    if called.error is not None:
        return ""
    if called.value is None:
        return "Your function returned nothing. Does every path end in a `return`?"
    try:
        if case.verify:
            with np.errstate(all="ignore"):
                return case.verify(called.value, *fresh(case.arguments))
        pairs = list(values.leaves(called.value, case.expected, case.parts))
    except values.WrongForm as form:
        return str(form)
    except (TypeError, ValueError, IndexError, KeyError, AttributeError) as error:
        return f"Your result has not the form that the task asks for ({error})."
    return None if all(values.close(a, b).all() for _, a, b in pairs) else ""
