"""Which of an explorer's frames a live site gets."""

import json
from html import unescape
from math import prod

import pytest

from autograder.website.live.frames import film, grid
from course_lib.explorers.controls import choice, linear, timeline
from course_lib.explorers.start_here import tune_by_hand

CONTROLS = {
    "eta": linear("η", 0, 2, 0.35, 0.05),
    "start": choice("start", "abc"),
    "step": timeline("step", range(60), start=7),
}


@pytest.mark.parametrize("budget", [3, 20, 400, 10**5])
def test_the_grid_keeps_to_its_budget_and_holds_the_start_and_every_menu_entry(budget):
    stops = grid(CONTROLS, budget)
    assert min(budget, 41 * 3 * 60) * 0.8 <= prod(map(len, stops.values())) <= budget
    assert all(control.start in stops[name] for name, control in CONTROLS.items())
    assert stops["start"] == [0, 1, 2]


def test_a_value_that_the_text_names_is_on_the_grid():
    assert 24 not in grid(CONTROLS, 400)["eta"] and 24 in grid(CONTROLS, 400, {1.2})["eta"]


def test_chapter_00s_target_can_be_reached_and_each_caption_is_its_frames(tmp_path):
    explorer = tune_by_hand()
    (w, b), stops = explorer.controls.values(), grid(explorer.controls, 400)
    captions = [explorer.draw(w.values[i], b.values[j]) for i in stops["w"] for j in stops["b"]]
    assert min(float(caption.split()[3].rstrip(".")) for caption in captions) < 0.05

    explorer = tune_by_hand()
    film(explorer, tmp_path, "frames", 9, "")
    captions = json.loads((tmp_path / "captions.json").read_bytes())
    assert captions.keys() == {path.stem for path in tmp_path.glob("*.webp")}
    assert len(captions) == 9 + (len(w.values) - 3) + (len(b.values) - 3)
    explorer.move(w=-1, b=0)
    assert captions[f"{len(w.values) - 1}-0"] in unescape(explorer.caption.value)
