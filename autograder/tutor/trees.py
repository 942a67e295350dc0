"""Syntax trees that are never changed: an edit makes a new tree, which shares the rest of the old."""

import ast
from collections.abc import Iterator
from functools import cache
from typing import Any

Path = tuple[tuple[str, int | None], ...]
"""From a tree's root to a node: each field, with the index in it if it is a list."""

_NOT_RUN = {"annotation", "returns", "ctx", "op", "ops", "type_params"}
_PLACE = ("lineno", "col_offset", "end_lineno", "end_col_offset")


def children(node: ast.AST) -> Iterator[tuple[tuple[str, int | None], Any]]:
    for field in node._fields:
        value = None if field in _NOT_RUN else getattr(node, field, None)
        if isinstance(value, ast.AST):
            yield (field, None), value
        elif isinstance(value, list):
            yield from (((field, i), v) for i, v in enumerate(value) if isinstance(v, ast.AST))


def walk(node: ast.AST, path: Path = (), blocks: bool = True) -> Iterator[tuple[Path, Any]]:
    """In the order of the text. Without `blocks`, the statements inside a statement are left out."""
    yield path, node
    for step, child in children(node):
        if blocks or not isinstance(child, ast.stmt):
            yield from walk(child, (*path, step), blocks)


def at(node: Any, path: Path) -> Any:
    for field, index in path:
        node = getattr(node, field) if index is None else getattr(node, field)[index]
    return node


def but(node: Any, **changes: Any) -> Any:
    """A copy of a node with other values in some fields."""
    new = type(node)(**{field: getattr(node, field, None) for field in node._fields} | changes)
    return placed(new, node) if hasattr(node, "lineno") else new


def placed(node: Any, where: Any) -> Any:
    for name in _PLACE:
        setattr(node, name, getattr(where, name))
    return node


def replaced(node: Any, path: Path, new: Any) -> Any:
    """The tree with `new` at the path. A list of statements may take the place of one."""
    if not path:
        return new
    (field, index), old = path[0], getattr(node, path[0][0])
    if index is None:
        return but(node, **{field: replaced(old, path[1:], new)})
    inner = replaced(old[index], path[1:], new)
    items = [*old[:index], *(inner if isinstance(inner, list) else [inner]), *old[index + 1 :]]
    return but(node, **{field: items or [placed(ast.Pass(), old[index])]})


def code(template: str, where: Any, *parts: Any) -> Any:
    """The template's tree, placed at `where`, with the parts for its names `_0`, `_1`, and so on."""

    def build(node: Any) -> Any:
        if isinstance(node, list):
            return [build(item) for item in node]
        if isinstance(node, ast.Name) and node.id[0] == "_" and node.id[1:].isdigit():
            part = parts[int(node.id[1:])]
            return but(part, ctx=node.ctx) if hasattr(part, "ctx") else part
        if not isinstance(node, ast.AST) or not node._fields and not node._attributes:
            return node
        new = type(node)(**{field: build(getattr(node, field, None)) for field in node._fields})
        return placed(new, where) if node._attributes else new

    return build(_parsed(template))


@cache
def _parsed(template: str) -> ast.AST:
    statement = ast.parse(template).body[0]
    return statement.value if isinstance(statement, ast.Expr) else statement


def is_read(node: ast.AST) -> bool:
    """Whether a node is an expression with a value of its own."""
    is_part = isinstance(node, ast.Slice | ast.Starred | ast.FormattedValue | ast.JoinedStr)
    if isinstance(node, ast.Tuple) and any(isinstance(item, ast.Slice) for item in node.elts):
        return False
    is_target = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    return isinstance(node, ast.expr) and not is_part and not is_target


def is_idle(statement: ast.AST) -> bool:
    """Whether a statement has no part in the result: a docstring, an import, or a `print`."""
    match statement:
        case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))) | ast.Import() | ast.ImportFrom():
            return True
    return False


def main_field(statement: ast.AST) -> str | None:
    """The field that holds what a statement computes, tests or loops over."""
    return next((f for f in ("value", "test", "iter") if getattr(statement, f, None)), None)


def changed_by(statement: ast.AST) -> set[str]:
    """The names that a statement binds, or whose contents it may change."""
    targets = [n for _, n in walk(statement, blocks=False) if isinstance(n, ast.expr)]
    targets = [n for n in targets if isinstance(getattr(n, "ctx", None), ast.Store)]
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        targets += [statement.value.func, *statement.value.args[:1]][: 1 + _is_numpy(statement)]
    names = set()
    for target in targets:
        while isinstance(target, ast.Subscript | ast.Attribute):
            target = target.value
        if isinstance(target, ast.Name) and target.id != "np":
            names.add(target.id)
    return names


def _is_numpy(statement: ast.Expr) -> bool:
    return ast.unparse(statement).startswith("np.")
