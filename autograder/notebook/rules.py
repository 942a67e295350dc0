"""What a notebook is told about its course: by its setup cell, or by a grader."""

import os
from dataclasses import dataclass

SEED_VARIABLE, ONE_SLIP_VARIABLE = "COURSE_GRADING_SEED", "COURSE_ONE_SLIP_COSTS_ONCE"


@dataclass
class _Rules:
    one_slip_costs_once: bool = False
    show_solutions: bool = True


_RULES = _Rules()


def course_rules(*, one_slip_costs_once: bool = False, show_solutions: bool = True) -> None:
    """`course build` writes this call into a setup cell, from the course's settings."""
    _RULES.one_slip_costs_once, _RULES.show_solutions = one_slip_costs_once, show_solutions


def grading_seed() -> int | None:
    """The seed that a grader has passed in; None while a learner works."""
    return int(os.environ[SEED_VARIABLE]) if SEED_VARIABLE in os.environ else None


def one_slip_costs_once() -> bool:
    """A grader goes by the course's settings, whatever the notebook says."""
    if grading_seed() is None:
        return _RULES.one_slip_costs_once
    return os.environ.get(ONE_SLIP_VARIABLE) == "1"


def shows_solutions() -> bool:
    return _RULES.show_solutions and grading_seed() is None


def grader_variables(seed: int, one_slip_costs_once: bool) -> dict[str, str]:
    return {SEED_VARIABLE: str(seed), ONE_SLIP_VARIABLE: str(int(one_slip_costs_once))}
