"""Say what can be seen of a function's failed trials."""

from collections.abc import Sequence
from fractions import Fraction
from textwrap import indent
from typing import Any

import numpy as np

from autograder.checking import inspection
from autograder.checking.calling import fresh
from autograder.checking.exercise import Mistake, Verdict
from autograder.checking.trials import Trial
from autograder.checking.values import TOLERANCE, WrongForm, close, leaves, show


def failure(
    answer: Any, trials: Sequence[Trial], mistake: Mistake | None, parameters: Sequence[str]
) -> Verdict:
    """The mistake's sentence if there is one, and the first failed example or the smallest case."""
    failed = [trial for trial in trials if trial.failed]
    shown = (
        failed[0] if failed[0].case.by_hand else min(failed, key=lambda t: size(t.case.arguments))
    )
    case, lines = shown.case, ""
    if shown.called.error is not None:
        seen, lines = inspection.explain_error(shown.called.error, answer)
    elif shown.fault:
        seen = shown.fault
    else:
        seen = first_difference(shown.called.value, case.expected, case.parts, case.example.names)
        seen = f"{case.example.title}, {seen}" if case.example.title else seen
        if mistake is None:
            results = [(trial.called.value, trial.case.expected) for trial in trials]
            seen = f"{pattern(results, case.parts)} {seen}"
    summary = f"{mistake.message} {seen}" if mistake else seen
    details = f"{lines}\n\n{_report(shown, parameters)}".strip()
    return Verdict(False, summary, details, mistake.id if mistake else None)


def _report(trial: Trial, parameters: Sequence[str]) -> str:
    case, called = trial.case, trial.called
    rows = [(name, show(argument)) for name, argument in zip(parameters, fresh(case.arguments))]
    if case.verify is None:
        rows.append(("expected", show(case.expected)))
    if called.error is None and size(called.value) <= 150:
        rows.append(("yours", show(called.value)))
    if case.verify and size(case.arguments) > 150:  # a data set, and a model of it
        rows.clear()
    if called.printed:
        rows.append(("printed", called.printed.rstrip()))
    width = max((len(name) for name, _ in rows), default=0) + 2
    return "\n".join(name.ljust(width) + indent(text, " " * width).lstrip() for name, text in rows)


def size(value: Any) -> int:
    if isinstance(value, list | tuple):
        return sum(map(size, value))
    return value.size if isinstance(value, np.ndarray) else 1


def first_difference(got: Any, expected: Any, parts: Sequence[str], names: Sequence[str]) -> str:
    """Where two results of one form first differ. `names` may name the elements, in order."""
    elements = [
        (name, index, a[index], b[index])
        for name, a, b in leaves(got, expected, parts)
        for index in np.ndindex(a.shape)
    ]
    n, (name, index, mine, right) = next(
        (n, element) for n, element in enumerate(elements) if not close(*element[2:])
    )
    head, of, rest = name.partition(" of ")
    where = names[n] if names else f"{head}{list(index) if index else ''}{of}{rest}"
    return f"`{where}`: expected {right + 0:.7g}, yours {mine + 0:.7g}."


def pattern(results: Sequence[tuple[Any, Any]], parts: Sequence[str]) -> str:
    """What can be seen across all the (got, expected) pairs, some of which disagree."""
    try:
        cases = [list(leaves(got, expected, parts)) for got, expected in results]
    except WrongForm:
        return "Your result is wrong for the input below."
    arrays = [leaf for case in cases for leaf in case]
    got = np.concatenate([a.ravel() for _, a, _ in arrays])
    expected = np.concatenate([b.ravel() for _, _, b in arrays])
    if not np.isfinite(got).all():
        return "Your result holds NaN or infinity. Look for 0/0, an overflow or the log of 0."
    if close(-got, expected).all():
        return "Your result is the right one negated. Check a sign, or the order of a subtraction."
    if np.ptp(got) == 0:
        return f"Your result is {got[0]:g} whatever the input."
    factor = got @ expected / (expected @ expected) if expected.any() else 0
    if factor and close(got, factor * expected).all():
        return f"Your result is always the right one times {_plain(factor)}. Check your constants."
    if close(got, expected + (shift := np.mean(got - expected))).all():
        return f"Your result is always off by the same amount, {_plain(shift)}."
    wrong = {name.partition(" of ")[0] for name, a, b in arrays if not close(a, b).all()}
    if len(wrong) == 1 and len(parts) > 1:
        return f"Only `{wrong.pop()}` is wrong; the rest of your result is right."
    misses = [sum(int((~close(a, b)).sum()) for _, a, b in case) for case in cases]
    if max(misses) == 1 and len(got) > 2 * len(cases):
        return "Only one element is off. Check the ends of your loops and slices, and ties."
    if 2 * misses.count(0) >= len(cases):
        return (
            f"Your result is right for {misses.count(0)} of {len(cases)} inputs. "
            "Look at what is special about the one below."
        )
    if 0 in misses:
        return "Your result is right for only a few inputs. Work the one below by hand."
    return "Your result has the right shape, but other values. Work the input below by hand."


def _plain(number: float) -> str:
    fraction = Fraction(number).limit_denominator(12)
    return str(fraction) if abs(fraction - number) < TOLERANCE else f"{number:.6g}"
