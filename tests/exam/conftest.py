import pytest

from autograder.checking.registry import CATALOGUE
from autograder.exam import opening
from autograder.exam.paper import Paper


@pytest.fixture(autouse=True)
def no_paper_left_open(monkeypatch):
    monkeypatch.setattr(CATALOGUE, "declared", {})
    monkeypatch.setattr(opening, "_sittings", set())
    monkeypatch.setattr(opening, "_practices", [Paper(1)])
