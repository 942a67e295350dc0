"""Share the answers out among the markers, and write a page for each."""

from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from autograder.folder import CourseError, write_whole
from autograder.grading.assignment import Assignment
from autograder.grading.marks import basis_of
from autograder.grading.standings import Standings
from autograder.teaching.marking.questions import Answers, questions
from autograder.teaching.marking.shown import Shown, secret_of
from autograder.teaching.pages import page

FOLDER = "marking"


def write_pages(assignment: Assignment, class_: Standings, markers: int) -> dict[Path, int]:
    """Each page, with its number of answers. They are those whose mark is owed, in no telling order."""
    with assignment.gradebook() as book:
        templates = assignment.templates(book)
    asked = questions(templates[assignment.name], class_.points)
    if not asked:
        raise CourseError(f"{assignment.name} has nothing that is marked by hand.")
    answers, shown, secret = (
        Answers(assignment, templates),
        Shown.of(assignment),
        secret_of(assignment),
    )
    for standing in (s for s in class_.students if s.marks):
        student = standing.student
        if (graded := assignment.graded_notebook(student)) is None:
            continue
        basis = basis_of(graded)
        shown.latest.pop(student, None)
        for question in asked:
            label = question.label
            alias = shown.note(secret, student, label, basis[label][0])
            if standing.marks[label] is None or label in standing.to_review:
                question.answers.append((alias, answers.html(student, graded, label)))
    shown.save(assignment)
    # In runs, so that a question has as few markers as can be, and is marked alike.
    queue = [(question.label, answer) for question in asked for answer in sorted(question.answers)]
    folder, written = assignment.root / FOLDER / assignment.name, {}
    for old in folder.glob("marker-*.html"):
        old.unlink()
    markers = min(markers, len(queue))
    for n in range(markers):
        share = queue[n * len(queue) // markers : (n + 1) * len(queue) // markers]
        theirs = [replace(q, answers=[a for label, a in share if label == q.label]) for q in asked]
        path = folder / f"marker-{n + 1}.html"
        content = page(
            "marking/marking.html",
            assignment=assignment.name,
            marker=n + 1,
            store=f"course-marking {sha256(secret).hexdigest()[:12]}",
            questions=[question for question in theirs if question.answers],
        )
        write_whole(path, content)
        written[path] = len(share)
    return written
