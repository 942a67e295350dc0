"""The `course` command. Each subcommand imports what it needs only when it runs."""

import sys
from importlib.metadata import version
from io import TextIOWrapper
from typing import Annotated

import typer

from autograder.commands import authoring, exam, learning, marking, teaching, term
from autograder.folder import DISTRIBUTION, CourseError

app = typer.Typer(
    help="From Perceptrons to Kernels: study the course, teach it, or change it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
_PASS_ON = {"allow_extra_args": True, "ignore_unknown_options": True}
app.command(rich_help_panel="Study", context_settings=_PASS_ON)(learning.lab)
app.command(rich_help_panel="Study")(learning.status)
app.command(rich_help_panel="Study")(exam.exam)
app.command(rich_help_panel="Teach")(authoring.init)
app.command(rich_help_panel="Teach")(teaching.demo)
app.command(rich_help_panel="Teach")(term.homework)
app.command(rich_help_panel="Teach")(term.due)
app.command("import", rich_help_panel="Teach")(teaching.import_)
app.command(rich_help_panel="Teach")(teaching.grade)
app.command(rich_help_panel="Teach")(marking.mark)
app.command(rich_help_panel="Teach")(marking.feedback)
app.command(rich_help_panel="Teach")(marking.similar)
app.command(rich_help_panel="Teach")(teaching.report)
app.command(rich_help_panel="Teach")(teaching.export)
app.command(rich_help_panel="Teach")(term.gradescope)
app.command(rich_help_panel="Study")(term.upgrade)
app.command(rich_help_panel="Write")(authoring.build)
app.command(rich_help_panel="Write")(authoring.site)


def _show_version(is_wanted: bool) -> None:
    if is_wanted:
        print(f"{DISTRIBUTION} {version(DISTRIBUTION)}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, TextIOWrapper):  # a console that lacks δ shows ? instead of failing
        sys.stdout.reconfigure(errors="replace")
    # Where jsonschema finds this, it spends two seconds on grammars that no notebook needs.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    try:
        app(prog_name="course")
    except CourseError as error:
        sys.exit(str(error))
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        sys.exit(f"{error.strerror or error}{where}")
