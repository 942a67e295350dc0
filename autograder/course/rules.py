"""The course's own settings, which are written `c.Course.NAME`."""

from traitlets import Bool, TraitError
from traitlets.config import Config, Configurable

from autograder.folder import CONFIG_FILE, CourseError


class Course(Configurable):
    one_slip_costs_once = Bool(
        False, help="An answer that is right, given right earlier answers, earns its marks."
    ).tag(config=True)
    show_solutions = Bool(True, help="`solution` works in released notebooks.").tag(config=True)


def rules_in(config: Config) -> Course:
    known = Course.class_trait_names(config=True)
    if unknown := sorted(config.Course.keys() - {*known}):
        raise CourseError(
            f"{CONFIG_FILE}: c.Course has no {unknown[0]}. It has: {', '.join(known)}"
        )
    try:
        return Course(config=config)
    except TraitError as error:
        raise CourseError(f"{CONFIG_FILE}: {error}") from error
