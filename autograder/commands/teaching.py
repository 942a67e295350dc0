"""The commands that take a class from its submissions to its marks."""

from pathlib import Path
from typing import Annotated

import typer

from autograder.commands.options import (
    GradeFile,
    Name,
    NameOrNone,
    Output,
    assignment_named,
    deliver,
    require_new,
)
from autograder.commands.output import say, warn
from autograder.folder import (
    CourseError,
    course_root,
    find_chapter,
    some,
    template,
    write_whole,
)


def demo(
    directory: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder.")],
    students: Annotated[int, typer.Option(min=1, max=5000, help="How many to make up.")] = 30,
    chapter: Annotated[str, typer.Option(help="What they hand in.")] = "04_backprop",
) -> None:
    """Make a course in DIR with a made-up class, to try grading before term."""
    chapter = find_chapter(template() / "solutions", chapter)
    from autograder.course.create import create, new_folder
    from autograder.teaching.demo import fill_with_class

    with new_folder(directory) as root:
        create(root)
        fill_with_class(root, chapter, students)
    say(f"Made a course in {directory}, with {students} made-up submissions. In that folder, try:")
    for command in ("grade", "report", "export"):
        say(f"    course {command} {chapter}")


def import_(
    name: Name,
    archive: Annotated[Path, typer.Argument(metavar="ZIP", help="All submissions, as downloaded.")],
    times: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Moodle's grading worksheet, for the times of handing in."
        ),
    ] = None,
) -> None:
    """Unpack a Canvas or Moodle download into submitted/."""
    assignment = assignment_named(name)
    from autograder.teaching.lms.filling import ANONYMOUS
    from autograder.teaching.lms.importing import REPLACED, import_zip
    from autograder.teaching.lms.times import Times

    worksheet = Times(assignment, times) if times else None
    done = import_zip(assignment, archive)
    untimed = worksheet.enter() if worksheet else []
    say(f"{len(done.new)} new, {len(done.replaced)} replaced, {len(done.unchanged)} unchanged.")
    for event, who in {
        f"The earlier work is kept in {REPLACED}/": done.replaced,
        "Left as it is, since submitted/ holds a repair or a later version": done.kept,
        "Moodle has used their number before for someone else, so they have a new id": done.namesakes,
        "Marked late by Canvas, which your late policy counts as under a day": done.late,
        "The worksheet has no time for": untimed,
    }.items():
        if who:
            say(f"{event}: {some(who, 100)}")
    if done.anonymous:
        say(f"This download is anonymous. {ANONYMOUS}")
    if done.strays:
        warn(f"Left out, since the name fits no student: {some(done.strays)}")
    if done.unwritable:
        warn(f"Left out, since this system can't hold the name: {some(done.unwritable)}")


def grade(
    name: Name,
    student: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Only this student. May be repeated.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Grade unchanged work too.")] = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Notebooks at once.", show_default="one for each core")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run them on this Dask cluster.")
    ] = None,
) -> None:
    """Grade submitted/ into nbgrader's gradebook. Manual marks and comments are kept."""
    assignment = assignment_named(name)
    from autograder.commands.output import progress_bar
    from autograder.grading.grader import Grader
    from autograder.grading.stored import ledger
    from autograder.running.cluster import cluster_workers
    from autograder.running.pool import local_workers

    students = assignment.students()
    if unknown := [wanted for wanted in student or [] if wanted not in students]:
        raise CourseError(f"{unknown[0]} has not handed in {assignment.name}.")
    if not (students := list(dict.fromkeys(student or students))):
        example = assignment.submitted("STUDENT")
        raise CourseError(f"Nothing to grade: there is no {example}. See: course import --help")
    try:
        with (
            assignment.gradebook() as book,
            cluster_workers(scheduler, warn) if scheduler else local_workers(jobs) as workers,
            progress_bar(assignment.name, len(students)) as advance,
        ):
            grader = Grader(assignment, book, warn, advance)
            grader.grade(students, workers, force)
    except KeyboardInterrupt:
        warn("Stopped. What was graded is kept; run this again to carry on.")
        raise typer.Exit(130) from None
    graded, unchanged, attention = (grader.counts[k] for k in ("graded", "unchanged", "attention"))
    say(f"{graded} graded, {unchanged} unchanged, {attention} in need of attention.")
    for who in students:
        if who in grader.moved:
            before, after = grader.moved[who]
            say(f"  Marks moved for {who}: {before:g} to {after:g} ({after - before:+g})")
    for who in students:
        if grader.notes.get(who):
            say(f"  Note on {who}: {'; '.join(grader.notes[who])}")
    for who in students:
        if problem := (ledger.read(assignment, who) or ledger.Entry()).problem:
            say(f"  No score for {who}: {problem}")


def export(
    name: NameOrNone = None,
    fill: GradeFile = None,
    column: Annotated[
        str | None, typer.Option(metavar="TITLE", help="The column to fill, if that isn't plain.")
    ] = None,
    output: Output = None,
    whole_term: Annotated[
        bool,
        typer.Option("--all", help="A row for each student, and a column for each assignment."),
    ] = False,
) -> None:
    """Print the marks as CSV, or a copy of your LMS's grade file with the marks in it."""
    if column is not None and fill is None:
        raise CourseError("--column goes with --fill FILE.")
    if whole_term == (name is not None) or (whole_term and fill):
        raise CourseError("Name one assignment, or else give --all, which fills no file.")
    require_new(output)
    if name is None:
        root = course_root()
        from autograder.teaching.term import Term

        deliver(Term(root).as_csv(), output)
        return
    assignment = assignment_named(name)
    from autograder.grading.standings import standings
    from autograder.teaching.feedback.writing import filled
    from autograder.teaching.lms import exporting
    from autograder.teaching.people import without_aliases

    class_ = without_aliases(assignment, standings(assignment))
    if fill is None:
        content, remarks = exporting.as_csv(class_), list[str]()
    else:
        content, remarks = filled(assignment, class_, fill, column)
    deliver(content, output)
    for remark in remarks + exporting.warnings_about(class_):
        warn(remark)


def report(name: NameOrNone = None) -> None:
    """Write a page in reports/: one assignment's scores and misconceptions, or else the term's."""
    root = course_root()
    from autograder.teaching.report.page import render
    from autograder.teaching.term import Term

    assignment = None if name is None else assignment_named(name)
    path = root / "reports" / f"{assignment.name if assignment else 'term'}.html"
    write_whole(path, render(assignment) if assignment else Term(root).report())
    say(f"Wrote {path}")
