"""Print, as JSON, all that the package on the path offers to programs and notebooks."""

import inspect
import json
import pkgutil
import re
from importlib import import_module

from typer.main import get_command

import course_lib
from autograder.checking.registry import catalogue
from autograder.commands import app


def arguments(value):
    """Each argument's name, kind and default."""
    try:
        parameters = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        [
            p.name,
            p.kind.name,
            None if p.default is p.empty else re.sub(r" at 0x\w+", "", repr(p.default)),
        ]
        for p in parameters
    ]


def public(module):
    if hasattr(module, "__all__"):
        return module.__all__
    own = (
        name
        for name, value in vars(module).items()
        if getattr(value, "__module__", "") == module.__name__
    )
    return [name for name in own if not name.startswith("_")]


def surface():
    names = ["autograder", "autograder.checking", "autograder.exam", "course_lib"]
    for module in pkgutil.walk_packages(course_lib.__path__, "course_lib."):
        if module.ispkg or re.search(
            r"\.(explorers|plots)\.|side_by_side|trial_table", module.name
        ):
            names.append(module.name)
    calls = {"configure": arguments(import_module("autograder.course.settings").configure)}
    for module in map(import_module, names):
        for name in public(module):
            value = getattr(module, name)
            calls[f"{module.__name__}.{name}"] = arguments(value)
            for member, method in inspect.getmembers(value) if isinstance(value, type) else ():
                home = getattr(getattr(method, "fget", method), "__module__", None) or ""
                if not member.startswith("_") and home.startswith(("autograder", "course_lib")):
                    calls[f"{module.__name__}.{name}.{member}"] = arguments(method)
    for name, command in get_command(app).commands.items():
        calls[f"course {name}"] = [
            [
                option,
                "FLAG" if option.startswith("-") else "POSITIONAL",
                None if p.required else repr(p.default),
            ]
            for p in command.params
            for option in p.opts + p.secondary_opts
        ]
    return {
        "calls": calls,
        "mistakes": {n: [m.id for m in e.mistakes] for n, e in catalogue().items()},
    }


if __name__ == "__main__":
    print(json.dumps(surface()))
