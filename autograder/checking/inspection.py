"""Read a learner's code: what it leans on, whether it is blank, and where it raised."""

import builtins
import dis
import inspect
import re
import sysconfig
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

import numpy as np

import course_lib

_NOT_THE_LEARNERS = (
    str(Path(__file__).parents[1]),
    str(Path(course_lib.__file__).parent),
    str(Path(np.__file__).parents[1]),
    sysconfig.get_path("stdlib"),
    sysconfig.get_path("purelib"),
)

# What a learner usually did, by the words of the exception that it raises.
_TIPS = {
    "NameError": "Check the spelling, and that the cell which defines that name has been run.",
    r"bitwise_xor|for \^": "A power is written `**` in Python, and not `^`.",
    "truth value of an array": (
        "`if`, `and`, `max` and `min` take single values. On arrays use `np.where`, `&`, "
        "`np.maximum` and `np.minimum`."
    ),
    "only integer scalar arrays can be converted": (
        "An array was given where an index or an axis belongs. `np.max(a, b)` takes b for an axis: "
        "to compare two things, use `np.maximum`."
    ),
    "arrays can be converted to Python scalars": (
        "`math`'s functions and `float` take one number. NumPy's, such as `np.exp`, take arrays."
    ),
    "matmul: Input operand|not aligned": (
        "In `A @ B`, the last axis of A must match the first of B. Print both shapes, and try the "
        "other order, or `.T`."
    ),
    "could not be broadcast|non-broadcastable": (
        "`*` and `+` line shapes up from the right. Print both: you may want `@`, `np.outer` or "
        "`v[:, None]`."
    ),
    "(ndarray|float|float64|int)' object is not callable": "A product needs its `*`: `o * (1 - o)`.",
    "Cannot cast ufunc": "That array holds whole numbers. Make it of floats, as `np.zeros` does.",
}


def _is_learners(filename: str) -> bool:
    return not filename.startswith(_NOT_THE_LEARNERS)


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (i.argval for i in dis.get_instructions(code) if i.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)


def used_by(answer: Any) -> dict[str, Any]:
    """The outer names that an answer uses, directly or through the learner's other functions."""
    used: dict[str, Any] = {}
    pending = [answer]
    while pending:
        function = pending.pop()
        if isinstance(function, FunctionType) and _is_learners(function.__code__.co_filename):
            scope = function.__globals__
            found = {
                name: scope[name] for name in _global_names(function.__code__) if name in scope
            }
            found |= inspect.getclosurevars(function).nonlocals
            pending += [value for name, value in found.items() if name not in used]
            used |= found
    return used


def is_empty(answer: Any) -> bool:
    """Whether a function's body is only `pass`, `...` or a docstring."""
    if not isinstance(answer, FunctionType):
        return False
    steps = [i for i in dis.get_instructions(answer) if i.opname not in ("RESUME", "NOP")]
    return len(steps) <= 2 and steps[0].argval is None


def explain_error(error: BaseException, answer: Any) -> tuple[str, str]:
    """A sentence about an exception, and the learner's own lines that led to it."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if _is_learners(f.filename)]
    lines = "\n".join(f"in {f.name}, line {f.lineno}:\n    {f.line}" for f in frames[-3:])
    text = " ".join(str(error).split())[:300].replace("`", "'").rstrip(".")
    summary = f"Your code raised `{': '.join(filter(None, [type(error).__name__, text]))}`."
    summary += next((f" {tip}" for sign, tip in _TIPS.items() if re.search(sign, summary)), "")
    return f"{overwritten_name(answer)} {summary}".strip(), lines


def overwritten_name(answer: Any) -> str:
    """A sentence if the answer uses `np` or a built-in function that some cell has overwritten."""
    for name, value in used_by(answer).items():
        lost_numpy = name == "np" and value is not np
        if lost_numpy or (callable(getattr(builtins, name, None)) and not callable(value)):
            return (
                f"Another cell has overwritten `{name}`, which is now of type "
                f"`{type(value).__name__}`. Rename that variable, and restart the kernel."
            )
    return ""
