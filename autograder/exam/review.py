"""Which problems a learner should meet again."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from autograder.exam import later, machines, networks, units
from autograder.exam.problem import Problem
from autograder.exam.topics import CHAPTERS, EVERY_PROBLEM
from autograder.exam.tries import Try

# The chapters' exercises that a problem revises. Any other calls for all the problems on its chapter.
REVISES = {
    units.PERCEPTRON: (
        *("threshold_predict", "three_perceptron_steps", "perceptron_update", "eta_from_zero"),
        *("mistake_ceiling", "fit_perceptron", "perceptron_proof"),
    ),
    units.WINNOW: ("winnow_update", "balanced_winnow_update", "winnow_proof", "winnow_epochs"),
    units.GD: ("gd_update", "exact_step_output", "gd_breaking_point", "batch_gd_update"),
    units.EG: ("relative_entropy", "eg_update", "eta_for_doubling", "eg_pm_update"),
    networks.FORWARD: ("sigmoid",),
    networks.BACKWARD: ("output_delta", "hidden_delta", "backprop_step", "delta_rules"),
    networks.STOPPING: ("best_snapshot", "early_stop"),
    networks.DECAY: ("unused_weight", "weight_decay_update"),
    machines.MARGIN: ("street_width",),
    machines.SUPPORT: ("reading_alpha",),
    machines.WEIGHTS: ("hinge_loss", "svm_decision", "svm_bias"),
    later.ELMAN: ("elman_weight_count", "elman_states", "echo_fate"),
    later.THROUGH_TIME: ("deltas_through_time", "bptt_gradients", "blame_horizon", "leaky_blame"),
    later.CONJUGATE: ("turn_after_search", "conjugate_direction"),
    later.ADAM: ("first_step_of_adam", "adam_update", "train_with_adam"),
    later.CLUSTER: ("centre_gram", "k_means_without_a_kernel", "cluster_distances"),
    later.SPECTRUM: ("spectrum_kernel", "shared_subtrees", "shared_neighbourhoods"),
}


class Answer(NamedTuple):
    """An attempted exercise in a saved notebook. `paper` is None unless that is a practice paper."""

    notebook: str
    paper: int | None
    exercise: str
    passed: bool
    when: float


def revising(answer: Answer) -> list[Problem]:
    """The problems on an answer's topic. Some chapters have none."""
    if answer.paper is not None:
        return [problem for problem in EVERY_PROBLEM if problem.name == answer.exercise]
    problems = [p for c in CHAPTERS if c.folder == answer.notebook for p in c.problems]
    return [p for p in problems if answer.exercise in REVISES.get(p, ())] or problems


def to_review(saved: Iterable[Answer], tries: Mapping[tuple[int, str], Try]) -> dict[Problem, str]:
    """Each problem whose topic went wrong and has not been put right since, with the reason.

    It is put right by a later paper on which it is right at the first check.
    """
    reasons = {}
    for answer, reason in sorted(_evidence(saved, tries), key=lambda pair: pair[0].when):
        for problem in revising(answer):
            reasons[problem] = "" if answer.passed else reason
    return {problem: reasons[problem] for problem in EVERY_PROBLEM if reasons.get(problem)}


def _evidence(
    saved: Iterable[Answer], tries: Mapping[tuple[int, str], Try]
) -> Iterator[tuple[Answer, str]]:
    for (paper, name), first in tries.items():
        yield Answer("", paper, name, *first), f"wrong at its first check on paper {paper}"
    for answer in saved:
        if answer.paper is None:
            is_news = not answer.passed
        else:
            known = tries.get((answer.paper, answer.exercise))
            is_news = known is None or (known.passed and not answer.passed)
        if is_news:
            yield answer, f"{answer.exercise} doesn't pass in {answer.notebook}"
