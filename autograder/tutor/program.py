"""A function and its helpers as one syntax tree, apart from the notebook or file that they live in."""

import ast
import inspect
import linecache
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import FunctionType
from typing import Any

from autograder.checking.inspection import global_names, is_learners, parsed
from autograder.tutor import safety
from autograder.tutor.trees import but, code, placed

MOST_NODES = 3000  # about 200 lines


@dataclass(frozen=True)
class Program:
    """Each statement of `tree` defines one name, and comes from the lines of `texts` at its index.

    `scope` has the other outer names, and `entry` names the function to call. The `trusted` functions
    have passed checks of their own, so the fault is not in them.
    """

    tree: ast.Module
    texts: list[list[str]]
    scope: dict[str, Any]
    entry: str
    trusted: Collection[str] = ()


def of_learner(answer: Any, stand_ins: Mapping[str, Any]) -> Program | None:
    """None if some of its text can't be found, or if it could reach beyond its arguments."""

    def is_theirs(function: FunctionType) -> bool:
        return is_learners(function.__code__.co_filename)

    program = _gathered(answer, is_theirs, stand_ins)
    if program is None or sum(1 for _ in ast.walk(program.tree)) > MOST_NODES:
        return None
    outer = [value for name, value in program.scope.items() if name not in stand_ins]
    is_apart = all(safety.is_data(value) or safety.is_harmless(value) for value in outer)
    defined = dict.fromkeys(map(name_of, program.tree.body))
    if not is_apart or not safety.is_safe(program.tree, program.scope | defined):
        return None
    program.scope["__builtins__"] = safety.BUILTINS
    return program


def of_author(right: Any) -> Program | None:
    """A right answer, with the functions beside it that it calls."""
    return _gathered(right, lambda function: function.__globals__ is right.__globals__, {})


def name_of(definition: Any) -> str:
    return definition.name if isinstance(definition, ast.FunctionDef) else definition.targets[0].id


def _gathered(
    function: Any, belongs: Callable[[FunctionType], bool], given: Mapping[str, Any]
) -> Program | None:
    if not isinstance(function, FunctionType) or not belongs(function):
        return None
    entry = function.__name__.strip("<>") + ("_" if function.__name__ == "<lambda>" else "")
    functions, scope = [(entry, function)], {}
    found: list[tuple[Any, list[str]]] = []
    constants: list[tuple[Any, list[str]]] = []
    for name, member in functions:
        lines = linecache.getlines(member.__code__.co_filename, member.__globals__)
        if (node := _definition(member, name, lines)) is None:
            return None
        found.append((node, lines))
        for used, value in _outer_values(member, node):
            if used in scope or used in dict(functions):
                continue
            if used not in given and isinstance(value, FunctionType) and belongs(value):
                functions.append((used, value))
            else:
                scope[used] = given.get(used, value)
                constants += [(line, lines) for line in _constant(used, value, lines)]
    parts = constants + found[::-1]
    tree = ast.Module([node for node, _ in parts], [])
    return Program(tree, [lines for _, lines in parts], scope, entry)


def _outer_values(function: FunctionType, node: ast.AST) -> Iterator[tuple[str, Any]]:
    scope = function.__globals__ | dict(inspect.getclosurevars(function).nonlocals)
    arguments = next(n for n in ast.walk(node) if isinstance(n, ast.arguments))
    defaults = filter(None, [*arguments.defaults, *arguments.kw_defaults])
    names = [n.id for default in defaults for n in ast.walk(default) if isinstance(n, ast.Name)]
    names += [*global_names(function.__code__), *function.__code__.co_freevars]
    return ((name, scope[name]) for name in names if name in scope)


def _definition(function: FunctionType, name: str, lines: list[str]) -> Any:
    kind = ast.Lambda if function.__code__.co_name == "<lambda>" else ast.FunctionDef
    first = function.__code__.co_firstlineno
    nodes: list[Any] = [
        n for n in _functions("".join(lines)) if isinstance(n, kind) and n.lineno == first
    ]
    if len(nodes) != 1:
        return None
    if kind is ast.Lambda:
        return code(f"{name} = _0", nodes[0], nodes[0])
    return but(nodes[0], name=name) if nodes[0].name == function.__code__.co_name else None


def _constant(name: str, value: Any, lines: list[str]) -> list[ast.stmt]:
    """The line beside the function that gives a name its number, as in `EPSILON = 1e-8`."""
    found = [
        node
        for node in parsed("".join(lines)).body
        if isinstance(node, ast.Assign) and ast.unparse(node) == f"{name} = {value!r}"
    ] if type(value) in (int, float) else []  # fmt: skip
    return [placed(but(node), node) for node in found[-1:]]


@lru_cache(64)
def _functions(text: str) -> list[Any]:
    return [
        node for node in ast.walk(parsed(text)) if isinstance(node, ast.Lambda | ast.FunctionDef)
    ]
