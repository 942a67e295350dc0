"""Whatever is done to a notebook's cells, what is rebuilt from them is well formed."""

import json
from dataclasses import replace

import nbformat
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.grading.plan import plan
from autograder.grading.rebuild import rebuild
from autograder.grading.submission import Cell, read_cells
from autograder.grading.template import Template, is_required
from tests.support.courses import blank, cell, solved

CHAPTER = "04_backprop"
TEMPLATE = Template(blank(CHAPTER))
CELLS = read_cells("solved", json.dumps(solved(CHAPTER)).encode())
EDITS = {
    "delete": lambda c: [],
    "paste": lambda c: [c, c],
    "strip": lambda c: [replace(c, labels=())],
    "empty": lambda c: [replace(c, source="")],
    "retype": lambda c: [replace(c, kind="raw" if c.kind == "code" else "code")],
    "scribble": lambda c: [replace(c, source=c.source + "\nnote = (")],
    "add": lambda c: [c, Cell("code", "sigmoid = 3")],
}
places = st.integers(0, len(CELLS))


@settings(max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(list(EDITS)), places, places | st.none()), max_size=40))
def test_any_edits(edits):
    cells = list(CELLS)
    for edit, at, moved_to in edits:
        at %= len(cells)
        made, to = EDITS[edit](cells.pop(at)), at if moved_to is None else moved_to
        cells[to:to] = made
    rebuilt = rebuild(cells, TEMPLATE)
    nbformat.validate(rebuilt.notebook)
    labelled = [c.id for c in rebuilt.notebook.cells if "nbgrader" in c.metadata]
    assert sorted(labelled) == sorted(c.id for c in TEMPLATE.cells if is_required(c))
    checks = [label for label in labelled if label.endswith("_check")]
    for check in checks:
        assert labelled.index(check.removesuffix("_check")) < labelled.index(check)
        assert cell(rebuilt.notebook, check) == cell(TEMPLATE.notebook, check)
    steps = [step for step in plan(rebuilt) if not step.second_chance]
    assert steps[0].role == "setup" and [s.role for s in steps].count("check") == len(checks)


def test_untouched_demonstrations_are_skipped():
    rebuilt = rebuild(CELLS, TEMPLATE)
    assert rebuilt.demonstrations and rebuilt.notes == []
    assert rebuilt.demonstrations.isdisjoint(step.cell for step in plan(rebuilt))
