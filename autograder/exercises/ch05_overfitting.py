"""Chapter 05: early stopping, cross-entropy, weight decay, a bump, and folds."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from autograder.chapters.common.draw import inside, rate, shapes, signed
from autograder.chapters.common.layers import is_list_of_pairs
from autograder.checking import Example, Function, Mistake
from autograder.checking.values import WrongForm, numbers
from course_lib._types import Array
from course_lib.networks import (
    bump,
    cross_entropy,
    early_stop,
    k_folds,
    sigmoid,
    weight_decay_update,
)

Cases = Iterator[tuple[Any, ...]]
Folds = list[tuple[list[float], list[float]]]


def _stopper(slip: str) -> Callable[[Array, int], float]:
    """Early stopping, with one slip."""

    def stop(errors: Array, patience: int) -> float:
        best = waited = epoch = 0
        for epoch in range(1, len(errors)):
            rival = errors[epoch - 1 if slip == "previous" else best]
            if errors[epoch] < rival or (slip == "tie" and errors[epoch] == rival):
                best, waited = epoch, waited * (slip == "no_reset")
                continue
            waited += 1
            if waited >= patience + {"late": 1, "early": -1}.get(slip, 0):
                break
        return {"last_read": epoch, "one_based": best + 1, "value": errors[best]}.get(slip, best)

    return stop


_STOPPING_SLIPS = {
    "last_read": "You return the epoch where reading stops. Go back to the best one.",
    "value": "You return the lowest error. The task asks for its index.",
    "one_based": "Your index is one too high. The first error has index 0.",
    "tie": "You let an equal error count as better. It must be strictly lower.",
    "previous": "You compare each error with the one before it. Compare with the best so far.",
    "no_reset": "Your count of failures never restarts. A new best sets it back to 0.",
    "late": "You wait one epoch too long. Stop as soon as the count *reaches* `patience`.",
    "early": "You stop one epoch too soon. The best epoch is not one of the failures.",
}


def _stopping_cases(rng: np.random.Generator) -> Cases:
    for patience in [1, 2, 3, 4, 5] * 8:
        walk = np.cumsum(rng.integers(-3, 3, int(rng.integers(4, 25))))
        yield (walk - walk.min() + 1) / 8, patience
    yield np.array([0.5]), 2
    yield np.array([0.25, 0.5, 0.75]), 5
    yield np.array([4e9, 3e9, 2e9, 2.5e9]), 1
    yield 1 - np.arange(5) / 2**20, 2


_EARLY_STOP = Function(
    name="early_stop",
    reference=early_stop,
    examples=[
        Example((np.array([9.0, 6, 7, 5, 5, 8, 2]), 2)),
        Example((np.array([9.0, 6, 7, 5, 5, 8, 2]), 3)),
    ],
    cases=_stopping_cases,
    hints=[
        "Walk through the errors, remembering the index of the best so far.",
        "A strictly lower error is the new best. Otherwise, how many epochs ago was the best?",
        "`break` once `epoch - best` reaches `patience`. Return `best` after the loop, so that it is "
        "returned when the errors run out too.",
    ],
    mistakes=[
        Mistake(
            "never_stops",
            "You return the lowest error of all. Epochs after the stop are never run.",
            lambda errors, patience: np.argmin(errors),
        ),
        *(Mistake(slip, message, _stopper(slip)) for slip, message in _STOPPING_SLIPS.items()),
    ],
)


def _entropy_cases(rng: np.random.Generator) -> Cases:
    for n in [1, *rng.integers(2, 7, 7)]:
        yield rng.integers(0, 2, n), inside(rng, n)
        yield inside(rng, n), inside(rng, n)


def _terms(t: Array, o: Array, log: Callable[[Array], Array] = np.log) -> Array:
    return -t * log(o) - (1 - t) * log(1 - o)


_CROSS_ENTROPY = Function(
    name="cross_entropy",
    reference=cross_entropy,
    examples=[Example((np.array([1.0, 0.0]), np.array([0.8, 0.4])))],
    cases=_entropy_cases,
    hints=[
        "`np.log` is the natural logarithm, and works on every element at once.",
        "Add the two terms, sum over the outputs, and put the minus sign in front of it all.",
    ],
    mistakes=[
        Mistake(
            "no_minus",
            "You leave out the minus sign, so descent would make the outputs worse.",
            lambda t, o: -_terms(t, o).sum(),
        ),
        Mistake(
            "half_minus",
            "Your minus sign covers only the first term. It belongs in front of both.",
            lambda t, o: np.sum(-t * np.log(o) + (1 - t) * np.log(1 - o)),
        ),
        Mistake(
            "ones_only",
            "Outputs whose target is 0 cost you nothing. Add the term (1 − t) ln(1 − o).",
            lambda t, o: -t @ np.log(o),
        ),
        Mistake(
            "mean", "You average over the outputs. Add them.", lambda t, o: _terms(t, o).mean()
        ),
        Mistake(
            "not_summed", "You return each output's term. Add them up into one number.", _terms
        ),
        Mistake(
            "base_two",
            "You take logarithms to base 2. Use the natural one, `np.log`.",
            lambda t, o: _terms(t, o, np.log2).sum(),
        ),
        Mistake(
            "base_ten",
            "You take logarithms to base 10. Use the natural one, `np.log`.",
            lambda t, o: _terms(t, o, np.log10).sum(),
        ),
        Mistake(
            "swapped",
            "You take the logarithms of the targets. They are of the outputs, `o`.",
            lambda t, o: _terms(o, t).sum(),
        ),
        Mistake(
            "zero_or_one",
            "You treat each target as 0 or 1. Keep both terms, for a target in between.",
            lambda t, o: _terms(np.floor(t), o).sum(),
        ),
    ],
)

_WEIGHT_DECAY_UPDATE = Function(
    name="weight_decay_update",
    reference=weight_decay_update,
    examples=[Example((np.array([[2.0, -1.0]]), np.array([[0.5, 0.0]]), 0.1, 0.25))],
    cases=lambda rng: [
        (signed(rng, *shape), signed(rng, *shape), rate(rng), rate(rng) / 10)
        for shape in shapes(rng, 14)
    ],
    hints=[
        "The slope of the penalised error is `gradient` plus the slope of γw².",
        "That second slope is 2γw. Step *against* the sum of the two, times η.",
    ],
    mistakes=[
        Mistake(id, message, code)
        for id, message, code in [
            (
                "no_two",
                "You have lost the 2. The slope of γw² is 2γw.",
                lambda W, g, eta, gamma: W - eta * (g + gamma * W),
            ),
            (
                "growth",
                "Your penalty pushes the weights away from 0. It should pull them in.",
                lambda W, g, eta, gamma: W - eta * (g - 2 * gamma * W),
            ),
            (
                "uphill",
                "You add the gradient, as if it were δx. It is ∂E/∂W, so subtract it.",
                lambda W, g, eta, gamma: W + eta * (g - 2 * gamma * W),
            ),
            (
                "no_eta",
                "Your decay isn't scaled by η. The penalty is descended like the error.",
                lambda W, g, eta, gamma: W - eta * g - 2 * gamma * W,
            ),
            (
                "penalty_itself",
                "You use the penalty, γΣw², where its slope belongs.",
                lambda W, g, eta, gamma: W - eta * (g + gamma * np.sum(W**2)),
            ),
            (
                "shrunk_after",
                "You shrink the weights after the step. Both slopes are taken at the old W.",
                lambda W, g, eta, gamma: (W - eta * g) * (1 - 2 * eta * gamma),
            ),
            (
                "step_only",
                "You return the change. Add it to W, and return the new weights.",
                lambda W, g, eta, gamma: -eta * (g + 2 * gamma * W),
            ),
        ]
    ],
)


def _bump_cases(rng: np.random.Generator) -> Cases:
    for n in range(1, 11):
        left = float(signed(rng, 1)[0])
        yield signed(rng, n, most=3), left, left + 2 * rate(rng), 1.5 + 6 * rate(rng)


_BUMP = Function(
    name="bump",
    reference=bump,
    examples=[Example((np.array([0.0, 1.0, 2.0, 4.0]), 1.0, 3.0, 5.0))],
    cases=_bump_cases,
    hints=[
        "Sketch the step at `left` and the step at `right`. Where do the two differ?",
        "Beyond `right` both are 1, and the bump must be 0 again. So subtract one from the other.",
    ],
    mistakes=[
        Mistake(
            "added",
            "You add the two steps, which makes a staircase. The second must undo the first.",
            lambda x, a, b, s: sigmoid(s * (x - a)) + sigmoid(s * (x - b)),
        ),
        Mistake(
            "dip",
            "Your bump points down. The step at `left` goes up, and comes first.",
            lambda x, a, b, s: sigmoid(s * (x - b)) - sigmoid(s * (x - a)),
        ),
        Mistake(
            "unscaled_edge",
            "You multiply only x by the steepness, which moves the edge. Scale x − edge.",
            lambda x, a, b, s: sigmoid(s * x - a) - sigmoid(s * x - b),
        ),
        Mistake(
            "mirrored",
            "Your steps are at −left and −right. A step at a has x − a.",
            lambda x, a, b, s: sigmoid(s * (x + a)) - sigmoid(s * (x + b)),
        ),
        Mistake(
            "multiplied",
            "That is a bump, but a product. An output unit can only weight and add.",
            lambda x, a, b, s: sigmoid(s * (x - a)) * sigmoid(s * (b - x)),
        ),
    ],
)


def _folds(result: Any) -> Folds:
    if not is_list_of_pairs(result):
        raise WrongForm("Your result should be a list of pairs, `(training, validation)`.")
    if any(np.asarray(list(held)).dtype == bool for _, held in result):
        raise WrongForm("You return masks of True and False. Use them to pick out row numbers.")
    return [
        (sorted(numbers(list(train)).tolist()), sorted(numbers(list(held)).tolist()))
        for train, held in result
    ]


def _validating(result: Any) -> list[float]:
    return sorted(row for _, held in _folds(result) for row in held)


def _unfair(result: Any, n: int, k: int) -> str | None:
    folds, validating = _folds(result), _validating(result)
    if len(folds) != k:
        return f"There should be {k} pairs, and you return {len(folds)}."
    if not set(validating) <= set(range(n)):
        return f"Your folds should hold only the row numbers 0 to {n - 1}."
    for row in range(n):
        if (times := validating.count(row)) != 1:
            return f"Row {row} is in {times} validation sets, and should be in exactly one."
    for number, (train, held) in enumerate(folds):
        if sorted(train + held) != list(range(n)):
            return f"Pair {number} should train on every row that it doesn't validate on, and no other."
    sizes = [len(held) for _, held in folds]
    return None if np.ptp(sizes) <= 1 else f"Your validation sets have the sizes {sizes}."


def _with_rest(n: int, parts: Any) -> list[tuple[Array, Any]]:
    return [(np.setdiff1d(np.arange(n), held), held) for held in parts]


def _dealt(n: int, k: int) -> list[range]:
    return [range(fold, n, k) for fold in range(k)]


_K_FOLDS = Function(
    name="k_folds",
    reference=k_folds,
    examples=[Example((5, 3)), Example((6, 3)), Example((4, 4)), Example((4, 2))],
    cases=lambda rng: [(int(k * rng.integers(1, 6) + rng.integers(k)), k) for k in range(2, 11)],
    verify=_unfair,
    hints=[
        "Give each row a fold number, from 0 to k − 1. Then each pair is two selections of rows.",
        "Deal them out like cards: with `rows = np.arange(n)`, the fold numbers are `rows % k`.",
        "Pair i is `(rows[rows % k != i], rows[rows % k == i])`.",
    ],
    mistakes=[
        Mistake(
            "swapped",
            "Your pairs are the wrong way round. The training rows come first.",
            lambda n, k: [pair[::-1] for pair in _with_rest(n, _dealt(n, k))],
            lambda result, n, k: _unfair([pair[::-1] for pair in result], n, k) is None,
        ),
        Mistake(
            "leak",
            "You train on rows that you validate on, so memorising would score well.",
            lambda n, k: [(range(n), held) for held in _dealt(n, k)],
            lambda result, n, k: any(set(train) & set(held) for train, held in _folds(result)),
        ),
        Mistake(
            "remainder_lost",
            "When k doesn't divide n, your left-over rows never validate.",
            lambda n, k: _with_rest(n, _dealt(n - n % k, k)),
            lambda result, n, k: len(set(_validating(result))) == n - n % k < n,
        ),
        Mistake(
            "remainder_heaped",
            "Your folds are uneven. Share the left-over rows out, one to a fold.",
            lambda n, k: _with_rest(n, np.split(np.arange(n), n // k * np.arange(1, k))),
            lambda result, n, k: (
                _validating(result) == list(range(n))
                and np.ptp([len(held) for _, held in _folds(result)]) > 1
            ),
        ),
        Mistake(
            "overlap",
            "Your validation sets overlap. Split the rows once, and use each part in turn.",
            lambda n, k: _with_rest(n, [range(2)] * k),
            lambda result, n, k: len(set(_validating(result))) < len(_validating(result)),
        ),
    ],
)

EXERCISES = [_EARLY_STOP, _CROSS_ENTROPY, _WEIGHT_DECAY_UPDATE, _BUMP, _K_FOLDS]
