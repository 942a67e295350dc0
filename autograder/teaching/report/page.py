"""Render the class report. It has no script, and refers to no other file."""

from statistics import mean, median

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from autograder.grading.assignment import Assignment
from autograder.grading.standings import ABSENT, standings
from autograder.grading.submission import printable
from autograder.notebook.cards import markup
from autograder.teaching.demo import MADE_UP
from autograder.teaching.report.findings import findings, histogram


def render(assignment: Assignment) -> bytes:
    class_ = standings(assignment)
    scores = [s.score for s in class_.students if s.score is not None]
    pages = Environment(loader=PackageLoader(__package__, "."), autoescape=True, trim_blocks=True)
    pages.filters["prose"] = lambda text: Markup(markup(text))  # `markup` escapes all of the text
    page = pages.get_template("report.html").render(
        assignment=assignment.name,
        course=assignment.directory.course_id,
        made_up=any(s.student.startswith(MADE_UP) for s in class_.students),
        max_score=class_.max_score,
        graded=len(scores),
        mean=scores and mean(scores),
        median=scores and median(scores),
        bars=histogram(scores, class_.max_score),
        attention=[s for s in class_.students if s.needs_attention],
        noted=[s for s in class_.students if s.notes],
        absent=[s for s in class_.students if s.status == ABSENT],
        owed=sum(s.owed for s in class_.students),
        found=findings(assignment, class_),
    )
    return printable(page).encode()
