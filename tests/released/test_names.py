"""Every call, flag and id of a release still means what it did."""

import json

import pytest

from autograder.checking.registry import catalogue
from tests.released import surface
from tests.support.courses import blank, chapters


def accepts(now, then):
    """Whether every call that fitted the arguments `then` fits those of `now`, with the same defaults."""
    placed = [
        [name for name, kind, _ in side if kind.startswith("POSITIONAL")] for side in (now, then)
    ]
    defaults = {name: default for name, _, default in now}
    added = [a for a in now if a[0] not in {name for name, *_ in then}]
    return (
        placed[0][: len(placed[1])] == placed[1]
        and all(name in defaults and default in (None, defaults[name]) for name, _, default in then)
        and all(default is not None or kind.startswith("VAR") for _, kind, default in added)
    )


@pytest.mark.parametrize(
    ("now", "fits"),
    [
        (lambda a, b=1, c=2: 0, True),
        (lambda b=1, a=0: 0, False),
        (lambda a, b=2: 0, False),
        (lambda a, *, b=1: 0, False),
        (lambda a, b=1, *, c: 0, False),
    ],
)
def test_what_counts_as_a_break(now, fits):
    assert accepts(surface.arguments(now), surface.arguments(lambda a, b=1: 0)) == fits


def test_released_calls_and_mistakes_are_still_here(release):
    then, now = json.loads(release.python(surface.__file__)), surface.surface()
    assert "course_lib.explorers.backprop.xor_training" in then["calls"]
    calls = now["calls"]
    assert [
        n for n, old in then["calls"].items() if n not in calls or not accepts(calls[n], old)
    ] == []
    # In their order too: a made-up class's notebooks find a mistake by its place.
    assert [n for n, ids in then["mistakes"].items() if now["mistakes"][n][: len(ids)] != ids] == []


def test_released_cells_keep_their_ids_or_have_an_heir(release):
    retired = {getattr(exercise, "formerly", None) for exercise in catalogue().values()}
    for chapter in chapters(release.folder / "notebooks"):
        then = {c.id for c in blank(chapter, release.folder).cells if "nbgrader" in c.metadata}
        gone = then - {c.id for c in blank(chapter).cells}
        assert {name.removesuffix("_check") for name in gone} <= retired
