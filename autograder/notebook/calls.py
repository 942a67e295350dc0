"""What a notebook calls: `check`, `hint` and `working`."""

import os
from collections import Counter
from typing import Any

from autograder.checking.exercise import Verdict
from autograder.checking.function import Function
from autograder.checking.registry import find
from autograder.notebook.cards import BLUE, GREEN, GREY, RED, show_card

SEED_VARIABLE = "COURSE_GRADING_SEED"
_hints_given: Counter[str] = Counter()


class CheckFailed(AssertionError):
    """An answer did not pass. In a notebook it shows as one line, without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [" ".join(str(self).partition("\n\n")[0].split())]


def grading_seed() -> int | None:
    """The seed that a grader has passed in; None while a learner works."""
    return int(os.environ[SEED_VARIABLE]) if SEED_VARIABLE in os.environ else None


def evaluate(name: str, answer: Any, seed: int = 0, *, graded: bool | None = None) -> Verdict:
    """Judge an answer without showing anything. A seed other than 0 adds further cases.

    Only when it is `graded` does a sealed exercise say whether an answer is right. If that is not
    given, a seed stands for it.
    """
    exercise, is_graded = find(name), bool(seed) if graded is None else graded
    verdict = (exercise.judge if is_graded else exercise.preview)(answer, seed)
    if verdict.passed or not verdict.attempted:
        return verdict
    from autograder.tutor.finding import explained

    return explained(exercise, answer, verdict)


def check(name: str, answer: Any) -> None:
    """Judge an answer and show the verdict. Raises `CheckFailed` unless it passes."""
    seed = grading_seed()
    verdict = evaluate(name, answer, seed or 0, graded=seed is not None)
    colour = GREEN if verdict.passed else RED if verdict.attempted else GREY
    offer_hint = not verdict.passed and seed is None and find(name).hints
    footer = f'For a hint, run `hint("{name}")` in a new cell.' if offer_hint else ""
    record = {
        "exercise": name,
        "passed": verdict.passed,
        "attempted": verdict.attempted,
        "mistake": verdict.mistake,
        "blocked_by": verdict.blocked_by,
        "summary": verdict.summary,
    }
    show_card(colour, verdict.headline, verdict.summary, verdict.details, footer, record)
    if not verdict.passed:
        raise CheckFailed(verdict.message)


def hint(name: str) -> None:
    """Show the next hint for an exercise, below those already given. Hints cost no marks."""
    hints = find(name).hints
    if not hints:
        show_card(BLUE, "No hints.", f"`{name}` has none.")
        return
    given = _hints_given[name] = min(_hints_given[name] + 1, len(hints))
    for number, text in enumerate(hints[:given], 1):
        footer = "Run this cell again for the next." if number == given < len(hints) else ""
        show_card(BLUE, f"Hint {number} of {len(hints)}.", text, footer=footer)


def working(name: str, answer: Any) -> Any:
    """The learner's function if it passes, and otherwise the reference. Says which it is.

    Only a function has a stand-in. The answer to a question comes back as it was given.
    """
    if not isinstance(find(name), Function):
        print(f"Using your {name}: only a function has a reference to stand in for it.")
        return answer
    if find(name).judge(answer, 0).passed:
        print(f"Using your {name}.")
        return answer
    print(f"Using the reference {name}, since yours doesn't pass yet.")
    return find(name).solution()
