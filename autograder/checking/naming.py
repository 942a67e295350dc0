"""Which catalogued mistake an answer behaves like."""

from collections.abc import Sequence

from autograder.checking import values
from autograder.checking.calling import call
from autograder.checking.exercise import Mistake
from autograder.checking.trials import Trial


def mistake_in(trials: Sequence[Trial], mistakes: Sequence[Mistake]) -> Mistake | None:
    return next((mistake for mistake in mistakes if behaves_like(mistake, trials)), None)


def behaves_like(mistake: Mistake, trials: Sequence[Trial]) -> bool:
    """Whether the answer does what the mistake does, wherever the mistake gives a result."""
    wrong = [trial for trial in trials if trial.failed and trial.called.error is None]
    if mistake.recognise is not None:
        signs = (call(mistake.recognise, (t.called.value, *t.case.arguments)) for t in wrong)
        return bool(wrong) and all(sign.value for sign in signs)
    evidence = False
    for trial in trials if wrong else ():
        made = call(mistake.code, trial.case.arguments)
        if made.error is None:
            if not values.same(trial.called.value, made.value, nan_too=True):
                return False
            evidence |= trial.failed
    return evidence
