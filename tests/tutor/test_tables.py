"""What is said of a table after its first wrong cell."""

import numpy as np
import pytest

from autograder import evaluate
from autograder.checking import find


def table(name):
    return {cell: round(value, 5) for cell, value in find(name).solution().items()}


@pytest.mark.parametrize(("name", "cell"), [("trial_2", "b_c"), ("trial_1", "b_d")])
def test_one_cell_left_as_it_was_gets_no_general_claim(name, cell):
    verdict = evaluate(name, table(name) | {cell: 0.1})
    assert f"`{cell}` is the first wrong cell" in verdict.summary and verdict.mistakes == ()
    assert "keep at least" not in verdict.summary and "biases" not in verdict.summary


def worked_on_from(net_d):
    """Trial 1 by hand, after a slip of the pen in one sum."""
    o_c = 1 / (1 + np.exp(-0.2))
    o_d = 1 / (1 + np.exp(-net_d))
    delta_d = o_d * (1 - o_d) * (1 - o_d)
    delta_c = o_c * (1 - o_c) * 0.1 * delta_d
    return table("trial_1") | {
        "net_d": net_d,
        "o_d": o_d,
        "delta_d": delta_d,
        "delta_c": delta_c,
        "w_dc": 0.1 + 0.3 * delta_d * o_c,
        "b_d": 0.1 + 0.3 * delta_d,
        "w_ca": 0.1 + 0.3 * delta_c,
        "b_c": 0.1 + 0.3 * delta_c,
    }


def test_later_cells_that_follow_are_said_to():
    assert (
        "They follow rightly from your `net_d`" in evaluate("trial_1", worked_on_from(0.51)).summary
    )


def test_a_later_cell_that_does_not_follow_is_named():
    summary = evaluate("trial_1", worked_on_from(0.51) | {"b_d": 0.7}).summary
    assert "doesn't account for `b_d`" in summary and "follow rightly" not in summary


def test_later_cells_that_are_right_are_said_to_be():
    assert "after it is right" in evaluate("trial_1", table("trial_1") | {"o_c": 0.9}).summary
