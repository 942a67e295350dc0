"""Dates as people and Moodle write them, and what lateness costs."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from traitlets.config import Config

from autograder.course.rules import LatePolicy
from autograder.folder import CourseError
from autograder.teaching.dates import read_time

BERLIN = ZoneInfo("Europe/Berlin")


@pytest.mark.parametrize(
    "text",
    [
        *("2027-03-04 17:00", "2027-03-04T16:00Z", "2027/03/04 17:00", "4.3.2027 17:00"),
        *("Thursday, 4 March 2027, 5:00 PM", "March 4, 2027 5pm", "2027-03-04 16:00 UTC"),
        *("Donnerstag, 4. März 2027, 17:00", "jeudi 4 mars 2027, 17:00"),
    ],
)
def test_one_time_in_many_spellings(text):
    assert read_time(text, BERLIN) == datetime(2027, 3, 4, 16)


def test_a_day_means_its_end_in_its_own_season():
    assert read_time("2027-07-01", BERLIN) == datetime(2027, 7, 1, 21, 59, 59)
    assert read_time("2027-07-01 00:00", BERLIN) == datetime(2027, 6, 30, 22)


@pytest.mark.parametrize("text", ["03/04/2027", "Friday", "4 March", "", "2027-02-30", "1" * 500])
def test_what_is_unclear_is_refused(text):
    with pytest.raises(CourseError, match="Write it as"):
        read_time(text, BERLIN)


@pytest.mark.parametrize(("hours", "cost"), [(0.2, None), (0.3, 3), (24.2, 3), (25, 6), (999, 10)])
def test_each_day_that_is_begun_costs_its_share(hours, cost):
    config = Config({"Course": {"late_percent_a_day": 30, "grace_minutes": 15}})
    assert LatePolicy(config=config).late_submission_penalty("a", 10, 3600 * hours) == cost
